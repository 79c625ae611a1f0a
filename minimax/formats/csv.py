"""The table and the options as CSV."""

import io
import re
from collections.abc import Collection, Iterable, Sequence
from typing import Any

from minimax import notices, resources
from minimax.model.amounts import Number, show
from minimax.model.labels import text_of
from minimax.views.cells import ABSENT, Cells
from minimax.views.limits import watched
from minimax.views.options import build_options
from minimax.views.subject import Subject
from minimax.views.table import cells_of
from minimax.words.lines import visible

# Text that a spreadsheet would take for a formula is escaped with a leading '. So is text that
# starts with ', so that a reader can always strip exactly one.
FORMULA = re.compile(r"\s*[=+@'-]")
# Python's csv module quotes only for its own separator, but a spreadsheet may split at others.
NEEDS_QUOTES = re.compile(r'[,;|"]')


def write_table_csv(subject: Subject) -> bytes:
    return cells_as_csv(cells := cells_of(subject), cells.selected(subject.layout.where))


@resources.collector_paused()
def cells_as_csv(cells: Cells, indices: Sequence[int]) -> bytes:
    """A column for each field, and one more for any states of another shape."""
    columns = list(cells.fields.values())
    if len(indices) < cells.count:
        columns = [[column[index] for index in indices] for column in columns]
    if any(entry is ABSENT for entry in columns[0]):
        others = zip(indices, columns[0], strict=True)
        columns.append([cells.state(index) if e is ABSENT else ABSENT for index, e in others])
    names = _headings(
        cells.fields, [*["state"] * (len(columns) > len(cells.fields)), "value", "move"]
    )
    columns += cells.values(indices), cells.moves(indices)
    rows = map(",".join, zip(*map(_column, watched(columns)), strict=True))
    return "\n".join([",".join(map(as_field, names)), *rows, ""]).encode()


def _headings(fields: Collection[str], ours: list[str]) -> list[str]:
    names: list[str] = []
    for field in fields:
        name = re.sub(r"\[(\d+)]", r"_\1", field)
        while name in ours or name in names or (name != field and name in fields):
            name = f"state_{name}"
        names.append(name)
    return names + ours


def _column(entries: Sequence[Any]) -> Iterable[str]:
    kinds = set(map(type, entries))
    if kinds == {float}:
        return map(repr, entries)
    # Each distinct entry is written once, unless it might equal one of another type, as 1 does 1.0.
    is_safe = len(kinds - {str, type(None)}) <= 1 and kinds <= {int, bool, str, type(None)}
    return map({e: as_field(e) for e in set(entries)}.__getitem__ if is_safe else as_field, entries)


def write_options_csv(subject: Subject) -> bytes:
    """Write a row for each answer. A move that is forbidden or leaves no part gets a single row."""
    options = build_options(subject)
    if options.is_sampled:
        notices.warn(
            f"The file has a sample of {len(options.weighed)} of the {options.offered:,} moves. "
            "In Python, options() weighs them all."
        )
    rows: list[Sequence[str]] = [("move", "label", "answer", "total", "worth")]
    for move, worth, totals in options.weighed:
        label = subject.narrator.move(subject.root, move)
        for answer, total in totals.items() or [("", None)]:
            rows.append(
                [
                    own_field(move),
                    as_field(label),
                    own_field(answer),
                    as_field(total),
                    as_field(worth),
                ]
            )
    return as_csv(rows)


def own_field(value: object) -> str:
    """The cell for a move or an answer.

    Either may be None, which must not look like an empty cell.
    """
    return as_field("None" if value is None else value)


def as_field(value: object) -> str:
    """Numbers exactly, and text so that no spreadsheet splits it or takes it for a formula."""
    if value is None or value is ABSENT:
        return ""
    if type(value) is int and value.bit_length() < 64:
        return str(value)
    if isinstance(value, Number) and not isinstance(value, bool):
        return repr(value) if isinstance(value, float) else show(value)
    text = visible(text_of(value))  # which leaves no tab or line break
    if FORMULA.match(text):
        text = f"'{text}"
    return '"{}"'.format(text.replace('"', '""')) if NEEDS_QUOTES.search(text) else text


def as_csv(rows: Iterable[Sequence[str]]) -> bytes:
    file = io.StringIO()
    file.writelines(",".join(row) + "\n" for row in watched(rows))
    return file.getvalue().encode()
