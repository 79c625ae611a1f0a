"""CSV, TSV and plain lists, in the encodings and dialects that people save them in."""

import csv
import io
import itertools
import re
from collections import Counter

from minimax.errors import InputError, quoted
from minimax.tables.numerals import is_number
from minimax.tables.sheet import BLANK, SAMPLE, Sheet, check_size

UTFS = "ascii utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 utf-32-le utf-32-be"
CODE_PAGES = "cp1250 cp1251 cp1252 cp1253 cp1254 cp1255 cp1256 cp874 cp932 cp949 cp950 gb18030"
ENCODINGS = f"{UTFS} {CODE_PAGES}".split()
QUOTED = re.compile(r"""  "[^"\n]*"  |  '[^'\n]*'  """, re.VERBOSE)


def decode(name: str, content: bytes, encoding: str | None) -> tuple[str, str]:
    """The text and its encoding, which is detected unless it is given."""
    import chardet

    advice = "Name its encoding, as in --encoding utf-8, or save it as CSV in UTF-8."
    if encoding is None:
        whole = content.removesuffix(b"\x1a")  # the end of a file, as DOS marks it
        found = chardet.detect(whole, max_bytes=len(whole) + 1, include_encodings=ENCODINGS)
        if (encoding := found["encoding"]) is None:
            raise InputError(f"{name} is not text that can be read. {advice}")
    try:
        text = content.decode(encoding)
    except (LookupError, ValueError) as error:
        raise InputError(f"{name} can't be read as {encoding}: {error}. {advice}") from error
    if "\0" in text:
        raise InputError(f"{name} can't be read as {encoding}: it holds NUL. {advice}")
    return text.lstrip("\ufeff").removesuffix("\x1a"), encoding


def names_in(text: str) -> list[str]:
    """The lines of a text, or its items if it is a list of quoted names, as in a program."""
    items = [item[1:-1] for item in QUOTED.findall(text)]
    between = "".join(QUOTED.sub("q", text).split())
    is_list = re.fullmatch(r"q(,q)+,?|[\[({]q(,q)*,?[\])}];?", between)
    return items if is_list and between.count("q") == len(items) else text.splitlines()


def text_sheet(name: str, text: str, holds_words: bool) -> Sheet:
    check_size(name, max(text.count("\n"), text.count("\r")), "rows")
    lines = io.StringIO(text, newline=None).readlines()
    sample = [line.strip("\n") for line in itertools.islice(filter(str.strip, lines), SAMPLE)]
    declared = re.fullmatch(r'"?sep=(.)"?', sample[0]) if sample else None
    guess = _delimiter_of_words if holds_words else _delimiter_of_numbers
    delimiter = declared[1] if declared else guess(name, sample)
    if delimiter is None:
        lines = [BLANK if line.strip() == '""' else line for line in lines]
    rows = _rows(name, lines, delimiter)
    if len(rows) < len(lines):  # a cell spans lines, so a stray quote may have swallowed rows
        _rows(name, lines, delimiter, strict=True)
    if declared:
        rows[0] = []
    if delimiter == " ":  # the mark of a comment is no cell, as in the header "# build seconds"
        for row in itertools.takewhile(lambda row: row[:1] in ([], ["#"]), rows):
            if row[1:] and not any(map(is_number, row)):
                row[:2] = [f"# {row[1]}"]
    lead = list(itertools.islice((row for row in rows if "".join(row).strip()), SAMPLE))
    is_one_line = len(lead) == 1 and not holds_words
    if is_one_line and is_number((cells := [c for c in lead[0] if c.strip()])[0].strip()):
        rows = [[cell.strip() or BLANK] for cell in lead[0][: len(cells)]]  # a list on one line
    elif len(lead) > 1 and _header_lacks_corner(lead, delimiter, sample):
        lead[0].insert(0, "")
    return Sheet(name, rows, delimiter)


def _rows(name: str, lines: list[str], mark: str | None, strict: bool = False) -> list[list[str]]:
    if mark == " ":
        lines = [" ".join(line.split()) for line in lines]
    rows: list[list[str]] = []
    try:
        rows += csv.reader(lines, delimiter=mark or "\0", skipinitialspace=True, strict=strict)
    except csv.Error as error:
        raise InputError(f"{name}, row {len(rows) + 1}: {error}. Is a quote unclosed?") from error
    return rows


def _delimiter_of_numbers(name: str, sample: list[str]) -> str | None:
    """The separator that splits most lines with a digit, or None for one value on each line."""
    lines = [line for line in sample if re.search(r"\d", line)] or sample
    heading = next((line for line in sample if re.search("[\t;|,]", line)), "")
    for delimiter in "\t;|, ":
        rows = [row for line in lines for row in _rows(name, [line[:10_000]], delimiter) if row[1:]]
        if 2 * len(rows) >= len(lines) > 0:
            if delimiter in ", " and _is_one_number_a_line(name, sample, delimiter):
                return None
            has_costs = any(is_number(cell.strip()) for row in rows for cell in row)
            if has_costs or (delimiter != " " and delimiter in heading):
                return delimiter
    return None


def _delimiter_of_words(name: str, sample: list[str]) -> str | None:
    """The separator that splits most lines into the same number of cells.

    The others may occur within cells, as in ``gold; brown``, but hardly as often in every line.
    """

    def agreement(delimiter: str) -> int:
        widths = (len(row) for line in sample for row in _rows(name, [line], delimiter))
        return max(Counter(width for width in widths if width > 1).values(), default=0)

    best = max("\t;,|", key=agreement)
    is_by_spaces = 2 * agreement(best) < len(sample) and agreement(" ") > 2 * agreement(best)
    return " " if is_by_spaces else best


def _header_lacks_corner(rows: list[list[str]], delimiter: str | None, lines: list[str]) -> bool:
    """Whether the header is one cell short, as R writes it: no cell above the row names.

    The row names must be quoted or be whole numbers.
    """
    header, *body = rows
    is_quoted = all(line.startswith('"') for line in lines)
    is_numbered = len(header) > 1 and delimiter != "," and all(row[0].isdecimal() for row in body)
    is_short = all(len(row) == len(header) + 1 and row[-1] for row in body)
    is_wide = len(header) > 1  # and so is no title
    heads_costs = any(map(is_number, body[0])) and not any(map(is_number, header))
    return is_short and ((heads_costs and is_numbered) or (is_quoted and (heads_costs or is_wide)))


def _is_one_number_a_line(name: str, sample: list[str], delimiter: str) -> bool:
    """Whether lines such as ``1,5`` are each one number, not two columns. Raise if unclear."""
    lines = [line.strip() for line in sample]
    heading = list(itertools.takewhile(lambda line: not is_number(line), lines))
    body = lines[len(heading) :]
    if not body or not all(map(is_number, body)) or any(line.endswith(",") for line in body):
        return False
    if any(re.search("[a-z]", line) for line in body) and delimiter == " ":
        return not (heading and heading[-1][0].isdigit())  # "1m 30s", but not "30 d" below "1 c"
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
    if is_numbering or (firsts == sorted(set(firsts)) and not looks_grouped):
        return False
    raise InputError(
        f"{name}, row {len(heading) + 1}, column 1: {quoted(body[0])} may be one number or two "
        "columns. Add a header such as 'cost' or 'label,cost', or write plain numbers such as "
        "1234.5."
    )
