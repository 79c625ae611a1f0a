"""Whatever goes wrong around the program, it harms nothing and ends with one message."""

import errno
import os
import stat
import subprocess
import sys

import portalocker
import pytest

import games
from minimax import Game, InputError, solve
from minimax.cli.report import print_solution
from minimax.cli.run.journal import open_journal

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX files and sh")


@pytest.fixture
def sh(tmp_path):
    """Run a line of shell, in which ``minimax`` is our command line."""

    def run(line, **streams):
        result = subprocess.run(
            ["sh", "-c", f'minimax() {{ "$0" -m minimax "$@"; }}; {line}', sys.executable],
            cwd=tmp_path,
            encoding="utf-8",
            timeout=300,
            **{"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | streams,
        )
        return result.returncode, result.stdout, result.stderr

    return run


def read_only(path):
    path.write_text("mine")
    path.chmod(0o444)


def device(path):
    try:
        os.mknod(path, stat.S_IFCHR | 0o666, os.makedev(0, 0))
    except PermissionError:
        pytest.skip("may not make a device node")


@posix
@pytest.mark.parametrize("name", ["there.json", "link.json"])
@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda path: os.mkfifo(path), "a pipe"),
        (device, "a device"),
        (os.mkdir, "a folder"),
        (read_only, "read-only"),
        (lambda path: path.symlink_to(path), "symbolic links"),
    ],
)
def test_what_is_not_ours_to_replace_stays(tmp_path, name, make, message):
    make(tmp_path / "there.json")
    (tmp_path / "link.json").symlink_to("there.json")
    before = {path: path.lstat()[:2] for path in tmp_path.iterdir()}
    with pytest.raises(InputError, match=message):
        solve(games.guess(3)).draw(tmp_path / name)
    assert {path: path.lstat()[:2] for path in tmp_path.iterdir()} == before


@pytest.mark.parametrize("name", ["x" * 300 + "/s.dot", "x" * 300 + ".dot", "a\0.dot"])
def test_a_name_that_the_system_refuses(tmp_path, name):
    with pytest.raises(InputError, match="Can't write"):
        solve(games.guess(3)).draw(tmp_path / name)


@posix
@pytest.mark.parametrize(
    "words",
    [
        "bisect costs=costs.json -o costs.json",
        "bisect costs=costs.json:1 -o ./link.json",
        "bisect costs=link.json --randomized -o link.svg",
        "bisect costs=- -o costs.json < costs.json",
        "own.py:own -o costs.json",
    ],
)
def test_draw_spares_its_input(sh, cli, tmp_path, words):
    (tmp_path / "costs.json").write_text("[3, 1, 4]")
    (tmp_path / "own.py").write_text(
        "import games, json\ndef own(): return games.bisect(costs=json.load(open('costs.json')))"
    )
    for link in "link.json", "link.svg":
        (tmp_path / link).symlink_to("costs.json")
    if "<" in words:
        status, _, errors = sh(f"minimax draw {words}")
    else:
        result = cli(f"draw {words}")
        status, errors = result.returncode, result.stderr
    assert (status, "is an input of this game" in errors) == (2, True)
    assert (tmp_path / "costs.json").read_text() == "[3, 1, 4]"


def test_draw_replaces_its_own_output(cli, tmp_path):
    assert [cli(f"draw guess n={n} -o s.dot").returncode for n in (3, 4)] == [0, 0]
    assert "1–4" in (tmp_path / "s.dot").read_text("utf-8")


@posix
@pytest.mark.parametrize("words", ["solve guess n=5", "solve guess n=5 --json", "list", "--help"])
class TestStandardOutput:
    def test_on_a_full_disk(self, sh, words):
        status, _, errors = sh(f"ulimit -f 0; minimax {words} > out")
        assert (status, errors.count("\n"), errors[:6]) == (2, 1, "Error:")

    def test_on_a_closed_pipe(self, sh, words):
        reader, writer = os.pipe()
        os.close(reader)
        with open(writer) as pipe:
            assert sh(f"minimax {words}", stdout=pipe) == (2, None, "")


