"""A split less the moves that turned out to be impossible during play."""

import copy
import dataclasses
from collections.abc import Iterable

from minimax.model.split import Shape, Split, shape_of
from minimax.model.state import Move, State
from minimax.rules.lives import Lives
from minimax.rules.without import Without
from minimax.rules.wrapper import Wrapper


class Skipping(Wrapper):
    """``split`` without some moves. Where only those are left, the game ends on a range."""

    def __init__(self, split: Split, skipped: frozenset[Move]) -> None:
        super().__init__(split)
        self.skipped = skipped

    def moves(self, state: State) -> Iterable[Move]:
        return Without(self.split.moves(state), self.skipped)

    def is_over(self, state: State) -> bool:
        if self.split.is_over(state):
            return True
        had_moves = False
        for move in self.split.moves(state):
            if move not in self.skipped:
                return False
            had_moves = True
        return had_moves

    def _shape(self) -> Shape | None:
        inner = shape_of(self.split)
        return inner and dataclasses.replace(inner, untestable=inner.untestable | self.skipped)


def skipping(split: Split, skipped: frozenset[Move]) -> Split:
    if isinstance(split, Lives) and type(split).moves is Lives.moves:
        # Inside, so that a range of skipped positions is a result even with no life left.
        split = copy.copy(split)
        split.split = skipping(split.split, skipped)
        return split
    return Skipping(split, skipped)
