"""Runs the command line, or a script, in this process, and leaves the process as it was."""

import contextlib
import os
import signal
import subprocess
import sys
import tempfile
import warnings
from pathlib import Path
from unittest import mock

from minimax.cli import app

TIMEOUT = 300
STREAMS = "stdin", "stdout", "stderr"
HANDLED = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]


def run_apart(arguments, folder, stdin="", env=None):
    """In a new interpreter, for tests of start-up and the environment."""
    return subprocess.run(
        [sys.executable, "-m", "minimax", *arguments],
        cwd=folder,
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        env=os.environ | {"PYTHONUTF8": "1"} | (env or {}),
        timeout=TIMEOUT,
    )


def run_here(arguments, folder, stdin="", joins_streams=False):
    """With ``joins_streams``, standard error goes to standard output, as on a terminal."""
    with tempfile.TemporaryDirectory() as streams:
        given, out, errors = (Path(streams, name) for name in STREAMS)
        given.write_text(stdin, "utf-8")
        errors.touch()
        with (
            as_a_new_process(folder, ["minimax", *arguments]),
            _redirected(given, out, out if joins_streams else errors),
        ):
            try:
                app.main()
            except SystemExit as ending:
                status = ending.code
        printed = out.read_text("utf-8"), errors.read_text("utf-8")
    return subprocess.CompletedProcess(arguments, status, *printed)


@contextlib.contextmanager
def as_a_new_process(folder, argv):
    """Start in ``folder`` with Python's usual warnings, and undo what a program may change."""
    handlers = {number: signal.getsignal(number) for number in HANDLED}
    digits, modules = sys.get_int_max_str_digits(), set(sys.modules)
    try:
        with (
            contextlib.chdir(folder),
            mock.patch.multiple(sys, argv=argv, path=[str(folder), *sys.path]),
            mock.patch("minimax.api.registry._in_process", {}),
            warnings.catch_warnings(action="default"),
        ):
            for category in DeprecationWarning, PendingDeprecationWarning, ResourceWarning:
                warnings.simplefilter("ignore", category)
            yield
    finally:
        sys.set_int_max_str_digits(digits)
        for number, handler in handlers.items():
            signal.signal(number, handler)
        for name in set(sys.modules) - modules:
            if (vars(sys.modules[name]).get("__file__") or "").startswith(str(folder)):
                del sys.modules[name]


@contextlib.contextmanager
def _redirected(*paths):
    """The descriptors are replaced too, since the commands that ``run`` starts inherit them."""
    with contextlib.ExitStack() as stack:
        for number, (name, path) in enumerate(zip(STREAMS, paths, strict=True)):
            stack.callback(os.close, saved := os.dup(number))
            stack.callback(os.dup2, saved, number)
            file = stack.enter_context(path.open("a" if number else "r", encoding="utf-8"))
            os.dup2(file.fileno(), number)
            stack.enter_context(mock.patch.object(sys, name, file))
        yield
