"""A game in normal form: one player picks a row, and at the same time the other picks a column."""

import reprlib
from collections.abc import Hashable, Iterator, Mapping, Set
from dataclasses import dataclass
from os import PathLike
from typing import Any

from minimax import Both, Game, InputError, Next, Number, as_number, read_matrix

START, END = "start", "end"


@dataclass(frozen=True)
class Matrix:
    rows: tuple[Hashable, ...]
    columns: tuple[Hashable, ...]
    gains: tuple[tuple[Number, ...], ...]

    def moves(self, state: str) -> Iterator[tuple[Both, Next]]:
        for row, gains in zip(self.rows, self.gains, strict=True) if state == START else ():
            for column, gain in zip(self.columns, gains, strict=True):
                yield Both(row, column), Next(END, cost=gain)


def matrix(
    table: str | PathLike[str] | Any,
    *,
    header: bool | None = None,
    names: bool | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
) -> Game:
    """One player picks a row and the other a column, at once; the first gains that entry.

    The second player loses as much. Solve it with ``equilibrium``.

    Parameters
    ----------
    table
        A CSV, TSV or JSON file, a workbook or a DataFrame, whose labels name the moves; a mapping
        from each row's name to a mapping by column; or rows of numbers, such as an array, whose
        moves are their indices.
    header, names
        Whether a file's first row names the columns, and its first column the rows, where the cells
        leave that in doubt.
    sheet
        The sheet to read, of a workbook with several tables.
    encoding
        The encoding of a text file, if it is detected wrongly.

    Examples
    --------
    >>> import minimax
    >>> found = minimax.equilibrium(matrix([[3, -1], [-2, 1]]))
    >>> found.value, found.chances()
    (Fraction(1, 7), {0: Fraction(3, 7), 1: Fraction(4, 7)})
    """
    name = "matrix"
    if isinstance(table, str | PathLike) or _has_text(table):
        found = read_matrix(table, header=header, names=names, sheet=sheet, encoding=encoding)
        rows, columns, gains, name = found.rows, found.columns, found.gains, found.name
    elif {header, names, sheet, encoding} != {None}:
        raise InputError("header, names, sheet and encoding are for a file.")
    else:
        rows, columns, gains = _labelled(table)
    for kind, labels in ("row", rows), ("column", columns):
        if not labels or len(set(labels)) < len(labels):
            raise InputError(f"A matrix needs at least one {kind}, and each a name of its own.")
    numbers = tuple(_numbers(row, own, columns) for row, own in zip(rows, gains, strict=True))
    rules = Matrix(tuple(rows), tuple(columns), numbers)
    return Game.from_moves(START, rules.moves, players=2, describe=lambda state: "", name=name)


def _has_text(table: Any) -> bool:
    """Whether it is a DataFrame that holds text, such as names in its first column."""
    cells = (
        table.select_dtypes(exclude="number").to_numpy().flat
        if hasattr(table, "itertuples")
        else ()
    )
    return any(isinstance(cell, str) for cell in cells)


def _labelled(table: Any) -> tuple[list[Hashable], list[Hashable], list[Any]]:
    if hasattr(table, "itertuples"):
        return table.index.tolist(), table.columns.tolist(), list(table.itertuples(index=False))
    rows, gains = _keys_and_items(table)
    columns, _ = _keys_and_items(gains[0]) if gains else ([], [])
    return rows, columns, gains


def _keys_and_items(given: Any) -> tuple[list[Hashable], list[Any]]:
    if isinstance(given, Mapping):
        return list(given), list(given.values())
    items = given.tolist() if hasattr(given, "tolist") else given
    if isinstance(items, str | bytes | Set) or not hasattr(items, "__iter__"):
        raise InputError(
            "table must be rows of numbers, such as [[3, -1], [-2, 1]], a DataFrame or a file's "
            f"path, but has {reprlib.repr(given)}."
        )
    items = list(items)
    return list(range(len(items))), items


def _numbers(row: Hashable, given: Any, columns: list[Hashable]) -> tuple[Number, ...]:
    keys, gains = _keys_and_items(given)
    if len(keys) != len(columns) or (isinstance(given, Mapping) and set(keys) != set(columns)):
        raise InputError(f"The row {row!r} needs a gain for each of {reprlib.repr(columns)}.")
    gains = [given[column] for column in columns] if isinstance(given, Mapping) else gains
    return tuple(
        gain
        if type(gain) is int
        else as_number(gain, f"The gain in row {row!r}, column {column!r}")
        for column, gain in zip(columns, gains, strict=True)
    )
