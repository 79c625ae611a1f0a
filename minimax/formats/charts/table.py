"""The table as a triangle of numbers, or where those don't fit, as a heat map."""

import math
from collections.abc import Hashable
from typing import TYPE_CHECKING, Any, NamedTuple

from minimax.formats.charts.canvas import WIDTH, chart, mark_amounts, mark_positions, plotted
from minimax.model.state import State, size
from minimax.views.look import ACCENT, COSTLIEST, HEAT, INK, LINE, MOVE, MUTED
from minimax.views.subject import Subject
from minimax.views.table import IntervalTable

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

MOST_ACROSS = 170  # characters, over all the panels of a row
MOST_DOWN = 44  # cells
LETTER, CELL_HEIGHT = 0.085, 0.42  # inches


def plot_table(form: str, subject: Subject) -> bytes:
    table = IntervalTable(subject)
    extras, count = table.panels_shown(), size(table.root)
    table.require_room(len(extras))
    columns = len(extras) if len(extras) <= 3 else 2 if len(extras) == 4 else 3 + (len(extras) > 9)
    rows = -(-len(extras) // columns)
    if count * rows <= MOST_DOWN and 5 * count * columns <= MOST_ACROSS:
        texts = [table.texts(extra) for extra in extras]
        longest = max(len(text) for panel in texts for pair in panel.values() for text in pair)
        if max(5, longest + 2) * count * columns <= MOST_ACROSS:
            return _numbers(form, table, dict(zip(extras, texts, strict=True)), columns, longest)
    return _heat_maps(form, table, extras, columns)


def _numbers(
    form: str,
    table: IntervalTable,
    panels: dict[Hashable, dict[State, tuple[str, str]]],
    columns: int,
    longest: int,
) -> bytes:
    root, count = table.root, size(table.root)

    def paint(figure: "Figure") -> None:
        from matplotlib.collections import PolyCollection

        for axes, (extra, texts) in zip(
            _grid(figure, len(panels), columns), panels.items(), strict=True
        ):
            squares, fills = [], []
            for state, (value, move) in texts.items():
                x, y, is_visited = state.hi - root.lo, state.lo - root.lo, state in table.visited
                squares.append(
                    [(x + u / 2, y + v / 2) for u, v in ((-1, -1), (1, -1), (1, 1), (-1, 1))]
                )
                fills.append((COSTLIEST if is_visited else MOVE).fill)
                centred: dict[str, Any] = {
                    "ha": "center",
                    "va": "center_baseline",
                    "in_layout": False,
                }
                ink, muted = ("white", "white") if is_visited else (INK, MUTED)
                axes.text(
                    x, y - 0.17 * bool(move), value, color=ink, size=10, weight="bold", **centred
                )
                axes.text(x, y + 0.24, move, color=muted, size=8.5, **centred)
            axes.add_collection(PolyCollection(squares, fc=fills, ec="white", linewidths=1.5))
            _frame(axes, table, table.panel_name(extra), most=count)

    across = columns * (count * max(0.5, LETTER * (longest + 2)) + 1)
    down = -(-len(panels) // columns) * (count * CELL_HEIGHT + 0.8 + 0.3 * table.has_extras)
    inches = max(6.5, across + 0.2), down + 1.1 + 0.6 * (table.rules.form.names.labels is not None)
    caption = f"{table.legend} {table.marking.format('Dark cells')}"
    return chart(form, table.subject.font, table.subject.title(), caption, paint, inches)


class _Map(NamedTuple):
    """A heat map. ``grid`` and ``lost`` have a row for each ``lo`` and a column for each ``hi``."""

    name: str
    extra: Hashable
    grid: Any
    lost: Any
    shows_moves: bool = False


def _heat_maps(form: str, table: IntervalTable, extras: list[Hashable], columns: int) -> bytes:
    with_moves = len(extras) == 1 and bool(table.rules.line_search)
    maps = [made for extra in extras for made in _maps_of(table, extra, with_moves)]
    columns = max(columns, 1 + with_moves)

    def paint(figure: "Figure") -> None:
        for axes, shown in zip(_grid(figure, len(maps), columns), maps, strict=True):
            _paint_map(axes, table, shown, columns)

    caption = "The value of each interval" + (
        ", and where in it the move lies" if with_moves else ""
    )
    caption += f". {table.marking.format('Dots')}"
    caption += " Grey cells are lost." if any(shown.lost.any() for shown in maps) else ""
    width = WIDTH + 2 * (columns > 2) if columns > 1 else 7
    inches = width, 1.1 + -(-len(maps) // columns) * (width / columns - 0.2)
    return chart(form, table.subject.font, table.subject.title(), caption, paint, inches)


def _maps_of(table: IntervalTable, extra: Hashable, with_moves: bool) -> list[_Map]:
    import numpy as np

    first, count = table.root.lo, size(table.root)
    values, shares = np.full((2, count, count), math.nan)
    lost = np.zeros((count, count), bool)
    for lo, his, amounts, moves in table.lines(extra, with_moves):
        row, ends = lo - first, np.array([hi - first for hi in his], int)
        values[row, ends] = list(map(plotted, amounts))
        lost[row, ends] = np.isnan(values[row, ends])
        offsets = np.array([math.nan if move is None else move - lo for move in moves])
        shares[row, ends] = offsets / np.maximum(1, ends - row)
    name = table.panel_name(extra)
    return [
        _Map(name, extra, values, lost),
        *([_Map("", extra, shares, lost, True)] if with_moves else []),
    ]


def _paint_map(axes: "Axes", table: IntervalTable, shown: _Map, columns: int) -> None:
    import numpy as np
    from matplotlib.colors import LinearSegmentedColormap, ListedColormap

    root, known = table.root, shown.grid[~np.isnan(shown.grid)]
    low, high = (0, 1) if shown.shows_moves or not known.size else (known.min(), known.max())
    colors = LinearSegmentedColormap.from_list("heat", HEAT)
    image = axes.imshow(shown.grid, colors, vmin=low, vmax=high if high > low else low + 1)
    if shown.lost.any():
        axes.imshow(np.where(shown.lost, 1, math.nan), ListedColormap([LINE]))
    cells = [state for state in table.visited if state.extra == shown.extra]
    dots = axes.scatter([s.hi - root.lo for s in cells], [s.lo - root.lo for s in cells])
    diameter = min(7, max(3, 420 / columns / size(root)))
    is_apart = [len(cells) < 300 or 20 * size(state) > size(root) for state in cells]
    # White rims keep the dots visible in greyscale.
    rims = [(0.5 + diameter / 10) * apart for apart in is_apart]
    dots.set(sizes=[(diameter + rim) ** 2 for rim in rims], fc=ACCENT, ec="white", clip_on=False)
    dots.set_linewidth(rims)
    dots.set_rasterized(len(cells) > 1_000)
    _frame(axes, table, shown.name, most=16 // columns + 1)
    corner = axes.inset_axes((0.06, 0.12, 0.58, 0.035))  # the triangle leaves this corner empty
    bar = corner.figure.colorbar(image, corner, orientation="horizontal")
    corner.set_title("move" if shown.shows_moves else "value", size=10)
    corner.tick_params(labelsize=9)
    if shown.shows_moves:
        bar.set_ticks([0, 0.5, 1], labels=["at lo", "middle", "at hi"])
    else:
        are_whole = bool((known == known.round()).all())
        mark_amounts(corner.xaxis, table.subject.voice, are_whole, most=4)


def _grid(figure: "Figure", count: int, columns: int) -> list["Axes"]:
    return [figure.add_subplot(-(-count // columns), columns, place + 1) for place in range(count)]


def _frame(axes: "Axes", table: IntervalTable, name: str, most: int) -> None:
    root, last = table.root, size(table.root) - 0.5
    axes.set(xlim=(-0.5, last), ylim=(last, -0.5), xlabel="hi", ylabel="lo")
    axes.set_title(name, weight="bold")
    axes.xaxis.set_ticks_position("top")
    axes.xaxis.set_label_position("top")
    axes.spines[:].set_visible(False)
    axes.tick_params(length=0, labelsize=10)
    for axis in axes.xaxis, axes.yaxis:
        mark_positions(axis, table.rules, root, lambda position: position - root.lo, most)
