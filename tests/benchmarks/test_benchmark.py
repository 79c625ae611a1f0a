"""The benchmark's own parts give the right values. Nothing here is timed."""

from fractions import Fraction

import pytest

import games
import minimax
from tests.benchmarks.baselines import mean_loop, triple_loop
from tests.benchmarks.own_games import RACES
from tests.benchmarks.scaling import PEERS


def test_the_baselines():
    assert triple_loop(20) == 49
    for game, loop, _, _ in RACES.values():
        assert minimax.solve(game(15)).value == loop(15)
    costs, prior = [3, 1, 4, 1, 5], [9, 2, 6, 5, 3]
    assert (
        Fraction(mean_loop(costs, prior), 25)
        == minimax.solve(games.guess(costs=costs, prior=prior)).value
    )


@pytest.mark.parametrize(("peer", "n"), [("OpenSpiel", 8), ("easyAI", 16)])
def test_the_peers(peer, n):
    module, solve, solvers = PEERS[peer]
    pytest.importorskip(module)
    assert {solve(n, solver) for solver in solvers} == {triple_loop(n)}
