"""Limits hold, or say that they don't. Nothing here is timed: the work is counted."""

import contextlib
import math
import re
import subprocess
import sys
import threading
import warnings

import pytest

import games
import minimax
from minimax import Game, Split, TooLarge, Unwinnable, notices, resources, solve
from minimax.solvers import plan
from minimax.solvers.general.compiled import Compiled
from tests.benchmarks.own_games import numbers
from tests.support.small_games import take_from_any
from tests.support.splits import AtMost, ByEdges

pytestmark = pytest.mark.usefixtures("ticking")

RING = ((), *([[node % 99 + 1], [0]] for node in range(1, 100)))


@pytest.fixture(autouse=True)
def short_trials(tune):
    tune(forecast_seconds=0.06)


def counted(game):
    """The game, and a list that gets an item whenever Python asks for a cost."""
    calls = []

    def cost(state, move, answer):
        calls.append(move)
        return game.cost(state, move, answer)

    return game.replace(cost=cost), calls


def test_one_egg_gets_a_strategy_in_a_few_moves_a_floor(tune):
    tune(first_turn=10**6)
    game, calls = counted(games.eggs(eggs=1, costs=range(1, 3001)))
    rough = solve(game, "memo", time_limit=0)
    assert (rough.value, rough.is_optimal) == (3000 * 3001 // 2, False)
    assert len(calls) < 10 * 3000


def test_a_place_that_cannot_be_tested_loses_at_once():
    game, calls = counted(games.travel(costs=[1] * 200 + [math.inf] + [1] * 199))
    with pytest.raises(Unwinnable):
        solve(game, time_limit=1)
    assert not calls


@pytest.mark.parametrize("make", [games.ends, games.stones])
@pytest.mark.filterwarnings("ignore:A game with two players")
def test_a_limit_does_not_stop_a_search_that_is_quicker_than_the_fallback(monkeypatch, make):
    memories, new_memory = [], Compiled._new_memory
    monkeypatch.setattr(
        Compiled, "_new_memory", lambda *a, **k: memories.append(1) or new_memory(*a, **k)
    )
    game = make(numbers(3000))
    unhurried, begun = solve(game), len(memories)
    hurried = solve(game, time_limit=0)
    assert (hurried.value, hurried.is_optimal) == (unhurried.value, True)
    assert len(memories) <= 2 * begun  # so its work was never thrown away


def test_a_fallback_that_is_not_quick_gets_little_of_the_time():
    game, calls = counted(games.ends(numbers(400)))
    solve(game, "memo")
    unhurried = len(calls)
    assert solve(game, "memo", time_limit=0).is_optimal
    assert len(calls) - unhurried < 1.2 * unhurried


@pytest.mark.parametrize("method", ["heaps", "memo"])
def test_the_bound_is_true_whenever_time_runs_out(monkeypatch, method):
    monkeypatch.setattr("minimax.jit.kernels._loaded", set())
    results = [solve(games.guess(100), method, time_limit=ms / 1000) for ms in range(0, 9, 2)]
    assert all(rough.lower <= 400 <= rough.value for rough in results)
    assert any(not rough.is_optimal for rough in results)
    assert method == "memo" or any(0 < rough.lower < rough.value for rough in results)


def test_a_key_gets_a_huge_game_solved():
    assert solve(games.parallel(10**9), time_limit=0).value == 15


@pytest.mark.parametrize(
    ("game", "obstacle"),
    [(Game(1, 1, ByEdges(RING), 1), "cycles"), (games.stones(range(40)), "two players")],
)
def test_a_game_with_no_quick_strategy_says_so(game, obstacle):
    with pytest.warns(RuntimeWarning, match=obstacle):
        assert solve(game, time_limit=0).is_optimal


def test_a_late_strategy_is_announced_while_it_is_sought(monkeypatch, tune):
    tune(grace=0)
    heard, is_heard = [], threading.Event()
    monkeypatch.setattr(notices, "warn", lambda text: (heard.append(text), is_heard.set()))
    solve(Game(1, 2, AtMost(), lambda state, move, answer: int(is_heard.wait())), time_limit=0)
    assert heard == [plan.LATE]


@pytest.mark.parametrize("method", ["memo", "table"])
def test_a_hopeless_game_is_refused_with_an_estimate(tune, method):
    tune(forecast_after=0)
    with pytest.raises(TooLarge, match=r"about [\d,]{13,} states and will take"):
        solve(Game(1, 150_000, AtMost(), 1), method)


def test_a_game_that_will_pass_max_states_is_announced_first(tune):
    tune(forecast_after=0)
    with pytest.warns(RuntimeWarning, match="past max_states"), pytest.raises(TooLarge):
        solve(Game(1, 100, AtMost(), 1), "memo", max_states=1000)


def test_a_game_that_reaches_few_states_is_not_refused(tune, recwarn):
    class Halving(Split):
        def moves(self, state):
            return [(state.lo + state.hi) // 2]

        answers = AtMost.answers

    tune(forecast_after=0)
    assert solve(Game(1, 2**14, Halving(), 1), "memo").value == 14
    assert not recwarn.list


def test_long_randomised_play_is_announced():
    with pytest.raises(RuntimeWarning, match="hours"), warnings.catch_warnings(action="error"):
        minimax.solve_randomized(games.guess(2000))


@pytest.mark.parametrize("make", [games.peak, games.kayles])
def test_a_huge_game_is_refused_before_its_own_moves_are_listed(monkeypatch, tune, make):
    monkeypatch.setattr(resources, "spare_memory", lambda: 10**9)
    tune(forecast_seconds=0.6)
    game = make(10**9)
    moves, asked = type(game.split).moves, []
    monkeypatch.setattr(type(game.split), "moves", lambda s, at: asked.append(at) or moves(s, at))
    with pytest.raises(TooLarge, match="Judging by smaller games"):
        solve(game)
    assert [state for state in asked if state.hi > 10**6] == [game.start]


def test_a_refusal_names_only_the_methods_that_could_apply():
    with pytest.raises(TooLarge, match="^No method takes race.\n") as refusal:
        solve(games.race(10**9), max_states=10**6)
    assert re.findall(r"\n  (\w+)", str(refusal.value)) == ["memo", "compiled"]


def test_a_row_of_pins_too_long_to_count(cli):
    assert "value       1 (" in cli("solve kayles n=1e30 knock=1e30").stdout


@pytest.mark.parametrize(
    "game",
    [games.stones(numbers(100)), pytest.param(games.kayles(100), marks=pytest.mark.heavy)],
    ids=str,
)
def test_a_tree_is_counted_before_a_node_is_built(monkeypatch, tmp_path, game):
    monkeypatch.delattr("minimax.views.building.unfold")
    with pytest.raises(TooLarge, match="more than 5,000,000 nodes"):
        solve(game).draw(tmp_path / "s.json")


@pytest.mark.parametrize("merge", [False, True])
@pytest.mark.parametrize("depth", [None, 2])
@pytest.mark.parametrize(
    "game", [games.stones(numbers(7)), games.guess(20), games.race(5)], ids=str
)
def test_the_count_of_nodes_is_exact(game, depth, merge):
    solution = solve(game)
    count = len(solution.to_networkx(depth=depth, merge=merge))
    assert len(solution.to_networkx(depth=depth, merge=merge, max_nodes=count)) == count
    with pytest.raises(TooLarge):
        solution.to_networkx(depth=depth, merge=merge, max_nodes=count - 1)


def test_a_tree_that_memory_cannot_hold_is_refused(monkeypatch):
    monkeypatch.setattr(resources, "spare_memory", lambda: 10**8)
    with pytest.raises(TooLarge, match="memory"):
        solve(games.bisect(10**6)).to_networkx()


@pytest.mark.parametrize("name", ["tree.json", "graph.graphml", "tree.txt", "graph.dot"])
def test_the_memory_of_large_nodes_is_measured(monkeypatch, tune, tmp_path, name):
    held = []

    def describe(state):
        held.append(state)
        return str(state)

    solution = solve(Game.from_moves(300, lambda n: [("on", n - 1)] * bool(n), describe=describe))
    tune(memory_interval=0)
    monkeypatch.setattr(resources, "used_memory", lambda: (1 + len(held)) * 10**7)
    monkeypatch.setattr(resources, "spare_memory", lambda: 10**9)
    with pytest.raises(TooLarge, match="memory"):
        solution.draw(tmp_path / name, view=name.partition(".")[0], depth=300)
    assert len(held) < 110
    assert not list(tmp_path.iterdir())


def test_a_game_with_no_interval_is_judged_by_the_numbers_in_its_start(tune):
    tune(forecast_after=0, forecast_seconds=0.3)
    with (
        pytest.raises(RuntimeWarning, match="smaller games"),
        warnings.catch_warnings(action="error"),
    ):
        solve(games.race(10**4), "memo")


def test_the_limit_covers_the_shortest_play():
    with pytest.warns(RuntimeWarning, match="before the shortest play was found"):
        hurried = solve(games.bisect(10**6), shortest=True, time_limit=0.05)
    assert (hurried.value, hurried.is_optimal, hurried.move()) == (20, True, 500_000)
    in_time = solve(games.guess(12), shortest=True, time_limit=1000).to_networkx()
    assert list(in_time.nodes.values()) == list(
        solve(games.guess(12), shortest=True).to_networkx().nodes.values()
    )


@pytest.mark.parametrize("time_limit", [None, 5])
def test_what_was_solved_within_max_states_can_be_played(time_limit):
    divisors = Game.from_tests(range(1, 9), range(2, 9), lambda n, k: n % k == 0, costs=lambda k: k)
    nim = Game.from_moves((3, 4, 5), take_from_any, players=2, objective=minimax.WinLose())
    for game in divisors, nim, Game(1, 9, AtMost(), 1):
        for most in range(1, 200):
            with contextlib.suppress(TooLarge), warnings.catch_warnings(action="ignore"):
                solution = solve(game, max_states=most, time_limit=time_limit)
                break
        assert solution.to_networkx(merge=True).graph["value"] == solution.value


GROWS_FOR_EVER = """
import resource, sys
import minimax, psutil
moves = {{
    "tuple": lambda state: [(0, state + (1,) * 50)],
    "number": lambda n: [(0, n << 4000), (1, n + 1)],
    "doubling": lambda text: [(0, text + text)],
}}["{0}"]
used = psutil.Process().memory_info()
resource.setrlimit(resource.RLIMIT_AS, [used.vms + (400 << 20)] * 2)
try:
    minimax.solve(minimax.Game.from_moves({1}, moves), "{2}")
except minimax.TooLarge as refusal:
    print(refusal)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="needs a limit on the address space")
@pytest.mark.parametrize(
    "case", [("tuple", (), "memo"), ("number", 1, "table"), ("doubling", "'a'", "memo")], ids=str
)
def test_memory_is_measured_whatever_the_size_of_a_state(case):
    command = [sys.executable, "-c", GROWS_FOR_EVER.format(*case)]
    output = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert ("doesn't fit in memory" if case[0] == "doubling" else "of memory to spare") in output
