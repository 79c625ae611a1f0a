"""A table of answers, with a row for each secret and a column for each test."""

import os
from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from minimax import notices, resources
from minimax.errors import InputError, quoted, truth
from minimax.model.amounts import Number, is_infinite
from minimax.tables import doubts, meanings, numerals
from minimax.tables.amounts import CostTable, read_amounts
from minimax.tables.answer_layout import choose_sheet, lay_out
from minimax.tables.frame import is_frame
from minimax.tables.grid import NO_HEADER, Grid
from minimax.tables.roles import NONE, Roles, assign_roles
from minimax.tables.sheet import Cell
from minimax.tables.wording import counted, some

ADVICE = {
    "cost": "Give a cost such as 90, 1m30s or inf; or name a column that is no test as ignore=.",
    "weight": "Give a weight such as 3, 0.25 or 25%.",
}


@dataclass(frozen=True)
class Answers:
    """What `read_answers` found. Its lists are in the order of the secrets, or of the tests."""

    secrets: list[Hashable]
    tests: list[Hashable]
    answers: list[list[Hashable]]  # a row for each secret
    costs: CostTable | None
    prior: list[Number] | None
    goals: list[Hashable] | None
    reading: str
    name: str
    sought: str  # the heading of the goals, or else of the names; empty if there is none


@resources.collector_paused()
def read_answers(
    table: str | os.PathLike[str] | Any,
    *,
    prior: str | None = None,
    goal: str | None = None,
    ignore: Iterable[str] = (),
    names: str | int | None = None,
    header: int | bool | None = None,
    transpose: bool = False,
    unknown: str | Iterable[str] | None = None,
    blank: str | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
) -> Answers:
    """Read a table of answers from CSV, TSV, JSON or a workbook, or take it from a DataFrame.

    The first column names the secrets, and every other column is a test. A row called ``cost``
    gives the tests' costs, and a column called ``prior`` the secrets' weights. A cell such as
    ``?``, ``gold; brown`` or ``4.5-5.1`` becomes an `AnyOf`. Rows with one name are one goal.

    Parameters
    ----------
    prior, goal
        The columns of weights and of goals. With ``goal="none"``, rows with one name must be told
        apart like any others.
    ignore
        Columns to leave out.
    names
        The column of names, or ``"none"`` if there is none.
    header
        The number of the header's row, counting from 1, or False if there is no header.
    transpose
        Whether each column is a secret, and each row a test.
    unknown
        The words that mean "any answer", in place of the usual ones, or beside them if ``"usual"``
        is in the list. With ``"none"``, every cell is one answer as it stands, and so is a blank.
    blank
        The answer that a blank stands for, or ``"?"`` for any.
    sheet, encoding
        The sheet of a workbook with several tables, and the encoding of a text file.

    Returns
    -------
    Answers
        It has ``secrets``, ``tests``, ``answers``, ``costs``, ``prior`` and ``goals``, as
        `Game.from_tests` takes them; the last three are None if the table has none. Its ``reading``
        says what was read.

    Raises
    ------
    InputError
        With the row and column, for a row that is too short or too long, a missing or repeated
        name of a test, a spreadsheet's error, or a cost or weight that is missing or not a number.
        With the argument to give, if the header or the column of names is in doubt.
    """
    ignored = [ignore] if isinstance(ignore, str) else list(ignore)
    wanted = [str(name) for name in (prior, goal, names, *ignored) if name and name != NONE]
    conventions = meanings.Conventions.given(unknown, blank)
    is_turned = truth("transpose", transpose)
    grid = lay_out(choose_sheet(table, sheet, encoding), header, is_turned, wanted)
    if names is None and header is False and is_turned:  # the names would be in the header
        names = NONE
    roles = assign_roles(grid, names, prior, goal, ignored)
    columns = meanings.read_columns(grid, roles.tests, conventions)
    row_names = _row_names(grid, roles.names)
    repeated = [name for name, count in Counter(row_names).items() if count > 1]
    goals = row_names if repeated and goal is None else None
    if roles.goal is not None:
        goals = _goals(grid, roles.goal)
    costs = None if roles.cost_row is None else _costs(grid, roles.cost_row, roles.tests)
    weights = None if roles.prior is None else _weights(grid, roles.prior)

    if roles.names is not None:
        is_blank_explained = conventions.blank is not None
        doubts.check_rows_without_answers(grid, roles.names, columns, is_blank_explained)
        doubts.warn_of_row_like_costs(grid, roles.names, roles)
        if names is None and goals is not None:
            doubts.warn_of_names_like_a_test(grid, roles.names, row_names, goals)
    if costs is None:  # a column with a cost is surely a test
        for column in columns:
            doubts.warn_of_doubtful_test(grid, column)

    findings = [*_on_roles(grid, roles), *meanings.findings(grid, columns)]
    if repeated:
        treatment = "taken as goals" if goal is None else f"told apart by their {grid.row_word}s"
        findings.append(f"repeated names {treatment}: {some(list(map(quoted, repeated)))}")
    notices.notice(reading := grid.reading(*findings))
    return Answers(
        _made_distinct(grid, row_names),
        [_test_name(grid, test) for test in roles.tests],
        list(map(list, zip(*(column.answers() for column in columns), strict=True))),
        costs,
        weights,
        goals,
        reading,
        "diagnose" if is_frame(table) else Path(table).stem,
        next((grid.heading(k) for k in (roles.goal, roles.names) if k is not None), ""),
    )


