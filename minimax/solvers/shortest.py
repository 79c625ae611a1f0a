"""Breaking ties towards the shortest play."""

from collections.abc import Iterator
from typing import Any, TypeAlias

from minimax.model.amounts import Number
from minimax.model.game import Game
from minimax.model.policy import Policy
from minimax.model.referee import Referee, after
from minimax.model.state import AnyState, Choice, Move
from minimax.model.ties import best_choices, preferred
from minimax.solvers.auto import MethodPolicy
from minimax.solvers.base import Settings

# A state in a tuple of its own, so that it is never taken for another kind of outcome. The empty
# tuple follows a move that leaves nothing.
Boxed: TypeAlias = tuple[AnyState, ...]


class Shortest:
    """Of the optimal moves, the one whose longest play is shortest; or longest, for a loser.

    The lengths are the values of a second game, in which only optimal moves exist and each costs 1.
    """

    def __init__(self, game: Game, optimal: Policy, settings: Settings) -> None:
        self._referee, self._optimal = Referee(game, in_floats=not settings.exact), optimal
        lengths = Game.from_moves((game.start,), self._moves_that_count, cost=1)
        self._lengths = MethodPolicy(lengths, "auto", Settings(settings.max_states))

    def value_of(self, state: AnyState) -> Number:
        return self._optimal.value_of(state)

    def move(self, state: AnyState) -> Move:
        lengths = {
            choice.move: max(map(self._lengths.value_of, self._following(state, choice)))
            for choice in self._best_choices(state)
        }
        wanted = max(lengths.values()) if self._is_losing(state) else min(lengths.values())
        return preferred(self._referee, state, (m for m in lengths if lengths[m] == wanted))

    def _moves_that_count(self, boxed: Boxed) -> Iterator[tuple[Move, Any]]:
        if not boxed or self._referee.is_over(state := boxed[0]):
            return
        options = [self._following(state, choice) for choice in self._best_choices(state)]
        if self._is_losing(state):  # who then chooses as an adversary would
            options = [[following for option in options for following in option]]
        for number, option in enumerate(options):
            yield number, dict(enumerate(option))

    def _best_choices(self, state: AnyState) -> Iterator[Choice]:
        value_after = after(self.value_of)
        value = self._referee.value(state, value_after)
        return best_choices(self._referee, state, value, value_after)

    def _following(self, state: AnyState, choice: Choice) -> list[Boxed]:
        onward = (b.after for b in choice.branches if not self._referee.is_retry(state, b.after))
        return [(following,) for following in onward] or [()]

    def _is_losing(self, state: AnyState) -> bool:
        referee, value = self._referee, self.value_of(state)
        if referee.counts_grundy:
            return value == 0
        return referee.has_rival and referee.is_better(0, value)
