"""What every solver gives, and every export reads."""

from typing import Protocol

from minimax.model.amounts import Number
from minimax.model.state import Move, State


class Policy(Protocol):
    """A way to play from any state."""

    def value_of(self, state: State) -> Number:
        """What is still to pay; infinite where the game is lost."""

    def move(self, state: State) -> Move:
        """The move to make in a state that is neither over nor lost."""
