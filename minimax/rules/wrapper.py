"""The base of the splits that change another."""

from collections.abc import Iterable, Mapping

from minimax.model.split import Split, probes_last
from minimax.model.state import Move, State


class Wrapper(Split):
    """Forwards every rule to ``split``, with the state that ``_inner`` gives."""

    def __init__(self, split: Split) -> None:
        self.split = split
        self.answer_names = split.answer_names
        self._probes_last = probes_last(split)

    def start(self, lo: int, hi: int) -> State:
        return self.split.start(lo, hi)

    def answers(self, state: State, move: Move) -> Mapping[str, State]:
        return self.split.answers(self._inner(state), move)

    def moves(self, state: State) -> Iterable[Move]:
        return self.split.moves(self._inner(state))

    def is_over(self, state: State) -> bool:
        return self.split.is_over(self._inner(state))

    def describe(self, state: State) -> str | None:
        return self.split.describe(self._inner(state))

    def _inner(self, state: State) -> State:
        return state
