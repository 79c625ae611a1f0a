"""A column of a file as costs, with the labels beside it."""

import os
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Self

from minimax.errors import InputError
from minimax.model.amounts import Number
from minimax.runtime import collector_paused
from minimax.tables.layout import Layout, holds, lay_out
from minimax.tables.numerals import EITHER_WAY, SHORT_CLOCK, decimal_mark, is_number, parse_number
from minimax.tables.sheet import Sheet, read_bytes
from minimax.tables.structured import json_sheet, workbook_sheets
from minimax.tables.text import decode, text_sheet

WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
SUMMARY = re.compile(r"(?i)(grand )?totals?:?|sum:?|average:?|mean:?")


class CostTable(tuple[Number, ...]):
    """Costs, with ``labels``: a name for each, or None if the file has none."""

    labels: tuple[str, ...] | None

    def __new__(cls, costs: Iterable[Number], labels: Iterable[str] | None = None) -> Self:
        table = super().__new__(cls, costs)
        table.labels = None if labels is None else tuple(labels)
        return table


@collector_paused()
def read_table(path: str | os.PathLike[str], column: str | int | None = None) -> CostTable:
    """Read costs from CSV, TSV, a plain list, JSON or a workbook. ``-`` is standard input.

    Parameters
    ----------
    column
        The column's name, in any case, or its number from 1. By default it is the only column,
        the second of two, or the only numeric one.

    Returns
    -------
    tuple
        The costs, exact, with durations in seconds. Its ``labels`` are the first other column as
        typed, or None. Where that column holds exactly 1..n, it gives the order.

    Raises
    ------
    InputError
        With the file, row and column, if a cost is blank, no number or ambiguous.
    TooLarge
        Past 256 MB or five million rows.
    """
    layout = lay_out(_sheet(path, column), column)
    costs_at = layout.cost_column() if column is None else layout.column_named(column)
    costs = _numbers(layout, costs_at)
    labels_at = next((other for other in layout.columns if other != costs_at), None)
    if labels_at is None or not any(labels := layout.cells(labels_at)):
        return CostTable(costs)
    if len(labels) > 1 and SUMMARY.fullmatch(labels[-1]):
        problem = f"{labels[-1]!r} looks like a summary, not a position. Remove the row."
        raise layout.sheet.error(layout.data[-1], layout.title(labels_at), problem)
    if all(map(str.isdecimal, labels)):
        numbering = list(map(str, range(1, len(labels) + 1)))
        if labels != numbering and set(labels) == set(numbering):
            return CostTable(
                map(dict(zip(labels, costs, strict=True)).__getitem__, numbering), numbering
            )
    return CostTable(costs, labels)


def read_names(path: str, column: str | None) -> list[str]:
    """Text from a file: a named column, a table's first, or else one name a line."""
    if column is None and Path(path).suffix.lower() not in (".csv", ".tsv", ".json", ".xlsx"):
        return [line.strip() for line in decode(*read_bytes(path)).splitlines() if line.strip()]
    sheet = _sheet(path, column)
    if column is None and all(len(row) <= 1 for row in sheet.rows):
        sheet.has_header = bool(sheet.has_header)  # among names, a header can't be told apart
    layout = lay_out(sheet, column)
    return layout.cells(layout.columns[0] if column is None else layout.column_named(column))


def _sheet(path: str | os.PathLike[str], column: str | int | None) -> Sheet:
    name, content = read_bytes(path)
    if content.startswith(WORKBOOK_STARTS):
        return _one_of(name, workbook_sheets(name, content), column)
    text = decode(name, content)
    suffix = Path(name).suffix.lower()
    is_json = suffix == ".json" or (suffix not in (".csv", ".tsv") and re.match(r"\s*[\[{]", text))
    sheet = json_sheet(name, text) if is_json else text_sheet(name, text)
    rows = [row for row in sheet.rows[:1000] if "".join(row).strip()]
    if not is_json and len(rows) == 1 and len(sheet.rows) < 1000:
        cells = [cell.strip() for cell in rows[0] if cell.strip()]
        if is_number(cells[0]):  # a list on one line
            sheet.rows = [[cell.strip() or "(blank)"] for cell in rows[0][: len(cells)]]
    return sheet


def _one_of(name: str, sheets: list[Sheet], column: str | int | None) -> Sheet:
    numeric = [
        s for s in sheets if any(is_number(c) for row in s.rows[:200] for c in row)
    ] or sheets
    found = [s for s in numeric if column is not None and holds(s, column)] or numeric
    if len(found) > 1:
        raise InputError(
            f"The costs may be in {' or in '.join(sheet.name for sheet in found)}. Name a column "
            "that only one sheet has, or save that sheet alone."
        )
    return found[0] if found else Sheet(name, [])


def _numbers(layout: Layout, column: int) -> list[Number]:
    cells = layout.cells(column)
    try:
        return list(map(int, cells))
    except ValueError:
        pass
    mark = decimal_mark(cells)
    # European spreadsheets write a thousand and more as 1.234, beside whole numbers such as 90.
    delimiter = layout.sheet.delimiter
    point_may_group = delimiter == ";" or (delimiter == "\t" and any(map(str.isdecimal, cells)))
    numbers = []
    for row, text in zip(layout.data, cells, strict=True):
        is_sure = mark or not ("," in text or point_may_group)
        number = parse_number(text, mark or ".")
        if number is None or (not is_sure and EITHER_WAY.fullmatch(text)):
            raise layout.sheet.error(row, layout.title(column), _problem(text, mark))
        numbers.append(number)
    return numbers


def _problem(text: str, mark: str | None) -> str:
    if text in ("", "(blank)", "null"):
        return "the cost is blank. Give a number, or inf for a position that can't be probed."
    if EITHER_WAY.fullmatch(text):
        whole, decimal = re.sub("[.,]", "", text), re.sub(r"[.,](\d+)", r".\g<1>0", text)
        return f"{text!r} is ambiguous. Write {whole} or {decimal}."
    if SHORT_CLOCK.fullmatch(text):
        return f"{text!r} may be hours or minutes. Write {text}:00 or 0:{text}."
    if is_number(text):
        return (
            f"{text!r} doesn't use the decimal mark {mark!r} of the rows above. Use one throughout."
        )
    return f"{text[:60]!r} is no number. Give one such as 90, 1.5, 1m30s or inf."
