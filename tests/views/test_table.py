import csv
import math
from decimal import Decimal
from fractions import Fraction

import pytest

import games
import minimax
from minimax import Game, State, Threshold, TooLarge, solve
from minimax.model.amounts import show
from tests.benchmarks.own_games import own_guess
from tests.formats.test_formats import svg_texts
from tests.support.replay import same

COSTS = [3, 1, 4, 1, 5, 9, 2, 6, 5]


def rows_of(strategy, path, **options):
    strategy.draw(path / "t.csv", view="table", **options)
    with open(path / "t.csv", encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


@pytest.mark.parametrize(
    "game",
    [
        games.guess(12),
        games.guess(costs=[Decimal(k) / 4 for k in COSTS], pay_for_hit=True),
        games.guess(costs=[k / 4 for k in COSTS]),
        games.bisect(costs=COSTS, untestable=[3, 4]).replace(final=2),
        games.bisect(9, good=2),
        games.bisect(9, untestable=[5]),
        games.bisect(costs=COSTS, prior=[0, 0, 0, 1, 2, 0, 0, 3, 1]).replace(final=1),
        games.guess(9, costs=1, prior="uniform"),
        games.guess(costs=COSTS, prior=[k**0.5 for k in range(2, 11)]),
        games.eggs(9, 3),
        games.eggs(costs=COSTS),
    ],
)
def test_every_method_gives_the_table_of_the_recurrence(tmp_path, game):
    plain, rows = solve(game, "memo"), rows_of(solve(game), tmp_path)
    extras = {row.get("extra") for row in rows}
    assert len(rows) == len(extras) * game.hi * (game.hi + 1) // 2
    for row in rows:
        extra = (int(row["extra"][1]), None) if "extra" in row else None
        state = State(int(row["lo"]), int(row["hi"]), extra)
        assert same(Fraction(row["value"]), plain.value_of(state))
        assert row["move"] == str(plain.move(state) or "")


@pytest.mark.heavy
@pytest.mark.parametrize("prior", [None, "uniform"])
def test_a_compiled_table_agrees_with_the_search(tmp_path, prior):
    game = games.guess(400, prior=prior)
    rows, fresh = rows_of(solve(game), tmp_path), solve(game)
    assert len(rows) == 80_200
    for row in rows[::97]:
        state = State(int(row["lo"]), int(row["hi"]))
        expected = show(fresh.value_of(state)), str(fresh.move(state) or "")
        assert (row["value"], row["move"]) == expected


def test_the_panel_that_is_asked_for(tmp_path):
    rows = rows_of(solve(games.eggs(10)), tmp_path, state=State(2, 5, (1, None)))
    assert list(rows[0]) == ["lo", "hi", "extra", "value", "move"]
    assert [row["value"] for row in rows] == list("0123012010")


def test_panels_hold_every_state_of_play(tmp_path):
    solution = solve(games.travel(6))
    cells = {(row["lo"], row["hi"], row["extra"]) for row in rows_of(solution, tmp_path)}
    nodes = solution.to_networkx().nodes.values()
    assert cells > {(str(node["lo"]), str(node["hi"]), str(node["extra"])) for node in nodes}


def test_the_grundy_numbers_of_kayles(tmp_path):
    rows = rows_of(solve(games.kayles(11)), tmp_path)
    assert [row["value"] for row in rows[:11]] == list("12314321426")


def test_a_given_rule_has_a_table_of_its_own(tmp_path):
    midpoints = minimax.evaluate(games.guess(10), lambda state: (state.lo + state.hi) // 2)
    assert rows_of(midpoints, tmp_path)[9] == {"lo": "1", "hi": "10", "value": "22", "move": "5"}


def test_rules_that_fail_off_the_course_of_play(tmp_path):
    class FromTheLeft(Threshold):
        def moves(self, state):
            assert state.hi == 4
            return [state.lo]

    with pytest.warns(UserWarning, match="fail in 3 intervals"):
        assert len(rows_of(solve(Game(1, 4, FromTheLeft(), 1)), tmp_path)) == 7


def test_numbers_while_they_fit(tmp_path):
    def texts(game):
        solve(game).draw(tmp_path / "t.svg", view="table")
        return svg_texts((tmp_path / "t.svg").read_bytes())

    assert texts(games.guess(10)).count("16") == 7
    assert {"2 eggs", "1 egg"} <= set(texts(games.eggs(6)))
    assert "∞" in texts(Game(1, 4, Threshold(), lambda s, *_: math.inf if s == State(2, 3) else 1))
    assert {"left, 1", "right, 1"} <= set(texts(games.stones([2, 7, 9, 4, 4])))
    assert not [text for text in texts(games.ends([2, 7, 9, 4])) if "extra" in text]
    releases = [f"the-release-of-2024.01.0{k}" for k in range(4)]
    assert {"…024.01.01", "…lease-of-2024.01.03"} <= set(texts(games.bisect(labels=releases)))
    assert str(10**10 + 1) in texts(Game(10**10, 10**10 + 3, Threshold(), 1))
    assert "2,000,001" in texts(games.bisect(costs=[2_000_001.0, 1]))
    assert "middle" in texts(games.guess(60))


def test_what_does_not_fit(tmp_path):
    with pytest.raises(TooLarge, match="2,000 positions"):
        solve(games.bisect(10**18)).draw(tmp_path / "t.csv", view="table")
    with pytest.raises(TooLarge, match="2,000 cells"):
        solve(games.bisect(100)).draw(tmp_path / "t.tex", view="table")


@pytest.mark.parametrize("unit", [1, Fraction(1, 3), 0.25])
@pytest.mark.parametrize("game", [own_guess(9), games.stones(COSTS)], ids=["guess", "stones"])
def test_compiled_rows_are_memos_values(game, unit, tmp_path):
    scaled = game.replace(cost=lambda *move: game.cost(*move) * unit)
    compiled, memo = solve(scaled, "compiled"), solve(scaled, "memo")
    for lo in range(game.lo, game.hi + 1):
        row = compiled._policy.row(State(lo, game.hi))
        assert row.values == [memo.value_of(State(lo, hi)) for hi in range(lo, game.hi + 1)]
    assert rows_of(compiled, tmp_path) == rows_of(memo, tmp_path)


@pytest.mark.heavy
def test_a_heat_map_of_compiled_rules_may_be_large(tmp_path):
    solution = solve(own_guess(800))
    solution.draw(tmp_path / "t.svg", view="table")
    assert "value" in svg_texts((tmp_path / "t.svg").read_bytes())
    with pytest.raises(TooLarge, match="250,000 cells"):
        solution.draw(tmp_path / "t.csv", view="table")
