"""Numbers and durations as people write them, read exactly."""

import math
import re
from collections.abc import Iterable
from decimal import Decimal

from minimax.model.amounts import EXACT, Number

INFINITIES = frozenset({"inf", "+inf", "infinity", "+infinity", "∞"})
SECONDS = {
    name: Decimal(seconds)
    for names, seconds in (
        ("ms", "0.001"),
        ("s sec secs second seconds", 1),
        ("m min mins minute minutes", 60),
        ("h hr hrs hour hours", 3600),
        ("d day days", 86400),
    )
    for name in names.split()
}

INTEGER = re.compile(r"[+-]?\d+(?:_\d+)*")
DECIMAL = re.compile(r"[+-]?(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d{1,3})?")
CLOCK = re.compile(r"(\d+):([0-5]?\d):([0-5]?\d(?:\.\d+)?)")
SHORT_CLOCK = re.compile(r"\d+:[0-5]\d(?:[.,]\d+)?")
PART = re.compile(r"(\d+(?:\.\d+)?|\.\d+)\s*([a-zA-Z]+)\s*")
DURATION = re.compile(f"(?:{PART.pattern})+")
GROUPED = {
    mark: re.compile(
        rf"[+-]?[1-9]\d{{0,2}}(?:([{groups}'’ \u00a0\u202f])\d{{3}}(?:\1\d{{3}})*)(?![\d])"
    )
    for mark, groups in ((".", ","), (",", "."))
}
EITHER_WAY = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}(?:\s*[a-zA-Z]+)?")


def parse_number(text: str, mark: str = ".") -> Number | None:
    """A number, or a duration in seconds, written with this decimal mark. None if it is neither."""
    if INTEGER.fullmatch(text):
        return int(text)
    if mark == "." and DECIMAL.fullmatch(text):
        return Decimal(text)
    text = text.replace("−", "-")
    if grouped := GROUPED[mark].match(text):
        text = grouped[0].replace(grouped[1], "") + text[grouped.end() :]
    if mark == ",":
        if "." in text:
            return None
        text = text.replace(",", ".")
    if INTEGER.fullmatch(text):
        return int(text)
    if DECIMAL.fullmatch(text):
        return Decimal(text)
    return math.inf if text.lower() in INFINITIES else _duration(text)


def is_number(text: str) -> bool:
    """Whether it is one under either decimal mark, or a duration that lacks only a unit."""
    either = parse_number(text) is not None or parse_number(text, ",") is not None
    return either or bool(SHORT_CLOCK.fullmatch(text))


def decimal_mark(cells: Iterable[str]) -> str | None:
    """The mark that the first cell to give it away uses. ``1,234`` gives nothing away."""
    for text in cells:
        if ("." in text or "," in text) and not EITHER_WAY.fullmatch(text):
            for mark in ".,":
                if parse_number(text, mark) is not None:
                    return mark
    return None


def _duration(text: str) -> Number | None:
    if clock := CLOCK.fullmatch(text):
        parts = list(zip(clock.groups(), "hms", strict=True))
    elif DURATION.fullmatch(text):
        parts = PART.findall(text)
    else:
        return None
    seconds = Decimal(0)
    for amount, unit in parts:
        if unit == "M" or unit.lower() not in SECONDS:  # 5M is more likely five million
            return None
        seconds = Decimal(amount).fma(SECONDS[unit.lower()], seconds, EXACT)
    return int(seconds) if seconds == int(seconds) else seconds
