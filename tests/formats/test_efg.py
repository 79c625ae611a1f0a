import pytest

import games
from minimax import TooLarge, solve


def efg(tmp_path, game):
    solve(game).draw(tmp_path / "game.efg")
    return (tmp_path / "game.efg").read_text("utf-8")


def test_two_numbers(tmp_path):
    assert efg(tmp_path, games.guess(labels=["a", 'b"'])).splitlines() == [
        'EFG 2 R "guess on 1..2" { "Hider" "Searcher" }',
        '""',
        "",
        'p "" 1 1 "secret" { "a" "b\\x22" } 0',
        'p "" 2 1 "" { "a" "b\\x22" } 0',
        't "" 1 "" { 0, 0 }',
        't "" 2 "" { 2, -2 }',
        'p "" 2 1 "" { "a" "b\\x22" } 0',
        't "" 3 "" { 1, -1 }',
        't "" 4 "" { 0, 0 }',
    ]


def test_a_prior_is_a_chance_move(tmp_path):
    assert 'c "" 1 "secret" { "1" 1/4 "2" 3/4 } 0' in efg(tmp_path, games.bisect(prior=[1, 3]))


def test_the_stated_limit(tmp_path):
    assert efg(tmp_path, games.guess(10))
    for n in 14, 1000:
        with pytest.raises(TooLarge):
            efg(tmp_path, games.guess(n))


def test_openspiel_finds_our_value(tmp_path):
    pyspiel = pytest.importorskip("pyspiel")
    pytest.importorskip("cvxpy")
    from open_spiel.python.algorithms import sequence_form_lp

    game = pyspiel.load_efg_game(efg(tmp_path, games.guess(5)))
    assert sequence_form_lp.solve_zero_sum_game(game)[0] == pytest.approx(1384 / 369, rel=1e-6)


def test_losing_moves_are_left_out_and_nothing_is_solved_again(tmp_path, monkeypatch):
    solution = solve(games.eggs(3, 1))
    monkeypatch.setattr("minimax.solvers.base.Solver.__init__", None)
    solution.draw(tmp_path / "game.efg")
    assert 'p "" 2 1 "" { "1" } 0' in (tmp_path / "game.efg").read_text("utf-8")
