"""Look-ups by a dynamic key in dicts known at compile time, without scanning their keys."""

import math
import operator as op
from collections.abc import Hashable
from dataclasses import dataclass
from functools import partial
from typing import Any

from minimax.jit.translator import tables
from minimax.jit.translator import values as v
from minimax.jit.translator.flow import Code, Join
from minimax.jit.translator.numbers import add, both, mul, sub, test, whole
from minimax.jit.translator.values import MISSING, Entry, Value

MIXER = 0x1E3779B97F4A7C15
EMPTY = -1


@dataclass
class Index:
    """An index of a dict. Each key is encoded as a mixed-radix number, with one digit per part."""

    outline: Hashable
    digits: list[range | dict[Any, int]]  # the integers in a part, or a digit for each constant
    numbers: list[int]  # of the keys, in order
    slots: list[int]  # the place of a key in that order, or EMPTY
    shift: int | None  # None if a key's number is its slot; otherwise slots are a hash table
    values: list[Any]


def index_of(code: Code, mapping: dict[Any, Any]) -> Index | None:
    """The dict's index. None unless the keys are alike: integers, constants or tuples of them."""
    return code.notes.derived(mapping, "index", partial(_index, mapping))  # type: ignore[no-any-return]


def _parts(key: Value, parts: list[Value]) -> Hashable:
    """Return how a key's tuples are nested, and append their leaves to ``parts``."""
    if isinstance(key, tuple) and v.is_short(key):
        return tuple(_parts(part, parts) for part in key)
    parts.append(key)
    return None


def _index(mapping: dict[Any, Any]) -> Index | None:
    tables.require_few(len(mapping))
    parts: list[Any] = []
    outlines = {_parts(key, parts) for key in mapping}
    if len(outlines) != 1:
        return None
    width, numbers = len(parts) // len(mapping), [0] * len(mapping)
    digits: list[Any] = []
    for column in (parts[k::width] for k in range(width)):
        if all(map(v.is_constant, column)):
            digits.append({part: digit for digit, part in enumerate(dict.fromkeys(column))})
            own = map(digits[-1].get, column)
        elif all(v.is_integer(part) and abs(int(part)) < 2**61 for part in column):
            digits.append(range(int(min(column)), int(max(column)) + 1))
            own = map(digits[-1].index, map(int, column))
        else:
            return None
        base = len(digits[-1])
        numbers = [number * base + digit for number, digit in zip(numbers, own, strict=True)]
    if (size := math.prod(map(len, digits))) > v.MOST:
        return None
    bits = (2 * len(mapping)).bit_length()
    shift = None if size <= 4 << bits else 64 - bits
    slots = [EMPTY] * (size if shift is None else 1 << bits)
    for place, number in enumerate(numbers):
        slot = number if shift is None else number * MIXER % 2**64 >> shift
        while slots[slot] != EMPTY:
            slot = (slot + 1) % len(slots)
        slots[slot] = place
    return Index(outlines.pop(), digits, numbers, slots, shift, list(mapping.values()))


def find(code: Code, index: Index, key: Value) -> Value:
    """The value for a key that holds no Either, or MISSING."""
    parts: list[Value] = []
    if _parts(key, parts) != index.outline:
        return MISSING
    done = Join(code)

    def require(condition: Value) -> None:
        code.branch(condition, lambda: None, partial(done.jump, MISSING))

    def digit_of(part: Value, digits: range | dict[Any, int]) -> Value:
        if isinstance(digits, dict):
            digit = code.cases(partial(_constant_digit, code, digits), part)
            require(test(code, op.ne, digit, EMPTY))
            return digit
        if v.is_number(part) and not v.is_integer(part):  # 2.0 finds the key 2
            raise v.Refusal("a key of this dict must be made of integers; use int()")
        require(v.is_integer(part))
        part = whole(code, part)
        require(both(code, test(code, op.ge, part, digits[0]), test(code, op.le, part, digits[-1])))
        return sub(code, part, digits[0])

    def look() -> Value:
        number: Value = 0
        for part, digits in zip(parts, index.digits, strict=True):
            number = add(code, mul(code, number, len(digits)), digit_of(part, digits))
        place = _place(code, index, number)
        require(test(code, op.ne, place, EMPTY))
        return tables.look_up(code, index.values, place)

    done.after(look)
    return done.close()


def _constant_digit(code: Code, digits: dict[Any, int], part: Value) -> Value:
    if isinstance(part, Entry):
        return tables.mapped(code, part, ("digit", id(digits)), lambda x: digits.get(x, EMPTY))
    if isinstance(part, v.Text):
        raise v.unsupported("a key", part)
    return digits.get(part, EMPTY) if v.is_constant(part) else EMPTY


def _place(code: Code, index: Index, number: Value) -> Value:
    if index.shift is None:
        return tables.look_up(code, index.slots, number)
    slot = code.variable(int)
    code.assign(slot, code.wrapping("lshr", code.wrapping("mul", number, MIXER), index.shift))

    def probe(end: Join) -> None:
        place = tables.look_up(code, index.slots, slot)
        code.when(test(code, op.eq, place, EMPTY), partial(end.jump, place))
        is_it = test(code, op.eq, tables.look_up(code, index.numbers, place), number)
        code.when(is_it, partial(end.jump, place))
        code.assign(slot, code.wrapping("and", code.wrapping("add", slot, 1), len(index.slots) - 1))

    return code.repeat(probe, turns=1)  # about one probe: the table is at most half full
