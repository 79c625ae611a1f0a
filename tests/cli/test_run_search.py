"""The search behind ``minimax run``, with functions for commands."""

import itertools
from decimal import Decimal
from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

import games
from minimax import Game, Price, Threshold
from minimax.cli.run.bisection import Bisection
from minimax.cli.run.fingerprint import fingerprint
from minimax.cli.run.journal import Journal
from minimax.model.rules import Rules
from tests.support.bisecting import search, verdicts

STRETCH = range(400, 601)
OPPOSITE = {"good": "bad", "bad": "good", "skip": "skip"}


@st.composite
def cases(draw):
    """A game, its culprit and the positions whose tests are skipped."""
    n = draw(st.integers(2, 70))
    prices = st.integers(0, 9) | st.lists(st.sampled_from([0, 1, 2, 60]), min_size=n, max_size=n)
    costs, other = draw(prices), draw(prices)
    game = draw(
        st.sampled_from(
            [
                lambda: games.bisect(n, good=costs, bad=other),
                lambda: games.bisect(n, costs, last_is_bad=False),
                lambda: games.bisect(n, costs, untestable=range(2, n, 5)),
                lambda: games.bisect(n % 30 + 1, prior="uniform"),
                lambda: games.eggs(n, n % 3 + 1),
                lambda: games.travel(n % 14 + 1, costs=3),
            ]
        )
    )()
    positions = st.integers(1, game.hi)
    stretches = draw(st.lists(st.tuples(positions, st.integers(1, 20)), max_size=4))
    return game, draw(positions), {k for a, length in stretches for k in range(a, a + length)}


def suspects(game, culprit, broken):
    """The oracle: the positions that testing every one would leave."""
    silent = broken | set(getattr(game.split, "untestable", ()))
    told = [k for k in range(1, game.hi) if k not in silent]
    last_good = max((k for k in told if k < culprit), default=0)
    return last_good + 1, min((k for k in told if k >= culprit), default=game.hi)


@given(cases(), st.booleans(), st.integers(1, 3), st.integers(0, 9))
def test_no_innocent_is_blamed_and_no_test_is_wasted(case, find_fix, repeat, stop):
    game, culprit, broken = case
    truth = verdicts(culprit, broken)
    verdict_at = (lambda k: OPPOSITE[truth(k)]) if find_fix else truth
    options = {"find_fix": find_fix, "repeat": repeat, "journal": Journal()}
    bisection, tested = search(game, verdict_at, **options)
    assert bisection.run.state[:2] == suspects(game, culprit, broken)
    assert all(tested.count(k) == (repeat if verdict_at(k) == "good" else 1) for k in tested)
    del options["journal"].results[stop:]
    resumed, rest = search(game, verdict_at, **options)
    assert (rest, resumed.run.paid) == (tested[stop:], bisection.run.paid)


@given(cases(), st.integers(2, 4), st.lists(st.integers(0, 3), min_size=1))
def test_fewer_lucky_passes_than_repeats_mislead_nobody(case, repeat, luck):
    game, culprit, broken = case
    passes_left = dict(zip(range(1, game.hi), itertools.cycle(n % repeat for n in luck)))

    def flaky(k):
        passes_left[k] -= 1
        return "good" if passes_left[k] >= 0 else verdicts(culprit, broken)(k)

    assert search(game, flaky, repeat=repeat)[0].run.state[:2] == suspects(game, culprit, broken)


@pytest.mark.parametrize("find_fix", [False, True])
@pytest.mark.parametrize(
    "cost",
    [
        Decimal("0.1"),
        [5, 1, 4, 1, 5, 9, 2, 6],
        Price(dict.fromkeys(range(1, 9), 2), bad=lambda k: k),
        lambda state, k, answer: k + (answer == "good"),
    ],
)
def test_the_plan_pays_for_every_pass(cost, find_fix):
    game = Game(1, 8, Threshold(), cost)
    if_reached, if_later = (3, 1) if find_fix else (1, 3)

    @cache
    def value(lo, hi):
        def worst(k):
            bad, good = (game.cost(None, k, answer) for answer in ("bad", "good"))
            return max(if_reached * bad + value(lo, k), if_later * good + value(k + 1, hi))

        return min(map(worst, range(lo, hi)), default=0)

    assert Bisection(game, find_fix, repeat=3).run.remaining == value(1, 8)


@pytest.mark.parametrize(
    ("game", "broken", "culprit", "most"),
    [
        (games.bisect(1000), STRETCH, 800, 11),
        (games.bisect(1000), {500}, 501, 16),
        (games.bisect(1000, bad=50), range(20, 300), 800, 30),
        (games.bisect(10**18), range(4 * 10**17, 6 * 10**17), 8 * 10**17, 62),
        (
            games.bisect(costs=[1 if 80 <= k < 160 else 360 for k in range(250)]),
            range(80, 161),
            200,
            13,
        ),
    ],
)
def test_a_stretch_is_jumped(game, broken, culprit, most):
    bisection, tested = search(game, verdicts(culprit, broken))
    assert bisection.run.state.lo <= culprit <= bisection.run.state.hi
    assert len(tested) <= most
    assert bisection.midpoints_cost() > 0


def test_a_jump_lands_on_cached_builds():
    game = games.bisect(costs=[1 if k % 10 == 7 else 360 for k in range(1, 201)])
    bisection, _ = search(game, verdicts(163, range(80, 121)))
    assert bisection.skipped
    assert (bisection.run.paid + bisection.paid_for_skips) // 360 <= 4  # to search ten cold builds


def test_the_digest_of_a_large_game_tries_no_move(monkeypatch):
    monkeypatch.delattr(Rules, "choices")
    n = 20_000
    others = [
        games.bisect(5_000_000),
        games.bisect(n),
        games.bisect(n, bad=2),
        games.bisect(n, good=2),
        games.bisect(n, untestable=[77]),
        games.bisect(costs=[1] * 76 + [2] + [1] * (n - 77)),
        games.bisect(costs=[1] * 77 + [2] + [1] * (n - 78)),
        games.bisect(n, labels={77: "x"}),
        games.bisect(n, labels=hex),
        games.bisect(n, prior="uniform"),
        games.eggs(n, 2),
        games.eggs(n, 3),
    ]
    assert len(set(map(fingerprint, others))) == len(others)
