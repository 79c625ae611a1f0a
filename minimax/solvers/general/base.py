"""What the methods that hold every state have in common: a limit, and a forecast of the work."""

import math
import time
from collections.abc import Hashable
from typing import NamedTuple

from minimax import runtime
from minimax.errors import MinimaxError, TooLarge
from minimax.model.amounts import Number
from minimax.model.game import start_state
from minimax.model.split import shape_of
from minimax.model.state import Move, State, size
from minimax.solvers.base import MAX_STATES, Plan, Solver

FORECAST_AFTER = 1.0  # seconds of solving
TRIAL_SECONDS = 0.6
HOPELESS = 100  # times max_states; a forecast is not out by so much
ADVICE = (
    "Raise max_states, use fewer positions, or see explain for what keeps the fast methods away."
)


class Work(NamedTuple):
    positions: int
    states: float
    moves: float
    seconds: float


class GeneralSolver(Solver):
    forecasts = True
    uses_key = True

    def prepare(self) -> None:
        self.values: dict[Hashable, Number] = {}  # by key
        self.moves: dict[State, Move] = {}
        self.uses_key &= self.referee.has_key
        self._forecast_at = math.inf
        self.check_size()

    def plan(self, state: State) -> Plan:
        if self.forecasts and state == self.game.start and runtime.time_left() == math.inf:
            self._forecast_at = time.monotonic() + FORECAST_AFTER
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
            if isinstance(moves, range) and moves[MAX_STATES:]:
                self.check_states(moves.index(moves[-1]))

    def check_states(self, count: int) -> None:
        if count > self.max_states:
            raise TooLarge(f"The game has more than {self.max_states:,} states. {ADVICE}")
        if time.monotonic() > self._forecast_at:
            self._forecast_at = math.inf
            if work := self._forecast():
                self._announce(work)

    def _forecast(self) -> Work | None:
        """Solve ever longer beginnings of the game, and extend how the last two grew."""
        trials: list[Work] = []
        game, positions = self.game, 4
        try:
            with runtime.limited_to(TRIAL_SECONDS):
                while (positions := positions * 3 // 2) < size(game.start):
                    trial, began = type(self)(game, self.max_states), time.monotonic()
                    trial.value_of(start_state(game.split, game.lo, game.lo + positions - 1))
                    counts = len(trial.values) + 1, trial.referee.moves_tried + 1
                    trials.append(Work(positions, *counts, time.monotonic() - began))
        except (runtime.OutOfTime, MinimaxError):
            pass
        if len(trials) < 2:
            return None
        small, large = trials[-2:]
        steps = math.log(size(game.start) / large.positions, large.positions / small.positions)
        states, moves = (
            math.exp(min(600, steps * math.log(after / before)))
            for before, after in ((small.states, large.states), (small.moves, large.moves))
        )
        return large._replace(states=large.states * states, seconds=large.seconds * moves)

    def _announce(self, work: Work) -> None:
        extent = f"about {_round(work.states)} states and will take {runtime.roughly(work.seconds)}"
        forecast = f"Judging by shorter games, this one has {extent}."
        if work.states > self.max_states:
            forecast += f" That is past max_states, {self.max_states:,}. {ADVICE}"
        if work.states > HOPELESS * self.max_states:
            raise TooLarge(forecast)
        if work.states > self.max_states or work.seconds > runtime.LONG:
            runtime.warn(forecast)


def _round(count: float) -> str:
    return f"{float(f'{count:.2g}'):,.0f}" if count < 1e15 else f"{count:.0e}"
