"""A whole solver for one game, as LLVM IR.

``solve`` computes one state's value, and recurses into any next state that is unsolved. It records
each state in progress on the *path*, an explicit stack in memory. So it can unwind when the
machine's stack gets deep, and ``run`` can resume from the end of the path. Both functions return
the address of the state's slot, or a status.
"""

import contextlib
import itertools
import math
import operator as op
from collections.abc import Callable
from functools import partial
from types import SimpleNamespace

from minimax import resources
from minimax.errors import RuleError
from minimax.jit.translator import containers, layout, numbers, prelude, sampling, tables
from minimax.jit.translator import values as v
from minimax.jit.translator.flow import MAX_SHAPES, Code, Join, Notes
from minimax.jit.translator.layout import BIAS, CODES, LARGEST, LAST_CODE, LOST, PENDING, UNKNOWN
from minimax.jit.translator.numbers import test
from minimax.jit.translator.packing import Packing
from minimax.jit.translator.statements import Caller
from minimax.jit.translator.values import Closure, Refusal, Shape, Value
from minimax.jit.translator.writer import BAILED_OUT, RARELY, DeadEnd, relate
from minimax.model.rules import Rules
from minimax.model.state import AnyState, State
from minimax.tuning import tuning

# More statuses: Python asked for a stop; a table or the path has no room; the stack is too deep.
STOPPED, FULL, DEEP = range(BAILED_OUT + 1, BAILED_OUT + 4)
MAX_PASSES = 12
NIM_WORDS, ROOMY_NIM_WORDS = 64, 1024  # for Grundy numbers below 4,095, or below 65,535


