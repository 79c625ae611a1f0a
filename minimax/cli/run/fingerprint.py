"""What makes two runs the same game.

Journals store this digest, so changing what it covers needs a new journal version.
"""

import hashlib
import itertools
import json

from minimax.model.amounts import Number, is_infinite
from minimax.model.game import Game
from minimax.model.objectives.expected import prior_of
from minimax.model.referee import Referee
from minimax.model.state import size

MOST_LISTED = 5_000_000  # a larger game has one price throughout, so its first moves tell it all
FIRST_MOVES = 1_000


def fingerprint(game: Game) -> str:
    """A digest of what the rules say at the start, however the game was spelt or stored."""
    referee, start, digest = Referee(game), game.start, hashlib.sha256()
    count = size(start) if size(start) <= MOST_LISTED else FIRST_MOVES
    weights = prior.weights(start) if (prior := prior_of(game)) and not prior.is_uniform else ()
    labels = [game.label(position) for position in range(game.lo, game.lo + count)]
    outline = [game.lo, game.hi, str(game.objective), game.maximize, labels]
    digest.update(json.dumps([*outline, list(map(_text, weights))]).encode())
    moves = itertools.islice(referee.moves(start), count)
    for move, _, branches in referee.raw_choices(start, moves):  # in the rules' own order
        for answer, cost, after in branches:
            digest.update(f"{move} {answer} {_text(cost)} {after.lo} {after.hi}\n".encode())
    if isinstance(start.extra, int | str | tuple):  # such as the eggs, or where a walk begins
        digest.update(json.dumps(start.extra, default=lambda other: type(other).__name__).encode())
    return digest.hexdigest()


def _text(number: Number) -> str:
    return "inf" if is_infinite(number) else "{}/{}".format(*number.as_integer_ratio())
