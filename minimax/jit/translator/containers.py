"""Python's operators on any values: truth, order, length, items, membership and iteration."""

import enum
import functools
import itertools
import operator as op
import types
from collections.abc import Callable
from fractions import Fraction
from functools import partial
from typing import Any

from minimax.jit.translator import keys, numbers, tables
from minimax.jit.translator import values as v
from minimax.jit.translator.flow import Code, Join
from minimax.jit.translator.numbers import Operator, add, both, confined, negation, sub, test
from minimax.jit.translator.values import MISSING, Entry, Guarded, Span, Stream, Value, kind_of
from minimax.jit.translator.writer import bounds, gap

LONG_LOOP = 2**20  # a loop that may be longer checks for a stop request in each iteration
FAR = 2**61
VARIES = "the number of items varies; loop over them, or pack them in an int"
KEY_VARIES = (
    "a dict's keys must be fixed; number the outcomes, or make what varies part of the move"
)
MANY_KEYS = f"a dict may have at most {v.MAX_KEYS} keys; merge the outcomes that are alike"
LONG_FILL = "a loop that fills a dict must have a fixed length; give it one, and skip items with if"
BY_IDENTITY: Any = object.__eq__, str.__eq__  # strings compare by their text
VIEWS = tuple(map(type, ({}.keys(), {}.values(), {}.items())))
SETS: tuple[type, ...] = (set, frozenset, type({}.keys()))
UNINDEXED = (dict, set, frozenset, enum.EnumType, *VIEWS)  # a loop runs over a list of their items
UNROLLED = 4  # a loop over more numbers than this is not unrolled


def by_cases(function: Callable[..., Value]) -> Callable[..., Value]:
    """Let a function take Eithers, by writing it once for each of their options."""
    return functools.wraps(function)(
        lambda code, *values: code.cases(partial(function, code), *values)
    )


def _is_quantity(value: Value) -> bool:
    return v.is_number(value) or (type(value) is float and v.is_constant(value))


def _is_nothing(value: Value) -> bool:
    """Whether the value is None or MISSING.

    Such a value is often an option of an Either that an earlier test has ruled out. So an operation
    on it bails out at run time instead of refusing.
    """
    return value is None or value is MISSING


def _is_index(value: Value) -> bool:
    return kind_of(value) is bool or v.plain_kind(kind_of(value)) is int


def _is_basic(value: Value) -> bool:
    """Whether the value is a number, a constant, a string or a row.

    Among these, values of different families (see ``family``) are never equal.
    """
    is_text = kind_of(value) is str
    return _is_quantity(value) or v.is_constant(value) or is_text or v.is_row_kind(kind_of(value))


def family(value: Value) -> type:
    kind = kind_of(value)
    bases = (base for base in (tuple, list) if issubclass(kind, base))
    return float if _is_quantity(value) else next(bases, kind)


@by_cases
def operate(code: Code, operator: Operator, a: Value, b: Value) -> Value:
    if v.is_plain(a) and v.is_plain(b):
        return code.now(operator, a, b)
    if _is_quantity(a) and _is_quantity(b):
        return numbers.binary(code, operator, a, b)
    if operator is op.or_ and kind_of(a) is kind_of(b) is dict:
        return updated(code, a, b)
    if operator is op.or_ and all(isinstance(x, type | types.UnionType) for x in (a, b)):
        return a | b
    if _is_nothing(a) or _is_nothing(b):
        code.bail_out()
    raise v.unsupported(operator.__name__, a, b)


@by_cases
def unary(code: Code, operator: Operator, value: Value) -> Value:
    if v.is_plain(value) or _is_nothing(value):
        return code.now(operator, value)
    is_numpy_truth = kind_of(value) is v.numpy("bool_")
    if (
        not v.is_number(value)
        or is_numpy_truth
        or (operator is op.invert and not v.is_integer(value))
    ):
        raise v.unsupported(operator.__name__, value)
    if operator is op.invert:
        return operate(code, op.sub, -1, value)
    return operate(code, op.mul, value, -1 if operator is op.neg else 1)


@by_cases
def opposite(code: Code, result: Value) -> Value:
    return numbers.as_kind(code, kind_of(result), negation(code, result))


