"""Limits hold, or say that they don't. Nothing here is timed: the work is counted."""

import math
import time
import warnings

import pytest

import games
import minimax
from minimax import Game, Split, TooLarge, Unwinnable, runtime, solve
from minimax.solvers import plan
from minimax.solvers.general import base
from tests.support.generated import AtMost, Graph

RING = ((), *([[node % 99 + 1], [0]] for node in range(1, 100)))


@pytest.fixture
def checks():
    """Each time that long work looked at the clock, which it does every few moves."""
    heard = []

    class Listener(runtime.Listener):
        def progress(self, text):
            heard.append(text)

    with runtime.listening(Listener()):
        yield heard


@pytest.fixture
def patient(monkeypatch):
    monkeypatch.setattr(plan, "GRACE", 600)


def test_one_egg_gets_a_strategy_in_a_few_moves_a_floor(checks, patient):
    rough = solve(games.eggs(eggs=1, costs=range(1, 3001)), "memo", time_limit=0)
    assert (rough.value, rough.is_optimal) == (3000 * 3001 // 2, False)
    assert len(checks) < 300


def test_a_place_that_cannot_be_tested_loses_at_once(checks):
    with pytest.raises(Unwinnable):
        solve(games.travel(costs=[1] * 200 + [math.inf] + [1] * 199), time_limit=1)
    assert len(checks) < 10


def test_a_key_gets_a_huge_game_solved(patient):
    assert solve(games.parallel(10**9), time_limit=0).value == 15


@pytest.mark.parametrize(
    ("game", "obstacle"),
    [(Game(1, 1, Graph(RING), 1), "cycles"), (games.stones(range(40)), "two players")],
)
def test_a_game_with_no_quick_strategy_says_so(game, obstacle):
    with pytest.warns(RuntimeWarning, match=obstacle):
        assert solve(game, time_limit=0).is_optimal


def test_a_late_strategy_is_announced_while_it_is_sought(monkeypatch, recwarn):
    monkeypatch.setattr(plan, "GRACE", 0)

    def cost(state, move, answer):
        for _ in range(1000):  # until the warning has come
            time.sleep(0 if recwarn.list else 0.01)
        return 1

    solve(Game(1, 2, AtMost(), cost), time_limit=0)
    assert "time limit has passed" in str(recwarn.list[0].message)


@pytest.mark.parametrize("method", ["memo", "table"])
def test_a_hopeless_game_is_refused_with_an_estimate(monkeypatch, method):
    monkeypatch.setattr(base, "FORECAST_AFTER", 0)
    with pytest.raises(TooLarge, match=r"about [\d,]{13,} states and will take .*years"):
        solve(Game(1, 10**6, AtMost(), 1), method)


def test_a_game_that_will_pass_max_states_is_announced_first(monkeypatch):
    monkeypatch.setattr(base, "FORECAST_AFTER", 0)
    with pytest.warns(RuntimeWarning, match="past max_states"), pytest.raises(TooLarge):
        solve(Game(1, 100, AtMost(), 1), "memo", max_states=1000)


def test_a_game_that_reaches_few_states_is_not_refused(monkeypatch, recwarn):
    class Halving(Split):
        def moves(self, state):
            return [(state.lo + state.hi) // 2]

        answers = AtMost.answers

    monkeypatch.setattr(base, "FORECAST_AFTER", 0)
    assert solve(Game(1, 2**14, Halving(), 1), "memo").value == 14
    assert not recwarn.list


def test_long_randomised_play_is_announced():
    with pytest.raises(RuntimeWarning, match="hours"), warnings.catch_warnings(action="error"):
        minimax.solve_randomized(games.guess(2000))
