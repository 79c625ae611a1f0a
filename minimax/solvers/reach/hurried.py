"""A good strategy when there is no time to prove the best one.

A *blurred* search cuts a little more than each failure proves, so it is much quicker and its yeses
are still true. It picks the probes of the long intervals. The short ones below are played optimally.
"""

from typing import TypeAlias

from minimax.model import progress
from minimax.solvers.reach.probes import LOST, Probes
from minimax.solvers.reach.search import EXACT, Question
from minimax.solvers.reach.searcher import Interval, Searcher

Outline: TypeAlias = dict[Interval, int]
"""The probe for each long interval that play reaches."""

LONG = 64


def sides(probes: Probes, lo: int, hi: int, probe: int) -> list[tuple[int, int, int]]:
    """The price and the ends of each side that is not empty."""
    both = (probes.below.of, lo, probe - probes.gap), (probes.above.of, probe + 1, hi)
    return [(int(prices[probe]), first, last) for prices, first, last in both if first <= last]


def draft(searcher: Searcher, lo: int, hi: int, budget: int, blur: int) -> Outline | None:
    """An outline that aims at the budget, or None if the blur hides every probe that is allowed."""
    outline: Outline = {}
    waiting = [(lo, hi, budget)]
    while waiting:
        lo, hi, budget = waiting.pop()
        if hi - lo < max(LONG, searcher.probes.free):
            continue
        if len(outline) % 256 == 0:
            progress.report("finding a good strategy in the time left")
        amount, probe = searcher.ask(Question(lo, hi, budget, blur=blur))
        while amount > budget:  # a blurred search may step over the probes that it found before
            if amount >= LOST:
                return None
            budget = min(LOST - 1, max(amount, budget + budget // 4096))
            amount, probe = searcher.ask(Question(lo, hi, budget, blur=blur))
        outline[lo, hi] = probe
        for price, first, last in sides(searcher.probes, lo, hi, probe):
            waiting.append((first, last, budget - price))
    return outline


def cost_of(searcher: Searcher, outline: Outline, lo: int, hi: int) -> int:
    """What following the outline really costs."""
    dearest, ends, waiting = 0, [], [(0, lo, hi)]
    while waiting:
        paid, lo, hi = waiting.pop()
        if (probe := outline.get((lo, hi))) is None:
            ends.append((paid, lo, hi))
            continue
        dearest = max(dearest, paid + int(searcher.probes.hit[probe]))
        for price, first, last in sides(searcher.probes, lo, hi, probe):
            waiting.append((paid + price, first, last))
    for paid, lo, hi in sorted(ends, reverse=True):
        # Most ends can't raise the worst case, and one question shows that.
        room = min(dearest - paid, LOST - 1)
        is_open = hi - lo >= max(1, searcher.probes.free)
        if room < 0 or not is_open or searcher.ask(Question(lo, hi, room))[0] > room:
            dearest = max(dearest, paid + searcher.cost(lo, hi))
    return min(dearest, LOST)


def first_draft(searcher: Searcher, lo: int, hi: int) -> Outline:
    """Any valid outline, in linear time: the cheapest probe near each middle."""
    return draft(searcher, lo, hi, LOST - 1, EXACT) or {}


def best_draft(searcher: Searcher, lo: int, hi: int, seconds: float) -> tuple[int, Outline]:
    """The cheapest outline found in about that time, and its cost. There is always one."""
    with progress.unlimited():
        outline = first_draft(searcher, lo, hi)
        cost = cost_of(searcher, outline, lo, hi)
    try:
        with progress.limited_to(seconds):
            for blur in range(4, (hi - lo).bit_length()):
                with searcher.blurring():
                    budget = searcher.blurred_cost(lo, hi, min(cost, LOST - 1), blur)
                    better = draft(searcher, lo, hi, budget, blur)
                if better and (its_cost := cost_of(searcher, better, lo, hi)) < cost:
                    cost, outline = its_cost, better
    except progress.OutOfTime:
        pass
    return cost, outline
