"""Control flow: branches, the merging of their values, and variables carried round a loop.

A *turn* is one iteration of a loop.
"""

import contextlib
import functools
import graphlib
import itertools
import math
import operator
from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import Any, NoReturn, TypeAlias

from minimax.jit.translator import values as v
from minimax.jit.translator.values import UNSET, Either, Guarded, Refusal, Shape, Value, Word
from minimax.jit.translator.writer import Block, DeadEnd, Writer, bounds, gap, relate, type_of

Arrivals: TypeAlias = Sequence[tuple[Block, Value]]

MAX_SHAPES = 16
CHEAP_TURNS = 256  # this many compiled iterations take about as long as one call in Python
ENDLESS = 2.0**64  # the number of turns assumed for a loop with no known bound


class Notes:
    """What is kept from one pass of translation to the next: shapes, and derived tables.

    A *place* is somewhere that values are stored, such as the state or a loop's variable. If a new
    shape turns up for a place after code was emitted to read it, the pass is stale and must be
    repeated.
    """

    def __init__(self, positions: range, offered: Callable[[], set[int]]) -> None:
        self.positions = positions
        self.offered = functools.cache(offered)  # the positions that are known to be moves
        self.nim_words = 0  # the length of the bit set for the Grundy numbers of a state's moves
        self.shapes: dict[Hashable, list[Shape]] = defaultdict(list)
        self.tables: dict[Hashable, tuple[Any, Any]] = {}
        self.were_read: set[Hashable] = set()
        self.is_stale = False

    def read(self, place: Hashable) -> list[Shape]:
        self.were_read.add(place)
        return list(self.shapes[place])

    def tag(self, place: Hashable, shape: Shape) -> int:
        if shape not in (known := self.shapes[place]):
            if len(known) == MAX_SHAPES:
                raise Refusal(f"a value takes over {MAX_SHAPES} shapes; pack it into one number")
            known.append(shape)
            self.is_stale |= place in self.were_read
        return known.index(shape)

    def derived(self, table: Any, name: Hashable, make: Callable[[], Any]) -> Any:
        """Cache ``make()`` by table and name. The table is kept alive, so its id is not reused."""
        if (key := (id(table), name)) not in self.tables:
            self.tables[key] = table, make()
        return self.tables[key][1]


