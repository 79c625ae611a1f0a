"""Convert prices to 64-bit multiples of a common unit, with no Python loop for ints or floats."""

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

import numpy as np

from minimax.jit.kernels import Vector
from minimax.model.amounts import Number, as_float
from minimax.model.units import Unit, common_unit
from minimax.solvers.base import Unfit
from minimax.solvers.priced.base import require_not_negative
from minimax.solvers.priced.reach.probes import LOST

FLOAT_TOLERANCE = 1e-9
TOO_LONG = "needs prices whose sums fit 64 bits: give them with fewer digits"


def scale(columns: list[Sequence[Number]], kept: Vector) -> tuple[list[Vector], Unit]:
    """Convert the price columns (below, above, hit) to integers, and return them with their unit.

    Only the probes in the mask ``kept`` are included. An infinite price becomes ``LOST``.
    """
    distinct = {id(column): column for column in columns}
    arrays = {key: _as_array(column)[kept] for key, column in distinct.items()}
    forbidden = {key: array == math.inf for key, array in arrays.items()}
    finite = [
        _narrowest(np.where(forbidden[key], 0, arrays[key]), forbidden[key]) for key in arrays
    ]
    require_not_negative(min(array.min(initial=0) for array in finite))

    # Sums must stay below LOST, so bound how many prices a value adds up. No value exceeds the cost
    # of a near-balanced tree, unless a probe is forbidden for one answer only.
    balanced = np.array_equal(forbidden[id(columns[0])], forbidden[id(columns[1])])
    depth = len(finite[0]).bit_length() + 3 if balanced else len(finite[0]) + 1
    inexact = any(array.dtype.kind == "f" for array in finite)
    counts, unit = (_round_floats if inexact else _scale_exactly)(finite, (LOST - 1) // depth)
    scaled = {key: np.where(forbidden[key], LOST, c) for key, c in zip(arrays, counts, strict=True)}
    return [scaled[id(column)] for column in columns], unit


def _as_array(column: Any) -> Vector:
    if isinstance(column, np.ndarray):
        return column.astype(np.float64) if column.dtype.kind == "f" else column
    if isinstance(column, range) and max(map(abs, (column.start, column.stop, column.step))) < LOST:
        return column.start + column.step * np.arange(len(column), dtype=np.int64)
    return np.array(column, dtype=object)


def _narrowest(array: Vector, forbidden: Vector) -> Vector:
    """Convert to float64 if any finite price is a float, or to int64 if all are ints.

    Other prices, such as fractions, stay Python objects.
    """
    if array.dtype != object:
        return array.astype(np.int64) if forbidden.all() else array
    kinds = set(map(type, array))
    try:
        return array.astype(
            np.float64 if float in kinds else np.int64 if kinds <= {int} else object
        )
    except OverflowError:
        raise Unfit(TOO_LONG) from None


def _scale_exactly(arrays: list[Vector], most: int) -> tuple[list[Vector], Unit]:
    unit = common_unit([x for array in arrays if array.dtype == object for x in array])
    if unit.kind is not int:
        arrays = [np.array(unit.counts(array.tolist()), dtype=object) for array in arrays]
    if max(int(array.max(initial=0)) for array in arrays) > most:
        raise Unfit(TOO_LONG)
    return [array.astype(np.int64) for array in arrays], unit


def _round_floats(arrays: list[Vector], most: int) -> tuple[list[Vector], Unit]:
    costliest = max(as_float(array.max(initial=0)) for array in arrays)
    exponent = most.bit_length() - 1 - math.frexp(costliest)[1]
    counts = []
    for array in arrays:
        floats = array.astype(np.float64)
        exact = np.ldexp(floats, exponent)
        rounded = np.rint(exact)
        if ((abs(rounded - exact) >= FLOAT_TOLERANCE * exact) & (floats > 0)).any():
            raise Unfit("would have to round the smallest of these floats too far")
        counts.append(rounded.astype(np.int64))
    return counts, Unit(Fraction(2) ** exponent, float)
