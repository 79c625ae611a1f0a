"""Games from tests, with building the table on the clock."""

import contextlib
import io
import os
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import games
import minimax
from tests.benchmarks.measuring import best_of, in_fresh_process, print_header, print_row
from tests.support.word_lists import wordle_lists

ZOO = (
    Path(os.environ.get("MINIMAX_DATA", Path(__file__).parents[3] / "shared" / "data")) / "zoo.csv"
)
MASTERMIND = {  # pegs, colours, prior and time limit; and the target
    "Mastermind 4 × 6, worst case": ((4, 6, None, None), "1 T"),
    "its mean at 4 × 4": ((4, 4, "uniform", None), "1 T"),
    "its mean at 3 × 6": ((3, 6, "uniform", None), "2 T"),
    "its mean at 4 × 6": ((4, 6, "uniform", None), "60 T"),
    "its mean at 4 × 7, with a limit of 5 s": ((4, 7, "uniform", 5), "within 3% of 4.676"),
}


def mastermind(pegs, colours, prior, limit):
    return lambda: float(
        minimax.solve(games.mastermind(pegs, colours, prior=prior), time_limit=limit).value
    )


def wordle():
    lists = wordle_lists()
    return lambda: float(minimax.solve(games.wordle(*lists, prior="uniform", first="salet")).value)


def wordle_by_doddle():
    """Its search tries a few guesses in each state, so it proves nothing."""
    import numpy
    from doddle import Doddle

    numpy.bool8 = numpy.bool_  # which it needs, and numpy 2 has dropped

    def search():
        with contextlib.redirect_stdout(io.StringIO()), contextlib.redirect_stderr(io.StringIO()):
            return Doddle(size=5).tree_search("SALET").mean()

    return search


def report(unit):
    minimax.solve(games.mastermind(4, 4))  # so that nothing is compiled on the clock
    print_header("game", "value", "time", "in T", "peak memory", "target")
    cases = [(name, mastermind, sizes, target) for name, (sizes, target) in MASTERMIND.items()]
    if find_spec("doddle"):
        cases.append(("Wordle's mean after salet", wordle, (), "6 T, 1 GB"))
        cases.append(("the same by Doddle's `tree_search`", wordle_by_doddle, (), ""))
    for name, prepare, arguments, target in cases:
        if run := in_fresh_process(prepare, *arguments, timeout=300):
            figures = f"{run.seconds:.2f} s", f"{run.seconds / unit:.2f}", f"{run.megabytes} MB"
            print_row(name, f"{run.result:.4f}", *figures, target)
        else:
            print_row(name, "cut off at 300 s", "", "", "", target)
    for words in ("goal=type", "ignore=type", "ignore=type prior=uniform") if ZOO.exists() else ():
        command = [
            sys.executable,
            "-m",
            "minimax",
            "solve",
            "diagnose",
            f"table={ZOO}",
            *words.split(),
        ]
        seconds = best_of(3, lambda c=command: subprocess.run(c, check=True, capture_output=True))
        print_row(f"the zoo from the command line, {words}", "", f"{seconds:.2f} s", "", "", "1 s")
