"""``table``: bottom-up from the finished states."""

import graphlib

from minimax.model.recurrence import decide
from minimax.model.state import Decision, State
from minimax.solvers.general.base import GeneralSolver
from minimax.solvers.general.cycles import Cycle, can_solve_cycles, settle_cheapest_first


class Table(GeneralSolver):
    name = "table"
    how = "bottom-up from the finished states, O(n³) on the guessing game"

    def decide(self, state: State) -> Decision:
        if self.key(state) not in self.values:
            self._fill(state)
        if state not in self.moves:  # another state stood for it
            self.moves[state] = decide(self.referee, state, self.value_of).move
        return Decision(self.values[self.key(state)], self.moves[state])

    def _discover(self, first: State) -> dict[State, list[State]]:
        """A state for each new key that play can reach, with those that follow it."""
        follows: dict[State, list[State]] = {}
        seen, waiting = {self.key(first): first}, [first]
        while waiting:
            state = waiting.pop()
            follows[state] = []
            for after in self.referee.successors(state):
                if (key := self.key(after)) not in self.values:
                    if key not in seen:
                        seen[key] = after
                        waiting.append(after)
                        self.check_states(len(self.values) + len(seen))
                    follows[state].append(seen[key])
        return follows

    def _fill(self, first: State) -> None:
        follows, referee = self._discover(first), self.referee
        order = graphlib.TopologicalSorter(follows)
        try:
            order.prepare()
        except graphlib.CycleError as error:
            if self.uses_key:  # which moves lead out of a cycle is a matter of real states
                self.uses_key, self.values, self.moves = False, {}, {}
                return self._fill(first)
            if not can_solve_cycles(referee, follows):
                raise Cycle(*error.args[1][::-1]) from None
        while ready := order.get_ready():
            for state in ready:
                decision = decide(referee, state, lambda after: self.values[self.key(after)])
                self.values[self.key(state)], self.moves[state] = decision
                order.done(state)
        tangled = [state for state in follows if state not in self.moves]
        for state, decision in settle_cheapest_first(referee, tangled, self.values).items():
            self.values[state], self.moves[state] = decision
        return None
