"""Builds the LLVM IR of one function, as text."""

import itertools
import math
import struct
from typing import Any, NoReturn, TypeAlias

from minimax.jit.translator.values import LEAST, MOST, Refusal, Value, Word, kind_of, plain_kind

Block: TypeAlias = list[str]  # its label, then its lines; it may hold exits but has one entrance

MAX_NAMES = 20_000
MAX_STEPS = 40_000  # nodes of syntax that are evaluated for one function
TOO_LONG = (
    "the rules are too long when every call and short loop is written out; "
    "loop over a range, or work more out beforehand in a list"
)
BAILED_OUT = 1  # the status that compiled code returns when it bails out
RARELY = ', !prof !{!"branch_weights", i32 1, i32 5000}'
TYPES = {int: "i64", bool: "i1", float: "double"}


class DeadEnd(Exception):
    """The code path being emitted ends here: it has jumped, returned or bailed out."""


def bounds(value: Value) -> tuple[int, int]:
    return (value.least, value.most) if isinstance(value, Word) else (int(value), int(value))


def gap(a: Value, b: Value) -> tuple[float, float]:
    """The least and the most that ``a - b`` can be."""
    pairs: list[Any] = [(bounds(a), bounds(b))]
    if isinstance(a, Word) and isinstance(b, Word):
        pairs += [(a.beyond[name], b.beyond[name]) for name in a.beyond.keys() & b.beyond.keys()]
    return max(x[0] - y[1] for x, y in pairs), min(x[1] - y[0] for x, y in pairs)


def relate(word: Word, other: Value, least: float, most: float) -> Word:
    """Note that ``word - other`` is always within these bounds."""
    for name, (low, high) in other.beyond.items() if isinstance(other, Word) else ():
        known = word.beyond.get(name, (-math.inf, math.inf))
        word.beyond[name] = max(known[0], low + least), min(known[1], high + most)
    return word


def type_of(kind: type) -> str:
    return TYPES[plain_kind(kind)]  # type: ignore[index]


