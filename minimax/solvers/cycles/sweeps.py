"""Gauss–Seidel sweeps over one component's equations, until its values stand still.

The equations are a compact copy, in the order in which they are swept, since the nodes of a
component may lie all over the graph's arrays. Once the changes shrink by a steady ratio, the rest
of that geometric series is added at once.
"""

import math
from typing import NamedTuple

from minimax.jit.kernels import Backend, Vector, kernel, unsigned

# Sweeps crawl if this many of them don't shrink the changes by this factor.
SWEEPS_A_TEST, LEAST_SHRINKING = 128, 4.0
WHOLE_EVERY = 32  # sweeps
# For a leap, as shares of 1 − ratio: how little the ratio of two sweeps' changes may vary, and how
# little each change may differ from its last one times the ratio. A front that crosses the graph
# has a steady ratio too, but a leap would overshoot there.
STEADY, ON_COURSE = 1e-3, 0.5

MOVING, STILL, CRAWLING = range(3)  # what a sweep finds
# The entries of ``Equations.notes``: the sweeps so far, the last one's sum of changes and its ratio
# to the one before, the size of the changes when crawling was last tested, how often it was found,
# and the first unknown that moved.
SWEEPS, CHANGE, RATIO, CHANGE_BEFORE, STALLS, FIRST_MOVING, NOTES = range(7)


class Equations(NamedTuple):
    """Each unknown is the greatest of its rows: a constant, plus other unknowns times factors."""

    first_row: Vector  # by unknown
    first_term: Vector  # by row
    constants: Vector  # by row
    columns: Vector  # by term: its unknown
    factors: Vector  # by term
    # By unknown
    solution: Vector
    changes: Vector
    least_change: Vector  # a change of up to this, or ``share`` of the unknown, counts as none
    notes: Vector


def room_for_equations(backend: Backend, unknowns: int, rows: int, terms: int) -> Equations:
    indices, floats = backend.indices, backend.floats
    by_unknown = floats(unknowns), floats(unknowns), floats(unknowns)
    shape = indices(unknowns + 1), indices(rows + 1), floats(rows), indices(terms), floats(terms)
    return Equations(*shape, *by_unknown, floats(NOTES))


@kernel
def begin(equations: Equations) -> None:
    """Prepare to write a new set of equations."""
    equations.notes[SWEEPS], equations.notes[STALLS], equations.first_row[0] = 0, 0, 0


@kernel
def sweep(equations: Equations, count: int, share: float) -> int:
    """Update the first ``count`` unknowns in place."""
    first_row, first_term, constants, columns, factors, solution, changes, least, notes = equations
    ratio, signed, moved, off_course = notes[RATIO], 0.0, 0.0, 0.0
    # Unknowns mostly come to rest in their order, so those at rest are skipped for a while.
    first, first_moving = int(notes[FIRST_MOVING]) if notes[SWEEPS] % WHOLE_EVERY else 0, count
    for unknown in range(first, count):
        best = -math.inf
        for row in range(unsigned(first_row[unknown]), unsigned(first_row[unknown + 1])):
            worth = constants[row]
            for term in range(unsigned(first_term[row]), unsigned(first_term[row + unsigned(1)])):
                worth += factors[term] * solution[unsigned(columns[term])]
            best = max(best, worth)
        change = best - solution[unknown]
        off_course += abs(change - ratio * changes[unknown])
        solution[unknown], changes[unknown] = best, change
        signed, moved = signed + change, moved + abs(change)
        if not abs(change) <= least[unknown] + share * abs(best):
            first_moving = min(first_moving, unknown)
    notes[FIRST_MOVING] = first_moving % count
    if first_moving - first == count:
        return STILL
    is_on_course = off_course < ON_COURSE * (1 - ratio) * moved
    return _speed_up(equations, first, count, signed, moved, is_on_course)


@kernel
def _speed_up(
    equations: Equations, first: int, count: int, signed: float, moved: float, is_on_course: bool
) -> int:
    notes = equations.notes
    ratio = signed / notes[CHANGE] if notes[SWEEPS] and notes[CHANGE] else 0.0
    notes[CHANGE] = signed
    # A leap may overshoot again and again, so after a stall plain sweeps get their chance.
    if (
        is_on_course
        and 0 < ratio < 1
        and not notes[STALLS]
        and abs(ratio - notes[RATIO]) < STEADY * (1 - ratio)
    ):
        for unknown in range(first, count):
            equations.solution[unknown] += equations.changes[unknown] * ratio / (1 - ratio)
        notes[CHANGE] = 0.0
    notes[RATIO] = ratio
    notes[SWEEPS] += 1
    if notes[SWEEPS] % SWEEPS_A_TEST:
        return MOVING
    has_shrunk = notes[SWEEPS] == SWEEPS_A_TEST or moved * LEAST_SHRINKING < notes[CHANGE_BEFORE]
    notes[CHANGE_BEFORE] = moved
    notes[STALLS] += not has_shrunk
    return MOVING if notes[STALLS] < 2 else CRAWLING
