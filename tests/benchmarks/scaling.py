"""Time against n, and the largest n that each solver finishes in ten seconds."""

import importlib.util
import math
from functools import partial

import games
import minimax
from tests.benchmarks import peers
from tests.benchmarks.baselines import triple_loop
from tests.benchmarks.measuring import in_fresh_process, print_header, print_row

BUDGET = 10.0
PLOTTED_UP_TO = 10**7


def ours(method, n, **parameters):
    return minimax.solve(games.guess(n, **parameters), method, max_states=10**7).value


# name: (the solver, a size to warm up with, whether it solves the classic game)
SOLVERS = {
    "naive": (partial(ours, "naive"), 3, True),
    "table": (partial(ours, "table"), 3, True),
    "memo": (partial(ours, "memo"), 3, True),
    "heaps": (partial(ours, "heaps"), 400, True),
    "reach": (partial(ours, "reach"), 50_000, True),
    "count (equal costs)": (partial(ours, "count", costs=1), 3, False),
    "cubic (mean)": (partial(ours, "cubic", prior="uniform"), 400, False),
    "knuth (mean, equal costs)": (partial(ours, "knuth", costs=1, prior="uniform"), 400, False),
    "plain triple loop": (triple_loop, 3, True),
}
PEERS = {
    "OpenSpiel": (
        "open_spiel.python.algorithms.lp_solver",
        peers.openspiel,
        ["alpha-beta", "value iteration"],
    ),
    "easyAI": ("easyAI", peers.easyai, ["Negamax", "SSS", "DUAL"]),
}


def prepare(solve, warm_up, n):
    solve(warm_up)

    def work():
        try:
            return solve(n)
        except minimax.TooLarge:
            return None

    return work


def climb(solve, warm_up, is_classic):
    """(n, seconds) for growing n, and whether a stated limit ended the climb, not the clock."""
    points, n, too_large, is_limited = [], 4, math.inf, False
    while True:
        run = in_fresh_process(prepare, solve, warm_up, n, timeout=BUDGET)
        if run is None or run.result is None:
            too_large, is_limited = n, run is not None
        else:
            assert not is_classic or run.result == ours("auto", n)
            points.append((n, run.seconds))
        last, seconds = points[-1]
        if last >= 10**18 or too_large <= max(last + 1, 1.08 * last) or seconds > 0.85 * BUDGET:
            return points, is_limited
        n = min(_next_size(points), 10**18)
        if n >= too_large:
            n = int(math.sqrt(last * too_large) + 0.5)


def _next_size(points):
    """A size that should take several times as long, and less than the budget."""
    n, seconds = points[-1]
    if len(points) < 2:
        return 2 * n
    before, seconds_before = points[-2]
    power = max(math.log(seconds / seconds_before) / math.log(n / before), 0.5)
    growth = min(5, 0.93 * BUDGET / seconds) ** (1 / power)
    most = 1000 if n > PLOTTED_UP_TO else 1.4 if n < 30 else 4
    return max(n + 1, int(n * (most if n > PLOTTED_UP_TO else min(growth, most))))


def report(plot):
    curves = {}
    print_header("solver", "largest n in ten seconds", "seconds")

    def measure(name, *solver):
        points, is_limited = climb(*solver)
        n, seconds = points[-1]
        print_row(name, f"{n:,}" + " (just under its stated limit)" * is_limited, f"{seconds:.2g}")
        return points

    for name, solver in SOLVERS.items():
        curves[name] = measure(name, *solver)
    for peer, (module, solve, solvers) in PEERS.items():
        if importlib.util.find_spec(module) is None:
            print_row(peer, "not installed", "")
            continue
        tried = {s: measure(f"{peer}, {s}", partial(solve, solver=s), 3, True) for s in solvers}
        best = max(tried, key=lambda s: (tried[s][-1][0], -tried[s][-1][1]))
        curves[f"{peer}, {best}"] = tried[best]
    draw(curves, plot)


def draw(curves, path):
    from matplotlib import colormaps
    from matplotlib.figure import Figure

    figure = Figure(figsize=(10, 5), layout="constrained")
    axes = figure.subplots()
    colors = iter(colormaps["tab10"].colors)
    others = iter(["s", "^", "D"])
    for name, points in curves.items():
        shown = [(n, seconds) for n, seconds in points if n <= PLOTTED_UP_TO]
        is_ours = name in SOLVERS and name != "plain triple loop"
        style = (
            {"marker": "o", "color": next(colors)}
            if is_ours
            else {"marker": next(others), "color": "0.2", "linestyle": "--"}
        )
        axes.loglog(*zip(*shown, strict=True), label=name, markersize=4, **style)
    axes.axhline(BUDGET, color="0.6", linewidth=1)
    axes.set(xlabel="n", ylabel="seconds", title="The guessing game, solved exactly")
    axes.grid(alpha=0.25)
    figure.legend(loc="outside right center", frameon=False)
    figure.savefig(path)
