"""LeetCode 486: two players take items from either end of a row."""

from minimax import Alternating, Game, State, solve


class TakeAnEnd(Alternating):
    def moves(self, state):
        return (state.lo, state.hi) if state.lo < state.hi else (state.lo,)

    def answers(self, state, taken):
        if taken == state.lo:
            return State(state.lo + 1, state.hi)
        return State(state.lo, state.hi - 1)


def either_end(row: list[int]) -> Game:
    # Taking a position scores its item of the row.
    return Game(1, len(row), TakeAnEnd(), cost=row, maximize=True)


if __name__ == "__main__":
    print(solve(either_end([1, 5, 233, 7])).value)