@by_cases
def truth(code: Code, value: Value) -> Value:
    if (kind := kind_of(value)) is bool:
        return value
    if v.is_number(value) and not v.is_known(value):
        is_truth = v.plain_kind(kind) is bool
        return numbers.as_kind(
            code, bool, value if is_truth else numbers.compare(code, op.ne, value, 0)
        )
    if isinstance(value, Entry):
        return tables.mapped(code, value, bool, bool)
    if v.is_short(value) or (v.is_known(value) and not tables.is_array(value)):
        return code.now(bool, value)
    if kind is v.numpy("ndarray"):
        raise v.unsupported("truth", value)
    return isinstance(value, v.Closure) or test(code, op.gt, length(code, value), 0)


@by_cases
def equal(code: Code, a: Value, b: Value) -> Value:
    if v.is_plain(a) and v.is_plain(b):
        return code.now(op.eq, a, b)
    if _is_quantity(a) and _is_quantity(b):
        return numbers.compare(code, op.eq, a, b)
    if _is_basic(a) and _is_basic(b) and family(a) is not family(b):
        for number, other in (a, b), (b, a):
            if kind_of(number).__module__ == "numpy" and v.is_number(number):
                if v.is_row_kind(kind_of(other)):  # numpy would give an array
                    raise v.unsupported("==", a, b)
                return kind_of(number)(1) == (other if v.is_known(other) else "")
        return False
    a, b = as_row(code, a), as_row(code, b)
    if v.is_short(a) and v.is_short(b):
        pairs = (truth(code, equal(code, x, y)) for x, y in zip(a, b, strict=True))
        return len(a) == len(b) and functools.reduce(partial(both, code), pairs, True)
    for part, whole in (a, b), (b, a):
        if isinstance(part, Span) and _is_basic(part) and v.is_short(whole):
            is_as_long = test(code, op.eq, length(code, part), len(whole))
            return code.branch(is_as_long, partial(_equals_row, code, part, whole), bool)
    if all(kind_of(x) is str and not isinstance(x, Span | v.Text) for x in (a, b)):
        return test(code, op.eq, _serial_number(code, a), _serial_number(code, b))
    if all(v.is_known(x) and type(x).__eq__ in BY_IDENTITY for x in (a, b)):
        return a == b
    raise v.unsupported("==", a, b)


def _equals_row(code: Code, span: Span, row: Value) -> Value:
    return equal(code, tuple(item(code, span, k) for k in range(len(row))), tuple(row))


def _serial_number(code: Code, text: Value) -> Value:
    """An integer that identifies a string, so that strings can be compared as integers."""
    serials = code.notes.derived(None, "serial numbers", dict)

    def number(known: str) -> int:
        return int(serials.setdefault(known, len(serials)))

    return tables.mapped(code, text, "serial", number) if isinstance(text, Entry) else number(text)


@by_cases
def ordered(code: Code, order: Operator, a: Value, b: Value) -> Value:
    if v.is_plain(a) and v.is_plain(b):
        return code.now(order, a, b)
    if _is_quantity(a) and _is_quantity(b):
        return numbers.compare(code, order, a, b)
    if v.is_short(a) and v.is_short(b) and family(a) is family(b):
        if not a or not b:
            return order(len(a), len(b))
        is_tied = truth(code, equal(code, a[0], b[0]))
        rest, first = (partial(ordered, code, order, *x) for x in ((a[1:], b[1:]), (a[0], b[0])))
        return code.branch(is_tied, rest, first)
    if _is_nothing(a) or _is_nothing(b):
        code.bail_out()
    raise v.unsupported("< or >", a, b)


@by_cases
def identical(code: Code, a: Value, b: Value) -> Value:
    for one, other in (a, b), (b, a):
        if type(one) is bool and kind_of(other) is bool:
            return equal(code, one, other)
        is_unique = one is None or isinstance(one, bool | type | enum.Enum)
        if is_unique and not isinstance(other, Entry):
            return one is other
        if is_unique:
            return tables.mapped(code, other, ("is", id(one)), partial(op.is_, one))
    raise v.Refusal("'is' is compiled only for None, truths, types and enums; write ==")


