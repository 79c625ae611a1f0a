import math
import pickle

import numpy as np
import pytest

import games
import minimax
from minimax import (
    Game,
    HigherLower,
    InputError,
    Price,
    State,
    Threshold,
    TooLarge,
    notices,
)
from minimax.model.game import rules_of
from minimax.solvers.base import Settings
from minimax.solvers.priced.reach import drafting
from minimax.solvers.priced.reach.solver import Outlined, Reach
from tests.support.families import FAMILIES, family
from tests.support.replay import assert_worst_case, same
from tests.support.sweep import value_by_sweep


def assert_same_strategy(game):
    fast, sure = minimax.solve(game, "reach"), minimax.solve(game, "heaps")
    assert same(fast.value, sure.value)
    tree = fast.to_networkx()
    assert_worst_case(game, tree, fast.value)
    for _, node in tree.nodes(data=True):
        state = State(node["lo"], node["hi"], node.get("extra"))
        assert same(node["value"], sure.value_of(state))
        assert isinstance(fast.value, float) or node.get("move") == sure.move(state)


@pytest.mark.parametrize("make", [games.guess, pytest.param(games.bisect, marks=pytest.mark.heavy)])
@pytest.mark.parametrize("name", FAMILIES)
def test_every_family_matches_heaps_in_every_state(make, name):
    assert_same_strategy(make(costs=family(name, 1200)))


@pytest.mark.parametrize(
    "seed", [*range(10), *(pytest.param(k, marks=pytest.mark.heavy) for k in range(10, 24))]
)
def test_short_tables_pauses_and_a_full_memo_change_nothing(tune, seed):
    tune(steps_between_reports=37, short_table_after=((8, 0), (70, 2)), max_reply_rows=3000)
    names = list(FAMILIES)
    below, above = (family(names[(seed * k) % len(names)], 200, seed + k) for k in (1, 2))
    split = [
        HigherLower(),
        HigherLower(True),
        Threshold(),
        Threshold([9, 70, 71]),
        Threshold((), 2),
    ]
    split = split[seed % 5]
    by_answer = {split.answer_names[0]: above} if seed % 2 else {}
    assert_same_strategy(Game(1, 200, split, Price(below, **by_answer)))


@pytest.mark.parametrize(("n", "value"), [(5000, 43987), (20000, 213853), (100000, 1275439)])
def test_the_classic_game(n, value):
    solution = minimax.solve(games.guess(n))
    assert (solution.value, solution.method) == (value, "reach")


@pytest.mark.heavy
@pytest.mark.parametrize(
    ("n", "low", "high"), [(1_000_000, 1, 9), (100_000, 1, 40), (30_000, 20, 30)]
)
@pytest.mark.parametrize("three_way", [True, False])
def test_large_ranges_match_the_budget_sweep(n, low, high, three_way):
    costs = np.random.default_rng(n).integers(low, high + 1, n)
    game = games.guess(costs=costs) if three_way else games.bisect(costs=costs, last_is_bad=False)
    assert minimax.solve(game).value == value_by_sweep(costs, costs, three_way)


def test_prices_by_answer_match_the_budget_sweep():
    good, bad = np.random.default_rng(0).integers(1, 10, (2, 20_000))
    game = games.bisect(good=good, bad=bad, last_is_bad=False)
    assert minimax.solve(game).value == value_by_sweep(bad, good, three_way=False)


@pytest.mark.heavy
def test_a_whole_large_tree_replays():
    game = games.guess(100_000)
    assert_worst_case(game, minimax.solve(game).to_networkx(), 1275439)


def test_the_deque_counterexample():
    game = games.bisect(bad=[3, 3, 1, 1], good=[1, 2, 3, 3], last_is_bad=False)
    assert {minimax.solve(game, m).value for m in ("naive", "heaps", "reach")} == {6}


@pytest.mark.parametrize("costs", [[600, 600, 600, 600, 2**63 - 1], [1e-12, 1e12, 1.0, 3.0]])
def test_numbers_that_would_be_rounded_are_refused(costs):
    with pytest.raises(InputError, match="64 bits|round"):
        minimax.solve(games.guess(costs=costs), "reach")


def test_auto_stays_exact_past_64_bits():
    solution = minimax.solve(games.guess(costs=[600] * 304 + [2**63 - 1]))
    assert (solution.value, solution.method) == (600 * 8, "heaps")


def test_auto_turns_to_heaps_when_the_search_drags():
    k = np.arange(1, 1501)
    game = games.bisect(good=k, bad=k[::-1])
    solution = minimax.solve(game)
    assert (solution.method, solution.value) == ("heaps", minimax.solve(game, "heaps").value)


def test_too_many_positions_are_refused_before_any_price_is_read():
    def price(k):
        raise AssertionError

    with pytest.raises(TooLarge, match="5,000,000"):
        minimax.solve(games.guess(10**9, costs=price))


@pytest.mark.heavy
@pytest.mark.parametrize("seconds", [0, 0.01])
def test_out_of_time_gives_a_true_strategy_and_a_true_bound(ticking, seconds):
    game = games.bisect(costs=family("random walk", 30_000))
    rough = minimax.solve(game, time_limit=seconds)
    assert not rough.is_optimal
    assert rough.lower <= minimax.solve(game).value <= rough.value
    assert_worst_case(game, rough.to_networkx(), rough.value)
    assert pickle.loads(pickle.dumps(rough)).play(77) == rough.play(77)


@pytest.mark.parametrize("blur", [3, 6])
def test_a_blurred_outline_costs_what_it_says_with_forbidden_probes(ticking, blur):
    costs = family("trend and noise", 3000)
    costs[5::7] = math.inf
    game = games.guess(costs=costs)
    reach = Reach(rules_of(game), Settings())
    cost, outline = drafting.best_draft(reach.searcher, 0, 2999, seconds=0.02 * blur)
    policy = Outlined(reach, outline, {})
    assert minimax.evaluate(game, policy.move).value == reach.amount_of(cost)


def test_the_closing_bounds_are_reported():
    heard = []

    class Listener(notices.Listener):
        def progress(self, text):
            heard.append(text)

    with notices.listening(Listener()):
        minimax.solve(games.guess(costs=family("random walk", 30_000)))
    assert any(text.startswith("the value is between") for text in heard)