class Code(Writer):
    def __init__(self, notes: Notes) -> None:
        super().__init__()
        self.notes = notes
        self.loop: object = None  # identifies the innermost loop
        self.side: object = None  # identifies the current side of the innermost branch
        self.may_stop: Callable[[], object] = lambda: None  # emits a stop check, for long loops
        self.runs = 1.0  # the most times that the enclosing loops run the current code
        self.turns = 0.0  # the most turns that all loops so far take
        self.is_rebuilding = False  # true while the code that makes a list is emitted again

    def measured(self, write: Callable[[], Value]) -> tuple[Value, float]:
        """Return ``write()``, and the most turns that the loops it emits take in one execution."""
        runs, turns, self.runs, self.turns = self.runs, self.turns, 1, 0
        try:
            return write(), self.turns
        finally:
            self.runs, self.turns = runs, turns + runs * self.turns

    def rebuilding(self, is_so: bool, write: Callable[[Any], Value], argument: Any) -> Value:
        outer, self.is_rebuilding = self.is_rebuilding, is_so
        try:
            return write(argument)
        finally:
            self.is_rebuilding = outer

    def now(self, function: Callable[..., Value], *arguments: Value, **keywords: Value) -> Value:
        """Call a function at compile time. If it raises, emit a bail-out, unless it refuses."""
        try:
            return function(*arguments, **keywords)
        except Refusal:
            raise
        except Exception:
            self.bail_out()

    def branch(
        self, test: Value, yes: Callable[[], Value], no: Callable[[], Value], hint: str = ""
    ) -> Value:
        """Emit an if-else whose sides are emitted by ``yes`` and ``no``, and merge their values."""
        if not isinstance(test, Word):
            return yes() if test else no()
        blocks = self.new_block(), self.new_block()
        self.fork(test, *blocks, hint)
        return self._sides(blocks, (yes, no))

    def choice(self, test: Value, a: Value, b: Value) -> Value:
        """``a if test else b``, without a jump if they are made of integers."""
        if a is b or not isinstance(test, Word):
            return a if a is b or test else b
        if v.kind_of(a) is int and v.kind_of(b) is int:
            return self.select(test, a, b)
        if type(a) is type(b) is tuple and len(a) == len(b) <= v.SHORT:
            return tuple(map(functools.partial(self.choice, test), a, b))
        return self.branch(test, lambda: a, lambda: b)

    def when(self, test: Value, then: Callable[[], object], hint: str = "") -> None:
        self.branch(test, functools.partial(_without_result, then), lambda: None, hint)

    def switch(self, tag: Value, sides: Sequence[Callable[[], Value]]) -> Value:
        """The value of ``sides[tag]``, where the tag is known to be in range."""
        if len(sides) == 1:
            return sides[0]()
        blocks = [self.new_block() for _ in sides]
        targets = " ".join(f"i64 {k}, label %{block[0]}" for k, block in enumerate(blocks[1:], 1))
        self.do(f"switch i64 {{}}, label %{blocks[0][0]} [{targets}]", tag)
        return self._sides(blocks, sides)

    def _sides(self, blocks: Sequence[Block], sides: Sequence[Callable[[], Value]]) -> Value:
        join, outer = Join(self), self.side
        for block, side in zip(blocks, sides, strict=True):
            self.block = self.side = block
            join.after(side)
        self.side = outer
        return join.close()

    def cases(self, then: Callable[..., Value], *values: Value, deep: bool = False) -> Value:
        """Emit ``then(*values)`` once for each option of each ``Either`` among the values.

        With ``deep``, an ``Either`` inside a row is split into its options too.
        """
        for at, value in enumerate(values):
            if not (_holds_either(value) if deep else isinstance(value, Either)):
                continue

            def rest(found: Value, at: int = at) -> Value:
                return self.cases(then, *values[:at], found, *values[at + 1 :], deep=deep)

            if isinstance(value, Either):
                return self.switch(value.tag, [functools.partial(rest, o) for o in value.options])
            rebuilt = functools.partial(v.row, type(value))
            return self.cases(lambda *items: rest(rebuilt(items)), *value, deep=True)  # noqa: B023
        return then(*values)

    def repeat(self, turn: Callable[["Join"], object], turns: float = ENDLESS) -> Value:
        """Write ``turn(end)`` as a loop, which goes on until it jumps to ``end``."""
        top, end, outer = self.new_block(), Join(self), self.loop
        self.jump(top)
        self.block = self.loop = top
        runs, self.runs = self.runs, self.runs * max(1, turns)
        self.turns += self.runs
        try:
            with contextlib.suppress(DeadEnd):
                turn(end)
                self.jump(top)
        finally:
            self.loop, self.runs = outer, runs
        return end.close()

    def count(self, start: Value, stop: Value, step: int, body: Callable[[Word], object]) -> None:
        """A loop over a range whose ends are so far within 64 bits that no step overflows."""
        counter = self.variable(int)
        self.assign(counter, start)
        (a, b), (c, d) = bounds(start), bounds(stop)
        within = (a, max(a, d - 1)) if step > 0 else (min(b, c + 1), b)

        def turn(end: Join) -> None:
            k = self.copy(counter)
            is_done = self.emit(bool, f"icmp s{'ge' if step > 0 else 'le'} i64 {{}}, {{}}", k, stop)
            self.when(is_done, end.jump)
            self.assign(counter, self.wrapping("add nsw", k, step))
            first, last = (
                ((0, math.inf), (-math.inf, -1)) if step > 0 else ((-math.inf, 0), (1, math.inf))
            )
            body(relate(relate(self.copy(k, within=within), start, *first), stop, *last))

        self.repeat(turn, max(end / step for end in gap(stop, start)))