def as_span(sequence: Value) -> Span:
    if isinstance(sequence, Span):
        return sequence
    if type(sequence) is range:
        return Span(range, sequence.start, sequence.stop, sequence.step)
    is_table = type(sequence) is str or v.is_row_kind(type(sequence)) or tables.is_array(sequence)
    if not is_table:
        raise v.unsupported("a varying index or slice", sequence)
    return Span(type(sequence), 0, len(sequence), items=sequence)


@by_cases
def length(code: Code, value: Value) -> Value:
    if v.is_short(value) or v.is_known(value):
        return code.now(len, value)
    if isinstance(value, Entry):
        return tables.mapped(code, value, len, len)
    if isinstance(value, Span):
        ends = (value.stop, value.start) if value.step > 0 else (value.start, value.stop)
        steps = add(code, sub(code, *ends), abs(value.step) - 1)
        steps = code.select(test(code, op.gt, steps, 0), steps, 0)
        return steps if abs(value.step) == 1 else numbers.divide(code, steps, abs(value.step))[0]
    if isinstance(value, Guarded):
        flags = (numbers.whole(code, is_present) for is_present, _ in value.entries.values())
        return functools.reduce(partial(add, code), flags, 0)
    if isinstance(value, Stream) and value.size is not None:
        return value.size
    raise v.unsupported("len", value)


@by_cases
def item(code: Code, container: Value, index: Value) -> Value:
    if kind_of(container) is dict:
        return tables.present(code, find(code, container, index))
    if kind_of(container) is v.numpy("ndarray") and type(index) is tuple:
        return functools.reduce(partial(item, code), index, container)
    if not (_is_basic(container) or kind_of(container) in (range, v.numpy("ndarray"))):
        raise v.unsupported("indexing", container)
    if _is_nothing(container) or _is_quantity(container):
        code.bail_out()
    if isinstance(container, Stream):
        container = unpacked(code, container)
    if isinstance(container, Entry) and container.kind is str:
        return item(code, tables.mapped(code, container, list, list), index)
    at = position(code, container, index)
    is_mixed = v.is_short(container) and not all(map(v.is_number, container))
    if is_mixed and not v.is_table(container) and not v.is_known(at):
        return code.switch(at, [partial(op.getitem, container, k) for k in range(len(container))])
    span = as_span(container)
    at = add(code, span.start, numbers.mul(code, at, span.step))
    return at if span.items is None else tables.look_up(code, span.items, at)


def position(code: Code, sequence: Value, index: Value) -> Value:
    """Turn an index, which may be negative, into one from the front. Bail out if out of range."""
    if v.is_constant(index):
        code.bail_out()
    is_mask = kind_of(index) is bool and kind_of(sequence) is v.numpy("ndarray")
    if not _is_index(index) or is_mask:
        raise v.unsupported("indexing", sequence, index)
    size, at = length(code, sequence), numbers.whole(code, index)
    at = add(code, at, code.select(test(code, op.lt, at, 0), size, 0))
    code.forbid(test(code, op.ge, at, size))
    code.forbid(bounds(size)[1] == 0)
    return confined(code, at, 0, bounds(size)[1] - 1)


@by_cases
def sliced(code: Code, sequence: Value, start: Value, stop: Value, step: Value) -> Value:
    sequence = as_row(code, sequence)
    if all(map(v.is_plain, (start, stop, step))) and (v.is_short(sequence) or v.is_plain(sequence)):
        return code.now(op.getitem, sequence, slice(start, stop, step))
    span, size = as_span(sequence), length(code, sequence)
    are_ends = all(end is None or _is_index(end) for end in (start, stop))
    if step is not None or span.step != 1 or not are_ends:
        raise v.Refusal("a varying slice takes two integers and no step; use range or reversed")

    if bounds(size)[1] == 0:
        return code.now(op.getitem, sequence, slice(0)) if v.is_known(sequence) else sequence

    def clamped(end: Value, least: Value) -> Value:
        end = add(code, end, code.select(test(code, op.lt, end, 0), size, 0))
        end = code.select(test(code, op.lt, end, least), least, end)
        return code.select(test(code, op.gt, end, size), size, end)

    start = 0 if start is None else numbers.whole(code, start)
    stop = size if stop is None else numbers.whole(code, stop)
    first = clamped(start, 0)
    ends = add(code, span.start, first), add(code, span.start, clamped(stop, first))
    written = (start, stop) if v.is_short(sequence) else None
    return Span(family(span), *ends, items=span.items, written=written)


