"""An equilibrium's table and matrix as text, as CSV and as a picture."""

from minimax.formats.csv import as_csv, as_field, own_field
from minimax.formats.dot import add_head, row, table
from minimax.formats.images import image_of
from minimax.formats.steps import columns_in
from minimax.views import look
from minimax.views.limits import watched
from minimax.views.mixed.grids import (
    Cell,
    Grid,
    advice_grid,
    matrix_grid,
    opening_matrix,
    seen_texts,
)
from minimax.views.mixed.shown import Shown
from minimax.words.lines import wrap

# The most rows of a player's table, and the most rows and columns of a matrix.
ROWS_WRITTEN, ROWS_DRAWN = 1_000, 30
SIDE_WRITTEN, SIDE_DRAWN = 20, 16
LONGEST_LINE = 60  # characters, in a cell of a picture


def table_text(shown: Shown) -> bytes:
    return _text(advice_grid(shown, ROWS_WRITTEN))


def matrix_text(shown: Shown) -> bytes:
    return _text(matrix_grid(shown, SIDE_WRITTEN))


def _text(grid: Grid) -> bytes:
    paragraphs = [grid.title]
    for block in grid.blocks:
        widths = [max(columns_in(c.text) for c in column) for column in zip(*block, strict=True)]
        lines = (
            "  ".join(
                c.text + " " * (w - columns_in(c.text)) for c, w in zip(cells, widths, strict=True)
            )
            for cells in block
        )
        paragraphs.append("\n".join(line.rstrip() for line in lines))
    return ("\n\n".join(filter(None, [*paragraphs, "\n".join(grid.captions)])) + "\n").encode()


def table_csv(shown: Shown) -> bytes:
    """A row for each move that is made."""
    players = range(1, len(shown.players) + 1)
    advice = [own for player in players for own in watched(shown.policy.advice(player))]
    rows = (
        [str(own.player), as_field(seen), own_field(move), as_field(chance)]
        for own, seen in zip(advice, seen_texts(shown, advice), strict=True)
        for move, chance in own.chances.items()
    )
    return as_csv([["player", "seen", "move", "chance"], *rows])


def matrix_csv(shown: Shown) -> bytes:
    (mine, theirs, worths), own, other = opening_matrix(shown)
    rows = (
        [own_field(move), *map(as_field, entries), as_field(own.get(move, 0))]
        for move, entries in zip(mine, worths, strict=True)
    )
    margin = ["chance", *(as_field(other.get(move, 0)) for move in theirs), ""]
    return as_csv([["", *map(own_field, theirs), "chance"], *rows, margin])


def table_image(form: str, shown: Shown) -> bytes:
    return _image(form, advice_grid(shown, ROWS_DRAWN), shown.style.font)


def matrix_image(form: str, shown: Shown) -> bytes:
    return _image(form, matrix_grid(shown, SIDE_DRAWN), shown.style.font)


def _image(form: str, grid: Grid, font: str | None) -> bytes:
    """The blocks stand side by side, as the cells of one table."""
    from minimax.formats.digraph import Digraph

    graph = Digraph("equilibrium")
    add_head(graph, grid.title, grid.captions, look.font_list(font))
    height = max(map(len, grid.blocks), default=0)
    blocks = "".join(f'<td valign="top">{_ruled(block, height)}</td>' for block in grid.blocks)
    label = f'<<table border="0" cellspacing="12"><tr>{blocks or "<td></td>"}</tr></table>>'
    graph.node("grid", label, shape="plain", fontname=look.font_list(font))
    return image_of(graph.source, form, font)


def _ruled(block: list[list[Cell]], height: int) -> str:
    """Filled up with unseen rows, or Graphviz would stretch it to the height of its neighbour."""
    rows = "".join(f"<tr>{''.join(map(_cell, cells))}</tr>" for cells in block)
    rows += f'<tr><td border="0">{table([row("", 13)])[1:-1]}</td></tr>' * (height - len(block))
    rules = f'border="0" cellborder="1" cellspacing="0" cellpadding="4" color="{look.LINE}"'
    return f"<table {rules}>{rows}</table>"


def _cell(cell: Cell) -> str:
    fill = (
        look.HEAT[min(len(look.HEAT) - 1, int(cell.shade * len(look.HEAT)))]
        if cell.shade
        else "#ffffff"
    )
    ink = "#ffffff" if fill in look.HEAT[2:] else look.INK
    lines = [row(line, 13, ink, cell.is_heading) for line in wrap(cell.text, LONGEST_LINE)]
    return f'<td bgcolor="{fill}" width="44">{table(lines)[1:-1]}</td>'