class Writer:
    def __init__(self) -> None:
        self._numbers, self._steps = itertools.count(), 0
        self._slots: list[str] = []
        self._blocks: list[Block] = []
        self.block, self._exit = self.new_block(), self.new_block()
        self._exit.append(f"ret i64 {BAILED_OUT}")

    def text(self, name: str, arguments: int) -> str:
        listed = ", ".join(f"i64 %a{k}" for k in range(arguments))
        lines = [f"define i64 @{name}({listed}) nounwind {{", *self._slots]
        lines.append(f"br label %{self._blocks[0][0]}")
        for label, *instructions in self._blocks:
            lines += [f"{label}:", *instructions]
        return "\n".join([*lines, "}"])

    def _fresh(self) -> str:
        if (number := next(self._numbers)) > MAX_NAMES:
            raise Refusal(TOO_LONG)
        return f"v{number}"

    def take_step(self) -> None:
        """Count a syntax node. Unrolled loops take time to translate even if they emit no code."""
        self._steps += 1
        if self._steps > MAX_STEPS:
            raise Refusal(TOO_LONG)

    @property
    def is_long(self) -> bool:
        """Whether to prefer short code to quick code, so that compiling stays quick."""
        return self._steps > MAX_STEPS // 8

    def new_block(self) -> Block:
        self._blocks.append([self._fresh()])
        return self._blocks[-1]

    def new_slot(self, llvm_type: str) -> str:
        self._slots.append(f"{(slot := f'%{self._fresh()}')} = alloca {llvm_type}")
        return slot

    def do(self, template: str, *operands: Value) -> None:
        self.block.append(template.format(*map(self.use, operands)))

    def raw(self, template: str, *operands: Value) -> str:
        """Emit an instruction and return its result's name, which only this block may use."""
        self.do(f"{(name := f'%{self._fresh()}')} = {template}", *operands)
        return name

    def emit(self, kind: type, template: str, *operands: Value, within: Value = None) -> Word:
        name = self.raw(template, *operands)
        least, most = within or ((0, 1) if plain_kind(kind) is bool else (LEAST, MOST))
        return Word(kind, least, most, name, "", (self.block, len(self.block) - 1), {name: (0, 0)})

    def use(self, value: Value) -> str:
        """The value as the text of an operand.

        A word from another block is passed through a stack slot, so that we need write no phi
        nodes. LLVM turns the slot back into a register.
        """
        if not isinstance(value, Word):
            return _literal(value)
        if value.origin and value.origin[0] is self.block:
            return value.name
        llvm_type = type_of(value.kind)
        if value.origin and not value.slot:
            (block, line), value.slot = value.origin, self.new_slot(llvm_type)
            block[line] += f"\nstore {llvm_type} {value.name}, ptr {value.slot}"
        return self.raw(f"load {llvm_type}, ptr {value.slot}")

    def variable(self, kind: type) -> Word:
        within = (0, 1) if plain_kind(kind) is bool else (LEAST, MOST)
        return Word(kind, *within, slot=self.new_slot(type_of(kind)))

    def assign(self, variable: Word, value: Value) -> None:
        self.do(f"store {type_of(variable.kind)} {{}}, ptr {variable.slot}", value)

    def copy(self, value: Value, kind: type | None = None, within: Value = None) -> Word:
        """A snapshot of the value, optionally reinterpreted as another kind with the same bits."""
        kind, llvm_type = kind or kind_of(value), type_of(kind_of(value))
        within = within or (None if llvm_type == "double" else bounds(value))
        template = f"bitcast {llvm_type} {{}} to {type_of(kind)}"
        word = self.emit(kind, template, value, within=within)
        return relate(word, value, 0, 0) if type_of(kind) == llvm_type else word

    def wrapping(self, operation: str, a: Value, b: Value, within: Value = None) -> Word:
        """Emit an operation on two 64-bit integers, with no check for overflow."""
        return self.emit(int, f"{operation} i64 {{}}, {{}}", a, b, within=within)

    def select(self, condition: Value, a: Value, b: Value) -> Value:
        """``a if condition else b`` for two integers, without a branch."""
        if not isinstance(condition, Word):
            return a if condition else b
        within = min(bounds(a)[0], bounds(b)[0]), max(bounds(a)[1], bounds(b)[1])
        return self.emit(int, "select i1 {}, i64 {}, i64 {}", condition, a, b, within=within)

    def _address(self, base: Value, index: Value) -> str:
        pointer = self.raw("inttoptr i64 {} to ptr", base)
        return self.raw(f"getelementptr inbounds i64, ptr {pointer}, i64 {{}}", index)

    def arguments(self, count: int) -> list[Word]:
        return [self.emit(int, f"bitcast i64 %a{k} to i64") for k in range(count)]

    def offset(self, base: Value, index: Value) -> Word:
        return self.emit(int, f"ptrtoint ptr {self._address(base, index)} to i64")

    def load(self, base: Value, index: Value, within: Value = None, mode: str = "") -> Word:
        return self.emit(int, f"load {mode} i64, ptr {self._address(base, index)}", within=within)

    def store(self, base: Value, index: Value, value: Value) -> None:
        self.do(f"store i64 {{}}, ptr {self._address(base, index)}", value)

    def jump(self, block: Block) -> None:
        self.block.append(f"br label %{block[0]}")

    def fork(self, condition: Value, yes: Block, no: Block, hint: str = "") -> None:
        self.block.append(f"br i1 {self.use(condition)}, label %{yes[0]}, label %{no[0]}{hint}")

    def forbid(self, condition: Value) -> None:
        """Bail out if the condition holds."""
        if isinstance(condition, Word):
            self.fork(condition, self._exit, [onward := self._fresh()], RARELY)
            self.block.append(f"{onward}:")
        elif condition:
            self.bail_out()

    def bail_out(self) -> NoReturn:
        self.give(BAILED_OUT)

    def give(self, result: Value) -> NoReturn:
        """Emit a return of ``result``, which ends this code path."""
        self.do("ret i64 {}", result)
        raise DeadEnd


def _literal(value: Value) -> str:
    if (llvm_type := type_of(type(value))) == "double":
        return f"0x{struct.pack('>d', value).hex()}"
    if not LEAST <= int(value) <= MOST:
        raise Refusal("a number doesn't fit in 64 bits; use math.inf to forbid a move")
    return str(bool(value)).lower() if llvm_type == "i1" else str(int(value))
