"""Heuristics for a user's own split: are its moves positions, and is the game a search?

A split doesn't state these facts, so they are guessed from a sample of its moves. They affect the
wording of output, and how a playthrough treats probes and skips, but not what `solve` finds. Each
is computed when first asked for, and cached on the game.
"""

import functools
import itertools
from collections.abc import Callable

from minimax.errors import RuleError
from minimax.model.game import Game, start_state
from minimax.model.referee import Referee
from minimax.model.state import is_position

MOVES_SAMPLED = 20


def _once_a_game(guess: Callable[[Game], bool]) -> Callable[[Game], bool]:
    """Cache a guess on the game. A line game, or a game with no interval, needs no guess."""

    @functools.wraps(guess)
    def remembered(game: Game) -> bool:
        kind, name = game._kind, f"_{guess.__name__}"
        if kind.line_search or not kind.has_interval:
            return kind.has_interval
        if name not in vars(game):
            vars(game)[name] = guess(game)
        return bool(vars(game)[name])

    return remembered


@_once_a_game
def moves_are_positions(game: Game) -> bool:
    """Guess whether the integers in moves are positions, as opposed to counts.

    If a move narrows the interval although its number lies outside it, that number must be a count.
    """
    referee = Referee(game)
    slack = 0 if referee.has_rival else 1  # a cut may be named by the position before it
    for lo in range(game.hi, max(game.lo, game.hi - 3), -1):
        try:
            state = start_state(game.split, lo, game.hi)
            moves = () if referee.is_declared_over(state) else referee.moves(state)
            for move in itertools.islice(moves, MOVES_SAMPLED):
                numbers = filter(is_position, move if type(move) is tuple else [move])
                if any(not lo - slack <= k <= game.hi + slack for k in numbers):
                    choice = referee.choice(state, move)
                    if choice and any(b.after[:2] != state[:2] for b in choice.branches):
                        return False
        except RuleError:  # play may never reach that state
            continue
    return True


@_once_a_game
def is_search(game: Game) -> bool:
    """Whether answers are clues to a secret position, as far as the first moves show."""
    referee = Referee(game)
    if referee.has_rival or referee.is_over(game.start):
        return not referee.has_rival
    if referee.kind.has_retries:
        return False
    choices = list(itertools.islice(referee.choices(game.start), MOVES_SAMPLED))
    parts = (sorted(branch.after[:2] for branch in choice.branches) for choice in choices)
    overlaps = any(b[0] <= a[1] for ends in parts for a, b in itertools.pairwise(ends))
    return not overlaps and any(len(choice.branches) > 1 for choice in choices)
