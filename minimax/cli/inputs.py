"""Keeping a command from writing over a file that it reads."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from minimax.errors import InputError

STDIN = 0


@contextmanager
def not_reading(output: Path | None) -> Iterator[None]:
    """Raise an error if the ``with`` block opens the file ``output``, under any name.

    This covers tables of costs as well as files that a game's own code opens.
    """
    opened: list[Any] = [STDIN]
    is_watching = True

    def watch(event: str, arguments: tuple[Any, ...]) -> None:
        if is_watching and event == "open":
            opened.append(arguments[0])

    if output and output.exists():  # a hook can't be removed, so add none without need
        sys.addaudithook(watch)
    yield
    is_watching = False
    for file in opened:
        with suppress(OSError, ValueError):
            if output and os.path.samefile(file, output):
                raise InputError(f"{output} is an input of this game. Write to another file.")
