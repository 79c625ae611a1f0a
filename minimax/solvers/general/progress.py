"""Making sure that a winning strategy doesn't go round a cycle that the solve never looked at.

A method with cut-offs proves a value by the first move that achieves it, and that move is safe. But
the move that is played may be another: a tie nearer the middle, or the first move of another state
with the same key. Such a move might keep the value only by returning to an earlier state, and so
never finish the game.
"""

from collections.abc import Callable, Iterator

from minimax.model.amounts import Number
from minimax.model.policy import Place, Rule
from minimax.model.referee import Referee
from minimax.model.stack import Cycle, Stack
from minimax.model.state import AnyState

# Following all of a large strategy would outlast the solve, so the test is cut short.
FIRST_STEPS, STEPS_A_MOVE = 4_000, 300


class ProgressTest:
    def __init__(self, referee: Referee) -> None:
        self._referee, self._steps_left = referee, FIRST_STEPS
        self._safe: set[Place] = set()

    def run(self, rule: Rule, value_of: Callable[[AnyState], Number], root: AnyState) -> None:
        """Raise `Cycle` if the rival can bring play back to a state without giving anything up."""
        referee, value = self._referee, value_of(root)
        players = (1, 2) if referee.has_rival else (1,)
        if (root, 1) in self._safe or not any(
            referee.is_better(value, referee.endless(player)) for player in players
        ):
            return

        def follow(place: Place) -> Iterator[Place]:
            state, player = place
            if referee.is_over(state) or (player == 1 and value_of(state) != value):
                return
            for choice in referee.choices(state, [rule(state)] if player == 1 else None):
                for branch in choice.branches:
                    following = branch.after, referee.next_player(player, branch)
                    shrinks = referee.kind.has_ends and branch.after[:2] != state[:2]
                    is_retry = referee.is_retry(state, branch.after)
                    if not (branch.cost or shrinks or is_retry or following in self._safe):
                        yield following
            self._safe.add(place)

        stack, self._steps_left = Stack((root, 1), follow), max(self._steps_left, STEPS_A_MOVE)
        try:
            while self._steps_left and not stack.run(1):
                self._steps_left -= 1
        except Cycle as cycle:
            raise Cycle(*(state for state, _ in cycle.args)) from None
