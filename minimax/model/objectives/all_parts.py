"""The objective of a game that takes something apart."""

import functools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Self

from minimax.errors import RuleError
from minimax.model.amounts import Number, add, checked
from minimax.model.objectives.base import Objective, Words
from minimax.model.price import CostRule, nothing_to_pay, priced_answers
from minimax.model.split import has_rival
from minimax.model.state import Move, RawBranch, State

if TYPE_CHECKING:
    from minimax.model.game import Game


@dataclass(frozen=True)
class AllParts(Objective):
    """The sum: every part must be finished and pays ``final``, as in cutting a stick.

    A move is paid once, so the cost rule is called with ``answer=None``.
    """

    _words = Words("all parts", ("total", "total gain"), path="")

    def worth(self, state: State, move: Move, totals: Mapping[str, Number]) -> Number:
        return functools.reduce(add, totals.values()) if totals else 0

    def _bound(self, game: "Game") -> Self:
        if has_rival(game.split):
            raise RuleError(
                "AllParts is for one player. Where two play on in any of the parts, use "
                "LastMoveWins; to keep a score, hold all the parts in the state's extra."
            )
        if priced_answers(game.cost):
            raise RuleError("Under AllParts a move is paid once, so it has no price by answer.")
        return self

    def _answer_cost(self, cost: CostRule) -> CostRule:
        return nothing_to_pay

    def _fee(
        self, cost: CostRule, state: State, move: Move, branches: Sequence[RawBranch]
    ) -> Number:
        return checked(cost(state, move, None), "the cost")

    def _why_no_single_path(self) -> str:
        return "Under AllParts every part is played"
