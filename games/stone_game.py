"""The stone games of AtCoder DP L and LeetCode 1406 and 1690."""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import Literal, TypeAlias

from games._amounts import total
from games._arguments import at_least, one_of, row_of
from games._wording import listing
from minimax import Alternating, Game, Number, State

Take: TypeAlias = tuple[str, int]  # an end, and how many items


class TakeStones(Alternating):
    def __init__(self, row: list[Number], most: int, from_both: bool) -> None:
        self.row, self.most, self.from_both = [0, *row], most, from_both
        self.sums = list(accumulate(self.row, lambda before, item: total(before, item, 1)))

    def moves(self, state: State) -> Iterator[Take]:
        left = state.hi - state.lo + 1
        for count in range(1, min(self.most, left) + 1):
            yield "left", count
            if self.from_both and count < left:
                yield "right", count

    def answers(self, state: State, move: Take) -> State:
        end, count = move
        if end == "left":
            return State(state.lo + count, state.hi)
        return State(state.lo, state.hi - count)

    def taken(self, state: State, move: Take, answer: str) -> Number:
        score: Number = 0
        for position in positions(state, move):
            score = total(score, self.row[position], 1)
        return score

    def remaining(self, state: State, move: Take, answer: str) -> Number:
        rest = self.answers(state, move)
        return total(self.sums[rest.hi], self.sums[rest.lo - 1], -1)

    def describe(self, state: State) -> str:
        return listing(self.row[state.lo : state.hi + 1])

    def describe_move(self, state: State, move: Take) -> str:
        end, count = move
        row = self.row[state.lo : state.hi + 1]
        left, right = row[:count], row[-count:]
        is_unclear = self.from_both and left == right and count < len(row)
        where = f" on the {end}" if is_unclear else ""
        return f"takes {listing(left if end == 'left' else right)}{where}"


def positions(state: State, move: Take) -> range:
    end, count = move
    first = state.lo if end == "left" else state.hi + 1 - count
    return range(first, first + count)


def stones(
    values: Sequence[Number],
    most: int = 1,
    ends: Literal["both", "left"] = "both",
    score: Literal["taken", "left"] = "taken",
) -> Game:
    """Two players take items from an end of a row; the value is the first one's margin.

    Parameters
    ----------
    values
        What each item is worth, from left to right.
    most
        A move takes from 1 to this many items, all from one end.
    ends
        "both", or "left" if only that end may be taken from.
    score
        "taken" scores the items taken, and "left" those that remain.

    Examples
    --------
    >>> import minimax
    >>> solution = minimax.solve(stones([1, 5, 233, 7]))
    >>> solution.value, solution.move()
    (222, ('left', 1))
    """
    one_of("ends", ends, "both", "left")
    one_of("score", score, "taken", "left")
    row = row_of(values)
    split = TakeStones(row, at_least(1, "most", most), from_both=ends == "both")
    gain = split.taken if score == "taken" else split.remaining
    return Game(1, len(row), split, gain, maximize=True, name="stones")
