"""The chance of each answer under ``Expected``."""

import itertools
import math
from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property

from minimax.errors import RuleError, TooLarge
from minimax.model.amounts import Number, is_infinite
from minimax.model.objectives import Expected
from minimax.model.per_position import Constant, as_list, per_position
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
        self._listed = as_list(table.column(listed))
        for weight in min(self._listed), max(self._listed):
            if weight < 0 or is_infinite(weight):
                position = lo + self._listed.index(weight)
                raise RuleError(
                    f"The weight of {position} is {weight}; it must be finite and not negative."
                )
        self._inexact = float in map(type, self._listed)

    def weights(self, state: State) -> Sequence[Number]:
        if self.is_uniform:
            return [1.0 if self._inexact else 1] * size(state)
        return self._listed[state.lo - self.lo : state.hi - self.lo + 1]

    def has_weight(self, state: State) -> bool:
        return self._weight(state) > 0

    def chance(self, part: State, whole: State) -> Fraction | float:
        """The probability that the secret is in ``part``, given that it is in ``whole``."""
        total = self._weight(whole)
        share, total = (self._weight(part), total) if total else (size(part), size(whole))
        return share / total if self._inexact else Fraction(share, total)

    def _weight(self, state: State) -> int:
        if self.is_uniform:
            return size(state)
        return self._running[state.hi - self.lo + 1] - self._running[state.lo - self.lo]

    @cached_property
    def _running(self) -> list[int]:
        # Whole multiples even for floats, whose differences would lose the small weights of a tail.
        ratios = [weight.as_integer_ratio() for weight in self._listed]
        common = math.lcm(*{denominator for _, denominator in ratios})
        whole = (numerator * common // denominator for numerator, denominator in ratios)
        return list(itertools.accumulate(whole, initial=0))
