"""A lazy view of moves with some left out."""

from collections.abc import Iterable, Iterator, Set

from minimax.model.state import Move, holds


class Without:
    """``moves`` without ``excluded``. If ``moves`` is a range, ``in`` takes constant time."""

    def __init__(self, moves: Iterable[Move], excluded: Set[Move]) -> None:
        self._moves, self._excluded = moves, excluded

    def __iter__(self) -> Iterator[Move]:
        return (move for move in self._moves if move not in self._excluded)

    def __contains__(self, move: Move) -> bool:
        return move not in self._excluded and holds(self._moves, move)
