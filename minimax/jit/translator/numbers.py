"""Python's arithmetic and comparisons. No argument here is an ``Either``."""

import decimal
import functools
import itertools
import math
import operator as op
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from typing import TypeAlias

from minimax.jit.translator import libm
from minimax.jit.translator import values as v
from minimax.jit.translator.flow import Code
from minimax.jit.translator.values import LEAST, MOST, Ratio, Value, Word, kind_of, plain_kind
from minimax.jit.translator.writer import bounds, gap, relate

Operator: TypeAlias = Callable[..., Value]

EXACT = 2**53  # floats hold every integer up to here
MAX_EXPONENT = 16
ORDERS = {op.lt: "lt", op.le: "le", op.gt: "gt", op.ge: "ge", op.eq: "eq", op.ne: "ne"}
CHECKED = {op.add: "add", op.sub: "sub", op.mul: "mul"}
BITWISE = {op.and_: "and", op.or_: "or", op.xor: "xor"}
ON_FLOATS = {op.add: "fadd", op.sub: "fsub", op.mul: "fmul", op.truediv: "fdiv"}

HELPERS = """
declare double @llvm.fabs.f64(double)
declare i64 @llvm.ctlz.i64(i64, i1)
declare i64 @llvm.ctpop.i64(i64)
declare double @llvm.sqrt.f64(double)
declare {i64, i1} @llvm.sadd.with.overflow.i64(i64, i64)
declare {i64, i1} @llvm.ssub.with.overflow.i64(i64, i64)
declare {i64, i1} @llvm.smul.with.overflow.i64(i64, i64)
define internal i64 @gcd(i64 %a, i64 %b) noinline nounwind readnone willreturn {
entry:  br label %top
top:    %x = phi i64 [%a, %entry], [%y, %more]
        %y = phi i64 [%b, %entry], [%r, %more]
        %done = icmp eq i64 %y, 0
        br i1 %done, label %end, label %more
more:   %r = urem i64 %x, %y
        br label %top
end:    ret i64 %x
}
"""


def binary(code: Code, operator: Operator, a: Value, b: Value) -> Value:
    """Apply a binary operator to two numbers, at least one of which is dynamic."""
    if not (v.is_number(a) and v.is_number(b)):
        if operator not in (op.add, op.sub):
            raise v.unsupported(f"{operator.__name__} with infinity", a, b)
        return code.now(operator, _sample(a), _sample(b))
    # Try the operator on samples, so that Python gives the result's type, or raises.
    kind = type(code.now(operator, _sample(a), _sample(b)))
    plain = plain_kind(kind)
    is_float_power = operator is op.pow and (kind is float or (type(b) is int and b < 0))
    if is_float_power and {kind_of(a), kind_of(b)} <= {int, bool, float}:  # not numpy's pow
        return from_libm(code, "pow", a, b)
    if plain is bool and operator in BITWISE:
        return code.emit(kind, f"{BITWISE[operator]} i1 {{}}, {{}}", a, b)
    if plain is int and operator in ON_INTEGERS and v.is_integer(a) and v.is_integer(b):
        return as_kind(code, kind, ON_INTEGERS[operator](code, whole(code, a), whole(code, b)))
    if plain is float and operator in ON_FLOATS:
        template = f"{ON_FLOATS[operator]} double {{}}, {{}}"
        return finite(code, code.emit(kind, template, real(code, a), real(code, b)))
    is_sum = operator in (op.add, op.sub) or (operator is op.mul and any(map(v.is_integer, (a, b))))
    # Sums of decimals with nine places, within 64 bits, have 28 digits at most: none is rounded.
    if (plain is Fraction and operator in ON_FLOATS) or (
        plain is Decimal and is_sum and decimal.getcontext().prec >= 28
    ):
        return _on_ratios(code, kind, operator, a, b)
    raise v.unsupported(operator.__name__, a, b)


def compare(code: Code, order: Operator, a: Value, b: Value) -> Value:
    """Compare two numbers, at least one of which is dynamic."""
    sample = code.now(order, _sample(a), _sample(b))
    if not (v.is_number(a) and v.is_number(b)):
        return sample
    if v.is_integer(a) and v.is_integer(b):
        return as_kind(code, type(sample), test(code, order, whole(code, a), whole(code, b)))
    if float in (plain_kind(kind_of(a)), plain_kind(kind_of(b))):
        x, y = real(code, a), real(code, b)
        # Rounding to floats can't reverse an order, but it can create a tie. So bail out on a tie
        # unless each denominator is a power of two, which makes the conversion exact.
        for bottom in v.terms(a)[1], v.terms(b)[1]:
            is_tie = code.emit(bool, "fcmp oeq double {}, {}", x, y)
            is_rounded = test(code, op.ne, _bitwise(op.and_, code, bottom, sub(code, bottom, 1)), 0)
            code.forbid(both(code, is_tie, is_rounded))
        return code.emit(type(sample), f"fcmp o{ORDERS[order]} double {{}}, {{}}", x, y)
    (p, q), (r, s) = _terms(code, a), _terms(code, b)
    wide = [code.raw("sext i64 {} to i128", term) for term in (p, s, r, q)]
    left, right = (code.raw(f"mul i128 {x}, {y}") for x, y in (wide[:2], wide[2:]))
    return code.emit(type(sample), f"icmp {_predicate(order)} i128 {left}, {right}")


