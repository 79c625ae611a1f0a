"""The objective of a search for a secret that is drawn at random."""

import itertools
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, ClassVar, Self

from minimax.errors import InputError, RuleError, TooLarge
from minimax.model.amounts import Number, Result, add, averageable, is_infinite
from minimax.model.arguments import as_table
from minimax.model.objectives.base import Objective, Picker
from minimax.model.per_position import Constant, Prices, as_list, per_position
from minimax.model.signatures import by_position
from minimax.model.split import require_partition
from minimax.model.state import Answer, Branch, Move, State, size
from minimax.model.units import common_unit

if TYPE_CHECKING:
    from minimax.model.definition import Definition
    from minimax.model.forms.of_split import SplitForm

MAX_WEIGHTS = 5_000_000


@dataclass(frozen=True, eq=False)
class Expected(Objective):
    """The mean, when the secret is drawn from a prior. The answers must partition the interval.

    Parameters
    ----------
    prior
        A weight for each position, in any form that a price takes. The weights need not add up
        to one. The default is uniform. Within an interval whose weights are all 0, the positions
        count as equally likely.
    """

    prior: Prices | None = None

    _name = "expected"
    _picker = Picker.PRIOR
    _held: ClassVar["tuple[Prior, SplitForm] | None"] = None  # set only on the copy bound to a game

    def __post_init__(self) -> None:
        if self.prior is not None:
            object.__setattr__(self, "prior", as_table(self.prior, "weight"))

    @by_position
    def worth(self, state: State, move: Move, totals: Mapping[Answer, Result]) -> Result:
        mean: Number = 0
        for answer, chance in self._chances_of(state, move, totals).items():
            mean = add(mean, chance * averageable(totals[answer]))
        return mean

    def _bound(self, game: "Definition") -> Self:
        if not game.form.has_split:
            raise RuleError(
                "Expected is for a secret in an interval. In a game from moves, use Chance(), "
                "and give each outcome its weight with Next."
            )
        form = game.split_form
        return self._with(_held=(Prior(self.prior, form.lo, form.hi), form))

    def _check_answers(self, state: State, branches: Collection[Branch]) -> None:
        require_partition(state, branches, "Expected, unlike Chance,")

    def _final(self, amount: Number) -> Fraction | float:
        return averageable(amount)

    def _chances(
        self, state: State, move: Move, branches: Collection[Branch]
    ) -> dict[Answer, Fraction | float]:
        return self._chances_of(state, move, (branch.answer for branch in branches))

    def _chances_of(
        self, state: State, move: Move, answers: Iterable[Answer]
    ) -> dict[Answer, Fraction | float]:
        if self._held is None:
            raise InputError("Expected has no chances until a Game holds it.")
        prior, form = self._held
        parts = form.answers_within(state, move)
        return {a: prior.chance(parts[a], state) if a in parts else Fraction(0) for a in answers}


class Prior:
    """An objective's weights, bound to the positions ``lo..hi`` and checked."""

    def __init__(self, weights: Prices | None, lo: int, hi: int) -> None:
        table = per_position(1 if weights is None else weights, "weight", lo)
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
        # Prefix sums of the weights, scaled to integers. Subtracting prefix sums of floats would
        # lose the small weights in a tail.
        whole = common_unit(self._listed).counts(self._listed)
        return list(itertools.accumulate(whole, initial=0))
