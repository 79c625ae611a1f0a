"""The table with its texts in the cells, or where those don't fit, in colours alone."""

from typing import TYPE_CHECKING, Any

from minimax.formats.charts.canvas import (
    WIDTH,
    chart,
    mark_amounts,
    mark_positions,
    name_ticks,
    round_steps,
)
from minimax.model.labels import text_of
from minimax.views.look import ACCENT, HEAT, INK, LINE, MUTED, Style
from minimax.views.paint import Paint, Scale
from minimax.views.placement import Axis
from minimax.views.subject import Subject
from minimax.views.table import Table, table_of
from minimax.words.lines import shortened
from minimax.words.numbers import brief
from minimax.words.voice import Voice

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

Texts = list[tuple[str, str]]

MOST_ACROSS = 170  # characters, over all the panels of a row
MOST_DOWN = 44  # lines of text in a map, and cells in a triangle
LETTER, LINE_HEIGHT, CELL_HEIGHT = 0.085, 0.3, 0.42  # inches
MOST_RULED = 64  # squares along a side, up to which lines are drawn between them
CENTRED: dict[str, Any] = {"ha": "center", "va": "center_baseline", "in_layout": False}


def plot_table(form: str, subject: Subject) -> bytes:
    return draw_table(form, table_of(subject), subject.style)