def _without_result(function: Callable[[], object]) -> None:
    function()


def _holds_either(value: Value) -> bool:
    return isinstance(value, Either) or (v.is_short(value) and any(map(_holds_either, value)))


class Variables(dict[str, Value]):
    """A function's variables, which are merged one by one where paths meet."""


class Join:
    """A point where code paths merge, each bringing a value, as at a phi node."""

    def __init__(self, code: Code) -> None:
        self._code = code
        self._arrivals: list[tuple[Block, Value]] = []

    def jump(self, value: Value = None) -> NoReturn:
        self._arrivals.append((self._code.block, value))
        raise DeadEnd

    def after(self, path: Callable[[], Value]) -> None:
        """Emit ``path()``, and jump here with its value unless the path has already ended."""
        with contextlib.suppress(DeadEnd):
            self.jump(path())

    def close(self) -> Value:
        """Continue emitting from the merge point, and return the merged value."""
        code = self._code
        if not self._arrivals:
            raise DeadEnd
        if len(self._arrivals) == 1:
            code.block, value = self._arrivals[0]
            return value
        value, here = self._merge(self._arrivals), code.new_block()
        for code.block, _ in self._arrivals:
            code.jump(here)
        code.block = here
        return value

    def _merge(self, arrivals: Arrivals) -> Value:
        first = arrivals[0][1]
        if all(value is first for _, value in arrivals):
            return first
        if any(value is UNSET for _, value in arrivals):
            return UNSET
        if type(first) is Variables:
            return self._merge_variables(arrivals)
        options = [(block, option) for block, value in arrivals for option in _options(value)]
        dicts = [option for _, option in options if _is_dict(option)]
        likeness = functools.partial(_likeness, not dicts or _in_one_order(dicts) is not None)
        groups: dict[Hashable, list[tuple[Block, Value]]] = defaultdict(list)
        for block, option in options:
            groups[likeness(option)].append((block, option))
        if len(groups) == 1:
            return self._merge_alike(arrivals)
        tags = []
        for self._code.block, value in arrivals:
            new = [list(groups).index(likeness(option)) for option in _options(value)]
            tags.append((self._code.block, self._renumbered(value, new)))
        return Either(self._merge(tags), list(map(self._merge, groups.values())))

    def _renumbered(self, value: Value, tags: list[int]) -> Value:
        if isinstance(value, Either) and tags == list(range(len(tags))):
            return value.tag
        code, tag = self._code, tags[0]
        for old, new in enumerate(tags[1:], 1):
            tag = code.select(code.emit(bool, "icmp eq i64 {}, {}", value.tag, old), new, tag)
        return tag

    def _merge_alike(self, arrivals: Arrivals) -> Value:
        def part(pick: Callable[[Value], Value]) -> Value:
            return self._merge([(block, pick(value)) for block, value in arrivals])

        first, kind = arrivals[0][1], v.kind_of(arrivals[0][1])
        if v.is_constant(first):
            return first
        if isinstance(first, Guarded):
            return self._merge_dicts(arrivals)
        if v.is_short(first):
            return v.row(kind, (part(operator.itemgetter(k)) for k in range(len(first))))
        if kind in (Fraction, Decimal):
            return v.Ratio(kind, *part(v.terms))
        if all(v.is_known(value) and repr(value) == repr(first) for _, value in arrivals):
            return first
        merged = self._code.variable(kind)
        if v.is_integer(first):
            ends = [end for _, value in arrivals for end in bounds(value)]
            merged.least, merged.most = min(ends), max(ends)
            merged.beyond[merged.slot] = 0, 0
        for self._code.block, value in arrivals:
            self._code.assign(merged, value)
        return merged

    def _merge_variables(self, arrivals: Arrivals) -> Variables:
        merged = Variables(arrivals[0][1])
        changed = {
            name
            for _, others in arrivals[1:]
            for name, value in merged.items()
            if others.get(name, UNSET) is not value
        }
        for name in [name for name in merged if name in changed]:
            if all(name in others for _, others in arrivals):
                merged[name] = self._merge([(block, others[name]) for block, others in arrivals])
            else:
                del merged[name]
        return merged

    def _merge_dicts(self, arrivals: Arrivals) -> Guarded:
        entries = {}
        for key in _in_one_order([value for _, value in arrivals]) or ():
            found = [(block, value.entries.get(key, (False,))) for block, value in arrivals]
            is_present = self._merge([(block, entry[0]) for block, entry in found])
            entries[key] = is_present, self._merge([(b, e[1]) for b, e in found if len(e) > 1])
        return Guarded(dict, entries)


