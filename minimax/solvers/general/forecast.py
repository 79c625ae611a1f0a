"""An estimate of a game's work, from smaller games with the same rules."""

import contextlib
import math
from collections.abc import Callable
from typing import NamedTuple

from minimax import clock, notices
from minimax.errors import MinimaxError
from minimax.model.rules import Rules
from minimax.model.state import AnyState

TRIAL_SECONDS = 0.6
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


def forecast(rules: Rules, count_states: Callable[[AnyState], int], seconds: float) -> Work | None:
    """Solve the game from ever larger starts, and extrapolate its states and its time."""
    trials: list[Work] = []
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
            trials.append(Work(positions, states + 1, max(1e-6, clock.now() - began)))
    if len(trials) < 3:
        return None
    small, _, large = trials[-3:]
    # Assume that the states and the time each grow as a power of the length.
    steps = (math.log(whole) - math.log(large.positions)) / math.log(
        large.positions / small.positions
    )
    count, seconds = (
        after * math.exp(min(600, steps * math.log(after / before)))
        for before, after in zip(small[1:], large[1:], strict=True)
    )
    return Work(whole, count, seconds)
