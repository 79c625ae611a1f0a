"""Counting the moves that are tried, at next to no cost."""

import itertools
from collections.abc import Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")


class Tally:
    def __init__(self) -> None:
        self._counter, self._readings = itertools.count(1), 0

    def counted(self, items: Iterable[T]) -> Iterator[T]:
        """The items, each counted as it is taken. No Python code runs for that."""
        return itertools.compress(items, self._counter)

    def total(self) -> int:
        self._readings += 1  # which move the counter on too
        return next(self._counter) - self._readings
