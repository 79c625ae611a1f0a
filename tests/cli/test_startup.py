"""The package loads late, so that Ctrl-C is handled from the start, yet it has all its names."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

import minimax

ROOT = Path(__file__).parents[2]
LAUNCHERS = {
    "script": "from minimax.cli import main; main()",
    "module": "import runpy; runpy.run_module('minimax', run_name='__main__')",
}
# Ctrl-C comes when a given module is looked for, so no clock is involved.
INTERRUPTER = """
import signal, sys
signal.signal(signal.SIGINT, signal.default_int_handler)
class Interrupter:
    def find_spec(self, name, *_):
        if name == {module!r}:
            {action}
    def __set_name__(self, *_):  # Python 3.11 wraps an error from here in a RuntimeError
        signal.raise_signal(signal.SIGINT)
sys.meta_path.insert(0, Interrupter())
"""
ACTIONS = {
    "plain": "signal.raise_signal(signal.SIGINT)",
    "wrapped": "type('Class', (), {'field': self})",
}


def python(*arguments):
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8")


@pytest.mark.parametrize(
    ("launcher", "module", "action"),
    [
        ("script", "minimax.errors", "plain"),
        ("module", "minimax.errors", "plain"),
        ("script", "typer", "wrapped"),
        ("module", "networkx", "plain"),
        ("module", "networkx", "wrapped"),
    ],
)
def test_ctrl_c_during_an_import(launcher, module, action):
    source = INTERRUPTER.format(module=module, action=ACTIONS[action]) + LAUNCHERS[launcher]
    result = python("-c", source, "draw", "guess", "n=3")
    assert (result.returncode, result.stderr) == (130, "")


def test_nothing_else_loads_before_ctrl_c_is_handled():
    source = (
        "import os, sys; old = {*sys.modules}; import minimax.cli; print(*{*sys.modules} - old)"
    )
    assert set(python("-c", source).stdout.split()) == {"minimax", "minimax.cli"}


@pytest.mark.parametrize(
    "listing",
    [
        "import minimax; names = dir(minimax)",
        "import minimax; names = minimax.__all__",
        "from minimax import *; names = dir()",
        "import minimax; minimax.errors.InputError, minimax.State; names = vars(minimax)",
    ],
)
def test_a_fresh_import_has_the_public_names(listing):
    names = python("-c", f"{listing}; print(*names)").stdout.split()
    assert {"solve", "Game", "read_tree", *minimax.__all__} <= set(names)


def test_an_unknown_name():
    with pytest.raises(AttributeError, match="module 'minimax' has no attribute 'slove'"):
        _ = minimax.slove


@pytest.mark.heavy
def test_mypy_knows_the_public_names_and_no_others(tmp_path):
    pytest.importorskip("mypy")
    program = tmp_path / "program.py"
    program.write_text(f"from minimax import {', '.join(minimax.__all__)}, slove\n")
    report = python("-m", "mypy", "--cache-dir", os.devnull, "--follow-imports=silent", program)
    (error,) = [line for line in report.stdout.splitlines() if ": error:" in line]
    assert 'no attribute "slove"' in error
