"""The top of a sequence that rises and then falls: Kiefer's Fibonacci search."""

from collections.abc import Iterator
from itertools import chain

from games._arguments import at_least
from minimax import Game, Split, State


class Look(Split):
    """The extra is the position of the highest item seen so far. Each look is compared with it."""

    def answers(self, state: State, move: int) -> dict[str, State] | State:
        lo, hi, top = state
        if top is None:
            return State(lo, hi, move)
        if move < top:
            return {"higher": State(lo, top - 1, move), "lower": State(move + 1, hi, top)}
        return {"lower": State(lo, move - 1, top), "higher": State(top + 1, hi, move)}

    def moves(self, state: State) -> Iterator[int]:
        lo, hi, top = state
        seen = hi + 1 if top is None else top
        return chain(range(lo, seen), range(seen + 1, hi + 1))

    def describe(self, state: State) -> str | None:
        return None if state.extra is None or self.is_over(state) else f"highest: {state.extra}"


def shifted(state: State) -> tuple[int, int]:
    """A key that ignores where the interval lies, which is valid as every look costs the same."""
    lo, hi, top = state
    return hi - lo, -1 if top is None else top - lo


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
    return Game(1, at_least(1, "n", n), Look(), cost=1, key=shifted, name="peak")
