"""Every method against the oracle, in values and in moves."""

import math
from fractions import Fraction

import pytest
from hypothesis import given

import minimax
from minimax import Expected, InputError, State, Unwinnable, Worst
from minimax.solvers.priced.expected import solver as mean
from minimax.solvers.priced.heaps import solver as heaps
from minimax.solvers.priced.reach import searcher
from tests.support.generated import NUMBER_KINDS, any_games, line_games
from tests.support.replay import assert_worst_case, exact, replay, same


def solved(game, method):
    try:
        return minimax.solve(game, method)
    except Unwinnable:
        return None


def is_inexact(solution, state):
    return any(isinstance(v, float) and v != math.inf for v in solution.options(state).values())


def assert_agrees(game, method, oracle="naive"):
    try:
        solution = solved(game, method)
    except InputError as refusal:
        assert f"The method {method}" in str(refusal)  # noqa: PT017
        return
    expected = solved(game, oracle)
    assert (solution is None) == (expected is None)
    if solution is None:
        return
    extra, ends = game.start.extra, range(game.lo, game.hi + 1, 1 + (game.hi - game.lo) // 8)
    has_floats = isinstance(solution.value, float) or is_inexact(expected, game.start)
    for state in [game.start, *(State(lo, hi, extra) for lo in ends for hi in ends if lo <= hi)]:
        value = expected.value_of(state)
        assert same(solution.value_of(state), value), state
        if abs(value) != math.inf and solution.move(state) != expected.move(state):
            assert has_floats or isinstance(solution.value_of(state), float), state
            assert same(expected.options(state)[solution.move(state)], float(value))
    tree = solution.to_networkx()
    if isinstance(game.objective, Worst):
        assert_worst_case(game, tree, solution.value)
    elif isinstance(game.objective, Expected):
        totals = replay(game, tree).values()
        weights = game.objective.prior or [1] * len(totals)
        weights = weights if any(weights) else [1] * len(totals)
        totals = [total for _, total in sorted(replay(game, tree).items())]
        total = sum(exact(w) * t for w, t in zip(weights, totals, strict=True))
        assert same(total / Fraction(sum(weights)), solution.value)
        assert isinstance(solution.value, Fraction | float)


@pytest.fixture(params=["plain", "compiled"])
def backend(request, monkeypatch):
    monkeypatch.setattr("minimax.jit.kernels._loaded", set())
    if request.param == "compiled":
        monkeypatch.setattr(heaps, "SMALL", 0)
        monkeypatch.setattr(mean.Cubic, "small", 0)
        monkeypatch.setattr(mean.Knuth, "small", 0)


@pytest.mark.parametrize("method", ["auto", "memo", "table"])
@given(game=any_games())
def test_any_rules(method, game):
    assert_agrees(game, method)


@pytest.mark.parametrize("method", ["auto", "memo", "reach"])
@given(game=line_games())
def test_ready_made_rules(method, game):
    assert_agrees(game, method)


@given(game=line_games())
def test_heaps(backend, game):
    assert_agrees(game, "heaps")


@given(game=line_games())
def test_the_search_itself(monkeypatch, game):
    monkeypatch.setattr(searcher, "TINY", 1)
    assert_agrees(game, "reach")


@given(game=line_games(constant=True, most=8))
def test_count(game):
    assert_agrees(game, "count")


@given(game=line_games(constant=True, least=9, most=22))
def test_count_on_longer_ranges(game):
    assert_agrees(game, "count", oracle="memo")


@given(game=line_games(mean=True))
def test_cubic(backend, game):
    assert_agrees(game, "cubic")


@given(game=line_games(mean=True, constant=True, kinds=NUMBER_KINDS[:3]))
def test_knuth(backend, game):
    assert_agrees(game, "knuth")


@given(game=line_games(least=20, most=90, kinds=NUMBER_KINDS[:4]))
def test_reach_on_longer_ranges(monkeypatch, game):
    monkeypatch.setattr(searcher, "TINY", 2)
    assert_agrees(game, "reach", oracle="heaps")
