"""Users' text as lines that fit a box or a cell, with nothing in them that can't be seen."""

import re
import textwrap
import unicodedata
from collections.abc import Callable
from typing import Any

LINE_WIDTH = 36
BETWEEN_WORDS: dict[str, Any] = {"break_long_words": False, "break_on_hyphens": False}
NUMERAL = re.compile(r"-?[\d,]{1,27}")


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


def wrap(text: str, width: int = LINE_WIDTH) -> list[str]:
    """Lines that break only between words, with control characters made visible."""
    lines: list[str] = []
    for line in map(visible, text.split("\n")):
        first, dots, last = line.partition(" … ")
        for part in (f"{first} …", last) if dots and len(line) > width else (line,):
            fits = len(part) <= width or " " not in part.removesuffix(" …")
            lines += [part] if fits else textwrap.wrap(part, width, **BETWEEN_WORDS)
    return lines


def broken(text: str, room: float, width_of: Callable[[str], float]) -> list[str]:
    """Lines that all fit ``room``. They break between words, or inside one that is too long."""
    if width_of(text) <= room:
        return [text]
    lines = [""]
    for word in re.findall(r"\s*\S+", text):
        if width_of(lines[-1] + word) <= room:
            lines[-1] += word
        elif width_of(word.lstrip()) <= room:
            lines.append(word.lstrip())
        else:
            for character in word:
                if width_of(lines[-1] + character) > room:
                    lines.append("")
                lines[-1] += character
    return lines


def board(text: str) -> list[str]:
    """The lines of a multi-line text, padded to one width so that its columns stay aligned."""
    lines = [visible(line.expandtabs()) for line in text.strip("\n").split("\n")]
    return [line.ljust(max(map(len, lines))) for line in lines]


def visible(text: str) -> str:
    if text.isprintable():
        return text
    return "".join(
        ascii(c)[1:-1] if unicodedata.category(c) in ("Cc", "Cs") or c in "\ufffe\uffff" else c
        for c in text
    )
