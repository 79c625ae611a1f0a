"""LeetCode 546: removing k adjacent boxes of one colour scores k².

The extra counts the boxes that wait to go with the first. A move is the next box to join them,
or the first itself to remove them now.
"""

from minimax import AllParts, Game, Split, State, solve


def boxes(row: list[int]) -> Game:
    class Join(Split):
        def moves(self, s):
            return [k for k in range(s.lo, s.hi + 1) if row[k - 1] == row[s.lo - 1]]

        def answers(self, s, k):
            rest = State(k + 1, s.hi) if k == s.lo else State(k, s.hi, (s.extra or 0) + 1)
            return {"between": State(s.lo + 1, k - 1), "rest": rest}

    def points(s, k=None, _=None):
        return ((s.extra or 0) + 1) ** 2 if k in (None, s.lo) else 0

    return Game(1, len(row), Join(), points, final=points, objective=AllParts(), maximize=True)


if __name__ == "__main__":
    print(solve(boxes([1, 3, 2, 2, 2, 3, 4, 3, 1])).value)
