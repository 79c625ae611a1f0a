"""The table: a map of states, each in a cell with its value or its move."""

import math
from bisect import bisect_left
from functools import cached_property
from typing import Any

from minimax.errors import InputError, did_you_mean, quoted
from minimax.model.amounts import Number, agree, is_infinite
from minimax.model.definition import Stakes
from minimax.model.state import Move
from minimax.views import paint
from minimax.views.cells import Cells, ReachableCells
from minimax.views.interval_cells import IntervalCells
from minimax.views.look import COSTLIEST, DISTINCT, MOVE
from minimax.views.paint import Paint
from minimax.views.placement import Placement
from minimax.views.subject import Layout, Subject
from minimax.words.lines import told_apart
from minimax.words.numbers import brief

SHOWN = ("move", "value")
LONGEST_IN_A_CELL, LONGEST_VALUE = 10, 6  # characters
MOVES_SAMPLED = 200


def cells_of(subject: Subject) -> Cells:
    if subject.rules.form.has_interval:
        return IntervalCells(subject)
    subject.require_winnable()
    return ReachableCells(subject)


def table_of(subject: Subject) -> "Table":
    if subject.rules.form.has_tests and subject.layout.x is None and subject.layout.y is None:
        # Said at once, since listing every set of secrets may take very long.
        raise InputError("Sets of secrets need x and y, as functions. Try the view graph.")
    return Table(cells_of(subject), subject.layout)


class Table(Placement):
    def __init__(self, cells: Cells, layout: Layout) -> None:
        if layout.show is not None and layout.show not in SHOWN:
            hint = did_you_mean(layout.show, SHOWN)
            raise InputError(f"show is 'move' or 'value', not {quoted(layout.show)}. {hint}")
        super().__init__(cells, layout)
        self.voice, self._show = cells.voice, layout.show
        if not self.triangle:
            self._require_no_clash()

    def _require_no_clash(self) -> None:
        """States may share a square if it shows the same for each."""
        import numpy as np

        squares = (self.panel.places * len(self.y.keys) + self.y.places) * len(self.x.keys)
        squares += self.x.places
        owner = np.zeros(squares.max() + 1, np.int32)
        owner[squares] = cells = np.arange(len(squares))
        sharing = np.flatnonzero(owner[squares] != cells)
        for cell, other in zip(sharing.tolist(), owner[squares[sharing]].tolist(), strict=True):
            shown: list[Any] = self.moves if self.show == "move" else self.values
            one, two = shown[cell], shown[other]
            if not (one == two if self.show == "move" else agree(one, two)):
                states = (quoted(self.cells.state(self.indices[at])) for at in (cell, other))
                raise InputError(
                    f"The states {' and '.join(states)} fall on one cell, with the {self.show}s "
                    f"{quoted(one)} and {quoted(two)}. Tell them apart by x, y or where."
                )

    @cached_property
    def values(self) -> list[Number]:
        return self.cells.values(self.indices)

    @cached_property
    def moves(self) -> list[Move]:
        return self.cells.moves(self.indices)

    @cached_property
    def show(self) -> str | None:
        """None for both, as a triangle has them."""
        if self._show or self.triangle:
            return self._show  # type: ignore[no-any-return]
        if self.voice.has_results or self.voice.stakes is Stakes.LAST_MOVE:
            return "value"
        sample = self.cells.moves(self.indices[:: 1 + len(self.indices) // MOVES_SAMPLED])
        if len({*sample} - {None}) > len(DISTINCT):
            return "value"
        return "move" if 1 < len({*self.moves} - {None}) <= len(DISTINCT) else "value"

    @cached_property
    def visited(self) -> list[int]:
        """The cells that a triangle marks."""
        places = ((bisect_left(self.indices, index), index) for index in self.cells.visited)
        return sorted(at for at, index in places if index in self.indices[at : at + 1])

    def texts(self) -> list[tuple[str, str]]:
        """Each cell's text, and a second line that may be empty."""
        if self.show == "move":
            return [(name, "") for name in self._move_names()]
        if self.show == "value":
            voice = self.voice.writing(_rounded) if self._has_long_values else self.voice
            return [(voice.amount(value), "") for value in self.values]
        return list(zip(map(self.voice.amount, self.values), self._move_names(), strict=True))

    @cached_property
    def _has_long_values(self) -> bool:
        """If so all are rounded, since fractions are hard to compare with decimals."""
        parts = (value for value in self.values if not is_infinite(value) and value != int(value))
        return any(len(brief(value)) > LONGEST_VALUE for value in parts)

    def _move_names(self) -> list[str]:
        moves = list(zip(self.indices, self.moves, strict=True))
        names = ["" if move is None else self.cells.move_name(move) for _, move in moves]
        if triangle := self.triangle:
            words = ["" if move is None else triangle.move_in_words(i, move) for i, move in moves]
            names = words if max(map(len, words)) <= LONGEST_IN_A_CELL else names
        room = 0 if self.triangle else min(24, 100 // (len(self.x.keys) * len(self.panel.keys)))
        return told_apart(names, max(room, LONGEST_IN_A_CELL))

    def paints(self, has_texts: bool) -> list[Paint]:
        """One for each map. A large table of a search has two: the values, and the moves."""
        if self.show == "move":
            return [paint.by_moves(self.moves, self.cells.move_name)]
        if self.show is None and has_texts:
            visited = set(self.visited)
            kinds = {True: ("", COSTLIEST.fill), False: ("", MOVE.fill)}
            marked = paint.by_category([at in visited for at in range(len(self.indices))], kinds)
            return [marked._replace(legend=())]
        if self.show and self.voice.is_won_or_lost and {*self.values} <= paint.RESULTS.keys():
            return [paint.by_category(self.values, paint.RESULTS)]
        by_value = paint.by_scale("value", paint.levels_of(self.values))
        is_search = self.triangle and self.triangle.rules.line_search
        if self.show is None and is_search and len(self.panel.keys) == 1:
            return [by_value, self._where_moves_lie()]
        return [by_value]

    def _where_moves_lie(self) -> Paint:
        import numpy as np

        first: Any = self.x.keys[0]
        moves = np.array([math.nan if move is None else move - first for move in self.moves])
        shares = (moves - self.y.places) / np.maximum(1, self.x.places - self.y.places)
        return paint.by_scale("move", shares, gap=("", "#ffffff"), ends=(0, 1))._replace(legend=())

    def captions(self, has_texts: bool, paints: list[Paint]) -> list[str]:
        if (triangle := self.triangle) and self.show is None and has_texts:
            return [triangle.legend, triangle.marking.format("Dark cells")]
        if triangle and self.show is None:
            moves = ", and where in it the move lies" if paints[1:] else ""
            lost = ["Grey cells are lost."] if paints[0].legend else []
            return [f"The value of each interval{moves}.", triangle.marking.format("Dots"), *lost]
        what = "The move" if self.show == "move" else f"The {self.voice.value_name}"
        whose = (
            ", for the player to move" if self.voice.is_relative and self.show == "value" else ""
        )
        is_rounded = has_texts and self.show == "value" and self._has_long_values
        caption = f"{what} in each {self.cells.noun}{whose}{', rounded' * is_rounded}."
        return [caption, *self.remarks]


def _rounded(number: Number) -> str:
    return f"{float(number):.3g}" if -100 < number < 100 else brief(round(number))
