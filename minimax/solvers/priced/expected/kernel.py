"""The table behind ``knuth`` and ``cubic``.

The table has a cell for each interval ``i..j``, with its *weighted cost*: its mean cost times its
weight. The weighted cost of probe k is the sum of two terms, one that depends only on k and the
start i, and one only on k and the end j. The terms of each start, and of each end, are contiguous
in memory, so a cell is the least entry in the sum of two vectors.
"""

from typing import Any, NamedTuple

from minimax.jit.kernels import Vector, inlined, kernel, lesser


class Terms(NamedTuple):
    """A weighted game, and the terms found so far."""

    gap: int
    lost: Any  # the weighted cost of a lost interval; no term is higher
    below: Vector  # prices by probe
    above: Vector
    hit: Vector
    forbidden: Vector
    weight: Vector
    free_until: Vector
    start_row: Vector  # the term of probe k for the start i is by_start[start_row[i] + k]
    by_start: Vector
    end_row: Vector  # and for the end j, by_end[end_row[j] + k]
    by_end: Vector
    # For each start, the weight of the interval filled last. It is a running sum, since a
    # difference of prefix sums would lose precision in floats.
    row_weight: Vector
    row_probe: Vector  # for each start, the best probe of the interval filled last
    column_probe: Vector  # the same for each end


@inlined
def least_sum(first: Vector, second: Vector, most: Any) -> Any:
    for k in range(len(first)):
        most = lesser(first[k] + second[k], most)
    return most


@inlined
def weighted_cost(terms: Terms, i: int, j: int) -> Any:
    start, end, stop = terms.start_row[i], terms.end_row[j], j + terms.gap
    by_start, by_end = terms.by_start[start + i : start + stop], terms.by_end[end + i : end + stop]
    return least_sum(by_start, by_end, terms.lost)


@inlined
def weighted_cost_between_neighbours(terms: Terms, i: int, j: int) -> Any:
    """Knuth's speed-up: the best probe lies between those of ``i..j-1`` and ``i+1..j``."""
    first, last = i + 0, j - 1 + terms.gap
    if j - i > 1:
        first, last = terms.row_probe[i], terms.column_probe[j]
    best, best_probe = terms.lost, first
    # Where probes tie, rounding may put ``first`` after ``last``.
    for k in range(min(first, last), max(first, last) + 1):
        total = terms.by_start[terms.start_row[i] + k] + terms.by_end[terms.end_row[j] + k]
        if total < best:
            best, best_probe = total, k
    terms.row_probe[i] = terms.column_probe[j] = best_probe
    return best


@inlined
def store_start_term(terms: Terms, i: int, k: int, cost: Any, weight: Any) -> None:
    """Store probe k's term for the start i.

    ``cost`` and ``weight`` are the weighted cost and the weight of the interval that the probe
    leaves below it.
    """
    term = cost + terms.below[k] * weight + terms.hit[k] * terms.weight[k]
    terms.by_start[terms.start_row[i] + k] = terms.lost if terms.forbidden[k] else term


def fill_tile(terms: Terms, starts: tuple[int, int], ends: tuple[int, int], knuth: bool) -> None:
    """Fill the cells whose start and end lie in these two half-open ranges.

    Cells with later starts or earlier ends must be filled already.
    """
    for j in range(ends[0], ends[1]):
        for i in range(min(j, starts[1] - 1), starts[0] - 1, -1):
            if i == j and terms.gap:
                # Probe i leaves nothing below it. row_weight[i] is still a zero of the right type.
                store_start_term(terms, i, i, terms.row_weight[i], terms.row_weight[i])
            terms.row_weight[i] += terms.weight[j]
            weight = terms.row_weight[i]
            if j <= terms.free_until[i]:
                cost = weight * 0
            elif knuth:
                cost = weighted_cost_between_neighbours(terms, i, j)
            else:
                cost = weighted_cost(terms, i, j)
            if j + terms.gap < len(terms.below):
                store_start_term(terms, i, j + terms.gap, cost, weight)
            if i > 0:
                terms.by_end[terms.end_row[j] + i - 1] = cost + terms.above[i - 1] * weight


@kernel
def best_probe(terms: Terms, i: int, j: int) -> tuple[Any, int]:
    """The least weighted cost of ``i..j``, and the probe nearest the middle that has it."""
    best, probe = terms.lost, i
    for k in range(i, j + terms.gap):
        total = terms.by_start[terms.start_row[i] + k] + terms.by_end[terms.end_row[j] + k]
        if total < best or (total == best and abs(2 * k - i - j) < abs(2 * probe - i - j)):
            best, probe = total, k
    return best, probe


def best_probes(terms: Terms, i: int, costs: Vector, probes: Vector) -> None:
    """Write the results of ``best_probe`` for ``i..i``, ``i..i + 1`` and so on."""
    for length in range(len(probes)):
        costs[length], probes[length] = best_probe(terms, i, i + length)


def trace_tree(terms: Terms, ends: Vector, probes: Vector, paid: Vector) -> int:
    """Follow the optimal tree. Write its probes in preorder, and each secret's cost in ``paid``.

    Return the number of probes, or -1 if the game is lost.

    No stack is needed, because the intervals still to visit are disjoint and are taken from the
    left. For the interval that starts at i, ``ends[i]`` holds its end and ``paid[i]`` the cost of
    reaching it.
    """
    n, count, i = len(terms.weight), 0, 0
    ends[0], paid[0] = n - 1, 0.0
    while i < n:
        j, spent = ends[i], paid[i]
        if j <= terms.free_until[i] or j < 0:  # the game is over, or a hit found secret i
            for secret in range(i + 1, j + 1):
                paid[secret] = spent
            i = max(i, j) + 1
            continue
        cost, k = best_probe(terms, i, j)
        if cost >= terms.lost:
            return -1
        probes[count], count = k, count + 1
        if k - terms.gap >= i:
            ends[i], paid[i] = k - terms.gap, spent + terms.below[k]
        if terms.gap:
            ends[k], paid[k] = -1, spent + terms.hit[k]
        if k < j:
            ends[k + 1], paid[k + 1] = j, spent + terms.above[k]
    return count
