"""The built-in games. Each uses only the public names of ``minimax``, as yours would."""

from games.bisection import bisect
from games.bowling import kayles
from games.egg_drop import eggs
from games.either_end import ends
from games.guess_who import race
from games.guessing import guess
from games.parallel_bisection import parallel
from games.peak_search import peak
from games.pig_dice import pig
from games.stone_game import stones
from games.travelling import travel

__all__ = [
    "bisect",
    "eggs",
    "ends",
    "guess",
    "kayles",
    "parallel",
    "peak",
    "pig",
    "race",
    "stones",
    "travel",
]
