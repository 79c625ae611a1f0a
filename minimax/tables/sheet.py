"""The rows of a file, whatever its format."""

import io
import os
import sys
from dataclasses import dataclass
from pathlib import Path

from minimax.errors import InputError, TooLarge

MAX_BYTES = 256 << 20
MAX_ROWS = 5_000_100


@dataclass
class Sheet:
    """Rows of text. Empty ones are kept, so that a row's index gives its number."""

    name: str
    rows: list[list[str]]
    delimiter: str | None = None
    has_header: bool | None = None  # None where only the cells can tell

    def error(self, row: int, column: str, problem: str) -> InputError:
        return InputError(f"{self.name}, row {row + 1}, column {column}: {problem}")


def read_bytes(path: str | os.PathLike[str]) -> tuple[str, bytes]:
    """A name for messages, and the content. ``-`` is standard input."""
    name = "standard input" if path == "-" else os.fspath(path)
    try:
        if path == "-":
            stream = getattr(sys.stdin, "buffer", None) or io.BytesIO(sys.stdin.read().encode())
            content = stream.read(MAX_BYTES + 1)
        else:
            with Path(path).expanduser().open("rb") as file:
                _check_bytes(name, os.fstat(file.fileno()).st_size)
                content = file.read(MAX_BYTES + 1)  # a pipe tells no size
    except OSError as error:
        raise InputError(f"Can't read {name}: {error.strerror}.") from error
    _check_bytes(name, len(content))
    return name, content


def _check_bytes(name: str, count: int) -> None:
    if count > MAX_BYTES:
        raise TooLarge(f"{name} is larger than {MAX_BYTES >> 20} MB, the limit for a table.")


def check_rows(name: str, count: int) -> None:
    if count > MAX_ROWS:
        raise TooLarge(f"{name} has more than five million rows, the limit for a table.")
