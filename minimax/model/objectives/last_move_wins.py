"""The objective of an impartial game, by the Sprague–Grundy theorem."""

import functools
import itertools
import operator
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Self

from minimax.errors import RuleError
from minimax.model.amounts import Number
from minimax.model.objectives.base import Objective, Words
from minimax.model.price import CostRule, is_free, nothing_to_pay, price_tables
from minimax.model.split import has_rival
from minimax.model.state import Decision, Move, RawBranch, State, Worths

if TYPE_CHECKING:
    from minimax.model.game import Game

NOTHING_IS_PAID = (
    "Under LastMoveWins nothing is paid: give cost=0 and no final. "
    "For a game with a score, leave the objective out."
)


@dataclass(frozen=True)
class LastMoveWins(Objective):
    """For an `Alternating` split whose answers are the parts that a move leaves, all still in play.

    A value is a Sprague–Grundy number, and 0 means that the player to move loses. A move's worth is
    the number that it leaves, so those worth 0 win. ``cost`` and ``final`` must be 0.
    """

    _words = Words("last move wins", ("Grundy number", "Grundy number"))
    _is_margin = False

    def worth(self, state: State, move: Move, totals: Mapping[str, Number]) -> Number:
        return functools.reduce(operator.xor, totals.values(), 0)

    def _bound(self, game: "Game") -> Self:
        if not has_rival(game.split):
            raise RuleError("LastMoveWins needs two players: derive the split from Alternating.")
        if game.final != 0 or (price_tables(game.cost) and not is_free(game.cost)):
            raise RuleError(NOTHING_IS_PAID)
        return self

    def _answer_cost(self, cost: CostRule) -> CostRule:
        def zero(state: State, move: Move, answer: str) -> Number:
            if cost(state, move, answer) != 0:
                raise RuleError(NOTHING_IS_PAID)
            return 0

        return nothing_to_pay if is_free(cost) else zero

    def _fee(
        self, cost: CostRule, state: State, move: Move, branches: Sequence[RawBranch]
    ) -> Number:
        return 0  # a move may leave no part

    def _final(self, amount: Number) -> Number:
        return 0

    def _decide(self, worths: Worths, best: Callable[[Worths], Decision]) -> Decision:
        left = {worth for worth, _ in worths}
        least_missing = next(number for number in itertools.count() if number not in left)
        playable: Worths = [(0, move) for worth, move in worths if not (least_missing and worth)]
        return Decision(least_missing, best(playable).move)
