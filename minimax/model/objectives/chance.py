"""The objective of a game with dice."""

import functools
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction

from minimax.errors import RuleError
from minimax.model.amounts import Number, add, averageable, checked, is_infinite
from minimax.model.objectives.base import MEAN, Objective, author_of
from minimax.model.per_position import takes
from minimax.model.state import Move, State


@dataclass(frozen=True)
class Chance(Objective):
    """The mean over the answers, which may overlap. For exact input it is a `Fraction`.

    With one player, an answer may lead back to the same state, as when a test crashes and is run
    again. Longer cycles are an error.

    Parameters
    ----------
    weight
        A function of the state, the move and the answer. The weights of a move's answers need
        not add up to one, and are equal by default. An answer of weight 0 can't happen.

    Examples
    --------
    >>> from minimax import Game, solve
    >>> def roll(state, move):
    ...     return {"six": State(2, 2), "other": state}
    >>> dice = Chance(lambda state, move, answer: 1 if answer == "six" else 5)
    >>> solve(Game(1, 2, roll, 1, objective=dice)).value
    Fraction(6, 1)
    """

    weight: Callable[[State, Move, str], Number] | None = None

    _words = MEAN._replace(name="chance")

    def __post_init__(self) -> None:
        if self.weight is not None and not (callable(self.weight) and takes(self.weight, 3)):
            raise RuleError(
                "Chance takes a function weight(state, move, answer). "
                "For a weight for each secret, use Expected."
            )

    def worth(self, state: State, move: Move, totals: Mapping[str, Number]) -> Number:
        chances = self._chances(state, move, totals)
        shares: list[Number] = [chances[answer] * averageable(totals[answer]) for answer in totals]
        return functools.reduce(add, shares)

    def _final(self, amount: Number) -> Number:
        return averageable(amount)

    def _can_happen(self) -> Callable[[State, Move, str], object] | None:
        return self.weight and self._weight

    def _chances(
        self, state: State, move: Move, answers: Iterable[str]
    ) -> dict[str, Fraction | float]:
        weights = {answer: self._weight(state, move, answer) for answer in answers}
        total = averageable(functools.reduce(add, weights.values()) if weights else 1)
        return {answer: averageable(weight) / total for answer, weight in weights.items()}

    def _solves_retries(self) -> bool:
        return author_of(self) is Chance

    def _weight(self, state: State, move: Move, answer: str) -> Number:
        weight = checked(self.weight(state, move, answer), "the weight") if self.weight else 1
        if weight < 0 or is_infinite(weight):
            raise RuleError(
                f"the weight of {answer!r} is {weight}; it must be finite and not negative."
            )
        return weight
