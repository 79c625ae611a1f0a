"""Where a game stands, and one step of play."""

from collections.abc import Collection, Hashable, Iterable
from typing import Any, NamedTuple, TypeAlias

from minimax.model.amounts import Number, Result

Move: TypeAlias = Any
"""Any hashable. In a game on an interval, an int is taken for a position."""
Answer: TypeAlias = Any
"""Any hashable. The only answer of a move that has just one outcome is ``""``."""
AnyState: TypeAlias = Any
"""A `State`, or any hashable in a game that is made from its moves."""


class State(NamedTuple):
    """The positions ``lo..hi`` that are still possible, both ends included.

    ``extra`` is any hashable that the rules also need, such as the last probe.

    Examples
    --------
    >>> State(8, 10).hi
    10
    """

    lo: int
    hi: int
    extra: Any = None

    def __repr__(self) -> str:
        extra: Hashable = self.extra
        return f"State({self.lo}, {self.hi}{'' if extra is None else f', {extra!r}'})"


class Step(NamedTuple):
    """A ``move`` made in ``state``, the ``answer`` that it got and its ``cost``."""

    state: AnyState
    move: Move
    answer: Answer
    cost: Result


class Branch(NamedTuple):
    """An answer to a move, its cost and the state that follows."""

    answer: Answer
    cost: Number
    after: AnyState
    weight: Number = 1
    again: bool = False  # whether the same player moves next


class Choice(NamedTuple):
    """A move and where it leads. ``move_cost`` is paid whatever the answer."""

    move: Move
    move_cost: Number
    branches: Collection[Branch]

    def holding(self, secret: int) -> Branch:
        """The branch whose interval holds ``secret``. The answers must partition the interval."""
        return next(b for b in self.branches if b.after.lo <= secret <= b.after.hi)


class Decision(NamedTuple):
    """A state's value and its best move."""

    value: Number
    move: Move


class Row(NamedTuple):
    """The values and best moves of the intervals that share their ``lo``, shortest first.

    The move is None for an interval that has no move.
    """

    values: list[Number]
    moves: list[Move]  # empty if the method keeps only values


def size(state: State) -> int:
    """How many positions are still possible."""
    return state.hi - state.lo + 1


def is_position(move: Move) -> bool:
    return type(move) is int


def holds(moves: Iterable[Move], move: Move) -> bool:
    if isinstance(moves, range) and not is_position(move):
        return False  # a range would compare it with each of its numbers
    return move in moves


def off_centre(state: State, position: int) -> tuple[int, int]:
    """The key that breaks ties between moves: nearest the middle, then the lower."""
    return abs(2 * position - state.lo - state.hi), position
