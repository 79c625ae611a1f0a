"""``naive``: the recurrence as written. ``check`` compares the other methods with it."""

import dataclasses

from minimax.errors import TooLarge
from minimax.model.amounts import Number
from minimax.model.rules import after
from minimax.model.state import AnyState, Move
from minimax.model.ties import decide
from minimax.solvers.general.base import GeneralSolver
from minimax.solvers.general.table import Table

MAX_CALLS = 2_000_000
MAX_DEPTH = 100
ON_PATH = 0  # in place of a count of calls, while that is being worked out


class Naive(GeneralSolver):
    name = "naive"
    how = "plain recursion, 3ⁿ on the guessing game"
    bytes_a_state = Table.bytes_a_state
    max_calls = MAX_CALLS

    def prepare(self) -> None:
        self.settings = dataclasses.replace(self.settings, uses_key=False)
        super().prepare()
        self._table, self._met_cycle = Table(self.rules, self.settings), False
        self._calls = 0

    def open_value(self, state: AnyState) -> Number:
        if not self._met_cycle:
            self._count_calls(state, {}, depth=0)
        if self._met_cycle:  # recursion would never end on a cycle
            return self._table.value_of(state)
        self._calls = 0
        return self._recurse(state, depth=0)

    def move(self, state: AnyState) -> Move:
        self.value_of(state)
        if self._met_cycle:
            return self._table.move(state)
        return decide(self.rules, state, after(self.value_of)).move

    def _recurse(self, state: AnyState, depth: int) -> Number:
        self._calls += 1
        self._check_effort(self._calls, depth)
        return self.rules.value(state, lambda branch: self._recurse(branch.after, depth + 1))

    def _count_calls(self, state: AnyState, known: dict[AnyState, int], depth: int) -> int:
        """Count the calls that the recursion may make, so as to refuse a hopeless game at once."""
        if state not in known:
            known[state], calls = ON_PATH, 1
            for following in self.rules.successors(state):
                self._met_cycle |= known.get(following) == ON_PATH
                if self._met_cycle:
                    break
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
