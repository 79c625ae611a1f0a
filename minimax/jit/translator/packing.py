"""Packing a long key's small numbers into few words, which makes a table of boards far smaller."""

import operator as op
from collections.abc import Iterable
from functools import partial

from minimax.jit.translator import layout, numbers, tables
from minimax.jit.translator import values as v
from minimax.jit.translator.flow import Code
from minimax.jit.translator.values import Value
from minimax.jit.translator.writer import RARELY

LONG = 4  # numbers, from which a key is packed
# By the bits that a number has been seen to need, those that it gets. The rest is room to grow.
ROOM = {2: 5, 4: 8, 9: 16, 20: 32}


class Packing:
    """The bits for each number of a key are chosen from a sample of keys.

    If a number turns out to need more, the code stops with ``CRAMPED``.
    """

    def __init__(self, count: int, sample: Iterable[Value]) -> None:
        self._bits = [64] * count
        if count >= LONG and (rows := list(map(_words, sample))):
            self._bits = [_bits_for(row[k] for row in rows if row[k:]) for k in range(count)]
        self._places: list[tuple[int, int]] = []  # each number's word, and its first bit there
        word = used = 0
        for bits in self._bits:
            word, used = (word + 1, 0) if used + bits > 64 else (word, used)
            self._places.append((word, used))
            used += bits
        self.width = word + 1 if count else 0

    def pack(self, code: Code, words: list[Value]) -> list[Value]:
        packed: list[Value] = [0] * self.width
        spilt: Value = 0
        for word, bits, (at, shift) in zip(words, self._bits, self._places, strict=False):
            word = tables.to_bits(code, word)
            if bits < 64:
                word = code.wrapping("add", word, 1 << bits - 1)  # so that it is not negative
                spilt = code.wrapping("or", spilt, code.wrapping("lshr", word, bits))
            packed[at] = code.wrapping("or", packed[at], code.wrapping("shl", word, shift))
        code.when(numbers.test(code, op.ne, spilt, 0), partial(code.give, layout.CRAMPED), RARELY)
        return packed


def _words(key: Value) -> list[int]:
    words: list[Value] = []
    v.flatten(key, words)
    return tables.bits_of(words)


def _bits_for(seen: Iterable[int]) -> int:
    needed = max((abs(number).bit_length() for number in seen), default=64)
    return next((bits for most, bits in ROOM.items() if needed <= most), 64)
