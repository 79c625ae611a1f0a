"""Read a matrix of gains, with or without names for its rows and columns."""

import os
import re
from collections import Counter
from collections.abc import Hashable
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import Any

from minimax import notices, resources
from minimax.errors import InputError, quoted, truth
from minimax.model.amounts import Number, add, agree, is_infinite
from minimax.tables import numerals
from minimax.tables.amounts import read_amounts
from minimax.tables.answer_layout import choose_sheet
from minimax.tables.frame import is_frame
from minimax.tables.grid import NO_HEADER, SUMMARY, UNNAMED, Grid
from minimax.tables.sheet import BLANK, Cell, Sheet
from minimax.tables.wording import counted, some

FRACTION = re.compile(r"([+\-−]?\d+) ?/ ?(0*[1-9]\d*)")
PAIR = re.compile(r"[(\[]? *([^\s,;|()\[\]]+) *[,;|] *([^\s,;|()\[\]]+) *[)\]]?")
RULE = re.compile(r"[-:=+ ]*(--|==)[-:=+ ]*|```\w*")  # the lines that Markdown sets in a table
MARGIN = re.compile(r"(?i)((row|col(umn)?)[ _.]*(min|max)(im(um|a))?|chance|probability):?")
CORNER = re.compile(rf"{UNNAMED.pattern}|(?!#|[nN]/[aA]$).*(\\|/| vs\.? ).*")
ADVICE = "Give the row player's gain, such as 3, -1.5 or 1/3."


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
    grid, names_at = _lay_out(choose_sheet(table, sheet, encoding), header, names)
    gains = _gains(grid)
    rows = _names(grid, [(row, names_at or 0) for row in grid.rows], names_at is not None)
    columns = _names(grid, [(grid.top, k) for k in grid.columns], grid.top != NO_HEADER)
    if is_frame(table) and names_at is None:
        rows = list(range(len(rows)))  # its index
    reading = grid.reading(
        f"a matrix from {grid.source(None)}",
        f"{counted(len(rows), 'row')}: {some(list(map(quoted, rows)))}",
        f"{counted(len(columns), 'column')}: {some(list(map(quoted, columns)))}",
    )
    notices.notice(reading)
    return Gains(rows, columns, gains, reading, "matrix" if is_frame(table) else Path(table).stem)


# ---- The layout


def _lay_out(sheet: Sheet, header: bool | None, names: bool | None) -> tuple[Grid, int | None]:
    """A grid of the gains alone, and the column of the rows' names, if there is one."""
    if sheet.has_keys_as_columns:
        raise InputError(
            f"{sheet.name} doesn't show whether its keys name rows or columns. Write a list of "
            'rows, or with pandas, to_json(orient="split").'
        )
    filled = {
        row: [k for k, cell in enumerate(cells) if cell.strip() not in ("", BLANK)]
        for row, cells in enumerate(sheet.rows)
        if not all(RULE.fullmatch(cell) or not cell.strip() for cell in cells)
    }
    grid = Grid(sheet, NO_HEADER, [row for row in filled if filled[row]], [])
    grid.rows = _without_titles(grid, filled)
    if not grid.rows:
        raise InputError(f"{sheet.name} has no numbers. {ADVICE}")
    grid.columns = sorted({column for row in grid.rows for column in filled[row]})
    first, left = grid.rows[0], grid.columns[0]
    corner, *heads = (grid.text(first, column) for column in grid.columns)
    # Numbers can be names only beside a corner that shows it: one that is blank, or like "A \\ B".
    is_corner = bool(heads and grid.rows[1:] and CORNER.fullmatch(corner) and not _is_gain(corner))
    if header is None and not (corner or sheet.has_header):
        _require_numbers_like_names(grid, heads)
    if header is None:
        header = bool(sheet.has_header or is_corner or not any(map(_is_gain, heads or [corner])))
        if not header:
            _require_plain_first_row(grid, corner, heads)
    if header:
        grid.top, grid.rows = first, grid.rows[1:]
        grid.fill_merged_cells()
    if names is None:
        has_text = not all(map(_is_gain, filter(None, grid.cells(left))))
        is_mostly_text = 2 * sum(map(_is_gain, grid.cells(left))) <= len(grid.rows)
        is_above_numbers = header and not _is_gain(corner) and heads and all(map(_is_gain, heads))
        names = bool((header and is_corner) or is_above_numbers or (has_text and is_mostly_text))
    if not (grid.rows and grid.columns[names:]):
        raise InputError(f"{sheet.name} has names, but no gains. {ADVICE}")
    if names and header and corner and all(heads[:-1]) and not heads[-1]:
        sheet.rows[first].insert(left, "")  # the header has no cell above the names
    return grid, grid.columns.pop(0) if names else None


