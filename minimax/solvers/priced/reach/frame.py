"""One open question: which probe to try next, and what a reply about one of its sides rules out.

The package's docstring defines *question*, *reply*, *side*, *fits* and *witness*.

A *frame* holds the state of the work on one question. Its *window* is the range of probes now being
considered, which are tried cheapest first. The first window is the middle third of the interval.

The *hull* is the smallest interval that contains all the witnesses met so far. A probe outside the
hull leaves all of the hull on one side, and can't help. So each later window is a *strip*: a range
of probes inside the hull that no earlier window has covered. When no strip is left, the reply is
no, and the hull is its witness.

Where prices change smoothly with position, each failure rules out few probes. The frame then
*scouts*: with the same budget, it asks about the side of a probe further into the window (the
*scout*), whose failure would rule out more. If that side fits, the scout may get a *trial* as the
probe, because a side with budget to spare is quicker to check than one that barely fits.
"""

from typing import Any, TypeAlias

import numpy as np

from minimax.jit.kernels import inlined, kernel
from minimax.solvers.priced.reach.bounds import Reply
from minimax.solvers.priced.reach.probes import (
    ABOVE,
    BELOW,
    LOST,
    PriceIndex,
    Probes,
    cheapest,
    least_price,
)

PATIENCE = 4  # failures on one side before scouting
TRIAL_DISTANCE = 16  # a scout nearer than this to the probe is not worth a trial
# After this many strips, all the remaining probes on a side are opened as one window. Otherwise the
# hull could keep growing a little at a time.
MAX_STRIPS = 4
# The most windows that are set aside at once. The search goes on with the shorter part of a split
# window, so this many are enough for 2**24 positions.
MAX_WINDOWS = 24
NO_PROBE = -1
# A frame's modes: trying the cheapest probe, asking about a scout, or giving a scout its trial.
CHEAPEST, SCOUTING, TRIAL = range(3)

Frame: TypeAlias = Any
FRAME = np.dtype(
    [
        (field, np.int64)
        for fields in (
            ("lo", "hi", "budget"),  # the question
            ("first", "last"),  # the window: probes not yet ruled out
            ("waiting",),  # how many more windows are set aside
            ("seen_first", "seen_last", "strips"),  # what the windows have covered so far
            ("probe", "cost"),  # the probe being tried, and its cost as far as known
            # Bit sets of the probe's sides: those not yet known to fit, and those not yet looked up
            # in the tables and the memo.
            ("unproven", "unrecalled"),
            ("side", "mode", "scout"),  # what is being asked
            ("failures_below", "failures_above"),
            # The least lower bound on a failed probe's cost, and the ends of the hull.
            ("least", "hull_lo", "hull_hi"),
        )
        for field in fields
    ]
    + [("windows", np.int32, (MAX_WINDOWS, 2))]
)


@inlined
def open_frame(frame: Frame, gap: int, lo: int, hi: int, budget: int) -> None:
    margin = (hi - 1 + gap - lo) // 3
    frame.lo, frame.hi, frame.budget = lo, hi, budget
    frame.seen_first, frame.seen_last, frame.strips = lo + margin, hi - 1 + gap - margin, 0
    open_window(frame, frame.seen_first, frame.seen_last)
    frame.probe, frame.waiting = NO_PROBE, 0
    frame.least, frame.hull_lo, frame.hull_hi = LOST, hi + 1, lo - 1


@inlined
def open_window(frame: Frame, first: int, last: int) -> None:
    frame.first, frame.last = first, last
    frame.failures_below = frame.failures_above = 0


