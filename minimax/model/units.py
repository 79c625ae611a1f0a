"""Scales exact numbers to integer multiples of a common unit, which the fast methods add up."""

import math
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import Any

from minimax.model.amounts import EXACT, Number, as_float, is_infinite


@dataclass(frozen=True)
class Unit:
    """A unit of size ``1 / per_one``. Counts of it are converted back to the type ``kind``."""

    per_one: int | Fraction | None  # None where floats are left as they are
    kind: type

    def counts(self, amounts: Iterable[Any], forbidden: Any = math.inf) -> list[Any]:
        """Each amount in units, with ``forbidden`` for infinity."""
        if self.kind is int:
            return [x if type(x) is int else forbidden for x in amounts]
        return [forbidden if is_infinite(x) else self._count(x) for x in amounts]

    def amount(self, count: Any) -> Number:
        if self.per_one is None or self.kind is int:
            number: Number = self.kind(count)
            return number
        if self.kind is Decimal:
            places = Decimal(int(self.per_one)).adjusted()
            return Decimal(int(count)).scaleb(-places, EXACT)
        exact = Fraction(int(count)) / self.per_one
        return as_float(exact) if self.kind is float else exact

    def _count(self, amount: Number) -> int | float:
        if self.per_one is None:
            return as_float(amount)
        numerator, denominator = amount.as_integer_ratio()
        return numerator * self.per_one // denominator


FLOATS = Unit(None, float)


def type_of_sums(numbers: Collection[Number]) -> type:
    """The type that sums of these numbers have. Infinity doesn't count as a float."""
    kinds = set(map(type, numbers))
    if float in kinds and any(type(x) is float and x != math.inf for x in numbers):
        return float
    return Fraction if Fraction in kinds else Decimal if Decimal in kinds else int


def common_unit(numbers: Collection[Number]) -> Unit:
    """A unit of which each finite number is a whole multiple."""
    kind = type_of_sums(numbers)
    if kind is int:
        return Unit(1, int)
    per_one = math.lcm(*{x.as_integer_ratio()[1] for x in set(numbers) if not is_infinite(x)})
    if kind is Decimal:
        power_of_ten = 1
        while power_of_ten % per_one:
            power_of_ten *= 10
        per_one = power_of_ten
    return Unit(per_one, kind)
