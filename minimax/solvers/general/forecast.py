"""An estimate of a game's work, from smaller games with the same rules."""

import contextlib
import math
from collections.abc import Callable
from typing import NamedTuple

from minimax import clock, notices
from minimax.errors import MinimaxError, TooLarge
from minimax.model.rules import Rules
from minimax.model.state import AnyState
from minimax.solvers.general.limits import ADVICE, SURELY_FIT, StateLimit
from minimax.tuning import tuning

HOPELESS = 100  # a multiple of max_states; no forecast is wrong by so large a factor


class Work(NamedTuple):
    positions: int
    states: float
    seconds: float

    def is_hopeless(self, most_states: int) -> bool:
        takes_years = self.seconds > notices.SECONDS_IN["years"]
        return self.states > most_states * (1 if takes_years else HOPELESS)

    def in_words(self) -> str:
        count = (
            f"{float(f'{self.states:.2g}'):,.0f}" if self.states < 1e15 else f"{self.states:.0e}"
        )
        extent = f"about {count} states and will take {notices.roughly(self.seconds)}"
        return f"Judging by smaller games, this one has {extent}."


class Forecaster:
    """Warns of a game that will take long, and refuses one that is hopeless."""

    def __init__(
        self, rules: Rules, limit: StateLimit, count_states: Callable[[AnyState], int]
    ) -> None:
        self._rules, self._limit, self._count_states = rules, limit, count_states

    def before_solving(self) -> None:
        """Forecast at once where even one state's moves may not fit in memory."""
        positions = self._rules.form.size(self._rules.start)
        if positions > SURELY_FIT and positions > self._limit.most():
            self._judge(tuning().forecast_seconds / 6, may_warn=False)

    def while_solving(self) -> None:
        self._judge(tuning().forecast_seconds, may_warn=True)

    def _judge(self, seconds: float, may_warn: bool) -> None:
        if work := forecast(self._rules, self._count_states, seconds):
            most = self._limit.most(work.states)
            text = work.in_words()
            if work.states > most:
                text += f" That is past max_states, {most:,}. {ADVICE}"
            # Only an interval is sure to measure the size of a game.
            if self._rules.form.has_interval and work.is_hopeless(most):
                raise TooLarge(text)
            if may_warn and (work.states > most or work.seconds > notices.LONG):
                notices.warn(text)


def forecast(rules: Rules, count_states: Callable[[AnyState], int], seconds: float) -> Work | None:
    """Solve the game from ever larger starts, and extrapolate its states and its time."""
    smaller_games: list[Work] = []
    positions, (whole, smaller) = 4, rules.form.smaller_starts()
    with (
        contextlib.suppress(clock.OutOfTime, MinimaxError),  # a shorter game need not be sound
        clock.limited_to(seconds),
        clock.alongside(None),
    ):
        while (positions := positions * 3 // 2) < whole:
            clock.check_deadline()
            began = clock.now()
            states = count_states(smaller(positions))
            smaller_games.append(Work(positions, states + 1, max(1e-6, clock.now() - began)))
    if len(smaller_games) < 3:
        return None
    small, _, large = smaller_games[-3:]
    # Assume that the states and the time each grow as a power of the length.
    steps = (math.log(whole) - math.log(large.positions)) / math.log(
        large.positions / small.positions
    )
    count, seconds = (
        after * math.exp(min(600, steps * math.log(after / before)))
        for before, after in zip(small[1:], large[1:], strict=True)
    )
    return Work(whole, count, seconds)
