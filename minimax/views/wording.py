"""Amounts and users' text, as people read them."""

import re
import textwrap
import unicodedata
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from typing import Any

from minimax.model.amounts import Number, is_infinite, negate, rounded, show
from minimax.model.definition import Stakes
from minimax.words.objectives import Words

LINE_WIDTH = 36
LONGEST_FRACTION, LONGEST_DESCRIBED, LONGEST_DRAWN = 7, 24, 100
BETWEEN_WORDS: dict[str, Any] = {"break_long_words": False, "break_on_hyphens": False}
# Each of these pairs is indexed by game.maximize.
PAID, TO_PAY, COSTS = ("paid", "gained"), ("to pay", "to gain"), ("costs", "gains")
SECONDS = "seconds"  # the unit of a game whose costs are durations, as stored trees spell it
SECONDS_IN = {"d": 86_400, "h": 3_600, "m": 60}
# Five digits or more, but not in a fraction.
LONG_NUMBER = re.compile(r"(?<![\d./])\d{5,}(?![\d/])")
NUMERAL = re.compile(r"-?[\d,]{1,27}")
# COUNTED_SPAN finds a long upper end in a title. If the span starts at neither 0 nor 1, its ends
# may be names.
COUNTED_SPAN = re.compile(r"(?<= on [01]–)[1-9]\d{4,40}\b")
WIN_SCALE = "A worth is the chance to win minus the chance to lose."


def outlook(
    stakes: str,
    total: Number,
    player: int,
    gains: bool,
    is_mean: bool,
    wins: tuple[str, str],
    written: Callable[[Number], str] | None = None,
) -> str:
    """Who wins a game of two players, from player 1's total or the mover's Grundy number."""
    lead = total if gains else negate(total)
    if stakes == Stakes.LAST_MOVE:
        lead = 1 if (player == 1) == bool(total) else -1
    if stakes != Stakes.MARGIN and lead in (1, -1):
        return wins[lead < 0]
    if stakes == Stakes.WIN and is_mean and -1 < lead < 1:
        return f"{wins[0]} {min(99, max(1, round(50 * (1 + float(lead)))))}%"
    if not lead:
        return "even on average" if is_mean else "a draw"
    margin = (written or amount)(max(lead, negate(lead)))
    return f"{wins[lead < 0]} by {margin}{' on average' if is_mean else ''}"


def describe(number: Number) -> str:
    """An amount in full. A fraction is followed by its decimals, or replaced by them if long."""
    text = show(number)
    if not isinstance(number, Fraction) or number.denominator == 1:
        return text
    decimals = f"{'=' if Fraction(digits := rounded(number, 6)) == number else '≈'} {digits}"
    return f"{text} {decimals}" if len(text) <= LONGEST_DESCRIBED else decimals.lstrip("= ")


def brief(number: Number) -> str:
    text = show(number)
    if len(text) > (LONGEST_FRACTION if "/" in text else LONGEST_DRAWN):
        return f"≈{rounded(Fraction(number), 6)}"
    if not isinstance(number, float):
        return text
    digits = f"{number:.0f}" if 1e5 <= abs(number) < 1e15 else f"{number:.6g}"
    return ("≈" if float(digits) != number else "") + digits


def amount(number: Number, is_timed: bool = False, in_full: bool = False) -> str:
    """An amount as pictures show it: a time as a duration, and a long number with commas."""
    if is_infinite(number):
        return "∞" if number > 0 else "-∞"
    if is_timed:
        return duration(number)
    text = describe(number) if in_full else brief(number)
    return LONG_NUMBER.sub(lambda digits: re.sub(r"\B(?=(\d{3})+$)", ",", digits[0]), text)


def in_decimals(number: Number, is_timed: bool = False) -> str:
    """As `amount`, but never as a fraction: 27.55 and 27.75 compare at a glance."""
    if is_timed or not isinstance(number, Fraction) or number.denominator == 1:
        return amount(number, is_timed)
    whole_digits = len(show(abs(int(number))))
    near = Decimal(rounded(number, max(6, whole_digits + 2)))
    text = amount(near)
    return text if near == number or text.startswith("≈") else f"≈{text}"


def percent(chance: Number) -> str:
    """A percentage with three digits, or more if it would otherwise round up to 100%."""
    for digits in range(3, 10):
        if (text := f"{100 * float(chance):.{digits}g}") != "100" or chance == 1:
            return f"{text}%"
    return ">99.9999999%"


def duration(seconds: Number) -> str:
    """A duration as tables of costs write it, such as 1h30m.

    It is exact unless it begins with ≈.
    """
    exact = abs(Fraction(show(seconds) if isinstance(seconds, float) else seconds))
    left = shown = exact
    if 1000 % exact.denominator:
        left = shown = Fraction(round(exact) if exact >= 100 else rounded(exact, 3))
    text = ""
    for unit, length in SECONDS_IN.items():
        count, left = divmod(left, length)
        text += f"{amount(count)}{unit}" if count else ""
    if left or not text:
        text += f"{float(left):g}s"
    return ("≈" if shown != exact else "") + ("-" if seconds < 0 else "") + text


def shortened(text: str, most: int) -> str:
    """One line for an axis or a cell, visibly cut if it is long."""
    line = visible(text)
    return line if len(line) <= most else f"{line[: most - 1]}…"


def told_apart(texts: list[str], most: int) -> list[str]:
    """Shorten each text at its end, which leaves numbers whole.

    If that makes different texts look alike, shorten them all at the start, if that keeps more of
    them distinct.
    """
    cut = [text if NUMERAL.fullmatch(text) else shortened(text, most) for text in texts]
    if len(set(cut)) == len(set(texts)):
        return cut
    from_behind = [shortened(visible(text)[::-1], most)[::-1] for text in texts]
    return max(cut, from_behind, key=lambda names: len(set(names)))


def headline(name: str, words: Words, gains: bool, value: Number, is_timed: bool) -> str:
    in_full = len(describe(value)) <= LONGEST_DRAWN
    name = COUNTED_SPAN.sub(lambda digits: f"{int(digits[0]):,}", name)
    return visible(
        f"{name}: {words.measure[gains]} {amount(value, is_timed, in_full)}{words.source}"
    )


def wrap(text: str, width: int = LINE_WIDTH) -> list[str]:
    """Lines that break only between words, with control characters made visible."""
    lines: list[str] = []
    for line in map(visible, text.split("\n")):
        first, dots, last = line.partition(" … ")
        for part in (f"{first} …", last) if dots and len(line) > width else (line,):
            fits = len(part) <= width or " " not in part.removesuffix(" …")
            lines += [part] if fits else textwrap.wrap(part, width, **BETWEEN_WORDS)
    return lines


def board(text: str) -> list[str]:
    """The lines of a multi-line text, padded to one width so that its columns stay aligned."""
    lines = [visible(line.expandtabs()) for line in text.strip("\n").split("\n")]
    return [line.ljust(max(map(len, lines))) for line in lines]


def visible(text: str) -> str:
    return "".join(
        ascii(c)[1:-1] if unicodedata.category(c) in ("Cc", "Cs") or c in "\ufffe\uffff" else c
        for c in text
    )
