import itertools
import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

import games
import minimax
from minimax import (
    AllParts,
    Game,
    HigherLower,
    InputError,
    Price,
    RuleError,
    Split,
    State,
    TooLarge,
    Unwinnable,
)
from tests.support.replay import assert_worst_case
from tests.support.splits import AtMost


class HotAndCold(Split):
    """Each guess is compared with the one before, so a guess may tell nothing."""

    def __init__(self, n):
        self.n = n

    def moves(self, state):
        return range(1, self.n + 1)

    def answers(self, state, move):
        lo, hi, last = state
        if last in (None, move):
            return {"same": State(lo, hi, move)}
        low, high = ("hotter", "colder") if move < last else ("colder", "hotter")
        middle = move + last
        return {
            low: State(lo, min(hi, (middle - 1) // 2), move),
            "same": State(max(lo, (middle + 1) // 2), min(hi, middle // 2), move),
            high: State(max(lo, middle // 2 + 1), hi, move),
        }


def value_by_iteration(game):
    n = game.hi
    states = [
        State(a, b, x)
        for a in range(1, n + 1)
        for b in range(a, n + 1)
        for x in (None, *range(1, n + 1))
    ]
    values = {state: 0 if state.lo == state.hi else math.inf for state in states}
    for _, state in itertools.product(range(2 * n + 2), states):
        for move in range(1, n + 1):
            answers = game.split.answers(state, move).items()
            worth = max(game.cost(state, move, a) + values[s] for a, s in answers if s.lo <= s.hi)
            values[state] = min(values[state], worth)
    return values[game.start]


@given(st.lists(st.integers(0, 3), min_size=3, max_size=4))
def test_cycles_are_solved_and_play_ends(costs):
    game = Game(1, len(costs), HotAndCold(len(costs)), costs)
    solution = minimax.solve(game)
    assert (solution.value, solution.method) == (value_by_iteration(game), "table")
    assert_worst_case(game, solution.to_networkx(max_nodes=1000), solution.value)


def test_naive_solves_cycles_too():
    game = Game(1, 3, HotAndCold(3), [0, 1, 0])
    naive, table = minimax.solve(game, "naive"), minimax.solve(game, "table")
    assert (naive.value, naive.move()) == (table.value, table.move())


@pytest.mark.parametrize(
    "change",
    [{"cost": -1}, {"maximize": True}, {"objective": AllParts()}],
)
@pytest.mark.parametrize("method", ["auto", "table", "naive"])
def test_other_cycles_are_shown(change, method):
    with pytest.raises(RuleError, match="go round for ever: State.* → State"):
        minimax.solve(Game(1, 3, HotAndCold(3), 1).replace(**change), method)


def test_memo_says_what_solves_cycles():
    with pytest.raises(RuleError, match="'table'"):
        minimax.solve(Game(1, 3, HotAndCold(3), 1), "memo")


def test_states_that_print_alike_stay_apart():
    class Tag(tuple):
        def __repr__(self):
            return "tag"

    class Marked(Split):
        def answers(self, state, move):
            return {"a": State(1, 1, Tag([1])), "b": State(1, 1, Tag([5]))}

    solution = minimax.solve(Game(1, 2, Marked(), 0, final=lambda state: state.extra[0]))
    assert solution.value == 5
    assert len(solution.to_networkx()) == 3


@pytest.mark.parametrize("method", ["memo", "table"])
def test_max_states(method):
    with pytest.raises(TooLarge, match="max_states"):
        minimax.solve(Game(1, 30, AtMost(), 1), method, max_states=100)


@pytest.mark.parametrize("game", [games.guess(30), games.guess(10**9), Game(1, 500, AtMost(), 1)])
def test_naive_refuses_what_would_not_finish(game):
    with pytest.raises(TooLarge):
        minimax.solve(game, "naive")


def test_a_huge_game_with_rules_of_its_own_is_refused_before_any_move_is_tried():
    def cost(state, move, answer):
        raise AssertionError

    with pytest.raises(TooLarge):
        minimax.solve(Game(1, 10**18, AtMost(), cost))


def test_a_lost_start_is_unwinnable():
    with pytest.raises(Unwinnable):
        minimax.solve(games.guess(costs=[1, math.inf, math.inf]))


def test_an_overridden_rule_loses_the_fast_methods():
    class EvenOnly(HigherLower):
        def moves(self, state):
            return [k for k in range(state.lo, state.hi + 1) if k % 2 == 0]

    class Doubled(Price):
        def __call__(self, state, move, answer):
            return 2 * super().__call__(state, move, answer)

    classic = games.guess(10)
    even = minimax.solve(classic.replace(split=EvenOnly()))
    doubled = minimax.solve(classic.replace(cost=Doubled(range(1, 11), correct=0)))
    assert (even.method, even.move() % 2, doubled.method, doubled.value) == ("memo", 0, "memo", 32)


def test_a_refusal_is_the_same_in_explain_and_in_the_error():
    game = games.guess(costs=[1, -2, 3])
    assert "heaps needs prices that are not negative" in minimax.explain(game)
    with pytest.raises(InputError, match="heaps needs prices that are not negative"):
        minimax.solve(game, "heaps")
    with pytest.raises(InputError, match="Did you mean 'heaps'"):
        minimax.solve(game, "heap")


@pytest.mark.parametrize(
    "game",
    [
        games.travel(30),
        games.guess(200),
        games.eggs(60, 2, costs=range(60)),
        games.guess(140, prior="uniform"),
    ],
)
def test_every_method_has_a_true_strategy_when_time_runs_out(game, monkeypatch, ticking):
    monkeypatch.setattr("minimax.jit.kernels._loaded", set())
    rough = minimax.solve(game, time_limit=0)
    assert not rough.is_optimal
    assert rough.lower <= minimax.solve(game).value <= rough.value
    assert minimax.evaluate(game, rough.move).value == rough.value


@pytest.mark.parametrize(
    ("game", "named"),
    [
        (games.guess(10), ["count", "reach"]),
        (games.guess(10, prior="uniform"), ["knuth"]),
        (games.guess(10).replace(cost=lambda state, move, answer: 1), ["count", "reach", "heaps"]),
        (games.ends([1, 5, 3]), []),
        (games.mastermind(2, 2), []),
        (games.pig(4, 2), ["memo"]),
    ],
    ids=repr,
)
def test_explain_leaves_out_the_methods_for_other_kinds_of_game(game, named):
    reasons = minimax.explain(game).splitlines()[1:]
    assert [line.split()[0] for line in reasons if line.split()[0].islower()] == named
