"""Making lists, tuples and generators: joining, changing an item, sorting and iterators."""

import dataclasses
import itertools
import math
import operator as op
import types
from collections.abc import Callable
from functools import partial
from typing import Any

from minimax.jit.translator import containers, numbers, prelude
from minimax.jit.translator import values as v
from minimax.jit.translator.containers import by_cases, few, has_few, push, spelled_out
from minimax.jit.translator.flow import CHEAP_TURNS, Code
from minimax.jit.translator.numbers import add, test
from minimax.jit.translator.values import MISSING, Refusal, Span, Stream, Value, kind_of
from minimax.jit.translator.writer import bounds, gap

MAX_TABULATED = 100_000


def generator(
    code: Code, write: Callable[[Any], object], count: int | None = None, each: Any = None
) -> Stream:
    """A generator whose items ``write`` emits. See ``Stream`` for ``count`` and ``each``.

    It can be consumed only once, so using it in a loop that it was not made in is refused too.
    """
    unused = [code.loop]

    def once(use: Callable[..., Any], *arguments: Any) -> Any:
        if not code.is_rebuilding and (not unused or unused.pop() is not code.loop):
            raise Refusal("a generator may be used more than once; make it a list")
        return use(*arguments)

    return Stream(
        types.GeneratorType, partial(once, write), None, count, each and partial(once, each)
    )


def listed(
    code: Code, write: Callable[[Any], object], may_skip: bool = False, source: Value = None
) -> Stream:
    """A list of varying length. It is not stored, so each loop over it computes its items again.

    The items are also computed once where the list is made. That gives the length, and bails out at
    the point where Python would raise any error in them. If they are those of ``source`` and their
    number is fixed, the list can also be indexed.
    """
    loop, side, count = code.loop, code.side, code.variable(int)
    most_items, is_filtered = 0.0, may_skip

    def note(_: Value) -> None:
        nonlocal most_items, is_filtered
        most_items, is_filtered = most_items + code.runs, is_filtered or code.side is not side
        code.assign(count, code.wrapping("add", count, 1))

    code.assign(count, 0)
    turns = code.measured(partial(write, note))[1]
    is_costly = turns > CHEAP_TURNS + (0 if is_filtered else 2 * most_items)

    def require_cheap() -> None:
        if is_costly and code.loop is not loop and not code.is_rebuilding:
            raise Refusal(
                "a list of varying length would be worked out again in each turn of a loop; "
                "use the bits of an integer, or test the condition where it is needed"
            )

    def rebuild(consume: Callable[[Value], object]) -> None:
        require_cheap()
        outside = partial(code.rebuilding, code.is_rebuilding, consume)
        code.rebuilding(True, write, outside)

    def each() -> Value:
        require_cheap()
        return code.rebuilding(True, partial(spelled_out, code), source)

    if (fixed := containers.fixed_count(source)) is not None:
        return Stream(list, rebuild, fixed, fixed, each)
    return Stream(list, rebuild, size=code.copy(count, within=(0, v.MOST)))


@by_cases
def converted(code: Code, kind: type, items: Value) -> Value:
    """``list(items)`` or ``tuple(items)``."""
    # A long comprehension may be a list of moves, for which a loop is much shorter code.
    is_lazy = kind is list and isinstance(items, Stream)
    if (found := few(items, v.UNROLLABLE if is_lazy else v.SHORT)) is not None:
        return v.row(kind, found)
    if isinstance(items, Span):
        return dataclasses.replace(items, kind=kind)
    if type(items) is range or v.is_row_kind(type(items)):
        return dataclasses.replace(containers.as_span(items), kind=kind)
    if kind is tuple:
        return v.row(tuple, containers.unpacked(code, items))
    return (
        items if kind_of(items) is list else listed(code, partial(push, code, items), source=items)
    )


@by_cases
def operate(code: Code, operator: Any, a: Value, b: Value) -> Value:
    """Any binary operator, including ``+`` and ``*`` of tuples and lists."""
    if not (v.is_plain(a) and v.is_plain(b)):
        kinds = {containers.family(x) if v.is_row_kind(kind_of(x)) else None for x in (a, b)}
        if operator is op.add and kinds in ({tuple}, {list}):
            return _joined(code, containers.family(a), a, b)
        for items, times in (a, b), (b, a):
            if (
                operator is op.mul
                and type(items) in (tuple, list)
                and kind_of(times) in (int, bool)
            ):
                return _repeated(code, items, times)
    return containers.operate(code, operator, a, b)


