"""``minimax run``: follow the strategy with a real command."""

import signal
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from minimax.cli.report import standing, voice_of
from minimax.cli.run.bisection import Bisection, answers_of
from minimax.cli.run.journal import Journal, open_journal
from minimax.cli.run.probe import Probe, Result
from minimax.cli.run.repeats import decisive
from minimax.cli.run.summary import print_summary, tests
from minimax.cli.terminal import tell, working
from minimax.errors import InputError, MinimaxError
from minimax.model.game import Game, rules_of
from minimax.model.state import size

VERDICT_WORDS = {"good": "good", "bad": "bad", "skip": "skipped"}


@dataclass(frozen=True)
class Runner:
    bisection: Bisection
    journal: Journal
    probe: Callable[[int, str], Result]

    def resume(self) -> None:
        bisection = self.bisection
        if self.journal.results:
            tell(f"Resuming after {len(self.journal.results)} recorded probes.")
        self._finish_repeats()
        for verdict, runs in self._decided():
            if verdict.position == bisection.game.hi and verdict.verdict != "skip":
                self._require_sought(verdict)
            try:
                bisection.hear(verdict, runs)
            except InputError as error:
                advice = "Delete the line that is wrong, or give another journal."
                raise InputError(f"The journal doesn't fit the game: {error} {advice}") from error
        for doubt in () if bisection.run.is_over else self.journal.doubts:
            tell(doubt)  # warn before more tests run; the summary repeats it

    def _decided(self) -> list[tuple[Result, int]]:
        """Each verdict in the journal, and the number of runs that it took."""
        by_position: dict[int, list[Result]] = {}
        for result in self.journal.results:
            by_position.setdefault(result.position, []).append(result)
        found = (
            (decisive(runs, self.bisection.repeat), len(runs)) for runs in by_position.values()
        )
        return [(verdict, runs) for verdict, runs in found if verdict]

    def _finish_repeats(self) -> None:
        """Finish the tests that the journal shows to have passed, but fewer than ``repeat`` times.

        Start with the one nearest the culprit, since its verdict may make the others needless.
        """
        sought, end = self.bisection.sought, self.bisection.game.hi
        while True:
            verdicts = {result.position: result.verdict for result, _ in self._decided()}
            undecided = {result.position for result in self.journal.results} - {end, *verdicts}
            for position, verdict in verdicts.items():
                if verdict != "skip":
                    undecided = {k for k in undecided if (k < position) == (verdict == sought)}
            if not undecided:
                return
            self._decide(max(undecided) if sought == "bad" else min(undecided))

    def check_end(self) -> None:
        """Test the last position.

        A failed check is not recorded, so it runs again on the next try.
        """
        bisection, game = self.bisection, self.bisection.game
        if bisection.is_end_checked:
            return
        if rules_of(game).form.names.is_nowhere(game.hi):
            tell("The last outcome is 'none', so there is no end to check.")
            return
        results = list(self._test(game.hi, earlier=[]))
        self._require_sought(results[-1])
        for result in results:
            self.journal.record(result)
        bisection.hear(results[-1])

    def finish(self) -> None:
        while not self.bisection.run.is_over:
            self.bisection.hear(*self._decide(self._next_position()))

    def _decide(self, position: int) -> tuple[Result, int]:
        earlier = [result for result in self.journal.results if result.position == position]
        for result in self._test(position, earlier):
            self.journal.record(result)
            earlier.append(result)
        return earlier[-1], len(earlier)

    def _next_position(self) -> int:
        game, run = self.bisection.game, self.bisection.run
        with working():
            jump = self.bisection.jump()
            position: int = run.move if jump is None else jump
        if jump is None:
            tell(standing(game, run))
        else:  # the strategy's bound on the remaining cost doesn't hold after a jump
            possible = f"{rules_of(game).form.names.span(run.state)} ({size(run.state):,})"
            paid = voice_of(game).for_scripts(run.paid)
            tell(f"Possible: {possible}; paid {paid}; keeping away from the skips.")
        return position

    def _test(self, position: int, earlier: list[Result]) -> Iterator[Result]:
        """Run the command until there is a verdict, which is the last result's."""
        label, repeat = self.bisection.game.label(position), self.bisection.repeat
        results = list(earlier)
        while not decisive(results, repeat):
            tell(f"Testing {label}" + (f" ({len(results) + 1} of {repeat})" if repeat > 1 else ""))
            results.append(result := self.probe(position, label))
            yield result
            cause = "timed out, so it " if result.timed_out else ""
            verdict = f"{cause}is {VERDICT_WORDS[result.verdict]}"
            outcome = verdict if decisive(results, repeat) else "passed"
            tell(f"{label} {outcome} ({result.seconds:.1f} s)")

    def _require_sought(self, end: Result) -> None:
        sought = self.bisection.sought
        if end.verdict == sought:
            return
        found = "can't be tested" if end.verdict == "skip" else f"is {end.verdict}"
        other_way = {
            "good": " To find the first position that passes, give --find-fix.",
            "bad": " To find the first position that fails, leave out --find-fix.",
        }
        raise MinimaxError(
            f"The last position, {end.label}, {found}, but the search assumes that it is {sought}. "
            f"Check the command, or give last_is_bad=false.{other_way.get(end.verdict, '')}"
        )


def run_plan(
    game: Game,
    probe: Probe,
    *,
    journal_path: Path | None,
    find_fix: bool,
    check_ends: bool,
    repeat: int,
    as_json: bool,
) -> None:
    for ending in "SIGTERM", "SIGHUP":  # unwind, so that a running probe ends too
        if hasattr(signal, ending) and signal.getsignal(getattr(signal, ending)) == signal.SIG_DFL:
            signal.signal(getattr(signal, ending), lambda number, _: sys.exit(128 + number))
    answers_of(game)  # refuse an unsuitable game before a journal is created
    with open_journal(journal_path, game, find_fix, probe.command) as journal:
        try:
            with working():
                bisection = Bisection(game, find_fix, repeat)
            runner = Runner(bisection, journal, probe)
            journal.results = list(map(probe.reread, journal.results))
            runner.resume()
            if check_ends:
                runner.check_end()
            runner.finish()
        except KeyboardInterrupt:
            tell(f"\nInterrupted after {tests(journal.results)}. {_how_to_resume(journal_path)}")
            raise
    print_summary(bisection, journal, as_json)


def _how_to_resume(journal_path: Path | None) -> str:
    if journal_path is None:
        return "Nothing was saved: to be able to resume, give --journal FILE."
    return f"To resume from {journal_path}, run the same command again."
