"""Python's operators on any values: truth, order, length, items, membership and iteration."""

import enum
import functools
import itertools
import operator as op
import types
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from minimax.jit.translator import numbers, tables
from minimax.jit.translator import values as v
from minimax.jit.translator.flow import Code, Join
from minimax.jit.translator.numbers import Operator, add, both, confined, negation, sub, test
from minimax.jit.translator.values import MISSING, Entry, Guarded, Span, Stream, Value, kind_of
from minimax.jit.translator.writer import bounds, gap

LONG_LOOP = 2**20  # turns, past which each one looks for a stop
FAR = 2**61
BY_IDENTITY: Any = object.__eq__, str.__eq__  # or by text
VIEWS = tuple(map(type, ({}.keys(), {}.values(), {}.items())))


def by_cases(function: Callable[..., Value]) -> Callable[..., Value]:
    """Let a function take Eithers, by writing it once for each of their options."""
    return functools.wraps(function)(
        lambda code, *values: code.cases(partial(function, code), *values)
    )


def _is_quantity(value: Value) -> bool:
    return v.is_number(value) or (type(value) is float and v.is_constant(value))


def _is_nothing(value: Value) -> bool:
    """Often an option that a test has ruled out, so it is no reason to refuse."""
    return value is None or value is MISSING


def _is_index(value: Value) -> bool:
    return kind_of(value) is bool or v.plain_kind(kind_of(value)) is int


def _is_basic(value: Value) -> bool:
    """Of a type that neither equals nor combines with any other of these families."""
    is_text = kind_of(value) is str
    return _is_quantity(value) or v.is_constant(value) or is_text or v.is_row_kind(kind_of(value))


def _family(value: Value) -> type:
    kind = kind_of(value)
    bases = (base for base in (tuple, list) if issubclass(kind, base))
    return float if _is_quantity(value) else next(bases, kind)


@by_cases
def operate(code: Code, operator: Operator, a: Value, b: Value) -> Value:
    if v.is_plain(a) and v.is_plain(b):
        return code.now(operator, a, b)
    if _is_quantity(a) and _is_quantity(b):
        return numbers.binary(code, operator, a, b)
    if operator is op.add and v.is_short(a) and v.is_short(b) and _family(a) is _family(b):
        return v.row(_family(a), [*a, *b])
    if operator is op.or_ and all(isinstance(x, type | types.UnionType) for x in (a, b)):
        return a | b
    if _is_nothing(a) or _is_nothing(b):
        code.leave()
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
    kind = kind_of(value)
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
    if _is_basic(a) and _is_basic(b) and _family(a) is not _family(b):
        return False
    if v.is_short(a) and v.is_short(b):
        pairs = (truth(code, equal(code, x, y)) for x, y in zip(a, b, strict=True))
        return len(a) == len(b) and functools.reduce(partial(both, code), pairs, True)
    if kind_of(a) is str and kind_of(b) is str:
        return test(code, op.eq, _serial_number(code, a), _serial_number(code, b))
    if all(v.is_known(x) and type(x).__eq__ in BY_IDENTITY for x in (a, b)):
        return a == b
    raise v.unsupported("==", a, b)


def _serial_number(code: Code, text: Value) -> Value:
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
    if v.is_short(a) and v.is_short(b) and _family(a) is _family(b):
        if not a or not b:
            return order(len(a), len(b))
        is_tied = truth(code, equal(code, a[0], b[0]))
        rest, first = (partial(ordered, code, order, *x) for x in ((a[1:], b[1:]), (a[0], b[0])))
        return code.branch(is_tied, rest, first)
    if _is_nothing(a) or _is_nothing(b):
        code.leave()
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
    if not is_table or not v.is_known(sequence):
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
    if isinstance(value, Stream) and value.kind is list:
        code.assign(count := code.variable(int), 0)
        value.push(lambda _: code.assign(count, add(code, count, 1)))
        return code.copy(count)
    raise v.unsupported("len", value)


