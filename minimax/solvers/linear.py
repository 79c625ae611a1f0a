"""Sparse systems of linear equations, solved without rounding."""

import heapq
import math
from collections import defaultdict
from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import TypeAlias

from minimax import clock

Rational: TypeAlias = int | Fraction
Equation: TypeAlias = tuple[Mapping[int, Rational], Rational]  # factors by unknown, and their sum

SUM = -1  # the key of an equation's right side, among its factors
STEPS_BETWEEN_CHECKS = 2_000


class Singular(ArithmeticError):
    """The equations have no solution, or more than one."""


def solve_exactly(equations: Iterable[Equation]) -> dict[int, Rational]:
    """The unknowns that are not 0. They are numbered from 0, and are as many as the equations.

    This is Gaussian elimination. To keep the rows sparse, it takes the shortest row next, and in
    that the unknown which the fewest others have. Rows are kept in integers with no common factor,
    since fractions would take a greatest common divisor for every entry.
    """
    rows = [_in_integers(factors, total) for factors, total in equations]
    holders: dict[int, set[int]] = defaultdict(set)
    for index, row in enumerate(rows):
        for unknown in row:
            holders[unknown].add(index)
    waiting = sorted((len(row), index) for index, row in enumerate(rows))
    pivots: dict[int, int] = {}  # by row, in the order of elimination
    steps = 0
    while waiting:
        length, index = heapq.heappop(waiting)
        if index in pivots or length != len(row := rows[index]):
            continue
        unknowns = [unknown for unknown in row if unknown != SUM]
        if not unknowns:
            raise Singular
        for unknown in unknowns:
            holders[unknown].remove(index)
        pivot = min(unknowns, key=lambda u: len(holders[u])) if unknowns[1:] else unknowns[0]
        pivots[index] = pivot
        for other in holders.pop(pivot):
            _eliminate(pivot, row, rows[other], other, holders)
            heapq.heappush(waiting, (len(rows[other]), other))
            if (steps := steps + length) > STEPS_BETWEEN_CHECKS:
                clock.check_deadline(f"{len(pivots):,} of {len(rows):,} equations solved exactly")
                steps = 0
    return _substituted(rows, pivots)


def over_one_denominator(numbers: Iterable[Rational | float]) -> tuple[list[int], int]:
    """The numerators, and the least denominator that serves them all."""
    ratios = [number.as_integer_ratio() for number in numbers]
    common = math.lcm(*{bottom for _, bottom in ratios})
    return [top * (common // bottom) for top, bottom in ratios], common


def _in_integers(factors: Mapping[int, Rational], total: Rational) -> dict[int, int]:
    row = {unknown: factor for unknown, factor in (*factors.items(), (SUM, total)) if factor}
    numerators, _ = over_one_denominator(row.values())
    return dict(zip(row, numerators, strict=True))


def _eliminate(
    pivot: int, row: dict[int, int], other: dict[int, int], index: int, holders: dict[int, set[int]]
) -> None:
    """Take the unknown ``pivot`` out of the row ``other``, which has the given index."""
    times = other.pop(pivot)
    if len(row) == 1:  # the unknown is 0
        return
    shared = math.gcd(times, row[pivot])
    times, scale = times // shared, row[pivot] // shared
    if scale != 1:
        for unknown in other:
            other[unknown] *= scale
    for unknown, factor in row.items():
        if unknown == pivot:
            continue
        if entry := other.get(unknown, 0) - times * factor:
            other[unknown] = entry
            holders[unknown].add(index)
        else:
            del other[unknown]
            holders[unknown].discard(index)
    if (shared := math.gcd(*other.values())) > 1:
        for unknown in other:
            other[unknown] //= shared


def _substituted(rows: list[dict[int, int]], pivots: dict[int, int]) -> dict[int, Rational]:
    found: dict[int, Rational] = {}
    for index, pivot in reversed(pivots.items()):
        row = rows[index]
        if total := row.get(SUM, 0) - sum(f * found[u] for u, f in row.items() if u in found):
            clock.check_deadline()
            value = Fraction(total, row[pivot])
            found[pivot] = value.numerator if value.denominator == 1 else value
    return found
