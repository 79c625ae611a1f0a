import contextlib
import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the probes are shell scripts")

FROM_5 = 'echo "$MINIMAX_POSITION" >> probed; [ "$MINIMAX_POSITION" -lt 5 ]'


@pytest.fixture
def run(cli):
    return lambda words, script=FROM_5: cli(f"run {words} -- sh -c", script, "sh", "{}")


TIMES_OUT_WHEN_TOLD = """
import os, subprocess, time

def wait(process, timeout=None, wait=subprocess.Popen.wait):
    while timeout is not None and process.poll() is None:
        if os.path.exists("hung"):
            os.remove("hung")
            raise subprocess.TimeoutExpired(process.args, timeout)
        time.sleep(0.01)
    return wait(process)

subprocess.Popen.wait = wait
"""
HANG = "{ touch hung; sleep 600; }"


@pytest.fixture
def exact_timeouts(tmp_path, monkeypatch):
    """A test times out as soon as it says that it hangs, and never for being slow."""
    (tmp_path / "sitecustomize.py").write_text(TIMES_OUT_WHEN_TOLD)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)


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
    assert "give --find-fix" in failed.stderr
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


def test_a_command_that_cannot_start_ends_no_other_process(tmp_path):
    run = f"exec '{sys.executable}' -m minimax run bisect n=8 -- ./absent"
    script = f"sleep 600 > /dev/null 2>&1 & echo $!; {run}"
    other = psutil.Process(int(subprocess.run(script, shell=True, capture_output=True).stdout))
    assert other.status() != psutil.STATUS_ZOMBIE
    other.kill()


def test_a_test_that_hangs_is_ended(run):
    assert "is 1." in run("bisect n=2 --timeout 0.1", "sleep 600").stdout


def test_a_timeout_ends_the_children_too(run, tmp_path, exact_timeouts):
    assert "is 1." in run("bisect n=2 --timeout 1", f"(sleep 600 & echo $! > child); {HANG}").stdout
    assert comes_to_an_end(int((tmp_path / "child").read_text()))


def comes_to_an_end(pid):
    """A process that was killed still runs until the system gives it a turn in which to end."""
    with contextlib.suppress(psutil.NoSuchProcess):
        process = psutil.Process(pid)
        for _ in range(6_000):  # far longer than that takes, and far shorter than its sleep
            if process.status() == psutil.STATUS_ZOMBIE:
                break
            time.sleep(0.01)
        else:
            return False
    return True


@pytest.mark.parametrize("torn", [1, 20])
def test_a_torn_last_line(run, tmp_path, probed, torn):
    run("bisect n=8 --journal j")
    (tmp_path / "j").write_bytes((tmp_path / "j").read_bytes()[:-torn])
    assert "is 5." in run("bisect n=8 --journal j").stdout
    assert probed() == ["4", "6", "5"] + ["5"] * (torn > 1)
    assert len(list(map(json.loads, (tmp_path / "j").read_text().splitlines()))) == 4