@by_cases
def item(code: Code, container: Value, index: Value) -> Value:
    if kind_of(container) is dict:
        return tables.present(code, find(code, container, index))
    if kind_of(container) is v.numpy("ndarray") and type(index) is tuple:
        return functools.reduce(partial(item, code), index, container)
    if not (_is_basic(container) or kind_of(container) in (range, v.numpy("ndarray"))):
        raise v.unsupported("indexing", container)
    if _is_nothing(container) or v.is_constant(index):
        code.leave()
    is_mask = kind_of(index) is bool and kind_of(container) is v.numpy("ndarray")
    if not _is_index(index) or is_mask:
        raise v.unsupported("indexing", container, index)
    if v.is_short(container) and v.is_known(index):
        return code.now(op.getitem, container, index)
    size, at = length(code, container), numbers.whole(code, index)
    at = add(code, at, code.select(test(code, op.lt, at, 0), size, 0))
    code.forbid(test(code, op.ge, at, size))
    at = confined(code, at, 0, max(0, bounds(size)[1] - 1))
    if v.is_short(container) and not (v.is_known(container) and all(map(v.is_number, container))):
        return code.switch(at, [partial(op.getitem, container, k) for k in range(len(container))])
    span = as_span(container)
    return _at(code, span, add(code, span.start, numbers.mul(code, at, span.step)))


def _at(code: Code, span: Span, position: Value) -> Value:
    return position if span.items is None else tables.look_up(code, span.items, position)


@by_cases
def sliced(code: Code, sequence: Value, start: Value, stop: Value, step: Value) -> Value:
    if all(map(v.is_plain, (start, stop, step))) and (v.is_short(sequence) or v.is_plain(sequence)):
        return code.now(op.getitem, sequence, slice(start, stop, step))
    span, size = as_span(sequence), length(code, sequence)
    are_ends = all(end is None or _is_index(end) for end in (start, stop))
    if step is not None or span.step != 1 or not are_ends:
        raise v.Refusal("a varying slice takes two integers and no step; use range or reversed")

    def clamped(end: Value, least: Value) -> Value:
        end = numbers.whole(code, end)
        end = add(code, end, code.select(test(code, op.lt, end, 0), size, 0))
        end = code.select(test(code, op.lt, end, least), least, end)
        return code.select(test(code, op.gt, end, size), size, end)

    first = clamped(0 if start is None else start, 0)
    last = clamped(size if stop is None else stop, first)
    start, stop = add(code, span.start, first), add(code, span.start, last)
    return Span(_family(span), start, stop, items=span.items)


@by_cases
def find(code: Code, mapping: Value, key: Value) -> Value:
    """The value for a key, or MISSING."""
    if not is_hashable(key):
        raise v.unsupported("a key", key)
    if not isinstance(mapping, Guarded) and v.is_known(key):
        return code.now(mapping.get, key, MISSING)
    if not isinstance(mapping, Guarded) and isinstance(key, Entry):
        found = map(mapping.get, key.items, itertools.repeat(MISSING))
        table = code.notes.derived(mapping, ("at", id(key.items)), partial(list, found))
        return tables.look_up(code, table, key.index)
    if isinstance(mapping, Guarded) or not v.is_integer(key) or _is_sparse(mapping):
        join = Join(code)

        def look() -> Value:
            for known, (is_present, value) in entries_of(mapping).items():
                is_it = both(code, is_present, truth(code, equal(code, known, key)))
                code.when(is_it, partial(join.jump, value))
            return MISSING

        join.after(look)
        return join.close()
    least, table = code.notes.derived(mapping, "by position", partial(_by_position, mapping))
    at = sub(code, numbers.whole(code, key), least)
    is_inside = both(code, test(code, op.ge, at, 0), test(code, op.lt, at, len(table)))
    return code.branch(is_inside, partial(tables.look_up, code, table, at), lambda: MISSING)


def _is_sparse(mapping: Mapping[Any, Any]) -> bool:
    """Whether its keys are few, and better compared one by one than laid out in a list."""
    if not 4 < len(mapping) <= 2 * v.SHORT:
        return len(mapping) <= 4
    return set(map(type, mapping)) != {int} or max(mapping) - min(mapping) > 1000


def _by_position(mapping: Mapping[Any, Any]) -> tuple[int, list[Any]]:
    if set(map(type, mapping)) != {int} or max(mapping) - min(mapping) > tables.MAX_ENTRIES:
        raise v.Refusal("a long dict or set must have ints that lie close together as its keys")
    return min(mapping), [mapping.get(k, MISSING) for k in range(min(mapping), max(mapping) + 1)]


def entries_of(mapping: Value) -> dict[Any, tuple[Value, Value]]:
    if isinstance(mapping, Guarded):
        return mapping.entries
    if len(mapping) > 2 * v.SHORT:
        raise v.Refusal("a long dict or set must have ints as its keys; use a list of lists")
    return {key: (True, value) for key, value in mapping.items()}


