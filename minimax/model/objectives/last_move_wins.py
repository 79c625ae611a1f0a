"""The objective of an impartial game, by the Sprague–Grundy theorem."""

import functools
import itertools
import operator
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Self

from minimax.errors import RuleError
from minimax.model.amounts import Number, Result
from minimax.model.objectives.base import Objective, Picker
from minimax.model.price import is_free, price_tables
from minimax.model.signatures import by_position
from minimax.model.state import Answer, AnyState, Move

if TYPE_CHECKING:
    from minimax.model.definition import Definition

NOTHING_IS_PAID = (
    "Under LastMoveWins nothing is paid: give cost=0 and no final. "
    "For misère play use WinLose, and for a game with a score leave the objective out."
)


@dataclass(frozen=True)
class LastMoveWins(Objective):
    """Two players move in any of several parts, and whoever can't move loses.

    Both players must have the same moves. If they don't, use `WinLose`. The parts that a move
    leaves are its answers, or its `Parts`, and each part is solved alone.

    A value is a Sprague–Grundy number, and 0 means that the player to move loses. A move's worth is
    the Grundy number of the parts that it leaves, so the moves worth 0 win. ``cost`` and ``final``
    must be 0.
    """

    _name = "last move wins"
    _picker = Picker.NOBODY

    @by_position
    def worth(self, state: AnyState, move: Move, totals: Mapping[Answer, Result]) -> Result:
        return functools.reduce(operator.xor, totals.values(), 0)

    def _bound(self, game: "Definition") -> Self:
        game.require_two_players("LastMoveWins")
        if game.final != 0 or (price_tables(game.cost) and not is_free(game.cost)):
            raise RuleError(NOTHING_IS_PAID)
        return self

    def _final(self, amount: Number) -> Number:
        return 0


def least_missing(numbers: Iterable[Number | None]) -> int:
    """The mex: the least whole number that is not in ``numbers``. None is ignored."""
    present = set(numbers)
    return next(number for number in itertools.count() if number not in present)
