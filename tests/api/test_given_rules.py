"""`evaluate` with a mapping, and with a list of tests."""

import math
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import assume

import games
from minimax import AnyOf, Game, InputError, RuleError, State, Unwinnable, evaluate, solve
from tests.support.answer_tables import answer_tables
from tests.support.oracle import exactly

PRINTER = Path(__file__).parents[2] / "examples" / "printer.csv"


@pytest.mark.parametrize("game", [games.guess(9), games.pig(6), games.diagnose(PRINTER)], ids=repr)
def test_the_mapping_of_the_best_moves_has_the_best_value(game):
    solution = solve(game)
    assert (
        evaluate(game, {row.state: row.move for row in solution.states()}).value == solution.value
    )


def test_a_plain_set_serves_for_a_state_with_a_past():
    rows = {"worn": ["yes", "yes"], "loose": [AnyOf("yes", "no"), "no"], "ok": ["no", "maybe"]}
    game = Game.from_tests(rows, ["listen", "open"], rows, costs=[1, 10], prior="uniform")
    plan = {tuple(rows): "listen", ("worn", "loose"): "open", ("loose", "ok"): "open"}
    assert evaluate(game, plan).value == 11


def test_a_column_of_tests_is_a_list():
    pandas = pytest.importorskip("pandas")
    game = Game.from_tests(range(4), range(3), lambda secret, test: secret > test)
    assert evaluate(game, pandas.Series([1, 0, 2], index=[2, 0, 1])).value == 2


@pytest.mark.parametrize(
    ("game", "rule", "error", "message"),
    [
        (games.guess(4), {(1, 4): 1}, RuleError, r"In State\(2, 4\): .* no move for this state"),
        (games.guess(4), {(1, 4): 1, State(1, 4): 2}, InputError, "two moves"),
        (
            games.guess(4),
            [1, 2, 3],
            InputError,
            "a function or a mapping from states to moves, not",
        ),
        (games.diagnose(PRINTER), ["light is in"], InputError, "Did you mean 'light is on'"),
        (games.diagnose(PRINTER), [(1, [2])], InputError, "is not a test"),
        (games.diagnose(PRINTER), "light is on", InputError, "or a list of tests"),
        (games.diagnose(PRINTER), ["light is on"], RuleError, "no test of the list"),
        (games.diagnose(PRINTER, at_most=1), ["light is on"], Unwinnable, "may not finish"),
    ],
)
def test_a_rule_that_falls_short(game, rule, error, message):
    with pytest.raises(error, match=message):
        evaluate(game, rule)


def test_a_list_costs_what_following_it_for_each_secret_does(for_games):
    @for_games(answer_tables(), 150)
    def agree(table):
        table.first = table.at_most = table.forbidden = None
        cells = (cell for row in table.rows.values() for cell in row.values())
        assume(not (table.must_guess or any(isinstance(cell, AnyOf) for cell in cells)))
        order, paid = list(table.costs)[::-1], dict.fromkeys(table.rows, 0)
        for secret, own in table.rows.items():
            left = list(table.rows)
            for test in order:
                alike = [other for other in left if table.rows[other][test] == own[test]]
                is_open = len({(table.goal or {}).get(other, other) for other in left}) > 1
                if is_open and alike != left and table.costs[test] < math.inf:
                    left, paid[secret] = alike, paid[secret] + exactly(table.costs[test])
        value = evaluate(table.game(), order).value
        if table.prior:
            weights = {secret: exactly(weight) for secret, weight in table.prior.items()}
            wanted = Fraction(sum(weights[s] * paid[s] for s in paid)) / sum(weights.values())
        else:
            wanted = max(paid.values())
        assert value == (pytest.approx(float(wanted)) if table.has_floats else wanted)


def test_the_command_line_prints_the_tables_order(cli):
    assert (
        "table's order  would cost 271 = 4m31s" in cli("solve diagnose", f"table={PRINTER}").stdout
    )
    assert "order" not in cli("solve mastermind pegs=2 colours=2").stdout
