"""The notations of a number. A `Voice` picks among them for the amounts of a game."""

import re
from decimal import Decimal
from fractions import Fraction

from minimax.model.amounts import Number, rounded, show

LONGEST_FRACTION, LONGEST_IN_FULL, LONGEST_DRAWN = 7, 24, 100
SECONDS_IN = {"d": 86_400, "h": 3_600, "m": 60}
# Five digits or more, but not in a fraction.
LONG_NUMBER = re.compile(r"(?<![\d./])\d{5,}(?![\d/])")


def in_full(number: Number) -> str:
    """All its digits. A fraction is followed by its decimals, or replaced by them if long."""
    text = show(number)
    if not isinstance(number, Fraction) or number.denominator == 1:
        return text
    decimals = f"{'=' if Fraction(digits := rounded(number, 6)) == number else '≈'} {digits}"
    return f"{text} {decimals}" if len(text) <= LONGEST_IN_FULL else decimals.lstrip("= ")


def brief(number: Number) -> str:
    """As pictures show it: with commas, and rounded if it is long."""
    text = show(number)
    if len(text) > (LONGEST_FRACTION if "/" in text else LONGEST_DRAWN):
        text = f"≈{rounded(Fraction(number), 6)}"
    elif isinstance(number, float):
        digits = f"{number:.0f}" if 1e5 <= abs(number) < 1e15 else f"{number:.6g}"
        text = ("≈" if float(digits) != number else "") + digits
    return with_commas(text)


def in_decimals(number: Number) -> str:
    """As `brief`, but never as a fraction: 27.55 and 27.75 compare at a glance."""
    if not isinstance(number, Fraction) or number.denominator == 1:
        return brief(number)
    whole_digits = len(show(abs(int(number))))
    near = Decimal(rounded(number, max(6, whole_digits + 2)))
    text = brief(near)
    return text if near == number or text.startswith("≈") else f"≈{text}"


def with_commas(text: str) -> str:
    return LONG_NUMBER.sub(lambda digits: re.sub(r"\B(?=(\d{3})+$)", ",", digits[0]), text)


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
        text += f"{brief(count)}{unit}" if count else ""
    if left or not text:
        text += f"{float(left):g}s"
    return ("≈" if shown != exact else "") + ("-" if seconds < 0 else "") + text
