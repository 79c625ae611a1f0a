"""Tiny intervals, which make up most of a strategy's tree, are each solved by one small table."""

from minimax.jit.kernels import Vector
from minimax.solvers.priced.reach.probes import LOST


def solve_tiny(
    below: Vector, above: Vector, hit: Vector, gap: int, free: int, lo: int, hi: int, table: Vector
) -> int:
    """The cost of ``lo..hi``. Afterwards ``table[-1]`` holds the cost of each first probe."""
    for size in range(1, hi - lo + 2):
        for start in range(hi - lo + 2 - size):
            best = 0 if size <= free else LOST
            for k in range(size - 1 + gap if size > free else 0):
                probe = lo + start + k
                cost = hit[probe]
                if k >= gap:
                    cost = max(cost, below[probe] + table[k + 1 - gap, start])
                if k + 1 < size:
                    cost = max(cost, above[probe] + table[size - k - 1, start + k + 1])
                table[-1, k] = cost
                best = min(best, cost)
            table[size, start] = best
    value: int = table[hi - lo + 1, 0]
    return value
