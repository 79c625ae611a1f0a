"""The rows of a file, whatever its format."""

import io
import os
import re
import sys
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeAlias

from minimax.errors import InputError, TooLarge, quoted

Cell: TypeAlias = tuple[int, int]  # a row and a column, counting from 0

LIMITS = {"MB": 256, "MB unpacked": 1024, "rows": 5_000_100, "cells": 50_000_000}
SAMPLE = 200  # how many rows are examined to guess the delimiter or the layout
BLANK = "(blank)"  # marks a cell that is present but empty, so that its row isn't skipped
UNCOMPUTED = "#UNCOMPUTED!"  # a workbook's formula whose result is not in the file
NO_RESULT = "#NO RESULT!"  # a formula that was never computed, or that gave an empty text
# The errors of spreadsheets, in several languages: #REF!, #DIV/0!, #¿NOMBRE?, #N/A, Err:502.
ERROR = re.compile(r"#[¡¿]?[^\W\d_a-z][^\Wa-z]*(?:[/ .][^\Wa-z]+)*[!?]|#(?:\w/\w|NV)|Err:\d{3}")
FORMULA_PROBLEMS = {
    UNCOMPUTED: "the formula was never computed. Open the workbook in a spreadsheet, recalculate "
    "and save it, or write values in place of formulas.",
    NO_RESULT: "the formula was never computed, or its result is empty; an .xls file doesn't say "
    "which. Open the workbook in a spreadsheet and save it as .xlsx.",
}


@dataclass
class Sheet:
    """Rows of text. Empty ones are kept, so that a row's index gives its number."""

    name: str
    rows: list[list[str]]
    delimiter: str | None = None
    has_header: bool | None = None  # None if that must be guessed from the cells
    encoding: str | None = None  # None for a workbook
    unused_keys: list[str] = field(default_factory=list)  # keys of a JSON file that were skipped
    tab: str = ""  # the sheet's name in a workbook
    # A workbook's merged ranges, each as its top-left and bottom-right cell.
    merged: list[tuple[Cell, Cell]] = field(default_factory=list)
    has_own_numbers: bool = False  # whether cells may be of the class `OwnNumber`
    # For JSON that is an object of objects, whose outer keys may name the rows or the columns.
    may_be_sideways: bool = False
    has_keys_as_columns: bool = False  # for JSON that is an object of lists
    is_compact: bool = False  # whether that JSON has no spaces, as pandas writes it


class OwnNumber(str):
    """The text of a number or truth value in a DataFrame, which remembers that ``value``."""

    value: int | float


def as_error(text: str) -> str:
    """The text of a cell that a workbook marks as an error, in a form that `failure` knows."""
    return text if ERROR.fullmatch(text) else "#ERROR!"


def failure(text: str) -> str | None:
    """What to tell the user, if a cell holds an error or a formula in place of a value."""
    if not ERROR.fullmatch(text):
        return None
    problem = f"{quoted(text)} is no value, but a spreadsheet's error. Mend the cell's formula."
    return FORMULA_PROBLEMS.get(text, problem)


def read_bytes(path: str | os.PathLike[str]) -> tuple[str, bytes]:
    """A name for messages, and the content. ``-`` is standard input."""
    name = "standard input" if path == "-" else os.fspath(path)
    too_many = (LIMITS["MB"] << 20) + 1
    try:
        if path != "-":
            with Path(path).expanduser().open("rb") as file:
                content = file.read(too_many)
        elif sys.stdin is None or sys.stdin.closed or getattr(sys.stdin, "name", "") == os.devnull:
            raise InputError("Can't read standard input: it is closed.")
        else:
            stream = getattr(sys.stdin, "buffer", None) or io.BytesIO(sys.stdin.read().encode())
            content = stream.read(too_many)
    except OSError as error:
        raise InputError(f"Can't read {name}: {error.strerror}.") from error
    check_size(name, len(content) / 2**20, "MB")
    return name, content


def check_size(name: str, size: float, unit: str) -> None:
    if size > LIMITS[unit]:
        raise TooLarge(f"{name} has over {LIMITS[unit]:,} {unit}, the limit for a table.")
