import pytest

import games
import minimax
from minimax import AllParts, Game, InputError, Threshold, TooLarge, solve
from minimax.api.strategy import subject_of
from minimax.views.profile import build_profile
from tests.formats.test_formats import svg_texts


def cost_of(strategy, secret):
    return sum(step.cost for step in strategy.play(secret)) + strategy.game.final


def midpoints(game):
    return minimax.evaluate(game, lambda state: (state.lo + state.hi) // 2)


@pytest.mark.parametrize(
    "strategy",
    [
        solve(games.guess(60)),
        midpoints(games.guess(60)),
        solve(games.bisect(12, untestable=[3, 4]).replace(final=5)),
        solve(games.eggs(30)),
        solve(games.parallel(30)),
        solve(games.travel(12)),
        solve(games.guess(1)),
        solve(games.bisect(costs=[3, 1, 4, 1, 5, 9]).replace(maximize=True)),
    ],
    ids=repr,
)
def test_the_outline_is_what_each_secret_costs(strategy):
    profile, game = build_profile(subject_of(strategy)), strategy.game
    drawn = [(k, total) for run, total in profile.outline for k in range(run.lo, run.hi + 1)]
    assert drawn == [(k, cost_of(strategy, k)) for k in range(game.lo, game.hi + 1)]
    assert sum(slab.bottom - slab.top for slab in profile.costliest) == strategy.value


@pytest.mark.parametrize(("maximize", "worst"), [(False, max), (True, min)])
def test_a_pixel_shows_its_worst_secret(tune, maximize, worst):
    tune(profile_pixels=6)
    solution = solve(games.guess(60).replace(maximize=maximize))
    profile = build_profile(subject_of(solution))
    assert profile.is_coarse
    assert len(profile.outline) <= 12
    for run, total in profile.outline:
        assert total == worst(cost_of(solution, k) for k in range(run.lo, run.hi + 1))


def test_any_size_gives_a_small_file(tmp_path):
    solve(games.bisect(10**18)).draw(tmp_path / "p.svg", view="profile")
    assert (tmp_path / "p.svg").stat().st_size < 300_000


def test_too_deep_a_profile_is_refused(tmp_path, tune):
    tune(max_profile_answers=100)
    with pytest.raises(TooLarge, match="more than 100 answers"):
        solve(games.eggs(10**9, 1)).draw(tmp_path / "p.svg", view="profile")


def test_two_on_one_scale(tmp_path):
    game, path = games.guess(100), tmp_path / "p.svg"
    solve(game).draw(path, view="profile", compare={"midpoints": midpoints(game)})
    texts = svg_texts(path.read_bytes())
    assert {"optimal: worst case 400", "midpoints: worst case 503"} <= set(texts)
    assert texts.count("500") == 2
    with pytest.raises(InputError, match="is a strategy for"):
        solve(game).draw(path, view="profile", compare={"other": solve(games.guess(9))})
    with pytest.raises(InputError, match="name: Strategy"):
        solve(game).draw(path, view="profile", compare=midpoints(game))


@pytest.mark.parametrize(
    ("game", "reason"),
    [
        (games.peak(7), "overlap"),
        (games.ends([1, 2, 3, 4]), "overlap"),
        (games.race(3), "two players"),
        (Game(1, 4, Threshold(), 1, objective=AllParts()), "every part"),
    ],
)
def test_a_game_that_it_does_not_fit(tmp_path, game, reason):
    with pytest.raises(InputError, match=f"{reason}.*tree and graph"):
        solve(game).draw(tmp_path / "p.svg", view="profile")
    assert not list(tmp_path.iterdir())
