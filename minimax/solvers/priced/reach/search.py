"""The stack of open questions. It pauses when told to, and goes on where it stopped."""

from typing import NamedTuple

from minimax.jit.kernels import Vector, inlined, prefetch
from minimax.solvers.priced.reach.bounds import (
    UNKNOWN,
    Bounds,
    Reply,
    least_depth,
    refute_by_bounds,
    span,
    upper_bound,
)
from minimax.solvers.priced.reach.frame import (
    NO_PROBE,
    SCOUTING,
    Frame,
    choose_probe,
    next_question,
    open_frame,
    open_window,
    side_price,
    take_reply,
)
from minimax.solvers.priced.reach.probes import BELOW, Probes
from minimax.solvers.priced.reach.replies import IS_FULL, NO_TO, YES_FROM, Replies, recall, remember
from minimax.solvers.priced.reach.short import Short, reply_from_short

EXACT = 62  # as a blur: nothing extra is cut
FRESH = -1  # as a depth: the question is yet to be opened


class Knowledge(NamedTuple):
    probes: Probes
    bounds: Bounds
    short: Short
    memo: Replies


class Question(NamedTuple):
    """Does ``lo..hi`` fit the budget? If ``first <= last``: with one of those probes to begin?"""

    lo: int
    hi: int
    budget: int
    first: int = 0
    last: int = -1
    blur: int = EXACT  # each failure cuts (hi - lo) >> blur more probes, so only a yes is proof


@inlined
def look_up(known: Knowledge, lo: int, hi: int, budget: int, side: int) -> Reply:
    """The reply, if tables or the memo have it; of noes, the one furthest from the probe."""
    probes, bounds, short, memo = known
    if hi - lo < probes.free:
        return 0, lo if side == BELOW else hi, lo if side == BELOW else hi
    if lo == hi:
        return probes.hit[lo], lo, hi
    if hi - lo < short.costs.shape[1]:
        reply = reply_from_short(short, lo, hi, budget, side)
        if reply[0] != UNKNOWN:
            return reply
    h = least_depth(probes, lo, hi)
    starts = lo, hi - span(probes, h - 1)
    # The search mostly waits for memory, so fetch all that may be read at once.
    prefetch(memo.staircases, 4 * lo + YES_FROM, 0)
    prefetch(memo.staircases, 4 * hi + NO_TO, 0)
    for start in starts:
        prefetch(bounds.lower, h, start)
    upper = upper_bound(probes, bounds, lo, hi)
    if upper <= budget:
        return upper, 0, 0
    best = UNKNOWN, 0, 0
    for by_end in (False, True):
        reply = recall(memo, lo, hi, budget, by_end)
        if UNKNOWN < reply[0] <= budget:
            return reply
        best = further(best, reply, side)
    for start in starts:
        best = further(best, refute_by_bounds(probes, bounds, start, h, budget, side), side)
    return best


@inlined
def further(best: Reply, other: Reply, side: int) -> Reply:
    is_further = other[2] < best[2] if side == BELOW else other[1] > best[1]
    return other if other[0] != UNKNOWN and (best[0] == UNKNOWN or is_further) else best


@inlined
def price_alone_fails(probes: Probes, frame: Frame) -> Reply:
    """Where a probe's price is over budget, one position just beyond the window is a witness."""
    if frame.side == BELOW:
        position = max(frame.lo, frame.first - probes.gap)
    else:
        position = min(frame.hi, frame.last + 1)
    return 0, position, position


@inlined
def open_root(frame: Frame, gap: int, question: Question) -> None:
    open_frame(frame, gap, question.lo, question.hi, question.budget)
    if question.first <= question.last:
        open_window(frame, question.first, question.last)
        frame.seen_first, frame.seen_last = question.lo, question.hi  # so no strip will open


def search(
    known: Knowledge, stack: Vector, question: Question, depth: int, max_steps: int
) -> tuple[int, int, int, int]:
    """Work on a question: (the reply's amount, a probe that fits, the depth, the steps taken).

    The amount is UNKNOWN after ``max_steps`` or when the memo is full. Call again with that depth.
    """
    probes, memo = known.probes, known.memo
    if depth == FRESH:
        depth = 0
        open_root(stack[0], probes.gap, question)
    steps = 0
    while steps < max_steps and not memo.usage[IS_FULL]:
        steps += 1
        frame = stack[depth]
        is_refuted = frame.probe == NO_PROBE and not choose_probe(probes, frame)
        if is_refuted or not frame.unproven:
            reply = frame.least if is_refuted else frame.cost, frame.hull_lo, frame.hull_hi
            if depth or question.first > question.last:
                remember(memo, frame.lo, frame.hi, frame.budget, reply)
            if depth == 0:
                return reply[0], frame.probe, FRESH, steps
            depth -= 1
            frame = stack[depth]
        else:
            lo, hi = next_question(probes, frame)
            budget = frame.budget - side_price(probes, frame)
            is_first_look = frame.unrecalled and frame.mode != SCOUTING
            if budget < 0:
                reply = price_alone_fails(probes, frame)
            elif is_first_look or frame.mode == SCOUTING:
                reply = look_up(known, lo, hi, budget, frame.side)
            else:
                reply = UNKNOWN, 0, 0
            if is_first_look:
                frame.unrecalled &= ~frame.side
            if reply[0] == UNKNOWN:
                if not is_first_look:  # each question is shorter than the last, so frames suffice
                    depth += 1
                    open_frame(stack[depth], probes.gap, lo, hi, budget)
                continue
        take_reply(probes, frame, reply, question.blur)
    return UNKNOWN, NO_PROBE, depth, steps
