"""For small whole prices: raise the budget one unit at a time, for every position at once.

Such prices tie so often that the search would have to look at the whole range for each no, and this
sweep is quicker. A *layer* holds, for one budget, the longest interval that fits it from each start
and to each end.
"""

import numpy as np

from minimax import clock
from minimax.jit.kernels import Vector, compiled
from minimax.solvers.priced.reach.probes import Probes

MAX_PRICE = 16  # limits memory: a layer is kept for each unit of the highest price
MAX_LOWER_BOUND = 64  # limits time: a layer is filled for each unit of the value


def suits_sweep(probes: Probes, lower_bound: int) -> bool:
    prices = probes.below.of
    is_small = lower_bound <= MAX_LOWER_BOUND and prices.max() <= MAX_PRICE
    return bool(probes.uniform and probes.free and is_small and prices.min() > 0)


def fill_layer(
    prices: Vector, gap: int, free: int, starts: Vector, ends: Vector, budget: int
) -> None:
    """For each position, find the longest intervals that end and start there and fit the budget."""
    layers, positions = ends.shape
    layer = budget % layers
    start, end = starts[layer], ends[layer]
    for k in range(positions):
        start[k], end[k] = max(0, k - free + 1), min(positions - 1, k + free - 1)
    for k, price in enumerate(prices):
        if price <= budget:
            # The layer of budget - price. The layers form a ring buffer.
            rest = layer - price + layers * (price > layer)
            lo = starts[rest, k - gap] if k >= gap else k
            hi = ends[rest, k + 1] if k + 1 < positions else k
            start[hi], end[lo] = min(start[hi], lo), max(end[lo], hi)
    for k in range(1, positions):  # a part of what fits fits too
        end[k] = max(end[k], end[k - 1])
        start[positions - 1 - k] = min(start[positions - 1 - k], start[positions - k])


def solve_by_sweep(probes: Probes, positions: int) -> tuple[int, list[int]]:
    """The cost of the whole range, and every optimal first probe."""
    prices, gap = probes.below.of, probes.gap
    starts, ends = np.empty((2, prices.max() + 1, positions), np.int32)
    game = prices, gap, probes.free, starts, ends
    fill, budget = compiled(fill_layer, *game, 0), 0
    fill(*game, budget)
    while ends[budget % len(ends), 0] < positions - 1:
        clock.check_deadline(f"the value is more than {budget} units")
        budget += 1
        fill(*game, budget)
    k = np.flatnonzero(prices <= budget)
    rest = (budget - prices[k]) % len(ends)
    below_fits = starts[rest, np.maximum(k - gap, 0)] == 0
    above_fits = ends[rest, np.minimum(k + 1, positions - 1)] == positions - 1
    return budget, k[below_fits & above_fits].tolist()
