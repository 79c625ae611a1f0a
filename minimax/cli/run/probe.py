"""One run of the user's command, and its verdict.

The exit statuses are those of ``git bisect run``, except for 126 and 127. Git counts them as bad,
but they are how a shell says that it could not run the test, so here they are crashes.
"""

import contextlib
import os
import signal
import subprocess
import time
from dataclasses import dataclass, replace
from typing import Literal, TypeAlias

import psutil

from minimax.cli.terminal import tell
from minimax.errors import InputError, MinimaxError

Verdict: TypeAlias = Literal["good", "bad", "skip"]

SKIP = 125
INTERRUPTED = (-signal.SIGINT, 128 + signal.SIGINT)
STDERR = 2


@dataclass(frozen=True)
class Result:
    """``good`` means that the command passed, whichever way the search is looking."""

    position: int
    label: str
    verdict: Verdict
    seconds: float
    timed_out: bool = False
    crashed: bool = False


@dataclass(frozen=True)
class Probe:
    """The command, and what to make of a run that hangs or crashes."""

    command: list[str]
    timeout: float | None = None
    on_timeout: Literal["bad", "skip"] = "bad"
    on_crash: Literal["stop", "bad", "skip"] = "stop"

    def __post_init__(self) -> None:
        if not self.command:
            raise InputError(
                "Give the test after --, as in: minimax run bisect n=9 -- ./test.sh {}"
            )
        if self.timeout is not None and not 0 < self.timeout < float("inf"):
            raise InputError(f"--timeout is a number of seconds above 0, not {self.timeout}.")

    def __call__(self, position: int, label: str) -> Result:
        began = time.monotonic()
        status = self._exit_status(position, label)
        seconds = time.monotonic() - began
        if status is None:
            return Result(position, label, self.on_timeout, seconds, timed_out=True)
        if not 0 <= status <= SKIP:
            return Result(position, label, self._after_crash(status, label), seconds, crashed=True)
        verdict: Verdict = "good" if status == 0 else "skip" if status == SKIP else "bad"
        return Result(position, label, verdict, seconds)

    def reread(self, result: Result) -> Result:
        """Turn a recorded timeout or crash into a skip, if the current options would skip it."""
        is_skip = (result.timed_out and self.on_timeout == "skip") or (
            result.crashed and self.on_crash == "skip"
        )
        return replace(result, verdict="skip") if is_skip else result

    def _exit_status(self, position: int, label: str) -> int | None:
        arguments = [argument.replace("{}", label) for argument in self.command]
        environment = os.environ | {"MINIMAX_POSITION": str(position), "MINIMAX_LABEL": label}
        # With a session of its own, even children that lost their parent can be ended. Without
        # a timeout it stays in ours, where it can reach the terminal.
        has_own_session = self.timeout is not None
        process, inherited = None, psutil.Process().children()
        try:
            process = subprocess.Popen(
                arguments, env=environment, stdout=STDERR, start_new_session=has_own_session
            )
            return process.wait(self.timeout)
        except subprocess.TimeoutExpired:
            return None
        except (OSError, ValueError) as error:
            cause = getattr(error, "strerror", None) or error
            raise MinimaxError(
                f"{arguments[0]} can't start: {cause}. No verdict is recorded."
            ) from error
        finally:
            if process is None:  # a signal may come when the test has begun, but Popen is not done
                for child in set(psutil.Process().children()).difference(inherited):
                    _end_with_children(child, has_own_session)
            elif process.returncode is None:
                _end_with_children(process, has_own_session)

    def _after_crash(self, status: int, label: str) -> Verdict:
        if status < 0:
            cause = f"was ended by signal {-status} ({signal.strsignal(-status)})"
        else:
            cause = f"exited with {status}"
        problem = f"The command {cause} at {label}"
        if status in INTERRUPTED:  # someone interrupted it, which says nothing of the position
            raise MinimaxError(f"{problem}, as after Ctrl-C, so no verdict is recorded.")
        if self.on_crash == "stop":
            raise MinimaxError(
                f"{problem}, so no verdict is recorded. It should exit with 0 for good, 1 to 124 "
                "for bad, or 125 to skip. If the position is at fault, give --on-crash bad or skip."
            )
        tell(f"{problem}.")
        return self.on_crash


def _end_with_children(
    process: "subprocess.Popen[bytes] | psutil.Process", has_own_session: bool
) -> None:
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