@pytest.mark.heavy
@pytest.mark.parametrize(
    ("words", "edit", "message"),
    [
        ("n=9", lambda text: text.replace("echo", "print"), "and so does the command"),
        ("n=8 costs=2", lambda text: text.replace('"version": 2', '"version": 1'), "another game"),
        ("labels=a,b,c,d,e,f,g,h", str, "none of its labels matches"),
        ("labels=8,7,6,5,4,3,2,1", str, "contradicts"),
        ("n=4", str, "4, is good"),
        ("n=8 --find-fix", str, "without --find-fix"),
        ("n=8", lambda text: "my notes", "not a journal"),
        ("n=8", lambda text: text.replace('"version": 2', '"version": 3'), "version 3"),
        ("n=8", lambda text: text.replace('"command"', '"commando"'), "line 1"),
        ("n=8", lambda text: text.replace('"position": 6', '"position": 60'), "line 3"),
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
    lines = list(map(json.loads, (tmp_path / "j").read_bytes().splitlines()))
    assert [line.get("version") for line in lines] == [1, None, None, 2] + [None] * len(probed())
    assert (content := (tmp_path / "j").read_bytes()).startswith(stored.replace(b"\n", line_end))
    again = run("bisect costs=1,2,3,0.5,5,6,7,8 labels=a,b,c,d,e,f,g,h --journal j")
    assert "one of d, e" in again.stdout
    assert (tmp_path / "j").read_bytes() == content


def test_a_shared_label_of_version_1_is_not_carried_to_another_game(run, tmp_path):
    words = "bisect labels=a,b,c,x,e,f,g,x --journal j"
    run(words)
    header, first, *_ = map(json.loads, (tmp_path / "j").read_text().splitlines())
    old = {name: header[name] for name in ("format", "game", "find_fix", "fingerprint")}
    assert first["label"] == "x"
    (tmp_path / "j").write_text(f"{json.dumps(old | {'version': 1})}\n{json.dumps(first)}\n")
    assert "is e." in run(words).stdout
    assert "2 of 3 results are kept" in run("bisect labels=a,b,c,d,e,f,x,h --journal j").stderr


def test_a_stored_version_2_journal_resumes(run, tmp_path, probed):
    (tmp_path / "j").write_bytes(Path(__file__).with_name("journal_v2.jsonl").read_bytes())
    result = run("bisect n=20000 --repeat 2 --journal j")
    assert "is 5." in result.stdout
    assert "came from another command: sh -c" in result.stdout
    assert "changed" not in result.stderr
    assert sorted(probed()) == ["4", "5"]  # 4 had one pass of two


def test_skipped_tests_are_counted_apart(run):
    script = f"[ $1 = 4 ] && exit 125; {FROM_5.replace('5', '7')}"
    text = run("bisect n=8 costs=10", script).stdout
    assert "  paid       30 (4 tests" in text
    assert "  skipped    1 of those tests, which cost 10 more: 40 in all" in text
    found = json.loads(run("bisect n=8 costs=10 --json", script).stdout)
    assert found == {"lo": 7, "hi": 7, "labels": ["7"], "paid": 30, "paid_for_skips": 10}


def test_no_test_passed(run):
    result = run("bisect n=8", "exit 1")
    assert result.returncode == 0
    assert "No test passed" in result.stdout
    result = run("bisect n=8 --json", "exit 1")
    assert json.loads(result.stdout)["warnings"][0].startswith("No test passed")
    assert "No test passed" in result.stderr
    assert "Remove j before" in run("bisect n=8 --journal j", "exit 1").stdout
    assert "No test failed" in run("bisect n=8 --find-fix", "true").stdout
    assert "No test" not in run("bisect n=8", "[ $1 = 1 ]").stdout


def test_a_journal_without_verdicts_takes_any_game(run):
    assert run("bisect n=8 --check-ends --journal j", "[ $1 -ge 3 ]").returncode == 2
    for _ in range(2):
        assert "is 3." in run("bisect n=9 --find-fix --journal j", "[ $1 -ge 3 ]").stdout


def test_repeat_mends_a_lucky_pass_in_the_journal(run, probed):
    script = f"[ $1 = 8 ] && [ ! -e lucky ] && touch lucky && exit; {FROM_5}"
    assert "is 9." in run("bisect n=16 --journal j", script).stdout
    mended = run("bisect n=16 --journal j --repeat 3", script).stdout
    assert "is 5." in mended
    assert probed().count("4") == 3
    assert run("bisect n=16 --repeat 0").returncode == 2


def test_a_flaky_position_is_named(run):
    script = "[ -e lucky ] && exit 1; touch lucky"
    assert "both passed and failed at 1." in run("bisect n=2 --repeat 2", script).stdout


@pytest.mark.heavy
def test_a_result_that_rests_on_a_timeout_says_so(run, exact_timeouts):
    script = f"[ $1 = 2 ] && {HANG}; {FROM_5}"
    hung = run("bisect n=3 --timeout 1 --journal j", script).stdout
    assert hung.startswith("The first bad position is 2.")
    assert "rests on a timeout, at 2." in hung
    for journal in "--journal j", "":
        skipped = run(f"bisect n=3 --timeout 1 --on-timeout skip {journal}", script).stdout
        assert "one of 2, 3." in skipped
        assert "rests on a timeout, at 2." in skipped
    elsewhere = run("bisect n=4 --timeout 1", f"[ $1 = 2 ] && {HANG}; false").stdout
    assert "timeout" not in elsewhere


@pytest.mark.parametrize(
    ("words", "crash", "outcome"),
    [
        ("bad", "kill -9 $$", "is 3."),
        ("skip", "exit 139", "one of 3, 4."),
        ("bad", "exit 130", "no verdict"),
    ],
)
def test_on_crash(run, words, crash, outcome):
    result = run(f"bisect n=8 --on-crash {words}", f"[ $1 = 3 ] && {crash}; [ $1 -lt 3 ]")
    assert outcome in result.stdout + result.stderr


def test_a_result_that_rests_on_a_crash_says_so(run):
    script = "[ $1 = 4 ] && kill -SEGV $$; [ $1 -lt 7 ]"
    blamed = run("bisect n=8 --on-crash bad --journal j", script).stdout
    assert ("is 4." in blamed, "rests on a crash, at 4" in blamed) == (True, True)
    mended = run("bisect n=8 --on-crash skip --journal j --timeout 1m", script).stdout
    assert ("is 7." in mended, "crash" in mended) == (True, False)


def test_a_higher_repeat_confirms_only_the_last_pass(run, probed):
    script = FROM_5.replace("5", "8")
    run("eggs floors=14 --journal j", script)
    before = probed()
    assert "is 8." in run("eggs floors=14 --journal j --repeat 2", script).stdout
    assert probed() == [*before, "7"]


def test_passes_before_a_skip_are_paid_for(run):
    script = "[ $1 = 1 ] && ! mkdir once && exit 125; true"
    assert "2 of those tests, which cost 2 more" in run("bisect n=2 --repeat 3", script).stdout


def test_a_range_that_is_narrowed_past_the_culprit(run):
    script = FROM_5.replace("5", "13")
    run("bisect n=16 --journal j", script)
    (warning,) = json.loads(run("bisect n=10 --journal j --json", script).stdout)["warnings"]
    assert warning.endswith("verdicts that say otherwise, at 12.")


def test_a_label_that_was_there_twice_keeps_no_verdict(run):
    script = FROM_5.replace("5", "4")
    run("bisect labels=a,wip,c,d,e,f,g,wip,i,j,k,l,m,n,o,p --journal j", script)
    assert "is d." in run("bisect labels=a,wip,c,d,e --journal j", script).stdout


def test_verdicts_follow_their_labels(run, tmp_path):
    script = 'echo $1 >> seen; [ "$1" -lt 5 ]'
    run("bisect n=8 --journal j", script)
    for game in "n=16", "costs=9,1,9,9,9,9,9,9", "labels=0,1,2,3,4,5,6", "n=1e18", "n=5":
        result = run(f"bisect {game} --journal j", script)
        assert result.stdout.startswith("The first bad position is 5.")
    assert (tmp_path / "seen").read_text().split() == ["4", "6", "5"]


def test_a_label_of_two_positions_keeps_no_verdict(run, probed):
    run("bisect labels=a,b,c,d,e,f,g,h --journal j")
    assert "2 of 3 results are kept" in run("bisect labels=d,b,c,d,e,f --journal j").stderr
    assert probed()[-1] == "4"


def test_verdicts_of_another_command_are_always_named(run, probed):
    run("bisect n=8 --journal j", f"[ $1 = 6 ] && exit 200; {FROM_5}")
    for game in "n=8", "n=8", "n=16":
        assert "1 of the verdicts came from another" in run(f"bisect {game} --journal j").stdout
    assert probed() == ["4", "6", "5"]


@pytest.mark.parametrize(("words", "advice"), [("", "give --journal"), ("--journal j", "again")])
def test_ctrl_c_says_how_to_resume(tmp_path, words, advice):
    command = f"-m minimax run bisect n=8 {words} -- sh -c".split()
    result = subprocess.run(
        [sys.executable, *command, "[ $0 = 4 ] || { kill -INT $PPID; exec sleep 600; }", "{}"],
        cwd=tmp_path,
        capture_output=True,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    assert result.returncode == 130
    assert "Interrupted after 1 test." in result.stderr
    assert advice in result.stderr


@pytest.mark.heavy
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