class Program:
    @resources.collector_paused()
    def __init__(self, rules: Rules, max_bytes: int, uses_key: bool, is_roomy: bool) -> None:
        """With ``is_roomy``, keys are not packed and Grundy numbers may be larger. It is slower."""
        self.rules, self.uses_key = rules, uses_key
        self.has_split, self.is_roomy, self._max_bytes = rules.form.has_split, is_roomy, max_bytes
        positions = rules.form.positions
        self.lo, self.hi = (positions[0], positions[-1]) if positions else (0, 0)
        if max(abs(self.lo), abs(self.hi)) > LARGEST:
            raise Refusal("the positions don't fit in 61 bits")
        self.notes = Notes(positions, partial(sampling.offered_positions, rules))
        self.notes.nim_words = ROOMY_NIM_WORDS if is_roomy else NIM_WORDS
        self.has_many_moves = self.has_split and _has_many_moves(rules)
        is_large = self.has_split and rules.form.size(rules.start) >= tuning().optimize_from
        self._is_tuned = is_large and self.has_many_moves
        self.tag_and_words("value", rules.zero)
        # Register the shapes of a sample first. That saves passes of translation, and refuses
        # early any state that can't be stored.
        sample = [state for state in sampling.some_states(rules) if rules.form.size(state) > 0]
        extras = [self.boxed(state).extra for state in sample]
        keys = list(map(rules.key, sample)) if uses_key else []
        for place, values in ("state", extras), ("key", keys):
            for value in values:
                self.tag_and_words(place, value)
        self._key_sample = [] if is_roomy else keys or extras
        for _ in range(MAX_PASSES):
            self.notes.were_read, self.notes.is_stale = set(), False
            self.text = self._write()
            if not self.notes.is_stale:
                return
        raise Refusal("a tuple keeps growing, in an extra or a loop; pack it into one number")

    @property
    def can_fill(self) -> bool:
        return not self.hashed and len(self.shapes) == 1

    def boxed(self, state: AnyState) -> State:
        """The state as a ``State``. A state of a game from moves becomes the extra of ``0..0``."""
        boxed: State = state if self.has_split else State(0, 0, state)
        return boxed

    def tag_and_words(self, place: str, value: Value) -> tuple[int, list[Value]]:
        words: list[Value] = []
        if not containers.is_hashable(value) or (shape := v.flatten(value, words)) is None:
            raise Refusal(v.NOT_STORED)
        if shape not in self.notes.shapes[place] and len(self.notes.shapes[place]) == MAX_SHAPES:
            raise Refusal(f"{v.NOT_STORED}, in at most {MAX_SHAPES} patterns")
        return self.notes.tag(place, shape), words

    def first_like(self, place: str, tag: int) -> int:
        """The tag to use in a key: that of the first shape that Python can't tell from this one.

        Python takes False and 0 for the same state, so shapes that differ only in that way share a
        tag.
        """
        outlines = [_outline(shape, _arithmetic) for shape in self.notes.shapes[place]]
        return outlines.index(outlines[tag])

    def _write(self) -> str:
        self.shapes = self.notes.read("state")
        if not self.shapes:
            raise Refusal("the game has no state to solve")
        if len({_outline(s, _arithmetic) for s in self.shapes}) > len(
            set(map(_outline, self.shapes))
        ):
            raise Refusal("Python takes 2 and 2.0 for one extra; keep to one kind of number in it")
        self.kinds = [kind for _, kind in self.notes.read("value")]
        self.state_width = 3 + max(map(_word_count, self.shapes))
        others = (_word_count(("number", kind)) for kind in self.kinds if kind is not int)
        self.value_width = 1 + max(others, default=0)
        self.square, self.hashed = self._choose_tables()
        functions: dict[str, tuple[int, Callable[[Code], object]]] = {
            "solve": (2 + self.state_width, lambda code: _Solve(self, code).write()),
            "run": (1, self._write_run),
        }
        if self.hashed:
            functions["move_all"] = 3, self.hashed.write_move_all
        elif self.can_fill:
            functions["fill"] = 5, self._write_fill
            if self._is_tuned:
                functions["tuned"] = 5, lambda code: _Solve(self, code, is_tuned=True).write()
        texts = [numbers.HELPERS, "declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)"]
        for name, (arguments, write) in functions.items():
            with contextlib.suppress(DeadEnd):
                write(code := Code(self.notes))
            texts.append(code.text(name, arguments))
        return "\n".join(texts)

    def _choose_tables(self) -> tuple[layout.Square | None, layout.Hashed | None]:
        """Choose where values are stored: in a square, in a hash table, or in both.

        A game from moves, or one with a key, uses only a hash table. If extras hold no numbers, a
        square with one plane per shape holds every state. If they do hold numbers, a hash table is
        needed; where states have many moves, a square in front of it holds the first ``WAYS``
        states met for each interval. A square is used only if it fits in ``max_bytes``.
        """
        width = self.value_width
        shapes = self.notes.read("key") if self.uses_key else self.shapes
        n, keeps_ends = self.hi - self.lo + 1, self.has_split and not self.uses_key
        self.packing = Packing(max(map(_word_count, shapes)), self._key_sample, not keeps_ends)
        # An interval's ends share a word with the tag, if they are short enough.
        self.has_long_ends = n >= 2**28
        for_ends = (3 if self.has_long_ends else 1) if keeps_ends else 0
        hashed = layout.Hashed(width, for_ends + self.packing.width)
        if not keeps_ends:
            return None, hashed
        planes, width = (
            (len(self.shapes), width) if self.state_width == 3 else (layout.WAYS, hashed.width)
        )
        square = layout.Square(self.lo, n, planes, width, self.has_many_moves)
        if 8 * square.words <= self._max_bytes and self.state_width == 3:
            return square, None
        is_long = self.has_many_moves and n > tuning().many_moves
        is_useful = is_long and 8 * square.words <= self._max_bytes
        return square if is_useful else None, hashed

    def call(
        self, code: Code, name: str, context: Value, depth: Value, words: list[Value]
    ) -> Value:
        arguments = [context, depth, *words, *[0] * (self.state_width - len(words))]
        return code.emit(
            int, f"call i64 @{name}({', '.join(['i64 {}'] * len(arguments))})", *arguments
        )

    def _write_run(self, code: Code) -> None:
        """Emit ``run(context)``, which solves the path's states from its end back to its start."""
        (context,) = code.arguments(1)
        floor = code.wrapping("sub", _stack_pointer(code), tuning().stack_bytes)
        code.store(context, layout.FLOOR, floor)

        def turn(end: Join) -> None:
            top, path = code.load(context, layout.TOP), code.load(context, layout.PATH)
            entry = code.offset(path, code.wrapping("mul", top, self.state_width))
            words: list[Value] = [code.load(entry, k) for k in range(self.state_width)]
            result = self.call(code, "solve", context, top, words)
            is_solved = test(code, op.gt, result, LAST_CODE)
            goes_on = code.select(
                is_solved, top, numbers.whole(code, test(code, op.eq, result, DEEP))
            )
            code.when(test(code, op.eq, goes_on, 0), partial(code.give, result))
            back = partial(code.store, context, layout.TOP, code.wrapping("sub", top, 1))
            code.when(is_solved, back)

        code.repeat(turn)

    def _write_fill(self, code: Code) -> None:
        """Emit ``fill(context, first lo, stop lo, first hi, stop hi)``, which solves one tile.

        Each interval is solved after the intervals inside it.
        """
        context, first, stop, first_hi, stop_hi = code.arguments(5)

        def cell(lo: Value, hi: Value) -> None:
            result = self.call(
                code, "tuned" if self._is_tuned else "solve", context, 0, [0, lo, hi]
            )
            code.forbid(test(code, op.le, result, LAST_CODE))

        def row(lo: Value) -> None:
            least = code.select(test(code, op.gt, lo, first_hi), lo, first_hi)
            code.count(least, stop_hi, 1, partial(cell, lo))

        code.count(code.wrapping("sub", stop, 1), code.wrapping("sub", first, 1), -1, row)
        code.give(0)


