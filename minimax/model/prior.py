"""The chance of each answer under ``Expected``."""

import itertools
from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property

from minimax.model.amounts import Number, is_infinite
from minimax.model.errors import RuleError, TooLarge
from minimax.model.objectives import Expected
from minimax.model.per_position import Constant, per_position
from minimax.model.state import State, size

MAX_WEIGHTS = 5_000_000


class Prior:
    """An objective's weights, bound to the positions ``lo..hi`` and checked."""

    def __init__(self, objective: Expected, lo: int, hi: int) -> None:
        table = per_position(1 if objective.prior is None else objective.prior, "weight", lo)
        table.check_covers(hi, needs_last=True)
        self.lo = lo
        self.is_uniform = isinstance(table, Constant)
        if not self.is_uniform and hi - lo >= MAX_WEIGHTS:
            raise TooLarge(f"A prior may list at most {MAX_WEIGHTS:,} weights.")
        listed = range(lo, lo + 1 if self.is_uniform else hi + 1)
        self._listed = [table.at(position) for position in listed]
        for position, weight in zip(listed, self._listed, strict=True):
            if weight < 0 or is_infinite(weight):
                raise RuleError(
                    f"The weight of {position} is {weight}; it must be finite and not negative."
                )
        self._inexact = any(isinstance(weight, float) for weight in self._listed)

    def weights(self, state: State) -> Sequence[Number]:
        if self.is_uniform:
            return self._listed * size(state)
        return self._listed[state.lo - self.lo : state.hi - self.lo + 1]

    def has_weight(self, state: State) -> bool:
        return self._weight(state) > 0

    def chance(self, part: State, whole: State) -> Fraction | float:
        """The probability that the secret is in ``part``, given that it is in ``whole``."""
        total = self._weight(whole)
        chance = self._weight(part) / total if total else Fraction(size(part), size(whole))
        return float(chance) if self._inexact else chance

    def _weight(self, state: State) -> Fraction:
        if self.is_uniform:
            return Fraction(self._listed[0]) * size(state)
        return self._running[state.hi - self.lo + 1] - self._running[state.lo - self.lo]

    @cached_property
    def _running(self) -> list[Fraction]:
        # Exact even for floats, whose differences would lose the small weights of a tail.
        return list(itertools.accumulate(map(Fraction, self._listed), initial=Fraction(0)))