@inlined
def open_next_window(probes: Probes, frame: Frame) -> bool:
    """Open a window that was set aside, or else a new strip. False if neither is left."""
    if frame.waiting:
        frame.waiting -= 1
        open_window(frame, frame.windows[frame.waiting, 0], frame.windows[frame.waiting, 1])
        return True
    shortest = max(probes.free, 1)  # a witness must be long enough to need a probe
    if frame.hull_hi - frame.hull_lo < shortest:
        frame.hull_hi = min(frame.hi, frame.hull_lo + shortest)
        frame.hull_lo = frame.hull_hi - shortest
    creeping = frame.strips >= MAX_STRIPS
    if frame.hull_lo < frame.seen_first:
        open_window(frame, frame.lo if creeping else frame.hull_lo, frame.seen_first - 1)
        frame.seen_first = frame.first
    elif frame.hull_hi - 1 + probes.gap > frame.seen_last:
        last = (frame.hi if creeping else frame.hull_hi) - 1 + probes.gap
        open_window(frame, frame.seen_last + 1, last)
        frame.seen_last = last
    else:
        return False
    frame.strips += 1
    return True


@inlined
def begin_probe(probes: Probes, frame: Frame, probe: int, mode: int) -> None:
    frame.probe, frame.mode = probe, mode
    frame.cost = 0 if probes.uniform else probes.hit[probe]
    sides = BELOW * (probe - probes.gap >= frame.lo) | ABOVE * (probe < frame.hi)
    frame.unproven = frame.unrecalled = sides


@inlined
def choose_probe(probes: Probes, frame: Frame) -> bool:
    """Begin the cheapest probe not yet ruled out. False if there is none, so the reply is no."""
    while frame.first <= frame.last or open_next_window(probes, frame):
        begin_probe(probes, frame, cheapest(probes.both, frame.first, frame.last), CHEAPEST)
        if frame.cost <= frame.budget:
            return True
        # The price of a hit alone exceeds the budget.
        note_failure(frame, frame.cost, frame.probe, frame.probe)
        step_around_probe(frame)
    return False


@inlined
def next_question(probes: Probes, frame: Frame) -> tuple[int, int]:
    """The next interval to ask about: a side of the probe, or of a scout.

    Both sides of the probe are looked up before either is searched, and the shorter side goes
    first.
    """
    probe, middle = frame.probe, (frame.first + frame.last) >> 1
    if frame.failures_below >= PATIENCE:  # scout, in doubling strides
        scout = max(middle, frame.last - (2 << min(30, frame.failures_below - PATIENCE)))
        if frame.lo + probes.gap <= scout < probe:
            frame.side, frame.mode, frame.scout = BELOW, SCOUTING, scout
            return frame.lo, scout - probes.gap
    if frame.failures_above >= PATIENCE:
        scout = min(middle, frame.first + (2 << min(30, frame.failures_above - PATIENCE)))
        if probe < scout < frame.hi:
            frame.side, frame.mode, frame.scout = ABOVE, SCOUTING, scout
            return scout + 1, frame.hi
    frame.side = frame.unrecalled or frame.unproven
    if frame.side == BELOW | ABOVE:
        frame.side = BELOW if probe - frame.lo < frame.hi - probe else ABOVE
    return (frame.lo, probe - probes.gap) if frame.side == BELOW else (probe + 1, frame.hi)


@inlined
def side_price(probes: Probes, frame: Frame) -> int:
    price: int = (
        probes.below.of[frame.probe] if frame.side == BELOW else probes.above.of[frame.probe]
    )
    return price


@inlined
def take_reply(probes: Probes, frame: Frame, reply: Reply, blur: int) -> None:
    """Update the frame with the reply about the side that it asked about."""
    amount, witness_lo, witness_hi = reply
    cost = side_price(probes, frame) + amount
    if cost <= frame.budget and frame.mode == SCOUTING:
        end_scouting(probes, frame)
    elif cost <= frame.budget:
        frame.cost = max(frame.cost, cost)
        frame.unproven &= ~frame.side
    elif frame.mode == TRIAL:
        # A scout on trial is not the cheapest probe, so its failure rules out no others.
        frame.probe = NO_PROBE
    else:
        note_failure(frame, cost, witness_lo, witness_hi)
        rule_out(probes, frame, reply, (frame.hi - frame.lo) >> blur)


