"""Ulam's game: find a number by yes-or-no questions, one of whose answers may be a lie.

A state counts the numbers that fit every answer so far, and those that fit all but one. A question
asks about so many of each.
"""

from itertools import product

from minimax import Game, solve


def after_answer(fit, nearly, fit_agreeing, nearly_agreeing):
    # A number that disagrees with the answer drops from "fit" to "nearly", or from "nearly" to out.
    fit_disagreeing = fit - fit_agreeing
    return fit_agreeing, nearly_agreeing + fit_disagreeing


def ask(state):
    fit, nearly = state  # how many numbers fit every answer, and how many fit all but one
    if fit + nearly <= 1:
        return  # the number is found
    for fit_asked, nearly_asked in product(range(fit + 1), range(nearly + 1)):
        if_yes = after_answer(fit, nearly, fit_asked, nearly_asked)
        if_no = after_answer(fit, nearly, fit - fit_asked, nearly - nearly_asked)
        yield (fit_asked, nearly_asked), {"yes": if_yes, "no": if_no}


def ulam(n: int) -> Game:
    return Game.from_moves((n, 0), ask, cost=1)


if __name__ == "__main__":
    print([solve(ulam(n)).value for n in (2, 4, 8, 16)])
