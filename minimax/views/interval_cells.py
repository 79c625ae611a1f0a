"""The cells of a game on an interval: every interval within the root, for each ``extra``."""

import contextlib
import math
from bisect import bisect_left
from collections.abc import Hashable, Iterator, Sequence
from itertools import repeat
from typing import Any, NamedTuple

from minimax import clock, notices
from minimax.derived.sums import as_defined, parts_of
from minimax.errors import InputError, RuleError, TooLarge
from minimax.model.amounts import Number
from minimax.model.census import move_if_any
from minimax.model.graph import Graph
from minimax.model.policy import row_in_bulk
from minimax.model.state import Move, Row, State, size
from minimax.model.strategy_graph import StrategyGraph, unfold
from minimax.views.cells import Cells
from minimax.views.subject import Subject
from minimax.words.lines import shortened
from minimax.words.narrator import Narrator

MAX_CELLS = 2_001_000  # the cells of a table for 2,000 positions
MAX_ASKED = 250_000  # the limit on cells if the policy must be asked for each one separately


class _Line(NamedTuple):
    """The cells with the same ``lo`` and the same extra."""

    extra: Hashable
    lo: int
    indices: range
    is_whole: bool  # whether it has every ``hi``, so that a method may give it in bulk


class IntervalCells(Cells):
    def __init__(self, subject: Subject) -> None:
        self.subject, self.root, self.rules = subject, subject.root, as_defined(subject.rules)
        self._policy, self._narrator = subject.policy, Narrator(self.rules)
        if size(self.root) < 1 or parts_of(self.root)[1:]:
            raise InputError("A table needs one interval, and here is none. Try the view graph.")
        self._triangle = size(self.root) * (size(self.root) + 1) // 2
        _require_at_most(self._triangle, MAX_CELLS)
        subject.require_winnable()
        self.title, self.voice = subject.title(), subject.voice
        # In a line game every interval is a valid state, so no search for valid states is needed.
        self._is_regular = bool(self.rules.line_search)
        self._rows: dict[tuple[int, Hashable], Row | None] = {}
        if not (self._is_regular or self._row(self.root.lo, self.root.extra)):
            _require_at_most(self._triangle, MAX_ASKED)
        self._seen = self._visited()
        self._whole_rows: set[int] = set()  # the lo of each row that the method gives in bulk
        self._cells = {} if self._is_regular else self._playable()
        self._lay_out(self._extras())
        whose = "best move" if subject.is_optimal else "strategy's move"
        self.legend = f"A cell has an interval's value, and below it the {whose}."
        self.marking = "{} mark the intervals that the strategy visits."
        if self.rules is not subject.rules:
            self.marking = "{} mark the start, and the parts that the first move leaves."

    def _extras(self) -> list[Hashable]:
        if self.subject.is_root_given:
            return [self.root.extra]
        states = [self.root, *self._seen, *self._cells]
        extras = list(dict.fromkeys(s.extra for s in states if not self._is_bare_end(s)))
        with contextlib.suppress(TypeError):  # extras may not be sortable
            if not self._is_regular:
                extras[1:] = sorted(extras[1:])
        return extras

    def _lay_out(self, extras: list[Hashable]) -> None:
        _require_at_most(self._triangle * len(extras) if self._is_regular else 0, MAX_CELLS)
        his_of: dict[tuple[Hashable, int], list[int]] = {}
        for lo, hi, extra in sorted(self._cells, key=lambda state: state.hi):
            his_of.setdefault((extra, lo), []).append(hi)
        columns: dict[str, list[Any]] = {"lo": [], "hi": [], "extra": []}
        self._lines: dict[tuple[Hashable, int], _Line] = {}
        positions = list(range(self.root.lo, self.root.hi + 1))
        for extra in extras:
            for at, lo in enumerate(positions):
                is_whole, first = self._is_regular or lo in self._whole_rows, len(columns["hi"])
                if his := positions[at:] if is_whole else his_of.get((extra, lo), []):
                    columns["lo"] += repeat(lo, len(his))
                    columns["hi"] += his
                    columns["extra"] += repeat(extra, len(his))
                    indices = range(first, first + len(his))
                    self._lines[extra, lo] = _Line(extra, lo, indices, is_whole)
        self._columns, self.count = columns, len(columns["hi"])
        self.fields = {k: v for k, v in columns.items() if k != "extra" or extras != [None]}
        self.visited = {
            bisect_left(columns["hi"], hi, line.indices.start, line.indices.stop)
            for lo, hi, extra in self._seen
            if (line := self._lines.get((extra, lo)))
        }

    def state(self, index: int) -> State:
        return State(*(column[index] for column in self._columns.values()))

    def is_over(self, index: int) -> bool:
        return self.rules.is_over(self.state(index))

    def values(self, indices: Sequence[int]) -> list[Number]:
        values: list[Number] = []
        for line, some, row in self._by_line(indices, "values"):
            if row:
                values += _picked(row.values, line, some)
            else:
                values += map(self._policy.value_of, map(self.state, some))
        return values

    def moves(self, indices: Sequence[int]) -> list[Move]:
        moves: list[Move] = []
        for line, some, row in self._by_line(indices, "moves"):
            moves += _picked(row.moves, line, some) if row else map(self._move, some)
        return moves

    def _by_line(
        self, indices: Sequence[int], wanted: str
    ) -> Iterator[tuple[_Line, Sequence[int], Row | None]]:
        """Each line with those of the indices that lie in it, and its row if that is of use."""
        asked = 0
        for done, line in enumerate(self._lines.values()):
            clock.check_deadline(f"{done:,} of {len(self._lines):,} rows of the table read")
            first, stop = (bisect_left(indices, at) for at in (line.indices[0], line.indices.stop))
            if some := indices[first:stop]:
                row = self._row(line.lo, line.extra) if line.is_whole else None
                if not (row and getattr(row, wanted)):
                    row, asked = None, asked + len(some)
                    _require_at_most(max(asked, min(len(indices), self._triangle)), MAX_ASKED)
                yield line, some, row

    def move_name(self, move: Move) -> str:
        return ", ".join(map(self._narrator.label, move if type(move) is tuple else [move]))

    def move_in_words(self, index: int, move: Move) -> str:
        """The game's own name for it, which may depend on the state."""
        return self._narrator.move(self.state(index), move)

    def panel_name(self, field: str, key: Hashable) -> str:
        """The game's note if all the panel's cells share it, or else the extra."""
        if field != "extra":
            return super().panel_name(field, key)
        cells = (state for state in (*self._seen, *self._cells) if state.extra == key)
        notes = {self._narrator.note(state) for state in cells if not self.rules.is_over(state)}
        if len(notes) == 1 and all(notes):
            return shortened(notes.pop(), 40)
        return "at the start" if key is self.rules.start.extra is None else f"extra = {key}"

    def _row(self, lo: int, extra: Hashable) -> Row | None:
        if (lo, extra) not in self._rows:
            self._rows[lo, extra] = row_in_bulk(self._policy, State(lo, self.root.hi, extra))
        return self._rows[lo, extra]

    def _move(self, index: int) -> Move:
        return move_if_any(self.rules, self._policy, self.state(index))

    def _is_bare_end(self, state: State) -> bool:
        """Whether the game is over in a state other than the root.

        Such a state, say one position and no eggs, gets no panel of its own, since the panel would
        hold only finished games.
        """
        return state != self.root and self.rules.is_over(state)

    def _visited(self) -> dict[State, None]:
        """The states that the strategy visits. In a game of parts, those its first move leaves."""
        seen: dict[State, None] = {}
        depth = None if self.rules is self.subject.rules else 1
        graph = StrategyGraph(self.subject.rules, self._policy.move, self.root)
        for node in unfold(graph, depth, once=True):
            seen[graph.places[node.place][0]] = None
            _require_at_most(len(seen), MAX_ASKED)
        return {part: None for state in seen for part in parts_of(state) if size(part) > 0}

    def _playable(self) -> dict[State, None]:
        """The states to show: the start state of each interval, and with extras, all successors."""
        cells, failed, root = dict(self._seen), 0, self.root
        for lo in range(root.hi, root.lo - 1, -1):
            clock.check_deadline(f"{root.hi - lo:,} of {size(root):,} rows of the table solved")
            if self._row(lo, root.extra):
                self._whole_rows.add(lo)
                continue
            _require_at_most(self._triangle, MAX_ASKED)
            for hi in range(lo, root.hi + 1):
                try:
                    self._policy.value_of(start := self.rules.split_form.start_on(lo, hi))
                    cells[start] = None
                except RuleError:  # rules need not work where play never comes
                    failed += 1
        if failed:
            notices.warn(
                f"The rules fail in {failed:,} intervals off the game's course: left empty."
            )
        if any(state.extra is not None for state in cells):
            graph = Graph(self.rules)
            for _ in graph.explore(cells, stops_at=lambda state: size(state) < 1):
                _require_at_most(len(graph.places), MAX_ASKED)
            return {state: None for state in graph.places if size(state) > 0}
        return cells


def _picked(row: list[Any], line: _Line, indices: Sequence[int]) -> list[Any]:
    first = line.indices.start
    return row if len(indices) == len(row) else [row[index - first] for index in indices]


def _require_at_most(cells: int, most: int) -> None:
    if cells > most:
        raise TooLarge(
            f"The table would have more than {most:,} cells, which {math.isqrt(2 * most):,} "
            "positions have in one panel. Use fewer, or try the view profile or graph."
        )