def _sample(number: Value) -> Value:
    return kind_of(number)(1) if v.is_number(number) else number


def _predicate(order: Operator) -> str:
    return ORDERS[order] if order in (op.eq, op.ne) else f"s{ORDERS[order]}"


def test(code: Code, order: Operator, a: Value, b: Value) -> Value:
    """Compare two ints. The result is a compile-time bool if their bounds decide it."""
    least, most = gap(a, b)
    if len({order(end, 0) for end in (least, most, min(most, max(least, 0)))}) == 1:
        return order(least, 0)
    return code.emit(bool, f"icmp {_predicate(order)} i64 {{}}, {{}}", a, b)


def both(code: Code, a: Value, b: Value) -> Value:
    if isinstance(a, Word) and isinstance(b, Word):
        return code.emit(bool, "and i1 {}, {}", a, b)
    return b and a if isinstance(a, Word) else a and b


def negation(code: Code, truth: Value) -> Value:
    return code.emit(bool, "xor i1 {}, true", truth) if isinstance(truth, Word) else not truth


def confined(code: Code, number: Value, least: int, most: int) -> Value:
    """The integer with narrowed bounds. The code bails out if it lies outside ``least..most``."""
    code.forbid(test(code, op.lt, number, least))
    code.forbid(test(code, op.gt, number, most))
    low, high = bounds(number)
    if least <= low and high <= most:
        return number
    return code.copy(number, within=(max(low, least), min(high, most)))


def as_kind(code: Code, kind: type, number: Value) -> Value:
    """Convert between a Python number and its numpy counterpart."""
    if kind_of(number) is kind:
        return number
    return code.copy(number, kind) if isinstance(number, Word) else kind(number)


def whole(code: Code, integer: Value) -> Value:
    if isinstance(integer, Word) and plain_kind(integer.kind) is bool:
        return code.emit(int, "zext i1 {} to i64", integer, within=(0, 1))
    return as_kind(code, int, integer)


def real(code: Code, number: Value) -> Value:
    """The number as a float. Bails out if converting its numerator or denominator may round."""
    if plain_kind(kind_of(number)) is float:
        return as_kind(code, float, number)
    if type(number) is int and abs(number) <= MOST and float(number) == number:
        return code.copy(float(number))
    terms = [confined(code, term, -EXACT, EXACT) for term in _terms(code, number)]
    top, bottom = (code.emit(float, "sitofp i64 {} to double", term) for term in terms)
    return top if v.is_integer(number) else code.emit(float, "fdiv double {}, {}", top, bottom)


def finite(code: Code, number: Word) -> Word:
    size = code.emit(float, "call double @llvm.fabs.f64(double {})", number)
    code.forbid(code.emit(bool, "fcmp uge double {}, {}", size, math.inf))
    return number


def from_libm(code: Code, name: str, *arguments: Value) -> Word:
    """Call a C math function, and bail out unless the result is finite.

    That covers the cases where Python raises or gives a complex number.
    """
    return finite(code, libm.call(code, name, *(real(code, x) for x in arguments)))


def truncated(code: Code, number: Value) -> Value:
    if plain_kind(kind_of(number)) is not float:
        top, bottom = _terms(code, number)
        return top if v.is_integer(number) else code.wrapping("sdiv", top, bottom)
    size = code.emit(float, "call double @llvm.fabs.f64(double {})", number)
    code.forbid(code.emit(bool, "fcmp oge double {}, {}", size, float(EXACT)))
    return code.emit(int, "fptosi double {} to i64", number, within=(-EXACT, EXACT))


def _checked(operator: Operator, code: Code, a: Value, b: Value) -> Value:
    ends = [operator(x, y) for x, y in itertools.product(bounds(a), bounds(b))]
    least, most = gap(a, b) if operator is op.sub else (min(ends), max(ends))
    if least == most:
        return least
    if operator is not op.mul and bounds(b) == (0, 0):
        return a
    within = max(LEAST, least), min(MOST, most)
    if within == (least, most):
        result = code.wrapping(f"{CHECKED[operator]} nsw", a, b, within)
    else:
        call = f"@llvm.s{CHECKED[operator]}.with.overflow.i64(i64 {{}}, i64 {{}})"
        pair = "extractvalue {{i64, i1}} " + code.raw("call {{i64, i1}} " + call, a, b)
        code.forbid(code.emit(bool, f"{pair}, 1"))
        result = code.emit(int, f"{pair}, 0", within=within)
    if operator is op.mul:
        return result
    return relate(result, a, *sorted(operator(0, end) for end in bounds(b)))


