"""Every method against the oracle, in values and in moves, on games that it must accept."""

import math
from fractions import Fraction

import pytest
from hypothesis import given, settings

import minimax
from minimax import Expected, Game, HigherLower, InputError, Lives, Price, State, Threshold, Worst
from minimax.tuning import Tuning, tuned
from tests.support import splits
from tests.support.oracle import Oracle
from tests.support.replay import assert_worst_case, replay, same
from tests.support.splits import (
    EVERY_KIND,
    NOT_NEGATIVE,
    WITHIN_64_BITS,
    AtMost,
    any_games,
    priced_games,
)


def solved(game, method, oracle):
    """None if the game is lost. Any other error, a refusal above all, fails the test."""
    if oracle.value(game.start) != oracle.lost:
        return minimax.solve(game, method)
    with pytest.raises(minimax.Unwinnable):
        minimax.solve(game, method)
    return None


def some_states(game):
    ends = range(game.lo, game.hi + 1, 1 + (game.hi - game.lo) // 8)
    return [game.start, *(State(a, b, game.start.extra) for a in ends for b in ends if a <= b)]


def assert_agrees(game, method):
    oracle = Oracle(game)
    if (solution := solved(game, method, oracle)) is None:
        return
    assert method in ("auto", solution.method)
    for state in some_states(game):
        value = solution.value_of(state)
        assert same(value, oracle.value(state)), state
        if value != oracle.lost and not game.split.is_over(state):
            move = solution.move(state)
            if move != oracle.move(state):  # only rounding may break a tie another way
                worths = [value, *solution.options(state).values()]
                assert any(isinstance(worth, float) and worth != math.inf for worth in worths)
                assert same(float(oracle.options(state)[move]), value)
    assert_tree_is_true(solution)


def assert_tree_is_true(solution):
    game, tree = solution.game, solution.to_networkx()
    if isinstance(game.objective, Worst):
        assert_worst_case(game, tree, solution.value)
    elif isinstance(game.objective, Expected):
        totals = [total for _, total in sorted(replay(game, tree).items())]
        weights = game.objective.prior if any(game.objective.prior or ()) else [1] * len(totals)
        total = sum(weight * paid for weight, paid in zip(weights, totals, strict=True))
        assert same(total / Fraction(sum(weights)), solution.value)
        assert isinstance(solution.value, Fraction | float)


@pytest.fixture(params=["plain", "compiled"])
def backend(request, monkeypatch, tune):
    monkeypatch.setattr("minimax.jit.kernels._loaded", set())
    if request.param == "compiled":
        tune(small_for_heaps=0, small_for_cubic=0, small_for_knuth=0)


@pytest.mark.parametrize("method", ["auto", "memo", "table", "naive"])
@given(game=any_games())
def test_any_rules(method, game):
    assert_agrees(game, method)


@pytest.mark.parametrize("method", ["auto", "memo"])
@given(game=priced_games(EVERY_KIND) | splits.games_for_cubic())
def test_ready_made_rules(method, game):
    assert_agrees(game, method)


@pytest.mark.heavy
@settings(max_examples=settings().max_examples // 2)
@given(game=priced_games(splits.WHOLE + splits.NEGATIVE + splits.FORBIDDING))
def test_compiled(game):
    assert_agrees(game, "compiled")


@given(game=priced_games(NOT_NEGATIVE))
def test_heaps(backend, game):
    assert_agrees(game, "heaps")


@pytest.mark.parametrize("tiny", [Tuning().tiny_interval, 1], ids=["tiny table", "search"])
@given(game=priced_games(WITHIN_64_BITS, both_limits=False))
def test_reach(tune, tiny, game):
    tune(tiny_interval=tiny)
    assert_agrees(game, "reach")


@given(game=priced_games(NOT_NEGATIVE, most=8, constant=True, both_limits=False))
def test_count(game):
    assert_agrees(game, "count")


@pytest.mark.heavy
@given(game=priced_games(WITHIN_64_BITS, least=9, most=22, constant=True, both_limits=False))
def test_count_on_longer_ranges(game):
    assert_agrees(game, "count")


@given(game=splits.games_for_cubic())
def test_cubic(backend, game):
    assert_agrees(game, "cubic")


@given(game=splits.games_for_knuth())
def test_knuth(backend, game):
    assert_agrees(game, "knuth")


@pytest.mark.heavy
@given(priced_games(splits.WHOLE + splits.FORBIDDING, least=20, most=90, both_limits=False))
def test_reach_matches_heaps_on_longer_ranges(game):
    with tuned(tiny_interval=2):
        try:
            sure = minimax.solve(game, "heaps")
        except minimax.Unwinnable:
            with pytest.raises(minimax.Unwinnable):
                minimax.solve(game, "reach")
            return
        fast = minimax.solve(game, "reach")
        for state in some_states(game):
            assert fast.value_of(state) == sure.value_of(state)
            assert sure.value_of(state) == math.inf or fast.move(state) == sure.move(state)
        assert_tree_is_true(fast)


@pytest.mark.parametrize(
    ("method", "change", "reason"),
    [
        ("heaps", {"split": AtMost()}, "HigherLower or Threshold"),
        ("heaps", {"split": Lives(Threshold(), 2, "bad")}, "lives"),
        ("heaps", {"cost": lambda state, move, answer: 1}, "a Price"),
        ("heaps", {"objective": Expected()}, "objective Worst"),
        ("heaps", {"maximize": True}, "maximize"),
        ("heaps", {"final": lambda state: 0}, "constant final"),
        ("count", {"cost": [1, 2, 3, 4, 5]}, "ignore the position"),
        *((method, {"cost": -1}, "not negative") for method in ("count", "heaps", "reach")),
        *((method, {"split": Threshold([2], 1)}, "tolerance") for method in ("count", "reach")),
        ("cubic", {}, "objective Expected"),
        ("cubic", {"objective": Expected(), "cost": Price(1, lower=math.inf)}, "some intervals"),
        ("knuth", {"objective": Expected(), "cost": Price(1, lower=2)}, "one price"),
        ("knuth", {"objective": Expected(), "split": Threshold([2])}, "every probe to be allowed"),
        ("knuth", {"objective": Expected()}, "hit to be free"),
    ],
)
def test_a_method_refuses_what_it_would_get_wrong(method, change, reason):
    with pytest.raises(InputError, match=f"The method {method} .*{reason}"):
        minimax.solve(Game(1, 5, HigherLower(), 1).replace(**change), method)
