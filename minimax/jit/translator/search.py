"""The function ``solve`` of the depth-first program, without and with alpha-beta."""

import itertools
import math
import operator as op
from functools import partial
from types import SimpleNamespace
from typing import TYPE_CHECKING

from minimax.jit.translator import layout, numbers, steps, tables
from minimax.jit.translator import values as v
from minimax.jit.translator.flow import Code
from minimax.jit.translator.layout import (
    BIAS,
    CODES,
    CRAMPED,
    DEEP,
    FULL,
    LARGEST,
    LAST_CODE,
    LOST,
    PENDING,
    STOPPED,
    UNKNOWN,
    WIDEST,
)
from minimax.jit.translator.numbers import test
from minimax.jit.translator.program import call, operations
from minimax.jit.translator.statements import Caller
from minimax.jit.translator.values import Value
from minimax.jit.translator.writer import RARELY, relate
from minimax.model.state import State

if TYPE_CHECKING:
    from minimax.jit.translator.solving import SolvingProgram

WINS = LAST_CODE + 1  # what the function ``wins`` returns for yes; anything else is no


def stack_pointer(code: Code) -> Value:
    return code.emit(int, f"ptrtoint ptr {code.new_slot('i8')} to i64")


class Search:
    """Emits the function ``solve(context, depth, tag, lo, hi, the extra's words...)``.

    The *tuned* variant is for filling a table in order, when every next state is already solved. It
    never recurses, so no registers need be saved around such calls.
    """

    def __init__(self, program: "SolvingProgram", code: Code, is_tuned: bool = False) -> None:
        self._is_tuned = is_tuned
        self._program, self._code, self._call = program, code, Caller(code, (None,))
        self._context, self._depth, *self._words = code.arguments(2 + program.path_width)
        self._square = self._field(layout.SQUARE)
        self._state: Value = None
        code.may_stop = lambda: self._unwind_if(program.must_stop(code, self._context), STOPPED)

    def write(self) -> None:
        code, program, context = self._code, self._program, self._context
        state = self._state = program.state_from(code, self._words[: program.state_width])
        slots, key = code.cases(self._places, state, deep=True)
        head = code.load(slots[0], 0)
        if program.has_bounds:  # which Python may want to read, even if it stops the search
            code.store(context, layout.SLOT, slots[0])
        code.when(test(code, op.gt, head, PENDING), partial(code.give, slots[0]))

        path = code.offset(
            self._field(layout.PATH), code.wrapping("mul", self._depth, len(self._words))
        )
        for k, word in enumerate(self._words):
            code.store(path, k, word)
        count = self._field(layout.COUNT)
        code.may_stop()
        self._unwind_if(test(code, op.ge, self._depth, self._field(layout.PATH_ROOM)), FULL)
        count = code.wrapping("add", count, numbers.whole(code, test(code, op.eq, head, UNKNOWN)))
        self._unwind_if(test(code, op.gt, count, self._field(layout.ROOM)), FULL)
        self._unwind_if(test(code, op.lt, stack_pointer(code), self._field(layout.FLOOR)), DEEP)
        code.store(context, layout.COUNT, count)
        for k, word in enumerate(key, program.value_width):
            for slot in slots:
                code.store(slot, k, word)
        for slot in slots:
            code.store(slot, 0, PENDING)

        self._solve(slots, program.own(state))
        code.give(slots[0])

    def _solve(self, slots: list[Value], state: Value) -> None:
        code, boxed = self._code, self._program.boxed
        emitting = operations(
            value_of=lambda after: code.cases(self._value_of, boxed(after), deep=True),
            by_place=lambda worth, state, move, *rest: code.cases(
                lambda one: self._by_place(worth, state, one, *rest), move
            ),
        )
        # While a table is filled in order, every next state is known and a cut-off saves nothing.
        table = SimpleNamespace(cuts_off=not self._is_tuned, **emitting)
        value = self._call(steps.state_value, self._program.rules, table, state)
        code.cases(partial(self._keep, slots), value)

    def _places(self, state: State, is_next: bool = False) -> tuple[list[Value], list[Value]]:
        """A state's slots, and its key if they need one. ``is_next`` gives just one to read."""
        code, square, hashed = self._code, self._program.square, self._program.hashed
        tag, _ = self._program.tag_and_words("state", state.extra)
        key = self._program.key_of(code, state) if hashed else []
        if not square:
            return [hashed and hashed.find(code, self._context, key)], key

        def slot(cell: layout.Place) -> Value:
            in_plane = partial(square.slot, code, self._square, cell=cell)
            return hashed.find(code, self._context, key, in_plane) if hashed else in_plane(tag)

        cells = [square.nearest(state, self._state)] if is_next else square.cells(code, state)
        return list(map(slot, cells)), key

    def _next_slot(self, state: State) -> Value:
        self._code.forbid(v.kind_of(state.lo) is not int or v.kind_of(state.hi) is not int)
        (slot,), _ = self._places(state, is_next=True)
        return slot

    def _recurse(self, state: State, slot: Value, head: Value, *window: Value) -> Value:
        """Solve a next state, and give the new head of its slot."""
        code = self._code
        # A pending state means a cycle. Tuned code can't recurse, so it always bails out here.
        code.forbid(self._is_tuned or test(code, op.eq, head, PENDING))
        depth, words = code.wrapping("add", self._depth, 1), self._program.words_of(code, state)
        result = call(code, "solve", self._context, depth, *words, *window)
        code.when(test(code, op.le, result, LAST_CODE), partial(code.give, result))
        return code.load(slot, 0)

    def _value_of(self, state: State) -> Value:
        code, program = self._code, self._program
        head = code.load(slot := self._next_slot(state), 0)
        solved = partial(self._recurse, state, slot, head)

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

    def _unwind_if(self, condition: Value, status: int) -> None:
        def unwind() -> None:
            self._code.store(self._context, layout.TOP, self._depth)
            self._code.give(status)

        self._code.when(condition, unwind, RARELY)


