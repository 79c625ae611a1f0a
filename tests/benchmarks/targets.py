"""The project's speed and memory targets. T is the plain triple loop's time at n = 500."""

import json
import subprocess
import sys
import tempfile
from fractions import Fraction
from itertools import pairwise
from pathlib import Path

import numpy as np

import games
import minimax
from tests.benchmarks.baselines import mean_loop, triple_loop
from tests.benchmarks.measuring import best_of, in_fresh_process, print_header, print_row, timed
from tests.benchmarks.own_games import own_guess
from tests.support.families import FAST, NOISY, family
from tests.support.replay import assert_worst_case

MILLION = 1_000_000


def warm_up():
    for name in "digits", "random walk":
        minimax.solve(games.guess(costs=family(name, 20_000)))


def solving(make, parameters, method="auto"):
    warm_up()
    return lambda: minimax.solve(make(**parameters), method).value


def solving_family(make, name, n):
    return solving(make, {"costs": family(name, n)}, "reach")


def solving_mean(n, has_equal_prices):
    costs, prior = np.random.default_rng(1).integers(1, 1000, (2, n))
    minimax.solve(games.guess(400, prior="uniform"))
    return lambda: (
        minimax.solve(games.guess(costs=1 if has_equal_prices else costs, prior=prior)).method
    )


def by_answer(n):
    k, rng = np.arange(1, n + 1), np.random.default_rng(1)
    times = [family("trend and noise", n, seed).astype(int) for seed in (1, 2)]
    return {
        "digits": rng.integers(1, 10, (2, n)),
        "uniform to 1,000": rng.integers(1, 1001, (2, n)),
        "k and 2k": (k, 2 * k),
        "noisy trends": (times[0], 3 * times[1]),
        "rising and falling": (k, k[::-1]),
    }


def report_targets(unit):
    print_header("what", "target", "measured")
    warm_up()
    for group in _small_games, _large_games, _means, _randomized, _command_line:
        for row in group(unit):
            print_row(*row)


def _small_games(unit):
    ours = best_of(20, lambda: minimax.solve(games.guess(500)))
    yield "guess, n = 500", "500 times faster than T", f"{unit / ours:,.0f} times"
    own = best_of(3, lambda: minimax.solve(own_guess(200), "memo"))
    ratio = own / best_of(3, lambda: triple_loop(200))
    yield "`memo` on a user's own rules, n = 200", "20 times the triple loop", f"{ratio:.1f} times"
    counted = (
        games.bisect(10**18),
        games.eggs(2**63 - 1, 63),
        games.guess(2_000_000, higher=5**0.5, lower=7**0.5),
    )
    slowest = max(best_of(3, lambda game=game: minimax.solve(game).play(12345)) for game in counted)
    yield "`count`: solve and play, up to n = 2⁶³", "under 1 s", f"{slowest:.3f} s"


