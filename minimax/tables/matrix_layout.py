"""Find the gains of a matrix in a sheet, and the names of its rows and columns."""

import re

from minimax.errors import InputError, quoted
from minimax.tables import numerals
from minimax.tables.gains import ADVICE, is_gain
from minimax.tables.grid import NO_HEADER, UNNAMED, Grid
from minimax.tables.sheet import BLANK, Sheet

RULE = re.compile(r"[-:=+ ]*(--|==)[-:=+ ]*|```\w*")  # the lines that Markdown sets in a table
CORNER = re.compile(rf"{UNNAMED.pattern}|(?!#|[nN]/[aA]$).*(\\|/| vs\.? ).*")


def lay_out(sheet: Sheet, header: bool | None, names: bool | None) -> tuple[Grid, int | None]:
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
    is_corner = bool(heads and grid.rows[1:] and CORNER.fullmatch(corner) and not is_gain(corner))
    if header is None and not (corner or sheet.has_header):
        _require_numbers_like_names(grid, heads)
    if header is None:
        header = bool(sheet.has_header or is_corner or not any(map(is_gain, heads or [corner])))
        if not header:
            _require_plain_first_row(grid, corner, heads)
        elif is_gain(corner) and not sheet.has_header:
            problem = (
                f"{quoted(heads[0])} is no number. If this row names the columns, give header=true."
            )
            raise grid.error(first, grid.columns[1], problem)
    if header:
        grid.top, grid.rows = first, grid.rows[1:]
        grid.fill_merged_cells()
    if names is None:
        has_text = not all(map(is_gain, filter(None, grid.cells(left))))
        is_mostly_text = 2 * sum(map(is_gain, grid.cells(left))) <= len(grid.rows)
        is_above_numbers = header and not is_gain(corner) and heads and all(map(is_gain, heads))
        names = bool((header and is_corner) or is_above_numbers or (has_text and is_mostly_text))
        if header and heads and not names:
            _require_plain_first_column(grid)
    if not (grid.rows and grid.columns[names:]):
        raise InputError(f"{sheet.name} has names, but no gains. {ADVICE}")
    if names and header and corner and all(heads[:-1]) and not heads[-1]:
        sheet.rows[first].insert(left, "")  # the header has no cell above the names
    return grid, grid.columns.pop(0) if names else None


def _without_titles(grid: Grid, filled: dict[int, list[int]]) -> list[int]:
    """The rows from the header on, and without any notes below the last row that has a gain."""
    rows = grid.rows

    def gains_in(row: int) -> int:
        return sum(is_gain(grid.text(row, column)) for column in filled[row])

    def is_comment(row: int) -> bool:
        return grid.text(row, filled[row][0]).startswith("# ")

    def is_remark(row: int) -> bool:
        return is_comment(row) or 2 * gains_in(row) < len(filled[row])

    body = next((k for k, row in enumerate(rows) if not is_remark(row)), None)
    if body is None:
        return []
    width, end = len(filled[rows[body]]), len(rows)
    while end > body + 1 and is_remark(rows[end - 1]) and rows[end - 1] > rows[end - 2] + 1:
        end -= 1  # a note stands apart; any other row is kept, and its cells must be gains
    wide = [k for k in range(body) if len(filled[rows[k]]) >= max(width - 1, min(width, 2))]
    top = wide[-1] if wide else body
    while top - 1 in wide and rows[top - 1] == rows[top] - 1 and not is_comment(rows[top - 1]):
        top -= 1  # so that a first row without gains is refused, and not taken for the header
    return rows[top:end]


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
    if below and not is_gain(corner):
        is_counting = heads in ([str(k + n) for k in range(len(heads))] for n in (0, 1))
        if all(map(is_gain, below)) or (is_counting and heads[1:]):
            raise grid.error(first, grid.columns[0], f"this row may be a header. {advice}")
    elif [corner, *heads] == list(map(str, range(len(heads) + 1))) and below:
        is_square_without = len(below) == len(heads) + 1
        if is_square_without or (heads[1:] and len(below) != len(heads)):
            problem = "this row counts from 0, as pandas' header does."
            raise grid.error(first, grid.columns[0], f"{problem} {advice}")


def _require_plain_first_column(grid: Grid) -> None:
    """Below a header, refuse a first column of numbers that may be the names of the rows."""
    texts = grid.cells(grid.columns[0])
    numbers = list(map(int, texts)) if all(re.fullmatch(r"\d{1,9}", text) for text in texts) else []
    is_counting = numbers in (list(range(n, n + len(texts))) for n in (0, 1))
    is_square_without = len(grid.columns) == len(texts) + 1 and numbers == sorted(set(numbers))
    if numbers[1:] and (is_counting or is_square_without):
        problem = "this column may name the rows. Give names=true if so, or else names=false."
        raise grid.error(grid.rows[0], grid.columns[0], problem)
