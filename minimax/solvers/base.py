"""What every method has in common."""

import math
import threading
from abc import ABC, abstractmethod
from typing import ClassVar

from minimax.errors import InputError, TooLarge, Unwinnable
from minimax.model.amounts import Number, is_infinite
from minimax.model.game import Game
from minimax.model.policy import Policy
from minimax.model.referee import Referee, Verdict
from minimax.model.split import shape_of
from minimax.model.state import Move, State, size

MAX_STATES = 2_000_000


class Unfit(InputError):
    """A method's reason for refusing a game, worded to follow "it"."""


class OutOfPatience(Exception):
    """A search has used the time in which a method with a guarantee would have finished."""


def no_way_to_finish(state: State) -> Unwinnable:
    return Unwinnable(
        f"No strategy is sure to finish the game from {state}: whatever is played, some "
        "answers lead to a state with no allowed move, or go round for ever."
    )


class PicklableLock:
    """A lock that pickles. Kernels release the GIL, so two threads must not share one's tables."""

    def __init__(self) -> None:
        self.lock = threading.RLock()

    def __reduce__(self) -> tuple[type["PicklableLock"], tuple[()]]:
        return PicklableLock, ()


class Solver(ABC):
    """A method, and the policy that it finds.

    The constructor does no searching. It refuses a game with ``Unfit`` or ``TooLarge``, and that
    one answer drives ``auto``, ``explain`` and the error for a method that doesn't fit.
    """

    name: ClassVar[str]
    how: ClassVar[str]
    fills_whole_table: ClassVar[bool] = False  # even to answer about one small state

    def __init__(self, game: Game, max_states: int = MAX_STATES) -> None:
        self.game = game
        self.referee = Referee(game)
        self.max_states = max_states

    @abstractmethod
    def verdict(self, state: State) -> Verdict:
        """The value and best move of a state that is not over."""

    def value_of(self, state: State) -> Number:
        if self.referee.is_over(state):
            return self.referee.final(state)
        return self.open_value(state)

    def open_value(self, state: State) -> Number:
        """The value of a state that is not over; overridden where the move takes extra work."""
        return self.verdict(state)[0]

    def move(self, state: State) -> Move:
        return self.verdict(state)[1]

    def solve_within(self, state: State) -> Policy:
        """The policy for ``state`` under a time limit: this one, unless overridden to do better."""
        if not is_infinite(self.value_of(state)) and not self.referee.is_over(state):
            self.move(state)
        return self

    def lower_bound(self, state: State) -> Number:
        """The most that has been proved of the value so far."""
        return -math.inf

    def check_states(self, count: int) -> None:
        if count > self.max_states:
            raise TooLarge(
                f"The game has more than {self.max_states:,} states. Raise max_states, use fewer "
                "positions, or see explain for what keeps the fast methods away."
            )

    def check_every_interval_fits(self) -> None:
        """Refuse at once a game whose intervals, or first moves, alone would pass the limit."""
        shape = shape_of(self.game.split)
        if shape and shape.lives != 0:
            probes = max(0, size(self.game.start) - len(shape.untestable) - shape.free)
            self.check_states(probes if shape.lives == 1 else probes * probes // 2)
        elif not self.referee.is_over(self.game.start):
            moves = self.referee.moves(self.game.start)
            if isinstance(moves, range) and moves[MAX_STATES:]:
                self.check_states(moves.index(moves[-1]))
