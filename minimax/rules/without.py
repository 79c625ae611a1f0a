"""A lazy view of moves with some left out."""

from collections.abc import Iterable, Iterator, Set

from minimax.model.state import Move, is_position


class Without:
    """``moves`` less ``excluded``. Asking whether a range holds a move stays quick."""

    def __init__(self, moves: Iterable[Move], excluded: Set[Move]) -> None:
        self._moves, self._excluded = moves, excluded

    def __iter__(self) -> Iterator[Move]:
        return (move for move in self._moves if move not in self._excluded)

    def __contains__(self, move: Move) -> bool:
        if isinstance(self._moves, range) and not is_position(move):
            return False
        return move not in self._excluded and move in self._moves
