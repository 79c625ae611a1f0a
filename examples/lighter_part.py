"""LeetCode 1563: cut a row in two, then score and keep the lighter part, either on a tie."""

from itertools import accumulate

from minimax import Game, Split, State, solve


def lighter(row: list[int]) -> Game:
    sums = [0, *accumulate(row)]

    class Keep(Split):
        def moves(self, s):
            parts = (p for k in range(s.lo, s.hi) for p in ((s.lo - 1, k), (k, s.hi)))
            whole = sums[s.hi] - sums[s.lo - 1]
            return ((a, b) for a, b in parts if 2 * (sums[b] - sums[a]) <= whole)

        def answers(self, s, part):
            return State(part[0] + 1, part[1])

    return Game(1, len(row), Keep(), lambda s, p, _: sums[p[1]] - sums[p[0]], maximize=True)


if __name__ == "__main__":
    print(solve(lighter([6, 2, 3, 4, 5, 5])).value)
