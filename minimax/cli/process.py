"""The standard streams and the exit status: every way to fail ends in one message."""

import io
import os
import sys
import traceback
import warnings
from collections.abc import Callable
from typing import NoReturn

from minimax.cli import INTERRUPTED, is_from_ctrl_c
from minimax.cli.terminal import say, tell
from minimax.errors import MinimaxError, Unwinnable

UNWINNABLE, ERROR = 1, 2


def run_and_exit(command: Callable[[], object]) -> NoReturn:
    _prepare_streams()
    warnings.showwarning = lambda message, *_, **__: tell(f"Warning: {message}")
    try:
        status = _exit_status(command)
        if not status:
            say(end="")  # flush here, so that a failure to write is reported
    except BaseException as error:
        status = _report(error)
    try:
        sys.stdout.flush()
        sys.stderr.flush()
    except OSError:
        os._exit(status)  # Python would try again, complain, and exit with 120
    if status == INTERRUPTED:
        os._exit(status)  # without waiting for the compiler's thread
    sys.exit(status)


def _prepare_streams() -> None:
    for name, mode in ("stdin", "r"), ("stdout", "w"), ("stderr", "w"):
        # The stream is closed. Reopen it, or the next file opened would get its descriptor.
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode))  # noqa: SIM115
        if isinstance(stream := getattr(sys, name), io.TextIOWrapper):
            stream.reconfigure(errors="surrogateescape" if mode == "r" else "backslashreplace")


def _exit_status(command: Callable[[], object]) -> int:
    try:
        command()
    except SystemExit as ending:
        if not isinstance(ending.code, int | None):
            raise MinimaxError(ending.code) from ending
        # Status 1 is kept for unwinnable games. Typer and Rich exit with 1 on a closed pipe, and a
        # user's rule may do so for any reason.
        return ERROR if ending.code == UNWINNABLE else ending.code or 0
    return 0


def _report(error: BaseException) -> int:
    match error:
        case BrokenPipeError():
            pass
        case MinimaxError() | OSError():
            tell(f"Error: {error}")
        case MemoryError():
            tell("Error: out of memory. Use fewer positions, or a smaller --max-states or --depth.")
        case _ if is_from_ctrl_c(error):
            return INTERRUPTED
        case _ if sys.flags.dev_mode:
            traceback.print_exception(error)
        case _:
            tell(f"Unexpected error: {type(error).__name__}: {error}\nPYTHONDEVMODE=1 shows where.")
    return UNWINNABLE if isinstance(error, Unwinnable) else ERROR
