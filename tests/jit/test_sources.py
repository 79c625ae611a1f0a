"""Rules compile wherever they were written, and only if their source is the one that runs."""

import linecache
import os
import runpy
import subprocess
import sys

import pytest

from minimax import Game, InputError, Threshold, solve
from tests.support.written_rules import run

CELLS = [
    "import math\nfrom minimax import *",
    "%time pass\nclass Cut(Threshold):\n    def moves(self, s):\n        return range(s.lo, s.hi)",
    "import math\ncost = lambda s, m, a: 1\ncost = lambda s, m, a: math.isqrt(m)\ncost",
    "s = solve(game := Game(1, 90, Cut(), cost))",
    "print(s.method, s.value == solve(game, 'memo').value)",
]
NOTEBOOK = f"""
from IPython.core.interactiveshell import InteractiveShell
for cell in {CELLS!r}:
    InteractiveShell.instance().run_cell(cell, store_history=True).raise_error()
"""


def costing(cost):
    return Game(1, 12, Threshold(), cost)


def test_in_a_notebook(tmp_path):
    pytest.importorskip("IPython")
    environment = os.environ | {"IPYTHONDIR": str(tmp_path)}
    printed = subprocess.check_output([sys.executable, "-c", NOTEBOOK], text=True, env=environment)
    assert printed.splitlines()[-1] == "compiled True"


@pytest.mark.parametrize(
    "text",
    [
        "from __future__ import annotations\ndef cost(s: Unknown, m, a): return m",
        "if True:\r\n\tdef cost(s, m, a):\r\n\t\treturn (m +\r\n  0)  # été\r\n",
        "\x0c\ncost = (1, 'é', lambda s, m, a:\n    m)[2]",
        "class A:\n @staticmethod\n def f(s, m, a):\n  '''a\nb'''\n  return m\ncost = A.f",
        "".join(f"x{k} = {k + 1000}\n" for k in range(300)) + "cost = lambda s, m, a: m",
    ],
    ids=["future", "tabs and CRLF", "form feed", "decorated", "many constants"],
)
def test_in_any_layout(text):
    assert solve(costing(run(text)["cost"]), "compiled").value == solve(costing(range(1, 13))).value


def test_not_from_a_file_that_was_edited():
    cost = run("cost = lambda s, m, a: m")["cost"]
    name = cost.__code__.co_filename
    linecache.cache[name] = 0, None, ["cost = lambda s, m, a: 1"], name
    with pytest.raises(InputError, match="has changed since it was loaded"):
        solve(costing(cost), "compiled")


def test_not_without_a_source():
    with pytest.raises(InputError, match="define it in a file, or a cell"):
        solve(costing(eval("lambda s, m, a: m")), "compiled")


def test_after_an_edit_and_a_reload(tmp_path):
    for text, value in ("1", 4), ("1 + 1", 8):
        (tmp_path / "rules.py").write_text(f"cost = lambda s, m, a: {text}")
        cost = runpy.run_path(str(tmp_path / "rules.py"))["cost"]
        assert solve(costing(cost), "compiled").value == value
