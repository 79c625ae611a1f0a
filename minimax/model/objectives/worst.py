"""The objective of a search against an adversary."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Self

from minimax.model.amounts import Result
from minimax.model.objectives.base import Objective, Picker
from minimax.model.signatures import by_position
from minimax.model.state import Answer, AnyState, Move

if TYPE_CHECKING:
    from minimax.model.definition import Definition


@dataclass(frozen=True)
class Worst(Objective):
    """The worst case: an adversary picks each answer."""

    _name = "worst"
    _picker = Picker.ADVERSARY
    _gains = False

    @by_position
    def worth(self, state: AnyState, move: Move, totals: Mapping[Answer, Result]) -> Result:
        return min(totals.values()) if self._gains else max(totals.values())

    def _bound(self, game: "Definition") -> Self:
        return self._with(_gains=game.maximize)
