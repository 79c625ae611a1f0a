"""Read a JSON document as a sheet of rows."""

import json
import re
from collections import Counter
from typing import Any

from minimax.errors import InputError, quoted
from minimax.tables.sheet import BLANK, Sheet, check_size
from minimax.tables.wording import some

KEY = "key"  # the name of the column that holds the keys of an object of rows


class _Object(list[tuple[str, Any]]):
    """A JSON object as a list of (key, value) pairs, so that a repeated key loses no row."""


def json_sheet(name: str, text: str, wanted: str | int | None) -> Sheet:
    try:  # numbers stay text, which keeps them exact
        document = json.loads(text, parse_float=str, parse_int=str, object_pairs_hook=_Object)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{name} is not valid JSON: {error}.") from error
    if not isinstance(document, list):
        raise InputError(f"{name} must hold a list or an object, such as [3, 1, 4].")
    document, unused = _from_pandas(name, document), list[str]()
    while isinstance(document, _Object) and len(nested := _nested(document)) == 1:
        unused += _beside_nested(document)
        key, document = nested[0]  # a wrapper, such as {"costs": [...]}
        if not isinstance(document, _Object) and not any(isinstance(x, list) for x in document):
            document = _Object([(key, document)])
            break
    if isinstance(document, _Object) and _nested(document):
        unused += _beside_nested(document)
    rows, has_header = _json_rows(name, document, wanted)
    check_size(name, len(rows), "rows")
    cells = [list(map(_json_cell, row)) for row in rows]
    sheet = Sheet(name, cells, has_header=has_header, unused_keys=unused)
    sheet.may_be_sideways = _holds_objects(document) and bool(cells) and cells[0][0] == KEY
    sheet.has_keys_as_columns = isinstance(document, _Object) and bool(has_header)
    sheet.is_compact = not re.search(r'":\s', text)
    return sheet


def _from_pandas(name: str, document: list[Any]) -> list[Any]:
    """Turn pandas' forms ``orient="split"`` and ``orient="table"`` into a list of records."""
    parts = dict(document) if isinstance(document, _Object) else {}
    if not all(isinstance(parts.get(key, []), list) for key in ("columns", "index", "data")):
        return document
    if parts.keys() == {"schema", "data"} and all(isinstance(x, _Object) for x in parts["data"]):
        return [_Object(("" if k == "index" else k, x) for k, x in row) for row in parts["data"]]
    if parts.keys() - {"index"} == {"name", "data"} and not isinstance(parts["name"], list):
        parts |= {"columns": [parts["name"] or "0"], "data": [[x] for x in parts["data"]]}
    elif parts.keys() - {"index"} != {"columns", "data"}:
        return document
    titles, rows = list(map(_json_cell, parts["columns"])), parts["data"]
    is_even = all(isinstance(row, list) and len(row) == len(titles) for row in rows)
    if not is_even or len(parts.get("index", rows)) != len(rows):
        raise InputError(
            f"{name}: 'data' needs a row for each 'index', and a cell for each column."
        )
    if "index" in parts:
        titles, rows = (
            ["", *titles],
            [[k, *row] for k, row in zip(parts["index"], rows, strict=True)],
        )
    return [_Object(zip(titles, row, strict=True)) for row in rows]


def _holds_objects(document: list[Any]) -> bool:
    is_object = isinstance(document, _Object) and bool(document)
    return is_object and all(isinstance(inner, _Object) for _, inner in document)


def _nested(document: _Object) -> list[tuple[str, Any]]:
    return [(key, value) for key, value in document if isinstance(value, list)]


def _beside_nested(document: _Object) -> list[str]:
    return [key for key, value in document if not isinstance(value, list)]


def _by_key(name: str, pairs: _Object) -> dict[str, Any]:
    if len(by_key := dict(pairs)) < len(pairs):
        ((key, _),) = Counter(key for key, _ in pairs).most_common(1)
        raise InputError(
            f"{name}: an object has the key {quoted(key)} twice. Remove or rename one."
        )
    return by_key


def _json_rows(name: str, document: list[Any], wanted: object) -> tuple[list[Any], bool | None]:
    """The document's rows, and whether the first is a header (None if that must be guessed)."""
    if isinstance(document, _Object):
        if not (columns := _nested(document)):
            return document, False
        if _holds_objects(document):
            return _json_rows(name, _records(name, document, wanted), wanted)
        if any(isinstance(inner, _Object) for _, inner in columns):
            key = next(key for key, inner in document if not isinstance(inner, _Object))
            raise InputError(f"{name}: {quoted(key)} holds no object, unlike the keys beside it.")
        if len({len(column) for _, column in columns}) > 1:
            titles = some([quoted(key) for key, _ in columns])
            raise InputError(f"{name}: the lists {titles} differ in length.")
        return list(zip(*([key, *column] for key, column in columns), strict=True)), True
    if document and all(isinstance(item, _Object) for item in document):
        records = [_by_key(name, record) for record in document]
        keys = list({key: None for record in records for key in record})
        return [keys, *(list(map(record.get, keys)) for record in records)], True
    if all(isinstance(item, list) for item in document):
        return document, None
    return [[item] for item in document], False


def _records(name: str, document: _Object, wanted: object) -> list[_Object]:
    """Turn an object of objects into a record for each row.

    The inner objects are either rows, or columns keyed by row number, as pandas writes them.
    """
    keys = {key: None for _, inner in document for key, _ in inner}
    if wanted not in keys and (wanted in dict(document) or all(map(str.isdecimal, keys))):
        columns = [(title, _by_key(name, cells)) for title, cells in document]
        return [_Object([("", k), *((t, cells.get(k)) for t, cells in columns)]) for k in keys]
    title = "" if "0" in dict(document) else KEY
    return [_Object([(title, key), *record]) for key, record in document]


def _json_cell(value: Any) -> str:
    if value is None or isinstance(value, str):
        return value or BLANK
    if type(value) is list and not any(isinstance(item, list) for item in value):
        return "; ".join(map(_json_cell, value)) or BLANK
    return json.dumps(value)
