"""``memo``: top-down over the states reached, on an explicit stack."""

from collections.abc import Iterator
from fractions import Fraction

from minimax import runtime
from minimax.model.forms import Listed
from minimax.model.stack import Stack
from minimax.model.state import AnyState, size
from minimax.solvers.base import Unfit
from minimax.solvers.general.base import STEPS_BETWEEN_CHECKS, InterpretedSolver
from minimax.solvers.general.steps import settle_value

FIRST_LOOK = 500  # moves
PAYS_AFTER = 20_000  # moves, which memo tries in the time that compiling takes


class Memo(InterpretedSolver):
    name = "memo"
    how = "top-down over the states reached, remembering each value"
    bytes_a_state = 500

    def prepare(self) -> None:
        super().prepare()
        self._moves_tried, self._next_look = 0, FIRST_LOOK

    def when_replaced(self) -> str:
        if self.is_brief:
            return "The game is too small to be worth compiling."
        return "table takes over if play can come back." if self.referee.drops_useless else ""

    @runtime.collector_paused()
    def solve(self, state: AnyState) -> None:
        stack = Stack(state, self._settle, self.referee.key if self.uses_key else None)
        while not stack.run(STEPS_BETWEEN_CHECKS):
            self.check_progress(count := len(self.values) + len(stack))
            if self.is_brief:
                self._stop_if_large(max(self._moves_tried, count))
        self.check_states(len(self.values))

    def _settle(self, state: AnyState) -> Iterator[AnyState]:
        referee, values = self.referee, self.values
        if referee.is_declared_over(state):
            values[state] = referee.final(state)
        else:
            values[state] = yield from settle_value(referee, state, self._listed(state), values.get)

    def _listed(self, state: AnyState) -> Iterator[Listed]:
        for pair in self.referee.listed(state):
            self._moves_tried += 1
            yield pair

    def _stop_if_large(self, work: int) -> None:
        if work > self._next_look:
            self._next_look = work * 3 // 2
            if work * self._share_ahead() > PAYS_AFTER:
                raise Unfit("would take longer than compiling the rules")

    def _share_ahead(self) -> Fraction:
        """Estimate the remaining work as a multiple of the work done so far.

        On an interval, the work grows as the square of the length, or faster.
        """
        if self.uses_key or not self.referee.kind.has_interval:
            return Fraction(2)
        longest = max(1, *map(size, self.values), 0)
        return max(Fraction(size(self.game.start), longest) ** 2 - 1, Fraction(1, 3))
