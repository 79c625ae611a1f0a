"""Where compiled code keeps each state's value: in a square, in a hash table, or in both.

A *square* is an array indexed by the two ends of an interval. A value's slot begins with a word
called the *head*, which is an integer value plus ``BIAS``, one of the codes below, or a negative
number that holds two bounds. The words of a number that is no integer come next, and then, where
states are hashed, the words of the key.
"""

import hashlib
import math
import operator as op
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import partial, reduce
from typing import TypeAlias

from minimax.jit.translator.flow import Code, Join
from minimax.jit.translator.numbers import both, test
from minimax.jit.translator.values import Value
from minimax.jit.translator.writer import BAILED_OUT, gap
from minimax.model.state import State

Place: TypeAlias = tuple[Value, Value]  # a row and a column

UNKNOWN, PENDING, LOST = range(3)
CODES = {float: 3, Fraction: 4, Decimal: 5}
LAST_CODE, BIAS, LARGEST = 7, 2**62, 2**61

# The fields of a context, through which Python and the compiled code communicate.
STOP, FUEL, SQUARE, TABLE, SLOTS, COUNT, ROOM = range(7)
PATH, PATH_ROOM, TOP, FLOOR, SLOT, REPEATS, FIELDS = range(7, 14)
# If a square is used together with a hash table, it has this many planes. They hold the first
# states that are met for each interval, which can then be found without hashing.
WAYS = 5
# The statuses other than bailing out: Python asked for a stop; a table or an array has no room; the
# stack is too deep; a number has outgrown the bits that it was given.
STOPPED, FULL, DEEP, CRAMPED = range(BAILED_OUT + 1, BAILED_OUT + 5)
WIDEST = 2**30 - 1  # as a bound, it stands for none


def no_bounds(value_range: tuple[int, int] | None) -> int:
    """The head for a value of which nothing is known but its range."""
    low, high = value_range or (-WIDEST, WIDEST)
    return ~(low + WIDEST << 31 | high + WIDEST)


def known_bounds(head: int) -> tuple[float, float]:
    low, high = (~head >> 31) - WIDEST, (~head & 2**31 - 1) - WIDEST
    return -math.inf if low == -WIDEST else low, math.inf if high == WIDEST else high


def head_of_bounds(code: Code, low: Value, high: Value) -> Value:
    low, high = (code.wrapping("add", bound, WIDEST) for bound in (low, high))
    return code.wrapping("xor", code.wrapping("or", code.wrapping("shl", low, 31), high), -1)


def bounds_in(code: Code, head: Value) -> tuple[Value, Value]:
    bits = code.wrapping("xor", head, -1)
    low, high = code.wrapping("lshr", bits, 31), code.wrapping("and", bits, 2**31 - 1)
    within = -WIDEST, WIDEST
    return code.wrapping("sub", low, WIDEST, within), code.wrapping("sub", high, WIDEST, within)


@dataclass(frozen=True)
class Square:
    """One or more *planes*, each an array of slots indexed by an interval's two ends.

    If states have many moves, the square is *mirrored*: each value is also stored transposed, so
    that reading along a column is as cache-friendly as reading along a row.
    """

    lo: int
    n: int
    planes: int
    width: int  # of a slot, in words
    is_mirrored: bool

    @property
    def plane_words(self) -> int:
        return (self.n + 1) * self.n * self.width // (1 if self.is_mirrored else 2)

    @property
    def words(self) -> int:
        return self.planes * self.plane_words

    def cells(self, code: Code, state: State) -> list[Place]:
        """The cells to which a state's value is written.

        A mirrored square adds the transposed cell. It also copies the diagonal, where ``lo == hi``,
        to an additional last row.
        """
        lo, hi, _ = state
        if not self.is_mirrored:
            return [(lo, hi)]
        return [
            (lo, hi),
            (hi, lo),
            (code.select(test(code, op.eq, lo, hi), self.lo + self.n, lo), hi),
        ]

    def nearest(self, after: State, state: State) -> Place:
        """The best cell from which to read ``after``: beside those that the other moves read."""
        if self.is_mirrored and gap(after.lo, after.hi) == (0, 0):
            return self.lo + self.n, after.hi
        is_column = self.is_mirrored and gap(after.hi, state.hi) == (0, 0)
        return (after.hi, after.lo) if is_column else (after.lo, after.hi)

    def slot(self, code: Code, square: Value, plane: Value, cell: Place) -> Value:
        add, sub, mul = (partial(code.wrapping, name) for name in ("add", "sub", "mul"))
        row, column = (sub(end, self.lo) for end in cell)
        # Without a mirror, each row is one slot shorter than the last.
        twice_length = 2 * self.n if self.is_mirrored else sub(2 * self.n - 1, row)
        before = add(mul(plane, 8 * self.plane_words), mul(mul(row, twice_length), 4 * self.width))
        return code.offset(add(square, before), mul(column, self.width))


