"""A game whose split has a key that holds for its own costs only."""

import dataclasses
from typing import Any, Self

from minimax import Game


class KeyedGame(Game):
    """Its split is a dataclass, whose ``by_length`` goes off when other costs replace its own."""

    def replace(self, **changes: Any) -> Self:
        split: Any = self.split
        if changes.keys() & {"cost", "final", "objective"} and hasattr(split, "by_length"):
            changes = {"split": dataclasses.replace(split, by_length=False)} | changes
        return super().replace(**changes)
