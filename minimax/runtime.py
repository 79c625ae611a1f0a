"""The only ambient state: who hears of progress, when time is up, and the cycle collector."""

import contextvars
import gc
import math
import threading
import time
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

from minimax.errors import InputError

T = TypeVar("T")

LONG = 100  # seconds, from which work is announced
SECONDS_IN = {"years": 31_557_600, "days": 86_400, "hours": 3_600, "minutes": 60, "seconds": 1}


class OutOfTime(BaseException):
    """Raised for whoever set the limit. Like an interrupt, it is no rule's fault."""


class Listener:
    """Ignores everything. The command line has one that prints."""

    def progress(self, text: str) -> None:
        """Where the work stands. Each text replaces the one before."""

    def notice(self, text: str) -> None:
        """Something that the user should know of the result."""


_listener = ContextVar("listener", default=Listener())  # noqa: B039 (it has no state)
_deadline = ContextVar("deadline", default=math.inf)
_uncounted = ContextVar("uncounted", default=0.0)


def check_deadline(status: str) -> None:
    """Long work calls this many times a second, wherever it is safe to stop."""
    _listener.get().progress(status)
    if time_left() < 0:
        raise OutOfTime


def notice(text: str) -> None:
    _listener.get().notice(text)


def warn(text: str) -> None:
    """Like a notice, but a program that listens to none should hear of it too."""
    warnings.warn(text, RuntimeWarning, stacklevel=2)


def roughly(seconds: float) -> str:
    unit = next((unit for unit, length in SECONDS_IN.items() if seconds >= 2 * length), "seconds")
    count = float(f"{seconds / SECONDS_IN[unit]:.2g}")
    return f"about {count:,.0f} {unit}" if count < 1e6 else "millions of years"


@contextmanager
def warning_after(seconds: float, text: str) -> Iterator[Callable[[], None]]:
    """Warn if the work is still going on then, whatever it is doing. It may call that off."""
    timer = threading.Timer(seconds, contextvars.copy_context().run, [warn, text])
    timer.daemon = True
    if seconds < threading.TIMEOUT_MAX:
        timer.start()
    try:
        yield timer.cancel
    finally:
        timer.cancel()


def spare_memory() -> int:
    """The bytes that one solve may take: half of what is free, within this process's limit."""
    import psutil

    free, process = psutil.virtual_memory().available, psutil.Process()
    if hasattr(process, "rlimit") and (limit := process.rlimit(psutil.RLIMIT_AS)[0]) > 0:
        free = min(free, limit - process.memory_info().vms)
    return int(free) // 2


def time_left() -> float:
    return _deadline.get() - _now()


def checked_limit(seconds: object) -> float:
    """A user's ``time_limit`` in seconds, infinite for None."""
    if seconds is None:
        return math.inf
    if isinstance(seconds, str) or not hasattr(seconds, "__float__") or not float(seconds) >= 0:
        raise InputError(f"A time limit is a number of seconds, 0 or more, not {seconds!r}.")
    return float(seconds)


@contextmanager
def listening(listener: Listener) -> Iterator[None]:
    yield from _setting(_listener, listener)


@contextmanager
def limited_to(seconds: float) -> Iterator[None]:
    """Set a time limit, within any that already holds."""
    yield from _setting(_deadline, min(_deadline.get(), _now() + seconds))


@contextmanager
def unlimited() -> Iterator[None]:
    yield from _setting(_deadline, math.inf)


@contextmanager
def off_the_clock(text: str) -> Iterator[None]:
    """Do work that counts against no time limit, such as compiling."""
    _listener.get().progress(text)
    began = time.monotonic()
    yield
    _uncounted.set(_uncounted.get() + time.monotonic() - began)
    _listener.get().progress("working")


def _now() -> float:
    return time.monotonic() - _uncounted.get()


def _setting(variable: ContextVar[T], value: T) -> Iterator[None]:
    token = variable.set(value)
    try:
        yield
    finally:
        variable.reset(token)


@contextmanager
def collector_paused() -> Iterator[None]:
    """For making millions of containers, which it would scan again and again and never free."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()