def draw_table(form: str, table: Table, style: Style) -> bytes:
    panels = len(table.panel.keys)
    columns = panels if panels <= 3 else 2 if panels == 4 else 3 + (panels > 9)
    if len(table.y.keys) == 1:
        columns = 1  # strips lie one below the other
    texts = _texts_that_fit(table, columns, -(-panels // columns))
    paints = table.paints(has_texts=bool(texts))
    maps = [(panel, paint) for panel in range(panels) for paint in paints]
    columns = max(columns, len(paints))
    rows = -(-len(maps) // columns)

    def draw(figure: "Figure") -> None:
        for place, (panel, paint) in enumerate(maps, 1):
            axes = figure.add_subplot(rows, columns, place)
            _draw_map(axes, table, panel, paint, texts, columns)
        if table.show:
            _explain(figure, table, paints[0], has_texts=bool(texts))

    caption = " ".join(table.captions(bool(texts), paints))
    return chart(
        form, style, table.cells.title, caption, draw, _inches(table, texts, columns, rows)
    )


def _texts_that_fit(table: Table, columns: int, rows: int) -> Texts:
    across, down = len(table.x.keys) * columns, len(table.y.keys) * rows
    most_down, narrowest = (MOST_DOWN, 5) if table.triangle else (MOST_DOWN // 2 + 2, 4)
    if down > most_down or narrowest * across > MOST_ACROSS or len(table.indices) > 20_000:
        return []
    texts = table.texts()
    return texts if max(narrowest, _longest(texts) + 2) * across <= MOST_ACROSS else []


def _longest(texts: Texts) -> int:
    return max(len(text) for pair in texts for text in pair)


def _inches(table: Table, texts: Texts, columns: int, rows: int) -> tuple[float, float]:
    across, down = len(table.x.keys), len(table.y.keys)
    titles, legend = 0.3 * bool(table.panel.name), 0.5 * bool(table.show)
    if not isinstance(table.x.keys, range):  # their names may be slanted
        titles += 0.055 * min(20, max(len(_name_of(key)) for key in table.x.keys[:100]))
    if texts:
        narrowest, height = (0.5, CELL_HEIGHT) if table.triangle else (0.36, LINE_HEIGHT)
        width = columns * (across * max(narrowest, LETTER * (_longest(texts) + 2)) + 1)
        if not isinstance(table.y.keys, range):
            width += columns * LETTER * min(20, max(len(_name_of(key)) for key in table.y.keys))
        width += columns * LETTER * min(30, len(table.y.name)) * _has_level_label(table)
        has_labels = table.triangle and table.triangle.rules.form.names.labels is not None
        below = 1.1 + legend + 0.6 * bool(has_labels)
        return max(6.5, width + 0.2), rows * (down * height + 0.8 + titles) + below
    if down == 1 and not table.triangle:
        return WIDTH, 1.9 + rows * (1.3 + titles)
    width = WIDTH + 2 * (columns > 2) if columns > 1 or across > 1.5 * down else 7
    side = width / columns - 0.2
    height = side if table.triangle else side * min(1, max(0.45, down / across)) - 0.3 + titles
    return width, 1.1 + legend + rows * height


def _draw_map(
    axes: "Axes", table: Table, panel: int, paint: Paint, texts: Texts, columns: int
) -> None:
    import numpy as np

    cells = np.flatnonzero(table.panel.places == panel)
    is_ruled = not table.triangle and max(len(table.x.keys), len(table.y.keys)) <= MOST_RULED
    if texts or is_ruled:
        _draw_squares(axes, table, cells, paint, texts)
    else:
        image = np.zeros((len(table.y.keys), len(table.x.keys), 4), np.uint8)
        image[..., :3] = 255  # or smoothing would darken the edge of what is empty
        opaque = np.pad(paint.colours[cells], ((0, 0), (0, 1)), constant_values=255)
        image[table.y.places[cells], table.x.places[cells]] = opaque
        smoothing = None if paint.scale else "nearest"  # a blend of two colours has no meaning
        axes.imshow(image, aspect="equal" if table.triangle else "auto", interpolation=smoothing)
    axes.set_title(table.panel_name(panel), weight="bold")
    axes.spines[:].set_visible(False)
    axes.tick_params(length=0, labelsize=10)
    if not table.triangle:
        return _frame(axes, table, are_all_named=bool(texts), columns=columns)
    _frame_triangle(axes, table, len(table.x.keys) if texts else 16 // columns + 1)
    if not (texts or table.show):
        _draw_dots(axes, table, panel, columns)
        _scale_in_corner(axes, table.voice, paint)
    return None


def _draw_squares(axes: "Axes", table: Table, cells: Any, paint: Paint, texts: Texts) -> None:
    from matplotlib.collections import PolyCollection

    places = zip(table.x.places[cells].tolist(), table.y.places[cells].tolist(), strict=True)
    cell_at = dict(zip(places, cells.tolist(), strict=True))  # one, where states share a square
    corners = (-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)
    squares = [[(x + u, y + v) for u, v in corners] for x, y in cell_at]
    fills = list(map(paint.fill, cell_at.values()))
    axes.add_collection(PolyCollection(squares, fc=fills, ec="white", lw=1.5 if texts else 0.6))
    for (x, y), cell in cell_at.items() if texts else ():
        (text, below), is_dark = texts[cell], paint.is_dark(cell)
        ink, muted = ("white", "white") if is_dark else (INK, MUTED)
        axes.text(x, y - 0.17 * bool(below), text, color=ink, size=10, weight="bold", **CENTRED)
        if below:
            axes.text(x, y + 0.24, below, color=muted, size=8.5, **CENTRED)


def _frame(axes: "Axes", table: Table, are_all_named: bool, columns: int) -> None:
    across, down = len(table.x.keys), len(table.y.keys)
    axes.set(xlim=(-0.5, across - 0.5), ylim=(-0.5, down - 0.5))
    axes.set(xlabel=shortened(table.x.name, 60), ylabel=shortened(table.y.name, 30))
    if are_all_named and _has_level_label(table):
        axes.set_ylabel(axes.get_ylabel(), rotation=0, ha="right", va="center")
    if not are_all_named and 0.45 <= down / across <= 1.2:
        axes.set_aspect("equal")
    _mark_keys(axes.xaxis, table.x, across if are_all_named else 16 // columns + 1, 100 // columns)
    _mark_keys(axes.yaxis, table.y, down if are_all_named else 12, 0)


def _has_level_label(table: Table) -> bool:
    """Whether the name of y is too long to stand upright beside cells with texts."""
    return len(table.y.name) > 6 + 3 * len(table.y.keys)


def _mark_keys(axis: Any, along: Axis, most: int, room: int) -> None:
    keys = along.keys
    if not along.name and keys == range(1):  # the other side of a strip
        return axis.set_ticks([])  # type: ignore[no-any-return]
    places: Any = range(0, len(keys), -(-len(keys) // most))
    if isinstance(keys, range) and len(keys) > most:
        rounds = map(int, round_steps(keys[0], keys[-1], most, least=keys.step))
        places = [keys.index(key) for key in rounds if key in keys] or places
    names = (_name_of(key) for key in map(keys.__getitem__, places))
    return name_ticks(axis, places, names, room=max(room, 4 * most))


def _name_of(key: Any) -> str:
    if isinstance(key, float):
        return f"{key:.6g}"
    return brief(key) if type(key) is int else text_of(key)


def _explain(figure: "Figure", table: Table, paint: Paint, has_texts: bool) -> None:
    """The legend. A scale is needed only where the cells don't say their amounts."""
    from matplotlib.patches import Patch

    if paint.scale and not has_texts:
        is_strip = len(table.y.keys) == 1
        where: Any = {"location": "bottom", "aspect": 40} if is_strip else {"aspect": 30}
        bar = figure.colorbar(_colours_of(paint.scale), ax=figure.axes, shrink=0.7, **where)
        voice = table.voice if table.show == "value" else Voice()
        bar.set_label(voice.value_name if table.show == "value" else "move")
        mark_amounts(bar.ax.xaxis if is_strip else bar.ax.yaxis, voice, paint.scale.are_whole)
    if paint.legend:
        patches = [Patch(fc=colour, ec=LINE, lw=0.5) for _, colour in paint.legend]
        names = [name for name, _ in paint.legend]
        fitting = int(figure.get_figwidth() / (0.7 + LETTER * max(map(len, names))))
        figure.legend(patches, names, loc="outside lower center", ncols=max(1, fitting))


def _colours_of(scale: Scale) -> Any:
    from matplotlib.cm import ScalarMappable
    from matplotlib.colors import LinearSegmentedColormap, Normalize

    colours = LinearSegmentedColormap.from_list("heat", HEAT)
    return ScalarMappable(Normalize(scale.low, scale.high), colours)


# ---- The triangle of a game on an interval


def _frame_triangle(axes: "Axes", table: Table, most: int) -> None:
    assert table.triangle
    root, last = table.triangle.root, len(table.x.keys) - 0.5
    axes.set(xlim=(-0.5, last), ylim=(last, -0.5), xlabel="hi", ylabel="lo")
    axes.xaxis.set_ticks_position("top")
    axes.xaxis.set_label_position("top")
    for axis in axes.xaxis, axes.yaxis:
        mark_positions(axis, table.triangle.rules, root, lambda position: position - root.lo, most)


def _draw_dots(axes: "Axes", table: Table, panel: int, columns: int) -> None:
    cells = [cell for cell in table.visited if table.panel.places[cell] == panel]
    xs, ys, side = table.x.places[cells], table.y.places[cells], len(table.x.keys)
    dots, diameter = axes.scatter(xs, ys), min(7, max(3, 420 / columns / side))
    # White rims keep the dots visible in greyscale.
    rims = (0.5 + diameter / 10) * ((len(cells) < 300) | (20 * (xs - ys + 1) > side))
    dots.set(sizes=(diameter + rims) ** 2, fc=ACCENT, ec="white", clip_on=False)
    dots.set_linewidth(rims.tolist() or 0)
    dots.set_rasterized(len(cells) > 1_000)


def _scale_in_corner(axes: "Axes", voice: Voice, paint: Paint) -> None:
    assert paint.scale
    corner = axes.inset_axes((0.06, 0.12, 0.58, 0.035))  # the triangle leaves this corner empty
    bar = corner.figure.colorbar(_colours_of(paint.scale), corner, orientation="horizontal")
    corner.set_title(paint.scale.name, size=10)
    corner.tick_params(labelsize=9)
    if paint.scale.name == "move":
        bar.set_ticks([0, 0.5, 1], labels=["at lo", "middle", "at hi"])
    else:
        mark_amounts(corner.xaxis, voice, paint.scale.are_whole, most=4)