def _repeated(code: Code, items: Value, times: Value) -> Value:
    """``items * times``. The times are often a condition, as in ``[move] * (turn > 0)``."""
    kind = type(items)
    if v.is_known(times):
        # One item too many is enough for ``row`` to refuse a long list that varies.
        enough = times if v.is_known(items) else min(times, v.SHORT + 1)
        return v.row(kind, code.now(op.mul, items, enough))
    is_any = test(code, op.gt, times := numbers.whole(code, times), 0)
    times = numbers.confined(code, code.select(is_any, times, 0), 0, containers.LONG_LOOP)
    is_condition = bounds(times)[1] <= 1
    if kind is tuple and is_condition:  # it may be part of a state, so it must be a real tuple
        return code.branch(is_any, lambda: items, tuple)

    def write(consume: Callable[[Value], object]) -> None:
        if is_condition:
            code.when(is_any, partial(push, code, items, consume))
        else:
            code.count(0, times, 1, lambda _: push(code, items, consume))

    return Stream(kind, write, size=numbers.mul(code, times, len(items)))


def _joined(code: Code, kind: type, a: Value, b: Value) -> Value:
    if v.is_short(a) and v.is_short(b) and (kind is tuple or len(a) + len(b) <= v.SHORT):
        return v.row(kind, [*a, *b])
    for empty, other in (a, b), (b, a):
        if v.is_short(empty) and not empty:
            return other if isinstance(other, Stream) else converted(code, kind, other)
    if isinstance(a, Span) and a.written and (spliced := _spliced(code, a, b)) is not None:
        return spliced

    def write(consume: Callable[[Value], object]) -> None:
        push(code, a, consume)
        push(code, b, consume)

    made = Stream(kind, write, size=add(code, *(containers.length(code, x) for x in (a, b))))
    if has_few(a) and has_few(b):
        made.count = made.size
        made.each = lambda: spelled_out(code, a) + spelled_out(code, b)
    return made


def _spliced(code: Code, left: Span, right: Value) -> Value:
    """A step of ``board[:i] + (mark,) + board[i + 1:]``, or None if it is no such sum.

    The left side's items keep their indices in the board, and the right side's are put after them.
    The slices' ends are used unclipped, as in the source, since only then can the translator see
    that the final length is fixed.
    """
    start, stop = left.written
    if type(start) is not int or start != 0:
        return None
    if v.is_short(right):
        cells, end = [*left.items, *right][: v.SHORT], add(code, stop, len(right))
        for k, new in enumerate(right):
            cells = _with_cell(code, cells, add(code, stop, k), new)
    elif isinstance(right, Span) and right.written:
        (first, last), size = right.written, len(right.items)
        skipped, most_skipped = gap(first, stop)
        if skipped != most_skipped or not 0 <= skipped <= size:
            return None
        cells, end = list(right.items[int(skipped) :]), numbers.sub(code, last, int(skipped))
        for k, old in enumerate(left.items[: len(cells)]):
            cells[k] = code.choice(test(code, op.lt, k, stop), old, cells[k])
        code.forbid(test(code, op.gt, first, last))
    else:
        return None
    # Python would count these ends from the back, or clip them, and give another length.
    numbers.confined(code, stop, 0, len(left.items))
    inside = numbers.confined(code, end, 0, len(cells))
    if v.is_known(end):
        return v.row(left.kind, cells[:end])
    return Span(left.kind, 0, inside, items=cells, written=(0, end))


def _with_cell(code: Code, cells: list[Value], at: Value, new: Value) -> list[Value]:
    return [code.choice(test(code, op.eq, at, k), new, old) for k, old in enumerate(cells)]


def with_item(code: Code, cells: Value, index: Value, new: Value) -> Value:
    """A list as it is after ``cells[index] = new``."""
    if kind_of(cells) is not list:
        raise v.unsupported("setting an item", cells)
    if not v.is_short(cells) and not isinstance(cells, Stream):
        raise Refusal(f"an item can be set only in a list of one length, at most {v.SHORT}")
    cells = containers.unpacked(code, cells)
    return _with_cell(code, cells, containers.position(code, cells, index), new)


