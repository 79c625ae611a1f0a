"""The built-in games. Each uses only the public names of ``minimax``, as yours would."""

from games.bisection import bisect
from games.egg_drop import eggs
from games.either_end import ends
from games.guessing import guess
from games.parallel_bisection import parallel
from games.travelling import travel

__all__ = ["bisect", "eggs", "ends", "guess", "parallel", "travel"]
