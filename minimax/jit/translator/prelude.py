"""Stand-ins for Python's own functions, written in the compiled subset.

They are only ever translated, never run.
"""

# mypy: allow-untyped-defs, allow-untyped-calls
import functools
import itertools
import math
import operator

from minimax.jit.translator import rounding
from minimax.jit.translator.values import MISSING
from minimax.model.split import require_partition
from minimax.splits.wrapper import Without


def sequence(items):
    """Intrinsic: returns ``items``, or refuses if they can't be indexed by position."""


def exact(number):
    """Intrinsic: returns ``number``, but refuses a float, whose sums vary by Python version."""


def _extreme(is_better, arguments, key, default):
    if len(arguments) > 1 and default is not MISSING:
        raise TypeError
    best = best_rank = MISSING
    for item in arguments[0] if len(arguments) == 1 else arguments:
        if key is None:
            if best is MISSING or is_better(item, best):
                best = item
        else:
            rank = key(item)
            if best_rank is MISSING or is_better(rank, best_rank):
                best, best_rank = item, rank
    if best is not MISSING:
        return best
    if default is MISSING or not arguments:
        raise ValueError
    return default


def _min(*arguments, key=None, default=MISSING):
    return _extreme(operator.lt, arguments, key, default)


def _max(*arguments, key=None, default=MISSING):
    return _extreme(operator.gt, arguments, key, default)


def _sum(items, /, start=0):
    for item in items:
        start = exact(start + item)
    return start


def _any(items, /):
    for item in items:  # noqa: SIM110
        if item:
            return True
    return False


def _all(items, /):
    return not _any(not item for item in items)


def _reduce(function, items, result=MISSING, /):
    for item in items:
        result = item if result is MISSING else function(result, item)
    if result is MISSING:
        raise TypeError
    return result


def _dict(items=(), /, **named):
    pairs = items.items() if isinstance(items, dict) else items
    return {**{key: value for key, value in pairs}, **named}  # noqa: C416


def _enumerate(iterable, start=0):
    count = operator.index(start)
    for item in iterable:
        yield count, item
        count += 1


def _reversed(items, /):
    for k in range(len(sequence(items)) - 1, -1, -1):
        yield items[k]


def _zip(first, /, *others, strict=False):
    size = len(sequence(first))
    for other in others:
        assert len(other) == size or not strict
        size = min(size, len(sequence(other)))
    for k in range(size):
        yield first[k], *[other[k] for other in others]


def _chain(*parts):
    for part in parts:
        yield from part


# Here and below, ``number + 0`` rejects a string, which int() or float() would parse.
def _ceil(number, /):
    whole = int(number + 0)
    return whole + 1 if whole < number else whole


def _floor(number, /):
    whole = int(number + 0)
    return whole - 1 if whole > number else whole


def _isqrt(number, /):
    root = int(math.sqrt(operator.index(number)))
    return root - (root * root > int(number))


def count(items, wanted, /):
    return sum(1 for item in items if item == wanted)


def index(items, wanted, /):
    for at, item in enumerate(items):
        if item == wanted:
            return at
    raise ValueError


def _require_partition(state, branches, purpose):
    held = 0
    for branch in branches:
        part = branch.after
        if part.lo <= part.hi:
            held += part.hi - part.lo + 1
            for other in branches:
                rest = other.after
                assert other.answer == branch.answer or max(part.lo, rest.lo) > min(
                    part.hi, rest.hi
                )
    assert held == state.hi - state.lo + 1


STAND_INS = {
    **rounding.STAND_INS,
    min: _min,
    max: _max,
    sum: _sum,
    any: _any,
    all: _all,
    abs: lambda number, /: 0 - number if number <= 0 else +number,
    divmod: lambda a, b, /: (a // b, a % b),
    dict: _dict,
    enumerate: _enumerate,
    reversed: _reversed,
    zip: _zip,
    map: lambda function, items, /: (function(item) for item in items),
    filter: lambda test, items, /: (x for x in items if (x if test is None else test(x))),
    functools.reduce: _reduce,
    itertools.chain: _chain,
    math.ceil: _ceil,
    math.floor: _floor,
    math.isqrt: _isqrt,
    math.isinf: lambda number, /: float(number + 0) in (math.inf, -math.inf),
    require_partition: _require_partition,
    Without: lambda moves, excluded: (move for move in moves if move not in excluded),
}
