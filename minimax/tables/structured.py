"""JSON and workbooks, whose cells already have types."""

import datetime
import io
import json
import re
import zipfile
import zlib
from collections.abc import Iterator
from decimal import Decimal
from typing import Any

from minimax.errors import InputError
from minimax.tables.sheet import BLANK, Sheet, check_size

FILLED_CELL = re.compile(rb' r="([A-Z]+)(\d+)"[^>]*>\s*<(?:v|is|f)\b')
ODS_ERROR = b' office:string-value="" calcext:value-type="error"'
UNCOMPUTED = re.compile(rb'(<c r="\w+")(?![^>]*"str")[^>]*><f[^<]*(</f>)?(<v ?/>|<v></v>)?</c>')


class _Object(list[tuple[str, Any]]):
    """A JSON object as its pairs, so that a repeated key drops no row."""


def json_sheet(name: str, text: str, wanted: str | int | None) -> Sheet:
    try:  # numbers stay text, which keeps them exact
        document = json.loads(text, parse_float=str, parse_int=str, object_pairs_hook=_Object)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{name} is not valid JSON: {error}.") from error
    if not isinstance(document, list):
        raise InputError(f"{name} must hold a list or an object, such as [3, 1, 4].")
    while isinstance(document, _Object) and len(nested := _nested(document)) == 1:
        key, document = nested[0]  # a wrapper, such as {"costs": [...]}
        if not isinstance(document, _Object) and not any(isinstance(x, list) for x in document):
            document = _Object([(key, document)])
            break
    rows, has_header = _json_rows(name, document, wanted)
    check_size(name, len(rows), "rows")
    return Sheet(name, [list(map(_json_cell, row)) for row in rows], has_header=has_header)


def _nested(document: _Object) -> list[tuple[str, Any]]:
    return [(key, value) for key, value in document if isinstance(value, list)]


def _json_rows(name: str, document: list[Any], wanted: object) -> tuple[list[Any], bool | None]:
    if isinstance(document, _Object):
        if not (columns := _nested(document)):
            return document, False
        if all(isinstance(inner, _Object) for _, inner in document):
            return _json_rows(name, _records(document, wanted), wanted)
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


def _records(document: _Object, wanted: object) -> list[_Object]:
    """An object of objects holds rows, or else columns by row number, as pandas writes them."""
    keys = {key: None for _, inner in document for key, _ in inner}
    if wanted not in keys and (wanted in dict(document) or all(map(str.isdecimal, keys))):
        columns = [(title, dict(cells)) for title, cells in document]
        return [_Object([("", k), *((t, cells.get(k)) for t, cells in columns)]) for k in keys]
    title = "" if "0" in dict(document) else "key"
    return [_Object([(title, key), *record]) for key, record in document]


def _json_cell(value: Any) -> str:
    return value or BLANK if isinstance(value, str) else json.dumps(value)


def visible_sheets(name: str, content: bytes) -> Iterator[Sheet]:
    import python_calamine as calamine

    try:
        file = io.BytesIO(_repacked(name, content) if content.startswith(b"PK") else content)
        book = calamine.CalamineWorkbook.from_filelike(file)
        for tab in book.sheets_metadata:
            if tab.visible == calamine.SheetVisibleEnum.Visible:
                grid = book.get_sheet_by_name(tab.name).to_python(skip_empty_area=False)
                rows = [list(map(_workbook_cell, row)) for row in grid]
                yield Sheet(f"{name}, sheet {tab.name!r}", rows)
    except (calamine.CalamineError, zipfile.BadZipFile, zlib.error, RuntimeError) as error:
        raise InputError(f"{name} is not a workbook that can be read: {error}.") from error


def _repacked(name: str, content: bytes) -> bytes:
    """With errors and uncomputed formulas as text, since calamine takes them for empty cells."""
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as source, zipfile.ZipFile(file, "w") as target:
        check_size(name, sum(part.file_size for part in source.infolist()) / 2**20, "MB unpacked")
        for part in source.namelist():
            xml = source.read(part)
            last_rows = dict(FILLED_CELL.findall(xml))  # calamine holds each cell up to the last
            width = max(map(_column_number, last_rows), default=0)
            check_size(name, width * max(map(int, last_rows.values()), default=0), "cells")
            xml = UNCOMPUTED.sub(rb'\1 t="str"><v>#UNCOMPUTED!</v></c>', xml)
            target.writestr(part, xml.replace(b' t="e"', b' t="str"').replace(ODS_ERROR, b""))
    return file.getvalue()


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("@")) * 26**i for i, letter in enumerate(reversed(letters)))


def _workbook_cell(value: Any) -> str:
    if isinstance(value, float):
        return str(int(value)) if value.is_integer() else repr(value)
    if isinstance(value, datetime.date) and (value.year, value.month) == (1900, 1):
        # A day or more, formatted as a time of day, passes for one of the calendar's first days.
        value = datetime.datetime.fromisoformat(str(value)) - datetime.datetime(1899, 12, 31)
    if isinstance(value, datetime.timedelta):
        return f"{Decimal(value // datetime.timedelta(microseconds=1)).scaleb(-6).normalize():f}s"
    return str(value)
