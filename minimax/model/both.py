"""A move that two players make at once, and the refusal of mixed play by all but `equilibrium`."""

from dataclasses import dataclass
from typing import final

from minimax.errors import InputError
from minimax.model.state import Move


@final
@dataclass(slots=True, unsafe_hash=True, repr=False)  # frozen, it would be thrice as slow to make
class Both:
    """A move that the two players choose at once. `equilibrium` solves games that have any.

    A state's moves are all `Both`, or none is, and every pair must be listed. The turn doesn't
    pass: costs are those of the player to move, who is still that player in the next state.

    Parameters
    ----------
    mine
        The choice of the player to move.
    theirs
        The choice of the other.

    Examples
    --------
    >>> Both("rock", "paper").theirs
    'paper'
    """

    mine: Move
    theirs: Move

    def __init_subclass__(cls) -> None:
        raise TypeError("Both is not for subclassing: a subclass would pass for an ordinary move.")

    def __repr__(self) -> str:
        return f"Both({self.mine!r}, {self.theirs!r})"


def half_of(move: Move, is_mover: bool) -> Move:
    """What one of the players chose."""
    return move if type(move) is not Both else move.mine if is_mover else move.theirs


def needs_equilibrium(reason: str) -> InputError:
    error = InputError(f"{reason}, so best play takes dice. Use minimax.equilibrium for this game.")
    vars(error).update(names_state=True, is_for_equilibrium=True)  # a subclass would show to users
    return error


def is_for_equilibrium(error: Exception) -> bool:
    return hasattr(error, "is_for_equilibrium")
