"""The objective of a game with dice."""

import functools
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

from minimax.errors import RuleError, quoted
from minimax.model.amounts import Number, Result, add, averageable, checked, is_infinite
from minimax.model.objectives.base import Objective, Picker
from minimax.model.per_position import takes
from minimax.model.signatures import by_position
from minimax.model.state import Answer, AnyState, Branch, Move


@dataclass(frozen=True)
class Chance(Objective):
    """The mean over the answers, which may overlap. For exact input it is a `Fraction`.

    An answer may lead back to the same state, as when a test crashes and is run again, or to any
    earlier one.

    Parameters
    ----------
    weight
        A function of the state, the move and the answer. The weights of a move's answers need
        not add up to one, and are equal by default. An answer of weight 0 can't happen. An
        outcome may name its weight instead, with `Next`. Where both are given they are multiplied.

    Examples
    --------
    >>> from minimax import Game, State, solve
    >>> def roll(state, move):
    ...     return {"six": State(2, 2), "other": state}
    >>> dice = Chance(lambda state, move, answer: 1 if answer == "six" else 5)
    >>> solve(Game(1, 2, roll, 1, objective=dice)).value
    Fraction(6, 1)
    """

    weight: Callable[[AnyState, Move, Answer], Number] | None = None

    _name = "chance"
    _picker = Picker.DICE

    def __post_init__(self) -> None:
        if self.weight is not None and not (callable(self.weight) and takes(self.weight, 3)):
            raise RuleError(
                "Chance takes a function weight(state, move, answer). "
                "For a weight for each secret, use Expected."
            )

    @by_position
    def worth(self, state: AnyState, move: Move, totals: Mapping[Answer, Result]) -> Result:
        weights = {answer: self._weight(state, move, answer, 1) for answer in totals}
        return weighted_sum(weights, totals) / averageable(functools.reduce(add, weights.values()))

    def _final(self, amount: Number) -> Number:
        return averageable(amount)

    def _weight(self, state: AnyState, move: Move, answer: Answer, given: Number) -> Number:
        weight = _checked_weight(answer, given)
        if self.weight is None:
            return weight
        by_rule = _checked_weight(answer, self.weight(state, move, answer))
        return by_rule if weight == 1 else product(by_rule, weight)

    def _chances(
        self, state: AnyState, move: Move, branches: Collection[Branch]
    ) -> dict[Answer, Fraction | float]:
        total = averageable(functools.reduce(add, (branch.weight for branch in branches)))
        return {branch.answer: averageable(branch.weight) / total for branch in branches}


def weighted_sum(
    weights: Mapping[Answer, Number], totals: Mapping[Answer, Number]
) -> Fraction | float:
    total: Number = 0
    for answer, amount in totals.items():
        total = add(total, product(weights[answer], amount))
    return averageable(total)


def product(a: Number, b: Number) -> Number:
    """``a * b``, exact unless one is a float. Integers stay integers, since fractions are slow."""
    if type(a) is Decimal or type(b) is Decimal:
        return averageable(a) * averageable(b)
    return a * b  # type: ignore[operator]


def _checked_weight(answer: Answer, given: Number) -> Number:
    weight = checked(given, "the weight")
    if weight < 0 or is_infinite(weight):
        raise RuleError(
            f"the weight of {quoted(answer)} is {weight}; it must be finite and not negative."
        )
    return weight