def _on_roles(grid: Grid, roles: Roles) -> list[str]:
    """For the reading line: what was found where."""
    across, down = grid.row_word, grid.column_word
    source = grid.source(roles.names) + (", with no names" if roles.names is None else "")
    cost_row, prior = roles.cost_row, roles.prior
    return [
        f"{counted(len(grid.rows), 'secret')} from {source}",
        f"{counted(len(roles.tests), 'test')}: {some(list(map(grid.title, roles.tests)))}",
        f"no {across} of costs" if cost_row is None else f"costs in {grid.row_name(cost_row)}",
        f"no {down} for a prior" if prior is None else f"prior in {grid.column_name(prior)}",
        *([] if roles.goal is None else [f"goal in {grid.column_name(roles.goal)}"]),
    ]


# ---- Names


def _test_name(grid: Grid, column: int) -> Hashable:
    if grid.top == NO_HEADER:
        return grid.column_name(column)
    return getattr(grid.sheet.rows[grid.top][column], "value", grid.heading(column))


def _filled_cells(grid: Grid, column: int, problem_if_blank: str) -> list[str]:
    if "" in (texts := grid.cells(column)):
        raise grid.error(grid.rows[texts.index("")], column, problem_if_blank)
    grid.require_values(column, texts)
    return texts


def _row_names(grid: Grid, column: int | None) -> list[Hashable]:
    if column is None:
        return list(map(grid.row_name, grid.rows))
    problem = f"the {grid.row_word} has no name. If this is no column of names, give names=."
    texts = _filled_cells(grid, column, problem)
    grid.require_no_summary(column, texts)
    numbers = grid.own_numbers(column)
    return [numbers.get(text, text.replace("\N{NO-BREAK SPACE}", " ")) for text in texts]


def _made_distinct(grid: Grid, names: list[Hashable]) -> list[Hashable]:
    """The names, with the number of its row added to each that came before."""
    first_row = dict(zip(reversed(names), reversed(grid.rows), strict=True))
    return [
        name if first_row[name] == row else f"{name} ({grid.row_name(row)})"
        for name, row in zip(names, grid.rows, strict=True)
    ]


def _goals(grid: Grid, column: int) -> list[Hashable]:
    texts = _filled_cells(grid, column, "the goal is blank.")
    goal_of = meanings.as_they_stand(grid, column, dict.fromkeys(texts))
    return [goal_of[text] for text in texts]


# ---- Amounts


def _costs(grid: Grid, row: int, tests: Sequence[int]) -> CostTable:
    cells = [(row, test) for test in tests]
    return _amounts(grid, cells, [grid.text(*cell) for cell in cells], "cost")


def _weights(grid: Grid, column: int) -> list[Number]:
    cells, texts = [(row, column) for row in grid.rows], grid.cells(column)
    are_percentages = [text.endswith("%") for text in texts]
    if any(are_percentages) and not all(are_percentages) and all(texts):
        problem = "some weights are percentages and some are not. Write them all in one way."
        raise grid.error(*cells[are_percentages.index(False)], problem)
    weights = _amounts(grid, cells, [text.removesuffix("%").strip() for text in texts], "weight")
    for cell, text, weight in zip(cells, texts, weights, strict=True):
        if is_infinite(weight) or numerals.are_durations([text]):
            raise grid.error(*cell, f"the weight {quoted(text)} is no plain number.")
    return list(weights)


def _amounts(grid: Grid, cells: list[Cell], texts: list[str], noun: str) -> CostTable:
    def error(index: int, problem: str) -> InputError:
        return grid.error(*cells[index], problem)

    for cell in cells:
        grid.require_value(*cell)
    amounts, notes = read_amounts(texts, grid.sheet.delimiter, error, noun, ADVICE[noun])
    grid.notes += notes
    for index, amount in enumerate(amounts):
        if amount < 0:
            raise error(index, f"the {noun} is negative.")
    return amounts
