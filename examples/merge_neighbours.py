"""Merge neighbours x, y into |x - y| for x + y points, and score as much as possible.

There is no adversary, so each move leads to one state. The row itself is the state's extra.
"""

from minimax import Game, Split, State, solve


class Merge(Split):
    def __init__(self, row: list[int]) -> None:
        self.row = tuple(row)

    def start(self, lo: int, hi: int) -> State:
        return State(lo, hi, self.row[lo - 1 : hi])

    def moves(self, state: State) -> range:
        return range(state.lo, state.hi)

    def answers(self, state: State, move: int) -> State:
        row, k = state.extra, move - state.lo
        merged = (*row[:k], abs(row[k] - row[k + 1]), *row[k + 2 :])
        return State(state.lo, state.hi - 1, merged)


def points(state: State, move: int, answer: str) -> int:
    k = move - state.lo
    return state.extra[k] + state.extra[k + 1]


def merge(row: list[int]) -> Game:
    """Merge neighbours until one number is left."""
    return Game(1, len(row), Merge(row), points, maximize=True)


if __name__ == "__main__":
    print(solve(merge([6, 5, 8, 2])).value, solve(merge([6, 5, 8, 10])).value)
