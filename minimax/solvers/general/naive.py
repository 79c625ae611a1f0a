"""``naive``: the recurrence as written. It is the oracle that every other method is tested by."""

from minimax.errors import TooLarge
from minimax.model.game import Game
from minimax.model.referee import Verdict
from minimax.model.state import State
from minimax.solvers.base import MAX_STATES, Solver
from minimax.solvers.general.table import Table

MAX_CALLS = 2_000_000
MAX_DEPTH = 100


class Naive(Solver):
    name = "naive"
    how = "plain recursion, 3ⁿ on the guessing game"

    def __init__(self, game: Game, max_states: int = MAX_STATES) -> None:
        super().__init__(game, max_states)
        self._table = Table(game, max_states)
        self._met_cycle = False
        self._calls = 0

    def verdict(self, state: State) -> Verdict:
        self._count_calls(state, {}, depth=0)
        self._calls = 0
        value, move = self._recurse(state, path=())
        # Recursion can't see which tied moves would chase each other round a cycle for ever.
        return value, self._table.move(state) if self._met_cycle else move

    def _recurse(self, state: State, path: tuple[State, ...]) -> Verdict:
        if state in path:
            self._met_cycle = True
            return self.referee.lost, None  # coming back gains nothing
        self._calls += 1
        _check_effort(self._calls, len(path))
        return self.referee.judge(state, lambda after: self._recurse(after, (*path, state))[0])

    def _count_calls(self, state: State, known: dict[State, int], depth: int) -> int:
        """How many calls the recursion will make, so that a hopeless one is refused at once."""
        if state not in known:
            known[state] = 1
            if not self.referee.is_over(state):
                calls = 1
                for _, _, branches in self.referee.choices(state):
                    _check_effort(calls + len(known), depth)
                    calls += sum(self._count_calls(b[2], known, depth + 1) for b in branches)
                known[state] = calls
        return known[state]


def _check_effort(calls: int, depth: int) -> None:
    if calls > MAX_CALLS or depth > MAX_DEPTH:
        raise TooLarge(
            f"naive would make over {MAX_CALLS:,} calls or go over {MAX_DEPTH} moves deep. "
            "Use another method."
        )
