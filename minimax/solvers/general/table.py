"""``table``: bottom-up from the finished states."""

import graphlib

from minimax.model.amounts import Number
from minimax.model.recurrence import decide
from minimax.model.state import Decision, Move, State
from minimax.solvers.base import Solver
from minimax.solvers.general.cycles import Cycle, can_solve_cycles, settle_cheapest_first


class Table(Solver):
    name = "table"
    how = "bottom-up from the finished states, O(n³) on the guessing game"

    def prepare(self) -> None:
        self.check_every_interval_fits()
        self.values: dict[State, Number] = {}
        self.moves: dict[State, Move] = {}

    def decide(self, state: State) -> Decision:
        if state not in self.values:
            self._fill(self._discover(state))
        return Decision(self.values[state], self.moves[state])

    def _discover(self, first: State) -> dict[State, list[State]]:
        """Every new state that play can reach, with the new states that follow it."""
        follows: dict[State, list[State]] = {}
        seen, waiting = {first: first}, [first]  # one object a state, to save memory
        while waiting:
            state = waiting.pop()
            follows[state] = []
            for _, _, branches in (
                () if self.referee.is_over(state) else self.referee.raw_choices(state)
            ):
                for _, _, after in branches:
                    if after not in self.values:
                        if after not in seen:
                            seen[after] = after
                            waiting.append(after)
                        follows[state].append(seen[after])
                self.check_states(len(self.values) + len(seen))
        return follows

    def _fill(self, follows: dict[State, list[State]]) -> None:
        order = graphlib.TopologicalSorter(follows)
        cycle: list[State] = []
        try:
            order.prepare()
        except graphlib.CycleError as error:
            cycle = error.args[1][::-1]
        if cycle and not can_solve_cycles(self.referee, follows):
            raise Cycle(*cycle)
        while ready := order.get_ready():
            for state in ready:
                decision = decide(self.referee, state, self.values.__getitem__)
                self.values[state], self.moves[state] = decision
                order.done(state)
        tangled = [state for state in follows if state not in self.values]
        for state, decision in settle_cheapest_first(self.referee, tangled, self.values).items():
            self.values[state], self.moves[state] = decision
