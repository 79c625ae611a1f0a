"""Arithmetic for cost rules, in whatever kind of number a user gives."""

from decimal import MAX_PREC, Context, Decimal
from fractions import Fraction
from typing import Any

from minimax import Number

EXACT = Context(prec=MAX_PREC)


def total(base: Any, each: Any, times: int) -> Number:
    """``base + times * each`` for any mix of numbers. Decimals are not rounded."""
    if isinstance(base, Decimal) or isinstance(each, Decimal):
        if isinstance(base, int | Decimal) and isinstance(each, int | Decimal):
            return Decimal(each).fma(times, base, EXACT)
        base, each = (Fraction(x) if isinstance(x, Decimal) else x for x in (base, each))
    result: Number = base + times * each
    return result
