"""The program that lists a game's whole graph, breadth first, in the arrays of a `Listing`.

States are numbered through a hash table, and their words are kept in an array, which is also the
queue. Labels are numbered in the same way, in a context of their own. When anything is full the
program returns, and the next call lists the current node again from its first move.
"""

import operator as op
from functools import partial
from types import SimpleNamespace

from minimax.jit.translator import layout, steps, tables
from minimax.jit.translator import values as v
from minimax.jit.translator.flow import Code, Join
from minimax.jit.translator.layout import COUNT, FIELDS, FULL, PATH, ROOM, STOPPED
from minimax.jit.translator.numbers import test
from minimax.jit.translator.program import Functions, Program, call, is_stopped, operations
from minimax.jit.translator.statements import Caller
from minimax.jit.translator.values import Value
from minimax.jit.translator.writer import RARELY
from minimax.model.listing import OPEN
from minimax.model.rules import Rules
from minimax.model.state import State

# More fields of the context: that of the labels; the first node of this listing, and the current
# one; the moves and answers so far, and the room for them; the arrays; and a place from Python.
LABELS, FIRST, NODE, MOVES, ANSWERS, MOVE_ROOM, ANSWER_ROOM = range(FIELDS, FIELDS + 7)
FIRST_MOVE, FIRST_ANSWER, TARGETS, LABEL_OF, ENDS, QUESTION = range(FIELDS + 7, FIELDS + 13)
MORE_FIELDS = 13

DONE, NOT_FOUND = 0, -1
# A label's words: its role, the tag of its shape, and two each for the cost and the weight.
LABEL_WIDTH = 6
# The roles. In place of a cost, the label of an end holds its value, and that of a move the move.
KEEPS_TURN, PASSES_TURN, IS_END, IS_MOVE = range(4)
LABEL_TABLE = layout.Hashed(1, LABEL_WIDTH)


class ListingProgram(Program):
    """A *place* is a state's words; and with ``has_sides``, 1 more if player 2 is to move."""

    def __init__(
        self, rules: Rules, uses_key: bool, is_roomy: bool, names_moves: bool = False
    ) -> None:
        """With ``names_moves``, the label of a move's last answer is replaced by the move's own."""
        super().__init__(rules, uses_key, is_roomy)
        self.names_moves = names_moves
        self.has_sides = rules.value_depends_on_player
        self.may_be_empty = self.has_split and rules.has_rival
        self.translate()

    def functions(self) -> Functions:
        self.place_width = self.state_width + self.has_sides
        # Only an interval has ends to keep, and only a state of several shapes needs its tag.
        is_needed = [len(self.shapes) > 1, self.has_split, self.has_split]
        self.kept = [k for k in range(self.place_width) if k > 2 or is_needed[k]]
        self.hashed = layout.Hashed(1, self.key_width + self.has_sides)
        numbering = 1 + self.hashed.key_width + len(self.kept)
        return {
            "number": (numbering, partial(_write_number, self.hashed, len(self.kept))),
            "label": (1 + 2 * LABEL_WIDTH, partial(_write_number, LABEL_TABLE, LABEL_WIDTH)),
            "answer": (numbering + LABEL_WIDTH, partial(_write_answer, numbering)),
            "find": (2, self._write_find),
            "expand": (1, self._write_expand),
            "move_all": (3, self.hashed.write_move_all),
            "move_labels": (3, LABEL_TABLE.write_move_all),
        }

    def key_and_words(self, code: Code, state: State, side: Value) -> list[Value]:
        code.forbid(v.kind_of(state.lo) is not int or v.kind_of(state.hi) is not int)
        sides = [side] * self.has_sides
        key, words = self.key_of(code, state) + sides, self.words_of(code, state) + sides
        return key + [words[k] for k in self.kept]

    def _write_find(self, code: Code) -> None:
        """Emit ``find(context, may add)``, for the place in QUESTION. It gives the node, plus 8."""
        context, may_add = code.arguments(2)
        question = code.load(context, QUESTION)
        words = [code.load(question, k) for k in range(self.place_width)]

        def find(state: State) -> None:
            found = self.key_and_words(code, state, words[-1])

            def look_up() -> Value:
                slot = self.hashed.find(code, context, found[: self.hashed.key_width])
                return code.wrapping("sub", code.load(slot, 0), 1)

            adding = partial(call, code, "number", context, *found)
            node = code.branch(test(code, op.ne, may_add, 0), adding, look_up)
            code.give(code.wrapping("add", node, layout.LAST_CODE + 1))

        code.cases(find, self.state_from(code, words[: self.state_width]), deep=True)

    def _write_expand(self, code: Code) -> None:
        """Emit ``expand(context)``, which lists nodes until none is left."""
        (context,) = code.arguments(1)
        field = partial(code.load, context)

        def stop_if_asked() -> None:
            code.when(is_stopped(code, context), partial(code.give, STOPPED), RARELY)

        def turn(end: Join) -> None:
            node = field(NODE)
            code.when(test(code, op.eq, node, field(COUNT)), partial(code.give, DONE))
            stop_if_asked()
            at = code.wrapping("sub", node, field(FIRST))
            code.store(context, MOVES, moves := _load_32(code, field(FIRST_MOVE), at))
            code.store(context, ANSWERS, _load_32(code, field(FIRST_ANSWER), moves))
            _store_32(code, field(ENDS), at, OPEN)
            kept = code.offset(field(PATH), code.wrapping("mul", node, len(self.kept)))
            stored = {k: code.load(kept, number) for number, k in enumerate(self.kept)}
            words = [stored.get(k, 0) for k in range(self.place_width)]
            state = self.own(self.state_from(code, words[: self.state_width]))
            graph = _Graph(self, code, context, at, words[-1])
            Caller(code, (None,))(steps.list_moves, self.rules, graph.operations(), state)
            _store_32(code, field(FIRST_MOVE), code.wrapping("add", at, 1), field(MOVES))
            code.store(context, NODE, code.wrapping("add", node, 1))

        code.may_stop = stop_if_asked
        code.repeat(turn, 1)


