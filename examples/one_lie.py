"""Ulam's game: find a number by yes-or-no questions, one of whose answers may be a lie.

The extra counts the numbers that fit every answer, and those that fit all but one. A question
asks about so many of each.
"""

from itertools import product

from minimax import Game, Split, State, solve


def ulam(n: int) -> Game:
    class Ask(Split):
        def start(self, lo, hi):
            return State(0, 0, (n, 0))

        def is_over(self, s):
            return sum(s.extra) <= 1

        def moves(self, s):
            return product(range(s.extra[0] + 1), range(s.extra[1] + 1))

        def answers(self, s, move):
            (a, b), (x, y) = s.extra, move
            return {"yes": State(0, 0, (x, y + a - x)), "no": State(0, 0, (a - x, b - y + x))}

    return Game(0, 0, Ask(), cost=1)


if __name__ == "__main__":
    print([solve(ulam(n)).value for n in (2, 4, 8, 16)])
