"""The memo of earlier replies, stored under each end of the interval that was asked about.

A yes for ``lo..hi`` also holds for any larger budget, and for every shorter interval that shares an
end with it. A no also holds for every interval that contains its witness.

So each position keeps four lists: the yeses and the noes of the intervals that start there, and the
same for those that end there. Each list is a *staircase*, or Pareto front: rows ``(key, load)`` in
which both numbers rise. A row with a smaller key and a larger load than another would add nothing.

    yes: key = hi - lo,  load = the upper bound
    no:  key = the lower bound,  load = (distance to the witness's far end) << 32 | its width
"""

from typing import NamedTuple

import numpy as np

from minimax.jit.kernels import Vector, inlined, kernel
from minimax.solvers.priced.reach.bounds import UNKNOWN, Reply
from minimax.tuning import tuning

YES_FROM, NO_FROM, YES_TO, NO_TO = range(4)
FIRST, SIZE, ROOM = range(3)
KEY, LOAD = range(2)
USED, IS_FULL = range(2)
WIDTH_BITS = 32


class Replies(NamedTuple):
    staircases: Vector  # [4 * position + kind]: a staircase's FIRST row, SIZE and ROOM (capacity)
    rows: Vector
    usage: Vector  # [USED]: how many rows are allocated; [IS_FULL]: whether an allocation failed


def empty_memo(positions: int) -> Replies:
    rows = np.empty((min(tuning().max_reply_rows, 8 * positions), 2), np.int64)
    return Replies(np.zeros((4 * positions, 3), np.int32), rows, np.zeros(2, np.int64))


def with_more_room(memo: Replies) -> Replies:
    """Double the memo's room. At the size limit, empty it instead, which is slow but safe."""
    if len(memo.rows) < (most := tuning().max_reply_rows):
        rows = np.empty((min(most, 2 * len(memo.rows)), 2), np.int64)
        rows[: len(memo.rows)] = memo.rows
        memo = memo._replace(rows=rows)
    else:
        memo.staircases[:] = memo.usage[USED] = 0
    memo.usage[IS_FULL] = False
    return memo


@inlined
def find(memo: Replies, staircase: int, key: int) -> tuple[int, int]:
    """The first row whose key is at least ``key``, and the row after the staircase's last."""
    row, size = memo.staircases[staircase, FIRST] + 0, memo.staircases[staircase, SIZE] + 0
    stop = row + size
    while size > 0:
        half = size >> 1
        row += (size - half) * (memo.rows[row + half, KEY] < key)
        size = half
    return row, stop


@inlined
def copy_row(rows: Vector, source: int, target: int) -> None:
    rows[target, KEY], rows[target, LOAD] = rows[source, KEY], rows[source, LOAD]


@inlined
def make_room(memo: Replies, staircase: int) -> bool:
    """Move a full staircase to a block twice as large. False if the memo has no room for that."""
    entry = memo.staircases[staircase]
    if entry[SIZE] < entry[ROOM]:
        return True
    first, room = memo.usage[USED], max(2, 2 * entry[SIZE])
    if first + room > len(memo.rows):
        memo.usage[IS_FULL] = True
        return False
    for offset in range(entry[SIZE]):
        copy_row(memo.rows, entry[FIRST] + offset, first + offset)
    entry[FIRST], entry[ROOM], memo.usage[USED] = first, room, first + room
    return True


@kernel
def insert(memo: Replies, staircase: int, key: int, load: int) -> None:
    """Add a row unless another makes it redundant, and remove the rows that it makes redundant."""
    if not make_room(memo, staircase):
        return
    rows = memo.rows
    row, stop = find(memo, staircase, key)
    if row < stop and rows[row, LOAD] <= load:
        return
    kept = row + (row < stop and rows[row, KEY] == key)
    while row > memo.staircases[staircase, FIRST] and rows[row - 1, LOAD] >= load:
        row -= 1
    growth = row + 1 - kept  # the new row replaces row..kept - 1
    if growth > 0:
        for moved in range(stop - 1, kept - 1, -1):
            copy_row(rows, moved, moved + growth)
    elif growth < 0:
        for moved in range(kept, stop):
            copy_row(rows, moved, moved + growth)
    rows[row, KEY], rows[row, LOAD] = key, load
    memo.staircases[staircase, SIZE] += growth


@inlined
def remember(memo: Replies, lo: int, hi: int, budget: int, reply: Reply) -> None:
    amount, witness_lo, witness_hi = reply
    if amount <= budget:
        insert(memo, 4 * lo + YES_FROM, hi - lo, amount)
        insert(memo, 4 * hi + YES_TO, hi - lo, amount)
    else:
        width = witness_hi - witness_lo
        insert(memo, 4 * lo + NO_FROM, amount, (witness_hi - lo) << WIDTH_BITS | width)
        insert(memo, 4 * hi + NO_TO, amount, (hi - witness_lo) << WIDTH_BITS | width)


@inlined
def recall(memo: Replies, lo: int, hi: int, budget: int, by_end: bool) -> Reply:
    """Look for a reply in the staircases of the interval's start, or of its end if ``by_end``."""
    rows = memo.rows
    yeses = 4 * hi + YES_TO if by_end else 4 * lo + YES_FROM
    row, stop = find(memo, yeses, hi - lo)
    if row < stop and rows[row, LOAD] <= budget:
        return rows[row, LOAD], 0, 0
    row, stop = find(memo, yeses + 1, budget + 1)
    if row == stop or rows[row, LOAD] >> WIDTH_BITS > hi - lo:
        return UNKNOWN, 0, 0
    distance, width = rows[row, LOAD] >> WIDTH_BITS, rows[row, LOAD] & ((1 << WIDTH_BITS) - 1)
    witness_lo = hi - distance if by_end else lo + distance - width
    return rows[row, KEY], witness_lo, witness_lo + width
