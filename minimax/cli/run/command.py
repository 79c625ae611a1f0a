"""``minimax run``: follow the plan with a real command."""

import signal
import sys
from dataclasses import dataclass
from pathlib import Path

from minimax.api.playthrough import Playthrough
from minimax.api.solving import solve
from minimax.cli.report import print_json, standing
from minimax.cli.run.bisection import Bisection
from minimax.cli.run.journal import Journal, open_journal
from minimax.cli.run.probe import Result, probe
from minimax.cli.terminal import say, say_rows, tell, working
from minimax.errors import InputError, MinimaxError, TooLarge
from minimax.model.game import Game, names_of
from minimax.model.state import size
from minimax.views.wording import describe

MOST_SHOWN = 20
MOST_LISTED = 1_000_000


@dataclass(frozen=True)
class Runner:
    bisection: Bisection
    journal: Journal
    command: list[str]
    timeout: float | None

    def test(self, position: int) -> Result:
        label = self.bisection.game.label(position)
        tell(f"Testing {label}")
        result = probe(self.command, position, label, self.timeout)
        verdict = "timed out, so it is bad" if result.timed_out else f"is {result.verdict}"
        tell(f"{label} {verdict.replace('is skip', 'is skipped')} ({result.seconds:.1f} s)")
        return result

    def check_end(self) -> None:
        """A failed check is not recorded, so that it runs again once the command is mended."""
        bisection, game = self.bisection, self.bisection.game
        if any(map(bisection.is_end_check, self.journal.results)):
            return
        if names_of(game).is_nowhere(game.hi):
            tell("The last outcome is 'none', so there is no end to check.")
            return
        result = self.test(game.hi)
        if result.verdict != bisection.sought:
            found = "can't be tested" if result.verdict == "skip" else f"is {result.verdict}"
            raise MinimaxError(
                f"The last position, {result.label}, {found}, but the search assumes that it is "
                f"{bisection.sought}. Check the command, or give last_is_bad=false."
            )
        self.journal.record(result)

    def resume(self, run: Playthrough) -> Playthrough:
        for result in self.journal.results:
            try:
                run = self.bisection.after(run, result)
            except InputError as error:
                raise InputError(f"The journal doesn't fit the game: {error}") from error
        if self.journal.results:
            tell(f"Resuming after {len(self.journal.results)} recorded probes.")
        return run

    def finish(self, run: Playthrough) -> Playthrough:
        while not run.is_over:
            with working():
                position = run.move
            tell(standing(self.bisection.game, run))
            result = self.test(position)
            self.journal.record(result)
            run = self.bisection.after(run, result)
        return run


def run_plan(
    game: Game,
    command: list[str],
    *,
    journal_path: Path | None,
    find_fix: bool,
    check_ends: bool,
    timeout: float | None,
    as_json: bool,
) -> None:
    if timeout is not None and not 0 < timeout < float("inf"):
        raise InputError(f"--timeout is a number of seconds above 0, not {timeout}.")
    bisection = Bisection.of(game, find_fix)
    for ending in "SIGTERM", "SIGHUP":  # unwind, so that a running probe ends too
        if hasattr(signal, ending) and signal.getsignal(getattr(signal, ending)) == signal.SIG_DFL:
            signal.signal(getattr(signal, ending), lambda number, _: sys.exit(128 + number))
    with open_journal(journal_path, game, find_fix) as journal:
        runner = Runner(bisection, journal, command, timeout)
        with working():
            start = solve(game).playthrough()
        run = runner.resume(start)
        if check_ends:
            runner.check_end()
        run = runner.finish(run)
    if as_json:
        _print_json(game, run)
    else:
        _print_result(bisection, run, journal.results)


def _print_json(game: Game, run: Playthrough) -> None:
    lo, hi, _ = run.state
    if size(run.state) > MOST_LISTED:
        raise TooLarge(f"The result is {lo}..{hi}, too many positions to list in JSON.")
    print_json(lo=lo, hi=hi, labels=[game.label(k) for k in range(lo, hi + 1)], paid=run.paid)


def _print_result(bisection: Bisection, run: Playthrough, results: list[Result]) -> None:
    game, (lo, hi, _) = bisection.game, run.state
    if names_of(game).is_nowhere(lo):
        say(f"No position is {bisection.sought}: the outcome is none.")
    elif lo == hi:
        say(f"The first {bisection.sought} position is {game.label(lo)}.")
    elif size(run.state) <= MOST_SHOWN:
        labels = ", ".join(map(game.label, range(lo, hi + 1)))
        say(f"The first {bisection.sought} position is one of {labels}. No test tells them apart.")
    else:
        span = f"the {size(run.state):,} in {names_of(game).span(run.state)}"
        say(f"The first {bisection.sought} position is one of {span}. No test tells them apart.")
    midpoints = bisection.midpoints_cost(run, results)
    seconds = sum(result.seconds for result in results)
    would = (
        "might not have found it" if midpoints is None else f"would have paid {describe(midpoints)}"
    )
    say_rows(
        [
            ("paid", f"{describe(run.paid)} ({len(results)} tests, measured at {seconds:.1f} s)"),
            ("midpoints", would),
        ]
    )
    is_assumed = hi == game.hi and not names_of(game).is_nowhere(hi)
    if is_assumed and not any(map(bisection.is_end_check, results)):
        assumed = f"{game.label(hi)} was assumed to be {bisection.sought}"
        tell(f"{assumed}, not tested. --check-ends tests it.")