def with_item(code: Code, mapping: Guarded, key: Value, value: Value) -> Value:
    def extended(known: Value) -> Guarded:
        if type(known) not in (str, int):
            raise v.Refusal(
                "a dict's keys must be fixed strings; make what varies part of the move"
            )
        if mapping.entries.get(known, (True,))[0] is not True:  # its place in the order would vary
            raise v.Refusal(f"the key {known!r} may be set twice; set it once")
        return Guarded(dict, mapping.entries | {known: (True, value)})

    return code.cases(extended, key)


@by_cases
def updated(code: Code, mapping: Guarded, other: Value) -> Guarded:
    if kind_of(other) is not dict or mapping.entries.keys() & entries_of(other).keys():
        raise v.Refusal("** in a dict is compiled only for dicts with other keys")
    return Guarded(dict, mapping.entries | entries_of(other))


def unpacked(code: Code, value: Value, count: int | None = None) -> list[Value]:
    """The items of something whose length is known now, or must be ``count``."""
    if v.is_short(value):
        return list(value)
    if (items := unrolled(value)) is not None and all(flag is True for flag, _ in items):
        return [found for _, found in items]
    if _is_nothing(value) or _is_quantity(value):
        code.leave()
    if isinstance(value, Stream):
        return _collected(code, value)
    if count is None or not isinstance(value, Span):
        raise v.unsupported("unpacking", value)
    code.forbid(test(code, op.ne, length(code, value), count))
    return [item(code, value, k) for k in range(count)]


def _collected(code: Code, stream: Stream) -> list[Value]:
    """Its items, if each is made once and whatever happens."""
    items: list[Value] = []
    place, count = (code.loop, code.side), code.variable(int)

    def keep(found: Value) -> None:
        if code.loop is not place[0] or code.side is not place[1]:
            raise v.Refusal("the number of items varies; loop over them, or pack them in an int")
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
    if kind in (set, frozenset) and v.is_known(container):
        container = code.notes.derived(container, dict, lambda: dict.fromkeys(container, True))
    if kind_of(container) is dict:
        return negation(code, identical(code, find(code, container, wanted), MISSING))
    if v.is_plain(wanted) and v.is_plain(container):
        return code.now(op.contains, container, wanted)
    if kind is str and v.is_known(container) and isinstance(wanted, Entry):
        return tables.mapped(code, wanted, ("in", container), container.__contains__)
    if kind in (str, enum.EnumType, v.numpy("ndarray")):
        raise v.unsupported("in", wanted, container)
    found = Join(code)

    def look(candidate: Value) -> None:
        code.when(truth(code, equal(code, candidate, wanted)), partial(found.jump, True))

    found.after(lambda: push(code, container, look) or False)  # type: ignore[func-returns-value]
    return found.close()


def unrolled(iterable: Value) -> list[tuple[Value, Value]] | None:
    """Whether each item is present, and the item, if they are few and can be told now."""
    if isinstance(iterable, Guarded):
        entries = iterable.entries.items()
        return [(flag, key if iterable.kind is dict else value) for key, (flag, value) in entries]
    is_listed = type(iterable) in (str, range, dict, set, frozenset, *VIEWS) or v.is_short(iterable)
    is_listed |= type(iterable) is enum.EnumType
    if is_listed and len(items := list(itertools.islice(iterable, v.SHORT + 1))) <= v.SHORT:
        is_table = len(items) > 4 and set(map(type, items)) == {int}
        return None if is_table else [(True, x) for x in items]
    return None


def push(code: Code, iterable: Value, body: Callable[[Value], object]) -> None:
    """Write a loop that runs ``body`` on each item."""

    def turn(value: Value) -> None:
        body(value)

    if isinstance(iterable, v.Either):
        code.cases(lambda option: push(code, option, body), iterable)
    elif isinstance(iterable, Stream):
        iterable.push(turn)
    elif (items := unrolled(iterable)) is not None:
        for is_present, value in items:
            code.when(is_present, partial(turn, value))
    elif _is_nothing(iterable) or _is_quantity(iterable):
        code.leave()
    else:
        if type(iterable) in (dict, set, frozenset, enum.EnumType, *VIEWS):
            iterable = list(iterable)
        span = as_span(iterable)
        start, stop = (confined(code, end, -FAR, FAR) for end in (span.start, span.stop))
        if abs(span.step) > FAR or (span.items is not None and not len(span.items)):
            code.leave()
        if code.loop:
            code.may_stop()

        def at(position: Value) -> None:
            if max(map(abs, gap(start, stop))) > LONG_LOOP:
                code.may_stop()
            body(_at(code, span, position))

        code.count(start, stop, span.step, at)