@by_cases
def find(code: Code, mapping: Value, key: Value) -> Value:
    """The value for a key, or MISSING."""
    if not is_hashable(key):
        raise v.unsupported("a key", key)
    if isinstance(mapping, Entry) and v.is_known(key):
        get = op.methodcaller("get", key, MISSING)
        return tables.mapped(code, mapping, ("get", key), lambda d: (get(d),))[0]
    if isinstance(mapping, Entry):  # a table of dicts becomes one dict, keyed by (index, key)
        dicts = enumerate(mapping.items)
        pairs = (((at, own), value) for at, each in dicts for own, value in each.items())
        merged = code.notes.derived(mapping.items, "merged", partial(dict, pairs))
        return find(code, merged, (mapping.index, key))
    if not isinstance(mapping, Guarded):
        if v.is_known(key):
            return code.now(mapping.get, key, MISSING)
        is_other_number = v.is_number(key) and not v.is_integer(key)
        is_short = len(mapping) <= (v.SHORT if is_other_number else UNROLLED)
        if not is_short and (index := keys.index_of(code, mapping)):
            return code.cases(partial(keys.find, code, index), key, deep=True)
    join = Join(code)

    def look() -> Value:
        for known, (is_present, value) in entries_of(mapping).items():
            is_it = both(code, is_present, truth(code, equal(code, known, key)))
            code.when(is_it, partial(join.jump, value))
        return MISSING

    join.after(look)
    return join.close()


def entries_of(mapping: Value) -> dict[Any, tuple[Value, Value]]:
    if isinstance(mapping, Guarded):
        return mapping.entries
    if isinstance(mapping, Entry):
        raise v.Refusal("** is not compiled for a dict from a table; name its keys")
    if len(mapping) > v.SHORT:
        raise v.Refusal("the keys of a long dict or set must be alike: ints, strings or tuples")
    return {key: (True, value) for key, value in mapping.items()}


def with_item(code: Code, mapping: Guarded, key: Value, value: Value) -> Value:
    def extended(known: Value) -> Guarded:
        if not (v.is_known(known) and _is_key(known)):
            raise v.Refusal(KEY_VARIES)
        entries = mapping.entries
        may_be_absent = known in entries and entries[known][0] is not True
        if may_be_absent and known != next(reversed(entries)):  # its place in the order would vary
            raise v.Refusal(f"the key {known!r} may be set twice; set it once, after the loop")
        if may_be_absent and repr(known) != repr(next(reversed(entries))):
            raise v.Refusal(f"{known!r} equals a key of another type; keep to one type")
        if known not in entries and len(entries) >= v.MAX_KEYS:
            raise v.Refusal(MANY_KEYS)
        return Guarded(dict, entries | {known: (True, value)})

    return code.cases(extended, key, deep=True)


def _is_key(known: Value) -> bool:
    if isinstance(known, tuple):
        return v.is_short(known) and all(map(_is_key, known))
    return type(known) in (int, bool, float, Fraction) or v.is_constant(known)


@by_cases
def updated(code: Code, mapping: Value, other: Value) -> Value:
    """``mapping | other``, or ``{**mapping, **other}``."""
    if kind_of(other) is not dict:
        raise v.unsupported("**", other)
    made = Guarded(dict, entries_of(mapping))
    for key, (is_present, value) in entries_of(other).items():
        if key not in made.entries:
            made = Guarded(dict, made.entries | {key: (is_present, value)})
        elif made.entries[key][0] is True:
            made = with_item(code, made, key, code.choice(is_present, value, made.entries[key][1]))
        else:
            raise v.Refusal(f"the key {key!r} may be set twice; set it once")
    return made


def unpacked(code: Code, value: Value, count: int | None = None) -> list[Value]:
    """The items as a list. Their number must be known at compile time, or given as ``count``."""
    if (items := few(value)) is not None:
        return items
    if _is_nothing(value) or _is_quantity(value):
        code.bail_out()
    if isinstance(value, Stream):
        return _collected(code, value)
    if not isinstance(value, Span):
        raise v.unsupported("unpacking", value)
    if count is None:
        raise v.Refusal(VARIES)
    code.forbid(test(code, op.ne, length(code, value), count))
    return [item(code, value, k) for k in range(count)]


