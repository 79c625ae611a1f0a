import json
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the probes are shell scripts")

FROM_5 = 'echo "$MINIMAX_POSITION" >> probed; [ "$MINIMAX_POSITION" -lt 5 ]'


@pytest.fixture
def run(cli):
    return lambda words, script=FROM_5: cli(f"run {words} -- sh -c", script, "sh", "{}")


@pytest.fixture
def probed(tmp_path):
    return lambda: (tmp_path / "probed").read_text().split()


def test_the_report(run):
    result = run("bisect costs=60,60,1,60,60,1,60,60", f"echo noise; {FROM_5}")
    assert result.stdout.startswith("The first bad position is 5.\n  paid       122 (4 tests")
    assert "would have paid 121" in result.stdout
    assert "Possible: 1–8 (8); paid 0; at most 122 left to pay." in result.stderr
    assert "noise" in result.stderr


def test_a_label_is_one_argument_and_meets_no_shell(cli, tmp_path):
    label = "a b; touch x $(touch y) {}"
    cli(
        "run bisect",
        f"labels={label},z",
        "--",
        "sh",
        "-c",
        'printf "%s\\n" "$1" "$MINIMAX_LABEL" > seen',
        "sh",
        "v={}",
    )
    assert [path.name for path in tmp_path.iterdir()] == ["seen"]
    assert (tmp_path / "seen").read_text() == f"v={label}\n{label}\n"


def test_skips_leave_the_whole_range(run):
    script = f"case $1 in 4|5) exit 125;; esac; {FROM_5}"
    found = json.loads(run("bisect n=9 --json", script).stdout)
    assert (found["lo"], found["hi"], found["labels"]) == (4, 6, ["4", "5", "6"])
    assert "one of 4, 5, 6" in run("bisect n=9", script).stdout


def test_find_fix_and_other_games(run):
    assert "first good position is 3." in run("bisect n=9 --find-fix", "[ $1 -ge 3 ]").stdout
    assert "is 5." in run("eggs floors=9").stdout
    assert "is 5." in run("travel n=9").stdout
    assert "none" in run("bisect n=4 last_is_bad=false --check-ends").stdout
    assert "such as bisect" in run("guess n=9").stderr


def test_check_ends(run, probed):
    failed = run("bisect n=4 --check-ends --journal j")
    assert (failed.returncode, failed.stdout) == (2, "")
    assert "4, is good" in failed.stderr
    for _ in range(2):
        assert run("bisect n=8 --check-ends --journal k").returncode == 0
    assert probed() == ["4", "8", "4", "6", "5"]


@pytest.mark.parametrize(("script", "cause"), [("exit 126", "126"), ("kill -9 $$", "signal 9")])
def test_an_abnormal_end_records_no_verdict(run, tmp_path, script, cause):
    result = run("bisect n=8 --journal j", script)
    assert (result.returncode, cause in result.stderr) == (2, True)
    assert len((tmp_path / "j").read_text().splitlines()) == 1


def test_a_command_that_cannot_start(cli):
    assert "can't start" in cli("run bisect n=8 -- ./absent {}").stderr
    assert "after --" in cli("run bisect n=8").stderr


def test_a_timeout_ends_the_children_too(run, tmp_path):
    assert (
        "is 1." in run("bisect n=2 --timeout 1", "(sleep 600 & echo $! > child); sleep 600").stdout
    )
    child = int((tmp_path / "child").read_text())
    assert not psutil.pid_exists(child) or psutil.Process(child).status() == psutil.STATUS_ZOMBIE


@pytest.mark.parametrize("torn", [1, 20])
def test_a_torn_last_line(run, tmp_path, probed, torn):
    run("bisect n=8 --journal j")
    (tmp_path / "j").write_bytes((tmp_path / "j").read_bytes()[:-torn])
    assert "is 5." in run("bisect n=8 --journal j").stdout
    assert probed() == ["4", "6", "5"] + ["5"] * (torn > 1)
    assert len(list(map(json.loads, (tmp_path / "j").read_text().splitlines()))) == 4


@pytest.mark.parametrize(
    ("words", "edit", "message"),
    [
        ("n=9", str, "another game"),
        ("n=8 costs=2", str, "another game"),
        ("labels=a,b,c,d,e,f,g,h", str, "another game"),
        ("n=8 --find-fix", str, "without --find-fix"),
        ("n=8", lambda text: "my notes", "not a journal"),
        ("n=8", lambda text: text.replace('"version": 1', '"version": 2'), "version 2"),
        ("n=8", lambda text: text.replace('"good"', '"god"'), "line 2"),
    ],
)
def test_a_refused_journal_is_left_intact(run, tmp_path, words, edit, message):
    run("bisect n=8 --journal j")
    content = edit((tmp_path / "j").read_text()) + '{"torn'
    (tmp_path / "j").write_text(content)
    assert message in run(f"bisect {words} --journal j").stderr
    assert (tmp_path / "j").read_text() == content


def test_a_journal_in_use(run):
    inner = f"'{sys.executable}' -m minimax run bisect n=2 --journal j -- true"
    assert "in use by another run" in run("bisect n=2 --journal j", inner).stderr


@pytest.mark.parametrize("line_end", [b"\n", b"\r\n", b"\r"])
def test_a_stored_version_1_journal_resumes(run, tmp_path, probed, line_end):
    stored = Path(__file__).with_name("journal_v1.jsonl").read_bytes()
    (tmp_path / "j").write_bytes(stored.replace(b"\n", line_end))
    assert (
        "one of d, e"
        in run("bisect costs=1,2,3,0.5,5,6,7,8 labels=a,b,c,d,e,f,g,h --journal j").stdout
    )
    assert "4" not in probed()


def test_a_real_repository_killed_at_every_step(tmp_path, history):
    (tmp_path / "builds.csv").write_text(
        "".join(f"{c},{1 if k % 5 == 0 else 60}\n" for k, c in enumerate(history))
    )
    # Each commit's first test kills the run, and its second gives the verdict.
    script = """
        [ -e killed-$1 ] || { touch killed-$1; kill -9 $PPID; exit; }
        echo $1 >> probed; git show $1:status | grep -q fine
    """
    words = "-m minimax run bisect costs=builds.csv --journal j --json -- sh -c"
    command = [sys.executable, *words.split(), script, "sh", "{}"]
    kills = 0
    while (result := subprocess.run(command, cwd=tmp_path, capture_output=True)).returncode == -9:
        kills += 1
    finished = (tmp_path / "probed").read_text().split()
    assert json.loads(result.stdout)["labels"] == [history[16]]
    assert kills == len(finished) == len(set(finished)) >= 3
