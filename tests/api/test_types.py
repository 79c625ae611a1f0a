"""Type checkers accept a user's program, and catch a misspelt method or view."""

import importlib.util
import json
import os
import re
import runpy
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PROGRAM = Path(__file__).with_name("typed_program.py")
COMMANDS = {
    "mypy": ["--strict", "--follow-imports=silent"],
    "pyright": ["--pythonpath", sys.executable],
}


def test_the_program_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    runpy.run_path(str(PROGRAM))["main"]()
    assert (tmp_path / "strategy.json").exists()


@pytest.mark.heavy
@pytest.mark.parametrize("checker", COMMANDS)
def test_only_the_misspelt_words_are_errors(checker, tmp_path):
    if not importlib.util.find_spec(checker):
        pytest.skip(f"{checker} is absent")
    misspelt = ['solve(a, method="meno")', 'solve(a).draw("s.svg", view="grpah")']
    lines = [*PROGRAM.read_text().splitlines(), *(f"    {line}" for line in misspelt)]
    (tmp_path / "program.py").write_text("\n".join(lines) + "\n", encoding="utf-8")
    (tmp_path / "pyrightconfig.json").write_text(json.dumps({"extraPaths": [str(ROOT)]}))
    result = subprocess.run(
        [sys.executable, "-m", checker, *COMMANDS[checker], "program.py"],
        cwd=tmp_path,
        # Otherwise pyright asks the network whether it is the latest.
        env=os.environ | {"MYPYPATH": str(ROOT), "PYRIGHT_PYTHON_IGNORE_WARNINGS": "1"},
        capture_output=True,
        encoding="utf-8",
    )
    faulty = {int(n) for n in re.findall(r"program\.py:(\d+):.*error", result.stdout)}
    assert faulty == {len(lines) - 1, len(lines)}, result.stdout + result.stderr
