"""The views and sweeps, solving included."""

import tempfile
from pathlib import Path

import games
from minimax import State, solve
from minimax.api.sweeping import sweep
from tests.benchmarks.measuring import in_fresh_process, print_header, print_row
from tests.benchmarks.own_games import own_guess


def drawing(n, view, suffix, make=games.guess):
    def draw(n):
        with tempfile.TemporaryDirectory() as folder:
            solve(make(n)).draw(path := Path(folder, f"s{suffix}"), view=view)
            return f"{path.stat().st_size / 1000:,.0f} kB"

    draw(301)  # so that nothing is compiled or imported on the clock
    return lambda: draw(n)


def weighing(n, is_together):
    def one_by_one():
        solution = solve(games.guess(n))
        for k in range(2, n):
            solution.value_of(State(k, n))
            solution.value_of(State(1, n + 1 - k))

    solve(games.guess(301)).options()
    solve(games.guess(301), "heaps")
    return (lambda: solve(games.guess(n)).options() and None) if is_together else one_by_one


def sweeping(n, may_share):
    return lambda: list(sweep(games.guess, range(1, n + 1), solve, may_share)) and None


CASES = {
    "`profile`, n = 100,000, .svg": (drawing, 100_000, "profile", ".svg"),
    "`table`, n = 1,000, .png": (drawing, 1_000, "table", ".png"),
    "`table`, n = 1,000, .csv": (drawing, 1_000, "table", ".csv"),
    "`table`, n = 1,000, .png, a user's own rules": (drawing, 1_000, "table", ".png", own_guess),
    "`options()`, n = 5,000": (weighing, 5_000, True),
    "the same values, longest interval first": (weighing, 5_000, False),
    "`options`, n = 100,000, sampled, .svg": (drawing, 100_000, "options", ".svg"),
    "the explorer, n = 10,000": (drawing, 10_000, "tree", ".html"),
    "the sweep n = 1..200": (sweeping, 200, True),
    "the same, each game alone": (sweeping, 200, False),
}


def report(unit):
    print_header("guessing game", "seconds", "T", "file")
    for name, case in CASES.items():
        size, seconds, _ = in_fresh_process(*case, repeat=2)
        print_row(name, f"{seconds:.2f}", f"{seconds / unit:.2f}", size or "")
