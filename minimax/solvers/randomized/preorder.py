"""A strategy stored as a list of moves, which is compact enough to keep thousands of them."""

from functools import cached_property

from minimax.model.plays import walk_search
from minimax.model.rules import Rules
from minimax.model.state import Move, State
from minimax.solvers.auto import MethodPolicy
from minimax.solvers.base import Settings
from minimax.solvers.following import MAX_STATES
from minimax.solvers.methods import schedule_of


class Preorder:
    """Plays a tree whose moves are listed in preorder. In any other state it plays optimally."""

    def __init__(self, rules: Rules, moves: list[Move]) -> None:
        self._rules, self._listed = rules, moves
        self._elsewhere = MethodPolicy(rules, schedule_of("auto"), Settings(MAX_STATES))

    @cached_property
    def _moves(self) -> dict[State, Move]:
        listed = iter(self._listed)
        visits = walk_search(self._rules, lambda state: next(listed), self._rules.start)
        return {visit.state: visit.choice.move for visit in visits if visit.choice}

    def __call__(self, state: State) -> Move:
        return self._moves[state] if state in self._moves else self._elsewhere.move(state)
