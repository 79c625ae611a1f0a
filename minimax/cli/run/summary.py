"""What a finished run reports: the culprit, the cost, and the reasons to doubt it."""

from collections.abc import Iterator, Sized

from minimax.cli.report import print_json, voice_of
from minimax.cli.run.bisection import Bisection
from minimax.cli.run.journal import Journal
from minimax.cli.run.probe import Result
from minimax.cli.terminal import say, say_rows, tell
from minimax.errors import TooLarge
from minimax.model.amounts import add
from minimax.model.game import rules_of
from minimax.model.state import size

MOST_SHOWN = 20
MOST_LISTED = 1_000_000


def tests(results: Sized) -> str:
    return f"{len(results)} test{'s' * (len(results) != 1)}"


def print_summary(bisection: Bisection, journal: Journal, as_json: bool) -> None:
    doubts = [*_doubts(bisection, journal), *journal.doubts]
    if as_json:
        _print_json(bisection, doubts)
    else:
        say(_culprit(bisection))
        say_rows(list(_costs(bisection, journal.results)))
    for doubt in doubts:
        (tell if as_json else say)(doubt)
    if _rests_on_the_end(bisection):
        assumed = f"{bisection.game.label(bisection.game.hi)} was assumed to be {bisection.sought}"
        tell(f"{assumed}, not tested. --check-ends tests it.")


def _rests_on_the_end(bisection: Bisection) -> bool:
    game, hi = bisection.game, bisection.run.state.hi
    return (
        hi == game.hi
        and not rules_of(game).form.names.is_nowhere(hi)
        and not bisection.is_end_checked
    )


def _print_json(bisection: Bisection, doubts: list[str]) -> None:
    run, (lo, hi, _) = bisection.run, bisection.run.state
    if size(run.state) > MOST_LISTED:
        raise TooLarge(f"The result is {lo}..{hi}, too many positions to list in JSON.")
    labels = list(map(bisection.game.label, range(lo, hi + 1)))
    skips = {"paid_for_skips": bisection.paid_for_skips} if bisection.skipped else {}
    warnings = {"warnings": doubts} if doubts else {}
    print_json(lo=lo, hi=hi, labels=labels, paid=run.paid, **skips, **warnings)


def _culprit(bisection: Bisection) -> str:
    names, state = rules_of(bisection.game).form.names, bisection.run.state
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
    describe = voice_of(bisection.game).for_scripts
    paid, seconds = bisection.run.paid, sum(result.seconds for result in results)
    yield "paid", f"{describe(paid)} ({tests(results)}, measured at {seconds:.1f} s)"
    if bisection.skipped:
        more = bisection.paid_for_skips
        count = sum(result.position in bisection.skipped for result in results)
        in_all = describe(add(paid, more))
        yield (
            "skipped",
            f"{count} of those tests, which cost {describe(more)} more: {in_all} in all",
        )
    if (midpoints := bisection.midpoints_cost()) is None:
        yield "midpoints", "might not have found it"
    else:
        yield "midpoints", f"would have paid {describe(midpoints)}"


def _doubts(bisection: Bisection, journal: Journal) -> Iterator[str]:
    verdicts, (lo, hi, _) = bisection.verdicts.values(), bisection.run.state
    heard = {result.verdict for result in verdicts}
    passed = {result.position for result in journal.results if result.verdict == "good"}
    afresh = f" Remove {journal.name} before you try again." if journal.name else ""
    if heard and "good" not in heard:
        yield (
            f"No test passed{f' {bisection.repeat} times' if passed else ''}, so this may be wrong."
            " Likely causes: the test is missing or broken, the good end is bad too, or the ends"
            f" are reversed.{afresh}"
        )
    elif heard and "bad" not in heard and bisection.sought == "good":
        yield (
            "No test failed, so this may be wrong. Likely causes: the test misses the fault, the "
            f"bad end is good too, or the ends are reversed.{afresh}"
        )
    deciding = [result for result in verdicts if lo - 1 <= result.position <= hi]
    if late := [result for result in deciding if result.timed_out]:
        yield f"This result rests on a timeout, at {_listed(late)}. The test may only be slow."
    if crashes := [result for result in deciding if result.crashed]:
        yield f"This result rests on a crash, at {_listed(crashes)}, which may have another cause."
    is_open = {True: lo == bisection.game.lo, False: _rests_on_the_end(bisection)}
    judged = (result for result in journal.dropped if result.verdict != "skip")
    if beyond := [result for result in judged if is_open[result.verdict == bisection.sought]]:
        yield (
            "The culprit may lie outside the range: this result is at its end, and the journal has "
            f"verdicts that say otherwise, at {_listed(beyond)}."
        )
    if flaky := [r for r in verdicts if r.verdict == "bad" and r.position in passed]:
        yield f"The test both passed and failed at {_listed(flaky)}. A higher --repeat is surer."


def _listed(results: list[Result]) -> str:
    labels = [result.label for result in results]
    return ", ".join(labels[:MOST_SHOWN]) + (", …" if labels[MOST_SHOWN:] else "")
