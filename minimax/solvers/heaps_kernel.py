"""The O(n² log n) table behind ``heaps``.

A probe's value is the larger of two terms: ``below``, which depends on the interval's start alone,
and ``above``, which depends on its end alone. Each start keeps a min-heap of below terms and each
end one of above terms. As an interval grows, a probe's other term only rises, so once that is the
larger the probe leaves the heap for good. The value is the smaller of the two tops.
"""

from typing import Any, NamedTuple

from minimax.solvers.compiler import Vector, inlined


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


class Heaps(NamedTuple):
    """Heap j belongs to the end j, and one more to the current start. They share two vectors."""

    keys: Vector
    probes: Vector
    sizes: Vector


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
def root_of(heap: int) -> int:
    return heap * (heap + 1) // 2


@inlined
def push(heaps: Heaps, heap: int, key: Any, probe: int) -> None:
    keys, probes, sizes = heaps
    root, slot = root_of(heap), sizes[heap] + 0
    sizes[heap] += 1
    while slot > 0 and keys[root + (slot - 1 >> 1)] > key:
        parent = slot - 1 >> 1
        keys[root + slot], probes[root + slot] = keys[root + parent], probes[root + parent]
        slot = parent
    keys[root + slot], probes[root + slot] = key, probe


@inlined
def pop(heaps: Heaps, heap: int) -> None:
    keys, probes, sizes = heaps
    sizes[heap] -= 1
    root, size = root_of(heap), sizes[heap]
    key, probe = keys[root + size], probes[root + size]
    slot, child = 0, 1
    while child < size:
        child += keys[root + child + 1] < keys[root + child]  # slot `size` still holds `key`
        if keys[root + child] >= key:
            break
        keys[root + slot], probes[root + slot] = keys[root + child], probes[root + child]
        slot, child = child, 2 * child + 1
    keys[root + slot], probes[root + slot] = key, probe


def fill_rows(grid: Grid, heaps: Heaps, first: int, stop: int) -> None:
    """Fill the rows ``first..stop - 1``. Every later row must be filled already."""
    keys, probes, sizes = heaps
    n = len(grid.row_start)
    top = root_of(n)
    for i in range(stop - 1, first - 1, -1):
        sizes[n] = 0
        for j in range(i + 1 - grid.gap, n):
            newest = j - 1 + grid.gap
            push(heaps, n, below_term(grid, i, newest), newest)
            push(heaps, j, above_term(grid, i, j), i)
            if j <= grid.free_until[i]:
                continue
            best = grid.lost
            while sizes[n] and above_term(grid, probes[top], j) > keys[top]:
                pop(heaps, n)
            if sizes[n]:
                best = min(best, keys[top])
            root = root_of(j)
            while sizes[j] and below_term(grid, i, probes[root]) > keys[root]:
                pop(heaps, j)
            if sizes[j]:
                best = min(best, keys[root])
            grid.values[grid.row_start[i] + j] = best


def best_probe(grid: Grid, i: int, j: int) -> int:
    """The optimal probe nearest the middle of ``i..j``."""
    value, best = grid.values[grid.row_start[i] + j], -1
    for k in range(i, j + grid.gap):
        nearer = best < 0 or abs(2 * k - i - j) < abs(2 * best - i - j)
        if nearer and max(below_term(grid, i, k), above_term(grid, k, j)) == value:
            best = k
    return best
