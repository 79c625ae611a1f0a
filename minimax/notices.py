"""What long work tells the user: progress, remarks and warnings."""

import contextlib
import contextvars
import inspect
import itertools
import os
import threading
import traceback
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

from minimax.errors import MinimaxWarning

T = TypeVar("T")

LONG = 100  # seconds; work that is expected to take longer gets a warning
SECONDS_IN = {"years": 31_557_600, "days": 86_400, "hours": 3_600, "minutes": 60, "seconds": 1}


class Listener:
    """Receives progress and notices, and ignores them. The command line's subclass prints them."""

    def progress(self, text: str) -> None:
        """Where the work stands. Each text replaces the one before."""

    def notice(self, text: str) -> None:
        """A remark for someone who watches the work. Use `warn` for what programs must not miss."""


_listener = ContextVar("listener", default=Listener())  # noqa: B039 (it has no state)


@contextmanager
def listening(listener: Listener) -> Iterator[None]:
    yield from setting(_listener, listener)


def progress(text: str) -> None:
    _listener.get().progress(text)


def notice(text: str) -> None:
    _listener.get().notice(text)


def warn(text: str) -> None:
    """Warn at the line of the user's program, however deep in the library the cause is."""
    inner = os.path.join(os.path.dirname(__file__), ""), contextlib.__file__
    files = (frame.f_code.co_filename for frame, _ in traceback.walk_stack(inspect.currentframe()))
    depth = sum(1 for _ in itertools.takewhile(lambda file: file.startswith(inner), files))
    warnings.warn(text, MinimaxWarning, stacklevel=depth + 1)


def roughly(seconds: float) -> str:
    unit = next((unit for unit, length in SECONDS_IN.items() if seconds >= 2 * length), "seconds")
    count = float(f"{seconds / SECONDS_IN[unit]:.2g}")
    return f"about {count:,.0f} {unit}" if count < 1e6 else "millions of years"


@contextmanager
def warning_after(seconds: float, text: str) -> Iterator[Callable[[], None]]:
    """Warn from a timer thread if the block is still running after ``seconds``.

    The context manager yields a function that cancels the warning.
    """
    timer = threading.Timer(seconds, contextvars.copy_context().run, [warn, text])
    timer.daemon = True
    if seconds < threading.TIMEOUT_MAX:
        timer.start()
    try:
        yield timer.cancel
    finally:
        timer.cancel()


def setting(variable: ContextVar[T], value: T) -> Iterator[None]:
    """The body of a context manager that sets a variable."""
    token = variable.set(value)
    try:
        yield
    finally:
        variable.reset(token)
