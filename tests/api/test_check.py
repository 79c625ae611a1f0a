import itertools
import re

import pytest

import games
from minimax import (
    AllParts,
    Chance,
    Game,
    HigherLower,
    Price,
    RuleError,
    Split,
    State,
    WinLose,
    check,
    solve,
)
from tests.support.splits import AtMost


def game_with(answers, n=1000, cost=1, **rules):
    methods = {name: staticmethod(rule) for name, rule in {"answers": answers, **rules}.items()}
    return Game(1, n, type("Rule", (Split,), methods)(), cost)


def halves(s, k, extra=None):
    return {"yes": State(s.lo, k, extra), "no": State(k + 1, s.hi, extra)}


ticks = itertools.count()


@pytest.mark.parametrize("n", [8, 1000, pytest.param(10**12, marks=pytest.mark.heavy)])
@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ({"answers": lambda s, k: {"a": State(s.lo, k + 1)}}, r"State\(1, 2\).*outside"),
        ({"answers": lambda s, k: halves(s, k, next(ticks))}, r"State\(1, 2\).*different results"),
        ({"answers": halves, "cost": lambda s, k, a: next(ticks)}, "different results"),
        ({"answers": lambda s, k: halves(s, k, [k])}, "unhashable"),
        (
            {"answers": halves, "cost": lambda s, k, a: None if s.hi - s.lo > 2 else 1},
            r"State\(1, 4\).*number",
        ),
        ({"answers": lambda s, k: {}}, r"State\(1, 2\).*no possible answer"),
        ({"answers": lambda s, k: [State(1, 1)]}, "answer: State"),
        ({"answers": lambda s, k: {"a": s}}, "never ends"),
        ({"answers": lambda s, k: {"a": State(s.lo, s.hi, not s.extra)}}, "never ends"),
        ({"answers": lambda s, k: {"a": State(s.lo, s.hi, (s.extra or 0) + 1)}}, "never ends"),
    ],
)
def test_faults_are_shown_in_the_smallest_state(rules, message, n):
    with pytest.raises(RuleError, match=message):
        check(game_with(n=n, **rules))


def test_a_fast_method_that_disagrees():
    class Misdescribed(HigherLower):
        def answers(self, state, move):
            return {"lower": State(state.lo, state.lo)}

        def _line_search(self):
            return super()._line_search()

    with pytest.raises(RuleError, match="heaps gives .* but naive gives"):
        check(games.guess(6).replace(split=Misdescribed()))


def test_answers_may_lose_or_share_positions():
    loses = game_with(lambda s, k: {"a": State(s.lo, k - 1), "b": State(k + 1, s.hi)}, n=9)
    overlaps = game_with(lambda s, k: {"a": State(s.lo, s.hi - 1), "b": State(s.lo + 1, s.hi)}, n=9)
    assert check(loses) == check(overlaps) == []


def test_replies_that_are_dropped_point_to_alternating():
    def replies(s, count):
        return {f"takes {k}": State(s.lo + count + k, s.hi) for k in range(4)}

    def counts(s):
        return range(1, min(3, s.hi - s.lo) + 1)

    (note,) = check(game_with(replies, n=9, moves=counts))
    assert "Alternating" in note


def test_a_part_that_is_never_played():
    game = game_with(lambda s, k: {"a": State(s.lo, k - 1), "b": State(k + 1, s.hi)}, n=4)
    (note,) = check(game.replace(objective=AllParts()))
    assert "is_over" in note
    assert check(game.replace(objective=AllParts(), final=1)) == []


@pytest.mark.parametrize("n", [5, pytest.param(10**6, marks=pytest.mark.heavy)])
def test_a_key_that_merges_different_values(n):
    game = Game(1, n, halves, 1, key=lambda s: s.hi - s.lo)
    assert check(game) == []
    with pytest.raises(RuleError, match="same key"):
        check(game.replace(cost=lambda s, k, a: k, key=lambda s: s.hi - s.lo))


def test_a_long_count_with_no_interval_is_no_endless_play():
    class Countdown(Split):
        def start(self, lo, hi):
            return State(0, 0, 5_000)

        def is_over(self, state):
            return not state.extra

        def answers(self, state, move):
            return State(0, 0, state.extra - 1)

    assert check(Game(0, 0, Countdown(), 1)) == []


def test_notes():
    assert "'yse'" in check(Game(1, 5, AtMost(), Price(1, yse=2)))[0]
    assert "No strategy" in check(games.eggs(5, 0))[0]


@pytest.mark.heavy
@pytest.mark.parametrize(
    "game",
    [games.guess(10**6), games.bisect(10**18), games.eggs(100), games.travel(200)],
    ids=str,
)
def test_large_sound_games_pass(game):
    assert check(game) == []


def countdown(left):
    return [(1, left - 1)] if left > 0 else []


@pytest.mark.parametrize(
    ("game", "note"),
    [
        (Game.from_moves(5, lambda left: [(1, left - 1)]), "No play came to an end.*was -"),
        (Game.from_moves(5, countdown, players=2), "Nobody scored.*WinLose"),
        (
            Game.from_moves(
                2, lambda n: [("roll", {1: 0.9, 0: 0.1})] * (n == 2), objective=Chance()
            ),
            r"state 2.*\[0.9, 0.1\], which look like probabilities",
        ),
    ],
)
def test_a_beginners_slips_in_a_game_from_moves(tune, game, note):
    tune(max_surveyed_moves=100, max_compared_states=1)
    assert [bool(re.search(note, found)) for found in check(game)] == [True]


@pytest.mark.parametrize("final", [False, lambda state: False])
def test_a_truth_is_no_result(final):
    with pytest.raises(RuleError, match="must be 1, 0 or -1, not False"):
        solve(Game.from_moves(5, countdown, players=2, objective=WinLose(), final=final))
