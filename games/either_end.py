"""Predict the Winner and Stone Game: LeetCode 486 and 877, AtCoder DP L."""

from collections.abc import Iterable, Sequence

from games._amounts import total
from games._arguments import row_of
from minimax import Game, Number, Split, State

RIVALS = "rival's"  # the extra of a state whose one remaining item goes to the rival


class TakeAnEnd(Split):
    """A move is the position of the item taken, and the answer is the rival's reply."""

    def __init__(self, values: Iterable[Number]) -> None:
        self.values = dict(enumerate(values, 1))

    def moves(self, state: State) -> tuple[int, int]:
        return state.lo, state.hi

    def answers(self, state: State, move: int) -> dict[str, State]:
        lo, hi = left_after(state, move)
        if lo == hi:
            return {"one left": State(lo, hi, RIVALS)}
        return {"rival takes left": State(lo + 1, hi), "rival takes right": State(lo, hi - 1)}

    def describe(self, state: State) -> str | None:
        left = range(state.lo, state.hi + 1)
        return (
            f"worth {', '.join(str(self.values[k]) for k in left)}" if 1 < len(left) <= 8 else None
        )

    def margin(self, state: State, move: int, answer: str) -> Number:
        lo, hi = left_after(state, move)
        reply = 0 if lo == hi else self.values[lo if answer == "rival takes left" else hi]
        return total(self.values[move], reply, times=-1)

    def score_last(self, state: State) -> Number:
        return total(0, self.values[state.lo], times=-1 if state.extra == RIVALS else 1)


def left_after(state: State, move: int) -> tuple[int, int]:
    return (state.lo + 1, state.hi) if move == state.lo else (state.lo, state.hi - 1)


def ends(values: Sequence[Number]) -> Game:
    """Two players take items from either end of a row; the value is the first one's margin.

    Parameters
    ----------
    values
        What each item is worth, from left to right.

    Examples
    --------
    >>> import minimax
    >>> minimax.solve(ends([1, 5, 233, 7])).value
    222
    """
    row = TakeAnEnd(row_of(values))
    labels = [f"#{position}" for position in row.values]
    return Game(
        1,
        len(labels),
        row,
        row.margin,
        final=row.score_last,
        maximize=True,
        labels=labels,
        name="ends",
    )