# ---- Built-ins. If one returns MISSING, its stand-in in the prelude is translated instead.


def _sorted(call: Any, items: Value, /, *, key: Value = None, reverse: Value = False) -> Value:
    """An insertion sort that swaps only neighbours, so equal items keep their order."""
    code = call.code
    if type(reverse) not in (bool, int):
        raise Refusal("reverse= must be fixed; sort in each side of an if")
    found = containers.unpacked(code, items)
    ranked = [(x,) if key is None else (call(key, x), x) for x in v.row(list, found)]
    for last in range(1, len(ranked)):
        for k in range(last, 0, -1):
            a, b = ranked[k - 1 : k + 1]
            ranks = (a[0], b[0]) if reverse else (b[0], a[0])
            swaps = containers.truth(code, containers.ordered(code, op.lt, *ranks))
            ranked[k - 1 : k + 1] = code.choice(swaps, b, a), code.choice(swaps, a, b)
    return [entry[-1] for entry in ranked]


def _product(call: Any, *factors: Value, repeat: Value = 1) -> Value:
    code = call.code
    if type(repeat) is not int or not 0 <= repeat * len(factors) <= v.SHORT or repeat < 0:
        raise Refusal(f"repeat= must be fixed, and give tuples of at most {v.SHORT} items")
    pools = [converted(code, list, factor) for factor in factors] * repeat

    def write(consume: Callable[[Value], object], *chosen: Value) -> None:
        if len(chosen) == len(pools):
            consume(chosen)
        else:
            push(code, pools[len(chosen)], partial(write, consume, *chosen))

    if all(type(pool) is list for pool in pools):
        size = math.prod(map(len, pools))
        if size <= v.UNROLLABLE:
            return _iterator(code, list(itertools.product(*pools)))
        if size <= MAX_TABULATED and all(type(x) is int for pool in pools for x in pool):
            name = "product", *map(tuple, pools)
            table = code.notes.derived(None, name, lambda: list(itertools.product(*pools)))
            return _iterator(code, table)
        if size <= v.MAX_KEYS:
            return generator(
                code, write, size, lambda: [(True, x) for x in itertools.product(*pools)]
            )
    return generator(code, write)


def _iterator(code: Code, items: list[Value]) -> Stream:
    count = containers.fixed_count(items)
    return generator(code, partial(push, code, items), count, partial(spelled_out, code, items))


def _enumerate(call: Any, iterable: Value, start: Value = 0) -> Value:
    code = call.code
    if kind_of(start) is not int or (isinstance(iterable, v.Guarded) and not has_few(iterable)):
        return MISSING

    def each() -> list[tuple[Value, Value]]:
        items = enumerate(spelled_out(code, iterable))
        return [(is_present, (add(code, start, k), x)) for k, (is_present, x) in items]

    if has_few(iterable, v.UNROLLABLE if isinstance(iterable, Stream) else v.SHORT):
        return _iterator(code, [pair for _, pair in each()])
    looped = call.python(prelude.STAND_INS[enumerate], iterable, start)
    return generator(code, looped.push, containers.fixed_count(iterable), each)


def _reversed(call: Any, items: Value, /) -> Value:
    items = containers.as_row(call.code, items)
    is_few = (v.is_short(items) or type(items) in (range, str)) and has_few(items)
    return _iterator(call.code, list(reversed(items))) if is_few else MISSING


def _zip(call: Any, *parts: Value, strict: Value = False) -> Value:
    most = v.MAX_KEYS if all(map(v.is_known, parts)) else v.SHORT
    if not all(has_few(part, most) for part in parts) or type(strict) is not bool:
        return MISSING
    rows = zip(*(few(part, most) for part in parts), strict=strict)
    return _iterator(call.code, call.code.now(list, rows))


BUILT_INS: dict[Any, Callable[..., Value]] = {
    sorted: _sorted,
    itertools.product: _product,
    enumerate: _enumerate,
    reversed: _reversed,
    zip: _zip,
}
