"""The objective of a search against an adversary."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Self

from minimax.model.amounts import Number
from minimax.model.objectives.base import Objective, Words
from minimax.model.state import Move, State

if TYPE_CHECKING:
    from minimax.model.game import Game


@dataclass(frozen=True)
class Worst(Objective):
    """The worst case: an adversary picks each answer."""

    _words = Words("worst", ("worst case", "sure gain"), ("at most", "at least"))
    _gains = False

    def worth(self, state: State, move: Move, totals: Mapping[str, Number]) -> Number:
        return min(totals.values()) if self._gains else max(totals.values())

    def _bound(self, game: "Game") -> Self:
        return self._with(_gains=game.maximize)
