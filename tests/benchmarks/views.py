"""The views and sweeps, solving included."""

import tempfile
from functools import partial
from pathlib import Path

import games
from minimax import Game, State, WinLose, solve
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


def listing_pig(as_file):
    import pandas

    solution = solve(games.pig(100), exact=False)
    solve(games.pig(40), exact=False).states()  # so that our kernels are loaded

    def write():
        with tempfile.TemporaryDirectory() as folder:
            solution.draw(Path(folder, "s.csv"), view="table")

    return write if as_file else lambda: pandas.DataFrame(solution.states()).empty


def mapping(objective, suffix):
    """A piece walks down a board of 1,000 × 1,000, by steps of which some depend on its cell."""

    def walk(cell):
        x, y = cell
        for step, (a, b) in enumerate([(1, 0), (0, 1), (1 + y % 3, 2)]):
            if a <= x and b <= y:
                yield step, (x - a, y - b)

    terms = {"players": 2, "objective": WinLose()} if objective == "wins" else {"cost": 1}

    def write(solution):
        with tempfile.TemporaryDirectory() as folder:
            solution.draw(Path(folder, f"s{suffix}"), view="table")

    write(solve(Game.from_moves((399, 399), walk, **terms)))  # so that the kernels are loaded
    return partial(write, solve(Game.from_moves((999, 999), walk, **terms)))


BEYOND_SOLVING = {
    "`states()` of Pig to 100, into a DataFrame": (listing_pig, False),
    "its table as .csv": (listing_pig, True),
    "a map of a million states, of who wins, .png": (mapping, "wins", ".png"),
    "a map of a million states, of the best moves, .png": (mapping, "moves", ".png"),
}


def report(unit):
    print_header("guessing game", "seconds", "T", "file")
    for name, case in CASES.items():
        size, seconds, _ = in_fresh_process(*case, repeat=2)
        print_row(name, f"{seconds:.2f}", f"{seconds / unit:.2f}", size or "")
    print()
    print_header("beyond solving", "seconds", "T", "peak memory")
    for name, case in BEYOND_SOLVING.items():
        _, seconds, megabytes = min((in_fresh_process(*case) for _ in range(2)), key=lambda r: r[1])
        print_row(name, f"{seconds:.2f}", f"{seconds / unit:.2f}", f"{megabytes} MB")