@inlined
def end_scouting(probes: Probes, frame: Frame) -> None:
    """The scout's side fits. Give the scout a trial, or go back to the cheapest probe."""
    # A cheapest probe at an end of the window suggests that prices rise or fall steadily.
    is_smooth = frame.probe == frame.first or frame.probe == frame.last
    if probes.uniform and is_smooth and abs(frame.scout - frame.probe) >= TRIAL_DISTANCE:
        begin_probe(probes, frame, frame.scout, TRIAL)
        frame.failures_below = frame.failures_above = 0
        return
    frame.mode = CHEAPEST
    if frame.side == BELOW:
        frame.failures_below = 0
    else:
        frame.failures_above = 0


@inlined
def note_failure(frame: Frame, cost: int, witness_lo: int, witness_hi: int) -> None:
    frame.least = min(frame.least, cost)
    frame.hull_lo, frame.hull_hi = min(frame.hull_lo, witness_lo), max(frame.hull_hi, witness_hi)


@inlined
def rule_out(probes: Probes, frame: Frame, reply: Reply, extra: int) -> None:
    """Drop the probes that would fail because they leave the witness on the same side.

    An approximate ("blurred") search drops ``extra`` more. In an exact search ``extra`` is 0.
    """
    amount, witness_lo, witness_hi = reply
    if frame.side == BELOW:
        frame.failures_below += 1
        if probes.uniform:  # no probe in the window is cheaper than the one that failed
            frame.last = min(frame.last, witness_hi + probes.gap - 1)
        else:
            trim_window(probes.below, frame, amount, witness_hi + probes.gap, frame.hi)
        frame.last -= extra
    else:
        frame.failures_above += 1
        if probes.uniform:
            frame.first = max(frame.first, witness_lo)
        else:
            trim_window(probes.above, frame, amount, frame.lo, witness_lo - 1)
        frame.first += extra
    step_around_probe(frame)


@kernel
def trim_window(prices: PriceIndex, frame: Frame, amount: int, first: int, last: int) -> None:
    """Drop from both ends of the window the probes whose price plus ``amount`` is over budget.

    Only probes in ``first..last`` may be dropped.
    """
    first, last = max(first, frame.first), min(last, frame.last)
    if last == frame.last:
        frame.last -= count_too_dear(prices, frame, amount, first, last, from_last=True)
    if first == frame.first:
        last = min(last, frame.last)
        frame.first += count_too_dear(prices, frame, amount, first, last, from_last=False)


@kernel
def count_too_dear(
    prices: PriceIndex, frame: Frame, amount: int, first: int, last: int, from_last: bool
) -> int:
    """Count the run of probes, from one end of ``first..last``, that are too costly.

    A probe is too costly if its price plus ``amount`` exceeds the budget.
    """
    count, stride = 0, last - first + 1
    while stride > 0:
        run_first = last + 1 - count - stride if from_last else first + count
        cost = least_price(prices, run_first, run_first + stride - 1) + amount
        if cost > frame.budget:
            frame.least = min(frame.least, cost)
            count += stride
            stride = min(stride, last - first + 1 - count)
        else:
            stride >>= 1
    return count


@inlined
def step_around_probe(frame: Frame) -> None:
    """Remove the failed probe from the window.

    If prices depend on the answer, the probe may still be in the middle of the window, which must
    then be split.
    """
    if frame.probe == frame.first:
        frame.first += 1
    elif frame.probe == frame.last:
        frame.last -= 1
    elif frame.first < frame.probe < frame.last:
        split_window(frame)
    frame.probe = NO_PROBE


@inlined
def split_window(frame: Frame) -> None:
    """Split the window at the probe. Go on with the shorter part, and set the longer aside."""
    aside = frame.windows[frame.waiting]
    frame.waiting += 1
    if frame.probe - frame.first < frame.last - frame.probe:
        aside[0], aside[1], frame.last = frame.probe + 1, frame.last, frame.probe - 1
    else:
        aside[0], aside[1], frame.first = frame.first, frame.probe - 1, frame.probe + 1
