"""Mastermind, as Donald Knuth solves it in "The Computer as Master Mind" (1977)."""

import itertools
import string
from typing import Any

from games._arguments import PriorArgument, at_least
from minimax import Game, InputError, TooLarge, Words

COLOURS = string.digits[1:] + string.ascii_uppercase
MOST_CODES = 33_000  # the table has a byte for every pair
LEGEND = (
    "Each digit or letter of a guess is a colour. A black peg means a right colour in the right "
    "place, and a white peg a right colour in a wrong place."
)


def mastermind(
    pegs: int = 4,
    colours: int = 6,
    *,
    prior: PriorArgument | None = None,
    first: str | None = None,
    at_most: int | None = None,
) -> Game:
    """Guess a code of coloured pegs; each guess is told how many are right, and how many misplaced.

    A code is a text such as ``"1122"``, with the colours 1 to 9 and then A to Z. An answer is a
    pair: how many pegs are right, and how many more have a right colour in a wrong place. The value
    is the number of guesses, the right one included.

    Parameters
    ----------
    pegs, colours
        The length of a code, and how many colours each peg may have. At most 33,000 codes in all.
    prior
        ``"uniform"``, or a weight for each code, for the mean. Without it, the worst case.
    first
        The opening guess.
    at_most
        The most guesses that any code may take.

    Examples
    --------
    >>> import minimax
    >>> minimax.solve(mastermind(pegs=2, colours=3)).value
    3
    """
    pegs, colours = at_least(1, "pegs", pegs), at_least(1, "colours", colours)
    if colours > len(COLOURS):
        raise InputError(f"colours must be at most {len(COLOURS)}, not {colours}.")
    if pegs > 15 or colours**pegs > MOST_CODES:
        raise TooLarge(f"Mastermind may have at most 15 pegs and {MOST_CODES:,} codes.")
    codes = list(map("".join, itertools.product(COLOURS[:colours], repeat=pegs)))
    answers = [(right, wrong) for right in range(pegs + 1) for wrong in range(pegs + 1 - right)]
    answers.remove((pegs - 1, 1))  # impossible: if all pegs but one are right, none is misplaced
    return Game.from_tests(
        codes,
        codes,
        _table(pegs, colours, answers),
        answer_names=answers,
        prior=prior,
        must_guess=True,
        first=first,
        at_most=at_most,
        name=f"mastermind with {pegs} pegs and {colours} colours",
        words=Words(secret="code", answer=_in_words, tiles=_pegs, legend=LEGEND),
    )


def _in_words(guess: str, answer: tuple[int, int]) -> str:
    return f"{answer[0]} black, {answer[1]} white"


def _pegs(guess: str, answer: tuple[int, int]) -> list[tuple[str, str]]:
    return [("", "black")] * answer[0] + [("", "white")] * answer[1]


def _table(pegs: int, colours: int, answers: list[tuple[int, int]]) -> Any:
    """For each secret (row) and guess (column), the index of the answer in ``answers``."""
    import numpy as np

    codes = np.array(list(itertools.product(range(colours), repeat=pegs)), dtype=np.uint8)
    counts = np.array([(codes == colour).sum(axis=1) for colour in range(colours)], dtype=np.uint8)
    by_peg = codes.T.copy()
    numbers = np.zeros((pegs + 1, pegs + 1), dtype=np.uint8)
    for number, (right, wrong) in enumerate(answers):
        numbers[right, right + wrong] = number
    table = np.empty((len(codes), len(codes)), dtype=np.uint8)
    for row, (code, own_counts) in enumerate(zip(codes, counts.T, strict=True)):
        in_place = (by_peg == code[:, None]).sum(axis=0, dtype=np.uint8)
        in_common = np.minimum(counts, own_counts[:, None]).sum(axis=0, dtype=np.uint8)
        table[row] = numbers[in_place, in_common]
    return table
