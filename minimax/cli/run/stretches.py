"""Where to test once skips suggest a stretch of broken positions."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from minimax.model.amounts import Number
from minimax.model.state import State, size

FEWEST_SKIPS = 2  # one may be alone, and then the plan does best
ENCLOSED_ODDS = 8  # against a position between two skips being testable
MOST_GAPS = 3  # to compare by price
NARROWEST = Fraction(1, 8)  # beside the best gap, so that cheap broken builds are no lure


class Gap(NamedTuple):
    """Untested positions between skips, or between a skip and an end."""

    promise: Fraction  # how many, discounted by the chance that they are broken too
    far_part: State  # those a stride or more from any skip


def jump(
    state: State, skipped: Iterable[int], offer: Callable[[State], tuple[int, Number] | None]
) -> int | None:
    """A position away from the skips, or None to leave it to the plan.

    ``offer`` gives the plan's move for a part of the state, with its price. Of the widest gaps'
    offers, the one with the least price per position wins.
    """
    skips = sorted(position for position in skipped if state.lo <= position < state.hi)
    if len(skips) < FEWEST_SKIPS:
        return None
    offers: list[tuple[Fraction, int]] = []
    least = Fraction(0)
    for promise, far_part in sorted(_gaps(state, skips), key=lambda gap: -gap.promise):
        if promise < least or len(offers) == MOST_GAPS:
            break
        if found := offer(far_part):
            position, price = found
            offers.append((Fraction(price) / promise, position))
            least = max(least, promise * NARROWEST)
    return min(offers, key=lambda offer: offer[0])[1] if offers else None


def _gaps(state: State, skips: list[int]) -> Iterable[Gap]:
    stride = 2 ** min(len(skips) - 1, size(state).bit_length())
    for before, after in pairwise([state.lo - 1, *skips, state.hi]):
        if width := after - before - 1:
            skip_below, skip_above = before >= state.lo, after < state.hi
            is_enclosed = skip_below and skip_above
            margin = min(stride, width // 4)
            lo, hi = before + 1 + margin * skip_below, after - margin * skip_above
            promise = Fraction(width, ENCLOSED_ODDS if is_enclosed else 1)
            yield Gap(promise, state._replace(lo=lo, hi=hi))
