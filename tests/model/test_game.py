import math
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest

import games
from minimax import (
    AllParts,
    Expected,
    Game,
    HigherLower,
    InputError,
    Price,
    RuleError,
    Split,
    State,
    Threshold,
    solve,
)
from tests.support.splits import AtMost

COSTS = [3, 1, 4, 1, 5]


@pytest.mark.parametrize(
    "form",
    [
        COSTS,
        tuple(COSTS),
        np.array(COSTS),
        np.array(COSTS, np.uint8),
        list(np.array(COSTS)),
        dict(enumerate(COSTS, 1)),
        lambda k: COSTS[k - 1],
    ],
)
@pytest.mark.parametrize("method", ["memo", "heaps", "reach"])
def test_every_form_of_a_price(form, method):
    value = solve(games.guess(5, costs=form), method).value
    assert (value, type(value)) == (2, int)


@pytest.mark.parametrize(
    ("costs", "value"),
    [
        ([600, 600, 600, 600, 2**63 - 1], 1200),
        ([Decimal("0.1")] * 4, Decimal("0.2")),
        ([Decimal("1." + "0" * 40 + "1")] * 4, Decimal("2." + "0" * 40 + "2")),
        ([Fraction(1, 3), Decimal("0.5"), Fraction(1, 3), 9], Fraction(2, 3)),
        ([0.5] * 4, 1.0),
        ([math.inf, 2, math.inf], 2),
        ([10**400, math.inf], 10**400),
    ],
)
@pytest.mark.parametrize("method", ["naive", "heaps"])
def test_numbers_keep_their_kind(costs, value, method):
    found = solve(games.guess(costs=costs), method).value
    assert (found, type(found)) == (value, type(value))


@pytest.mark.parametrize("one", [Decimal("0.1"), Fraction(1, 7)])
def test_compiled_code_is_exact(one):
    solution = solve(games.guess(costs=[k * one for k in range(1, 1001)]))
    assert (solution.method, solution.value, type(solution.value)) == (
        "reach",
        6753 * one,
        type(one),
    )


def test_a_game_is_immutable():
    costs = np.array(COSTS)
    game = games.guess(costs=costs)
    costs[:] = 0
    assert game.cost(game.start, 3, "lower") == 4
    with pytest.raises(AttributeError):
        game.hi = 3
    assert game.replace(lo=2, hi=6).cost(game.start, 3, "lower") == 1


def test_the_last_price_of_a_threshold_may_be_left_out():
    assert (
        solve(Game(1, 6, Threshold(), COSTS)).value
        == solve(Game(1, 6, Threshold(), [*COSTS, 9])).value
    )


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"cost": lambda k: k}, "Price"),
        ({"cost": Price(1, corect=0)}, "Did you mean 'correct'"),
        ({"cost": [1, 2]}, "2 prices, but the game has 5"),
        ({"cost": {1: 1}}, "no price for 2"),
        ({"cost": [1, 2, math.nan, 4, 5]}, "of 3 is NaN"),
        ({"cost": np.array([1, 2, 3, -math.inf, 5])}, "of 4 is minus infinity"),
        ({"cost": [1, 2, "3", 4, 5]}, "must be a number"),
        ({"cost": np.ma.array(COSTS, mask=[0, 1, 0, 0, 0])}, "of 2 must be a number"),
        ({"cost": Decimal("NaN")}, "NaN"),
        ({"cost": "12345"}, "must be a number"),
        ({"split": HigherLower}, "instance"),
        ({"split": Split()}, "must define answers"),
        ({"objective": Expected([1, 1, -1, 1, 1])}, "weight of 3"),
        ({"objective": Expected([1, math.inf, 1, 1, 1])}, "weight of 2 is inf"),
        ({"objective": AllParts()}, "paid once"),
        ({"final": lambda: 0}, "one argument"),
    ],
)
def test_faulty_rules_are_refused_at_once(change, message):
    with pytest.raises(RuleError, match=message):
        games.guess(5).replace(**change)


@pytest.mark.parametrize(
    "change", [{"hi": 0}, {"lo": 1.5}, {"labels": ["a"]}, {"labels": {9: "a"}}, {"costs": 1}]
)
def test_bad_arguments(change):
    with pytest.raises(InputError):
        games.guess(5).replace(**change)


def test_a_failing_rule_is_reported_with_its_own_line():
    def cost(state, move, answer):
        return 1 // (move - 2)

    with pytest.raises(RuleError) as caught:
        solve(Game(1, 3, AtMost(), cost))
    for part in "State(", "move 2", "ZeroDivisionError", "test_game.py", "return 1 // (move - 2)":
        assert part in str(caught.value)


def test_a_move_with_no_answer_points_to_final():
    class Vanish(Split):
        def answers(self, state, move):
            return {"gone": State(1, 0)}

    with pytest.raises(RuleError, match="final"):
        solve(Game(1, 2, Vanish(), 1))


def test_a_float_overflow_is_not_taken_for_a_lost_game():
    for method in "naive", "heaps":
        with pytest.raises(RuleError, match="overflow"):
            solve(games.guess(costs=[1e308] * 7), method)