add, sub, mul = (functools.partial(_checked, operator) for operator in CHECKED)


def _bitwise(operator: Operator, code: Code, a: Value, b: Value) -> Value:
    if not isinstance(a, Word) and not isinstance(b, Word):
        return operator(a, b)
    return code.wrapping(BITWISE[operator], a, b)


def divide(code: Code, a: Value, b: Value) -> tuple[Value, Value]:
    """The quotient and the remainder. LLVM rounds towards zero, and Python down."""
    code.forbid(test(code, op.eq, b, 0))
    a = confined(code, a, -MOST, MOST)  # -2**63 divided by -1 would trap
    size = max(map(abs, bounds(a)))
    quotient, remainder = code.wrapping("sdiv", a, b, (-size, size)), code.wrapping("srem", a, b)
    if bounds(a)[0] >= 0 and bounds(b)[0] >= 0:
        within = bounds(a)[0] // max(1, bounds(b)[1]), size // max(1, bounds(b)[0])
        return code.copy(quotient, within=within), code.copy(remainder, within=(0, size))
    signs_differ = test(code, op.lt, code.wrapping("xor", remainder, b), 0)
    is_high = both(code, signs_differ, test(code, op.ne, remainder, 0))
    lower = code.wrapping("sub", quotient, whole(code, is_high), (-size, size))
    return lower, code.wrapping("add", remainder, code.select(is_high, b, 0))


def _shift_left(code: Code, a: Value, b: Value) -> Value:
    return mul(code, a, code.wrapping("shl", 1, confined(code, b, 0, 62), (1, 2**62)))


def _power(code: Code, a: Value, b: Value) -> Value:
    if not isinstance(a, Word) and a == 2:
        return _shift_left(code, 1, b)
    if isinstance(b, Word) or not 0 <= b <= MAX_EXPONENT:
        raise v.Refusal(
            "a power must be of 2, or have a small fixed exponent; look it up in a list"
        )
    return functools.reduce(functools.partial(mul, code), [a] * b, 1)


ON_INTEGERS: dict[Operator, Callable[[Code, Value, Value], Value]] = {
    op.add: add,
    op.sub: sub,
    op.mul: mul,
    op.floordiv: lambda code, a, b: divide(code, a, b)[0],
    op.mod: lambda code, a, b: divide(code, a, b)[1],
    op.pow: _power,
    op.lshift: _shift_left,
    op.rshift: lambda code, a, b: code.wrapping("ashr", a, confined(code, b, 0, 63)),
    **{operator: functools.partial(_bitwise, operator) for operator in BITWISE},
}


def _size(code: Code, integer: Value) -> Value:
    return code.select(test(code, op.lt, integer, 0), sub(code, 0, integer), integer)


def bit_count(code: Code, integer: Value) -> Value:
    return code.emit(int, "call i64 @llvm.ctpop.i64(i64 {})", _size(code, integer), within=(0, 63))


def bit_length(code: Code, integer: Value) -> Value:
    template = "call i64 @llvm.ctlz.i64(i64 {}, i1 false)"
    return sub(code, 64, code.emit(int, template, _size(code, integer), within=(1, 64)))


def gcd(code: Code, a: Value, b: Value) -> Value:
    sizes = _size(code, a), _size(code, b)
    return code.emit(int, "call i64 @gcd(i64 {}, i64 {})", *sizes, within=(0, MOST))


def _terms(code: Code, number: Value) -> tuple[Value, Value]:
    top, bottom = v.terms(number)
    return whole(code, top), bottom


def as_ratio(code: Code, kind: type, number: Value) -> Ratio:
    return Ratio(kind, *_terms(code, number))


def _on_ratios(code: Code, kind: type, operator: Operator, a: Value, b: Value) -> Ratio:
    def cancelled(x: Value, y: Value) -> list[Value]:
        if (1, 1) in (bounds(x), bounds(y)):
            return [x, y]
        common = gcd(code, x, y)
        return [code.wrapping("sdiv", x, common), code.wrapping("sdiv", y, common)]

    (p, q), (r, s) = _terms(code, a), _terms(code, b)
    if operator is op.truediv:
        code.forbid(test(code, op.eq, r, 0))
        sign = code.select(test(code, op.lt, r, 0), -1, 1)
        r, s = mul(code, s, sign), mul(code, r, sign)
    if operator in (op.mul, op.truediv):
        (p, s), (r, q) = cancelled(p, s), cancelled(r, q)
        return Ratio(kind, mul(code, p, r), mul(code, q, s))
    own, other = cancelled(q, s)
    top = _checked(operator, code, mul(code, p, other), mul(code, r, own))
    return Ratio(kind, *cancelled(top, mul(code, q, other)))
