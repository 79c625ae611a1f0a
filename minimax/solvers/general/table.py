"""``table``: bottom-up from the finished states."""

import graphlib
from collections.abc import Hashable, Iterable, Mapping, Sequence

from minimax.model.amounts import Number
from minimax.model.forms.base import Listed
from minimax.model.rules import after
from minimax.model.stack import Cycle
from minimax.model.state import AnyState, Move
from minimax.solvers.cycles.policy import CyclicPolicy
from minimax.solvers.general.base import STEPS_BETWEEN_CHECKS, InterpretedSolver


class Table(InterpretedSolver):
    name = "table"
    how = "bottom-up from the finished states, cycles included"
    solves_cycles = True
    bytes_a_state = 1_000  # with its share of the edges

    def prepare(self) -> None:
        super().prepare()
        self._cyclic: CyclicPolicy | None = None  # takes over all the work once a cycle is met

    def expect_cycles(self, binding_moves: Mapping[AnyState, Move]) -> None:
        rules, binding = self.rules, dict(binding_moves)

        def listed(state: AnyState, player: int) -> Iterable[Listed]:
            is_own = player == self.settings.player or not rules.value_depends_on_player
            return rules.listed(state, [binding[state]] if is_own and state in binding else None)

        self._cyclic = CyclicPolicy(
            rules, listed, rules.value_depends_on_player, self.check_progress
        )

    def open_value(self, state: AnyState) -> Number:
        if not self._cyclic:
            try:
                return super().open_value(state)
            except Cycle:
                # Finding the moves that lead out of a cycle needs real states, not keys.
                if self.uses_key or not self.rules.may_have_cycles:
                    raise
            self.table.clear()
            self.expect_cycles({})
        assert self._cyclic
        if self.holds(state):
            return self._cyclic.value_of(state, self.settings.player)
        with self.watching_memory():
            return self._cyclic.value_of(state, self.settings.player)

    def holds(self, state: AnyState) -> bool:
        if self._cyclic:
            return self._cyclic.holds(state, self.settings.player)
        return super().holds(state)

    def move(self, state: AnyState) -> Move:
        self.value_of(state)
        if not self._cyclic:
            return super().move(state)
        return self._cyclic.move(state, self.settings.player)

    def tying_moves(self, state: AnyState) -> Sequence[Move] | None:
        return self._cyclic.safe_moves(state, self.settings.player) if self._cyclic else None

    def solve(self, state: AnyState) -> None:
        order = graphlib.TopologicalSorter(self._discover(state))
        try:
            order.prepare()
        except graphlib.CycleError as error:
            raise Cycle(*error.args[1][::-1]) from None
        while ready := order.get_ready():
            for settled in ready:
                self.values[settled] = self.rules.value(settled, after(self.value_of))
                self._count(len(self.values))
                order.done(settled)

    def _discover(self, first: AnyState) -> dict[AnyState, list[AnyState]]:
        """The graph of unsolved states that play can reach, with one state for each key."""
        follows: dict[AnyState, list[AnyState]] = {}
        seen, waiting = {self._key(first): first}, [first]
        while waiting:
            state = waiting.pop()
            follows[state] = []
            for following in self.rules.successors(state):
                if self.values.get(following) is None:
                    if (key := self._key(following)) not in seen:
                        seen[key] = following
                        waiting.append(following)
                        self._count(len(self.values) + len(seen))
                    follows[state].append(seen[key])
        return follows

    def _count(self, states: int) -> None:
        if states % STEPS_BETWEEN_CHECKS:
            self.room(states)
        else:
            self.check_progress(states)

    def _key(self, state: AnyState) -> Hashable:
        return self.rules.key(state) if self.uses_key else state
