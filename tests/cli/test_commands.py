import json
import math
import signal
import subprocess
import sys
import time

import pytest

import minimax


def test_solve_tells_a_person(cli):
    assert cli("solve guess n=5").stdout.splitlines() == [
        "guess on 1–5",
        "  value       6 (worst case)",
        "  first move  2 (ties with 4)",
        "  midpoints   would cost 7",
        "  method      heaps",
    ]


def test_the_worst_case_stands_beside_the_mean(cli):
    text = cli("solve guess n=100 costs=1 pay_for_hit=true prior=uniform").stdout
    assert "29/5 = 5.8 (mean)" in text
    assert "worst case  7" in text


def test_json(cli):
    result = cli("solve bisect costs=0.1,0.1,0.2,9 labels=1.10,b,c,d --json --explain")
    assert json.loads(result.stdout) == {
        "game": "bisect",
        "value": 0.3,
        "exact": "0.3",
        "move": 2,
        "label": "b",
        "method": "heaps",
        "lower": 0.3,
        "is_optimal": True,
    }


@pytest.mark.parametrize(
    ("words", "value"),
    [
        ("bisect n=1e18", 60),
        ("bisect n=1_000 bad=1m", 161),
        ("eggs floors=2**63-1 eggs=63", 63),
        ("guess costs=1/2,inf,1/4", 0.75),
        ("bisect costs=builds.csv:cold untestable=1.10", 7),
        ("bisect costs=- last-is-bad=no", 42),
        ("ends values=5", 5),
        ("guess n=2 costs=10**400 prior=1,2", math.inf),  # as json.loads rounds it
        ("guess n=5 --randomized", pytest.approx(1384 / 369)),
    ],
)
def test_parameters(cli, tmp_path, words, value):
    (tmp_path / "builds.csv").write_text("v,cold,warm\n1.1,7,1\n1.10,8,1\n2,9,1\n")
    assert json.loads(cli(f"solve {words} --json", stdin="8\n24\n12\n6\n").stdout)["value"] == value


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("solve gues n=3", "Did you mean 'guess'"),
        ("solve guess cost=3", "Did you mean 'costs'"),
        ("solve guess n=0", "1 or more"),
        ("solve guess n=ten", "whole number, not 'ten'"),
        ("solve guess n=2.5", "whole number"),
        ("solve guess 10", "name=value"),
        ("solve guess n=3 n=4", "twice"),
        ("solve guess costs=1,nan,3", "'nan'"),
        ("solve guess n=4 costs=1,2", "2 prices"),
        ("solve guess costs=absent.csv:s", "absent.csv"),
        ("solve guess n=3 prior=unifrom", "Did you mean 'uniform'"),
        ("solve guess n=3 --time-limit -1", "time limit"),
        ("solve guess n=1e9", "5,000,000"),
        ("solve parallel", "'n'"),
        ("draw guess n=3 -o tree.svgg", "Did you mean '.svg'"),
        ("draw guess n=3 -o absent/tree.svg", "no folder"),
        ("draw guess n=3 --randomized -o tree.json", "suffix"),
    ],
)
def test_bad_input_gets_one_message(cli, tmp_path, words, message):
    result = cli(words)
    assert (result.returncode, result.stdout, result.stderr.count("Error")) == (2, "", 1)
    assert message in result.stderr
    assert not list(tmp_path.iterdir())


def test_unwinnable_exits_with_1(cli):
    assert cli("solve eggs floors=5 eggs=0").returncode == 1


def test_draw(cli, tmp_path):
    assert cli("draw guess n=10 -o strategy.svg").stderr == "Wrote strategy.svg\n"
    assert "--depth 5" in cli("draw guess n=100 -o big.dot").stderr
    cli("draw guess labels=$a$,b,c --randomized -o hider.svg")
    assert ">$a$<" in (tmp_path / "hider.svg").read_text("utf-8")


def test_a_time_limit_is_said_plainly(cli):
    assert "not optimal" in cli("solve guess n=250 --time-limit 0").stdout
    assert "bounds" in cli("solve guess n=20 --randomized --time-limit 0").stdout


def test_list(cli):
    assert all(name in cli("list").stdout for name in ("guess", "eggs"))
    assert "pay_for_hit=False  The number must be named" in cli("list guess").stdout


@pytest.mark.heavy
@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
@pytest.mark.parametrize("during", ["compiling", "searching"])
def test_ctrl_c_ends_work_that_would_take_hours(cli, tmp_path, monkeypatch, during):
    if during == "compiling":
        monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    else:
        cli("solve guess n=1000")
    (tmp_path / "slow.py").write_text(
        "import games\ndef slow():\n    k = range(1, 200_000)\n"
        "    print(flush=True)\n    return games.bisect(good=k, bad=k[::-1])\n"
    )
    command = [sys.executable, "-m", "minimax", "solve", "slow.py:slow"]
    with subprocess.Popen(
        command,
        cwd=tmp_path,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    ) as process:
        try:
            process.stdout.readline()
            time.sleep(4)
            process.send_signal(signal.SIGINT)
            assert process.wait(60) == 130
            assert b"Traceback" not in process.stderr.read()
        finally:
            process.kill()


def test_version(cli):
    assert cli("--version").stdout == f"interval-minimax {minimax.__version__}\n"
