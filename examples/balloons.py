"""LeetCode 312: bursting a balloon scores its number times those of its neighbours."""

from minimax import AllParts, Game, Split, State, solve


class BurstLast(Split):
    def answers(self, state, last):
        return {"left": State(state.lo, last - 1), "right": State(last + 1, state.hi)}

    def is_over(self, state):
        return False  # even one balloon must be burst


def balloons(row: list[int]) -> Game:
    numbers = [1, *row, 1]  # a missing neighbour counts as 1

    def coins(state, last, answer):
        # The rest of the stretch is gone, so the neighbours are the balloons just outside it.
        return numbers[state.lo - 1] * numbers[last] * numbers[state.hi + 1]

    return Game(1, len(row), BurstLast(), cost=coins, objective=AllParts(), maximize=True)


if __name__ == "__main__":
    print(solve(balloons([3, 1, 5, 8])).value)
