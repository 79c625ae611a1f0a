"""What the methods that hold every state's value have in common."""

import math
import sys
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager
from functools import cached_property
from typing import Any

from minimax import clock, notices, resources
from minimax.errors import RuleError, TooLarge, quoted
from minimax.model.amounts import Number, agree, is_infinite, show
from minimax.model.outcomes import is_parts, states_in
from minimax.model.recurrence import name_state
from minimax.model.rules import after
from minimax.model.stack import Cycle
from minimax.model.state import AnyState, Choice, Move, is_position, size
from minimax.model.ties import best_choices, choose
from minimax.solvers.base import Plan, Solver, no_way_to_finish
from minimax.solvers.general import forecast
from minimax.solvers.general.keys import KeyedValues, KeyTest, blame_key
from minimax.solvers.general.progress import Progress

SURELY_FIT = 100_000  # no game is refused in advance if it seems to have at most this many states
STEPS_BETWEEN_CHECKS = 64
FORECAST_AFTER = 1.0  # seconds of solving
ADVICE = "Raise max_states, or use a smaller game."
# With max_states, the search may take this many times the usual half of the free memory.
RAISED_ALLOWANCE = 1.7
ENDLESS = " If it should be small, its moves may lead to new states for ever."


class GeneralSolver(Solver):
    """A method that stores only values.

    A move is found on demand from the game's own rules, which also checks the stored value.
    """

    patience = 1  # the method forecasts its work after this many times FORECAST_AFTER
    # Whether the rules are compiled; if so, `plan` checks its value against the Python rules.
    is_translated = False
    bytes_a_state: int  # roughly, for refusing a game in advance

    def prepare(self) -> None:
        self.uses_key = self.settings.uses_key and self.rules.key_rule is not None
        self._moves: dict[AnyState, Move] = {}
        self._checked: dict[AnyState, Number] = {}
        self._progress = Progress(self.rules, self._planned, self.value_of, self.uses_key)
        self._forecast_at = math.inf
        self._uncounted = 0  # states that were solved only to find moves

    @property
    def state_count(self) -> int:
        raise NotImplementedError

    def stored(self, state: AnyState) -> Any:
        """What is held for a state, without solving: its value, two bounds on it, or None."""
        return None

    def holds(self, state: AnyState) -> bool:
        return type(self.stored(state)) not in (tuple, type(None))

    def value_of(self, state: AnyState) -> Number:
        if is_parts(state):
            values = dict(enumerate(map(self.open_value, state)))
            number: Number = self.rules.objective.worth(state, None, values)
            return number
        return self.open_value(state)

    def move(self, state: AnyState) -> Move:
        if is_infinite(self.value_of(state)) or self.rules.is_over(state):
            return None
        # What was solved can be played, even if breaking a tie takes more than max_states.
        uncounted, self._uncounted, held = self._uncounted, sys.maxsize, self.state_count
        try:
            return self._move_with_progress(state)
        finally:
            self._uncounted = uncounted + self.state_count - held

    def _move_with_progress(self, state: AnyState) -> Move:
        """The usual move, unless it may only go round a cycle: see progress.py."""
        move, rules = self._usual_move(state), self.rules
        may_be_unproved = self.uses_key or (rules.form.has_split and is_position(move))
        if rules.line_search or not (rules.may_have_cycles and may_be_unproved):
            return move
        if self._progress.is_needless(state, move):
            return move
        if not self.uses_key and move == self._first_best(state).move:
            return move
        with self.watching_memory():
            if self._progress.admits(state, move):
                return move
        if self.uses_key:
            raise Cycle(state)  # the game is then solved without its key
        return self._first_best(state).move

    def _usual_move(self, state: AnyState) -> Move:
        if state not in self._moves:
            by_rules = self._by_rules(state)
            self._moves[state] = choose(self.rules, state, by_rules, after(self.value_of))
        return self._moves[state]

    def _planned(self, state: AnyState) -> Choice:
        if self.rules.form.has_split:
            return self.rules.allowed_choice(state, self._usual_move(state))
        return self._first_best(state)  # the usual move too, unless another wins at once

    def _first_best(self, state: AnyState) -> Choice:
        def ties(value: Number) -> Iterator[Choice]:
            return best_choices(self.rules, state, value, after(self.value_of))

        # A stored float may be rounded otherwise than the worths of the moves.
        value = self.value_of(state)
        first = None if isinstance(value, float) else next(ties(value), None)
        return first or next(ties(self._by_rules(state)))

    def take_over(self, moves: Mapping[AnyState, Move]) -> None:
        if self.uses_key:
            self._progress.take_over(moves)

    def plan(self, state: AnyState) -> Plan:
        if state == self.rules.start:
            self._look_ahead()
        try:
            value = self.value_of(state)
        finally:
            self._forecast_at = math.inf
        for part in states_in(state):
            if self.uses_key:
                self._test_key(part)
            if self.is_translated:
                self._checked[part] = self._by_rules(part)
        if is_infinite(value):
            raise no_way_to_finish(state)
        return Plan(self, self.name, value, value, is_optimal=True)

    def _test_key(self, root: AnyState) -> None:
        for state in KeyTest(self.rules, self.stored, self.state_count).first_failure(root):
            blame_key(self.rules, state, self.value_of)
            raise RuleError(
                f"The moves of {name_state(state)} give another value than the one that was found "
                f"for its key, {quoted(self.rules.key(state))}. "
                "The key is false, or the rules are not pure."
            )

    def _by_rules(self, state: AnyState) -> Number:
        """The value by one step of the recurrence. Raise if the stored value differs."""
        if state in self._checked:
            return self._checked[state]
        stored, by_rules = self.value_of(state), self.rules.value(state, after(self.value_of))
        if agree(stored, by_rules):
            return by_rules
        if self.uses_key:
            blame_key(self.rules, state, self.value_of)
        raise RuleError(
            f"In {name_state(state)} the method {self.name} found the value {show(stored)}, but "
            f"the rules now give {show(by_rules)}. The rules' answers have changed since: they "
            "must be pure, and what they read must stay as it is. If they are, this is a fault in "
            "interval-minimax, and another method will avoid it."
        )

    # ---- Limits

    def check_size(self) -> None:
        """Refuse at once a game whose intervals, or first moves, alone would pass the limit."""
        search, start = self.rules.line_search, self.rules.start
        if search and search.lives != 0 and not self.uses_key:
            probes = max(0, size(start) - len(search.untestable) - search.free)
            self.check_states(probes if search.lives == 1 else probes * probes // 2)
        elif not self.rules.is_declared_over(start):
            moves = self.rules.moves(start)
            if isinstance(moves, range) and moves[SURELY_FIT:]:
                self.check_states(moves.index(moves[-1]))

    def most_states(self, wanted: float = math.inf) -> int:
        """The limit on states: ``max_states`` if given, or else what fits in memory.

        Free memory is looked up only if more than ``SURELY_FIT`` states are ``wanted``.
        """
        if self.settings.max_states is None and wanted > SURELY_FIT:
            return self._states_in_memory
        return self.settings.max_states or SURELY_FIT

    @cached_property
    def _states_in_memory(self) -> int:
        return max(SURELY_FIT, resources.spare_memory() // self.bytes_a_state)

    def check_states(self, count: int) -> None:
        if count > (most := self.most_states(count)):
            raise TooLarge(f"The game has more than {most:,} states. {self._advice}")

    def room(self, count: int) -> int:
        """How many states may be held, when ``count`` are. By default only memory limits that."""
        most = self.settings.max_states
        if most and count - self._uncounted > most:
            self.check_states(count)
        return most + self._uncounted if most else sys.maxsize

    def watching_memory(self) -> AbstractContextManager[None]:
        allowance = RAISED_ALLOWANCE if self.settings.max_states else 1
        return resources.MemoryWatch(allowance).watching("The game", self._advice)

    @property
    def _advice(self) -> str:
        return ADVICE + ("" if self.rules.form.has_split else ENDLESS)

    def check_progress(self, count: int) -> None:
        """To be called many times a second, with the number of states that are held."""
        self.room(count)
        clock.check_deadline(f"{count:,} states solved")
        if clock.now() > self._forecast_at:
            self._forecast_at = math.inf
            if self.why_slow:
                notices.notice(f"The rules run in plain Python, since {self.why_slow}")
            self._forecast(forecast.TRIAL_SECONDS, may_warn=True)

    # ---- Forecasts

    def trial(self, state: AnyState) -> int:
        """Solve a state afresh, and give the number of states that it took."""
        solver = type(self)(self.rules, self.settings)
        solver.value_of(state)
        return solver.state_count

    def _look_ahead(self) -> None:
        positions = self.rules.form.size(self.rules.start)
        if positions > SURELY_FIT and positions > self.most_states():
            # Even one state's moves may not fit in memory, so forecast before starting to solve.
            self._forecast(forecast.TRIAL_SECONDS / 6, may_warn=False)
        if self.settings.seconds == clock.time_left() == math.inf:
            self._forecast_at = clock.now() + FORECAST_AFTER * self.patience

    def _forecast(self, seconds: float, may_warn: bool) -> None:
        if work := forecast.forecast(self.rules, self.trial, seconds):
            most = self.most_states(work.states)
            text = work.in_words()
            if work.states > most:
                text += f" That is past max_states, {most:,}. {ADVICE}"
            # Only an interval is sure to measure the size of a game.
            if self.rules.form.has_interval and work.is_hopeless(most):
                raise TooLarge(text)
            if may_warn and (work.states > most or work.seconds > notices.LONG):
                notices.warn(text)


class InterpretedSolver(GeneralSolver):
    """A method that calls the rules as Python, and keeps the values in a dict."""

    def prepare(self) -> None:
        super().prepare()
        self.table: dict[Any, Any] = {}  # by state, or by key
        self.values: Any = KeyedValues(self.rules.key, self.table) if self.uses_key else self.table

    @property
    def state_count(self) -> int:
        return len(self.values)

    def stored(self, state: AnyState) -> Any:
        return self.values.get(state)

    def solve(self, state: AnyState) -> None:
        """Find the value of a state, and of all that it depends on."""
        raise NotImplementedError

    def open_value(self, state: AnyState) -> Number:
        value = self.values.get(state)
        if value is None or type(value) is tuple:  # a tuple holds only alpha-beta bounds
            with self.watching_memory():
                self.solve(state)
            value = self.values.get(state)
        number: Number = value
        return number
