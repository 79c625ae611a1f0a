"""The table and the options as CSV."""

import io
import re
from collections.abc import Iterable, Iterator, Sequence

from minimax import notices
from minimax.model.amounts import Number, show
from minimax.model.labels import text_of
from minimax.views.limits import watched
from minimax.views.options import build_options
from minimax.views.subject import Subject
from minimax.views.table import IntervalTable
from minimax.words.lines import visible

# Text that a spreadsheet would take for a formula is escaped with a leading '. So is text that
# starts with ', so that a reader can always strip exactly one.
FORMULA = re.compile(r"\s*[=+@'-]")
# Python's csv module quotes only for its own separator, but a spreadsheet may split at others.
NEEDS_QUOTES = re.compile(r'[,;|"]')


def write_table_csv(subject: Subject) -> bytes:
    table = IntervalTable(subject)
    table.require_room(len(table.extras))

    def rows() -> Iterator[Sequence[str]]:
        yield "lo", "hi", *(["extra"] if table.has_extras else []), "value", "move"
        for extra in table.extras:
            middle = [_cell(extra)] if table.has_extras else []
            for lo, his, values, moves in table.lines(extra):
                for hi, value, move in zip(his, values, moves, strict=True):
                    yield _cell(lo), _cell(hi), *middle, _cell(value), _cell(move)

    return _csv(rows())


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
            rows.append([_own(move), _cell(label), _own(answer), _cell(total), _cell(worth)])
    return _csv(rows)


def _own(value: object) -> str:
    """The cell for a move or an answer.

    Either may be None, which must not look like an empty cell.
    """
    return _cell("None" if value is None else value)


def _cell(value: object) -> str:
    """Numbers exactly, and text so that no spreadsheet splits it or takes it for a formula."""
    if value is None:
        return ""
    if type(value) is int and value.bit_length() < 64:
        return str(value)
    if isinstance(value, Number):
        return repr(value) if isinstance(value, float) else show(value)
    text = visible(text_of(value))  # which leaves no tab or line break
    if FORMULA.match(text):
        text = f"'{text}"
    return '"{}"'.format(text.replace('"', '""')) if NEEDS_QUOTES.search(text) else text


def _csv(rows: Iterable[Sequence[str]]) -> bytes:
    file = io.StringIO()
    file.writelines(",".join(row) + "\n" for row in watched(rows))
    return file.getvalue().encode()