def as_row(code: Code, value: Value) -> Value:
    """The value, except that a list which is not stored becomes a real one if it has few items."""
    is_list = isinstance(value, Stream) and v.is_row_kind(value.kind)
    return v.row(value.kind, unpacked(code, value)) if is_list and has_few(value) else value


def _collected(code: Code, stream: Stream) -> list[Value]:
    """A stream's items. Refuses unless each is produced outside any loop or branch of its own."""
    items: list[Value] = []
    place, count = (code.loop, code.side), code.variable(int)

    def keep(found: Value) -> None:
        if code.loop is not place[0] or code.side is not place[1]:
            raise v.Refusal(VARIES)
        items.append(found)
        code.assign(count, add(code, count, 1))

    code.assign(count, 0)
    stream.push(keep)
    code.forbid(test(code, op.ne, count, len(items)))  # a generator has ended early
    return items


def is_hashable(value: Value) -> bool:
    if isinstance(value, v.Either):
        return all(map(is_hashable, value.options))
    if v.is_short(value):
        return isinstance(value, tuple) and all(map(is_hashable, value))
    if isinstance(value, Entry):
        return value.kind.__eq__ in BY_IDENTITY
    return v.is_number(value) or v.is_constant(value) or isinstance(value, type | v.Text)


@by_cases
def contains(code: Code, container: Value, wanted: Value) -> Value:
    kind = kind_of(container)
    if kind in SETS and isinstance(container, Entry):
        container = tables.mapped(code, container, dict, dict.fromkeys)
    elif kind in SETS and v.is_known(container):
        container = code.notes.derived(container, dict, partial(dict.fromkeys, container))
    if kind_of(container) is dict:
        return negation(code, identical(code, find(code, container, wanted), MISSING))
    if v.is_plain(wanted) and v.is_plain(container):
        return code.now(op.contains, container, wanted)
    if kind is str and v.is_known(container) and isinstance(wanted, Entry):
        return tables.mapped(code, wanted, ("in", container), container.__contains__)
    if kind is range and not isinstance(container, Entry):
        return _is_in_range(code, as_span(container), wanted)
    is_hashed = kind is type({}.items()) and not has_few(
        container, v.UNROLLABLE
    )  # Python would not scan it
    if is_hashed or kind in (str, range, enum.EnumType, v.numpy("ndarray")):
        raise v.unsupported("in", wanted, container)
    found = Join(code)

    def look(candidate: Value) -> None:
        code.when(truth(code, equal(code, candidate, wanted)), partial(found.jump, True))

    found.after(lambda: push(code, container, look) or False)  # type: ignore[func-returns-value]
    return found.close()


def _is_in_range(code: Code, span: Span, wanted: Value) -> Value:
    if not v.is_number(wanted):
        if not _is_basic(wanted):
            raise v.unsupported("in", wanted, span)
        return False
    at = numbers.truncated(code, wanted)
    after, before = (op.ge, op.lt) if span.step > 0 else (op.le, op.gt)
    is_inside = both(code, test(code, after, at, span.start), test(code, before, at, span.stop))
    is_inside = both(code, is_inside, v.is_integer(wanted) or truth(code, equal(code, at, wanted)))
    if abs(span.step) == 1:
        return is_inside
    rests = (numbers.divide(code, x, abs(span.step))[1] for x in (at, span.start))
    return both(code, is_inside, test(code, op.eq, *rests))


def fixed_count(iterable: Value) -> int | None:
    """The number of items, if it is known at compile time and is at most ``MAX_KEYS``."""
    if isinstance(iterable, Stream):
        return iterable.count
    if isinstance(iterable, Guarded):
        flags = [is_present for is_present, _ in iterable.entries.values()]
        return len(flags) if all(flag is True for flag in flags) else None
    if v.is_short(iterable):
        return len(iterable)
    if type(iterable) not in (str, range, tuple, list, *UNINDEXED):
        return None
    count = len(list(itertools.islice(iterable, v.MAX_KEYS + 1)))
    return count if count <= v.MAX_KEYS else None


