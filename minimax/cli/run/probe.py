"""One run of the user's command, judged as ``git bisect run`` judges it."""

import contextlib
import os
import signal
import subprocess
import time
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

import psutil

from minimax.errors import MinimaxError

Verdict: TypeAlias = Literal["good", "bad", "skip"]

SKIP = 125
STDERR = 2


@dataclass(frozen=True)
class Result:
    """``good`` means that the command passed, whichever way the search is looking."""

    position: int
    label: str
    verdict: Verdict
    seconds: float
    timed_out: bool = False


def probe(command: Sequence[str], position: int, label: str, timeout: float | None) -> Result:
    arguments = [argument.replace("{}", label) for argument in command]
    environment = os.environ | {"MINIMAX_POSITION": str(position), "MINIMAX_LABEL": label}
    began = time.monotonic()
    try:
        # With a session of its own, even children that lost their parent can be ended. Without
        # a timeout it stays in ours, where it can reach the terminal.
        process = subprocess.Popen(
            arguments, env=environment, stdout=STDERR, start_new_session=timeout is not None
        )
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise MinimaxError(
            f"{arguments[0]} can't start: {cause}. No verdict is recorded."
        ) from error
    try:
        status = process.wait(timeout)
    except subprocess.TimeoutExpired:
        return Result(position, label, "bad", time.monotonic() - began, timed_out=True)
    finally:
        if process.returncode is None:
            _end_with_children(process, has_own_session=timeout is not None)
    return Result(position, label, _verdict(status, label), time.monotonic() - began)


def _verdict(status: int, label: str) -> Verdict:
    if 0 <= status <= SKIP:
        return "good" if status == 0 else "skip" if status == SKIP else "bad"
    if status < 0:
        cause = f"was ended by signal {-status} ({signal.strsignal(-status)})"
    else:
        cause = f"exited with {status}"
    raise MinimaxError(
        f"The command {cause} at {label}, so no verdict is recorded. "
        "It should exit with 0 for good, 1 to 124 for bad, or 125 to skip."
    )


def _end_with_children(process: "subprocess.Popen[bytes]", has_own_session: bool) -> None:
    family = []
    with contextlib.suppress(psutil.Error):
        family = psutil.Process(process.pid).children(recursive=True)
    if has_own_session and hasattr(os, "killpg"):
        with contextlib.suppress(OSError):
            os.killpg(process.pid, signal.SIGKILL)
    process.kill()
    for child in family:
        with contextlib.suppress(psutil.Error):
            child.kill()
    process.wait()
