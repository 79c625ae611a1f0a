"""A cache is never a reason to fail."""

import os
import subprocess
import sys

import pytest

from minimax.jit.cache import verified

PROGRAM = """
from minimax import notices
from minimax.jit.kernels import compiled

def triple(x):
    return 3 * x

class Printing(notices.Listener):
    notice = print

with notices.listening(Printing()):
    machine_code = compiled(triple, 1)
print(machine_code(5), "loaded" if machine_code.stats.cache_hits else "built")
"""


@pytest.fixture
def run(tmp_path):
    def run(before="", **settings):
        if not (program := tmp_path / "program.py").exists():
            program.write_text(before + PROGRAM)
        env = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / "cache")} | settings
        return subprocess.check_output([sys.executable, program], env=env, text=True)

    return run


DAMAGES = {
    "empty": lambda data: b"",
    "cut": lambda data: data[: len(data) // 2],
    "zeroed": lambda data: data[:100] + bytes(len(data[100:900])) + data[900:],
}


@pytest.mark.parametrize("damaged", ["m.f-1.py311.nbi", "m.f-1.py311.1.nbc", "f.sha256"])
def test_only_a_damaged_function_is_dropped(tmp_path, damaged):
    with verified(tmp_path, "f"):
        for name in "m.f-1.py311.nbi", "m.f-1.py311.1.nbc", "m.g-9.py311.nbi":
            (tmp_path / name).write_text("code")
    with verified(tmp_path, "f"):
        assert len(list(tmp_path.glob("m.*"))) == 3
    (tmp_path / damaged).write_text("cod3")
    with verified(tmp_path, "f"):
        assert [path.name for path in tmp_path.glob("m.*")] == ["m.g-9.py311.nbi"]


@pytest.mark.heavy
def test_a_damaged_cache_is_rebuilt(run, tmp_path):
    assert run() == "15 built\n"
    for pattern, damage in ("*.nbi", "empty"), ("*.nbc", "cut"), ("*.nbc", "zeroed"):
        (file,) = tmp_path.rglob(pattern)
        file.write_bytes(DAMAGES[damage](file.read_bytes()))
        assert run() == "15 built\n"
    assert run() == "15 loaded\n"


@pytest.mark.heavy
@pytest.mark.skipif(sys.platform == "win32", reason="needs a limit on the size of files")
def test_a_full_disk_is_done_without(run):
    printed = run("import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))")
    assert printed.startswith("Compiled code can't be cached.")
    assert printed.endswith("15 built\n")


@pytest.mark.heavy
def test_numbas_switch_for_debugging_changes_nothing(cli, tmp_path):
    env = {"NUMBA_DISABLE_JIT": "1", "NUMBA_CACHE_DIR": str(tmp_path)}
    words = "solve guess n=1000 --method heaps --json"
    assert cli(words, env=env).stdout == cli(words).stdout != ""
