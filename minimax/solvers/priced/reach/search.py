"""The search's main loop, on an explicit stack of open questions so that it can be resumed."""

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

EXACT = 62  # the value of ``blur`` for an exact search: so large that no extra probe is dropped
FRESH = -1  # the value of ``depth`` for a question on which no work has been done yet


class Knowledge(NamedTuple):
    probes: Probes
    bounds: Bounds
    short: Short
    memo: Replies


class Question(NamedTuple):
    """Does ``lo..hi`` fit the budget?

    If ``first <= last``, the first probe must be one of ``first..last``.
    """

    lo: int
    hi: int
    budget: int
    first: int = 0
    last: int = -1
    # For an approximate search: each failure drops (hi - lo) >> blur more probes than it rules out.
    # A yes is then still a proof, but a no is not.
    blur: int = EXACT


@inlined
def look_up(known: Knowledge, lo: int, hi: int, budget: int, side: int) -> Reply:
    """The reply from the tables or the memo, with the amount UNKNOWN if they don't have it.

    Of several noes, take the one whose witness is furthest from the probe being tried, since it
    rules out the most probes.
    """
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
    """The reply when a probe's price alone is over budget.

    Any position on that side is then a witness. Take one just beyond the window.
    """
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
        # Mark every probe as covered, so that no other window is opened.
        frame.seen_first, frame.seen_last = question.lo, question.hi


def search(
    known: Knowledge, stack: Vector, question: Question, depth: int, max_steps: int
) -> tuple[int, int, int, int]:
    """Work on a question. Return the reply's amount, a probe that fits, the depth and the steps.

    The search pauses after ``max_steps`` steps or when the memo is full, and the amount is then
    UNKNOWN. To resume, call again with the depth that was returned.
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
            # With a restricted first probe, a no says nothing about the interval itself.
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
                # The stack can't overflow: each interval is shorter than its parent's.
                if not is_first_look:
                    depth += 1
                    open_frame(stack[depth], probes.gap, lo, hi, budget)
                continue
        take_reply(probes, frame, reply, question.blur)
    return UNKNOWN, NO_PROBE, depth, steps
