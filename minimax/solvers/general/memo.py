"""``memo``: top-down over the states reached, on an explicit stack."""

from collections.abc import Hashable, Iterable, Iterator

from minimax import runtime
from minimax.model.amounts import Number
from minimax.model.recurrence import best, weigh
from minimax.model.state import Decision, RawChoice, State, Worths
from minimax.solvers.base import Reserve
from minimax.solvers.general.base import GeneralSolver
from minimax.solvers.general.cycles import Cycle
from minimax.solvers.general.table import Table


class Memo(GeneralSolver):
    name = "memo"
    how = "top-down over the states reached, remembering each value"

    def prepare(self) -> None:
        super().prepare()
        self.rival = self  # who solves the states that follow a move

    def reserves(self) -> list[Reserve]:
        for_cycles = Reserve(Table, "play can come back to a state", Cycle)
        return [] if self.referee.has_rival else [for_cycles]

    def decide(self, state: State) -> Decision:
        if state not in self.moves:
            try:
                self._solve(state)
            except Cycle:
                if not self.uses_key:
                    raise
                self.uses_key, self.values, self.moves = False, {}, {}  # only keys may have met
                self._solve(state)
        return Decision(self.values[self.key(state)], self.moves.get(state))

    @runtime.collector_paused()
    def _solve(self, state: State) -> None:
        # The stack is a dict, whose entries are the path from the first state to the current one.
        stack: dict[tuple[Memo, Hashable], tuple[State, Iterator[State]]]
        stack = {(self, self.key(state)): (state, self.settle(state))}
        while stack:
            top = next(reversed(stack))
            if (needed := next(stack[top][1], None)) is None:
                stack.popitem()
                continue
            memo = top[0].rival
            if (entry := (memo, memo.key(needed))) in stack:
                path = [state for state, _ in stack.values()]
                raise Cycle(*path[list(stack).index(entry) :], needed)
            self.check_states(len(memo.values) + len(stack) + 1)
            stack[entry] = needed, memo.settle(needed)

    def settle(self, state: State) -> Iterator[State]:
        """Work out one state, pausing to yield each next state whose value is not yet known."""
        referee, rival = self.referee, self.rival
        if referee.is_declared_over(state):
            self.values.setdefault(self.key(state), referee.final(state))
            return
        worths: Worths = []
        value_of = rival.known_value if rival.uses_key else rival.values.get
        yield from weigh(referee, state, self._choices(state), value_of, worths)
        value, self.moves[state] = best(referee, state, worths)
        self.values.setdefault(self.key(state), value)

    def known_value(self, state: State) -> Number | None:
        return self.values.get(self.referee.key(state))

    def _choices(self, state: State) -> Iterable[RawChoice]:
        return self.referee.raw_choices(state)


class Unkeyed(Memo):
    """Solves every state for itself, where the split's key may not hold."""

    uses_key = forecasts = False
