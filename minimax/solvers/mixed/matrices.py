"""The equilibrium of a matrix, whose rows are the choices of the player who gains its entries."""

import math
from collections.abc import Sequence
from fractions import Fraction
from itertools import chain
from operator import mul
from typing import Any

from minimax.solvers.linear import over_one_denominator
from minimax.solvers.mixed.program import UNCONFIRMED, solve_sequence_form
from minimax.solvers.mixed.sequence_form import Mixture, SequenceForm, Side
from minimax.tuning import tuning

FLOAT_BITS = 52


def solve_matrix(rows: Sequence[Sequence[Any]], in_floats: bool) -> Mixture:
    """The chances are by row and by column. The entries are all floats, or all exact."""
    height, width, entries = len(rows), len(rows[0]), list(chain.from_iterable(rows))
    gains, scale = (entries, 1) if in_floats else over_one_denominator(entries)
    if saddle := _saddle_point(_in_rows(gains, width)):
        row, column = saddle
        return Mixture(rows[row][column], _sure(row, height), _sure(column, width))
    largest = max(map(abs, entries)) if in_floats else 0
    if len(gains) > tuning().small_matrix:
        return _as_sequence_form(gains, width, scale, largest)
    if in_floats:  # no entry moves by more than the last bit of the largest
        shift = FLOAT_BITS - math.frexp(largest)[1]
        gains = [round(math.ldexp(entry, shift)) for entry in entries]
    gained, own, other = _by_tableau(_in_rows(gains, width))
    total = sum(own)
    if in_floats:
        value = math.ldexp(gained / total, -shift)
        return Mixture(value, [k / total for k in own], [k / total for k in other])
    shares = ([k and Fraction(k, total) for k in weights] for weights in (own, other))
    return Mixture(Fraction(gained, total * scale), *shares)


def _as_sequence_form(gains: list[Any], width: int, scale: int, largest: float) -> Mixture:
    height, first, second = len(gains) // width, Side(), Side()
    first.add(0, height)
    second.add(0, width)
    rows = [row for row in range(1, height + 1) for _ in range(width)]
    columns = list(range(1, width + 1)) * height
    # What all entries share changes no choice, and would hide their differences from floats.
    middle = sorted(gains)[len(gains) // 2]
    game = SequenceForm(first, second, rows, columns, [x - middle for x in gains], scale, largest)
    value, own, other = solve_sequence_form(game)
    return Mixture(
        value + (Fraction(middle, scale) if game.is_exact else middle), own[1:], other[1:]
    )


def _in_rows(entries: list[Any], width: int) -> list[list[Any]]:
    return [entries[start : start + width] for start in range(0, len(entries), width)]


def _sure(index: int, count: int) -> list[int]:
    return [0] * index + [1] + [0] * (count - index - 1)


def _saddle_point(rows: list[list[Any]]) -> tuple[int, int] | None:
    """A row and a column, each of which is the best response to the other."""
    floors, ceilings = list(map(min, rows)), list(map(max, zip(*rows, strict=True)))
    value = max(floors)
    return (floors.index(value), ceilings.index(value)) if value == min(ceilings) else None


def _by_tableau(rows: list[list[int]]) -> tuple[int, list[int], list[int]]:
    """The value times a total, and weights of that total for the rows and for the columns.

    This is the simplex method on a dense tableau. A game may have a hundred thousand small
    matrices, and it solves one in less time than HiGHS takes to begin. Entries stay integers, since
    each is divisible by the pivot before (Edmonds's rule). Pivots are chosen as in ``simplex``.
    """
    height, width, lift = len(rows), len(rows[0]), 1 - min(map(min, rows))
    tableau = [[entry + lift for entry in row] + [1] for row in rows] + [[-1] * width + [0]]
    # Rows go by their numbers, and columns by theirs after those.
    beside, above = list(range(height)), list(range(height, height + width))
    last_pivot, is_greedy = 1, True
    while (steepest := min(bottom := tableau[-1])) < 0:
        column = bottom.index(steepest)
        if not is_greedy:
            column = min((k for k in range(width) if bottom[k] < 0), key=above.__getitem__)
        row = _leaving_row(tableau, column, beside)
        line = tableau[row]
        pivot, is_greedy = line[column], line[-1] > 0
        for index, other in enumerate(tableau):
            if index != row:
                factor, pairs = other[column], zip(other, line, strict=False)
                tableau[index] = other = [(a * pivot - factor * b) // last_pivot for a, b in pairs]
                other[column] = -factor
        line[column], last_pivot = last_pivot, pivot
        beside[row], above[column] = above[column], beside[row]
    own, other = [0] * height, [0] * width
    for name, weight in zip(above, bottom, strict=False):
        if name < height:
            own[name] = weight
    for name, line in zip(beside, tableau, strict=False):
        if name >= height:
            other[name - height] = line[-1]
    lower = min(sum(map(mul, own, column)) for column in zip(*rows, strict=True))
    upper = max(sum(map(mul, other, row)) for row in rows)
    if lower != upper or sum(own) != sum(other) or min(own + other) < 0:
        raise AssertionError(UNCONFIRMED)
    return lower, own, other


def _leaving_row(tableau: list[list[int]], column: int, names: list[int]) -> int:
    """The row that first runs out as a column enters; of equal ones, that with the lowest name."""
    best, room, rate = -1, 1, 0
    for index, name in enumerate(names):
        line = tableau[index]
        if (entry := line[column]) > 0:
            excess = line[-1] * rate - room * entry
            if excess < 0 or (not excess and name < names[best]):
                best, room, rate = index, line[-1], entry
    return best
