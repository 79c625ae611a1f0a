"""Stand-ins for ``round`` and ``math.dist`` that match Python in every bit.

They are written in the compiled subset, and are only ever translated.
"""

# mypy: allow-untyped-defs, allow-untyped-calls
import math


def refuse(reason):
    """Refuses the rules, if translation gets here."""


def _halves(x):
    """Two floats of 26 bits each that add up to x, so that their products are exact."""
    spread = x * (2.0**27 + 1)
    high = spread - (spread - x)
    return high, x - high


def _product_error(x, y):
    """The exact rounding error of ``x * y``, by Dekker's method."""
    (a, b), (c, d) = _halves(x), _halves(y)
    return a * c - x * y + a * d + b * c + b * d


def _nearest(number, error):
    """The nearest integer. A tie is broken by the sign of ``error()``, or if that is 0, to even."""
    whole = int(number)
    twice_rest, away = 2 * abs(number - whole), 1 if number > 0 else -1
    if twice_rest != 1:
        return whole + away * int(twice_rest > 1)
    beyond = error() * away
    return whole + away * int(beyond > 0 or (beyond == 0 and whole % 2 == 1))


def _round(number, ndigits=None):
    if ndigits is None:
        return _nearest(+number, lambda: 0)
    if type(ndigits) is not int or (type(number) is not float and type(number) is not int):
        refuse("round with digits is compiled only for int and float; use float()")
    assert ndigits >= 0
    if type(number) is int:
        return number
    scale = 1.0
    for _ in range(ndigits):
        scale *= 10
    assert ndigits <= 22  # so the scale is exact
    assert abs(number * scale) < 2.0**52  # so a float can still hold a fraction of one half
    whole = _nearest(number * scale, lambda: _product_error(number, scale))
    return whole / scale if whole else number * 0.0  # a zero keeps the number's sign


def _dist(p, q, /):
    """The true distance, rounded once. Every version of Python gives that, except near a tie."""
    total = error = 0.0
    is_zero = True
    for a, b in zip(p, q, strict=True):
        side = float(a + 0) - float(b + 0)
        square, before = side * side, total
        total, is_zero = before + square, is_zero and side == 0
        added = total - before
        error += (before - (total - added)) + (square - added) + _product_error(side, side)
    if is_zero:
        return 0.0
    assert 1e-200 < total < 1e200
    root = math.sqrt(total)
    correction = (total - root * root - _product_error(root, root) + error) / (2 * root)
    assert root + correction * (1 - 1e-10) == root + correction * (1 + 1e-10)
    return root + correction


STAND_INS: dict[object, object] = {round: _round, math.dist: _dist}
