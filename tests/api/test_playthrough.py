import pytest
from hypothesis import given
from hypothesis import strategies as st

import games
from minimax import InputError, State, Unwinnable, solve


def test_answers_and_undo():
    start = solve(games.guess(10)).playthrough()
    end = start.answer("higher").answer("lower")
    assert (end.is_over, end.state, end.move, end.paid, end.remaining) == (
        True,
        State(8, 8),
        None,
        16,
        0,
    )
    assert list(end.steps) == solve(games.guess(10)).play(8)
    assert end.undo().undo() is start
    for refused in start.undo, lambda: end.answer("lower"), lambda: start.answer("hihger"):
        with pytest.raises(InputError):
            refused()


def test_a_probe_off_the_plan():
    run = solve(games.bisect(costs=range(1, 33))).playthrough().answer("bad", move=17)
    assert (run.state, run.paid) == (State(1, 17), 17)
    needless = run.answer("bad", move=20)
    assert (needless.state, needless.paid) == (State(1, 17), 37)
    with pytest.raises(InputError, match="not a move"):
        run.answer("bad", move=99)


def test_a_contradiction_names_the_earlier_answer():
    run = solve(games.bisect(32)).playthrough()
    run = (
        run.answer("bad", move=24)
        .answer("good", move=5)
        .answer("bad", move=17)
        .answer("bad", move=9)
    )
    with pytest.raises(
        InputError, match="'good' for 20 contradicts the earlier answer 'bad' for 17"
    ):
        run.answer("good", move=20)
    with pytest.raises(InputError, match="'good' for 5"):
        run.answer("bad", move=5)


@given(st.lists(st.integers(1, 9), min_size=2, max_size=12), st.data())
def test_skips_end_on_the_exact_range(costs, data):
    n = len(costs)
    broken, secret = data.draw(st.sets(st.integers(1, n))), data.draw(st.integers(1, n))
    game = data.draw(
        st.sampled_from([games.bisect(costs=costs), games.bisect(n), games.travel(costs=costs)])
    )
    run = solve(game).playthrough()
    while not run.is_over:
        run = (
            run.skip()
            if run.move in broken
            else run.answer("bad" if run.move >= secret else "good")
        )
    testable = set(range(1, n)) - broken
    lo = max((k + 1 for k in testable if k < secret), default=1)
    assert run.state[:2] == (lo, min((k for k in testable if k >= secret), default=n))


def test_a_skip_is_planned_around_optimally():
    costs = [60, 60, 1, 60, 60, 1, 60, 60]
    run = solve(games.bisect(costs=costs)).playthrough().skip()
    assert (run.move, run.remaining) == (4, solve(games.bisect(costs=costs, untestable=[3])).value)
    assert (run.undo().move, run.steps) == (3, ())


@pytest.mark.heavy
@pytest.mark.parametrize(
    "game", [games.guess(500), games.guess(9, pay_for_hit=True), games.eggs(9, 1)]
)
def test_other_games_can_skip(game):
    run = solve(game).playthrough()
    assert run.skip().move != run.move


def test_a_probe_off_the_plan_can_lose():
    run = solve(games.eggs(9, 1)).playthrough().answer("breaks", move=5)
    with pytest.raises(Unwinnable):
        _ = run.move


def test_skips_give_no_score_in_a_game_that_is_no_search():
    run = solve(games.ends([1, 5, 233, 7])).playthrough().skip().skip()
    assert not run.is_over
    with pytest.raises(Unwinnable):
        _ = run.move
