"""What the methods that hold every state's value have in common."""

import dataclasses
import math
import sys
from collections.abc import Iterator, Mapping
from typing import Any

from minimax import clock, notices
from minimax.errors import RuleError
from minimax.model.amounts import Number, agree, is_infinite, show
from minimax.model.outcomes import is_parts, states_in
from minimax.model.recurrence import name_state
from minimax.model.rules import Rules, after
from minimax.model.stack import Cycle
from minimax.model.state import AnyState, Branch, Choice, Move, is_position
from minimax.model.ties import best_choices, choose
from minimax.solvers.base import Settings, Solver, Work
from minimax.solvers.general import forecast
from minimax.solvers.general.keys import KeyedValues, KeyTest, blame_key
from minimax.solvers.general.limits import StateLimit
from minimax.solvers.general.progress import Progress
from minimax.solvers.general.tally import Tally
from minimax.tuning import tuning

STEPS_BETWEEN_CHECKS = 64


class GeneralSolver(Solver):
    """A method that stores only values.

    A move is found on demand from the game's own rules, which also checks the stored value.
    """

    patience: float = 1  # the method forecasts its work after this many times Tuning.forecast_after
    # Whether the rules are compiled; if so, `solve` checks its value against the Python rules.
    is_translated = False
    bytes_a_state = 1_000

    def __init__(self, rules: Rules, settings: Settings) -> None:
        super().__init__(rules, settings)
        self.uses_key = self.settings.uses_key and self.rules.key_rule is not None
        self._moves: dict[AnyState, Move] = {}
        self._checked: dict[AnyState, Number] = {}
        self._progress = Progress(self.rules, self._planned, self.value_of, self.uses_key)
        self.limit = StateLimit(self.rules, settings.max_states, self.bytes_a_state)
        self._forecaster = forecast.Forecaster(self.rules, self.limit, self.count_states)
        self._forecast_at = math.inf

    def check_size(self) -> None:
        """Refuse a game that is plainly too large. A constructor calls this last."""
        if self.settings.is_whole_game:
            self.limit.check_start(self.uses_key)

    @property
    def state_count(self) -> int:
        raise NotImplementedError

    def work(self) -> Work:
        return Work(self.state_count)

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
        uncounted, self.limit.uncounted, held = self.limit.uncounted, sys.maxsize, self.state_count
        try:
            return self._move_with_progress(state)
        finally:
            self.limit.uncounted = uncounted + self.state_count - held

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
        with self.limit.watching_memory():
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

    def take_over(self, binding: Mapping[AnyState, Move]) -> None:
        if self.uses_key:
            self._progress.take_over(binding)

    def solve(self, state: AnyState) -> Number:
        if state == self.rules.start:
            self._forecaster.before_solving()
            if self.settings.seconds == clock.time_left() == math.inf:
                self._forecast_at = clock.now() + tuning().forecast_after * self.patience
        try:
            value = self.value_of(state)
        finally:
            self._forecast_at = math.inf
        for part in states_in(state):
            if self.uses_key:
                KeyTest(self.rules, self.stored, self.state_count).run(part, self.value_of)
            if self.is_translated:
                self._checked[part] = self._by_rules(part)
        return value

    def _by_rules(self, state: AnyState) -> Number:
        """The value by one step of the recurrence. Raise if the stored value differs."""
        if state in self._checked:
            return self._checked[state]
        stored, rules = self.value_of(state), self.rules

        def value_after(branch: Branch) -> Number:
            # A bound of alpha-beta will do, if it shows that the answer is no better.
            if rules.is_margin and type(bounds := self.stored(branch.after)) is tuple:
                bound: Number = bounds[branch.again]
                if not is_infinite(bound) and rules.total(branch, bound) <= stored:
                    return bound
            return self.value_of(branch.after)

        by_rules = rules.value(state, value_after)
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

    def check_progress(self, count: int) -> None:
        """To be called many times a second, with the number of states that are held."""
        self.limit.room(count)
        clock.check_deadline(f"{count:,} states solved")
        if clock.now() > self._forecast_at:
            self._forecast_at = math.inf
            if self.why_slow:
                notices.notice(f"The rules run in plain Python, since {self.why_slow}")
            self._forecaster.while_solving()

    def count_states(self, state: AnyState) -> int:
        """Solve a state afresh, and give the number of states that it took."""
        solver = type(self)(self.rules, dataclasses.replace(self.settings, is_whole_game=False))
        solver.value_of(state)
        return solver.state_count


class InterpretedSolver(GeneralSolver):
    """A method that calls the rules as Python, and keeps the values in a dict."""

    def __init__(self, rules: Rules, settings: Settings) -> None:
        super().__init__(rules, settings)
        self.entries: dict[Any, Any] = {}  # by state, or by key
        self.values: Any = (
            KeyedValues(self.rules.key, self.entries) if self.uses_key else self.entries
        )
        self.tried = Tally()
        self.check_size()

    @property
    def state_count(self) -> int:
        return len(self.values)

    def work(self) -> Work:
        return Work(self.state_count, self.tried.total())

    def stored(self, state: AnyState) -> Any:
        return self.values.get(state)

    def fill(self, state: AnyState) -> None:
        """Find the value of a state, and of all that it depends on."""
        raise NotImplementedError

    def open_value(self, state: AnyState) -> Number:
        value = self.values.get(state)
        if value is None or type(value) is tuple:  # a tuple holds only alpha-beta bounds
            with self.limit.watching_memory():
                self.fill(state)
            value = self.values.get(state)
        number: Number = value
        return number
