import io
import zipfile

import openpyxl
import pytest

from minimax import InputError

ODS = "application/vnd.oasis.opendocument.spreadsheet"


def column_of(*values):
    book = openpyxl.Workbook()
    for value in values:
        book.active.append([value])
    return book


def saved(book):
    book.save(file := io.BytesIO())
    return file.getvalue()


def ods(*cells):
    rows = "".join(f"<table:table-row>{cell}</table:table-row>" for cell in cells)
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("mimetype", ODS)
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr("content.xml", f'<table:table table:name="s">{rows}</table:table>')
    return file.getvalue()


@pytest.mark.parametrize("row", [1, 2, 3])
@pytest.mark.parametrize(("cell", "shown"), [("#N/A", "#N/A"), ("=1+1", "#UNCOMPUTED!")])
def test_a_cell_with_no_value_is_refused(read, row, cell, shown):
    values = [60, 1]
    values.insert(row - 1, cell)
    with pytest.raises(InputError, match=f"row {row}, column 1: '{shown}' is no number"):
        read(saved(column_of(*values)))


def test_a_gap_in_a_lone_column_is_refused(read):
    with pytest.raises(InputError, match="row 3, column 'seconds': the cost is blank"):
        read(saved(column_of("seconds", 60, None, 1)))


def test_a_day_or_more_formatted_as_a_time(read):
    book = column_of(25 / 24, 1, 1 / 24)
    for cell in book.active["A"]:
        cell.number_format = "h:mm:ss"
    assert read(saved(book)) == (90000, 86400, 3600)


def test_formatting_alone_does_not_widen_a_sheet(read):
    book = column_of(60, 5, 1)
    book.active["XFD5000"].number_format = "0.00"
    table = read(saved(book), name="builds.xlsx")
    assert table == (60, 5, 1)
    assert "from builds.xlsx, sheet 'Sheet', column 1" in table.reading


def test_the_column_asked_for_picks_the_sheet(read):
    book = column_of("cold", 60)
    other = book.create_sheet("other")
    other["A1"], other["A2"] = "warm", 5
    assert read(saved(book), "warm") == (5,)
    with pytest.raises(InputError, match="sheet 'Sheet' or in .*sheet 'other'"):
        read(saved(book))


def test_durations_and_errors_in_ods(read):
    time = '<table:table-cell office:value-type="time" office:time-value="PT{}H00M00S"/>'
    error = (
        '<table:table-cell office:value-type="string" office:string-value="" '
        'calcext:value-type="error"><text:p>#N/A</text:p></table:table-cell>'
    )
    assert read(ods(time.format("25"), time.format("01"))) == (90000, 3600)
    with pytest.raises(InputError, match="row 2, column 1: '#N/A'"):
        read(ods(time.format("01"), error))