def _options(value: Value) -> list[Value]:
    return value.options if isinstance(value, Either) else [value]


def _is_dict(value: Value) -> bool:
    return isinstance(value, Guarded) and value.kind is dict


def is_new_dict(value: Value) -> bool:
    """Whether the value is, or may be, a dict that a rule has made."""
    return any(map(_is_dict, _options(value)))


def _in_one_order(dicts: list[Guarded]) -> list[Hashable] | None:
    """All the dicts' keys in an order that agrees with each dict, or None if there is none."""
    lists = [list(value.entries) for value in dicts]
    spellings: dict[Hashable, Hashable] = {}
    for key in itertools.chain(*lists):
        if (met := spellings.setdefault(key, key)) is not key and repr(met) != repr(key):
            return None  # such as 1 and True, which are one key but can be told apart
    longest = max(lists, key=len)
    if all(keys == longest[: len(keys)] for keys in lists):
        return longest
    order: graphlib.TopologicalSorter[Hashable] = graphlib.TopologicalSorter()
    for keys in lists:
        for at, key in enumerate(keys):
            order.add(key, *keys[:at][-1:])
    with contextlib.suppress(graphlib.CycleError):
        return list(order.static_order())
    return None


def _likeness(do_dicts_agree: bool, value: Value) -> Hashable:
    """A grouping key. Values with equal keys merge into one; others are options of an Either."""
    if v.is_number(value):
        return v.kind_of(value)
    if _is_dict(value):
        return dict if do_dicts_agree else (dict, *map(repr, value.entries))
    if v.is_short(value):
        return id(type(value)), len(value)
    return ("constant", value) if v.is_constant(value) else id(value)


class Cell:
    """Holds a variable from one turn of a loop to the next."""

    def __init__(self, code: Code, place: Hashable) -> None:
        self._code, self._place, self._tag = code, place, code.variable(int)
        self._words: dict[tuple[int, str], Word] = {}

    def put(self, value: Value) -> None:
        self._code.cases(self._put, value, deep=True)

    def _put(self, value: Value) -> None:
        words: list[Value] = []
        shape = v.flatten(value, words) or ("constant", UNSET)
        self._code.assign(self._tag, self._code.notes.tag(self._place, shape))
        for at, word in enumerate(words):
            self._code.assign(self._word(at, v.kind_of(word)), word)

    def get(self) -> Value:
        code, shapes = self._code, self._code.notes.read(self._place)
        if ("constant", UNSET) in shapes:
            return UNSET

        def copy_of(shape: Shape) -> Value:
            at = itertools.count()
            return v.unflatten(shape, lambda kind: code.copy(self._word(next(at), kind), kind))

        # Use a switch rather than build an Either, so that alike shapes merge into one value.
        return code.switch(self._tag, [functools.partial(copy_of, shape) for shape in shapes])

    def _word(self, at: int, kind: type) -> Word:
        if (key := (at, type_of(kind))) not in self._words:
            self._words[key] = self._code.variable(kind)
        return self._words[key]
