"""The benchmark's own parts give the right values. Nothing here is timed."""

from fractions import Fraction

import pytest

import games
import minimax
from tests.benchmarks import strong_peers
from tests.benchmarks.against_recurrences import BOARD_PEERS, METHODS
from tests.benchmarks.baselines import mean_loop, triple_loop
from tests.benchmarks.first_drafts import DRAFTS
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


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("name", DRAFTS)
def test_a_first_draft_gives_the_value_of_its_recurrence(name, method):
    draft = DRAFTS[name]
    value, expected = draft.solve(draft.tiny_size, method).value, draft.recurse(draft.tiny_size)
    assert draft.agrees(value, expected), (value, expected)


@pytest.mark.parametrize(
    ("name", "size", "value"),
    [
        ("fibonacci_nim", (21,), -1),
        ("wythoff", (6, 10), -1),
        ("tic_tac_toe", (3, 3), 0),
        ("kayles", (27,), 8),
        ("counterfeit_coin", (12,), 3),
        ("counterfeit_coin", (13,), 4),
        ("ulam", (16,), 7),
        ("egg_drop", (2, 100), 14),
    ],
)
def test_a_recurrence_gives_the_well_known_value(name, size, value):
    assert DRAFTS[name].recurse(size) == value


@pytest.mark.parametrize("peer", BOARD_PEERS)
def test_the_peers_draw_at_tic_tac_toe(peer):
    module, prepare = BOARD_PEERS[peer]
    pytest.importorskip(module)
    assert prepare("tic_tac_toe", 3, 3)() == 0


@pytest.mark.parametrize("model", strong_peers.WITH_DICE)
def test_storm_is_given_the_same_game(model):
    pytest.importorskip("stormpy")
    ours = strong_peers.with_dice(model, 12)()
    assert strong_peers.by_storm(model, 12)() == pytest.approx(ours, rel=2e-9)
