import math
from fractions import Fraction

import pytest

import games
import minimax
from minimax import State, TooLarge, Unwinnable

HUGE = 10**18


def test_a_huge_game_is_played_and_drawn():
    solution = minimax.solve(games.bisect(HUGE))
    assert (solution.value, solution.method, solution.move()) == (60, "count", HUGE // 2)
    steps = solution.play(123456789)
    assert len(steps) in (59, 60)
    assert steps[-1].state.lo <= 123456789 <= steps[-1].state.hi
    assert len(solution.to_networkx(depth=3)) == 15
    for too_much in solution.to_networkx, solution.options:
        with pytest.raises(TooLarge):
            too_much()


@pytest.mark.parametrize(
    ("game", "value"),
    [
        (games.eggs(HUGE, 1), HUGE),
        (games.eggs(HUGE, 2), 1414213562),
        (games.bisect(HUGE, costs=0), 0),
        (games.bisect(HUGE, good=0, bad=7), 7),
        (games.guess(HUGE, costs=1, lower=math.inf), HUGE - 1),
        (games.bisect(HUGE, costs=Fraction(1, 3), untestable=[5]), 20),
        (games.bisect(HUGE, good=1, bad=10**30), 10**30 + HUGE - 2),
    ],
)
def test_extreme_prices(game, value):
    assert minimax.solve(game).value == value


@pytest.mark.parametrize("prices", [(1e-12, 1e12), (math.sqrt(5), math.sqrt(7)), (1, 10**9)])
def test_the_first_move_achieves_the_value(prices):
    solution = minimax.solve(games.bisect(HUGE, bad=prices[0], good=prices[1]))
    k = solution.move()
    sides = solution.value_of(State(1, k)), solution.value_of(State(k + 1, HUGE))
    assert max(map(sum, zip(prices, sides, strict=True))) == pytest.approx(solution.value)


def test_no_eggs():
    with pytest.raises(Unwinnable):
        minimax.solve(games.eggs(HUGE, 0))


def test_an_endless_play_is_refused(tune):
    tune(max_play_length=100)
    with pytest.raises(TooLarge):
        minimax.solve(games.eggs(HUGE, 1)).play(HUGE)
