"""The top of a sequence that rises and then falls: Kiefer's Fibonacci search."""

from collections.abc import Hashable
from dataclasses import dataclass

from games._arguments import at_least
from games._keyed import KeyedGame
from minimax import Game, Split, State


@dataclass(frozen=True)
class Look(Split):
    """The extra is the highest item seen so far, with which the next is compared."""

    by_length: bool = False

    def answers(self, state: State, move: int) -> dict[str, State] | State:
        lo, hi, top = state
        if top is None:
            return State(lo, hi, move)
        if move < top:
            return {"higher": State(lo, top - 1, move), "lower": State(move + 1, hi, top)}
        return {"lower": State(lo, move - 1, top), "higher": State(top + 1, hi, move)}

    def moves(self, state: State) -> list[int]:
        return [k for k in range(state.lo, state.hi + 1) if k != state.extra]

    def key(self, state: State) -> Hashable:
        lo, hi, top = state
        return (hi - lo, -1 if top is None else top - lo) if self.by_length else state

    def describe(self, state: State) -> str | None:
        return None if state.extra is None or self.is_over(state) else f"highest: {state.extra}"


def peak(n: int) -> Game:
    """Find the top of n items that rise and then fall, by looking at as few as possible.

    Parameters
    ----------
    n
        How many items there are. The top may be the first or the last.

    Examples
    --------
    >>> import minimax
    >>> minimax.solve(peak(n=12)).value
    5
    """
    return KeyedGame(1, at_least(1, "n", n), Look(by_length=True), cost=1, name="peak")
