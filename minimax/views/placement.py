"""Where each state goes in a table: across, down, and in which panel."""

import contextlib
import math
from collections.abc import Hashable, Mapping, Sequence
from itertools import compress
from typing import Any, NamedTuple

from minimax import notices
from minimax.errors import InputError, TooLarge, quoted
from minimax.model.amounts import Number
from minimax.model.labels import natural_order, text_of
from minimax.views.cells import ABSENT, Cells
from minimax.views.interval_cells import IntervalCells
from minimax.views.paint import Array
from minimax.views.subject import Layout
from minimax.words.lines import shortened

MAX_PANELS = 12  # in a picture
MAX_SQUARES = 30_000_000  # in all panels, the empty ones included
LONGEST_STRIP = 200  # cells


class Axis(NamedTuple):
    name: str
    keys: Sequence[Hashable]  # a range, if they are whole numbers with few gaps
    places: Array  # by cell: the index of its key


class Placement:
    """Its cells are numbered from 0, and ``indices`` has the index of each among the `Cells`."""

    def __init__(self, cells: Cells, layout: Layout) -> None:
        self.cells = cells
        # A game on an interval has a look of its own, unless other axes are asked for.
        is_triangle = layout.x is None and layout.y is None
        self.triangle = cells if is_triangle and isinstance(cells, IntervalCells) else None
        self.indices = cells.selected(layout.where)
        self.remarks: list[str] = []
        if isinstance(layout.where, Mapping) and layout.where:
            fields = (cells.field_name(field, "where") for field in layout.where)
            fixed = (f"{name} = {text_of(cells.fields[name][self.indices[0]])}" for name in fields)
            self.remarks.append(shortened(f"Only where {' and '.join(fixed)}", 100) + ".")
        self._place(self._sources(layout))
        if not self.triangle:
            self._fold_a_long_strip()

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
        return isinstance(states[0], Number) or 2 * sum(
            isinstance(s, Number) for s in states
        ) > len(states)

    def _column(self, source: Any) -> Sequence[Any]:
        if callable(source):
            return self.cells.results_of(source, self.indices)
        if source is None:
            return [0] * len(self.indices)
        column = self.cells.fields[source]
        return column if len(self.indices) == len(column) else [column[i] for i in self.indices]

    def _place(self, sources: list[Any]) -> None:
        columns = list(map(self._column, sources))
        if sources[0] == "state" and self._has_numbers:
            columns[0] = [key if isinstance(key, Number) else ABSENT for key in columns[0]]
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

    def _fold_a_long_strip(self) -> None:
        """Its cells would be too thin to see, so it is broken into rows."""
        name, keys, places = self.x
        if self.y.keys != range(1) or not isinstance(keys, range) or len(keys) <= LONGEST_STRIP:
            return
        width = 50 if len(keys) <= 2_500 else 10 ** math.ceil(math.log10(len(keys)) / 2)
        self.x = Axis(
            f"added to the row's {name or 'number'}",
            range(0, width * keys.step, keys.step),
            places % width,
        )
        self.y = Axis(name, keys[::width], places // width)

    def panel_name(self, panel: int) -> str:
        name, key = self.panel.name, self.panel.keys[panel]
        return shortened(self.cells.panel_name(name, key), 40) if name else ""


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