def _large_games(unit):
    solve = minimax.solve
    tables = [games.bisect(good=good, bad=bad) for good, bad in by_answer(5000).values()]
    slowest = max(best_of(2, lambda game=game: solve(game, "heaps")) for game in tables)
    yield "`heaps`, prices by answer, n = 5,000; slowest of five", "1 T", f"{slowest / unit:.2f} T"
    k = np.arange(5000)
    hard = [
        games.guess(costs=1.03568 ** k[:920]),
        games.guess(costs=1.03568 ** (k % 950)),
        games.bisect(costs=1.0274 ** (k % 1250)),
        games.guess(costs=np.rint(1.03568 ** k[:920]).astype(int)),
        games.bisect(costs=np.rint(1.0274 ** (k % 1250)).astype(int)),
        *(
            games.bisect(good=good, bad=bad)
            for n in (400, 2000)
            for good, bad in by_answer(n).values()
        ),
        tables[-1],
    ]
    ratio = max(
        best_of(2, lambda g=g: solve(g)) / best_of(2, lambda g=g: solve(g, "heaps")) for g in hard
    )
    yield (
        "`auto` against `heaps`; worst of geometric and by-answer prices",
        "3 times",
        f"{ratio:.1f} times",
    )
    game = games.guess(100_000)
    tree, seconds = timed(lambda: solve(game).to_networkx())
    assert_worst_case(game, tree, 1275439)
    yield "the whole tree, n = 100,000, then replayed", "2 T", f"{seconds / unit:.2f} T"
    small, large = (
        in_fresh_process(solving, games.guess, {"n": n}).megabytes for n in (MILLION // 10, MILLION)
    )
    yield (
        "peak memory, n = 100,000 to 1,000,000",
        "12 times",
        f"{large / small:.1f} times ({small} to {large} MB)",
    )


def _means(unit):
    costs, prior = np.random.default_rng(1).integers(1, 1000, (2, 400)).tolist()
    total, plain = timed(lambda: mean_loop(costs, prior))
    assert minimax.solve(games.guess(costs=costs, prior=prior)).value == Fraction(total, sum(prior))
    ours = best_of(20, lambda: minimax.solve(games.guess(costs=costs, prior=prior)))
    yield "`Expected`, n = 400", "300 times the plain recurrence", f"{plain / ours:.0f} times"
    for n, has_equal_prices in (3000, False), (10_000, True):
        run = in_fresh_process(solving_mean, n, has_equal_prices)
        yield f"`{run.result}`, n = {n:,}", "60 s, 2 GB", f"{run.seconds:.1f} s, {run.megabytes} MB"


def _randomized(unit):
    minimax.solve_randomized(games.guess(30))
    for name, game, target in [
        ("Ballmer's game, n = 100", games.guess(100, costs=1, pay_for_hit=True), "1 s"),
        ("Ballmer's game, n = 256", games.guess(256, costs=1, pay_for_hit=True), "30 s"),
        ("classic costs, n = 100", games.guess(100), "3.3 s"),
    ]:
        mixed, seconds = timed(lambda game=game: minimax.solve_randomized(game))
        assert mixed.is_optimal
        yield f"randomised: {name}", target, f"{seconds:.2f} s"


def _command_line(unit):
    def python(*words):
        return subprocess.run([sys.executable, *map(str, words)], check=True, capture_output=True)

    extra = best_of(9, lambda: python("-m", "minimax", "solve", "guess", "n=10")) - best_of(
        9, lambda: python("-c", "")
    )
    yield "`minimax solve guess n=10`, beyond a bare interpreter", "0.4 s", f"{extra:.2f} s"
    with tempfile.TemporaryDirectory() as folder:
        table, clock = Path(folder, "builds.csv"), Path(folder, "clock")
        table.write_text(
            "".join(
                f"v{k},{x:.2f}\n" for k, x in enumerate(family("trend and noise, floats", MILLION))
            )
        )
        yield (
            "`read_table`, a million rows of decimals",
            "a few seconds",
            f"{timed(lambda: minimax.read_table(table))[1]:.1f} s",
        )
        times = family("trend and noise", 50_000).astype(int)
        for name, costs in (
            ("2% cached", np.where(np.arange(50_000) % 50 == 7, 5, times)),
            ("none cached", times),
        ):
            table.write_text("".join(f"c{k},{cost}\n" for k, cost in enumerate(costs)))
            clock.write_text("")
            # Every third probe is skipped, the first among them, so that the plan is made again.
            skip = f"date +%s.%N >> {clock}; [ $(($(wc -l < {clock}) % 3)) = 1 ] && exit 125"
            test = f"{skip}; [ $MINIMAX_POSITION -lt 31234 ]"
            found = python(
                "-m", "minimax", "run", "bisect", f"costs={table}", "--json", "--", "sh", "-c", test
            )
            assert json.loads(found.stdout)["lo"] <= 31234 <= json.loads(found.stdout)["hi"]
            pause = max(b - a for a, b in pairwise(map(float, clock.read_text().split())))
            yield (
                f"`minimax run`, 50,000 commits, {name}, with skips: longest pause",
                "1 s",
                f"{pause:.2f} s",
            )


def _cell(run, unit):
    return (
        "over the time allowed"
        if run is None
        else f"{run.seconds / unit:.2f} T, {run.megabytes} MB"
    )


def report_families(unit):
    print_header("costs", "n", "guess", "bisect")
    for names, n in (FAST, MILLION), (NOISY, MILLION // 10):
        for name in names:
            runs = (
                in_fresh_process(solving_family, make, name, n, repeat=2)
                for make in (games.guess, games.bisect)
            )
            print_row(name, f"{n:,}", *(_cell(run, unit) for run in runs))
    print()
    print_header("`good` and `bad` tables", "n = 10,000", "n = 50,000")
    for name in by_answer(2):
        tables = (
            dict(zip(("good", "bad"), by_answer(n)[name], strict=True)) for n in (10_000, 50_000)
        )
        runs = (in_fresh_process(solving, games.bisect, table, timeout=20) for table in tables)
        print_row(name, *(_cell(run, unit) for run in runs))


def report_noisy(unit):
    print_header("costs, n = 1,000,000", "guess, exact", "with `time_limit=10`: value, lower bound")
    warm_up()
    for name in "trend and noise", "flat and noise, floats", "random walk":
        run = in_fresh_process(solving_family, games.guess, name, MILLION, timeout=90)
        exact = (
            "over 90 s"
            if run is None
            else f"{run.result:.6g} in {run.seconds:.0f} s, {run.megabytes} MB"
        )
        rough = minimax.solve(games.guess(costs=family(name, MILLION)), time_limit=10)
        print_row(name, exact, f"{rough.value:.6g}, {rough.lower:.6g}")
