"""A user's own rules: each in a fresh process, with compiling on the clock."""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import games
import minimax
from tests.benchmarks.measuring import in_fresh_process, print_header, print_row, timed
from tests.benchmarks.own_games import EXAMPLES, RACES, example, numbers, own_guess

TRIPLE_LOOP_IN_C = """
#include <stdio.h>
#define N 2000
static long long value[N + 2][N + 2];
int main(void) {
    for (int length = 2; length <= N; length++)
        for (int lo = 1, hi = length; hi <= N; lo++, hi++) {
            long long best = 1LL << 60;
            for (int k = lo; k <= hi; k++) {
                long long a = value[lo][k - 1], b = value[k + 1][hi], total = k + (a > b ? a : b);
                if (total < best) best = total;
            }
            value[lo][hi] = best;
        }
    printf("%lld", value[1][N]);
}
"""
# Games of every size around that at which compiling begins to pay.
BORDERLINE = {
    "guess": (own_guess, range(55, 85, 7)),
    "travel": (lambda n: games.travel(costs=numbers(n)), range(35, 65, 7)),
    "stones": (lambda n: games.stones(numbers(n)), range(100, 300, 50)),
    "ends": (lambda n: games.ends(numbers(n)), range(150, 350, 50)),
    "kayles": (games.kayles, range(150, 350, 50)),
    "race": (games.race, range(26, 40, 4)),
    "guess with a prior": (
        lambda n: own_guess(n).replace(objective=minimax.Expected()),
        range(64, 80, 8),
    ),
    "boxes": (lambda n: example("remove_boxes", "boxes")(numbers(n, 4)), range(40, 72, 8)),
}


def row(n, top=100):
    return ",".join(map(str, numbers(n, top)))


def contest_sizes():
    """Each as (name, size, arguments, standard input)."""
    yield "stones", 3000, ["stones", "values=-"], row(3000)
    yield "stones that remain", 1000, ["stones", "values=-", "score=left"], row(1000)
    yield "stones, up to three", 50_000, ["stones", "values=-", "most=3", "ends=left"], row(50_000)
    for name, n, top in (
        ("lighter_part.py:lighter", 500, 100),
        ("slimes.py:slimes", 400, 100),
        ("balloons.py:balloons", 300, 100),
        ("remove_boxes.py:boxes", 100, 3),
    ):
        yield name.split(":")[1], n, [f"{EXAMPLES / name}", f"row={row(n, top)}"], ""
    text = "".join("abc"[k - 1] for k in numbers(100, 3))
    yield "printer", 100, [f"{EXAMPLES / 'strange_printer.py:printer'}", f"text={text}"], ""
    yield "kayles", 1000, ["kayles", "n=1000"], ""


def racing(name):
    make, _, n, _ = RACES[name]
    return solving(make(n))


def looping(name):
    _, loop, n, _ = RACES[name]
    return lambda: loop(n)


def borderline(name, n, method):
    return solving(BORDERLINE[name][0](n), method)


def large_guess():
    return solving(own_guess(2000))


def solving(game, method="auto"):
    return lambda: minimax.solve(game, method).value


def quickest(count, prepare, *arguments):
    return min(
        (in_fresh_process(prepare, *arguments) for _ in range(count)), key=lambda m: m.seconds
    )


def report():
    print_header("game", "n", "plain Python", "ours", "times faster", "target", "peak memory")
    for name, (_, _, n, target) in RACES.items():
        plain, ours = quickest(2, looping, name), quickest(5, racing, name)
        assert plain.result == ours.result
        times = (f"{run.seconds:.2f} s" for run in (plain, ours))
        ratio = f"{plain.seconds / ours.seconds:.1f}"
        print_row(name, f"{n:,}", *times, ratio, target, f"{ours.megabytes} MB")
    if shutil.which("gcc"):
        _against_c()
    print()
    print_header("from the command line", "size", "time")
    for name, n, arguments, given in contest_sizes():
        command = [sys.executable, "-m", "minimax", "solve", *arguments]
        seconds = min(_run(command, given.replace(",", "\n"))[1] for _ in range(3))
        print_row(name, f"{n:,}", f"{seconds:.2f} s")
    print()
    print_header("game", "most that `auto` loses to `memo`", "at n")
    for name, (_, sizes) in BORDERLINE.items():
        losses = []
        for n in sizes:
            auto, memo = (quickest(2, borderline, name, n, m).seconds for m in ("auto", "memo"))
            losses.append((auto - memo, n))
        print_row(name, f"{max(losses)[0]:.2f} s", max(losses)[1])


def _against_c():
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder) / "loop"
        _run(["gcc", "-O2", "-x", "c", "-o", program, "-"], TRIPLE_LOOP_IN_C)
        value, seconds = min((_run([program], "") for _ in range(2)), key=lambda run: run[1])
    ours = quickest(2, large_guess)
    assert ours.result == int(value)
    times = f"{seconds:.2f} s in C", f"{ours.seconds:.2f} s", f"{seconds / ours.seconds:.1f}"
    print_row("guess as a user's own rules", "2,000", *times, 1, f"{ours.megabytes} MB")


def _run(command, given):
    return timed(
        lambda: subprocess.check_output(command, input=given, text=True, stderr=subprocess.DEVNULL)
    )
