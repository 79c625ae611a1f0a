"""AtCoder DP N: merge neighbours, paying their sum, until one is left."""

from itertools import accumulate

from minimax import AllParts, Game, State, solve


def last_merge(state, cut):
    return {"left": State(state.lo, cut), "right": State(cut + 1, state.hi)}


def slimes(row: list[int]) -> Game:
    sums = [0, *accumulate(row)]  # running totals, so that any stretch is one subtraction

    def size(state, cut, answer):
        return sums[state.hi] - sums[state.lo - 1]

    return Game(1, len(row), last_merge, cost=size, objective=AllParts())


if __name__ == "__main__":
    print(solve(slimes([10, 20, 30, 40])).value)
