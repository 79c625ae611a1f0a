"""Where to test after a skip, since the neighbours of a skipped position are probably broken too.

The strategy is asked for its move in the parts of the interval that lie between skips. The move
that promises the most information for its price wins.
"""

import heapq
import math
from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from minimax.model.amounts import Number
from minimax.model.state import State, size

SMALL = 32  # with up to this many positions left and only one skip, follow the strategy
STRIDES = 50  # each skip adds 1/50 of the interval to the distance that is suspect
# Two skips may be in one broken stretch, so a test between them is less likely to work.
ENCLOSED = 0.7
PARTS_ASKED = 4


class Offer(NamedTuple):
    """A position, and its price if the culprit is there or earlier, and if it is later."""

    position: int
    if_reached: Number
    if_later: Number


def jump(
    state: State, skipped: Iterable[int], offer_in: Callable[[State], Offer | None]
) -> int | None:
    """A position away from the skips, or None to leave the choice to the strategy."""
    skips = sorted(position for position in skipped if state.lo <= position < state.hi)
    if not skips or (len(skips) == 1 and size(state) <= SMALL):
        return None

    def promise(position: int, nearest_skips: list[int]) -> float:
        """The bits that a verdict there gives, times a guess at the chance of getting one."""
        distances = (STRIDES * abs(position - skip) for skip in nearest_skips)
        chance = math.prod(far / (far + len(skips) * size(state)) for far in distances)
        chance *= ENCLOSED if len(nearest_skips) == 2 else 1
        return chance * _entropy((position - state.lo + 1) / size(state))

    def promise_of_middle(part: tuple[int, int, list[int]]) -> float:
        lo, hi, nearest_skips = part
        return promise((lo + hi - 1) // 2, nearest_skips)

    price_per_bit = {}
    for lo, hi, nearest in heapq.nlargest(PARTS_ASKED, _parts(state, skips), promise_of_middle):
        offer = offer_in(state._replace(lo=lo, hi=hi))
        if offer and (bits := promise(offer.position, nearest)):
            price_per_bit[offer.position] = _mean_price(state, offer) / Fraction(bits)
    return min(price_per_bit, key=price_per_bit.__getitem__, default=None)


def _parts(state: State, skips: list[int]) -> Iterator[tuple[int, int, list[int]]]:
    """Each interval that holds no skip, and its halves, with the skips on either side."""
    for before, hi in pairwise([state.lo - 1, *skips, state.hi]):
        if (lo := before + 1) < hi:
            nearest = [skip for skip in (before, hi) if state.lo <= skip < state.hi]
            yield lo, hi, nearest
            if lo < (middle := (lo + hi) // 2):
                yield from ((lo, middle, nearest), (middle, hi, nearest))


def _entropy(chance: float) -> float:
    return -sum(share * math.log2(share) for share in (chance, 1 - chance) if share)


def _mean_price(state: State, offer: Offer) -> Fraction:
    reached = Fraction(offer.position - state.lo + 1, size(state))
    return reached * Fraction(offer.if_reached) + (1 - reached) * Fraction(offer.if_later)
