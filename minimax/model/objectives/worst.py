"""The objective of a search against an adversary."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

from minimax.model.amounts import Result
from minimax.model.kind import Picker
from minimax.model.objectives.base import Objective, Terms
from minimax.model.signatures import by_position
from minimax.model.state import Answer, AnyState, Move


@dataclass(frozen=True)
class Worst(Objective):
    """The worst case: an adversary picks each answer."""

    _name = "worst"
    _picker = Picker.ADVERSARY
    _gains = False

    @by_position
    def worth(self, state: AnyState, move: Move, totals: Mapping[Answer, Result]) -> Result:
        return min(totals.values()) if self._gains else max(totals.values())

    def _bound(self, terms: Terms) -> Self:
        return self._with(_gains=terms.maximize)
