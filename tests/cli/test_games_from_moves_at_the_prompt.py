import json
import shutil

import pytest

from tests.support import small_games


@pytest.fixture(autouse=True)
def _own_file(tmp_path):
    shutil.copy(small_games.__file__, tmp_path / "mine.py")


def test_solve(cli):
    assert "first move  1 in 4" in cli("solve mine.py:nim").stdout
    exact = json.loads(cli("solve mine.py:climb --json").stdout)
    assert (exact["exact"], exact["move"]) == ("8/3", "leap")
    rough = json.loads(cli("solve mine.py:climb --json --no-exact").stdout)
    assert (rough["exact"], rough["value"]) == (None, pytest.approx(8 / 3))


@pytest.mark.parametrize("command", ["solve", "draw", "prove"])
def test_every_command_names_the_result_alike(cli, command):
    assert "first player loses" in cli(f"{command} mine.py:tic_tac_toe board=O.OXOX.X.").stdout


def test_shortest(cli):
    assert json.loads(cli("solve mine.py:free_ride --json").stdout)["move"] == 1
    assert json.loads(cli("solve mine.py:free_ride --json --shortest").stdout)["move"] == 2


def test_a_sweep(cli):
    rows = [line.split() for line in cli("solve mine.py:change owed=29..30").stdout.splitlines()]
    assert rows[1:] == [["29", "5", "25"], ["30", "3", "10"]]


def test_a_registered_game_is_solved_and_drawn(cli, tmp_path):
    (tmp_path / "mine-1.dist-info").mkdir()
    (tmp_path / "mine-1.dist-info/METADATA").write_text("Name: mine\nVersion: 1\n")
    (tmp_path / "mine-1.dist-info/entry_points.txt").write_text("[minimax.games]\nnim = mine:nim\n")
    assert json.loads(cli("solve nim heaps=1,2,3 --json").stdout)["value"] == 0
    assert cli("draw nim -o s.txt").returncode == 0
    assert "1 in 4 (1 | 2 | 4; first player wins)" in (tmp_path / "s.txt").read_text("utf-8")


def test_check(cli):
    assert "no fault" in cli("check mine.py:nim").stdout


@pytest.mark.parametrize(
    ("words", "reason"),
    [("run mine.py:change -- true", "hears good or bad"), ("play mine.py:stick", "every part")],
)
def test_refusals(cli, words, reason):
    result = cli(words)
    assert (result.returncode, reason in result.stderr) == (2, True)


@pytest.mark.parametrize(
    ("game", "typed", "shown"),
    [
        ("change", "", ["My move: 10.", "I paid 3."]),
        ("change --against", "25", ["You paid 6.", "25 lost 3; 10 was best"]),
        ("climb", "T,F,T", ["True / False (Enter rolls)?", "I paid 3."]),
        ("climb --against", "walk,walk", ["You paid 4.", "leap was best"]),
        ("suspects", "None,None", ["Now: {'b', 'c'}", "I paid 3."]),
        ("sweets", "", ["My move: one.\n\nNow: 3 left. I lead by 1.\nMy move", "I win by 2."]),
        ("sweets --against", "one,two", ["Now: 3 left. You lead by 1.\nYour", "You win by 2."]),
        ("nim", "3 in 3", ["Now: 1 | 2 | 4.\nMy move: 1 in 4.", "I win."]),
        ("nim --against", "1 in 4,1 in 3,1 in 2", ["Now: 0 | 2 | 3.", "You win."]),
        ("tic_tac_toe", "5", ["X O .\nX X O\nX . O\n", "I win."]),
    ],
)
def test_play(cli, game, typed, shown):
    result = cli(f"play mine.py:{game}", stdin=typed.replace(",", "\n") + "\n")
    assert result.returncode == 0, result.stdout
    assert all(words in result.stdout for words in shown), result.stdout
