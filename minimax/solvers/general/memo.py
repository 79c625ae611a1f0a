"""``memo``: top-down over the states reached, on an explicit stack."""

import inspect
import math
from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import islice

from minimax import clock, resources
from minimax.errors import TooLarge
from minimax.model.forms.base import Listed, MovesRule
from minimax.model.rules import Rules
from minimax.model.stack import Stack
from minimax.model.state import AnyState, size
from minimax.solvers.base import Settings, Unfit
from minimax.solvers.evaluator import Evaluator
from minimax.solvers.general.base import STEPS_BETWEEN_CHECKS, InterpretedSolver
from minimax.solvers.general.loops import loops_for
from minimax.solvers.general.loops.context import Context, Loop
from minimax.solvers.general.loops.long_lists import sparing_memory
from minimax.solvers.general.loops.work import Work

FEWEST_STEPS, QUICK_STEPS_BETWEEN_CHECKS = 16, 512
FIRST_LOOK = 500  # moves
MOVES_A_QUESTION = 30  # that memo tries in the time of one call into machine code
PAYS_AFTER = 40_000  # moves of a split that memo tries in the time that compiling takes
PAYS_AFTER_LISTED = 200_000  # the same for a game from moves
MOVES_A_STATE = 4  # that memo tries in the time that it spends on opening a state of such a game


class Memo(InterpretedSolver):
    name = "memo"
    how = "top-down over the states reached, remembering each value"
    bytes_a_state = 500

    def __init__(self, rules: Rules, settings: Settings) -> None:
        super().__init__(rules, settings)
        self._loops = loops_for(self.rules)  # the quick loops that have not yet bailed out
        self._moves_made, self._questions, self._next_look = 0, 0, FIRST_LOOK

    def when_replaced(self) -> str:
        if self.is_trial_run:
            return "The game is too small to be worth compiling."
        may_turn = self.rules.may_have_cycles
        return "table takes over if play can come back." if may_turn else ""

    def fill(self, state: AnyState) -> None:
        self._questions += 1
        # A question costs more in machine code, so many small ones are no reason to compile.
        if self.is_trial_run and self._moves_made > MOVES_A_QUESTION * self._questions:
            self._stop_if_large(self._moves_made)
        with resources.collector_paused():
            if not self.entries and not self.rules.is_declared_over(state):
                any(self.rules.choices(state))  # the loops don't check the form of a move
            while self._loops:
                if self._solve_quickly(self._loops[0], state):
                    return
                del self._loops[0]
                self._forget(list, tuple)
            listed = self._watched(self.rules.listed, may_be_list=False)
            settle = Evaluator(self.rules, self.values, listed).settle
            self._run(Stack(state, settle, self.rules.key if self.uses_key else None))

    def _solve_quickly(self, loop: Loop, state: AnyState) -> bool:
        """Solve with a quick loop. Return False if it bails out; the values it found are kept."""
        name = self.rules.key(state) if self.uses_key else state
        try:
            rule = self.rules.form.as_moves_rule(self.rules.has_parts)
            listed = self._watched(rule, may_be_list=not inspect.isgeneratorfunction(rule))
            context = Context(self.rules, self.entries, self.uses_key, listed)
            # A list marks a state as in progress: see `Context`.
            self.entries[name] = []
            self._run(Work(loop(context)(state, name)))
        except BaseException as error:
            self._forget(list)
            # An error in the user's rules is dropped here. The fallback meets it again, and reports
            # the state and move at which it arose.
            if not isinstance(error, Exception) or isinstance(
                error, Unfit | TooLarge | MemoryError | Warning
            ):
                raise
            return False
        return True

    def _run(self, work: Stack | Work) -> None:
        is_watched = isinstance(work, Stack) or self.settings.max_states or self.is_trial_run
        steps = STEPS_BETWEEN_CHECKS if is_watched else QUICK_STEPS_BETWEEN_CHECKS
        # Few steps at first, and then a share of those so far: a state may be of any size.
        while not work.run(min(steps, FEWEST_STEPS + len(self.entries) // 8)):
            # A state that waits on the stack takes more memory than one that is solved.
            waiting = 0 if self.settings.max_states and isinstance(work, Work) else len(work)
            self.check_progress(count := len(self.entries) + waiting)
            if self.is_trial_run:
                opening = 0 if self.rules.form.has_split else MOVES_A_STATE * count
                self._stop_if_large(max(self._moves_made + opening, count))
        self.limit.room(len(self.entries))

    def _forget(self, *kinds: type) -> None:
        """Drop the entries of these types: in-progress marks (lists) or bounds (tuples)."""
        for name in [name for name, entry in self.entries.items() if type(entry) in kinds]:
            del self.entries[name]

    def _watched(self, rule: MovesRule, may_be_list: bool) -> MovesRule:
        """The rule, with its moves counted and kept within the limits on time and memory."""
        if self.is_trial_run or self.settings.seconds < math.inf:
            rule = self._metered(rule)
        listed, counted = sparing_memory(rule) if may_be_list else rule, self.tried.counted
        return lambda state: counted(listed(state))

    def _metered(self, rule: MovesRule) -> MovesRule:
        """Count the moves that are made, which in a list are more than those that are tried."""

        def counted(state: AnyState) -> Iterable[Listed]:
            if type(moves := rule(state)) is not list:
                return one_by_one(moves)
            self._moves_made += len(moves)
            return moves

        def one_by_one(moves: Iterable[Listed]) -> Iterator[Listed]:
            for pair in moves:
                self._moves_made += 1
                if not self._moves_made % 1024:  # one state may have millions
                    clock.check_deadline()
                yield pair

        return counted

    def _stop_if_large(self, work: int) -> None:
        """In a trial run, raise ``Unfit`` if compiling looks quicker than going on."""
        if work > self._next_look:
            self._next_look = work * 3 // 2
            limit = PAYS_AFTER if self.rules.form.has_split else PAYS_AFTER_LISTED
            if work * self._share_ahead() <= limit:
                return
            if not any(map(_is_long, islice(reversed(self.entries.values()), 100))):
                raise Unfit("would take longer than compiling the rules")
            self.is_trial_run, self.why_slow = False, "its numbers are too long for machine code."

    def _share_ahead(self) -> Fraction:
        """Estimate the remaining work as a multiple of the work done so far.

        On an interval, the work grows as the square of the length, or faster.
        """
        if self.uses_key or not self.rules.form.has_interval:
            return Fraction(2)
        solved = (state for state, entry in self.entries.items() if type(entry) is not list)
        longest = max(1, *map(size, solved), 0)
        return max(Fraction(size(self.rules.start), longest) ** 2 - 1, Fraction(1, 3))


def _is_long(value: object) -> bool:
    """Whether arithmetic on ``value`` would soon overflow 64 bits."""
    return (
        isinstance(value, int | Fraction)
        and max(abs(value.numerator), value.denominator**2) > 2**62
    )
