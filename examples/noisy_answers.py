"""Is the secret A or B? Each of three answers is true with chance 4/5; then you name it.

The extra is how likely the answers so far are under A and under B, in whole numbers.
"""

from fractions import Fraction

from minimax import Chance, Game, Split, State, solve


class Noisy(Split):
    def is_over(self, s):
        return s.extra is not None and s.extra[0] * s.extra[1] == 4**3

    def answers(self, s, move):
        a, b = s.extra or (1, 1)
        return {"A": State(0, 0, (4 * a, b)), "B": State(0, 0, (a, 4 * b))}


def named(s):
    return Fraction(max(s.extra), sum(s.extra))


def noisy() -> Game:
    split = Noisy()
    odds = Chance(lambda s, move, answer: sum(split.answers(s, move)[answer].extra))
    return Game(0, 0, split, 0, final=named, objective=odds, maximize=True)


if __name__ == "__main__":
    print(solve(noisy()).value)
