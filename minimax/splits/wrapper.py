"""The pieces from which one split is made out of another."""

from collections.abc import Iterable, Iterator, Set

from minimax.model.signatures import by_position
from minimax.model.split import Answers, Split, has_rival, probes_last
from minimax.model.state import Move, State, holds


class Wrapper(Split):
    """Forwards every rule to ``split``, converting each state with ``_inner``."""

    def __init__(self, split: Split) -> None:
        self.split = split
        self.answer_names = split.answer_names
        self._probes_last = probes_last(split)
        self._has_rival = has_rival(split)

    @by_position
    def start(self, lo: int, hi: int) -> State:
        return self.split.start(lo, hi)

    @by_position
    def answers(self, state: State, move: Move) -> Answers:
        return self.split.answers(self._inner(state), move)

    @by_position
    def moves(self, state: State) -> Iterable[Move]:
        return self.split.moves(self._inner(state))

    @by_position
    def is_over(self, state: State) -> bool:
        return self.split.is_over(self._inner(state))

    @by_position
    def describe(self, state: State) -> str | None:
        return self.split.describe(self._inner(state))

    @by_position
    def describe_move(self, state: State, move: Move) -> str | None:
        return self.split.describe_move(self._inner(state), move)

    @by_position
    def describe_outcome(self, state: State) -> str | None:
        return self.split.describe_outcome(self._inner(state))

    def _inner(self, state: State) -> State:
        return state


class Without:
    """``moves`` without ``excluded``. If ``moves`` is a range, ``in`` takes constant time."""

    def __init__(self, moves: Iterable[Move], excluded: Set[Move]) -> None:
        self._moves, self._excluded = moves, excluded

    def __iter__(self) -> Iterator[Move]:
        return (move for move in self._moves if move not in self._excluded)

    def __contains__(self, move: Move) -> bool:
        return move not in self._excluded and holds(self._moves, move)
