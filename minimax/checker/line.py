"""The short proof of a search on a line.

It rests on one fact: with prices that are not negative, a part never costs more than the whole.
"""

import math
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

from minimax import clock
from minimax.checker.rules import exactly
from minimax.errors import ProofError, TooLarge, quoted
from minimax.model.amounts import show
from minimax.model.definition import Definition
from minimax.model.objectives.base import Picker
from minimax.model.price import price_tables
from minimax.model.proofs import IntervalClaim, LineProof
from minimax.model.state import State, size

MOST_POSITIONS = 5_000_000


def is_line_game(game: Definition) -> bool:
    """Whether it minimises the worst case, with a ready-made split and fixed prices."""
    search = game.line_search
    is_search = search and search.lives is None and not (search.hit and search.untestable)
    is_worst_case = game.picker is Picker.ADVERSARY and not game.maximize
    is_priced = price_tables(game.cost) and not callable(game.final)
    return bool(is_search and is_worst_case and is_priced)


def require_few_positions(count: int) -> None:
    if count > MOST_POSITIONS:
        raise TooLarge(
            f"A proof lists every probe, so it takes {MOST_POSITIONS:,} positions at most."
        )


class Line:
    """A probe k of ``lo..hi`` leaves ``lo..k - gap`` below it and ``k + 1..hi`` above it."""

    def __init__(self, game: Definition) -> None:
        search = game.line_search
        assert search
        self.game, self.form, self.gap = game, game.split_form, 1 if search.hit else 0
        require_few_positions(size(game.start))

        def price(probe: int, answer: str | None) -> Any:
            if probe in search.untestable:
                return math.inf
            return 0 if answer is None else exactly(game.cost(game.start, probe, answer))

        # The prices of each answer, by position from the game's first.
        self.below, self.above, self.hit = (
            [
                price(probe, answer)
                for probe in range(game.split_form.lo, game.split_form.hi + self.gap)
            ]
            for answer in (search.below, search.above, search.hit)
        )
        self.has_negative_price = min(self.below + self.above + self.hit, default=0) < 0


class Run(NamedTuple):
    """Consecutive probes that have the same claims on each side, and their largest amounts."""

    first: int
    last: int
    below: Any  # None if that answer can't be given
    above: Any


def check_line_proof(game: Definition, proof: LineProof) -> None:
    if not is_line_game(game) or (line := Line(game)).has_negative_price:
        raise ProofError("The proof is for a search with prices of 0 or more, unlike this game.")
    for number, claim in enumerate(proof.claims, 1):
        clock.check_deadline(f"{number:,} claims checked" if not number % 256 else None)
        if problem := _flaw(line, proof.claims, number):
            raise ProofError(f"Claim {number}, on {claim.lo}..{claim.hi}, fails: {problem}.")
    final, value = exactly(game.final), exactly(proof.value)
    least = exactly(proof.claims[-1].amount) if proof.claims else 0
    if final == math.inf or final + least < value:
        last = f"Claim {len(proof.claims)}, the last, doesn't show"
        shows = last if proof.claims else "No claim shows"
        raise ProofError(f"{shows} a cost of {show(proof.value)}.")
    if (paid := _most_paid(line, proof.strategy)) == math.inf or final + paid > value:
        raise ProofError(f"The claim that the strategy pays {show(proof.value)} at most is false.")


def _flaw(line: Line, claims: Sequence[IntervalClaim], number: int) -> str | None:
    lo, hi, amount, rests_on = claims[number - 1]
    if not line.form.lo <= lo <= hi <= line.form.hi or line.form.split.is_over(State(lo, hi)):
        return "the game has no such interval, or is over there"
    if not all(0 < other < number for other in rests_on):
        return "it rests on a claim that doesn't come before it"
    parts = [claims[other - 1] for other in rests_on]
    if not all(lo <= part.lo and part.hi <= hi for part in parts):
        return "it rests on a claim that is not within it"
    for first, last, below, above in runs(line, lo, hi, parts):
        at = slice(first - line.form.lo, last + 1 - line.form.lo)
        sides = [(line.below[at], below), (line.above[at], above), (line.hit[at], 0)]
        needs = [(prices, exactly(amount) - rest) for prices, rest in sides if rest is not None]
        if not any(min(prices) >= need for prices, need in needs):  # usually the whole run passes
            for k in range(last + 1 - first):
                if all(prices[k] < need for prices, need in needs):
                    return f"nothing shows that the probe {first + k} costs so much"
    return None


def runs(line: Line, lo: int, hi: int, parts: Sequence[IntervalClaim]) -> Iterator[Run]:
    """Every probe of ``lo..hi``, from low to high."""
    # A claim's interval lies below all probes from its `start` on, and above all before its `stop`.
    # The first item of each list, with the amount 0, marks where that answer is possible at all.
    starts = sorted([(lo + line.gap, 0), *((p.hi + line.gap, exactly(p.amount)) for p in parts)])
    stops = sorted([(hi, 0), *((part.lo, exactly(part.amount)) for part in parts)])
    most_below = [None, *accumulate((amount for _, amount in starts), max)]
    most_above = [None, *accumulate((amount for _, amount in reversed(stops)), max)][::-1]
    for first, stop in pairwise(sorted({lo, hi + line.gap, *(k for k, _ in starts + stops)})):
        below, above = (bisect_right(ends, (first, math.inf)) for ends in (starts, stops))
        yield Run(first, stop - 1, most_below[below], most_above[above])


def _most_paid(line: Line, strategy: Sequence[int]) -> Any:
    """Play the strategy against every answer, by the game's own split."""
    game, probes, most = line.game, iter(strategy), 0
    waiting = [(game.start, 0)]
    while waiting:
        state, paid = waiting.pop()
        if game.split_form.split.is_over(state):
            most = max(most, paid)
            continue
        probe = next(probes, None)
        if probe is None or probe not in game.split_form.split.moves(state):
            raise ProofError(f"The strategy has no probe that can be made in {quoted(state)}.")
        for answer, after in reversed(list(game.form.answers(state, probe, None).items())):
            if after.lo <= after.hi:
                if (cost := exactly(game.cost(state, probe, answer))) == math.inf:
                    return cost
                waiting.append((after, paid + cost))
    if next(probes, None) is not None:
        raise ProofError("The strategy has more probes than it makes.")
    return most
