"""Doubts about a table of answers that its cells can't settle, such as what a column is for."""

import re
from collections.abc import Hashable

from minimax import notices
from minimax.errors import quoted
from minimax.tables import numerals
from minimax.tables.grid import Grid, loosely
from minimax.tables.meanings import Column
from minimax.tables.ranges import is_quantity
from minimax.tables.roles import LIKE_COSTS, Roles, rows_of_numbers

# Maps a pattern for a column's name to what such a column probably holds, and to the argument of
# read_answers that says so.
LIKENESSES = {
    r"priors?\b.*|prob(ability|abilities)?|likelihood|frequency|freq|odds": ("a prior", "prior"),
    r"repairs?|fix(es)?|remed(y|ies)|cure|action|solution|treatment": ("a goal", "goal"),
    r"(.* )?(id|notes?|comments?|description|remarks?)|name|no\.?|#": ("an identifier", "ignore"),
    r"costs?|prices?": ("amounts to pay, which belong in a row", "ignore"),
}


def check_rows_without_answers(
    grid: Grid, names_at: int, columns: list[Column], is_blank_explained: bool
) -> None:
    """A row of blanks may be a heading. Among ticks it may also be a secret that shows nothing."""
    if len(columns) < 2 or is_blank_explained or not all("" in own.meanings for own in columns):
        return
    for index, row in enumerate(grid.rows):
        if any(column.cells[index] for column in columns):
            continue
        name = quoted(grid.text(row, names_at))
        advice = "If it is a heading or a note, remove it; if not, say what blanks mean with blank="
        if all(column.varies("") for column in columns):
            raise grid.error(row, names_at, f"{name} has no answers. {advice}.")
        notices.warn(
            f"{grid.row_name(row).capitalize()}, {name}, has no answers, but is used as a secret. "
            f"{advice}."
        )
        return


def warn_of_row_like_costs(grid: Grid, names_at: int, roles: Roles) -> None:
    if roles.cost_row is not None or not (numeric := rows_of_numbers(grid, roles.tests)):
        return
    if len(numeric) == 1:
        others = [row for row in grid.rows if row not in numeric]
        are_readings = all(any(map(is_quantity, grid.cells(k, others))) for k in roles.tests)
        doubted = numeric if len(others) > 1 and not are_readings else []
    else:
        ends = grid.rows[0], grid.rows[-1]
        doubted = [row for row in ends if LIKE_COSTS.fullmatch(loosely(grid.text(row, names_at)))]
    for row in doubted:
        notices.warn(
            f"{grid.row_name(row).capitalize()}, {quoted(grid.text(row, names_at))}, looks like "
            "the tests' costs, but is used as a secret. If it holds costs, call it 'cost' and give "
            "each cell its unit, as in 5m."
        )


def warn_of_names_like_a_test(
    grid: Grid, names_at: int, names: list[Hashable], goals: list[Hashable]
) -> None:
    distinct = len(set(names))
    if 2 * distinct <= len(names) and len(set(zip(names, goals, strict=True))) > distinct:
        notices.warn(
            f"The {grid.column_name(names_at)} looks like a test, since its cells repeat, but is "
            "used as the names. If it is a test, give names='none'."
        )


def warn_of_doubtful_test(grid: Grid, column: Column) -> None:
    if likeness := _likeness(grid.heading(column.index), column):
        notices.warn(
            f"The {grid.column_name(column.index)} looks like {likeness[0]}, but is used as a "
            f"test. If it is no test, give {likeness[1]}={grid.title(column.index)}."
        )


def _likeness(name: str, column: Column) -> tuple[str, str] | None:
    """If the column does not look like a test: what it looks like, and the argument to suggest."""
    for pattern, likeness in LIKENESSES.items():
        if re.fullmatch(pattern, loosely(name)):
            return likeness
    if column.kind_of_ranges or column.count_varying():
        return None
    texts = {text: text.removesuffix("%").replace(",", ".") for text in column.meanings}
    if len(texts) > 2 and all(map(numerals.DECIMAL.fullmatch, texts.values())):
        total = sum(float(texts[cell]) for cell in column.cells)
        # Numbers that add up to about 1 or 100 are probably chances.
        if any(abs(total / whole - 1) < 0.011 for whole in (1, 100)):
            return "a prior", "prior"
    is_unique = len(set(column.meanings.values())) == len(column.cells) > 3
    return ("an identifier", "ignore") if is_unique else None
