"""The table: a map of states, each in a cell with its value or its move."""

import contextlib
import math
from bisect import bisect_left
from collections.abc import Hashable, Mapping, Sequence
from functools import cached_property
from itertools import compress
from typing import Any, NamedTuple

from minimax import notices
from minimax.errors import InputError, TooLarge, did_you_mean, quoted
from minimax.model.amounts import Number, agree, is_infinite
from minimax.model.definition import Stakes
from minimax.model.labels import natural_order
from minimax.model.state import Move
from minimax.views import paint
from minimax.views.cells import ABSENT, Cells, ReachableCells
from minimax.views.interval_cells import IntervalCells
from minimax.views.look import COSTLIEST, DISTINCT, MOVE
from minimax.views.paint import Array, Paint
from minimax.views.subject import Layout, Subject
from minimax.words.lines import shortened, told_apart
from minimax.words.numbers import brief

SHOWN = ("move", "value")
MAX_PANELS = 12  # in a picture
MAX_SQUARES = 30_000_000  # in all panels, the empty ones included
LONGEST_IN_A_CELL, LONGEST_VALUE = 10, 6  # characters
MOVES_SAMPLED = 200


def cells_of(subject: Subject) -> Cells:
    if subject.rules.form.has_interval:
        return IntervalCells(subject)
    subject.require_winnable()
    return ReachableCells(subject)


class Axis(NamedTuple):
    name: str
    keys: Sequence[Hashable]  # a range, if they are whole numbers with few gaps
    places: Array  # by cell: the index of its key


