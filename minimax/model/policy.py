"""The `Policy` that every solver returns and every view reads."""

from collections.abc import Callable, Sequence
from typing import Protocol, TypeAlias

from minimax.model.amounts import Number
from minimax.model.state import AnyState, Move, Row, State

Rule: TypeAlias = Callable[[AnyState], Move]
Place: TypeAlias = tuple[AnyState, int]  # a state, and the player who moves in it


class Policy(Protocol):
    """A way to play from any state."""

    def value_of(self, state: AnyState) -> Number:
        """What is still to pay; infinite where the game is lost."""

    def move(self, state: AnyState) -> Move:
        """The move to make in a state that is neither over nor lost."""


def played_by(policy: Policy, player: int) -> Policy:
    """The policy that ``player`` follows.

    A policy may keep player 2's moves in its ``rival`` attribute, as when they are the best replies
    to a policy that is not optimal.
    """
    return policy if player == 1 else getattr(policy, "rival", policy)


def tying_moves(policy: Policy, state: AnyState) -> Sequence[Move] | None:
    """All the best moves, if the method can tell them better than comparing worths would."""
    return policy.tying_moves(state) if hasattr(policy, "tying_moves") else None


def holds(policy: Policy, state: AnyState) -> bool:
    """Whether the policy can give the state's value without asking the rules again."""
    return policy.holds(state) if hasattr(policy, "holds") else False


def holds_move(policy: Policy, state: AnyState) -> bool:
    """The same for its move."""
    return policy.holds_move(state) if hasattr(policy, "holds_move") else False


def row_in_bulk(policy: Policy, state: State) -> Row | None:
    """The results for all prefixes of the interval ``state``, if the policy has them in a table."""
    return policy.row(state) if hasattr(policy, "row") else None
