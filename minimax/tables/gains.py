"""Read the cells of a matrix as the row player's gains."""

import re
from fractions import Fraction

from minimax.errors import InputError, quoted
from minimax.model.amounts import Number, add, agree, is_infinite
from minimax.tables import numerals
from minimax.tables.amounts import read_amounts
from minimax.tables.grid import Grid
from minimax.tables.sheet import Cell

FRACTION = re.compile(r"([+\-−]?\d+) ?/ ?(0*[1-9]\d{0,999})")
PAIR = re.compile(r"[(\[]? *([^\s,;|()\[\]]+) *[,;|] *([^\s,;|()\[\]]+) *[)\]]?")
ADVICE = "Give the row player's gain, such as 3, -1.5 or 1/3."


def is_gain(text: str) -> bool:
    return _is_single(text) or bool(
        (pair := PAIR.fullmatch(text)) and all(map(_is_single, pair.groups()))
    )


def _is_single(text: str) -> bool:
    return numerals.is_number(_bare(text)) or bool(FRACTION.fullmatch(text))


def _bare(text: str) -> str:
    """Without a percent sign, and with the dash that word processors set as a minus."""
    return text.removesuffix("%").strip().replace("–", "-")


def read_gains(grid: Grid) -> list[list[Number]]:
    cells = [(row, column) for column in grid.columns for row in grid.rows]
    texts: list[str] = []
    for column in grid.columns:
        grid.require_values(column, own := grid.cells(column))
        texts += own
    # "1,5" is a number with a decimal comma, unless other cells can only be pairs.
    if any(PAIR.fullmatch(text) and not _is_single(text) and is_gain(text) for text in set(texts)):
        gains = _first_of_pairs(grid, cells, texts)
    else:
        _require_sure_commas(grid, cells[0], texts)
        gains = _numbers(grid, cells, texts)
    return [gains[row :: len(grid.rows)] for row in range(len(grid.rows))]


def _require_sure_commas(grid: Grid, first: Cell, texts: list[str]) -> None:
    """Textbooks write a pair of gains as 3,1. Only semicolons between cells speak for decimals."""
    if not all(re.fullmatch(r"[+\-−–]?\d+,(0|[1-9]\d*)", text) for text in texts):
        return
    if grid.sheet.delimiter != ";" and not all(text.startswith("0,") for text in texts):
        own, other = texts[0].split(",")
        problem = f"{quoted(texts[0])} is ambiguous. Write ({own}, {other}) or {own}.{other}."
        raise grid.error(*first, problem)
    grid.notes.append("commas taken as decimal marks")


def _first_of_pairs(grid: Grid, cells: list[Cell], texts: list[str]) -> list[Number]:
    halves = []
    for cell, text in zip(cells, texts, strict=True):
        if not (pair := PAIR.fullmatch(text)):
            raise grid.error(*cell, f"{quoted(text)} is no pair of gains, as other cells are.")
        halves.append(pair.groups())
    own, other = (_numbers(grid, cells, list(side)) for side in zip(*halves, strict=True))
    for cell, text, total in zip(cells, texts, map(add, own, other), strict=True):
        if not agree(total, add(own[0], other[0])):
            raise grid.error(
                *cell,
                f"{quoted(text)} has another sum than {quoted(texts[0])}. Only games in which one "
                "player's gain is the other's loss are solved.",
            )
    grid.notes.append("the first of each pair taken as the row player's gain")
    return own


def _numbers(grid: Grid, cells: list[Cell], texts: list[str]) -> list[Number]:
    def error(index: int, problem: str) -> InputError:
        return grid.error(*cells[index], problem)

    ratios = [FRACTION.fullmatch(text) if "/" in text else None for text in texts]
    tops = [ratio[1] if ratio else _bare(text) for ratio, text in zip(ratios, texts, strict=True)]
    amounts, notes = read_amounts(tops, grid.sheet.delimiter, error, "gain", ADVICE)
    grid.notes += notes + ["durations taken in seconds"] * amounts.is_timed
    numbers = list(amounts)
    for index, (number, ratio, text) in enumerate(zip(amounts, ratios, texts, strict=True)):
        if is_infinite(number):
            raise error(index, "the gain is infinite. Give a large number.")
        if ratio or text.endswith("%"):
            numbers[index] = Fraction(number) / (int(ratio[2]) if ratio else 100)
    return numbers
