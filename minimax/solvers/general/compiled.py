"""``compiled``: the recurrence and the game's own rules, as machine code."""

import contextlib
import math
from collections.abc import Callable
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, TypeVar

from minimax import runtime
from minimax.errors import RuleError, TooLarge
from minimax.model.amounts import Number
from minimax.model.game import Game, start_state
from minimax.model.recurrence import decide
from minimax.model.state import Decision, Row, State, size
from minimax.solvers.base import GivingUp, Reserve, Unfit
from minimax.solvers.general.base import GeneralSolver
from minimax.solvers.general.memo import Memo

if TYPE_CHECKING:
    from minimax.jit.translator.machine import Machine, Memory

T = TypeVar("T")

FIRST_LOOK = 500  # moves
PAYS_AFTER = 20_000  # moves, which memo tries in the time that compiling takes
SMALL_SQUARE, LARGEST_SQUARE = 64 << 20, 2 << 30  # bytes
TRIAL, DENSE, WORTH_FILLING = 48, 0.8, 300  # positions; a share of the intervals; positions
COMPILING = "compiling the rules"
LEAVES = "a rule raises, play goes round, or a number passes 64 bits"


class Ripe(GivingUp):
    """A game is worth compiling."""


class Uncompiled(GivingUp):
    """The machine code can't finish."""


class Compiled(GeneralSolver):
    """Only values are stored. Moves come from the real rules, which thereby check each value."""

    name = "compiled"
    how = "the game's own rules as machine code"
    patience = 3

    @classmethod
    def finding(cls, game: Game) -> str:
        with contextlib.suppress(TooLarge):
            cls(game)
        return ": the rules compile"

    def prepare(self) -> None:
        from minimax.jit.translator.program import Program
        from minimax.jit.translator.values import Refusal

        is_small = 8 * size(self.game.start) ** 2 < SMALL_SQUARE
        room = SMALL_SQUARE if is_small else min(LARGEST_SQUARE, runtime.spare_memory())
        try:
            with runtime.off_the_clock(COMPILING):
                self._program = Program(self.referee, room)
        except Refusal as refusal:
            place = f" ({refusal.place})" if refusal.place else ""
            raise Unfit(f"can't take these rules{place}: {refusal}") from None
        except RuleError:  # in the first state, where memo would raise it too
            raise
        except Exception as error:  # a fault of ours must not fail the solve here
            raise Unfit(f"can't take these rules: {type(error).__name__}: {error}") from error
        self.bytes_a_state = 64 * (self._program.hashed.width if self._program.hashed else 1)
        self._memory: Memory | None = None
        self.may_give_up = True  # even if it was asked for by name
        super().prepare()

    def reserves(self) -> list[Reserve]:
        return [Reserve(MemoAfterAll, LEAVES, Uncompiled)]

    def value_of(self, state: State) -> Number:
        return self.open_value(state) if state.lo <= state.hi else super().value_of(state)

    def open_value(self, state: State) -> Number:
        return self._ask(state, lambda memory: memory.value_of(state))

    def row(self, state: State) -> Row | None:
        if not self._program.can_fill or state.extra != self.game.start.extra:
            return None
        return Row(self._ask(state, lambda memory: memory.row(state)), [])

    def _ask(self, state: State, question: Callable[["Memory"], T]) -> T:
        memory, self._memory = self._memory, None  # it is no use if it is interrupted
        try:
            memory = memory or self._first_memory(state)
            answer = question(memory)
        except (TooLarge, MemoryError):
            raise
        except Exception as error:
            raise Uncompiled from error
        self._memory = memory
        return answer

    def decide(self, state: State) -> Decision:
        value = self.open_value(state)
        if state not in self.moves:
            decision = decide(self.referee, state, self.value_of)
            if decision.value != value:
                raise Uncompiled
            self.moves[state] = decision.move
        return Decision(value, self.moves[state])

    def trial(self, state: State) -> int:
        from minimax.jit.translator.machine import Left

        memory = self._new_memory()
        try:
            memory.value_of(state)
        except Left:
            raise RuleError("A shorter game can't be compiled.") from None
        return memory.count

    def _first_memory(self, state: State) -> "Memory":
        """Filled bottom-up on every core, if a short game reaches most of its intervals."""
        from minimax.jit.translator.machine import Left

        game, n = self.game, size(state)
        is_whole = state == game.start and n == game.hi - game.lo + 1
        if not is_whole or n < WORTH_FILLING or not self._program.square:
            return self._new_memory()
        try:
            length = max(TRIAL, n // 12)
            share = (
                self.trial(start_state(game.split, game.lo, game.lo + length - 1)) / length**2 * 2
            )
            memory = self._new_memory(is_dense=share > DENSE / 2)
            if (
                share > DENSE
                and self._program.can_fill
                and n * (n + 1) // 2 <= self.most_states(n * n)
            ):
                memory.fill()
        except (Left, RuleError):  # in a state that play may never reach
            return self._new_memory()
        return memory

    def _new_memory(self, is_dense: bool = False) -> "Memory":
        from minimax.jit.translator.machine import Memory

        return Memory(self._machine, self._on_progress, is_dense)

    def _on_progress(self, count: int) -> int:
        runtime.check_deadline(f"{count:,} states solved")
        self.check_states(count)
        return self.most_states(count)

    @cached_property
    def _machine(self) -> "Machine":
        from minimax.jit.translator.machine import Machine

        with runtime.off_the_clock(COMPILING):
            return Machine(self._program)


class MemoAfterAll(Memo):
    why_slow = f"The rules run in plain Python, which takes over from machine code if {LEAVES}."


class MemoFirst(Memo):
    """``memo``, until a game has shown that compiling it will pay."""

    _next_look = math.inf

    def prepare(self) -> None:
        super().prepare()
        if self.may_give_up:
            self._next_look = FIRST_LOOK

    def reserves(self) -> list[Reserve]:
        return [Reserve(Compiled, "the game is not small", Ripe), *super().reserves()]

    def hear_refusal(self, sentence: str) -> bool:
        self.why_slow = f"The rules run in plain Python, since {sentence}"
        return True

    def check_states(self, count: int) -> None:
        if (work := max(self.referee.moves_tried, count)) > self._next_look:
            self._next_look = 1.5 * work
            if work * self._share_ahead() > PAYS_AFTER:
                self._next_look = math.inf
                raise Ripe
        super().check_states(count)

    def _share_ahead(self) -> Fraction:
        """The work to come, in works done. It grows as the square of the length, or faster."""
        n, longest = size(self.game.start), max(map(size, self.moves), default=1)
        return max(Fraction(n, longest) ** 2 - 1, Fraction(1, 3)) if n > 1 else Fraction(2)
