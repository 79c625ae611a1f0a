"""The graph of a game as plain arrays, whichever explorer has filled them."""

from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple, Protocol

from minimax.model.amounts import Number
from minimax.model.graph import Label
from minimax.model.state import AnyState

OPEN = -1  # in ``Listing.ends``, for a node that has moves


class Listing(NamedTuple):
    """The nodes from ``first`` on. The arrays are as in a `Graph`, and hold 32-bit integers."""

    first: int
    first_move: Sequence[int]
    first_answer: Sequence[int]
    targets: Sequence[int]  # which may be nodes before ``first``
    labels: Sequence[int]
    label_table: list[Label]
    ends: Sequence[int]  # by node: the index of its value in ``end_values``, or OPEN
    end_values: list[Number]  # infinite for a state that is stuck, and so lost
    is_second: Sequence[int]  # by node: whether player 2 moves there. Empty if that is not kept


class Explorer(Protocol):
    """Lists places as they are asked for. Each keeps its number."""

    def number_of(self, place: Hashable) -> int | None: ...

    def state_of(self, node: int) -> AnyState: ...

    def states(self, count: int) -> list[AnyState]:
        """Those of the first nodes."""

    def forget(self, first: int) -> None:
        """Drop the nodes from ``first`` on, which could not be solved."""

    def list_from(self, root: Hashable, on_progress: Callable[[int, int], int]) -> Listing:
        """All that play reaches from a new place, without what was listed before.

        ``on_progress`` is told the numbers of nodes and answers, and raises or returns the most
        nodes that are allowed.
        """