def has_few(iterable: Value, most: int = v.SHORT) -> bool:
    """Whether the iterable has a small number of items that is known at compile time."""
    return (count := fixed_count(iterable)) is not None and count <= most


def few(iterable: Value, most: int = v.SHORT) -> list[Value] | None:
    """The items, if ``has_few``. This uses a generator up."""
    return [value for _, value in _flagged(iterable)] if has_few(iterable, most) else None


def _flagged(iterable: Value) -> list[tuple[Value, Value]]:
    if isinstance(iterable, Guarded):
        entries = iterable.entries.items()
        return [(flag, key if iterable.kind is dict else value) for key, (flag, value) in entries]
    if isinstance(iterable, Stream) and iterable.each:
        return iterable.each()
    return [(True, value) for value in iterable]


def spelled_out(code: Code, iterable: Value) -> list[tuple[Value, Value]]:
    """``(is it present, item)`` for each item of a loop that fills a dict.

    Such a loop is always unrolled, since the dict's keys must be known at compile time.
    """
    is_listed = isinstance(iterable, Guarded) or (isinstance(iterable, Stream) and iterable.each)
    if is_listed or has_few(iterable, v.MAX_KEYS):
        return _flagged(iterable)
    if isinstance(iterable, Stream | Entry) or _is_nothing(iterable) or _is_quantity(iterable):
        return [(True, value) for value in unpacked(code, iterable)]
    if type(iterable) in UNINDEXED:
        raise v.Refusal(MANY_KEYS)
    span = as_span(iterable)
    size = length(code, span)
    if (most := bounds(size)[1]) > v.MAX_KEYS:
        raise v.Refusal(MANY_KEYS if v.is_known(size) else LONG_FILL)

    def at(k: int) -> tuple[Value, Value]:
        is_present, place = test(code, op.lt, k, size), add(code, span.start, k * span.step)
        if span.items is None:
            return is_present, place
        return is_present, tables.look_up(code, span.items, code.select(is_present, place, 0))

    return list(map(at, range(most if span.items is None or len(span.items) else 0)))


def unrolled(code: Code, iterable: Value) -> list[tuple[Value, Value]] | None:
    """``(is it present, item)`` for each item if a loop is best unrolled, and otherwise None."""
    if isinstance(iterable, Guarded):
        return _flagged(iterable)
    if isinstance(iterable, Stream) or (items := few(iterable)) is None:
        return None
    if v.is_table(items):
        return None
    # Fixed tuples, such as a board's lines, are worth unrolling: the indices become constants.
    may_loop = code.is_long or not v.is_known(items) or set(map(type, items)) == {int}
    is_loop = len(items) > UNROLLED and may_loop and tables.shared_shape(items)
    return None if is_loop else [(True, x) for x in items]


def push(code: Code, iterable: Value, body: Callable[[Value], object]) -> None:
    """Write a loop that runs ``body`` on each item."""

    def turn(value: Value) -> None:
        body(value)

    if isinstance(iterable, v.Either):
        code.cases(lambda option: push(code, option, body), iterable)
    elif isinstance(iterable, Stream):
        iterable.push(turn)
    elif (items := unrolled(code, iterable)) is not None:
        for is_present, value in items:
            code.when(is_present, partial(turn, value))
    elif _is_nothing(iterable) or _is_quantity(iterable):
        code.bail_out()
    elif isinstance(iterable, Entry) and iterable.kind in (str, *UNINDEXED):
        push(code, tables.mapped(code, iterable, list, list), body)
    else:
        if type(iterable) in UNINDEXED:
            iterable = list(iterable)
        span = as_span(iterable)
        start, stop = (confined(code, end, -FAR, FAR) for end in (span.start, span.stop))
        if span.items is not None and not len(span.items):
            return
        code.forbid(abs(span.step) > FAR)
        read = tables.reader(code, span.items)
        if code.loop:
            code.may_stop()

        def at(place: Value) -> None:
            if max(map(abs, gap(start, stop))) > LONG_LOOP:
                code.may_stop()
            body(place if span.items is None else read(place))

        code.count(start, stop, span.step, at)
