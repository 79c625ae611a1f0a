"""A good strategy when there is no time to prove the best one.

A *blurred* search is an approximate one: after each failed probe it discards a few more probes than
the failure rules out. That makes it much quicker. Its noes may be wrong, but its yeses are still
true. The number ``blur`` sets how many more are discarded: the larger it is, the fewer.

The blurred search picks the probes of the long intervals, which form an *outline* of the strategy.
Shorter intervals are played optimally.
"""

from collections.abc import Callable
from functools import partial
from typing import TypeAlias

from minimax import clock
from minimax.solvers.priced.reach.probes import LOST, Probes
from minimax.solvers.priced.reach.search import Question
from minimax.solvers.priced.reach.searcher import Interval, Searcher

Outline: TypeAlias = dict[Interval, int]
"""The probe for each long interval that play reaches."""

Chooser: TypeAlias = Callable[[Question], tuple[int, int] | None]
"""Gives a probe for the question's interval, and the budget that it fits; or None."""

LONG = 256  # an outline covers only intervals of more positions than this


def sides(probes: Probes, lo: int, hi: int, probe: int) -> list[tuple[int, int, int]]:
    """``(price, lo, hi)`` for each interval that the probe leaves, unless it is empty."""
    both = (probes.below.of, lo, probe - probes.gap), (probes.above.of, probe + 1, hi)
    return [(int(prices[probe]), first, last) for prices, first, last in both if first <= last]


def draft(searcher: Searcher, lo: int, hi: int, budget: int, choose: Chooser) -> Outline | None:
    """Build an outline with ``choose``. Return None if it finds no probe for some interval."""
    outline: Outline = {}
    waiting = [(lo, hi, budget)]
    while waiting:
        lo, hi, budget = waiting.pop()
        if hi - lo < max(LONG, searcher.probes.free):
            continue
        if len(outline) % 256 == 0:
            clock.check_deadline("finding a good strategy in the time left")
        if (found := choose(Question(lo, hi, budget))) is None:
            return None
        outline[lo, hi], budget = found
        for price, first, last in sides(searcher.probes, lo, hi, outline[lo, hi]):
            waiting.append((first, last, budget - price))
    return outline


def near_middle(searcher: Searcher, question: Question) -> tuple[int, int] | None:
    """The cheapest probe close to the middle, or failing that any that finishes the game."""
    lo, hi = question.lo, question.hi
    middle, margin = (lo + hi) // 2, (hi - lo) // 64
    for window in (middle - margin, middle + margin), ():
        amount, probe = searcher.ask(Question(lo, hi, LOST - 1, *window))
        if amount < LOST:
            return probe, LOST - 1
    return None


def within_budget(searcher: Searcher, blur: int, question: Question) -> tuple[int, int] | None:
    """A probe and the budget that it fits, or None.

    A blurred search may miss a probe that fits, so the budget is raised slightly until one is
    found.
    """
    budget = question.budget
    while budget < LOST:
        amount, probe = searcher.ask(question._replace(budget=budget, blur=blur))
        if amount <= budget:
            return probe, budget
        budget = max(amount, budget + budget // 4096)
    return None


def cost_of(searcher: Searcher, outline: Outline, lo: int, hi: int) -> int:
    """The exact worst-case cost of following the outline, and playing optimally where it ends."""
    costliest, ends, waiting = 0, [], [(0, lo, hi)]
    while waiting:
        paid, lo, hi = waiting.pop()
        if (probe := outline.get((lo, hi))) is None:
            ends.append((paid, lo, hi))
            continue
        costliest = max(costliest, paid + int(searcher.probes.hit[probe]))
        for price, first, last in sides(searcher.probes, lo, hi, probe):
            waiting.append((paid + price, first, last))
    for paid, lo, hi in sorted(ends, reverse=True):
        # Most of these intervals can't raise the worst case. One question shows that, which is
        # quicker than finding their exact cost.
        room = min(costliest - paid, LOST - 1)
        is_open = hi - lo >= max(1, searcher.probes.free)
        if room < 0 or not is_open or searcher.ask(Question(lo, hi, room))[0] > room:
            costliest = max(costliest, paid + searcher.cost(lo, hi))
    return min(costliest, LOST)


def best_draft(searcher: Searcher, lo: int, hi: int, seconds: float) -> tuple[int, Outline]:
    """The cost of the cheapest outline found in about ``seconds``, and that outline.

    There is always a result, because the first outline is made with no time limit.
    """
    # Growing the table of short intervals takes seconds, and pays off only in a long search.
    searcher.grows_short_table = False
    with clock.unlimited():
        outline = draft(searcher, lo, hi, LOST - 1, partial(near_middle, searcher)) or {}
        cost = cost_of(searcher, outline, lo, hi)
    try:
        with clock.limited_to(seconds):
            for blur in range(3, (hi - lo).bit_length()):
                with searcher.blurring():
                    budget = searcher.blurred_cost(lo, hi, min(cost, LOST - 1), blur)
                    better = draft(searcher, lo, hi, budget, partial(within_budget, searcher, blur))
                if better and (its_cost := cost_of(searcher, better, lo, hi)) < cost:
                    cost, outline = its_cost, better
    except clock.OutOfTime:
        pass
    return cost, outline
