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


class OtherKind(Unfit):
    """The method is for another kind of game altogether, so a user need not hear of it."""


@dataclass(frozen=True)
class Settings:
    """How a game is to be solved."""

    max_states: int | None = None
    seconds: float = math.inf
    shortest: bool = False
    exact: bool = True
    uses_key: bool = True
    is_whole_game: bool = True  # false if only small states will be asked about
    player: int = 1  # who is to move in the states that are asked about, where that matters


class Work(NamedTuple):
    """What a method did to find a game's value. A count that the method doesn't keep is None.

    Attributes
    ----------
    states
        The states that it solved. ``naive`` solves a state each time that it meets it.
    moves
        The moves that it tried, in all states together.

    Examples
    --------
    >>> import games, minimax
    >>> minimax.solve(games.guess(n=10), "table").work
    Work(states=55, moves=210)
    """

    states: int | None = None
    moves: int | None = None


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
    Its constructor reads the game's numbers, and may refuse with ``TooLarge`` too.
    """

    name: ClassVar[str]
    how: ClassVar[str]
    fills_whole_table: ClassVar[bool] = False  # even to answer about one small state
    reads_rules_once: ClassVar[bool] = False  # and then works on its own copy of the numbers
    # Whether the method always has a `draft`, and so can be stopped as soon as time runs out.
    drafts_strategies: ClassVar[bool] = False
    is_trial_run = False  # whether to refuse as soon as a later method would be quicker
    why_slow = ""  # what to tell a user who is kept waiting

    def __init__(self, rules: Rules, settings: Settings) -> None:
        self.can_run(rules)
        self.rules, self.settings = rules.with_exactness(settings.exact), settings

    @classmethod
    def can_run(cls, rules: Rules) -> None:
        """Refuse rules that the method can't solve."""

    @classmethod
    def should_run(cls, rules: Rules) -> None:
        """Refuse a game that the method can solve, but that ``auto`` should give to another."""

    def take_over(self, binding: Mapping[AnyState, Move]) -> None:
        """Learn the moves by which an earlier method has promised to end the game.

        Two strategies that each end the game may loop for ever if they are mixed, so this method's
        moves must fit those.
        """

    def when_replaced(self) -> str:
        """For ``explain``: what would make another method take over."""
        return ""

    def work(self) -> Work:
        return Work()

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

    def shortest_moves(self, state: AnyState) -> Sequence[Move] | None:
        """The best moves that `Shortest` would take, or None if the method can't tell.

        There are none if the best play may go on for ever.
        """
        return None

    def row(self, state: State) -> Row | None:
        """All intervals with the ``lo`` of ``state``; None if one at a time is as quick."""
        return None

    def solve(self, state: AnyState) -> Number:
        """The value of the state that play starts from, with all the checks that a result needs."""
        value = self.value_of(state)
        if not (is_infinite(value) or self.rules.is_over(state)):
            self.move(state)
        return value

    # ---- After `solve` has been stopped by `OutOfTime`

    def draft(self, state: AnyState) -> Policy | None:
        """The best strategy found so far, if the method keeps one."""
        return None

    def lower_bound(self, state: AnyState) -> Number:
        """The best lower bound on the value that has been proved so far."""
        return -math.inf
