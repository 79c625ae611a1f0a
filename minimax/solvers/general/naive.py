"""``naive``: the recurrence as written. ``check`` compares the other methods with it."""

import dataclasses

from minimax.errors import TooLarge
from minimax.model.amounts import Number
from minimax.model.rules import Rules, after
from minimax.model.stack import Cycle
from minimax.model.state import AnyState, Move
from minimax.model.ties import decide
from minimax.solvers.base import Settings, Work
from minimax.solvers.general.base import GeneralSolver
from minimax.solvers.general.tally import Tally

MAX_CALLS = 2_000_000
MAX_DEPTH = 100
ON_PATH = 0  # in place of a count of calls, while that is being worked out


class Naive(GeneralSolver):
    name = "naive"
    how = "plain recursion, 3ⁿ on the guessing game"
    max_calls = MAX_CALLS

    def __init__(self, rules: Rules, settings: Settings) -> None:
        super().__init__(rules, dataclasses.replace(settings, uses_key=False))
        self._calls, self._tried = 0, Tally()  # both for the latest question
        self.check_size()

    def work(self) -> Work:
        return Work(self._calls, self._tried.total())

    def open_value(self, state: AnyState) -> Number:
        self._count_calls(state, {}, depth=0)
        self._calls, self._tried = 0, Tally()
        return self._recurse(state, depth=0)

    def move(self, state: AnyState) -> Move:
        self.value_of(state)
        return decide(self.rules, state, after(self.value_of)).move

    def _recurse(self, state: AnyState, depth: int) -> Number:
        self._calls += 1
        self._check_effort(self._calls, depth)
        return self.rules.value(
            state, lambda branch: self._recurse(branch.after, depth + 1), self._tried.counted
        )

    def _count_calls(self, state: AnyState, known: dict[AnyState, int], depth: int) -> int:
        """Count the calls that the recursion may make, so as to refuse a hopeless game at once."""
        if state not in known:
            known[state], calls = ON_PATH, 1
            for following in self.rules.successors(state):
                if known.get(following) == ON_PATH:
                    path = [above for above in known if known[above] == ON_PATH]
                    raise Cycle(*path[path.index(following) :], following)
                self._check_effort(calls + len(known), depth)
                calls += self._count_calls(following, known, depth + 1)
            known[state] = calls
        return known[state]

    def _check_effort(self, calls: int, depth: int) -> None:
        if calls > self.max_calls or depth > MAX_DEPTH:
            raise TooLarge(
                f"naive would make over {self.max_calls:,} calls or go over {MAX_DEPTH} moves "
                "deep. Use another method."
            )
