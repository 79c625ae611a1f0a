"""Look-ups in lists known at compile time, at a dynamic index that is already in range."""

import itertools
import operator as op
import struct
from array import array
from collections.abc import Callable, Hashable, Sequence
from decimal import Decimal
from fractions import Fraction
from functools import partial
from numbers import Number
from typing import Any

from minimax.jit.translator import numbers
from minimax.jit.translator import values as v
from minimax.jit.translator.flow import MAX_SHAPES, Code
from minimax.jit.translator.values import MISSING, Entry, Refusal, Span, Value, Word
from minimax.jit.translator.writer import bounds, relate

MAX_ENTRIES = 5_000_000


def look_up(code: Code, items: Any, index: Value) -> Value:
    if not isinstance(index, Word):
        return items[index]
    if not v.is_known(items):
        found = items[0]
        for k, item in enumerate(items[1:], 1):
            found = code.choice(numbers.test(code, op.eq, index, k), item, found)
        return found
    if is_array(items) and items.ndim > 1:
        rows = code.notes.derived(items, "rows", lambda: _rows_in_line(items))
        start = numbers.mul(code, index, items.shape[1])
        return Span(type(items), start, numbers.add(code, start, items.shape[1]), items=rows)
    if is_array(items) and (bits := code.notes.derived(items, "bits", partial(_array_bits, items))):
        return from_bits(code, items.dtype.type, code.load(bits[0].ctypes.data, index, bits[1]))
    tags, tables = code.notes.derived(items, "kinds", partial(_by_kind, items))
    tag = _column(code, tags, index) if len(tables) > 1 else 0
    return code.switch(tag, [partial(_look_up_alike, code, table, index) for table in tables])


def shared_shape(items: Any) -> v.Shape | None:
    """The shape that all of a short row's items have, if they have one that can be stored."""
    shapes = {v.flatten(item, []) for item in items}
    return shapes.pop() if len(shapes) == 1 else None


def reader(code: Code, items: Any) -> Callable[[Value], Value]:
    """A ``look_up`` function for use in a loop.

    A row of dynamic items is first copied to the stack, so that each iteration is a plain load.
    """
    if v.is_known(items) or not (shape := shared_shape(items)):
        return partial(look_up, code, items)
    words: list[Value] = []
    v.flatten(items, words)
    memory = code.emit(int, f"ptrtoint ptr {code.new_slot(f'[{len(words)} x i64]')} to i64")
    bits, width = [to_bits(code, word) for word in words], len(words) // len(items)
    for k, word in enumerate(bits):
        code.store(memory, k, word)

    def read(index: Value) -> Value:
        start, columns = code.offset(memory, code.wrapping("mul", index, width)), itertools.count()

        def word(kind: type) -> Value:
            k = next(columns)
            ends = [end for x in bits[k::width] for end in bounds(x)]
            return from_bits(code, kind, code.load(start, k, (min(ends), max(ends))))

        return v.unflatten(shape, word)

    return read


def _rows_in_line(items: Any) -> Any:
    return items.reshape(items.shape[0] * items.shape[1], *items.shape[2:])


def _array_bits(items: Any) -> tuple[Any, tuple[int, int]] | None:
    """The array's bits as int64, and their bounds. None unless it holds finite 64-bit numbers."""
    is_of_words = v.plain_kind(items.dtype.type) in (int, float)
    if not is_of_words or not len(items) or not v.numpy("isfinite")(items).all():
        return None
    bits = items.astype(items.dtype.type, order="C").view("int64")
    return bits, (int(bits.min()), int(bits.max()))


def mapped(code: Code, entry: Entry, name: Hashable, function: Callable[[Any], Any]) -> Value:
    """``function(entry)``, precomputed for the whole table. Bails out where that raised."""
    table = code.notes.derived(entry.items, name, lambda: attempts(function, entry.items))
    return present(code, look_up(code, table, entry.index))


def attempts(function: Callable[[Any], Any], arguments: Any) -> list[Any]:
    results = []
    for argument in arguments:
        try:
            results.append(function(argument))
        except Exception:
            results.append(MISSING)
    return results


def present(code: Code, value: Value) -> Value:
    return code.cases(lambda found: code.bail_out() if found is MISSING else found, value)


def require_few(entries: int) -> None:
    if entries > MAX_ENTRIES:
        raise Refusal(f"a table may have at most {MAX_ENTRIES:,} entries; use a numpy array")


def _by_kind(items: Any) -> tuple[list[int], list[list[Any]]]:
    """Split a table of mixed kinds into one table per kind, and give each item's tag.

    A tag says which table has the item. Each table keeps the full length, with a filler of its own
    kind in place of the other items.
    """
    require_few(len(items))
    if len(set(map(type, items := list(items)))) == 1 and type(items[0]) in (int, str):
        return [], [items]
    kinds = [
        x if v.is_constant(x) and type(x) is not str else (type(x), v.is_number(x)) for x in items
    ]
    samples = dict(zip(kinds, items, strict=True))
    if len(samples) > MAX_SHAPES:
        raise Refusal("a table holds too many kinds of value; use numbers")
    tables = [
        [item if its == kind else sample for item, its in zip(items, kinds, strict=True)]
        for kind, sample in samples.items()
    ]
    return list(map(list(samples).index, kinds)), tables


