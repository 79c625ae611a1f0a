"""The table of the recurrence: the value and the move of every interval."""

import contextlib
import math
from collections.abc import Hashable, Iterable, Iterator
from typing import NamedTuple

from minimax import clock, notices
from minimax.derived.sums import as_defined, parts_of
from minimax.errors import InputError, RuleError, TooLarge
from minimax.model.amounts import Number, is_infinite
from minimax.model.graph import Graph
from minimax.model.policy import row_in_bulk
from minimax.model.state import Move, Row, State, size
from minimax.model.strategy_graph import StrategyGraph, unfold
from minimax.views.subject import Subject
from minimax.words.lines import shortened, told_apart
from minimax.words.narrator import Narrator

MAX_CELLS = 2_001_000  # the cells of a table for 2,000 positions
MAX_ASKED = 250_000  # the limit on cells if the policy must be asked for each one separately
MAX_PANELS = 12  # in a picture
LONGEST_IN_A_CELL = 10


class Line(NamedTuple):
    """A row of the table: the cells with the same ``lo`` and the same extra."""

    lo: int
    his: Iterable[int]
    values: list[Number]
    moves: list[Move]  # None where the game is over or lost, or if moves were not requested


class IntervalTable:
    """The intervals within the root, in a panel for each ``extra``."""

    def __init__(self, subject: Subject) -> None:
        self.subject, self.root, self.rules = subject, subject.root, as_defined(subject.rules)
        self._policy = subject.policy
        self.narrator = Narrator(self.rules)
        if not self.rules.form.has_interval or size(self.root) < 1 or parts_of(self.root)[1:]:
            raise InputError("A table needs one interval, and here is none. Try the view graph.")
        self._triangle = size(self.root) * (size(self.root) + 1) // 2
        _require_at_most(self._triangle, MAX_CELLS)
        subject.require_winnable()
        # In a line game every interval is a valid state, so no search for valid states is needed.
        self._is_regular = bool(self.rules.line_search)
        if not (self._is_regular or self._row(self.root.lo, self.root.extra)):
            _require_at_most(self._triangle, MAX_ASKED)
        self.visited = self._visited()
        self._whole_rows: set[int] = set()  # the lo of each row that the method gives in bulk
        self._cells = {} if self._is_regular else self._playable()
        states = [self.root, *self.visited, *self._cells]
        extras = (state.extra for state in states if not self._is_bare_end(state))
        self.extras = [self.root.extra] if subject.is_root_given else list(dict.fromkeys(extras))
        with contextlib.suppress(TypeError):  # extras may not be sortable
            if not self._is_regular:
                self.extras[1:] = sorted(self.extras[1:])
        self.has_extras = self.extras != [None]
        self._his: dict[tuple[Hashable, int], list[int]] = {}
        for lo, hi, extra in sorted(self._cells, key=lambda state: state.hi):
            self._his.setdefault((extra, lo), []).append(hi)
        self._asked = 0
        whose = "best move" if subject.is_optimal else "strategy's move"
        self.legend = f"A cell has an interval's value, and below it the {whose}."
        self.marking = "{} mark the intervals that the strategy visits."
        if self.rules is not subject.rules:
            self.marking = "{} mark the start, and the parts that the first move leaves."

    def panels_shown(self) -> list[Hashable]:
        if len(self.extras) > MAX_PANELS:
            notices.warn(
                f"The picture has the first {MAX_PANELS} of {len(self.extras):,} panels. "
                "Write .csv for all, or in Python give a state for the panel of its extra."
            )
        return self.extras[:MAX_PANELS]

    def require_room(self, panels: int) -> None:
        _require_at_most(self._triangle * panels if self._is_regular else 0, MAX_CELLS)

    def lines(self, extra: Hashable, with_moves: bool = True) -> Iterator[Line]:
        root = self.root
        for lo in range(root.lo, root.hi + 1):
            clock.check_deadline(f"{lo - root.lo:,} of {size(root):,} rows of the table read")
            is_whole = self._is_regular or lo in self._whole_rows
            his = range(lo, root.hi + 1) if is_whole else self._his.get((extra, lo), [])
            row = self._row(lo, extra) if is_whole else None
            if row and (row.moves or not with_moves):
                yield Line(lo, his, row.values, row.moves or [None] * len(his))
                continue
            self._asked += len(his)
            _require_at_most(max(self._asked, self._triangle), MAX_ASKED)
            states = [State(lo, hi, extra) for hi in his]
            values = list(map(self._policy.value_of, states))
            pairs = zip(states, values, strict=True)
            yield Line(lo, his, values, [self._move(*p) if with_moves else None for p in pairs])

    def texts(self, extra: Hashable) -> dict[State, tuple[str, str]]:
        """Each cell's value and move, as they are printed in it."""
        values, moves = {}, {}
        for line in self.lines(extra):
            for hi, value, move in zip(line.his, line.values, line.moves, strict=True):
                values[state := State(line.lo, hi, extra)] = self.subject.voice.amount(value)
                if move is not None:
                    moves[state] = move
        names = {state: self.narrator.move(state, move) for state, move in moves.items()}
        # If the game's own names for the moves don't fit in a cell, show the bare moves.
        if any(len(name) > LONGEST_IN_A_CELL for name in names.values()):
            names = {state: self._bare_name(move) for state, move in moves.items()}
        names = dict(zip(names, told_apart(list(names.values()), LONGEST_IN_A_CELL), strict=True))
        return {state: (value, names.get(state, "")) for state, value in values.items()}

    def panel_name(self, extra: Hashable) -> str:
        """A panel's title: the game's note if all its cells share it, or else the extra."""
        if not self.has_extras:
            return ""
        cells = (state for state in (*self.visited, *self._cells) if state.extra == extra)
        notes = {self.narrator.note(state) for state in cells if not self.rules.is_over(state)}
        if len(notes) == 1 and all(notes):
            return shortened(notes.pop(), 40)
        return (
            "at the start"
            if extra is self.rules.start.extra is None
            else shortened(f"extra = {extra}", 40)
        )

    def _bare_name(self, move: Move) -> str:
        return ", ".join(map(self.narrator.label, move if type(move) is tuple else [move]))

    def _row(self, lo: int, extra: Hashable) -> Row | None:
        return row_in_bulk(self._policy, State(lo, self.root.hi, extra))

    def _move(self, state: State, value: Number) -> Move:
        has_none = is_infinite(value) or self.rules.is_over(state)
        return None if has_none else self._policy.move(state)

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
        cells, failed, root = dict(self.visited), 0, self.root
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


def _require_at_most(cells: int, most: int) -> None:
    if cells > most:
        raise TooLarge(
            f"The table would have more than {most:,} cells, which {math.isqrt(2 * most):,} "
            "positions have in one panel. Use fewer, or try the view profile or graph."
        )
