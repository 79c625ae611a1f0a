"""The objective of a game that takes something apart."""

import functools
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Self

from minimax.errors import RuleError
from minimax.model.amounts import Result, add
from minimax.model.objectives.base import Objective, Picker
from minimax.model.price import priced_answers
from minimax.model.signatures import by_position
from minimax.model.state import Answer, AnyState, Move

if TYPE_CHECKING:
    from minimax.model.definition import Definition


@dataclass(frozen=True)
class AllParts(Objective):
    """The sum: every part must be finished and pays ``final``, as in cutting a stick.

    The parts are a move's answers, or its `Parts`. A move is paid once, so the cost rule is called
    with ``answer=None``.
    """

    _name = "all parts"
    _picker = Picker.NOBODY

    @by_position
    def worth(self, state: AnyState, move: Move, totals: Mapping[Answer, Result]) -> Result:
        return functools.reduce(add, totals.values()) if totals else 0

    def _bound(self, game: "Definition") -> Self:
        if game.has_rival:
            raise RuleError(
                "AllParts is for one player. Where two play on in any of the parts, use "
                "LastMoveWins; to keep a score, hold all the parts in one state."
            )
        if priced_answers(game.cost):
            raise RuleError("Under AllParts a move is paid once, so it has no price by answer.")
        return self