def _has_many_moves(rules: Rules) -> bool:
    start = rules.start
    with contextlib.suppress(RuleError):  # memo will raise it, or an earlier one
        moves = () if rules.is_declared_over(start) else rules.moves(start)
        many = tuning().many_moves
        return len(list(itertools.islice(moves, many + 1))) > many
    return False


def _outline(shape: Shape, number: Callable[[type], object] = bool) -> Value:
    """The shape with each number replaced by ``number(kind)``. By default all become the same."""
    form, detail = shape
    if form == "number":
        return number(detail)
    return detail if form == "constant" else tuple(_outline(part, number) for part in detail)


def _arithmetic(kind: type) -> type | None:
    return int if v.plain_kind(kind) is bool else v.plain_kind(kind)


def _word_count(shape: Shape) -> int:
    kinds: list[type] = []
    v.unflatten(shape, kinds.append)
    return len(kinds)


def _stack_pointer(code: Code) -> Value:
    return code.emit(int, f"ptrtoint ptr {code.new_slot('i8')} to i64")


class _Solve:
    """Emits the function ``solve(context, depth, tag, lo, hi, the extra's words...)``.

    The *tuned* variant is for filling a table in order, when every next state is already solved. It
    never recurses, so no registers need be saved around such calls.
    """

    def __init__(self, program: Program, code: Code, is_tuned: bool = False) -> None:
        self._is_tuned = is_tuned
        self._program, self._code, self._call = program, code, Caller(code, (None,))
        self._context, self._depth, *self._words = code.arguments(2 + program.state_width)
        self._square = self._field(layout.SQUARE)
        self._state: Value = None
        code.may_stop = lambda: self._unwind_if(self._is_stopped(), STOPPED)
        operations: dict[str, Callable[..., Value]] = {
            "value_of": lambda state: code.cases(self._value_of, program.boxed(state), deep=True),
            "by_place": lambda worth, state, move, *rest: code.cases(
                lambda one: self._by_place(worth, state, one, *rest), move
            ),
        }
        closures = {name: Closure(type(len), _without_caller(f)) for name, f in operations.items()}
        # While a table is filled in order, every next state is known and a cut-off saves nothing.
        self._table = SimpleNamespace(cuts_off=not is_tuned, **closures)

    def write(self) -> None:
        code, program, context = self._code, self._program, self._context

        def extra(shape: Shape) -> Value:
            words = iter(self._words[3:])
            return v.unflatten(shape, lambda kind: tables.from_bits(code, kind, next(words)))

        lo, hi = (code.copy(w, within=(program.lo, program.hi)) for w in self._words[1:3])
        relate(hi, lo, 0, math.inf)
        extras = [partial(extra, shape) for shape in program.shapes]
        state = self._state = State(lo, hi, code.switch(self._words[0], extras))  # type: ignore[arg-type]
        slots, key = code.cases(self._places, state, deep=True)
        head = code.load(slots[0], 0)
        code.when(test(code, op.gt, head, PENDING), partial(code.give, slots[0]))

        path = code.offset(
            self._field(layout.PATH), code.wrapping("mul", self._depth, len(self._words))
        )
        for k, word in enumerate(self._words):
            code.store(path, k, word)
        count = self._field(layout.COUNT)
        self._unwind_if(self._is_stopped(), STOPPED)
        self._unwind_if(test(code, op.ge, self._depth, self._field(layout.PATH_ROOM)), FULL)
        count = code.wrapping("add", count, numbers.whole(code, test(code, op.eq, head, UNKNOWN)))
        self._unwind_if(test(code, op.gt, count, self._field(layout.ROOM)), FULL)
        self._unwind_if(test(code, op.lt, _stack_pointer(code), self._field(layout.FLOOR)), DEEP)
        code.store(context, layout.COUNT, count)
        for k, word in enumerate(key, program.value_width):
            for slot in slots:
                code.store(slot, k, word)
        for slot in slots:
            code.store(slot, 0, PENDING)

        value = self._call(prelude.state_value, program.rules, self._table, self._own(state))
        code.cases(partial(self._keep, slots), value)
        code.give(slots[0])

    def _places(self, state: State, is_next: bool = False) -> tuple[list[Value], list[Value]]:
        """A state's slots, and its key if they need one. ``is_next`` gives just one to read."""
        code, square, hashed = self._code, self._program.square, self._program.hashed
        tag, words = self._program.tag_and_words("state", state.extra)
        key = self._key(state, tag, words) if hashed else []
        if not square:
            return [hashed and hashed.find(code, self._context, key)], key

        def slot(cell: layout.Place) -> Value:
            in_plane = partial(square.slot, code, self._square, cell=cell)
            return hashed.find(code, self._context, key, in_plane) if hashed else in_plane(tag)

        cells = [square.nearest(state, self._state)] if is_next else square.cells(code, state)
        return list(map(slot, cells)), key

    def _own(self, state: State) -> Value:
        """The state in the form that the user's rules take: the inverse of ``Program.boxed``."""
        return state if self._program.has_split else state.extra

    def _key(self, state: State, tag: int, words: list[Value]) -> Value:
        code, program = self._code, self._program

        def of_key(key: Value) -> list[Value]:
            tag, words = program.tag_and_words("key", key)
            return program.packing.pack(code, [program.first_like("key", tag), *words])

        if program.uses_key:
            own = self._call(program.rules.key_rule, self._own(state))
            return code.cases(of_key, own, deep=True)
        tag = program.first_like("state", tag)
        if not program.has_split:
            return program.packing.pack(code, [tag, *words])
        packed = program.packing.pack(code, words)
        if program.has_long_ends:
            return [tag, state.lo, state.hi, *packed]
        lo, hi = (code.wrapping("sub", end, program.lo) for end in state[:2])
        ends = code.wrapping("add", code.wrapping("shl", lo, 32), code.wrapping("shl", hi, 4))
        return [code.wrapping("add", ends, tag), *packed]

    def _value_of(self, state: State) -> Value:
        code, program = self._code, self._program
        code.forbid(v.kind_of(state.lo) is not int or v.kind_of(state.hi) is not int)
        (slot,), _ = self._places(state, is_next=True)
        head = code.load(slot, 0)

        def solved() -> Value:
            # A pending state means a cycle. Tuned code can't recurse, so it always bails out here.
            code.forbid(self._is_tuned or test(code, op.eq, head, PENDING))
            tag, words = program.tag_and_words("state", state.extra)
            bits = [tag, state.lo, state.hi, *(tables.to_bits(code, word) for word in words)]
            depth = code.wrapping("add", self._depth, 1)
            result = program.call(code, "solve", self._context, depth, bits)
            code.when(test(code, op.le, result, LAST_CODE), partial(code.give, result))
            return code.load(slot, 0)

        def integer(head: Value) -> Value:
            return code.wrapping("sub nsw", head, BIAS, (-LARGEST, LARGEST))

        def other(head: Value, kinds: list[type]) -> Value:
            if not kinds:
                return None
            words = (code.load(slot, k) for k in itertools.count(1))
            number = partial(
                v.unflatten, ("number", kinds[0]), lambda k: tables.from_bits(code, k, next(words))
            )
            is_it = test(code, op.eq, head, CODES[kinds[0]])
            return code.branch(is_it, number, partial(other, head, kinds[1:]))

        def unusual() -> Value:
            known = code.branch(test(code, op.le, head, PENDING), solved, lambda: head)
            is_integer = int in kinds and test(code, op.gt, known, LAST_CODE)
            others = [kind for kind in kinds if kind is not int]
            return code.branch(is_integer, partial(integer, known), partial(other, known, others))

        kinds = program.kinds
        is_unusual = int not in kinds or test(code, op.le, head, LAST_CODE)
        return code.branch(is_unusual, unusual, partial(integer, head), RARELY)

    def _by_place(self, worth: Value, state: State, move: Value, *rest: Value) -> Value:
        """A move's worth. Tuned code gets a separate copy for a move strictly inside the interval.

        In that copy the known bounds on the move settle most checks at compile time.
        """
        code, anywhere = self._code, partial(self._call, worth, state, move, *rest)
        if not (self._is_tuned and v.kind_of(move) is int):
            return anywhere()

        def inside() -> Value:
            inner = relate(relate(code.copy(move), state.lo, 1, math.inf), state.hi, -math.inf, -1)
            return self._call(worth, state, inner, *rest)

        is_inside = numbers.both(
            code, test(code, op.gt, move, state.lo), test(code, op.lt, move, state.hi)
        )
        return code.branch(numbers.negation(code, is_inside), anywhere, inside, RARELY)

    def _keep(self, slots: list[Value], value: Value) -> None:
        code = self._code
        words: list[Value] = [LOST]
        if value is not None:
            _, numbers_in = self._program.tag_and_words("value", value)
            words = [CODES.get(v.kind_of(value)), *(tables.to_bits(code, w) for w in numbers_in)]
        if v.kind_of(value) is int:
            words = [numbers.add(code, numbers.confined(code, value, -LARGEST, LARGEST), BIAS)]
        for slot, (k, word) in itertools.product(slots, enumerate(words)):
            code.store(slot, k, word)

    def _field(self, field: int) -> Value:
        return self._code.load(self._context, field)

    def _is_stopped(self) -> Value:
        return test(
            self._code, op.ne, self._code.load(self._context, layout.STOP, mode="volatile"), 0
        )

    def _unwind_if(self, condition: Value, status: int) -> None:
        def unwind() -> None:
            self._code.store(self._context, layout.TOP, self._depth)
            self._code.give(status)

        self._code.when(condition, unwind, RARELY)


def _without_caller(function: Callable[..., Value]) -> Callable[..., Value]:
    return lambda call, *arguments: function(*arguments)
