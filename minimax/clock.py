"""Time limits, and the points at which long work may stop or let a side job run."""

import math
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from minimax.errors import InputError, quoted
from minimax.notices import progress, setting


class OutOfTime(BaseException):
    """A time limit ran out. The code that set the limit catches this.

    Like KeyboardInterrupt it is no `Exception`, so it is never reported as a fault in a rule.
    """


_deadline = ContextVar("deadline", default=math.inf)
_side_job = ContextVar[Callable[[], object] | None]("side job", default=None)
_uncounted = ContextVar("uncounted", default=0.0)


def check_deadline(status: str | None = None) -> None:
    """Report progress, raise `OutOfTime` if the time is up, and give any side job a turn.

    Long computations call this many times a second, wherever it is safe to stop.
    """
    if status:
        progress(status)
    if time_left() < 0:
        raise OutOfTime
    if job := _side_job.get():
        with alongside(None):
            job()


def time_left() -> float:
    return _deadline.get() - now()


def checked_limit(seconds: object) -> float:
    """A user's ``time_limit`` in seconds, infinite for None."""
    if seconds is None:
        return math.inf
    if isinstance(seconds, str) or not hasattr(seconds, "__float__") or not float(seconds) >= 0:
        raise InputError(f"A time limit is a number of seconds, 0 or more, not {quoted(seconds)}.")
    return float(seconds)


@contextmanager
def limited_to(seconds: float) -> Iterator[None]:
    """Set a time limit, within any that already holds."""
    yield from setting(_deadline, min(_deadline.get(), now() + seconds))


@contextmanager
def alongside(job: Callable[[], object] | None) -> Iterator[None]:
    """Give a second piece of work a turn whenever the first checks its deadline."""
    yield from setting(_side_job, job)


@contextmanager
def also_alongside(job: Callable[[], object]) -> Iterator[None]:
    """Like `alongside`, but run ``job`` in addition to the current side job, not in its place."""
    other = _side_job.get()
    yield from setting(_side_job, (lambda: (job(), other())) if other else job)


@contextmanager
def unlimited() -> Iterator[None]:
    yield from setting(_deadline, math.inf)


@contextmanager
def off_the_clock(text: str) -> Iterator[None]:
    """Do work that counts against no time limit, such as compiling."""
    progress(text)
    began = time.monotonic()
    yield
    _uncounted.set(_uncounted.get() + time.monotonic() - began)
    progress("working")


def now() -> float:
    """Seconds on the clock that limits are measured by."""
    return time.monotonic() - _uncounted.get()
