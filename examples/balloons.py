"""LeetCode 312: bursting a balloon scores its number times those of its neighbours."""

from minimax import AllParts, Game, Split, State, solve


class BurstLast(Split):
    def answers(self, state, k):
        return {"left": State(state.lo, k - 1), "right": State(k + 1, state.hi)}

    def is_over(self, state):
        return False  # even one balloon must be burst


def balloons(row: list[int]) -> Game:
    at = [1, *row, 1]

    def coins(state, k, _):
        return at[state.lo - 1] * at[k] * at[state.hi + 1]

    return Game(1, len(row), BurstLast(), coins, objective=AllParts(), maximize=True)


if __name__ == "__main__":
    print(solve(balloons([3, 1, 5, 8])).value)
