"""``naive``: the recurrence as written, which ``check`` holds the other methods against."""

from minimax.errors import TooLarge
from minimax.model.recurrence import decide
from minimax.model.state import Decision, State
from minimax.solvers.base import Solver
from minimax.solvers.general.table import Table

MAX_CALLS = 2_000_000
MAX_DEPTH = 100


class Naive(Solver):
    name = "naive"
    how = "plain recursion, 3ⁿ on the guessing game"
    max_calls = MAX_CALLS

    def prepare(self) -> None:
        self._table = Table(self.game, self.max_states)
        self._table.uses_key = self._met_cycle = False
        self._calls = 0

    def decide(self, state: State) -> Decision:
        self._count_calls(state, {}, depth=0)
        self._calls = 0
        value, move = self._recurse(state, path=())
        # Recursion can't see which tied moves would chase each other round a cycle for ever.
        return Decision(value, self._table.move(state) if self._met_cycle else move)

    def _recurse(self, state: State, path: tuple[State, ...]) -> Decision:
        if state in path:
            self._met_cycle = True
            self._table.value_of(state)  # which refuses a cycle that has no value
            return Decision(self.referee.lost, None)  # coming back gains nothing
        self._calls += 1
        self._check_effort(self._calls, len(path))
        return decide(self.referee, state, lambda after: self._recurse(after, (*path, state)).value)

    def _count_calls(self, state: State, known: dict[State, int], depth: int) -> int:
        """How many calls the recursion will make, so that a hopeless one is refused at once."""
        if state not in known:
            known[state] = calls = 1
            for after in self.referee.successors(state):
                self._check_effort(calls + len(known), depth)
                calls += self._count_calls(after, known, depth + 1)
            known[state] = calls
        return known[state]

    def _check_effort(self, calls: int, depth: int) -> None:
        if calls > self.max_calls or depth > MAX_DEPTH:
            raise TooLarge(
                f"naive would make over {self.max_calls:,} calls or go over {MAX_DEPTH} moves "
                "deep. Use another method."
            )
