"""JSON and workbooks, whose cells already have types."""

import datetime
import io
import json
import re
import zipfile
from decimal import Decimal
from typing import Any

from minimax.errors import InputError, TooLarge
from minimax.tables.sheet import MAX_BYTES, Sheet, check_rows

MAX_UNPACKED = 4 * MAX_BYTES
MAX_CELLS = 50_000_000
SHAPES = "a list of numbers, of rows or of objects, or an object of labels or of columns"


class _Object(list[tuple[str, Any]]):
    """A JSON object as its pairs, so that a repeated key drops no row."""


def json_sheet(name: str, text: str) -> Sheet:
    try:  # numbers stay text, which keeps them exact
        document = json.loads(
            text, parse_float=str, parse_int=str, parse_constant=str, object_pairs_hook=_Object
        )
    except (ValueError, RecursionError) as error:
        raise InputError(f"{name} is not valid JSON: {error}.") from error
    if not isinstance(document, list):
        raise InputError(f"{name} must hold {SHAPES}.")
    while isinstance(document, _Object) and len(nested := _nested(document)) == 1:
        key, document = nested[0]  # a wrapper, such as {"costs": [...]}
        if not isinstance(document, _Object) and not any(isinstance(x, list) for x in document):
            document = _Object([(key, document)])
            break
    rows, has_header = _json_rows(name, document)
    check_rows(name, len(rows))
    return Sheet(name, [list(map(_json_cell, row)) for row in rows], has_header=has_header)


def _nested(document: _Object) -> list[tuple[str, Any]]:
    return [(key, value) for key, value in document if isinstance(value, list)]


def _json_rows(name: str, document: list[Any]) -> tuple[list[Any], bool | None]:
    if isinstance(document, _Object):
        if not (columns := _nested(document)):
            return document, False
        if all(isinstance(record, _Object) for _, record in document):
            return _json_rows(name, [_Object([("", key), *record]) for key, record in document])
        if len({len(column) for _, column in columns}) > 1:
            raise InputError(f"{name}: the lists {', '.join(dict(columns))} differ in length.")
        return list(zip(*([key, *column] for key, column in columns), strict=True)), True
    if document and all(isinstance(item, _Object) for item in document):
        records = list(map(dict, document))
        keys = list({key: None for record in records for key in record})
        return [keys, *(list(map(record.get, keys)) for record in records)], True
    if all(isinstance(item, list) for item in document):
        return document, None
    return [[item] for item in document], False


def _json_cell(value: Any) -> str:
    return value or "(blank)" if isinstance(value, str) else json.dumps(value)


def workbook_sheets(name: str, content: bytes) -> list[Sheet]:
    """The visible sheets that hold anything."""
    import python_calamine as calamine

    try:
        _check_unpacked_size(name, content)
        book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(content))
        visible = [
            s.name for s in book.sheets_metadata if s.visible == calamine.SheetVisibleEnum.Visible
        ]
        grids = {
            tab: book.get_sheet_by_name(tab).to_python(skip_empty_area=False) for tab in visible
        }
    except (calamine.CalamineError, zipfile.BadZipFile) as error:
        raise InputError(f"{name} is not a workbook that can be read: {error}.") from error
    grids = {tab: grid for tab, grid in grids.items() if grid}
    return [
        Sheet(
            f"{name}, sheet {tab!r}" if len(grids) > 1 else name,
            [list(map(_workbook_cell, row)) for row in grid],
        )
        for tab, grid in grids.items()
    ]


def _check_unpacked_size(name: str, content: bytes) -> None:
    if not content.startswith(b"PK"):
        return
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED:
            raise TooLarge(
                f"{name} unpacks to over {MAX_UNPACKED >> 20} MB, the limit for a table."
            )
        for member in archive.namelist():
            with archive.open(member) as file:
                corner = re.search(rb'<dimension ref="\w+:([A-Z]+)(\d+)"', file.read(4096))
            if corner:  # every cell up to the last is held in memory, even if empty
                columns = sum((c - ord("@")) * 26**i for i, c in enumerate(reversed(corner[1])))
                if columns * int(corner[2]) > MAX_CELLS:
                    raise TooLarge(f"{name} spans over {MAX_CELLS:,} cells, the limit for a table.")


def _workbook_cell(value: Any) -> str:
    if isinstance(value, float):
        return str(int(value)) if value.is_integer() else repr(value)
    if isinstance(value, datetime.timedelta):
        return f"{Decimal(value // datetime.timedelta(microseconds=1)).scaleb(-6).normalize():f}s"
    return str(value)
