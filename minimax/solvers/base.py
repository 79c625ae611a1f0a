"""What every method has in common."""

import math
import threading
from typing import ClassVar, NamedTuple

from minimax.errors import InputError, Unwinnable
from minimax.model.amounts import Number, is_infinite
from minimax.model.game import Game
from minimax.model.policy import Policy
from minimax.model.referee import Referee
from minimax.model.state import Decision, Move, Row, State


class Unfit(InputError):
    """A method's reason for refusing a game, worded to follow "it"."""


class GivingUp(Exception):
    """A method has found that its reserve must take over."""


class Reserve(NamedTuple):
    method: type["Solver"]
    condition: str  # worded to follow "takes over if"
    signal: type[GivingUp] = GivingUp


class Plan(NamedTuple):
    """How to play from a state, what that costs, and how much is proved of the optimum."""

    policy: Policy
    method: str
    value: Number
    lower: Number
    is_optimal: bool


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


class Solver:
    """A method, and the policy that it finds.

    ``can_run``, ``should_run`` and the constructor do no searching. They refuse a game with
    ``Unfit`` or ``TooLarge``, and that one answer drives ``auto``, ``explain`` and the errors.
    """

    name: ClassVar[str]
    how: ClassVar[str]
    fills_whole_table: ClassVar[bool] = False  # even to answer about one small state

    def __init__(
        self, game: Game, max_states: int | None = None, may_give_up: bool = False
    ) -> None:
        self.can_run(game)
        self.game, self.referee = game, Referee(game)
        self.max_states, self.may_give_up = max_states, may_give_up
        self.prepare()

    @classmethod
    def can_run(cls, game: Game) -> None:
        """Refuse rules that the method can't solve."""

    @classmethod
    def should_run(cls, game: Game) -> None:
        """Refuse a game that it can solve, but that ``auto`` had better leave to another."""

    @classmethod
    def finding(cls, game: Game) -> str:
        """What ``explain`` adds about a reserve, after a closer look that may refuse the game."""
        return ""

    def prepare(self) -> None:
        """Read the game's numbers, and refuse those that the method can't hold."""

    def reserves(self) -> list[Reserve]:
        """The methods that take over if this one gives up."""
        return []

    def hear_refusal(self, sentence: str) -> bool:
        """A reserve can't take over. Gives whether this method will go on instead."""
        return False

    def decide(self, state: State) -> Decision:
        """Solve a state that is not over. Or else write both ``open_value`` and ``move``."""
        raise NotImplementedError

    def value_of(self, state: State) -> Number:
        if self.referee.is_over(state):
            return self.referee.final(state)
        return self.open_value(state)

    def open_value(self, state: State) -> Number:
        return self.decide(state).value

    def move(self, state: State) -> Move:
        return self.decide(state).move

    def row(self, state: State) -> Row | None:
        """The intervals that start as ``state`` does, if that is quicker than one by one."""
        return None

    def plan(self, state: State) -> Plan:
        """Solve a state. Out of time, a method may give a plan that is not optimal."""
        if is_infinite(value := self.value_of(state)):
            raise no_way_to_finish(state)
        if not self.referee.is_over(state):
            self.move(state)
        return Plan(self, self.name, value, value, is_optimal=True)

    def lower_bound(self, state: State) -> Number:
        """The most that has been proved of the value so far."""
        return -math.inf
