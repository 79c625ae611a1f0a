"""``compiled``: the recurrence and the game's own rules, as machine code."""

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar

from minimax import resources
from minimax.errors import RuleError
from minimax.model.amounts import Number
from minimax.model.rules import Rules
from minimax.model.state import AnyState, Row, State
from minimax.solvers.base import Settings
from minimax.solvers.general.base import GeneralSolver
from minimax.solvers.general.compiling import (
    BAILS_OUT,
    machine_for,
    running_machine_code,
    translated,
)
from minimax.tuning import tuning

if TYPE_CHECKING:
    from minimax.jit.translator.machine import Machine
    from minimax.jit.translator.memory import Memory

T = TypeVar("T")

# The table is filled bottom-up if a shorter game reaches more than this share of its intervals.
DENSE = 0.8
MOST_RECENT = 50_000  # values


class Compiled(GeneralSolver):
    name = "compiled"
    how = "the game's own rules as machine code"
    patience = 3
    is_translated = True

    def __init__(self, rules: Rules, settings: Settings) -> None:
        super().__init__(rules, settings)
        self._recent: dict[AnyState, Number] = {}  # a cache, since calls into machine code are slow
        self._translate(is_roomy=False)
        self.check_size()

    def _translate(self, is_roomy: bool) -> None:
        from minimax.jit.translator.solving import SolvingProgram

        small, most = tuning().small_square_bytes, tuning().max_square_bytes
        is_small = 8 * self.rules.form.size(self.rules.start) ** 2 < small
        room = small if is_small else min(most, resources.spare_memory())
        self._program = translated(
            lambda: SolvingProgram(self.rules, room, self.uses_key, is_roomy)
        )
        vars(self).pop("_machine", None)
        self.limit.bytes_a_state = 32 * self._program.hashed.width if self._program.hashed else 64
        self._memory: Memory | None = None

    def when_replaced(self) -> str:
        return f"Plain Python takes over if {BAILS_OUT}."

    @property
    def state_count(self) -> int:
        return self._memory.count if self._memory else 0

    def stored(self, state: AnyState) -> Any:
        if self.rules.form.size(state) < 1:
            return self.open_value(state)
        return self._memory.stored(state) if self._memory else None

    def open_value(self, state: AnyState) -> Number:
        if self.rules.form.size(state) < 1 and self.rules.is_over(state):
            return self.rules.final_value(state)
        if (value := self._recent.get(state)) is None:
            if len(self._recent) > MOST_RECENT:
                self._recent.clear()
            value = self._recent[state] = self._ask(state, lambda memory: memory.value_of(state))
        return value

    def row(self, state: State) -> Row | None:
        if not self._program.can_fill or state.extra != self.rules.start.extra:
            return None
        return Row(self._ask(state, lambda memory: memory.row(state)), [])

    def _ask(self, state: AnyState, question: Callable[["Memory"], T]) -> T:
        from minimax.jit.translator.machine import Cramped

        memory, self._memory = self._memory, None  # an interrupted table must not be reused
        with running_machine_code():
            try:
                memory = memory or self._first_memory(state)
                answer = question(memory)
            except Cramped:
                if self._program.is_roomy:
                    raise
                self._translate(is_roomy=True)
                return self._ask(state, question)
        self._memory = memory
        return answer

    def count_states(self, state: State) -> int:
        from minimax.jit.translator.machine import BailedOut

        memory = self._new_memory()
        try:
            memory.value_of(state)
        except BailedOut:
            raise RuleError("A shorter game can't be compiled.") from None
        return memory.count

    def _first_memory(self, state: State) -> "Memory":
        """Make the table of values.

        It is filled bottom-up on every core if a shorter game reaches most of its intervals.
        """
        from minimax.jit.translator.machine import BailedOut

        rules, n = self.rules, self.rules.form.size(state)
        is_whole = state == rules.start and n == self._program.hi - self._program.lo + 1
        if not self._program.square or not is_whole or n < tuning().fill_from:
            return self._new_memory()
        try:
            length = max(tuning().fill_trial, n // 12)
            lo = self._program.lo
            share = (
                2 * self.count_states(rules.split_form.start_on(lo, lo + length - 1)) / length**2
            )
            memory = self._new_memory(is_dense=share > DENSE / 2)
            if (
                share > DENSE
                and self._program.can_fill
                and n * (n + 1) // 2 <= self.limit.most(n * n)
            ):
                memory.fill()
        except (BailedOut, RuleError):  # the failure may be in a state that play never reaches
            return self._new_memory()
        return memory

    def _new_memory(self, is_dense: bool = False) -> "Memory":
        from minimax.jit.translator.memory import Memory

        return Memory(self._machine, self._program, self._on_progress, is_dense)

    def _on_progress(self, count: int) -> int:
        self.check_progress(count)
        if self.settings.max_states:
            return self.limit.room(count)
        # The table grows by leaps, but a slot has a known size.
        self.limit.check(count)
        return self.limit.most(count)

    @cached_property
    def _machine(self) -> "Machine":
        return machine_for(self._program)
