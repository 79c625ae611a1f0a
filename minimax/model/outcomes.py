"""The outcomes that a move may have other than a plain state: `Next` and `Parts`."""

from collections.abc import Hashable, Iterator, Mapping
from dataclasses import KW_ONLY, dataclass, fields
from types import MappingProxyType
from typing import Any

from minimax.errors import RuleError, quoted
from minimax.model.amounts import Number
from minimax.model.state import Answer, AnyState, State

NO_PARTS = "Parts is for the objectives AllParts and LastMoveWins."


@dataclass(slots=True, repr=False)  # not frozen, which would make it twice as slow to make
class Next:
    """A next state, together with the cost, the weight or the extra turn that comes with it.

    Parameters
    ----------
    state
        The state that follows, or `Parts`.
    cost
        What this outcome costs, in place of the game's ``cost``. Infinity forbids the move.
    weight
        Under `Chance`, its likelihood relative to the move's other outcomes. 0 means impossible.
    again
        With two players, the player who just moved moves again.

    Examples
    --------
    >>> Next((3, 4), cost=2)
    Next((3, 4), cost=2)
    """

    state: AnyState
    _: KW_ONLY
    cost: Number | None = None
    weight: Number = 1
    again: bool = False

    def __repr__(self) -> str:
        named = ((f.name, getattr(self, f.name), f.default) for f in fields(self)[1:])
        given = "".join(f", {name}={value!r}" for name, value, usual in named if value != usual)
        return f"Next({self.state!r}{given})"


class Parts:
    """Several states that are all in play, under `AllParts` or `LastMoveWins`.

    It may be a move's outcome, or the start of a game. ``Parts()`` leaves nothing.

    Examples
    --------
    >>> list(Parts(3, 4, 5))
    [3, 4, 5]
    """

    __slots__ = ("states",)

    def __init__(self, *states: AnyState) -> None:
        self.states = states

    def __iter__(self) -> Iterator[AnyState]:
        return iter(self.states)

    def __len__(self) -> int:
        return len(self.states)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Parts) and self.states == other.states

    def __hash__(self) -> int:
        return hash(self.states)

    def __repr__(self) -> str:
        return f"Parts({', '.join(map(repr, self.states))})"


def details(outcome: Any) -> tuple[AnyState, Any, Any, bool]:
    """Unpack an outcome as (next state, its own cost or None, weight, whether to move again)."""
    if type(outcome) is Next:
        return outcome.state, outcome.cost, outcome.weight, outcome.again
    return outcome, None, 1, False


def is_parts(outcome: object) -> bool:
    """Whether the type is exactly `Parts`.

    A subclass doesn't count, because ``derived.sums`` uses one for parts that are played
    together as a single state.
    """
    return type(outcome) is Parts


def states_in(state: AnyState) -> list[AnyState]:
    """The states inside `Parts`, or else a list of just ``state``."""
    return list(state) if is_parts(state) else [state]


def by_name(outcome: Any) -> Mapping[Answer, Any]:
    """An outcome as a mapping from each answer to what follows it."""
    return outcome if type(outcome) is dict or _is_other_mapping(outcome) else {"": outcome}


def _is_other_mapping(outcome: object) -> bool:
    """Whether a non-dict maps answers to outcomes. A hashable mapping is taken for a state."""
    is_mapping = isinstance(outcome, Mapping)
    return is_mapping and (
        isinstance(outcome, MappingProxyType) or not isinstance(outcome, Hashable)
    )


def named_parts(answer: Answer, after: AnyState) -> Mapping[Answer, AnyState]:
    """The states that an answer leaves in play, each keyed by the name of the edge to it."""
    if not is_parts(after):
        return {answer: after}
    prefix = "" if answer == "" else f"{answer!r}, "
    return {f"{prefix}part {number}": part for number, part in enumerate(after.states, 1)}


def require_hashable(state: AnyState) -> None:
    try:
        hash(state)
    except TypeError:
        if isinstance(state, Next):
            raise RuleError(f"{quoted(state)} stands where a state should be.") from None
        what = "The extra of" if isinstance(state, State) else "The state"
        raise RuleError(
            f"{what} {quoted(state)} is unhashable. Use a tuple or a frozenset."
        ) from None
