"""Costs and values: which numbers are accepted, and how to add and show them without rounding."""

import decimal
import math
import numbers
from decimal import Decimal
from fractions import Fraction
from typing import Any, TypeAlias

from minimax.errors import RuleError, quoted

Number: TypeAlias = int | float | Fraction | Decimal
Result: TypeAlias = Any
"""A `Number` that is returned to users.

It is typed as Any because a type checker would not let users add two values of that union.
"""

# Decimal's default context would round every sum to 28 digits.
EXACT = decimal.Context(prec=decimal.MAX_PREC, Emax=decimal.MAX_EMAX, Emin=decimal.MIN_EMIN)
RATIONAL = frozenset({int, Fraction})
OVERFLOW = "These costs overflow a float. Give them all as integers or fractions."


def checked(value: Any, what: str) -> Number:
    """``value`` as an int, float, Fraction or Decimal. Infinity is always ``math.inf``."""
    if type(value) is int or type(value) is Fraction:
        return value
    if type(value) is float and value > -math.inf:
        return value
    if isinstance(value, Decimal):
        number: Number = (
            value if value.is_finite() else math.nan if value.is_nan() else float(value)
        )
    elif getattr(getattr(value, "dtype", None), "kind", "") in ("m", "M"):
        raise RuleError(f"{what} is a time. Give it as a number, such as seconds.")
    elif isinstance(value, numbers.Integral):
        return int(value)
    elif isinstance(value, numbers.Rational):
        return Fraction(int(value.numerator), int(value.denominator))
    elif isinstance(value, numbers.Real):
        number = float(value)
    elif getattr(value, "shape", None) == () and isinstance(value.item(), int | float):
        return checked(value.item(), what)
    else:
        raise RuleError(f"{what} must be a number, not {quoted(value)}.")
    if number != number:
        raise RuleError(f"{what} is NaN. Give a number, or infinity to forbid a move.")
    if number == -math.inf:
        raise RuleError(f"{what} is minus infinity. Only plus infinity forbids a move.")
    return number


def is_infinite(number: Number) -> bool:
    """Unlike ``math.isinf``, this takes integers too large for a float."""
    return isinstance(number, float) and math.isinf(number)


def finite(number: Number | None) -> Number | None:
    """The number, or None in place of an infinite one."""
    return None if type(number) is float and math.isinf(number) else number


def finite_cost(given: Any) -> Number | None:
    """A cost as a number, or None if it is infinite."""
    return given if type(given) is int else finite(checked(given, "the cost"))


def agree(a: Number, b: Number) -> bool:
    """Whether two values are equal, allowing for rounding if either is a float."""
    if a == b or not (isinstance(a, float) or isinstance(b, float)):
        return a == b
    is_finite = not (is_infinite(a) or is_infinite(b))
    return is_finite and math.isclose(a, b, rel_tol=1e-8, abs_tol=1e-12)


def add(a: Number, b: Number) -> Number:
    """The sum of any two kinds of number: exact, unless one is a float."""
    if type(a) in RATIONAL and type(b) in RATIONAL:
        return a + b  # type: ignore[operator]
    if isinstance(a, float) or isinstance(b, float):
        if is_infinite(a) or is_infinite(b):
            return a if is_infinite(a) else b
        return as_float(as_float(a) + as_float(b))
    if isinstance(a, Fraction) or isinstance(b, Fraction):
        return Fraction(a) + Fraction(b)
    return EXACT.add(a, b)


def negate(number: Number) -> Number:
    if not number:
        return number  # negating 0.0 would give -0.0, which prints as "-0"
    return number.copy_negate() if isinstance(number, Decimal) else -number


def subtract(a: Number, b: Number) -> Number:
    return add(a, negate(b))


def averageable(number: Number) -> Fraction | float:
    """The number in a type that suits division: a float stays, and the rest become Fractions."""
    return number if type(number) is float or type(number) is Fraction else Fraction(number)


def as_float(number: Number) -> float:
    """A finite amount as a float. Overflow raises, since infinity would mean a forbidden move."""
    try:
        if not math.isinf(result := float(number)):
            return result
    except OverflowError:
        pass
    raise RuleError(OVERFLOW)


def show(number: Number) -> str:
    """Format an amount: exact numbers in full, and floats to ten digits."""
    if type(number) is int and number.bit_length() < 10_000:
        return str(number)
    if isinstance(number, float):
        return f"{number:.10g}"
    if isinstance(number, Decimal):
        return f"{number.normalize(EXACT):f}"
    if number.denominator == 1:
        return f"{Decimal(number.numerator):f}"  # str stops at 4,300 digits
    return f"{show(number.numerator)}/{show(number.denominator)}"


def rounded(number: Fraction | int, digits: int) -> str:
    """Format a fraction to ``digits`` significant digits, even if it is too large for a float."""
    context = decimal.Context(prec=digits, Emax=decimal.MAX_EMAX, Emin=decimal.MIN_EMIN)
    return str(context.divide(number.numerator, number.denominator))
