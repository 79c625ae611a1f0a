"""The O(n² log n) table behind ``heaps``.

A probe's worth is the larger of two terms. Its *below term* depends on the interval's start but not
its end, and its *above term* on the end but not the start. Each start keeps a min-heap of below
terms, and each end a min-heap of above terms.

As an interval grows, the term that is not a heap's key can only rise. So once that term exceeds the
key, the probe leaves that heap for good. The interval's value is the smaller of the two heaps'
tops.
"""

from typing import Any, NamedTuple

from minimax.jit.kernels import Vector, inlined, kernel

BAND = 24  # rows filled side by side, so that an end's heap stays in the processor's cache


class Grid(NamedTuple):
    """A game and its table of values."""

    gap: int
    lost: Any  # the price of a forbidden probe; no value is higher
    below: Vector  # prices by probe
    above: Vector
    hit: Vector
    free_until: Vector
    row_start: Vector  # the value of i..j is values[row_start[i] + j]
    values: Vector


class HeapStore(NamedTuple):
    """All the heaps, packed into shared vectors. Heap h begins at the index ``roots[h]``.

    For j < n, heap j belongs to the end j. The next BAND heaps belong to the starts whose rows are
    being filled. A node has four children, which halves the depth of a binary heap.
    """

    keys: Vector
    probes: Vector
    sizes: Vector
    roots: Vector


@inlined
def below_term(grid: Grid, i: int, k: int) -> Any:
    if k - grid.gap < i:
        return grid.hit[k]
    return max(grid.hit[k], grid.below[k] + grid.values[grid.row_start[i] + k - grid.gap])


@inlined
def above_term(grid: Grid, k: int, j: int) -> Any:
    if k == j:
        return grid.hit[k]
    return max(grid.hit[k], grid.above[k] + grid.values[grid.row_start[k + 1] + j])


@inlined
def push(heaps: HeapStore, heap: int, key: Any, probe: int) -> None:
    keys, probes, sizes, roots = heaps
    root, slot = roots[heap], sizes[heap] + 0
    sizes[heap] += 1
    while slot > 0 and keys[root + (slot - 1 >> 2)] > key:
        parent = slot - 1 >> 2
        keys[root + slot], probes[root + slot] = keys[root + parent], probes[root + parent]
        slot = parent
    keys[root + slot], probes[root + slot] = key, probe


@inlined
def pop(heaps: HeapStore, heap: int) -> None:
    keys, probes, sizes, roots = heaps
    sizes[heap] -= 1
    root, size = roots[heap], sizes[heap]
    key, probe = keys[root + size], probes[root + size]
    slot, child = 0, 1
    while child < size:
        least, first = keys[root + child], child
        for other in range(first + 1, first + 4):
            other_key = keys[root + min(other, size)]  # slot `size` still holds `key`
            child, least = (other, other_key) if other_key < least else (child, least)
        if least >= key:
            break
        keys[root + slot], probes[root + slot] = least, probes[root + child]
        slot, child = child, 4 * child + 1
    keys[root + slot], probes[root + slot] = key, probe


@inlined
def fill_cell(grid: Grid, heaps: HeapStore, row_heap: int, i: int, j: int) -> None:
    keys, probes, sizes, roots = heaps
    newest = j - 1 + grid.gap
    push(heaps, row_heap, below_term(grid, i, newest), newest)
    push(heaps, j, above_term(grid, i, j), i)
    if j <= grid.free_until[i]:
        return
    best, top = grid.lost, roots[row_heap]
    while sizes[row_heap] and above_term(grid, probes[top], j) > keys[top]:
        pop(heaps, row_heap)
    if sizes[row_heap]:
        best = min(best, keys[top])
    top = roots[j]
    while sizes[j] and below_term(grid, i, probes[top]) > keys[top]:
        pop(heaps, j)
    if sizes[j]:
        best = min(best, keys[top])
    grid.values[grid.row_start[i] + j] = best


def fill_rows(grid: Grid, heaps: HeapStore, first: int, stop: int) -> None:
    """Fill up to BAND rows, ``first..stop - 1``. Every later row must be filled already."""
    n = len(grid.row_start)
    for row_heap in range(n, n + BAND):
        heaps.sizes[row_heap] = 0
    for j in range(first, n):
        for i in range(min(stop - 1, j - 1 + grid.gap), first - 1, -1):
            fill_cell(grid, heaps, n + i - first, i, j)


@kernel
def best_probe(grid: Grid, i: int, j: int) -> int:
    """The optimal probe nearest the middle of ``i..j``. Of two equally near, take the lower."""
    value, middle = grid.values[grid.row_start[i] + j], (i + j) // 2
    for low in range(middle, i - 1, -1):
        for k in (low, i + j - low):
            if k < j + grid.gap and max(below_term(grid, i, k), above_term(grid, k, j)) == value:
                return k
    return -1


def best_probes(grid: Grid, i: int, probes: Vector) -> None:
    """Write the best probes of ``i..i``, ``i..i + 1``, and so on; -1 if over or lost."""
    for j in range(i, i + len(probes)):
        is_open = j > grid.free_until[i] and grid.values[grid.row_start[i] + j] < grid.lost
        probes[j - i] = best_probe(grid, i, j) if is_open else -1
