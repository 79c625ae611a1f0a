"""The built-in games. Each uses only the public names of ``minimax``, as yours would."""

from games.bisection import bisect
from games.bowling import kayles
from games.code_breaking import mastermind
from games.egg_drop import eggs
from games.either_end import ends
from games.fault_finding import diagnose
from games.guess_who import race
from games.guessing import guess
from games.kuhn_poker import kuhn
from games.parallel_bisection import parallel
from games.payoff_matrix import matrix
from games.peak_search import peak
from games.pig_dice import pig
from games.sealed_bids import goofspiel
from games.stone_game import stones
from games.travelling import travel
from games.word_guessing import wordle

__all__ = [
    "bisect",
    "diagnose",
    "eggs",
    "ends",
    "goofspiel",
    "guess",
    "kayles",
    "kuhn",
    "mastermind",
    "matrix",
    "parallel",
    "peak",
    "pig",
    "race",
    "stones",
    "travel",
    "wordle",
]