@posix
@pytest.mark.parametrize("trouble", ["minimax {} 2>&-", "ulimit -f 0; minimax {} 2> errors"])
@pytest.mark.parametrize(
    ("words", "status"), [("guess n=5", 0), ("eggs floors=5 eggs=0", 1), ("guess n=0", 2)]
)
def test_lost_messages_change_no_result(sh, trouble, words, status):
    ended, printed, _ = sh(trouble.format(f"solve {words} --json --explain"))
    assert (ended, printed[:1]) == (status, "" if status else "{")


@posix
@pytest.mark.parametrize("line", ["{} <&-", "{} 0> file", r"printf '\377\n' | {}"])
def test_play_without_usable_input(sh, line):
    status, _, errors = sh(line.format("minimax play guess n=10"))
    assert (status, errors.splitlines()[-1][:6]) == (2, "Error:")


@pytest.mark.parametrize(
    ("fault", "message"), [("sys.exit(1)", ""), ("sys.exit('gone')", "Error: gone\n")]
)
def test_only_an_unwinnable_game_exits_with_1(cli, tmp_path, fault, message):
    (tmp_path / "own.py").write_text(f"import sys\ndef own(): {fault}")
    result = cli("solve own.py:own")
    assert (result.returncode, result.stderr) == (2, message)


@posix
def test_a_fault_that_nobody_foresaw(sh, tmp_path):
    (tmp_path / "own.py").write_text("def own(): raise GeneratorExit('odd')")
    message = "Unexpected error: GeneratorExit: odd\nPYTHONDEVMODE=1 shows where.\n"
    assert sh("minimax solve own.py:own") == (2, "", message)
    status, _, errors = sh("export PYTHONDEVMODE=1; minimax solve own.py:own")
    assert (status, 'own.py", line 1' in errors) == (2, True)


def test_a_notice_comes_at_once_and_a_warning_as_one_line(cli, tmp_path):
    (tmp_path / "own.py").write_text(
        "import warnings\nfrom minimax import InputError, notices\ndef own():\n"
        "    notices.notice('first')\n    warnings.warn('second')\n    raise InputError('third')"
    )
    assert cli("solve own.py:own").stderr == "first\nWarning: second\nError: third\n"


@posix
def test_a_journal_on_a_pipe(cli, tmp_path):
    os.mkfifo(tmp_path / "pipe")
    result = cli("run bisect n=4 --journal pipe -- true")
    assert (result.returncode, "must be a plain file" in result.stderr) == (2, True)


@posix
def test_a_disk_without_locks_is_not_another_run(tmp_path, monkeypatch):
    def refuse(*arguments):
        raise portalocker.LockException from OSError(errno.ENOLCK, "No locks available")

    monkeypatch.setattr(portalocker, "lock", refuse)
    journal = open_journal(tmp_path / "j", games.bisect(4), False, ["true"])
    with pytest.raises(InputError, match="Can't lock .* No locks available"), journal:
        pass


def test_tied_moves_of_several_positions_stay_apart(cli):
    assert "first move  2 (ties with 1, 3)" in cli("solve parallel n=5 workers=2").stdout


LAZY = """
from typing import TYPE_CHECKING
from minimax import Game, Threshold
if TYPE_CHECKING:
    from collections.abc import Sequence
    from minimax import State

def own(n: int, costs: int | Sequence[int] = 1) -> Game:
    def cost(state: State, move: int, answer: str) -> int:
        return costs[move - 1]
    return Game(1, n, Threshold(), cost)
"""


def test_annotations_that_only_a_type_checker_can_read(cli, tmp_path):
    future = "from __future__ import annotations" * (sys.version_info < (3, 14))
    (tmp_path / "own.py").write_text(future + LAZY)
    assert '"value": 7' in cli("solve own.py:own n=3 costs=3,4 --json").stdout
    assert "costs=1" in cli("list own.py:own").stdout


def test_tuples_that_tie_are_written_alike(capsys):
    game = Game.from_moves(1, lambda n: [((k, k + 1), 0) for k in range(3 * n)])
    print_solution(solve(game), is_hurried=False)
    assert "0, 1 (ties with 1, 2; 2, 3)" in capsys.readouterr().out


def test_too_large_a_proof_is_refused_before_solving(cli):
    assert cli("prove guess n=6000000").stderr.endswith("5,000,000 positions at most.\n")


def test_check_is_not_content_beside_a_note(cli):
    printed = cli("check eggs floors=3 eggs=0").stdout
    assert "Note: " in printed
    assert "no fault" not in printed
