"""Read spreadsheet workbooks with the calamine library."""

import io
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from datetime import date, datetime, timedelta
from decimal import Decimal
from typing import Any

from minimax.errors import InputError
from minimax.tables.repacking import repacked
from minimax.tables.sheet import Sheet

# A workbook stores a time as the days since one of these.
EPOCH_1900, EPOCH_1904 = datetime(1899, 12, 31), datetime(1904, 1, 1)
LONGEST_TIME = timedelta(days=32)  # a date this long after the epoch is a real date, not a duration


def visible_sheets(name: str, content: bytes) -> Iterator[Sheet]:
    import python_calamine as calamine

    try:
        epochs = [EPOCH_1900, EPOCH_1904]  # calamine doesn't say which an .xls or .xlsb file uses
        if content.startswith(b"PK"):
            content, is_from_1904 = repacked(name, content)
            if is_from_1904 is not None:
                epochs = [EPOCH_1904 if is_from_1904 else EPOCH_1900]
        book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(content))
        for tab in book.sheets_metadata:
            if tab.visible == calamine.SheetVisibleEnum.Visible:
                try:
                    sheet = book.get_sheet_by_name(tab.name, load_merged_cells=True)
                    merged = sheet.merged_cell_ranges
                except calamine.MergedCellsNotSupported:  # in an .ods file
                    sheet, merged = book.get_sheet_by_name(tab.name, load_merged_cells=False), []
                grid = sheet.to_python(skip_empty_area=False)
                rows = [[_text(value, epochs) for value in row] for row in grid]
                yield Sheet(f"{name}, sheet {tab.name!r}", rows, tab=tab.name, merged=merged)
    except (calamine.CalamineError, zipfile.BadZipFile, zlib.error, RuntimeError) as error:
        raise InputError(f"{name} is not a workbook that can be read: {error}.") from error


def _text(value: Any, epochs: Sequence[datetime]) -> str:
    if isinstance(value, float):
        return str(int(value)) if value.is_integer() else repr(value)
    if isinstance(value, date):
        # A duration of a day or more, if formatted as a time of day, arrives as a date just after
        # the epoch. Turn it back into a duration.
        spans = (datetime.fromisoformat(str(value)).replace(tzinfo=None) - day for day in epochs)
        value = next((span for span in spans if timedelta(0) < span < LONGEST_TIME), value)
    if isinstance(value, timedelta):
        return f"{Decimal(value // timedelta(microseconds=1)).scaleb(-6).normalize():f}s"
    return str(value)
