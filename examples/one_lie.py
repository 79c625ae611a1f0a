"""Ulam's game: find a number by yes-or-no questions, one of whose answers may be a lie.

A state counts the numbers that fit every answer so far, and those that fit all but one. A question
asks about so many of each.
"""

from itertools import product

from minimax import Game, solve


def ask(state):
    fit, nearly = state
    if fit + nearly > 1:
        for a, b in product(range(fit + 1), range(nearly + 1)):
            yield (a, b), {"yes": (a, b + fit - a), "no": (fit - a, nearly - b + a)}


def ulam(n: int) -> Game:
    return Game.from_moves((n, 0), ask, cost=1)


if __name__ == "__main__":
    print([solve(ulam(n)).value for n in (2, 4, 8, 16)])
