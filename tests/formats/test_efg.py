import re
from fractions import Fraction

import pytest
from hypothesis import given

import games
from minimax import Chance, Game, LastMoveWins, RuleError, State, TooLarge, Unwinnable, solve
from minimax.formats.efg import secret, turns
from tests.support.splits import octal_games, trimming_games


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


@pytest.mark.heavy
def test_the_stated_limit(tmp_path):
    assert efg(tmp_path, games.guess(11))
    for n in 12, 1000:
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


def backward_induction(text):
    """The first player's payoff under best play, from the text of a game with nothing hidden."""
    values = []
    for line in reversed(text.splitlines()[3:]):
        bare = re.sub(r'"[^"]*"', "L", line)
        kind, _, owner, *_ = bare.split()
        inside = bare[bare.index("{") + 1 : bare.index("}")].replace(",", "").split()
        below = [values.pop() for _ in range(inside.count("L"))]
        if kind == "t":
            values.append(Fraction(inside[0]))
        elif kind == "c":
            chances = list(map(Fraction, inside[1::2]))
            assert sum(chances) == 1
            values.append(sum(p * value for p, value in zip(chances, below, strict=True)))
        else:
            values.append(max(below) if owner == "1" else min(below))
    (value,) = values
    return value


@pytest.mark.filterwarnings("ignore:OpenSpiel")
@given(
    trimming_games(2)
    | octal_games(5)
    | trimming_games(1).filter(lambda g: type(g.objective) is Chance)
)
def test_a_game_with_nothing_hidden_has_our_value(tmp_path, game):
    try:
        value = solve(game).value
        text = efg(tmp_path, game)
    except Unwinnable:
        return
    except RuleError as error:
        assert re.search("finite tree|objective of your own", str(error))  # noqa: PT017
        return
    if type(game.objective) is LastMoveWins:
        assert backward_induction(text) == (1 if value else -1)
    else:
        assert backward_induction(text) == (value if game.maximize else -value)


@pytest.mark.parametrize(
    ("game", "value"),
    [
        (games.race(4), 1 / 2),
        (games.stones([1, 5, 233, 7]), 222),
        (games.kayles(4), 1),
        (games.ends([1, 5, 233, 7]), 222),
    ],
)
def test_openspiel_plays_two_players_and_chance(tmp_path, game, value):
    pyspiel = pytest.importorskip("pyspiel")
    from open_spiel.python.algorithms.minimax import expectiminimax

    text = efg(tmp_path, game)
    assert backward_induction(text) == value
    start = pyspiel.load_efg_game(text).new_initial_state()
    assert expectiminimax(start, 20, None, 0)[0] == pytest.approx(value)


def test_a_game_with_no_interval_names_none(tmp_path):
    assert efg(tmp_path, games.race(2)).startswith('EFG 2 R "race" { "First" "Second" }')


def test_what_no_finite_tree_holds(tmp_path):
    retry = Game(1, 2, lambda state, _: {"six": State(2, 2), "other": state}, 1, objective=Chance())
    with pytest.raises(RuleError, match="finite tree"):
        efg(tmp_path, retry)


@pytest.mark.parametrize("values", [[1, 5, 233, 7], [1, 5, 233, 7, 3], [2, 9]])
def test_answers_that_are_no_clues_are_a_rivals_moves(tmp_path, values):
    text = efg(tmp_path, games.ends(values))
    assert '{ "First" "Second" }' in text
    assert backward_induction(text) == solve(games.stones(values)).value
    assert all(int(a) == -int(b) for a, b in re.findall(r"{ (\S+), (\S+) }", text))


def test_answers_that_overlap_are_a_rivals_moves(tmp_path):
    assert backward_induction(efg(tmp_path, games.peak(5))) == -solve(games.peak(5)).value


@pytest.mark.parametrize(
    "game",
    [
        games.stones(range(40)),
        games.ends(range(40)),
        games.ends(range(101)),
        games.race(12),
        games.guess(14),
    ],
    ids=lambda game: game.name,
)
def test_too_large_a_game_is_refused_before_a_node_is_written(tmp_path, monkeypatch, game):
    for writer in secret, turns:
        monkeypatch.setattr(writer, "actions", None)
    with pytest.raises(TooLarge, match="passes its limit") as caught:
        efg(tmp_path, game)
    assert "guess" not in str(caught.value)


@pytest.mark.parametrize(
    "game",
    [games.guess(5), games.eggs(5, 2), games.ends(range(5)), games.race(4), games.kayles(4)],
    ids=lambda game: game.name,
)
def test_the_count_is_exact(tmp_path, tune, game):
    text = efg(tmp_path, game)
    nodes = len(text.splitlines()[3:])
    tune(max_efg_nodes=nodes)
    assert efg(tmp_path, game) == text
    tune(max_efg_nodes=nodes - 1)
    with pytest.raises(TooLarge):
        efg(tmp_path, game)
