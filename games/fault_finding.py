"""Finding a fault by the cheapest checks, from a table of what each fault would show."""

import re
from collections.abc import Callable, Hashable, Mapping, Sequence
from os import PathLike
from typing import Any, Literal

from minimax import Game, Prices, Words, read_answers


def diagnose(
    table: str | PathLike[str] | Any,
    *,
    costs: Prices | None = None,
    prior: str | Prices | None = None,
    goal: str | Mapping[Any, Hashable] | Callable[[Any], Hashable] | None = None,
    first: str | None = None,
    at_most: int | None = None,
    ignore: Sequence[str] = (),
    names: str | int | None = None,
    header: int | bool | None = None,
    transpose: bool = False,
    unknown: Literal["none"] | str | Sequence[str] | None = None,
    blank: str | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
) -> Game:
    """Find a fault by tests, from a table with a row for each fault and a column for each test.

    The first column names the faults. A row called ``cost`` holds each test's cost, as a number or
    a duration, and a column called ``prior`` how likely each fault is. With a prior the value is
    the mean cost, and without one the worst case. A cell such as ``?``, ``gold; brown`` or
    ``4.5-5.1`` may give any of several answers, and the plan is right whichever it gives.

    Parameters
    ----------
    table
        A CSV, TSV or JSON file, a workbook, or a pandas DataFrame.
    costs
        Replaces the table's costs: a number, or a sequence, mapping or function with one per test.
        If no costs are given here or in the table, every test costs 1.
    prior
        ``"uniform"``, the name of a column, or a weight for each fault. ``"none"`` asks for the
        worst case although the table has a prior.
    goal
        The name of a column, such as the repair. The search ends once that is known. Without it,
        rows with one name are one fault; ``"none"`` tells them apart too.
    first
        The test to open with.
    at_most
        The most tests that any fault may need. The plan is the best one within that limit.
    ignore
        The names of columns that are not tests, such as notes. If the first is among them, the
        next one names the faults.
    names
        The column that names the faults, or ``"none"`` if there is none.
    header
        The number of the header's row, counting from 1, or false if there is no header.
    transpose
        Whether each column is a fault, and each row a test.
    unknown
        The words that mean "any answer", in place of ``?``, ``variable`` and the like, or beside
        them if ``"usual"`` is in the list. With ``"none"``, every cell is one answer as it stands.
    blank
        The answer that a blank stands for, or ``"?"`` for any.
    sheet
        The sheet to read, of a workbook with several tables.
    encoding
        The encoding of a text file, if it is detected wrongly.
    """
    is_column = isinstance(prior, str) and prior not in ("uniform", "none")
    found = read_answers(
        table,
        prior=str(prior) if is_column else None,
        goal=goal if goal is None or isinstance(goal, str) else "none",
        ignore=ignore,
        names=names,
        header=header,
        transpose=transpose,
        unknown=unknown,
        blank=blank,
        sheet=sheet,
        encoding=encoding,
    )
    weights: Any = found.prior if is_column or prior is None else prior
    if costs is None:
        costs = found.costs or 1
    return Game.from_tests(
        found.secrets,
        found.tests,
        found.answers,
        costs=costs,
        prior=None if isinstance(weights, str) and weights == "none" else weights,
        goal=found.goals if goal is None or isinstance(goal, str) else goal,
        first=next((test for test in found.tests if _same(test, first)), first),
        at_most=at_most,
        name=found.name,
        words=Words(secret=_noun(found.sought) if goal is None or isinstance(goal, str) else None),
    )


def _noun(heading: str) -> str:
    """What the table calls that which is to be found, if its heading can stand in a sentence."""
    if not re.fullmatch(r"[^\W\d]+( [^\W\d]+){0,2}", noun := heading.replace("_", " ")):
        return "fault"
    return noun.lower() if noun[1:].islower() or noun.istitle() else noun


def _same(name: object, other: object) -> bool:
    return other is not None and str(name).strip().casefold() == str(other).strip().casefold()
