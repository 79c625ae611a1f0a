"""What every method has in common."""

import math
import threading
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from minimax.errors import InputError, Unwinnable
from minimax.model.amounts import Number, is_infinite
from minimax.model.policy import Policy
from minimax.model.recurrence import name_state
from minimax.model.rules import Rules
from minimax.model.state import AnyState, Decision, Move, Row, State

NO_MACHINE_CODE = "needs executable memory, which this system forbids"


class Unfit(InputError):
    """Why a method can't solve a game, or can't go on with it.

    The message is worded to follow the method's name, as in "is for games from tests".
    """


@dataclass(frozen=True)
class Settings:
    """How a game is to be solved."""

    max_states: int | None = None
    seconds: float = math.inf
    shortest: bool = False
    exact: bool = True
    uses_key: bool = True
    player: int = 1  # who is to move in the states that are asked about, where that matters


class Plan(NamedTuple):
    """How to play from a state, what that costs, and how much is proved of the optimum."""

    policy: Policy
    method: str
    value: Number
    lower: Number
    is_optimal: bool


def no_way_to_finish(state: AnyState) -> Unwinnable:
    return Unwinnable(
        f"No strategy is sure to finish the game from {name_state(state)}: whatever is played, "
        "some answers lead to a state with no allowed move, or go round for ever. If endless play "
        "should not lose, give it a value with endless=."
    )


class PicklableLock:
    """A lock that pickles. Kernels release the GIL, so two threads must not share one's tables."""

    def __init__(self) -> None:
        self.lock = threading.RLock()

    def __reduce__(self) -> tuple[type["PicklableLock"], tuple[()]]:
        return PicklableLock, ()


class Solver:
    """A method, and the policy that it finds.

    A method refuses a game by raising ``Unfit``, at any time, and the next method then takes over.
    Before it has begun to search, it may refuse with ``TooLarge`` too.
    """

    name: ClassVar[str]
    how: ClassVar[str]
    fills_whole_table: ClassVar[bool] = False  # even to answer about one small state
    reads_rules_once: ClassVar[bool] = False  # and then works on its own copy of the numbers
    solves_cycles: ClassVar[bool] = False
    # Whether the method has a strategy of its own to give when time runs out.
    drafts_strategies: ClassVar[bool] = False
    is_trial_run = False  # whether to refuse as soon as a later method would be quicker
    why_slow = ""  # what to tell a user who is kept waiting

    def __init__(self, rules: Rules, settings: Settings = Settings()) -> None:
        self.can_run(rules)
        self.rules, self.settings = rules.with_exactness(settings.exact), settings
        self.prepare()

    @classmethod
    def can_run(cls, rules: Rules) -> None:
        """Refuse rules that the method can't solve."""

    @classmethod
    def should_run(cls, rules: Rules) -> None:
        """Refuse a game that the method can solve, but that ``auto`` should give to another."""

    def prepare(self) -> None:
        """Read the game's numbers, and refuse those that the method can't hold."""

    def check_size(self) -> None:
        """Refuse a game that is plainly too large to solve from its start."""

    def take_over(self, moves: Mapping[AnyState, Move]) -> None:
        """Learn the moves that an earlier method has given, which later ones must fit."""

    def expect_cycles(self, binding_moves: Mapping[AnyState, Move]) -> None:
        """Prepare for cycles, which an earlier method has met. Only used if ``solves_cycles``.

        ``binding_moves`` are moves that the earlier method has already returned. Two strategies
        that each end the game may loop for ever if they are mixed, so this method's moves must fit
        those.
        """

    def when_replaced(self) -> str:
        """For ``explain``: what would make another method take over."""
        return ""

    def holds(self, state: AnyState) -> bool:
        """Whether the state's value can be given without asking the rules again."""
        return False

    def decide(self, state: AnyState) -> Decision:
        """Solve a state that is not over.

        A subclass overrides either this, or both ``open_value`` and ``move``.
        """
        raise NotImplementedError

    def value_of(self, state: AnyState) -> Number:
        if self.rules.is_over(state):
            return self.rules.final_value(state)
        return self.open_value(state)

    def open_value(self, state: AnyState) -> Number:
        """The value of a state that is not over."""
        return self.decide(state).value

    def move(self, state: AnyState) -> Move:
        return self.decide(state).move

    def tying_moves(self, state: AnyState) -> Sequence[Move] | None:
        """All the best moves, or None to let the caller find them by comparing worths.

        A method overrides this if it finds them quicker, or if worths alone don't decide.
        """
        return None

    def row(self, state: State) -> Row | None:
        """All intervals with the ``lo`` of ``state``; None if one at a time is as quick."""
        return None

    def plan(self, state: AnyState) -> Plan:
        """Solve a state. Out of time, a method may give a plan that is not optimal."""
        if is_infinite(value := self.value_of(state)):
            raise no_way_to_finish(state)
        if not self.rules.is_over(state):
            self.move(state)
        return Plan(self, self.name, value, value, is_optimal=True)

    def lower_bound(self, state: AnyState) -> Number:
        """The best lower bound on the value that has been proved so far."""
        return -math.inf
