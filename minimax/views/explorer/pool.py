"""How values go into the page: each distinct one once, and amounts without rounding."""

from collections.abc import Hashable, Iterable
from fractions import Fraction

from minimax.model.amounts import Number, show
from minimax.views.outline import Reply


class Pool:
    """Gives each distinct value an index. A value is a text, or a tuple of anything JSON has."""

    def __init__(self) -> None:
        self._indices: dict[Hashable, int] = {}

    def one(self, value: Hashable) -> int:
        return self._indices.setdefault(value, len(self._indices))

    def each(self, values: Iterable[Hashable]) -> list[int]:
        return [self.one(value) for value in values]

    def reply(self, reply: Reply) -> int:
        """Tiles go in as their texts and their colours, since each of those recurs far more."""
        texts, colours = zip(*reply.tiles, strict=True) if reply.tiles else ((), ())
        words = "" if reply.words == reply.typed else reply.words
        return self.one((reply.typed, words, self.one(texts), self.one(colours)))

    def values(self) -> list[Hashable]:
        return list(self._indices)


def exactly(amount: Number) -> str:
    """As "p" or "p/q". A float counts as the decimal that people see."""
    if type(amount) is int:
        return show(amount)
    return show(Fraction(show(amount) if isinstance(amount, float) else amount))


def roughly(number: Number) -> float:
    """A float of seven digits, clamped to ±1e300. It is for layout only, not for showing."""
    return float(f"{float(max(-1e300, min(1e300, number))):.7g}")