def _without_titles(grid: Grid, filled: dict[int, list[int]]) -> list[int]:
    """The rows from the header on, and without any notes below the last row that has a gain."""
    rows = grid.rows

    def gains_in(row: int) -> int:
        return sum(_is_gain(grid.text(row, column)) for column in filled[row])

    def is_remark(row: int) -> bool:
        return grid.text(row, filled[row][0]).startswith("#") or 2 * gains_in(row) < len(
            filled[row]
        )

    body = next((k for k, row in enumerate(rows) if not is_remark(row)), None)
    if body is None:
        return []
    width, end = len(filled[rows[body]]), len(rows)
    while end > body + 1 and is_remark(rows[end - 1]) and rows[end - 1] > rows[end - 2] + 1:
        end -= 1  # a note stands apart; any other row is kept, and its cells must be gains
    has_header = body > 0 and len(filled[rows[body - 1]]) >= max(width - 1, min(width, 2))
    return rows[body - has_header : end]


def _require_numbers_like_names(grid: Grid, heads: list[str]) -> None:
    """Beside a blank corner, take numbers for names only if they rise from 0 or more."""
    lines = heads, grid.cells(grid.columns[0], grid.rows[1:])
    numbers = [[numerals.parse_number(text) for text in line] for line in lines]
    known = [[number for number in line if number is not None] for line in numbers]
    if known == numbers and any(line != sorted(line) or min(line, default=0) < 0 for line in known):
        problem = "the gain is blank. If this row and column hold names, give header=true."
        raise grid.error(grid.rows[0], grid.columns[0], problem)


def _require_plain_first_row(grid: Grid, corner: str, heads: list[str]) -> None:
    """Refuse a first row of numbers that may be a header."""
    advice = "Give header=true if it names the columns, or header=false if it holds gains."
    first, below = grid.rows[0], grid.cells(grid.columns[0], grid.rows[1:])
    if below and not _is_gain(corner):
        is_counting = heads in ([str(k + n) for k in range(len(heads))] for n in (0, 1))
        if all(map(_is_gain, below)) or (is_counting and heads[1:]):
            raise grid.error(first, grid.columns[0], f"this row may be a header. {advice}")
    elif [corner, *heads] == list(map(str, range(len(heads) + 1))) and below:
        is_square_without = len(below) == len(heads) + 1
        if is_square_without or (heads[1:] and len(below) != len(heads)):
            problem = "this row counts from 0, as pandas' header does."
            raise grid.error(first, grid.columns[0], f"{problem} {advice}")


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


# ---- The gains


def _is_gain(text: str) -> bool:
    return _is_single(text) or bool(
        (pair := PAIR.fullmatch(text)) and all(map(_is_single, pair.groups()))
    )


def _is_single(text: str) -> bool:
    return numerals.is_number(_bare(text)) or bool(FRACTION.fullmatch(text))


def _bare(text: str) -> str:
    """Without a percent sign, and with the dash that word processors set as a minus."""
    return text.removesuffix("%").strip().replace("–", "-")


def _gains(grid: Grid) -> list[list[Number]]:
    cells = [(row, column) for column in grid.columns for row in grid.rows]
    texts: list[str] = []
    for column in grid.columns:
        grid.require_values(column, own := grid.cells(column))
        texts += own
    # "1,5" is a number with a decimal comma, unless other cells can only be pairs.
    if any(PAIR.fullmatch(text) and not _is_single(text) and _is_gain(text) for text in set(texts)):
        gains = _first_of_pairs(grid, cells, texts)
    else:
        gains = _numbers(grid, cells, texts)
    return [gains[row :: len(grid.rows)] for row in range(len(grid.rows))]


def _first_of_pairs(grid: Grid, cells: list[Cell], texts: list[str]) -> list[Number]:
    halves = []
    for cell, text in zip(cells, texts, strict=True):
        if not (pair := PAIR.fullmatch(text)):
            raise grid.error(*cell, f"{quoted(text)} is no pair of gains, as other cells are.")
        halves.append(pair.groups())
    own, other = (_numbers(grid, cells, list(side)) for side in zip(*halves, strict=True))
    for cell, text, total in zip(cells, texts, map(add, own, other), strict=True):
        if not agree(total, add(own[0], other[0])):
            raise grid.error(
                *cell,
                f"{quoted(text)} has another sum than {quoted(texts[0])}. Only games in which one "
                "player's gain is the other's loss are solved.",
            )
    grid.notes.append("the first of each pair taken as the row player's gain")
    return own


def _numbers(grid: Grid, cells: list[Cell], texts: list[str]) -> list[Number]:
    def error(index: int, problem: str) -> InputError:
        return grid.error(*cells[index], problem)

    ratios = [FRACTION.fullmatch(text) if "/" in text else None for text in texts]
    tops = [ratio[1] if ratio else _bare(text) for ratio, text in zip(ratios, texts, strict=True)]
    amounts, notes = read_amounts(tops, grid.sheet.delimiter, error, "gain", ADVICE)
    grid.notes += notes + ["durations taken in seconds"] * amounts.is_timed
    numbers = list(amounts)
    for index, (number, ratio, text) in enumerate(zip(amounts, ratios, texts, strict=True)):
        if is_infinite(number):
            raise error(index, "the gain is infinite. Give a large number.")
        if ratio or text.endswith("%"):
            numbers[index] = Fraction(number) / (int(ratio[2]) if ratio else 100)
    return numbers
