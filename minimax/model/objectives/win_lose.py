"""The objective of a game that is won, drawn or lost."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Self

from minimax.errors import RuleError
from minimax.model.amounts import Number, Result, checked
from minimax.model.objectives.base import Objective, Picker
from minimax.model.price import is_free, price_tables
from minimax.model.signatures import by_position
from minimax.model.state import Answer, AnyState, Move

if TYPE_CHECKING:
    from minimax.model.definition import Definition

NO_SCORE = "WinLose keeps no score, so nothing may cost anything. For a score, leave it out."


@dataclass(frozen=True)
class WinLose(Objective):
    """Two players and no score. A value is 1, 0 or −1: the player to move wins, draws or loses.

    ``final`` is the result for the player who has no move: −1 by default, 1 in misère play, or a
    function of the state. A win in one move is always taken. If a move has several answers, the
    rival picks one.

    Examples
    --------
    >>> from minimax import Game, solve
    >>> def take(heap):
    ...     return [(count, heap - count) for count in (1, 2, 3) if count <= heap]
    >>> solution = solve(Game.from_moves(10, take, players=2, objective=WinLose()))
    >>> solution.value, solution.move()
    (1, 2)
    """

    _name = "win or lose"
    _picker = Picker.ADVERSARY

    @by_position
    def worth(self, state: AnyState, move: Move, totals: Mapping[Answer, Result]) -> Result:
        return min(totals.values())

    def _bound(self, game: "Definition") -> Self:
        game.require_two_players("WinLose")
        if not game.maximize:
            raise RuleError(
                "Under WinLose each player tries to win, so leave maximize out. "
                "For misère play, give final=1."
            )
        if price_tables(game.cost) and not is_free(game.cost):
            raise RuleError(NO_SCORE)
        if not callable(game.final):
            self._final(game.final)
        return self

    def _checked_final(self, given: object) -> Number:
        if type(given) is bool:  # False would count as a draw
            raise RuleError(f"Under WinLose final must be 1, 0 or -1, not {given}.")
        return checked(given, "final")

    def _final(self, amount: Number) -> Number:
        if amount not in (-1, 0, 1):
            raise RuleError(f"Under WinLose final must be 1, 0 or -1, not {amount}.")
        return int(amount)