@dataclass(frozen=True)
class Hashed:
    """A hash table with open addressing, of fewer than 2³² slots.

    A key's first slot rises with its hash, so a table can be copied to a larger one in order.
    """

    value_width: int
    key_width: int

    @property
    def width(self) -> int:
        return self.value_width + self.key_width

    def find(
        self,
        code: Code,
        context: Value,
        key: list[Value],
        way: Callable[[Value], Value] | None = None,
    ) -> Value:
        """The slot that holds the key, or the empty slot where the key belongs.

        ``way(plane)`` gives the state's slot in a plane of the square. If it is given, those slots
        are tried before the hash table.
        """

        def end_at(slot: Value, end: Join) -> None:
            def is_other() -> Value:
                return test(code, op.ne, code.load(slot, 0), UNKNOWN)

            words = enumerate(key, self.value_width)
            same = (test(code, op.eq, code.load(slot, k), word) for k, word in words)
            is_taken = code.branch(reduce(partial(both, code), same), bool, is_other)
            code.branch(is_taken, lambda: None, partial(end.jump, slot))

        def hashed() -> Value:
            if way:
                code.count(0, WAYS, 1, lambda plane: end_at(way(plane), found))
            table, slots = code.load(context, TABLE), code.load(context, SLOTS)
            mixed: Value = 0
            for place, word in enumerate(key):
                mixed = code.wrapping("add", mixed, code.wrapping("mul", word, _mixer(place)))
            mixed = code.wrapping("xor", mixed, code.wrapping("lshr", mixed, 29))
            at = code.variable(int)
            share = code.wrapping("lshr", code.wrapping("mul", mixed, _mixer(0)), 32)
            code.assign(at, code.wrapping("lshr", code.wrapping("mul", share, slots), 32))

            def turn(end: Join) -> None:
                end_at(code.offset(table, code.wrapping("mul", at, self.width)), end)
                following = code.wrapping("add", at, 1)
                code.assign(at, code.select(test(code, op.eq, following, slots), 0, following))

            return code.repeat(turn)

        (found := Join(code)).after(hashed)
        return found.close()

    def write_move_all(self, code: Code) -> None:
        """Emit ``move_all(context, old table, its slot count)``, which rehashes to a new table."""
        context, old, count = code.arguments(3)

        def move(words: list[Value]) -> None:
            slot = self.find(code, context, words[self.value_width :])
            for k, word in enumerate(words):
                code.store(slot, k, word)

        def turn(at: Value) -> None:
            slot = code.offset(old, code.wrapping("mul", at, self.width))
            words = [code.load(slot, k) for k in range(self.width)]
            code.when(test(code, op.ne, words[0], UNKNOWN), partial(move, words))

        code.count(0, count, 1, turn)
        code.give(0)


def _mixer(place: int) -> int:
    """An odd multiplier for each word of a key. With a shared one, swapped words would collide."""
    return int.from_bytes(hashlib.sha256(str(place).encode()).digest()[:8]) >> 1 | 1
