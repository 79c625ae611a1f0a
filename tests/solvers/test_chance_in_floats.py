"""Under Chance, memo stays in its quick loop and off Fraction arithmetic when floats are used."""

import collections
import sys
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest

from minimax import Chance, Game, Next, Split, State, solve

STATES = 400
PRICES = np.arange(4) / 2


def tree(cost=None, weight=lambda face: 1):
    """A game in which most answers end play, and every answer leads to a new state."""

    def moves(state):
        if state < STATES:
            faces = 1, 2, 3
            yield "roll", {k: Next(3 * state + k, cost=cost, weight=weight(k)) for k in faces}

    return moves


def game(moves, weight=None, **more):
    return Game.from_moves(0, moves, objective=Chance(weight), **more)


class Cut(Split):
    def moves(self, state):
        return range(state.lo, state.hi)

    def answers(self, state, k):
        return {"left": State(state.lo, k), "right": State(k + 1, state.hi)}


# A game, and whether it is solved exactly.
GAMES = {
    "a float cost": (game(tree(), cost=0.5), True),
    "float costs in the outcomes": (game(tree(cost=0.5)), True),
    "a cost rule": (game(tree(), cost=lambda s, m, face: face / 2), True),
    "numpy's costs": (game(tree(), cost=lambda s, m, face: PRICES[face]), True),
    "float weights": (game(tree(weight=lambda face: face / 6), cost=1), True),
    "weights from two places": (game(tree(weight=abs), lambda s, m, a: 0.1, cost=1), True),
    "float finals": (game(tree(), final=lambda state: state / 2), True),
    "whole finals": (game(tree(), cost=0.5, final=lambda state: state % 3), True),
    "whole numbers as floats": (game(tree(), cost=1, final=abs), False),
    "fractions as floats": (
        game(tree(Fraction(1, 3), [0, *[Fraction(1, 3)] * 3].__getitem__)),
        False,
    ),
    "a split": (Game(1, 20, Cut(), lambda s, k, a: k / 2, objective=Chance()), True),
}


def calls_by_file(work):
    counts = collections.Counter()

    def count(frame, event, _):
        if event == "call" and frame.f_code.co_name != "as_integer_ratio":
            counts[Path(frame.f_code.co_filename).name] += 1

    outer = sys.getprofile()
    sys.setprofile(count)
    try:
        work()
    finally:
        sys.setprofile(outer)
    return counts


@pytest.mark.parametrize("name", GAMES)
def test_the_slow_code_is_not_called_for_each_state(name):
    chosen, exact = GAMES[name]
    counts = calls_by_file(lambda: solve(chosen, "memo", exact=exact).value)
    assert counts["fractions.py"] + counts["recurrence.py"] < STATES // 2


@pytest.mark.parametrize("name", GAMES)
def test_the_value_is_that_of_the_rules_of_play(name):
    chosen, exact = GAMES[name]
    value = solve(chosen, "memo", exact=exact).value
    assert type(value) is float
    assert value == pytest.approx(solve(chosen, "table", exact=exact).value, rel=1e-12)


@pytest.mark.parametrize("maximize", [False, True])
@pytest.mark.parametrize("step", [1, -1])
def test_moves_that_tie_as_floats_are_told_apart(maximize, step):
    costs = [10**30 + 1, 10**30, 10**30 + 2][::step]

    def moves(state):
        return [] if state else [(k, Next(1, cost=cost)) for k, cost in enumerate(costs)]

    value = solve(game(moves, maximize=maximize), "memo").value
    assert (value, type(value)) == (10**30 + 2 * maximize, Fraction)


def test_whole_amounts_cancel_before_a_float_weight_rounds_them():
    def moves(state):
        return [] if state else [("go", Next(1, cost=10**20, weight=0.5))]

    assert solve(game(moves, final=1 - 10**20), "memo").value == 1.0


def test_a_value_too_large_for_a_float_stays_exact():
    assert solve(game(tree(cost=10**400)), "memo").value > 10**400


def test_no_cost_is_asked_for_an_answer_that_cannot_happen():
    def cost(state, move, face):
        assert face != 3
        return 0.5

    rules = game(tree(weight=lambda face: face < 3), cost=cost)
    assert calls_by_file(lambda: solve(rules, "memo").value)["recurrence.py"] < 50
