import json

import pytest

import games
from minimax import Game, HigherLower, Price, Threshold, solve
from minimax.api.sweeping import result_of, sweep
from tests.formats.test_formats import svg_texts

FAMILIES = {  # and whether each game is the beginning of the next
    "classic": (games.guess, True),
    "prior": (lambda n: games.guess(n, prior=lambda k: k), True),
    "untestable": (lambda n: Game(1, n, Threshold([3, 4]), Price(lambda k: k % 3)), True),
    "prices by n": (lambda n: games.guess(n, costs=lambda k: n - k), False),
    "prior by n": (lambda n: games.guess(n, prior=lambda k: n - k + 1), False),
    "final by n": (lambda n: games.guess(n).replace(final=n), False),
    "lives by n": (lambda n: games.eggs(20, n), False),
    "own rule": (lambda n: Game(1, n, HigherLower(), lambda state, k, answer: n), False),
}


@pytest.mark.parametrize("name", FAMILIES)
def test_a_sweep_gives_what_a_loop_does(name):
    (make, shares), solved, numbers = FAMILIES[name], [], range(2, 13)
    results = list(sweep(make, numbers, lambda game: solved.append(game) or solve(game), True))
    assert [r[1:3] for r in results] == [result_of(solve(make(n)))[1:3] for n in numbers]
    assert len(solved) == (1 if shares else len(numbers))


def test_json_lines_go_on_past_a_lost_game(cli, tmp_path):
    (tmp_path / "t.csv").write_text("1m\n1m\n1m\n")
    result = cli("solve eggs costs=t.csv eggs=0..2 --json")
    lines = list(map(json.loads, result.stdout.splitlines()))
    assert [(line["eggs"], line["value"]) for line in lines] == [(0, None), (1, 180), (2, 120)]
    assert result.stderr.count("Read 3 costs") == 1


def test_the_plot(cli, tmp_path):
    assert cli("draw guess n=1..20 -o v.svg").returncode == 0
    assert "guess: worst case for n = 1 to 20" in svg_texts((tmp_path / "v.svg").read_bytes())


@pytest.mark.heavy
@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("solve guess n=5..1", "is empty"),
        ("solve guess n=1..2.5", "whole number"),
        ("solve guess n=0..5", "1 or more"),
        ("solve guess n=1..1e9", "at most 100,000"),
        ("solve eggs floors=1..1000 eggs=1..1000", "at most 100,000 games"),
        ("solve guess n=1..3 --randomized", "doesn't apply with a sweep"),
        ("check guess n=1..3", "only solve and draw"),
        ("draw guess n=1..3", "give a file"),
        ("draw guess n=1..3 --view table -o v.svg", "doesn't apply with a sweep"),
        ("draw guess n=3 --view profile", "Give a file"),
    ],
)
def test_what_is_refused(cli, words, message):
    result = cli(words)
    assert (result.returncode, result.stdout) == (2, "")
    assert message in result.stderr
