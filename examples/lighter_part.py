"""LeetCode 1563: cut a row in two, then score and keep the lighter part, either on a tie."""

from itertools import accumulate

from minimax import Game, Split, State, solve


def lighter(row: list[int]) -> Game:
    sums = [0, *accumulate(row)]  # sums[gap] is the weight of all the items before that gap

    def weight(part):
        left_gap, right_gap = part
        return sums[right_gap] - sums[left_gap]

    class Keep(Split):
        def moves(self, state):
            left_gap, right_gap = state.lo - 1, state.hi
            whole = weight((left_gap, right_gap))
            for cut in range(left_gap + 1, right_gap):
                for part in (left_gap, cut), (cut, right_gap):
                    if 2 * weight(part) <= whole:  # on a tie, either part may be kept
                        yield part

        def answers(self, state, part):
            left_gap, right_gap = part
            return State(left_gap + 1, right_gap)

    def score(state, part, answer):
        return weight(part)

    return Game(1, len(row), Keep(), cost=score, maximize=True)


if __name__ == "__main__":
    print(solve(lighter([6, 2, 3, 4, 5, 5])).value)
