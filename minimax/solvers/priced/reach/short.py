"""The textbook dynamic-programming table, for short intervals only, where it beats searching.

With noisy prices, most questions are about intervals of a few hundred positions. The table is
filled for many starts at once with vector instructions, in 32 bits. Prices too large for that lose
their low bits. An entry then gives a close lower and upper bound, and a budget between the two
needs a search.
"""

from typing import NamedTuple

import numpy as np

from minimax import clock
from minimax.jit.kernels import Vector, compiled, inlined
from minimax.jit.threads import thread_pool
from minimax.solvers.priced.reach.bounds import UNKNOWN, Reply
from minimax.solvers.priced.reach.probes import BELOW, LOST, Probes

CAP = (1 << 30) - 1  # entries are capped here, so that the sum of two fits 32 bits
BLOCK = 512  # starts filled together; their rows stay in the processor's cache
BLOCKS_A_JOB = 16


class Short(NamedTuple):
    costs: Vector  # [lo, hi - lo]: the cost of lo..hi, with prices shifted right by ``shift`` bits
    shift: int


NO_TABLE = Short(np.zeros((0, 0), np.int32), 0)


@inlined
def reply_from_short(short: Short, lo: int, hi: int, budget: int, side: int) -> Reply:
    costs, shift = short
    cost, most = costs[lo, hi - lo] + 0, budget >> shift
    if cost <= most:
        # The shift took less than one table unit off each price, and a line of play has at most one
        # probe per position.
        upper = (cost + (hi - lo + 1 if shift else 0)) << shift
        return upper if cost < CAP and upper <= budget else UNKNOWN, 0, 0
    # Shrink the witness first at the end nearer the probe being tried, which rules out more probes.
    if side == BELOW:
        hi = _earliest_end(costs, lo, hi, most)
    lo = _latest_start(costs, lo, hi, most)
    if side != BELOW:
        hi = _earliest_end(costs, lo, hi, most)
    return (costs[lo, hi - lo] + 0) << shift, lo, hi


@inlined
def _earliest_end(costs: Vector, lo: int, hi: int, most: int) -> int:
    stride = 1
    while stride:
        if hi - stride >= lo and costs[lo, hi - stride - lo] > most:
            hi, stride = hi - stride, 2 * stride
        else:
            stride >>= 1
    return hi


@inlined
def _latest_start(costs: Vector, lo: int, hi: int, most: int) -> int:
    stride = 1
    while stride:
        if lo + stride <= hi and costs[lo + stride, hi - lo - stride] > most:
            lo, stride = lo + stride, 2 * stride
        else:
            stride >>= 1
    return lo


@inlined
def _try_probe(best: Vector, prices: Vector, first: int, below: Vector, above: Vector) -> None:
    """For every start at once, lower ``best`` to the cost of one probe if that is less."""
    to_below, to_above, hit = prices[0, first:], prices[1, first:], prices[2, first:]
    for x in range(len(best)):
        sides = max(np.int32(to_below[x] + below[x]), np.int32(to_above[x] + above[x]))
        best[x] = min(best[x], max(sides, hit[x]))


def fill_blocks(
    costs: Vector, prices: Vector, gap: int, free: int, starts: tuple[int, int], by_size: Vector
) -> None:
    positions, longest = costs.shape
    for first in range(starts[0], starts[1], BLOCK):
        reach = min(positions - first, BLOCK + longest)
        by_size[0] = -CAP  # an empty side can't be the answer, so this cancels its price
        for size in range(1, longest + 1):
            best = by_size[size, : max(0, reach - size + 1)]
            best[:] = 0 if size <= free else CAP
            for k in range(size - 1 + gap if size > free else 0):
                below, above = by_size[k + 1 - gap], by_size[size - k - 1, k + 1 :]
                _try_probe(best, prices, first + k, below, above)
        for x in range(min(reach, BLOCK)):
            for size in range(1, min(longest, reach - x) + 1):
                costs[first + x, size - 1] = by_size[size, x]


def build_short(probes: Probes, longest: int) -> Short:
    """The table of all intervals of up to ``longest`` positions, filled on every core."""
    wide = np.stack([probes.below.of, probes.above.of, probes.hit])
    costliest = int(wide.max(initial=0, where=wide < LOST))
    shift = max(0, (costliest * (longest.bit_length() + 1)).bit_length() - CAP.bit_length())
    prices = np.minimum(wide >> shift, CAP).astype(np.int32)
    positions = len(probes.hit) + 1 - probes.gap
    costs = np.empty((positions, longest), np.int32)
    game = costs, prices, probes.gap, probes.free
    fill = compiled(fill_blocks, *game, (0, 0), costs)

    def job(first: int) -> None:
        # One more column, for the empty side above the last position.
        by_size = np.empty((longest + 1, BLOCK + longest + 1), np.int32)
        fill(*game, (first, min(positions, first + BLOCK * BLOCKS_A_JOB)), by_size)

    with thread_pool() as pool:
        for _ in pool.map(job, range(0, positions, BLOCK * BLOCKS_A_JOB)):
            clock.check_deadline(f"solving every interval of up to {longest} positions")
    return Short(costs, shift)
