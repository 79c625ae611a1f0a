"""Read a matrix of gains, with or without names for its rows and columns."""

import os
import re
from collections import Counter
from collections.abc import Hashable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from minimax import notices, resources
from minimax.errors import quoted, truth
from minimax.model.amounts import Number
from minimax.tables.answer_layout import choose_sheet
from minimax.tables.frame import is_frame
from minimax.tables.gains import read_gains
from minimax.tables.grid import NO_HEADER, SUMMARY, Grid
from minimax.tables.matrix_layout import lay_out
from minimax.tables.sheet import Cell
from minimax.tables.wording import counted, some

MARGIN = re.compile(
    r"(?i)((row|col(umn)?)[ _.]*)?((min|max)(im(um|a))?|maxi?min|mini?max|worst( case)?"
    r"|security( level)?|chance|probability):?"
)


@dataclass(frozen=True)
class Gains:
    """What `read_matrix` found."""

    rows: list[Hashable]
    columns: list[Hashable]
    gains: list[list[Number]]
    reading: str
    name: str


@resources.collector_paused()
def read_matrix(
    table: str | os.PathLike[str] | Any,
    *,
    header: bool | None = None,
    names: bool | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
) -> Gains:
    """Read the row player's gains from CSV, TSV, JSON or a workbook, or take a DataFrame's.

    A cell is a number, a fraction, a percentage, or a pair such as ``(1, -1)`` with both players'
    gains, whose sum must be the same in every cell. Rows and columns without names count from 1.

    Parameters
    ----------
    header, names
        Whether the first row names the columns, and the first column the rows. By default they do
        if they hold text, or if the corner is blank.
    sheet, encoding
        The sheet of a workbook with several tables, and the encoding of a text file.

    Returns
    -------
    Gains
        It has the names of the ``rows`` and of the ``columns``, and the ``gains`` row by row. Its
        ``reading`` says what was read.

    Raises
    ------
    InputError
        With the row and column, for a cell that is blank or no number, a name that is missing or
        repeated, or a pair with another sum. With the argument to give, if the header is in doubt.
    """
    header = None if header is None else truth("header", header)
    names = None if names is None else truth("names", names)
    grid, names_at = lay_out(choose_sheet(table, sheet, encoding), header, names)
    rows = _names(grid, [(row, names_at or 0) for row in grid.rows], names_at is not None)
    columns = _names(grid, [(grid.top, k) for k in grid.columns], grid.top != NO_HEADER)
    gains = read_gains(grid)
    if is_frame(table) and names_at is None:
        rows = list(range(len(rows)))  # its index
    reading = grid.reading(
        f"a matrix from {grid.source(None)}",
        f"{counted(len(rows), 'row')}: {some(list(map(quoted, rows)))}",
        f"{counted(len(columns), 'column')}: {some(list(map(quoted, columns)))}",
    )
    notices.notice(reading)
    return Gains(rows, columns, gains, reading, "matrix" if is_frame(table) else Path(table).stem)


def _names(grid: Grid, cells: list[Cell], are_given: bool) -> list[Hashable]:
    if not are_given:
        return list(range(1, len(cells) + 1))
    texts = [grid.heading(k) if row == grid.top else grid.text(row, k) for row, k in cells]
    uses = Counter(texts)
    for cell, text in zip(cells, texts, strict=True):
        grid.require_value(*cell)
        if not text or uses[text] > 1:
            problem = (
                f"{quoted(text)} names two choices. Rename one." if text else "it has no name."
            )
            raise grid.error(*cell, problem)
    if texts[1:] and (SUMMARY.fullmatch(texts[-1]) or MARGIN.fullmatch(texts[-1])):
        raise grid.error(
            *cells[-1], f"{quoted(texts[-1])} looks like a margin. Remove or rename it."
        )
    are_whole = all(re.fullmatch(r"0|-?[1-9]\d{0,17}", text) for text in texts)
    return [int(text) if are_whole else text.replace("\N{NO-BREAK SPACE}", " ") for text in texts]
