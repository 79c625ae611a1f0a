"""Exact numbers as whole multiples of one unit, which is what the fast methods add up."""

import math
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import Any

from minimax.model.amounts import EXACT, Number, as_float, is_infinite


@dataclass(frozen=True)
class Unit:
    """``1 / per_one``, and the kind of number that amounts are given back in."""

    per_one: int | Fraction
    kind: type

    def count(self, amount: Number) -> int:
        numerator, denominator = amount.as_integer_ratio()
        return numerator * self.per_one // denominator

    def counts(self, amounts: Iterable[Any]) -> list[int]:
        return list(amounts) if self.kind is int else list(map(self.count, amounts))

    def amount(self, count: int) -> Number:
        if self.kind is int:
            return count
        if self.kind is Decimal:
            places = Decimal(int(self.per_one)).adjusted()
            return Decimal(count).scaleb(-places, EXACT)
        exact = Fraction(count) / self.per_one
        return as_float(exact) if self.kind is float else exact


def kind_of(numbers: Collection[Number]) -> type:
    """The kind of number that sums of these are. Infinity makes nothing inexact."""
    kinds = set(map(type, numbers))
    if float in kinds and any(type(x) is float and x != math.inf for x in numbers):
        return float
    return Fraction if Fraction in kinds else Decimal if Decimal in kinds else int


def common_unit(numbers: Collection[Number]) -> Unit:
    """A unit of which each finite number is a whole multiple."""
    kind = kind_of(numbers)
    if kind is int:
        return Unit(1, int)
    per_one = math.lcm(*{x.as_integer_ratio()[1] for x in set(numbers) if not is_infinite(x)})
    if kind is Decimal:
        power_of_ten = 1
        while power_of_ten % per_one:
            power_of_ten *= 10
        per_one = power_of_ten
    return Unit(per_one, kind)
