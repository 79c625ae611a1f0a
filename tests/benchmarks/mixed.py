"""Mixed play, beside OpenSpiel's linear program where that takes the game."""

import importlib
import random
from importlib.util import find_spec

import games
import minimax
from examples.leduc import leduc
from examples.liars_dice import liars_dice
from tests.benchmarks.measuring import in_fresh_process, print_header, print_row
from tests.benchmarks.strong_peers import best


def random_matrix(size, in_floats):
    dice = random.Random(size)
    entry = (lambda: dice.uniform(-1, 1)) if in_floats else (lambda: dice.randint(-99, 99))
    return games.matrix([[entry() for _ in range(size)] for _ in range(size)])


GAMES = {  # how to make it, its name in OpenSpiel, and the values of exact to time
    "Leduc poker": (leduc, "leduc_poker", (False, True)),
    "liar's dice, 5 faces": (lambda: liars_dice(5), "liars_dice(dice_sides=5)", (False, True)),
    "liar's dice, 6 faces": (lambda: liars_dice(6), None, (True,)),
    "100 × 100 integers": (lambda: random_matrix(100, False), None, (True,)),
    "200 × 200 integers": (lambda: random_matrix(200, False), None, (True,)),
    "500 × 500 floats": (lambda: random_matrix(500, True), None, (False,)),
    "Goofspiel, 5 cards": (lambda: games.goofspiel(5), None, (True,)),
    "Goofspiel, 6 cards": (lambda: games.goofspiel(6), None, (False,)),
}


def ours(name, exact):
    for module in "highspy", "numpy", "psutil":  # imports are not counted
        importlib.import_module(module)
    game, solve = GAMES[name][0](), minimax.equilibrium
    return lambda: float(solve(game, exact=exact).value)


def by_open_spiel(name):
    import pyspiel
    from open_spiel.python.algorithms import sequence_form_lp

    game = pyspiel.load_game(name)
    return lambda: sequence_form_lp.solve_zero_sum_game(game)[0]


def report(unit):
    print_header("game", "numbers", "ours", "in T", "OpenSpiel, in floats", "ratio")
    for name, (_, own_name, kinds) in GAMES.items():
        peer = own_name and find_spec("cvxpy") and best(in_fresh_process, by_open_spiel, own_name)
        for exact in kinds:
            run = best(in_fresh_process, ours, name, exact)
            cells = [
                f"{run.seconds:.2f} s, {run.megabytes} MB",
                f"{run.seconds / unit:.2f}",
                "",
                "",
            ]
            if peer:
                assert abs(peer.result - run.result) < 1e-6
                cells[2] = f"{peer.seconds:.2f} s, {peer.megabytes} MB"
                cells[3] = f"{run.seconds / peer.seconds:.2f}"
            print_row(name, "fractions" if exact else "floats", *cells)