class Table:
    """Its cells are numbered from 0, and ``indices`` has the index of each among the `Cells`."""

    def __init__(self, cells: Cells, layout: Layout) -> None:
        if layout.show is not None and layout.show not in SHOWN:
            hint = did_you_mean(layout.show, SHOWN)
            raise InputError(f"show is 'move' or 'value', not {quoted(layout.show)}. {hint}")
        self.cells, self.voice, self._show = cells, cells.voice, layout.show
        # A game on an interval has a look of its own, unless other axes are asked for.
        is_triangle = layout.x is None and layout.y is None
        self.triangle = cells if is_triangle and isinstance(cells, IntervalCells) else None
        self.indices = cells.selected(layout.where)
        self.remarks: list[str] = []
        self._place(self._sources(layout))
        if not self.triangle:
            self._require_no_clash()

    # ---- Where each state goes

    def _sources(self, layout: Layout) -> list[Any]:
        """For x, y and the panels: the name of a field, a function, or None."""
        cells = self.cells
        if self.triangle:
            return ["hi", "lo", "extra" if "extra" in cells.fields else None]
        given = [
            source if source is None or callable(source) else cells.field_name(source, name)
            for name, source in (("x", layout.x), ("y", layout.y))
        ]
        if any(map(callable, given)):  # which may read any field, so none is known to be left
            return [*given, None]
        fixed = layout.where if isinstance(layout.where, Mapping) else ()
        used = [*given, *(cells.field_name(field, "where") for field in fixed)]
        left = [field for field in cells.fields if field not in used]
        if len(left) > given.count(None) + 1:
            left = [field for field in left if len(set(self._column(field)) - {ABSENT}) > 1]
        if given == [None, None] and (
            len(left) > 3 or (left == ["state"] and not self._has_numbers)
        ):
            raise InputError(
                f"States such as {quoted(cells.state(self.indices[0]))} need x and y: each a field "
                "of the state, or in Python a function of it. A .csv file needs neither."
            )
        x, y = (source or (left.pop(0) if left else None) for source in given)
        return [x, y, left[0] if len(left) == 1 else None]

    @property
    def _has_numbers(self) -> bool:
        states = self._column("state")
        return 2 * sum(isinstance(state, Number) for state in states) > len(states)

    def _column(self, source: Any) -> Sequence[Any]:
        if callable(source):
            return self.cells.results_of(source, self.indices)
        if source is None:
            return [0] * len(self.indices)
        column = self.cells.fields[source]
        return column if len(self.indices) == len(column) else [column[i] for i in self.indices]

    def _place(self, sources: list[Any]) -> None:
        columns = list(map(self._column, sources))
        keys = list(map(_keys_in, columns))
        if any(ABSENT in found for found in keys):
            has_place = [ABSENT not in place for place in zip(*columns, strict=True)]
            self._remark_on_absent(has_place)
            keys = list(map(_keys_in, columns := self._only(has_place, columns)))
        panels = keys[2] if self.triangle else _sorted(keys[2])
        if len(panels) > MAX_PANELS:
            notices.warn(
                f"The picture has the first {MAX_PANELS} of {len(panels):,} panels. "
                "Write .csv for all, or pick one with where."
            )
            shown = set(panels := panels[:MAX_PANELS])
            columns = self._only([key in shown for key in columns[2]], columns)
            keys = list(map(_keys_in, columns))
        across, down = map(self._along_an_axis, keys[:2])
        if len(across) * len(down) * len(panels) > MAX_SQUARES:
            raise TooLarge(f"The table would have over {MAX_SQUARES:,} squares. Use where.")
        self.x, self.y, self.panel = map(_axis, sources, (across, down, panels), columns)

    def _only(self, is_kept: list[bool], columns: list[Sequence[Any]]) -> list[Sequence[Any]]:
        self.indices = list(compress(self.indices, is_kept))
        return [list(compress(column, is_kept)) for column in columns]

    def _remark_on_absent(self, has_place: list[bool]) -> None:
        absent = [index for index, has in zip(self.indices, has_place, strict=True) if not has]
        if len(absent) == len(has_place):
            example = quoted(self.cells.state(absent[0]))
            raise InputError(f"No state has a place in the table: x or y fails for {example}.")
        named = " and ".join(shortened(quoted(self.cells.state(at)), 30) for at in absent[:2])
        more = f", and {len(absent) - 2:,} more" if absent[2:] else ""
        self.remarks.append(f"Not on the map: {named}{more}.")

    def _along_an_axis(self, keys: list[Any]) -> Sequence[Hashable]:
        """Whole numbers keep their distances, unless that would leave the axis mostly empty."""
        if self.triangle:
            return range(self.triangle.root.lo, self.triangle.root.hi + 1)
        if all(type(key) is int for key in keys):
            least, most = min(keys), max(keys)
            step = math.gcd(*(key - least for key in keys)) or 1
            if (most - least) // step < 3 * len(keys):
                return range(least, most + 1, step)
        return _sorted(keys)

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

    def panel_name(self, panel: int) -> str:
        name, key = self.panel.name, self.panel.keys[panel]
        return shortened(self.cells.panel_name(name, key), 40) if name else ""

    # ---- What it shows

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
        parts = (value for value in self.values if not is_infinite(value) and value % 1)
        return any(len(brief(value)) > LONGEST_VALUE for value in parts)

    def _move_names(self) -> list[str]:
        moves = list(zip(self.indices, self.moves, strict=True))
        names = ["" if move is None else self.cells.move_name(move) for _, move in moves]
        if triangle := self.triangle:
            words = ["" if move is None else triangle.move_in_words(i, move) for i, move in moves]
            names = words if max(map(len, words)) <= LONGEST_IN_A_CELL else names
        return told_apart(names, LONGEST_IN_A_CELL)

    def paints(self, has_texts: bool) -> list[Paint]:
        """One for each map. A large table of a search has two: the values, and the moves."""
        if self.show == "move":
            return [paint.by_moves(self.moves, self.cells.move_name)]
        if self.show is None and has_texts:
            visited = set(self.visited)
            kinds = {True: ("", COSTLIEST.fill), False: ("", MOVE.fill)}
            marked = paint.by_category([at in visited for at in range(len(self.indices))], kinds)
            return [marked._replace(legend=())]
        is_won_or_lost = self.voice.is_won_or_lost
        if self.show and is_won_or_lost and {*self.values} <= paint.RESULTS.keys():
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


def _sorted(keys: list[Any]) -> list[Any]:
    with contextlib.suppress(TypeError):
        if not any(isinstance(key, str | frozenset) for key in keys):
            return sorted(keys)
    return sorted(keys, key=natural_order)


def _keys_in(column: Sequence[Any]) -> list[Any]:
    try:
        return list(dict.fromkeys(column))
    except TypeError:
        raise InputError("x and y must give numbers, text or other hashables.") from None


def _axis(source: Any, keys: Sequence[Hashable], column: Sequence[Any]) -> Axis:
    import numpy as np

    name = source if isinstance(source, str) else getattr(source, "__name__", "")
    if callable(source):
        name = name.replace("_", " ").strip() if name.isidentifier() else ""
    if len(keys) == 1:
        return Axis(name, keys, np.zeros(len(column), np.intp))
    place_of = {key: place for place, key in enumerate(keys)}
    return Axis(name, keys, np.fromiter(map(place_of.__getitem__, column), np.intp, len(column)))


def _rounded(number: Number) -> str:
    return f"{float(number):.3g}" if -100 < number < 100 else brief(round(number))
