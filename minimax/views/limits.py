"""What keeps a view within the limits on its nodes, on time and on memory."""

import functools
from collections.abc import Callable, Iterable, Iterator
from typing import ParamSpec, TypeVar

from minimax import clock, resources
from minimax.errors import TooLarge, with_all_digits

P = ParamSpec("P")
T = TypeVar("T")

MAX_NODES = 5_000_000
TOO_MANY_NODES = (
    "The tree has more than {:,} nodes. Give a depth, or take the view graph, which shows each "
    "state once; or in Python, give to_networkx a larger max_nodes."
)
# What networkx takes for a node and its edge, whatever they hold. This only refuses a hopeless tree
# at once. The memory that a tree really takes is measured as it grows.
LEAST_BYTES_A_NODE = 800
FEW_NODES = 100_000  # so few that they need not be counted first


def of_any_size(show: Callable[P, T]) -> Callable[P, T]:
    """Make a view or a writer finish, or refuse, however large its states and numbers are."""

    @functools.wraps(show)
    def within_memory(*arguments: P.args, **named: P.kwargs) -> T:
        with resources.MemoryWatch().watching("The view", "Give a depth, or use a smaller game."):
            return show(*arguments, **named)

    return with_all_digits(within_memory)


def require_room(nodes: int, max_nodes: int) -> None:
    if nodes > max_nodes:
        raise TooLarge(TOO_MANY_NODES.format(max_nodes))
    if nodes > FEW_NODES and nodes * LEAST_BYTES_A_NODE > resources.spare_memory():
        raise TooLarge(f"The tree has {nodes:,} nodes or more, too many for memory. Give a depth.")


def watched(items: Iterable[T]) -> Iterator[T]:
    """The items, with a look at the limits on time and memory before each."""
    for item in items:
        clock.check_deadline()
        yield item
