import itertools

import pytest

import games
from minimax import Game, HigherLower, Price, RuleError, Split, State, check
from tests.support.generated import AtMost


def game_with(answers, n=1000, cost=1, **rules):
    methods = {name: staticmethod(rule) for name, rule in {"answers": answers, **rules}.items()}
    return Game(1, n, type("Rule", (Split,), methods)(), cost)


def halves(s, k, extra=None):
    return {"yes": State(s.lo, k, extra), "no": State(k + 1, s.hi, extra)}


ticks = itertools.count()


@pytest.mark.parametrize("n", [8, 1000, 10**12])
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

        def _shape(self):
            return super()._shape()

    with pytest.raises(RuleError, match="heaps gives .* but naive gives"):
        check(games.guess(6).replace(split=Misdescribed()))


def test_notes():
    loses = game_with(lambda s, k: {"a": State(s.lo, k - 1), "b": State(k + 1, s.hi)}, n=9)
    overlaps = game_with(lambda s, k: {"a": State(s.lo, s.hi - 1), "b": State(s.lo + 1, s.hi)}, n=9)
    assert "lose position" in check(loses)[0]
    assert "overlap" in check(overlaps)[0]
    assert "'yse'" in check(Game(1, 5, AtMost(), Price(1, yse=2)))[0]
    assert "No strategy" in check(games.eggs(5, 0))[0]


@pytest.mark.parametrize(
    "game", [games.guess(10**6), games.bisect(10**18), games.eggs(100), games.travel(200)], ids=str
)
def test_large_sound_games_pass(game):
    assert check(game) == []