def _look_up_alike(code: Code, items: list[Any], index: Word) -> Value:
    def derived(name: str, make: Callable[[], Any]) -> Any:
        return code.notes.derived(items, name, make)

    first, kind = items[0], type(items[0])
    if kind in (Fraction, Decimal) and v.is_number(first):
        terms = derived("terms", lambda: list(zip(*map(v.terms, items), strict=True)))
        return v.Ratio(kind, *(_column(code, column, index) for column in terms))
    if v.is_number(first):
        return from_bits(code, kind, _column(code, derived("bits", lambda: _bits(items)), index))
    if v.is_constant(first) and kind is not str:
        return first
    if not (v.is_row_kind(kind) or is_array(first)):
        if v.plain_kind(kind) or isinstance(first, Number):
            raise v.unsupported("a table", first)
        return Entry(kind, items, index)
    least, most = derived("lengths", lambda: (min(map(len, items)), max(map(len, items))))
    if least == most <= v.UNROLLABLE and v.is_short(first):
        columns = derived("columns", lambda: list(map(list, zip(*items, strict=True))))
        return v.row(kind, (look_up(code, column, index) for column in columns))
    starts = derived("starts", lambda: list(itertools.accumulate(map(len, items), initial=0)))
    require_few(starts[-1])
    start, stop = (_column(code, starts, at) for at in (index, numbers.add(code, index, 1)))
    relate(stop, start, least, most)
    return Span(kind, start, stop, items=derived("flat", lambda: list(itertools.chain(*items))))


def is_array(value: Value) -> bool:
    return type(value) is v.numpy("ndarray") and value.ndim > 0


def _bits(items: Sequence[Any]) -> Sequence[int]:
    if v.plain_kind(type(items[0])) is float:
        return struct.unpack(f"{len(items)}q", array("d", items))
    return items if type(items[0]) is int else list(map(int, items))


def bits_of(words: Sequence[Any]) -> list[int]:
    return [_bits([word])[0] for word in words]


def to_bits(code: Code, word: Value) -> Value:
    if v.is_integer(word):
        return numbers.whole(code, word)
    return code.copy(word, int) if isinstance(word, Word) else _bits([word])[0]


def from_bits(code: Code, kind: type, bits: Word) -> Value:
    is_truth = v.plain_kind(kind) is bool
    return numbers.as_kind(code, kind, numbers.test(code, op.ne, bits, 0) if is_truth else bits)


def _column(code: Code, integers: Sequence[int], index: Value) -> Word:
    def stored() -> tuple["array[int]", tuple[int, int]]:
        try:
            return array("q", integers), (min(integers), max(integers))
        except OverflowError:
            raise Refusal(
                "a table passes 64 bits; use smaller numbers, and whole ones in a prior"
            ) from None

    memory, within = code.notes.derived(integers, "stored", stored)
    return code.load(memory.buffer_info()[0], index, within)


def summary(code: Code, function: Any, span: Value) -> Value:
    """``sum``, ``min`` or ``max`` of a slice of ints without a loop; MISSING for anything else."""
    if not isinstance(span, Span) or (items := span.items) is None or len(items) > 100_000:
        return MISSING
    if not code.notes.derived(items, "are ints", lambda: set(map(type, items)) == {int}):
        return MISSING
    if function is sum:
        sums = code.notes.derived(items, sum, lambda: list(itertools.accumulate(items, initial=0)))
        return numbers.sub(code, _column(code, sums, span.stop), _column(code, sums, span.start))
    # A sparse table: two overlapping runs, whose length is a power of two, cover the slice.
    length = numbers.confined(code, numbers.sub(code, span.stop, span.start), 1, len(items))
    runs, rows, widths = code.notes.derived(items, function, partial(_runs, function, list(items)))
    row, width = _column(code, rows, length), _column(code, widths, length)
    starts = span.start, numbers.sub(code, span.stop, width)
    a, b = (_column(code, runs, numbers.add(code, row, start)) for start in starts)
    return code.select(numbers.test(code, op.lt if function is min else op.gt, a, b), a, b)


def _runs(function: Any, items: list[int]) -> tuple[list[int], list[int], list[int]]:
    n, runs = len(items), list(items)
    for level in range(n.bit_length() - 1):
        items = [*map(function, items, items[1 << level :]), *items[-(1 << level) :]]
        runs += items
    levels = [max(0, length.bit_length() - 1) for length in range(n + 1)]
    return runs, [level * n for level in levels], [1 << level for level in levels]
