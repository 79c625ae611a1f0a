"""Packing a key's numbers into few words. A smaller table is quicker, too."""

import itertools
import operator as op
from collections.abc import Iterable
from functools import partial

from minimax.jit.translator import layout, numbers, tables
from minimax.jit.translator import values as v
from minimax.jit.translator.flow import Code
from minimax.jit.translator.values import Value
from minimax.jit.translator.writer import RARELY

# Maps the most bits that a number needs in the sample to the bits it gets, with room to grow.
ROOM = {2: 5, 4: 8, 9: 16, 20: 28, 40: 56}
TAG_BITS = 5


class Packing:
    """The bits for each number of a key are chosen from a sample of keys.

    If a number turns out to need more, the code stops with ``CRAMPED``.
    """

    def __init__(self, count: int, sample: list[Value], has_tag: bool) -> None:
        """With ``has_tag``, the key's tag is packed too, as its first number."""
        rows = list(map(_words, sample))
        needs = [TAG_BITS] if has_tag else []
        needs += [_bits_for(row[k] for row in rows if row[k:]) for k in range(count)]
        words: list[list[int]] = []
        for bits in needs:
            if not words or sum(words[-1]) + bits > 64:
                words.append([])
            words[-1].append(bits)
        self.width = len(words)
        self._fields: list[tuple[int, int, int]] = []  # each number's word, first bit and bits
        for at, fields in enumerate(words):
            kept = 1 if has_tag and not at else 0  # a tag doesn't grow
            spare = (64 - sum(fields)) // max(1, len(fields) - kept)
            widths = fields[:kept] + [bits + spare for bits in fields[kept:]]
            starts = itertools.accumulate(widths, initial=0)
            self._fields += [(at, start, bits) for start, bits in zip(starts, widths, strict=False)]

    def pack(self, code: Code, words: list[Value]) -> list[Value]:
        packed: list[Value] = [0] * self.width
        spilt: Value = 0
        for word, (at, shift, bits) in zip(words, self._fields, strict=False):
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