class AlphaBeta(Search):
    """Emits ``solve`` with three more arguments: alpha, beta, and the bounds known so far.

    A state whose value lies outside its window keeps two bounds, and may be searched again.
    """

    def _solve(self, slots: list[Value], state: Value) -> None:
        code, program = self._code, self._program
        low, high = layout.bounds_in(code, self._words[-1])
        alpha = _greater(code, self._words[-3], low)
        beta = _lesser(code, self._words[-2], high)
        bound_of = lambda after, *window: code.cases(  # noqa: E731
            self._bound_of, program.boxed(after), *window, deep=True
        )
        table = SimpleNamespace(**operations(bound_of=bound_of))

        def keep(best: Value) -> None:
            self._require_integers(best)
            self._require_narrow(best)
            new_low = code.select(test(code, op.gt, best, alpha), best, low)
            new_high = code.select(test(code, op.lt, best, beta), best, high)
            is_exact = test(code, op.eq, new_low, new_high)
            bounds = layout.head_of_bounds(code, new_low, new_high)
            head = code.select(is_exact, code.wrapping("add", best, BIAS), bounds)
            for slot in slots:
                code.store(slot, 0, head)

        code.cases(keep, self._call(steps.state_bound, program.rules, table, state, alpha, beta))

    def _bound_of(self, state: State, alpha: Value, beta: Value) -> Value:
        """The value of a next state, or a bound that lies outside the window."""
        code, program = self._code, self._program
        self._require_integers(alpha, beta)
        value_range = program.rules.value_range

        def beyond_window(head: Value) -> Value:
            low, high = layout.bounds_in(code, head)
            bound = code.select(test(code, op.ge, low, beta), low, high)
            exact = code.wrapping("sub", head, BIAS)
            found = code.select(test(code, op.gt, head, LAST_CODE), exact, bound)
            return code.copy(found, within=value_range or (-WIDEST, WIDEST))

        def from_table() -> Value:
            head = code.load(slot := self._next_slot(state), 0)
            is_new = test(code, op.eq, head, UNKNOWN)
            known = code.select(is_new, layout.no_bounds(value_range), head)

            def search() -> Value:
                window = (alpha, beta) if value_range else self._window(is_new, alpha, beta)
                return self._recurse(state, slot, head, *window, known)

            def unless_enough() -> Value:
                low, high = layout.bounds_in(code, known)
                is_open = numbers.both(
                    code, test(code, op.lt, low, beta), test(code, op.gt, high, alpha)
                )
                code.forbid(test(code, op.eq, head, PENDING))
                return code.branch(is_open, search, lambda: known)

            if not value_range:
                self._require_narrow(_greater(code, alpha, 0))
                self._require_narrow(_lesser(code, beta, 0))
            is_exact = test(code, op.gt, head, LAST_CODE)
            return beyond_window(code.branch(is_exact, lambda: head, unless_enough))

        if not program.looks_ahead:
            return from_table()
        found = call(code, "wins", self._context, *program.words_of(code, state))
        return code.branch(test(code, op.eq, found, WINS), lambda: 1, from_table)

    def _window(self, is_new: Value, alpha: Value, beta: Value) -> tuple[Value, Value]:
        """The window to search with: the widest, for good, once many states were searched again.

        That happens where values vary widely and many lines of play meet. It is then quicker to
        solve each state once and for all.
        """
        code, context = self._code, self._context
        repeats = code.wrapping("add", self._field(layout.REPEATS), code.select(is_new, 0, 2))
        is_wide = test(code, op.gt, repeats, code.wrapping("add", self._field(layout.COUNT), 8))
        code.store(context, layout.REPEATS, code.select(is_wide, LARGEST, repeats))
        return code.select(is_wide, -WIDEST, alpha), code.select(is_wide, WIDEST, beta)

    def _require_integers(self, *amounts: Value) -> None:
        """Note another kind of number, so that the next pass of translation has no bounds."""
        for amount in amounts:
            if v.kind_of(amount) is not int:
                if amount is not None:
                    self._program.tag_and_words("value", amount)
                self._code.bail_out()

    def _require_narrow(self, amount: Value) -> None:
        code = self._code
        fits = numbers.both(
            code, test(code, op.gt, amount, -WIDEST), test(code, op.lt, amount, WIDEST)
        )
        code.when(numbers.negation(code, fits), partial(code.give, CRAMPED), RARELY)


def _greater(code: Code, a: Value, b: Value) -> Value:
    return code.select(test(code, op.gt, a, b), a, b)


def _lesser(code: Code, a: Value, b: Value) -> Value:
    return code.select(test(code, op.lt, a, b), a, b)
