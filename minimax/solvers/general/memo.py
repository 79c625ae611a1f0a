"""``memo``: top-down over the states reached, on an explicit stack."""

from collections.abc import Iterable, Iterator

from minimax import runtime
from minimax.model.amounts import Number
from minimax.model.recurrence import Worths, best, weigh
from minimax.model.state import Decision, Move, RawChoice, State
from minimax.solvers.base import Reserve, Solver
from minimax.solvers.general.cycles import Cycle
from minimax.solvers.general.table import Table


class Memo(Solver):
    name = "memo"
    how = "top-down over the states reached, remembering each value"

    def prepare(self) -> None:
        self.values: dict[State, Number] = {}
        self.moves: dict[State, Move] = {}
        self._check_size()

    def reserve(self) -> Reserve:
        return Reserve(Table, "play can come back to a state")

    @runtime.collector_paused()
    def decide(self, state: State) -> Decision:
        # The stack is a dict, whose keys are the path from the first state to the current one.
        stack = {} if state in self.values else {state: self._settle(state)}
        while stack:
            needed = next(stack[next(reversed(stack))], None)
            if needed is None:
                stack.popitem()
            elif needed in stack:
                path = list(stack)
                raise Cycle(*path[path.index(needed) :], needed)
            else:
                self.check_states(len(self.values) + len(stack) + 1)
                stack[needed] = self._settle(needed)
        return Decision(self.values[state], self.moves.get(state))

    def _settle(self, state: State) -> Iterator[State]:
        """Work out one state, pausing to yield each next state whose value is not yet known."""
        referee, values = self.referee, self.values
        if referee.is_over(state):
            values[state] = referee.final(state)
            return
        worths: Worths = []
        yield from weigh(referee, state, self._choices(state), values.get, worths)
        values[state], self.moves[state] = best(referee, state, worths)

    def _choices(self, state: State) -> Iterable[RawChoice]:
        return self.referee.raw_choices(state)

    def _check_size(self) -> None:
        self.check_every_interval_fits()