class _Graph:
    """Emits the operations by which one node's moves are added."""

    def __init__(
        self, program: ListingProgram, code: Code, context: Value, at: Value, side: Value
    ) -> None:
        self._program, self._code, self._context = program, code, context
        self._at, self._side = at, side

    def operations(self) -> SimpleNamespace:
        cases, boxed = self._code.cases, self._program.boxed
        emitting = operations(
            add_answer=lambda after, *rest: cases(self._add_answer, boxed(after), *rest, deep=True),
            end_move=self._end_move,
            add_end=lambda value: cases(partial(self._store_label, ENDS, self._at, IS_END), value),
        )
        return SimpleNamespace(**emitting)

    def _label(self, role: Value, *amounts: Value) -> list[Value]:
        tag, words = self._program.tag_and_words("label", amounts)
        bits = [role, tag, *(tables.to_bits(self._code, word) for word in words)]
        if len(bits) > LABEL_WIDTH:
            raise v.Refusal("a move has too many numbers")
        return bits + [0] * (LABEL_WIDTH - len(bits))

    def _add_answer(self, after: State, cost: Value, weight: Value, again: Value) -> None:
        code, program = self._code, self._program
        role = (
            code.select(again, KEEPS_TURN, PASSES_TURN) if program.rules.has_rival else KEEPS_TURN
        )
        side = code.wrapping("xor", self._side, role) if program.has_sides else 0
        place = program.key_and_words(code, after, side)
        status = call(code, "answer", self._context, *place, *self._label(role, cost, weight))
        code.when(test(code, op.ne, status, DONE), partial(code.give, status), RARELY)

    def _end_move(self, move: Value) -> None:
        code, field = self._code, partial(self._code.load, self._context)
        if self._program.names_moves:
            last = code.wrapping("sub", field(ANSWERS), 1)
            code.cases(partial(self._store_label, LABEL_OF, last, IS_MOVE), move, deep=True)
        moves = code.wrapping("add", field(MOVES), 1)
        _full_if(code, test(code, op.ge, moves, field(MOVE_ROOM)))
        _store_32(code, field(FIRST_ANSWER), moves, field(ANSWERS))
        code.store(self._context, MOVES, moves)

    def _store_label(self, array: int, index: Value, role: int, value: Value) -> None:
        code, words = self._code, self._label(role, value)
        label = call(code, "label", code.load(self._context, LABELS), *words, *words)
        _full_if(code, test(code, op.eq, label, NOT_FOUND))
        _store_32(code, code.load(self._context, array), index, label)


def _write_number(table: layout.Hashed, width: int, code: Code) -> None:
    """Emit ``f(context, key, words)``, which gives a key's number, and keeps a new key's words."""
    context, *rest = code.arguments(1 + table.key_width + width)
    key, words = rest[: table.key_width], rest[table.key_width :]
    head = code.load(slot := table.find(code, context, list(key)), 0)
    code.when(test(code, op.ne, head, 0), lambda: code.give(code.wrapping("sub", head, 1)))
    count = code.load(context, COUNT)
    code.when(test(code, op.ge, count, code.load(context, ROOM)), partial(code.give, NOT_FOUND))
    for k, word in enumerate([code.wrapping("add", count, 1), *key]):
        code.store(slot, k, word)
    kept = code.offset(code.load(context, PATH), code.wrapping("mul", count, width))
    for k, word in enumerate(words):
        code.store(kept, k, word)
    code.store(context, COUNT, code.wrapping("add", count, 1))
    code.give(count)


def _write_answer(numbering: int, code: Code) -> None:
    """Emit ``answer(the arguments of number, a label's words)``, which gives DONE or FULL."""
    arguments = code.arguments(numbering + LABEL_WIDTH)
    context, words = arguments[0], arguments[numbering:]
    count = code.load(context, ANSWERS)
    _full_if(code, test(code, op.ge, count, code.load(context, ANSWER_ROOM)))
    target = call(code, "number", *arguments[:numbering])
    label = call(code, "label", code.load(context, LABELS), *words, *words)
    _full_if(code, test(code, op.lt, code.wrapping("or", target, label), 0))
    _store_32(code, code.load(context, TARGETS), count, target)
    _store_32(code, code.load(context, LABEL_OF), count, label)
    code.store(context, ANSWERS, code.wrapping("add", count, 1))
    code.give(DONE)


def _full_if(code: Code, condition: Value) -> None:
    code.when(condition, partial(code.give, FULL), RARELY)


def _address_32(code: Code, base: Value, index: Value) -> str:
    pointer = code.raw("inttoptr i64 {} to ptr", base)
    return code.raw(f"getelementptr inbounds i32, ptr {pointer}, i64 {{}}", index)


def _load_32(code: Code, base: Value, index: Value) -> Value:
    narrow = code.raw(f"load i32, ptr {_address_32(code, base, index)}")
    return code.emit(int, f"sext i32 {narrow} to i64")


def _store_32(code: Code, base: Value, index: Value, value: Value) -> None:
    narrow = code.raw("trunc i64 {} to i32", value)
    code.do(f"store i32 {narrow}, ptr {_address_32(code, base, index)}")
