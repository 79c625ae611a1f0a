"""The memory in which the listing program fills a game's graph."""

from array import array
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import partial
from itertools import islice, repeat
from typing import Any

from minimax.errors import TooLarge
from minimax.jit.translator import layout, listing
from minimax.jit.translator import values as v
from minimax.jit.translator.listing import LABEL_WIDTH, ListingProgram
from minimax.jit.translator.machine import (
    BailedOut,
    Context,
    HashTable,
    Machine,
    in_threads,
    number_from,
    require_resumable,
)
from minimax.jit.translator.program import word_count
from minimax.jit.translator.writer import BAILED_OUT
from minimax.model.graph import Label
from minimax.model.listing import Listing
from minimax.model.state import AnyState, Move, State

MOST_ENTRIES = 2**31 - 1
ZEROS = bytes(1 << 15)


class _Growing:
    """An array whose address a field holds."""

    def __init__(self, context: Context, field: int, typecode: str, width: int = 1) -> None:
        self._fields, self._field, self._width = context.fields, field, width
        self.items = array(typecode)

    def room_beyond(self, used: int) -> int:
        """Make sure of room for more than ``used`` entries, and return for how many there is."""
        items, width = self.items, max(1, self._width)
        if len(items) <= (used + 1) * width:
            if used + 1 >= MOST_ENTRIES:
                raise TooLarge(
                    f"The game has more than {MOST_ENTRIES:,} answers, which is the limit."
                )
            wanted = min(MOST_ENTRIES, used + max(2, min(4 * used, 1 << 19), used // 8))
            while len(items) < wanted * width:  # in pieces, as a large one would be copied twice
                items.frombytes(ZEROS)
            self._fields[self._field] = items.buffer_info()[0]
        return min(MOST_ENTRIES, len(items) // width)

    def cut(self, used: int) -> "array[int]":
        del self.items[used:]
        return self.items


class _Numbering:
    """A hash table that numbers its keys, and the words that are kept for each number."""

    def __init__(self, context: Context, table: HashTable, width: int) -> None:
        self.fields, self._table, self._width = context.fields, table, width
        self._words = _Growing(context, layout.PATH, "q", width)

    @property
    def count(self) -> int:
        return self.fields[layout.COUNT]

    def make_room(self, most: int = MOST_ENTRIES) -> None:
        room = self._words.room_beyond(self.count)
        self.fields[layout.ROOM] = min(most, room, self._table.room_for_more())

    def words(self, number: int) -> "array[int]":
        return self._words.items[number * self._width : (number + 1) * self._width]

    def column(self, at: int, count: int) -> "array[int]":
        """One of the words, for each of the first numbers."""
        return self._words.items[at : count * self._width : self._width]


class CompiledExplorer:
    """An `Explorer` in machine code. Once it has to forget nodes, it bails out of any more work."""

    def __init__(self, program: ListingProgram, machine: Machine) -> None:
        self._program, self._machine, self._is_spoilt = program, machine, False
        self._find, self._expand = machine.function("find", 2), machine.function("expand", 1)
        self._context = context = Context(listing.MORE_FIELDS)
        table = HashTable(context, program.hashed.width, machine.function("move_all", 3))
        self._nodes = _Numbering(context, table, len(program.kept))
        self._question = array("q", [0] * program.place_width)
        context.fields[listing.QUESTION] = self._question.buffer_info()[0]
        self._nodes.make_room()
        self.move_names: dict[int, Move] = {}  # by label, if the program names moves

    def number_of(self, place: Hashable) -> int | None:
        found = self._ask(place, may_add=False) - layout.LAST_CODE - 1
        return found if found >= 0 else None

    def _ask(self, place: Any, may_add: bool) -> int:
        program = self._program
        state, sides = (place[0], [place[1] - 1]) if program.has_sides else (place, [])
        if (words := program.known_words(program.boxed(state))) is None:
            return BAILED_OUT
        self._question[:] = array("q", words + sides)
        return self._find(self._context.address, may_add)

    def state_of(self, node: int) -> AnyState:
        program = self._program
        kept = dict(zip(program.kept, self._nodes.words(node), strict=True))
        tag, lo, hi, *words = (kept.get(k, 0) for k in range(program.state_width))
        return program.own(State(lo, hi, _value_from(program.shapes[tag], words)))

    def states(self, count: int) -> list[AnyState]:
        program, column = self._program, self._nodes.column
        if len(program.shapes) > 1:
            return list(map(self.state_of, range(count)))
        columns = iter([column(at, count) for at in range(len(program.kept))])
        ends = (next(columns), next(columns)) if program.has_split else ()
        extras = islice(_values_from(program.shapes[0], columns), count)
        return list(map(State, *ends, extras) if ends else extras)

    def forget(self, first: int) -> None:
        self._is_spoilt = True

    def list_from(self, root: Hashable, on_progress: Callable[[int, int], int]) -> Listing:
        if self._is_spoilt:
            raise BailedOut
        self._is_spoilt = True  # until the listing is whole
        context, nodes, fields = self._context, self._nodes, self._context.fields
        first = fields[listing.FIRST] = fields[listing.NODE] = nodes.count
        fields[listing.MOVES] = fields[listing.ANSWERS] = 0
        labels = self._new_labels()
        first_move, ends, first_answer, targets, label_of = (
            _Growing(context, field, "i")
            for field in (
                listing.FIRST_MOVE,
                listing.ENDS,
                listing.FIRST_ANSWER,
                listing.TARGETS,
                listing.LABEL_OF,
            )
        )

        def check() -> int:
            return on_progress(nodes.count, fields[listing.ANSWERS])

        def make_room() -> None:
            own, answers = nodes.count - first + 1, fields[listing.ANSWERS]
            room = min(first_move.room_beyond(own), ends.room_beyond(own)) - 1
            nodes.make_room(min(first + room, check() + 1))
            labels.make_room()
            fields[listing.MOVE_ROOM] = first_answer.room_beyond(fields[listing.MOVES] + 1)
            fields[listing.ANSWER_ROOM] = min(
                targets.room_beyond(answers), label_of.room_beyond(answers)
            )

        make_room()
        if (status := self._ask(root, may_add=True)) > layout.LAST_CODE:
            status = layout.FULL
        while status != listing.DONE:
            require_resumable(status)
            make_room()
            (status,) = in_threads([context], lambda own: self._expand(own.address), check)
        check()
        count, moves, answers = nodes.count - first, fields[listing.MOVES], fields[listing.ANSWERS]
        label_table, end_values = self._read(labels)
        self._is_spoilt, has_sides = False, self._program.has_sides
        return Listing(
            *(first, first_move.cut(count + 1), first_answer.cut(moves + 1)),
            *(targets.cut(answers), label_of.cut(answers), label_table),
            *(ends.cut(count), end_values),
            bytearray(nodes.words(node)[-1] for node in range(first, nodes.count))
            if has_sides
            else b"",
        )

    def _new_labels(self) -> _Numbering:
        self._label_context = context = Context()
        self._context.fields[listing.LABELS] = context.address
        move_all = self._machine.function("move_labels", 3)
        return _Numbering(
            context, HashTable(context, listing.LABEL_TABLE.width, move_all), LABEL_WIDTH
        )

    def _read(self, labels: _Numbering) -> tuple[list[Label], list[Any]]:
        """The labels of answers, and the values of ends. They share one numbering.

        So each list has a filler, which changes no result, in the places of the other's entries.
        """
        rules, shapes = self._program.rules, self._program.notes.shapes["label"]
        label_table, end_values = list[Label](), []
        for role, tag, *words in map(labels.words, range(labels.count)):
            held, label = _value_from(shapes[tag], words), Label(0, 1, False)
            if role == listing.IS_MOVE:
                self.move_names[len(label_table)] = held[0]
            elif role != listing.IS_END:
                label = Label(held[0], held[1], role == listing.PASSES_TURN)
            label_table.append(label)
            end_values.append(rules.or_lost(held[0]) if role == listing.IS_END else 0)
        return label_table, end_values


def _value_from(shape: v.Shape, words: list[int]) -> Any:
    rest = iter(words)

    def built(shape: v.Shape) -> Any:  # as deep as a state's tuples are nested
        form, detail = shape
        if form == "constant":
            return detail
        return number_from(detail, rest) if form == "number" else v.row(form, map(built, detail))

    return built(shape)


def _values_from(shape: v.Shape, columns: Iterator[Sequence[int]]) -> Iterator[Any]:
    """As `_value_from`, for many values at once. There may be no end to them."""
    form, detail = shape
    if form == "constant":
        return repeat(detail)
    if shape == ("number", int):
        return iter(next(columns))
    if form == "number":
        words = zip(*islice(columns, word_count(shape)), strict=True)
        return map(partial(number_from, detail), map(iter, words))
    items = (
        zip(*[_values_from(part, columns) for part in detail], strict=False)
        if detail
        else repeat(())
    )
    return items if form is tuple else map(partial(v.row, form), items)
