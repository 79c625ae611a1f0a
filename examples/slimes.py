"""AtCoder DP N: merge neighbours, paying their sum, until one is left."""

from itertools import accumulate

from minimax import AllParts, Game, State, solve


def last_merge(state, k):
    return {"left": State(state.lo, k), "right": State(k + 1, state.hi)}


def slimes(row: list[int]) -> Game:
    sums = [0, *accumulate(row)]

    def size(state, k, _):
        return sums[state.hi] - sums[state.lo - 1]

    return Game(1, len(row), last_merge, size, objective=AllParts())


if __name__ == "__main__":
    print(solve(slimes([10, 20, 30, 40])).value)
