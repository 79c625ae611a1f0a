"""Solving, proving, saving and verifying. T is the plain triple loop's time at n = 500."""

import tempfile
from pathlib import Path

import games
import minimax
from tests.benchmarks.measuring import in_fresh_process, print_header, print_row, timed
from tests.benchmarks.targets import warm_up

CASES = {
    "guess, n = 100,000 (target: 6 T and 20 MB)": lambda: games.guess(100_000),
    "guess, n = 1,000,000": lambda: games.guess(1_000_000),
    "guess with a uniform prior, n = 60": lambda: games.guess(60, prior="uniform"),
    "Pig to 20": lambda: games.pig(20),
}


def proving(name):
    warm_up()

    def work():
        game = CASES[name]()
        with tempfile.TemporaryDirectory() as folder:
            proof, path = minimax.solve(game).proof(), Path(folder) / "proof.json"
            proof.save(path)
            value, checking = timed(lambda: minimax.verify(game, path))
            assert value == proof.value
            return path.read_text().count("\n") - 2, path.stat().st_size, checking

    return work


def report(unit):
    print_header("game", "claims", "file", "all", "in T", "of which verify", "peak memory")
    for name in CASES:
        (claims, size, checking), seconds, megabytes = in_fresh_process(proving, name, timeout=600)
        times = f"{seconds:.1f} s", f"{seconds / unit:.2f}", f"{checking:.1f} s"
        print_row(name, f"{claims:,}", f"{size / 1e6:.1f} MB", *times, f"{megabytes} MB")
