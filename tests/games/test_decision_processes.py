"""The recipe for a table of transitions, as Gymnasium gives them."""

from fractions import Fraction

import pytest

from minimax import solve
from tests.benchmarks.own_games import example

decision_process = example("decision_process", "decision_process")
LAKE = "SFFFFHFHFFFHHFFG"
STEPS = [(0, -1), (1, 0), (0, 1), (-1, 0)]  # left, down, right and up, as rows and columns


def frozen_lake(third):
    """The table of the slippery 4×4 FrozenLake: a step goes ahead or to either side."""

    def step(state, way):
        row, column = (min(max(x + d, 0), 3) for x, d in zip(divmod(state, 4), way, strict=True))
        after = 4 * row + column
        return third, after, int(LAKE[after] == "G"), LAKE[after] in "GH"

    def transitions(state, action):
        if LAKE[state] in "GH":
            return [(1, state, 0, True)]
        return [step(state, STEPS[(action + turn) % 4]) for turn in (-1, 0, 1)]

    return {
        state: {action: transitions(state, action) for action in range(4)} for state in range(16)
    }


def test_two_states_with_a_discount():
    assert solve(decision_process(discount=0.99)).value == pytest.approx(289.360062, abs=1e-6)


def test_the_chance_to_cross_the_frozen_lake():
    assert solve(decision_process(frozen_lake(1 / 3), discount=1)).value == pytest.approx(14 / 17)
    exact = decision_process(frozen_lake(Fraction(1, 3)), discount=1)
    assert solve(exact).value == Fraction(14, 17)


def test_nothing_is_gained_after_a_transition_that_terminates():
    table = {0: {0: [(1.0, 1, 5, True)]}, 1: {0: [(1.0, 1, 100, False)]}}
    assert solve(decision_process(table, discount=0.5)).value == 5
