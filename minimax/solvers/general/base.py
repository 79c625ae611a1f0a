"""What the methods that hold every state have in common: a limit, and a forecast of the work."""

import contextlib
import math
import time
from collections.abc import Hashable
from functools import cached_property
from typing import NamedTuple

from minimax import runtime
from minimax.errors import MinimaxError, TooLarge
from minimax.model.amounts import Number
from minimax.model.game import start_state
from minimax.model.split import shape_of
from minimax.model.state import Move, State, size
from minimax.solvers.base import Plan, Solver

SURELY_FIT = 2_000_000  # states for which memory is not asked about
FORECAST_AFTER = 1.0  # seconds of solving
TRIAL_SECONDS = 0.6
HOPELESS = 100  # times max_states; a forecast is not out by so much
ADVICE = (
    "Raise max_states, use fewer positions, or see explain for what keeps the fast methods away."
)


class Work(NamedTuple):
    positions: int
    states: float
    seconds: float


class GeneralSolver(Solver):
    forecasts = True
    patience = 1  # how many times FORECAST_AFTER it waits
    uses_key = True
    bytes_a_state = 1_000  # with its share of the stack or of the edges
    why_slow = ""

    def prepare(self) -> None:
        self.values: dict[Hashable, Number] = {}  # by key
        self.moves: dict[State, Move] = {}
        self.uses_key &= self.referee.has_key
        self._forecast_at = math.inf
        self.check_size()

    def plan(self, state: State) -> Plan:
        if self.forecasts and state == self.game.start and runtime.time_left() == math.inf:
            self._forecast_at = time.monotonic() + FORECAST_AFTER * self.patience
        try:
            return super().plan(state)
        finally:
            self._forecast_at = math.inf

    def key(self, state: State) -> Hashable:
        return self.referee.key(state) if self.uses_key else state

    def open_value(self, state: State) -> Number:
        value = self.values.get(self.key(state))
        return self.decide(state).value if value is None else value

    def check_size(self) -> None:
        """Refuse at once a game whose intervals, or first moves, alone would pass the limit."""
        shape = shape_of(self.game.split)
        if shape and shape.lives != 0 and not self.uses_key:
            probes = max(0, size(self.game.start) - len(shape.untestable) - shape.free)
            self.check_states(probes if shape.lives == 1 else probes * probes // 2)
        elif not self.referee.is_declared_over(self.game.start):
            moves = self.referee.moves(self.game.start)
            if isinstance(moves, range) and moves[SURELY_FIT:]:
                self.check_states(moves.index(moves[-1]))

    def most_states(self, wanted: float = math.inf) -> int:
        """The user's limit, or else one by memory."""
        if self.max_states is None and wanted > SURELY_FIT:
            return self._states_in_memory
        return self.max_states or SURELY_FIT

    @cached_property
    def _states_in_memory(self) -> int:
        return max(SURELY_FIT, runtime.spare_memory() // self.bytes_a_state)

    def check_states(self, count: int) -> None:
        if count > (most := self.most_states(count)):
            raise TooLarge(f"The game has more than {most:,} states. {ADVICE}")
        if time.monotonic() > self._forecast_at:
            self._forecast_at = math.inf
            if self.why_slow:
                runtime.notice(self.why_slow)
            if work := self._forecast():
                self._announce(work)

    def trial(self, state: State) -> int:
        """Solve a state afresh, and give the number of states that it took."""
        solver = type(self)(self.game, self.max_states)
        solver.value_of(state)
        return len(solver.values)

    def _forecast(self) -> Work | None:
        """Solve ever longer beginnings of the game, and extend how they grew."""
        trials: list[Work] = []
        game, positions = self.game, 4
        with (
            contextlib.suppress(runtime.OutOfTime, MinimaxError),
            runtime.limited_to(TRIAL_SECONDS),
        ):
            while (positions := positions * 3 // 2) < size(game.start):
                began = time.perf_counter()
                states = self.trial(start_state(game.split, game.lo, game.lo + positions - 1))
                trials.append(Work(positions, states + 1, time.perf_counter() - began))
        if len(trials) < 3:
            return None
        small, _, large = trials[-3:]
        steps = math.log(size(game.start) / large.positions, large.positions / small.positions)
        count, seconds = (
            after * math.exp(min(600, steps * math.log(after / before)))
            for before, after in zip(small[1:], large[1:], strict=True)
        )
        return Work(size(game.start), count, seconds)

    def _announce(self, work: Work) -> None:
        most = self.most_states(work.states)
        extent = f"about {_round(work.states)} states and will take {runtime.roughly(work.seconds)}"
        forecast = f"Judging by shorter games, this one has {extent}."
        if work.states > most:
            forecast += f" That is past max_states, {most:,}. {ADVICE}"
        if work.states > HOPELESS * most:
            raise TooLarge(forecast)
        if work.states > most or work.seconds > runtime.LONG:
            runtime.warn(forecast)


def _round(count: float) -> str:
    return f"{float(f'{count:.2g}'):,.0f}" if count < 1e15 else f"{count:.0e}"
