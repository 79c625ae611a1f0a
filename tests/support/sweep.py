"""The optimum for whole prices above zero, by raising the budget. It shares no code with reach."""

import numpy as np


def value_by_sweep(below, above, three_way):
    below, above, gap = np.asarray(below), np.asarray(above), int(three_way)
    probes = np.arange(len(below))
    n = len(below) + 1 - gap
    kept = int(max(below.max(), above.max())) + 1
    leftmost, rightmost = np.empty((2, kept, n), np.int32)
    has_below, has_above = probes >= gap, probes + 1 < n
    for budget in range(n * kept):
        pays_below, pays_above = has_below & (below <= budget), has_above & (above <= budget)
        lo = leftmost[(budget - below) % kept, np.maximum(probes - gap, 0)]
        hi = rightmost[(budget - above) % kept, np.minimum(probes + 1, n - 1)]
        lo, hi = np.where(pays_below, lo, probes), np.where(pays_above, hi, probes)
        usable = slice(None) if three_way else pays_below & pays_above
        left, right = np.arange(n, dtype=np.int32), np.arange(n, dtype=np.int32)
        np.minimum.at(left, hi[usable], lo[usable].astype(np.int32))
        np.maximum.at(right, lo[usable], hi[usable].astype(np.int32))
        leftmost[budget % kept] = np.minimum.accumulate(left[::-1])[::-1]
        rightmost[budget % kept] = np.maximum.accumulate(right)
        if rightmost[budget % kept, 0] == n - 1:
            return budget
    raise AssertionError("no budget is enough")
