import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import minimax
from minimax.jit.kernels import _source_digest


def python(code, **options):
    return subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True, **options
    )


def test_small_games_load_nothing_heavy():
    code = """
import sys, games, minimax
for game in games.guess(300), games.bisect(10**18), games.guess(100, prior="uniform"):
    minimax.solve(game).move()
minimax.check(games.guess(10))
print(sorted({"numpy", "numba", "networkx"} & set(sys.modules)))
"""
    assert python(code).stdout == "[]\n"


@pytest.mark.heavy
def test_compiled_code_is_cached_elsewhere_if_the_package_cannot_hold_it(tmp_path):
    package = tmp_path / "site" / "minimax"
    shutil.copytree(
        Path(minimax.__file__).parent, package, ignore=shutil.ignore_patterns("__pycache__")
    )
    # Unlike a mode, a file in the way stops root too.
    (package / "solvers/priced/heaps/__pycache__").touch()
    env = {name: value for name, value in os.environ.items() if name != "NUMBA_CACHE_DIR"}
    env |= {"HOME": str(tmp_path / "home"), "XDG_CACHE_HOME": str(tmp_path / "home")}
    code = (
        "from minimax import *; print(solve(Game(1, 400, Threshold(), range(400)), 'heaps').value)"
    )
    expected = minimax.solve(minimax.Game(1, 400, minimax.Threshold(), range(400))).value
    assert python(code, cwd=package.parent, env=env).stdout == f"{expected}\n"
    assert list((tmp_path / "home").rglob("*.nbi"))


def test_the_cache_key_covers_all_that_a_kernel_may_use(tmp_path):
    for module in Path(minimax.__file__).parent.glob("solvers/**/*.py"):
        if re.search(r"^@(inlined|kernel)|\bcompiled\(", text := module.read_text("utf-8"), re.M):
            own = ".".join(module.parent.parts[module.parts.index("solvers") :])
            for source, names in re.findall(r"^from minimax\.(\S+) import (.*)", text, re.M):
                # A kernel can't use these two: numba refuses to compile either.
                assert source.startswith((own, "jit")) or names in ("Unfit", "tuning"), module
    (tmp_path / "helper.py").write_text("A = 1")
    before = _source_digest.__wrapped__(tmp_path)
    (tmp_path / "helper.py").write_text("A = 2")
    assert _source_digest.__wrapped__(tmp_path) != before
