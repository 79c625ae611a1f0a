"""What the two programs for a game share: how its states are stored, and passes of translation."""

import contextlib
import math
import operator as op
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, TypeAlias

from minimax import resources
from minimax.jit.translator import containers, layout, numbers, sampling, tables
from minimax.jit.translator import values as v
from minimax.jit.translator.flow import MAX_SHAPES, Code, Notes
from minimax.jit.translator.layout import LARGEST
from minimax.jit.translator.packing import Packing
from minimax.jit.translator.statements import Caller
from minimax.jit.translator.values import Closure, Refusal, Shape, Value
from minimax.jit.translator.writer import DeadEnd, relate
from minimax.model.rules import Rules
from minimax.model.state import AnyState, State

Functions: TypeAlias = dict[str, tuple[int, Callable[[Code], object]]]
"""By name: how many arguments a function takes, and what writes its code."""

MAX_PASSES = 12
NIM_WORDS, ROOMY_NIM_WORDS = 64, 1024  # for Grundy numbers below 4,095, or below 65,535


class Program:
    """LLVM IR, in ``text``. A state is passed as its *words*: a tag, lo, hi, and its numbers."""

    may_be_empty = False  # whether an empty interval is stored like any other state

    def __init__(self, rules: Rules, uses_key: bool, is_roomy: bool) -> None:
        """With ``is_roomy``, keys are not packed, and numbers may be larger. It is slower."""
        self.rules, self.uses_key, self.is_roomy = rules, uses_key, is_roomy
        self.has_split, positions = rules.form.has_split, rules.form.positions
        self.lo, self.hi = (positions[0], positions[-1]) if positions else (0, 0)
        if max(abs(self.lo), abs(self.hi)) > LARGEST:
            raise Refusal("the positions don't fit in 61 bits")
        self.notes = Notes(positions, partial(sampling.offered_positions, rules))
        self.notes.nim_words = ROOMY_NIM_WORDS if is_roomy else NIM_WORDS
        # Register the shapes of a sample first. That saves passes of translation, and refuses
        # early any state that can't be stored.
        self.sample = [s for s in sampling.some_states(rules) if rules.form.size(s) > 0]
        extras = [self.boxed(state).extra for state in self.sample]
        keys = list(map(rules.key, self.sample)) if uses_key else []
        for place, values in ("state", extras), ("key", keys):
            for value in values:
                self.tag_and_words(place, value)
        self._key_sample = [] if is_roomy else keys or extras

    @resources.collector_paused()
    def translate(self) -> None:
        for _ in range(MAX_PASSES):
            self.notes.were_read, self.notes.is_stale = set(), False
            self._lay_out_states()
            texts = [numbers.HELPERS, "declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)"]
            for name, (arguments, write) in self.functions().items():
                with contextlib.suppress(DeadEnd):
                    write(code := Code(self.notes))
                texts.append(code.text(name, arguments))
            if not self.notes.is_stale:
                self.text = "\n".join(texts)
                return
        raise Refusal("a tuple keeps growing, in an extra or a loop; pack it into one number")

    def functions(self) -> Functions:
        raise NotImplementedError

    def _lay_out_states(self) -> None:
        self.shapes = self.notes.read("state")
        if not self.shapes:
            raise Refusal("the game has no state to solve")
        outlines = {_outline(shape, _arithmetic) for shape in self.shapes}
        if len(outlines) > len(set(map(_outline, self.shapes))):
            raise Refusal("Python takes 2 and 2.0 for one extra; keep to one kind of number in it")
        self.state_width = 3 + max(map(word_count, self.shapes))
        shapes = self.notes.read("key") if self.uses_key else self.shapes
        self.keeps_ends = self.has_split and not self.uses_key
        self.packing = Packing(max(map(word_count, shapes)), self._key_sample, not self.keeps_ends)
        # An interval's ends share a word with the tag, if they are short enough.
        self._has_long_ends = self.hi - self.lo + 1 >= 2**28 or self.may_be_empty
        for_ends = (3 if self._has_long_ends else 1) if self.keeps_ends else 0
        self.key_width = for_ends + self.packing.width

    # ---- States as words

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

    def own(self, state: State) -> Value:
        """The state in the form that the user's rules take: the inverse of ``boxed``."""
        return state if self.has_split else state.extra

    def words_of(self, code: Code, state: State) -> list[Value]:
        tag, words = self.tag_and_words("state", state.extra)
        bits = [tag, state.lo, state.hi, *(tables.to_bits(code, word) for word in words)]
        return [*bits, *[0] * (self.state_width - len(bits))][: self.state_width]

    def known_words(self, state: State) -> list[int] | None:
        """The words of a state from Python, or None if the program has no place for it."""
        words: list[Any] = []
        shape = v.flatten(state.extra, words)
        is_within = self.lo <= state.lo <= state.hi <= self.hi
        if shape not in self.shapes or not (
            is_within or (self.may_be_empty and state.lo > state.hi)
        ):
            return None
        bits = [self.shapes.index(shape), state.lo, state.hi, *tables.bits_of(words)]
        is_short = min(bits) >= v.LEAST and max(bits) <= v.MOST
        return bits + [0] * (self.state_width - len(bits)) if is_short else None

    def state_from(self, code: Code, words: Sequence[Value]) -> State:
        def extra(shape: Shape) -> Value:
            rest = iter(words[3:])
            return v.unflatten(shape, lambda kind: tables.from_bits(code, kind, next(rest)))

        lo, hi = words[1:3]
        if not self.may_be_empty:
            lo, hi = (code.copy(end, within=(self.lo, self.hi)) for end in (lo, hi))
            relate(hi, lo, 0, math.inf)
        return State(lo, hi, code.switch(words[0], [partial(extra, s) for s in self.shapes]))

    def key_of(self, code: Code, state: State) -> list[Value]:
        """The words by which a state is found in a hash table."""

        def of_key(key: Value) -> list[Value]:
            tag, words = self.tag_and_words("key", key)
            return self.packing.pack(code, [self.first_like("key", tag), *words])

        if self.uses_key:
            own = Caller(code, (None,))(self.rules.key_rule, self.own(state))
            packed: list[Value] = code.cases(of_key, own, deep=True)
            return packed
        tag, words = self.tag_and_words("state", state.extra)
        tag = self.first_like("state", tag)
        if not self.has_split:
            return self.packing.pack(code, [tag, *words])
        packed = self.packing.pack(code, words)
        if self._has_long_ends:
            return [tag, state.lo, state.hi, *packed]
        lo, hi = (code.wrapping("sub", end, self.lo) for end in state[:2])
        ends = code.wrapping("add", code.wrapping("shl", lo, 32), code.wrapping("shl", hi, 4))
        return [code.wrapping("add", ends, tag), *packed]


def call(code: Code, name: str, *arguments: Value) -> Value:
    """Emit a call of one of the program's own functions."""
    return code.emit(int, f"call i64 @{name}({', '.join(['i64 {}'] * len(arguments))})", *arguments)


def operations(**functions: Callable[..., Value]) -> dict[str, Closure]:
    """Functions that emit code, as values that the functions in ``steps`` can call."""
    return {
        name: Closure(type(len), lambda caller, *arguments, f=function: f(*arguments))
        for name, function in functions.items()
    }


def is_stopped(code: Code, context: Value) -> Value:
    return numbers.test(code, op.ne, code.load(context, layout.STOP, mode="volatile"), 0)


def _outline(shape: Shape, number: Callable[[type], object] = bool) -> Value:
    """The shape with each number replaced by ``number(kind)``. By default all become the same."""
    form, detail = shape
    if form == "number":
        return number(detail)
    return detail if form == "constant" else tuple(_outline(part, number) for part in detail)


def _arithmetic(kind: type) -> type | None:
    return int if v.plain_kind(kind) is bool else v.plain_kind(kind)


def word_count(shape: Shape) -> int:
    kinds: list[type] = []
    v.unflatten(shape, kinds.append)
    return len(kinds)
