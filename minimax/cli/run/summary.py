"""What a finished run reports: the culprit, the cost, and the reasons to doubt it."""

from collections.abc import Iterator, Sized

from minimax.cli.report import print_json
from minimax.cli.run.bisection import Bisection
from minimax.cli.run.journal import Journal
from minimax.cli.run.probe import Result
from minimax.cli.terminal import say, say_rows, tell
from minimax.errors import TooLarge
from minimax.model.amounts import add
from minimax.model.game import names_of
from minimax.model.state import size
from minimax.views.wording import describe

MOST_SHOWN = 20
MOST_LISTED = 1_000_000


def tests(results: Sized) -> str:
    return f"{len(results)} test{'s' * (len(results) != 1)}"


def print_summary(bisection: Bisection, journal: Journal, as_json: bool) -> None:
    doubts = [*_doubts(bisection, journal.results), *journal.doubts]
    if as_json:
        for doubt in doubts:
            tell(doubt)
        _print_json(bisection, doubts)
        return
    say(_culprit(bisection))
    say_rows(list(_costs(bisection, journal.results)))
    for doubt in doubts:
        say(doubt)
    game, hi = bisection.game, bisection.run.state.hi
    if hi == game.hi and not names_of(game).is_nowhere(hi) and not bisection.is_end_checked:
        assumed = f"{game.label(hi)} was assumed to be {bisection.sought}"
        tell(f"{assumed}, not tested. --check-ends tests it.")


def _print_json(bisection: Bisection, doubts: list[str]) -> None:
    run, (lo, hi, _) = bisection.run, bisection.run.state
    if size(run.state) > MOST_LISTED:
        raise TooLarge(f"The result is {lo}..{hi}, too many positions to list in JSON.")
    labels = list(map(bisection.game.label, range(lo, hi + 1)))
    skips = {"paid_for_skips": bisection.paid_for_skips} if bisection.skipped else {}
    warnings = {"warnings": doubts} if doubts else {}
    print_json(lo=lo, hi=hi, labels=labels, paid=run.paid, **skips, **warnings)


def _culprit(bisection: Bisection) -> str:
    names, state = names_of(bisection.game), bisection.run.state
    if names.is_nowhere(state.lo):
        return f"No position is {bisection.sought}: the outcome is none."
    if state.lo == state.hi:
        return f"The first {bisection.sought} position is {names.position(state.lo)}."
    if size(state) <= MOST_SHOWN:
        suspects = ", ".join(map(names.position, range(state.lo, state.hi + 1)))
    else:
        suspects = f"the {size(state):,} in {names.span(state)}"
    return f"The first {bisection.sought} position is one of {suspects}. No test tells them apart."


def _costs(bisection: Bisection, results: list[Result]) -> Iterator[tuple[str, str]]:
    paid, seconds = bisection.run.paid, sum(result.seconds for result in results)
    yield "paid", f"{describe(paid)} ({tests(results)}, measured at {seconds:.1f} s)"
    if bisection.skipped:
        more, count = bisection.paid_for_skips, len(bisection.skipped)
        in_all = describe(add(paid, more))
        yield (
            "skipped",
            f"{count} of those tests, which cost {describe(more)} more: {in_all} in all",
        )
    if (midpoints := bisection.midpoints_cost()) is None:
        yield "midpoints", "might not have found it"
    else:
        yield "midpoints", f"would have paid {describe(midpoints)}"


def _doubts(bisection: Bisection, results: list[Result]) -> Iterator[str]:
    verdicts, (lo, hi, _) = bisection.verdicts.values(), bisection.run.state
    heard = {result.verdict for result in verdicts}
    passed = {result.position for result in results if result.verdict == "good"}
    if heard and "good" not in heard:
        yield (
            f"No test passed{f' {bisection.repeat} times' if passed else ''}, so this may be wrong."
            " Likely causes: the test is missing or broken, the good end is bad too, or the ends"
            " are reversed."
        )
    elif heard and "bad" not in heard and bisection.sought == "good":
        yield (
            "No test failed, so this may be wrong. Likely causes: the test misses the fault, the "
            "bad end is good too, or the ends are reversed."
        )
    if late := [r for r in verdicts if r.timed_out and lo - 1 <= r.position <= hi]:
        yield f"This result rests on a timeout, at {_listed(late)}. The test may only be slow."
    if flaky := [r for r in verdicts if r.verdict == "bad" and r.position in passed]:
        yield f"The test both passed and failed at {_listed(flaky)}. A higher --repeat is surer."


def _listed(results: list[Result]) -> str:
    labels = [result.label for result in results]
    return ", ".join(labels[:MOST_SHOWN]) + (", …" if labels[MOST_SHOWN:] else "")
