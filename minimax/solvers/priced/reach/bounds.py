"""Precomputed upper and lower bounds on cost, for intervals that start at every position.

Level h of the tables is for intervals that need h probes in a row, so lengths roughly double from
one level to the next.
"""

from typing import NamedTuple, TypeAlias

import numpy as np

from minimax.jit.kernels import Vector, compiled, floor_log2, inlined
from minimax.solvers.priced.reach.probes import BELOW, LOST, Probes, least_price

Reply: TypeAlias = tuple[int, int, int]
UNKNOWN = -1  # stands for a reply's amount when the answer is not known


class Bounds(NamedTuple):
    upper: Vector  # [h, lo]: the cost of the perfectly balanced tree on span(h) positions from lo
    lower: Vector  # [h, lo]: a lower bound on the cost of the span(h - 1) + 1 positions from lo


@inlined
def span(probes: Probes, depth: int) -> int:
    """The most positions that ``depth`` probes in a row can search."""
    return ((probes.free + probes.gap) << depth) - probes.gap


@inlined
def least_depth(probes: Probes, lo: int, hi: int) -> int:
    """The fewest probes in a row that can finish ``lo..hi``, which must need at least one."""
    return floor_log2((hi - lo + probes.gap) // (probes.free + probes.gap)) + 1


@inlined
def upper_bound(probes: Probes, bounds: Bounds, lo: int, hi: int) -> int:
    h = least_depth(probes, lo, hi)
    bound: int = min(bounds.upper[h, lo], bounds.upper[h, max(0, hi + 1 - span(probes, h))])
    return bound


@inlined
def refute_by_bounds(
    probes: Probes, bounds: Bounds, start: int, h: int, budget: int, side: int
) -> Reply:
    """Reply no if ``lower[h, start]`` exceeds the budget, and otherwise UNKNOWN.

    The witness is halved for as long as one of its halves still exceeds the budget. ``side`` says
    on which side of the probe being tried the interval lies.
    """
    lower = bounds.lower
    if lower[h, start] <= budget:
        return UNKNOWN, 0, 0
    while h > 1:
        second = start + span(probes, h - 1) - span(probes, h - 2)
        far, near = (start, second) if side == BELOW else (second, start)
        if max(lower[h - 1, far], lower[h - 1, near]) <= budget:
            break
        h -= 1
        # A witness far from the probe being tried rules out more probes.
        start = far if lower[h, far] > budget else near
    return lower[h, start], start, start + span(probes, h - 1)


@inlined
def fill_upper(probes: Probes, upper: Vector, h: int) -> None:
    half, positions = span(probes, h - 1), upper.shape[1]
    for lo in range(positions):
        root, cost = lo + half - 1 + probes.gap, upper[h - 1, lo]
        if root < len(probes.hit):
            cost = probes.below.of[root] + cost if half else 0
            if half and root + 1 < positions:
                cost = max(cost, probes.above.of[root] + upper[h - 1, root + 1])
            cost = min(LOST, max(cost, probes.hit[root]))
        upper[h, lo] = cost


@inlined
def one_probe_bound(probes: Probes, lo: int) -> int:
    """A lower bound on the cost of the shortest interval from ``lo`` that needs a probe."""
    hit, last = probes.hit, lo + probes.free - 1
    if not probes.gap:
        return max(least_price(probes.below, lo, last), least_price(probes.above, lo, last))
    bound: int = hit[lo]
    if probes.free:
        bound = min(max(bound, probes.above.of[lo]), max(hit[lo + 1], probes.below.of[lo + 1]))
    return bound


@inlined
def fill_lower(probes: Probes, lower: Vector, h: int) -> None:
    width = span(probes, h - 1)
    for lo in range(lower.shape[1] - width):
        if h == 1:
            lower[h, lo] = one_probe_bound(probes, lo)
            continue
        # A probe in one half leaves the other half whole.
        second = lo + width - span(probes, h - 2)
        first_cost, second_cost = lower[h - 1, lo], lower[h - 1, second]
        in_first = least_price(probes.above, lo, second - 1) + second_cost
        in_second = least_price(probes.below, second, lo + width - 1 + probes.gap) + first_cost
        lower[h, lo] = min(LOST, max(first_cost, second_cost, min(in_first, in_second)))


def fill_level(probes: Probes, bounds: Bounds, h: int) -> None:
    fill_upper(probes, bounds.upper, h)
    fill_lower(probes, bounds.lower, h)


def build_bounds(probes: Probes) -> Bounds:
    positions = len(probes.hit) + 1 - probes.gap
    shape = max(0, least_depth(probes, 0, positions - 1)) + 1, positions
    bounds = Bounds(np.zeros(shape, np.int64), np.zeros(shape, np.int64))
    fill = compiled(fill_level, probes, bounds, 1)
    for h in range(1, shape[0]):
        fill(probes, bounds, h)
    return bounds
