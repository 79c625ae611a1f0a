"""CSV, TSV and plain lists, in the encodings and dialects that people save them in."""

import codecs
import csv
import io
import itertools
import re

from minimax.errors import InputError
from minimax.tables.numerals import is_number
from minimax.tables.sheet import Sheet, check_rows

SAMPLE = 200  # lines from which the dialect is judged
MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def decode(name: str, content: bytes) -> str:
    encoding = next((encoding for mark, encoding in MARKS if content.startswith(mark)), None)
    if not encoding and 5 * content[:200].count(0) > len(content[:200]):
        encoding = (
            "utf-16-be" if content[:200:2].count(0) > content[1:200:2].count(0) else "utf-16-le"
        )
    try:
        text = content.decode(encoding or "utf-8")
    except UnicodeDecodeError:
        text = "\0" if encoding else _decode_legacy(content)
    if "\0" in text:
        raise InputError(f"{name} is not text that can be read. Save it as CSV in UTF-8, or .xlsx.")
    return text.lstrip("\ufeff").removesuffix("\x1a")


def _decode_legacy(content: bytes) -> str:
    from charset_normalizer import from_bytes

    # Accents stand alone in Western text, and a few are too little for a detector to go on.
    is_western = not re.search(rb"[\x80-\xff]{3}", content)
    match = None if is_western else from_bytes(content).best()
    return str(match) if match else content.decode("cp1252", errors="backslashreplace")


def text_sheet(name: str, text: str) -> Sheet:
    check_rows(name, max(text.count("\n"), text.count("\r")))
    stream = io.StringIO(text, newline=None)
    sample = [line.strip("\n") for line in itertools.islice(filter(str.strip, stream), SAMPLE)]
    stream.seek(0)
    declared = re.fullmatch(r'"?sep=(.)"?', sample[0]) if sample else None
    delimiter = declared[1] if declared else _delimiter(name, sample)
    if delimiter == " ":
        rows = [line.split() for line in stream]
    else:
        reader = csv.reader(stream, delimiter=delimiter or "\0", skipinitialspace=True)
        try:
            rows = list(reader)
        except csv.Error as error:
            raise InputError(
                f"{name}, row {reader.line_num}: {error}. Is a quote unclosed?"
            ) from error
    if declared:
        rows[0] = []
    return Sheet(name, rows, delimiter=delimiter)


def _delimiter(name: str, sample: list[str]) -> str | None:
    """The separator of most lines that hold a digit, or None for one value a line."""
    lines = [line for line in sample if re.search(r"\d", line)] or sample
    for delimiter in "\t;|, ":
        rows = [_cells(line, delimiter) for line in lines]
        if 2 * sum(len(row) > 1 for row in rows) >= len(rows) > 0:
            if delimiter in ", " and _is_one_number_a_line(name, sample, delimiter):
                return None
            if delimiter != " " or any(len(row) > 1 and any(map(is_number, row)) for row in rows):
                return delimiter
    return None


def _cells(line: str, delimiter: str) -> list[str]:
    if delimiter == " ":
        return line.split()
    cells = next(csv.reader([line[:10_000]], delimiter=delimiter, skipinitialspace=True))
    return [cell.strip() for cell in cells]


def _is_one_number_a_line(name: str, sample: list[str], delimiter: str) -> bool:
    """Tell ``1,5`` the number from ``1,5`` the two columns, or refuse to guess."""
    lines = [line.strip() for line in sample]
    heading = list(itertools.takewhile(lambda line: not is_number(line), lines))
    body = lines[len(heading) :]
    if not body or not all(map(is_number, body)) or any(line.endswith(",") for line in body):
        return False
    if any(re.search("[a-z]", line) for line in body) and delimiter == " ":
        return True  # 1m 30s
    if heading and (delimiter == "," or len(heading[-1].split()) != 2):
        return delimiter not in heading[-1] or delimiter == " "
    if any(delimiter not in line for line in body):
        return True
    rows = [line.split(delimiter) for line in body]
    if any(len(row) != 2 or not row[0].isdecimal() for row in rows):
        return False
    firsts = [int(row[0]) for row in rows]
    looks_grouped = all(len(row[1]) == 3 for row in rows)
    is_numbering = sorted(firsts) == list(range(1, len(rows) + 1)) and len(rows) > 1
    is_ordered = all(a < b for a, b in itertools.pairwise(firsts))
    if is_numbering or (is_ordered and not looks_grouped):
        return False
    raise InputError(
        f"{name}, row {len(heading) + 1}, column 1: {body[0]!r} may be one number or two columns. "
        "Add a header such as 'cost' or 'label,cost', or write plain numbers such as 1234.5."
    )
