"""The table as a triangle of numbers, or where those don't fit, as a heat map."""

import math
from collections.abc import Hashable
from typing import TYPE_CHECKING, Any

from minimax.formats.charts.canvas import WIDTH, chart, mark_amounts, mark_positions, plotted
from minimax.model.price import is_timed
from minimax.model.split import shape_of
from minimax.model.state import State, size
from minimax.views.heading import heading
from minimax.views.look import ACCENT, DEAREST, GRID, HEAT, INK, MOVE, MUTED
from minimax.views.subject import Subject
from minimax.views.table import Table

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

MOST_ACROSS = 150  # characters, over all the panels of a row
MOST_DOWN = 44  # cells
LETTER, CELL_HEIGHT = 0.085, 0.42  # inches


def plot_table(form: str, subject: Subject) -> bytes:
    table = Table(subject)
    extras, count = table.panels_shown(), size(table.root)
    table.require_room(len(extras))
    columns = len(extras) if len(extras) <= 3 else 2 if len(extras) == 4 else 3 + (len(extras) > 9)
    rows = -(-len(extras) // columns)
    if count * rows <= MOST_DOWN and 4 * count * columns <= MOST_ACROSS:
        texts = [table.texts(extra) for extra in extras]
        longest = max(len(text) for panel in texts for pair in panel.values() for text in pair)
        if (longest + 2) * count * columns <= MOST_ACROSS:
            return _numbers(form, table, dict(zip(extras, texts, strict=True)), columns, longest)
    return _heat_maps(form, table, extras, columns)


def _numbers(
    form: str,
    table: Table,
    panels: dict[Hashable, dict[State, tuple[str, str]]],
    columns: int,
    longest: int,
) -> bytes:
    from matplotlib.collections import PolyCollection

    root, count = table.root, size(table.root)

    def paint(figure: "Figure") -> None:
        for axes, (extra, texts) in zip(
            _grid(figure, len(panels), columns), panels.items(), strict=True
        ):
            squares, fills = [], []
            for state, (value, move) in texts.items():
                x, y, is_visited = state.hi - root.lo, state.lo - root.lo, state in table.visited
                squares.append(
                    [(x + u / 2, y + v / 2) for u, v in ((-1, -1), (1, -1), (1, 1), (-1, 1))]
                )
                fills.append((DEAREST if is_visited else MOVE).fill)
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
    inches = max(6.5, across + 0.2), down + 1.1 + 0.6 * (table.game.labels is not None)
    caption = f"{table.legend} {table.marking.format('Dark cells')}"
    return chart(form, table.subject.font, heading(table.subject), caption, paint, inches)


def _heat_maps(form: str, table: Table, extras: list[Hashable], columns: int) -> bytes:
    import numpy as np
    from matplotlib.colors import LinearSegmentedColormap

    root, count = table.root, size(table.root)
    with_moves = len(extras) == 1 and bool(shape_of(table.game.split))
    values = np.full((len(extras), count, count), math.nan)
    shares = np.full((count, count), math.nan)
    is_any_lost = False
    for panel, extra in zip(values, extras, strict=True):
        for lo, his, amounts, moves in table.lines(extra, with_moves):
            ends = np.array([hi - root.lo for hi in his], int)
            panel[lo - root.lo, ends] = list(map(plotted, amounts))
            is_any_lost |= bool(np.isnan(panel[lo - root.lo, ends]).any())
            offsets = np.array([math.nan if move is None else move - lo for move in moves])
            shares[lo - root.lo, ends] = offsets / np.maximum(1, ends - (lo - root.lo))
    colors = LinearSegmentedColormap.from_list("heat", HEAT)
    low, high = float(np.nanmin(values)), float(np.nanmax(values))
    columns, rows = max(columns, 1 + with_moves), -(-len(extras) // columns)

    def show(
        axes: "Axes", grid: Any, extra: Hashable, name: str, limits: tuple[float, float]
    ) -> Any:
        axes.fill(
            [-0.5, count - 0.5, count - 0.5], [-0.5, -0.5, count - 0.5], color=GRID, lw=0, zorder=0
        )
        image = axes.imshow(
            grid, colors, vmin=limits[0], vmax=limits[1], interpolation="nearest", zorder=1
        )
        cells = [state for state in table.visited if state.extra == extra]
        dots = axes.scatter(
            [s.hi - root.lo for s in cells], [s.lo - root.lo for s in cells], zorder=2
        )
        diameter = min(7, max(2.6, 420 / columns / count))
        dots.set(sizes=[diameter**2], fc=ACCENT, ec="white", lw=diameter / 10, clip_on=False)
        dots.set_rasterized(len(cells) > 1_000)
        _frame(axes, table, name, most=14 // columns + 1)
        return image

    def paint(figure: "Figure") -> None:
        panels = _grid(figure, len(extras) + with_moves, columns)
        for axes, grid, extra in zip(panels, values, extras, strict=False):
            image = show(axes, grid, extra, table.panel_name(extra), (low, max(high, low + 1e-9)))
        bar = figure.colorbar(image, ax=panels[: len(extras)], label="value", shrink=0.7, pad=0.03)
        are_whole = bool(np.all(np.isnan(values) | (values == np.round(values))))
        mark_amounts(bar.ax.yaxis, is_timed(table.game.cost), are_whole)
        if with_moves:
            image = show(panels[1], shares, extras[0], "", (0, 1))
            bar = figure.colorbar(image, ax=panels[1], label="move", shrink=0.7, pad=0.03)
            bar.set_ticks([0, 0.5, 1], labels=["lo", "middle", "hi"])

    caption = "The value of each interval" + ", and where in it the move lies" * with_moves
    caption += f". {table.marking.format('Dots')}" + " Grey cells are lost." * is_any_lost
    width = WIDTH if columns > 1 else 7.5
    inches = (
        width + (columns > 2) * 2,
        1.5 + rows * (5.3 if columns == 1 else 7.4 / columns + 0.3 * (columns > 2)),
    )
    return chart(form, table.subject.font, heading(table.subject), caption, paint, inches)


def _grid(figure: "Figure", count: int, columns: int) -> list["Axes"]:
    return [figure.add_subplot(-(-count // columns), columns, place + 1) for place in range(count)]


def _frame(axes: "Axes", table: Table, name: str, most: int) -> None:
    root, last = table.root, size(table.root) - 0.5
    axes.set(xlim=(-0.5, last), ylim=(last, -0.5), xlabel="hi", ylabel="lo")
    axes.set_title(name, weight="bold")
    axes.xaxis.set_ticks_position("top")
    axes.xaxis.set_label_position("top")
    axes.spines[:].set_visible(False)
    axes.tick_params(length=0, labelsize=10)
    for axis in axes.xaxis, axes.yaxis:
        mark_positions(axis, table.game, root, lambda position: position - root.lo, most)
