"""Read a column of a file as costs, with their labels and a summary of how the file was read."""

import os
from pathlib import Path

from minimax.errors import InputError, quoted
from minimax.model.amounts import show
from minimax.resources import collector_paused
from minimax.tables.amounts import CostTable, read_amounts
from minimax.tables.cost_layout import cells_with_units, choose_sheet, cost_column, lay_out
from minimax.tables.files import sheets_in
from minimax.tables.grid import Grid
from minimax.tables.sheet import Sheet, read_bytes
from minimax.tables.text import decode, names_in
from minimax.tables.wording import counted

TABLE_SUFFIXES = (".csv", ".tsv", ".json", ".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
ADVICE = "Give a number such as 90, 1.5 or 1m30s, or inf for a position that can't be probed."


@collector_paused()
def read_table(
    path: str | os.PathLike[str], column: str | int | None = None, *, encoding: str | None = None
) -> CostTable:
    """Read costs from CSV, TSV, a plain list, JSON or a workbook. ``-`` is standard input.

    ``column`` is a name, in any case, or a number from 1. By default it is the only column, the
    second of two, or the only numeric one. ``encoding`` overrules the one that is detected.

    The result is a tuple, with durations in seconds. Its ``labels`` are the text of the first other
    column, or None. If the labels are exactly the numbers 1..n, the rows are sorted by them. Its
    ``reading`` says what was read.

    Raises
    ------
    InputError
        With the file, row and column, if a cost is blank, not a number or ambiguous.
    TooLarge
        Past 256 MB or five million rows.
    """
    grid = lay_out(_sheet(path, column, encoding), column)
    if grid.sheet.encoding is None and len(grid.columns) == 1:
        # In a workbook with one column, an empty row is a blank cost and must not be skipped.
        grid.rows = list(range(grid.rows[0], grid.rows[-1] + 1))
    costs_at = cost_column(grid) if column is None else grid.column_named(column)
    cells = cells_with_units(grid, costs_at)
    grid.require_values(costs_at, cells)

    def error(index: int, problem: str) -> InputError:
        return grid.error(grid.rows[index], costs_at, problem)

    table, notes = read_amounts(cells, grid.sheet.delimiter, error, "cost", ADVICE)
    labels_at = next((other for other in grid.columns if other != costs_at), costs_at)
    labels = grid.cells(labels_at) if labels_at != costs_at else []
    grid.require_values(labels_at, labels)
    grid.require_no_summary(labels_at, labels)
    notes.insert(0, f"labels from {grid.column_name(labels_at)}" if any(labels) else "no labels")
    numbering = list(map(str, range(1, len(labels) + 1))) if "1" in labels else labels
    if labels != numbering and set(labels) == set(numbering):
        by_label, is_timed = dict(zip(labels, table, strict=True)), table.is_timed
        table, labels = CostTable(map(by_label.__getitem__, numbering)), numbering
        table.is_timed = is_timed
        notes.append("rows reordered by their labels")
    table.labels = tuple(labels) if any(labels) else None
    ends = [show(table[k]) + (f" ({quoted(labels[k])})" if table.labels else "") for k in (0, -1)]
    table.reading = _reading(grid, "cost", costs_at, ends, *notes)
    return table


def read_names(path: str, column: str | None, encoding: str | None) -> tuple[list[str], str]:
    """Read a list of names, and return it with a line that says how it was read.

    The names come from ``column`` if it is given, or else from a table's first column. A file
    without a table's suffix has one name on each line, or a list such as ``"bat", "cat"``.
    """
    if column is None and Path(path).suffix.lower() not in TABLE_SUFFIXES:
        name, content = read_bytes(path)
        text, encoding = decode(name, content, encoding)
        sheet = Sheet(name, [[own] for own in names_in(text)], encoding=encoding)
    else:
        sheet = _sheet(path, column, encoding)
    if not (filled := [row for row in sheet.rows if "".join(row).strip()]):
        return [], f"Read no names from {sheet.name}."
    if column is None and len(filled) == 1:  # a list on one line
        sheet.rows = [[cell] for cell in filled[0]]
    if column is None and all(len(row) <= 1 for row in sheet.rows):
        # A header looks like any other name, so assume none unless the format declares one.
        sheet.has_header = bool(sheet.has_header)
    grid = lay_out(sheet, column)
    names_at = grid.columns[0] if column is None else grid.column_named(column)
    names = grid.cells(names_at)
    grid.require_values(names_at, names)
    return names, _reading(grid, "name", names_at, [quoted(names[0]), quoted(names[-1])])


def _sheet(path: str | os.PathLike[str], column: str | int | None, encoding: str | None) -> Sheet:
    return choose_sheet(sheets_in(path, encoding, column), column)


def _reading(grid: Grid, noun: str, column: int, ends: list[str], *notes: str) -> str:
    count = counted(len(grid.rows), noun)
    return grid.reading(f"{count} from {grid.source(column)}: {' … '.join(ends)}", *notes)
