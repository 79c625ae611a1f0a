"""The probes' prices, indexed so that the cheapest probe of any range is found in O(1)."""

from typing import NamedTuple

import numpy as np

from minimax.jit.kernels import Vector, compiled, floor_log2, inlined

LOST = 1 << 61  # the price of a forbidden probe, and the value of a lost interval
BELOW, ABOVE = 1, 2  # the sides of a probe, as bits


class PriceIndex(NamedTuple):
    """A sparse table for range-minimum queries on prices.

    ``of[k]`` is the price of probe k, and ``cheapest[h, k]`` is the cheapest of the 2ʰ probes that
    start at k.
    """

    of: Vector
    cheapest: Vector


class Probes(NamedTuple):
    """Probe k of ``lo..hi`` leaves ``lo..k - gap`` below it and ``k + 1..hi`` above it."""

    gap: int
    free: int  # an interval of this many positions or fewer costs nothing
    # True if each probe costs the same for the answers below and above, and no more for a hit. A
    # probe then has just one price that matters.
    uniform: bool
    below: PriceIndex
    above: PriceIndex
    both: PriceIndex  # both sides' prices added up, which gives the order in which probes are tried
    hit: Vector


@inlined
def cheaper(prices: Vector, first: int, second: int) -> int:
    """The cheaper of two probes.

    A tie goes to the probe k for which k + 1 has more trailing zero bits, like the taller mark on a
    ruler. That makes a range of equal prices split evenly.
    """
    taller = (first + 1) & ~first > (second + 1) & ~second
    wins = (prices[first] < prices[second]) | ((prices[first] == prices[second]) & taller)
    return first if wins else second


@inlined
def cheapest(prices: PriceIndex, first: int, last: int) -> int:
    h = floor_log2(last - first + 1)
    return cheaper(
        prices.of, prices.cheapest[h, first] + 0, prices.cheapest[h, last + 1 - (1 << h)] + 0
    )


@inlined
def least_price(prices: PriceIndex, first: int, last: int) -> int:
    price: int = prices.of[cheapest(prices, first, last)]
    return price


def fill_level(prices: PriceIndex, h: int) -> None:
    shorter, half = prices.cheapest[h - 1], 1 << (h - 1)
    for k in range(len(prices.of) - 2 * half + 1):
        prices.cheapest[h, k] = cheaper(prices.of, shorter[k], shorter[k + half])


def index_prices(of: Vector) -> PriceIndex:
    prices = PriceIndex(of, np.empty((max(1, len(of).bit_length()), len(of)), np.int32))
    prices.cheapest[0] = np.arange(len(of))
    fill = compiled(fill_level, prices, 1)
    for h in range(1, len(prices.cheapest)):
        fill(prices, h)
    return prices


def index_probes(gap: int, free: int, below: Vector, above: Vector, hit: Vector) -> Probes:
    if np.array_equal(below, above) and (hit <= below).all():
        one = index_prices(below)
        return Probes(gap, free, True, one, one, one, hit)
    both = np.maximum(below, hit) + np.maximum(above, hit)
    return Probes(gap, free, False, *map(index_prices, (below, above, both)), hit)  # type: ignore[call-arg]
