import numpy as np
import pytest

import games
import minimax
from minimax import State, TooLarge


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("options", [{}, {"pay_for_hit": True}, None])
def test_knuth_matches_cubic_across_tiles(seed, options):
    prior = np.random.default_rng(seed).integers(0, [2, 5, 1000, 10**6][seed], 700) ** (
        1 + (seed == 2)
    )
    make = games.bisect if options is None else games.guess
    game = make(costs=3, prior=prior, **options or {})
    knuth, cubic = minimax.solve(game), minimax.solve(game, "cubic")
    assert (knuth.method, knuth.value) == ("knuth", cubic.value)
    assert knuth.play(333) == cubic.play(333)
    assert minimax.evaluate(game, knuth.move).value == knuth.value


def test_arbitrary_prices_match_memo_across_tiles():
    good, bad, prior = np.random.default_rng(1).integers(0, 50, (3, 70))
    game = games.bisect(good=good, bad=bad, prior=prior, untestable=[30, 31])
    cubic, memo = minimax.solve(game), minimax.solve(game, "memo")
    assert (cubic.method, cubic.value, cubic.move()) == ("cubic", memo.value, memo.move())


def test_floats_match_exact_numbers():
    costs, prior = np.random.default_rng(2).integers(1, 50, (2, 500))
    exact = minimax.solve(games.guess(costs=costs, prior=prior)).value
    inexact = minimax.solve(games.guess(costs=costs / 8, prior=prior / 3)).value
    assert inexact == pytest.approx(float(exact) / 8, rel=1e-12)


def test_a_light_tail_keeps_its_precision():
    game = games.bisect(prior=[4.0**-k for k in range(100)])
    assert minimax.solve(game).value_of(State(98, 100)) == pytest.approx(26 / 21)


def test_too_large_at_once():
    with pytest.raises(TooLarge, match="15,000"):
        minimax.solve(games.guess(10**6, prior="uniform"))
