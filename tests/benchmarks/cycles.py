"""Games whose play comes back. T is the plain triple loop's time at n = 500."""

from importlib.util import find_spec

import games
import minimax
from tests.benchmarks.measuring import in_fresh_process, print_header, print_row
from tests.support.walks import frozen_lake, tangle, walk

CASES = {  # the game, whether it is exact, and the target in T
    "Pig to 100 in floats: 505,000 states": (lambda: games.pig(100), False, 0.4),
    "Pig to 20 in floats": (lambda: games.pig(20), False, None),
    "Pig to 20 in fractions": (lambda: games.pig(20), True, None),
    "Pig to 10 in fractions": (lambda: games.pig(10), True, 1),
    "won, drawn or lost: a million moves": (lambda: tangle(220_009), True, 2),
    "a fair walk on 4,000 cells, in fractions": (lambda: walk(4000, cost=1), True, None),
    "a slippery grid of 100 × 100, in floats": (lambda: frozen_lake(100, 0.1), False, None),
}


def solving(name):
    make, exact, _ = CASES[name]
    return lambda: float(minimax.solve(make(), exact=exact).value)


def pig_by_open_spiel(goal):
    """To within 1e-9 a step, which unlike our bound says nothing of the error that is left."""
    import pyspiel
    from open_spiel.python.algorithms.value_iteration import value_iteration

    game = pyspiel.load_game("pig", {"winscore": goal})
    return lambda: value_iteration(game, -1, 1e-9, cyclic_game=True)[str(game.new_initial_state())]


def report(unit):
    print_header("game", "value", "time", "in T", "peak memory")
    runs = {name: in_fresh_process(solving, name) for name in CASES}
    if find_spec("cvxpy") and find_spec("pyspiel"):
        runs["Pig to 20 by OpenSpiel's value iteration"] = in_fresh_process(pig_by_open_spiel, 20)
    for name, (value, seconds, megabytes) in runs.items():
        target = CASES[name][2] if name in CASES else None
        share = f"{seconds / unit:.2f}" + (f" (target {target})" if target else "")
        print_row(name, f"{value:.9g}", f"{seconds:.2f} s", share, f"{megabytes} MB")
