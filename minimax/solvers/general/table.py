"""``table``: bottom-up from the finished states."""

import graphlib
from collections.abc import Hashable

from minimax.model.referee import after
from minimax.model.stack import Cycle
from minimax.model.state import AnyState
from minimax.solvers.general.base import STEPS_BETWEEN_CHECKS, InterpretedSolver
from minimax.solvers.general.cycles import can_solve_cycles, settle_cheapest_first


class Table(InterpretedSolver):
    name = "table"
    how = "bottom-up from the finished states, O(n³) on the guessing game"
    solves_cycles = True
    bytes_a_state = 1_000  # with its share of the edges

    def solve(self, state: AnyState) -> None:
        follows, referee = self._discover(state), self.referee
        order = graphlib.TopologicalSorter(follows)
        try:
            order.prepare()
        except graphlib.CycleError as error:
            # Which moves lead out of a cycle is a matter of real states, and not of keys.
            if self.uses_key or not can_solve_cycles(referee, follows):
                raise Cycle(*error.args[1][::-1]) from None
        while ready := order.get_ready():
            for settled in ready:
                self.values[settled] = referee.value(settled, after(self.value_of))
                self._count(len(self.values))
                del follows[settled]
                order.done(settled)
        for tangled, decision in settle_cheapest_first(referee, [*follows], self.values).items():
            self.values[tangled], self.moves[tangled] = decision

    def _discover(self, first: AnyState) -> dict[AnyState, list[AnyState]]:
        """A state for each new key that play can reach, with those that follow it."""
        follows: dict[AnyState, list[AnyState]] = {}
        seen, waiting = {self._key(first): first}, [first]
        while waiting:
            state = waiting.pop()
            follows[state] = []
            for following in self.referee.successors(state):
                if self.values.get(following) is None:
                    if (key := self._key(following)) not in seen:
                        seen[key] = following
                        waiting.append(following)
                        self._count(len(self.values) + len(seen))
                    follows[state].append(seen[key])
        return follows

    def _count(self, states: int) -> None:
        if states % STEPS_BETWEEN_CHECKS:
            self.check_states(states)
        else:
            self.check_progress(states)

    def _key(self, state: AnyState) -> Hashable:
        return self.referee.key(state) if self.uses_key else state
