"""Replies remembered by endpoint.

A yes for ``lo..hi`` is a yes for every shorter interval with one of those ends and a larger budget;
a no is a no for every interval that holds its witness. So each position keeps four *staircases*: of
yeses and of noes, as a start and as an end. A staircase is a run of rows ``(key, load)`` in which
both rise, for a row with a smaller key and a larger load would say nothing new.

    yes: key = hi - lo,  load = the upper bound
    no:  key = the lower bound,  load = (distance to the witness's far end) << 32 | its width
"""

from typing import NamedTuple

import numpy as np

from minimax.jit.kernels import Vector, inlined, kernel
from minimax.solvers.priced.reach.bounds import UNKNOWN, Reply

YES_FROM, NO_FROM, YES_TO, NO_TO = range(4)
FIRST, SIZE, ROOM = range(3)
KEY, LOAD = range(2)
USED, IS_FULL = range(2)
WIDTH_BITS = 32
MAX_ROWS = 1 << 27  # 2 GB


class Replies(NamedTuple):
    staircases: Vector  # [4 * position + kind]: FIRST, SIZE and ROOM of its rows
    rows: Vector
    usage: Vector


def empty_memo(positions: int) -> Replies:
    rows = np.empty((min(MAX_ROWS, 8 * positions), 2), np.int64)
    return Replies(np.zeros((4 * positions, 3), np.int32), rows, np.zeros(2, np.int64))


def with_more_room(memo: Replies) -> Replies:
    """The memo twice as large; or, at the limit, emptied, which is slow but safe."""
    if len(memo.rows) < MAX_ROWS:
        rows = np.empty((min(MAX_ROWS, 2 * len(memo.rows)), 2), np.int64)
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
    """Move a full staircase to a block twice as large, unless the memo has none left."""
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
    """What the staircases of the interval's start, or of its end, say."""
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
