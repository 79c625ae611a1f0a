import itertools
from fractions import Fraction

import highspy
import numpy as np
import pytest
from hypothesis import given, settings

import games
import minimax
from minimax import (
    Expected,
    RuleError,
    State,
    TooLarge,
    Unwinnable,
    Worst,
    notices,
    solve,
    solve_randomized,
)
from tests.support.replay import replay
from tests.support.splits import INTEGERS, any_games, priced_games


def ballmer(n):
    return games.guess(n, costs=1, pay_for_hit=True)


def assert_bounds_are_proved(mixed):
    game = mixed.game
    assert sum(mixed.hider.values()) == pytest.approx(1)
    assert sum(chance for chance, _ in mixed.strategies) == pytest.approx(1)
    costs = [
        (chance, replay(game, strategy.to_networkx())) for chance, strategy in mixed.strategies
    ]
    means = [sum(chance * totals[secret] for chance, totals in costs) for secret in mixed.hider]
    answered = solve(game.replace(objective=Expected(mixed.hider))).value
    bounds = (min(means), answered) if game.maximize else (answered, max(means))
    assert (mixed.lower, mixed.upper) == pytest.approx(bounds, abs=1e-9)


@pytest.mark.parametrize(
    ("game", "value"),
    [
        (games.guess(1), 0),
        (games.guess(5), 1384 / 369),
        (ballmer(9), 31 / 11),
        (ballmer(100), 296 / 51),
        (games.guess(100), 309.10488865),
    ],
)
def test_known_values(game, value):
    mixed = solve_randomized(game)
    assert mixed.is_optimal
    assert (mixed.lower, mixed.value, mixed.upper) == pytest.approx([value] * 3, rel=1e-7)
    assert_bounds_are_proved(mixed)


def test_oeis_a286676(published):
    for n, value in published("a286676.tsv"):
        assert solve_randomized(ballmer(int(n))).value == pytest.approx(Fraction(value), rel=1e-7)


def every_strategy(game, state):
    """The cost of each secret of the state, for each way to play."""
    if game.split.is_over(state):
        return [[0] * (state.hi - state.lo + 1)]
    found = []
    for move in game.split.moves(state):
        parts = [
            [
                [game.cost(state, move, answer) + x for x in costs]
                for costs in every_strategy(game, after)
            ]
            for answer, after in game.split.answers(state, move).items()
            if after.lo <= after.hi
        ]
        found += [list(itertools.chain(*combination)) for combination in itertools.product(*parts)]
    return found


@pytest.mark.parametrize(
    "game",
    [
        games.guess(costs=[5, 1, 9, 2, 6, 5]),
        games.bisect(7, bad=5),
        games.eggs(6, 2),
        games.travel(6, costs=1),
    ],
    ids=str,
)
def test_the_full_matrix_game(game):
    matrix = np.array(every_strategy(game, game.start))
    program = highspy.Highs()
    program.silent()
    value, hider = program.addVariable(), [program.addVariable() for _ in matrix[0]]
    program.addConstr(sum(hider) == 1)
    for costs in matrix.tolist():
        program.addConstr(
            sum(cost * chance for cost, chance in zip(costs, hider, strict=True)) >= value
        )
    program.maximize(value)
    assert solve_randomized(game).value == pytest.approx(program.val(value), rel=1e-7)


@settings(max_examples=80)
@given(priced_games(INTEGERS) | any_games(most=5, objectives=[Worst()]))
def test_it_lies_between_the_mean_and_the_worst_case(game):
    try:
        worst = solve(game).value
    except Unwinnable:
        with pytest.raises(Unwinnable):
            solve_randomized(game)
        return
    mixed = solve_randomized(game)
    low, high = sorted([solve(game.replace(objective=Expected())).value, worst])
    assert mixed.is_optimal
    assert low - 1e-6 <= mixed.value <= high + 1e-6
    assert_bounds_are_proved(mixed)


def test_a_time_limit_or_an_interrupt_gives_bounds():
    class Impatient(notices.Listener):
        def progress(self, text):
            if text.startswith("the value is between"):
                raise KeyboardInterrupt

    with notices.listening(Impatient()):
        interrupted = solve_randomized(ballmer(100))
    for mixed in interrupted, solve_randomized(ballmer(100), time_limit=0):
        assert not mixed.is_optimal
        assert mixed.lower < 296 / 51 < mixed.upper
        assert_bounds_are_proved(mixed)


def test_a_mixed_strategy_plays_from_any_state():
    _, strategy = solve_randomized(games.guess(9)).strategies[0]
    assert all(strategy.move(State(lo, lo + 2)) in range(lo, lo + 3) for lo in range(1, 8))
    assert strategy.value >= solve(games.guess(9)).value


@pytest.mark.parametrize("dear", [10**9, 2**63 - 1, 10**40])
def test_a_prohibitive_price_acts_as_a_forbidden_one(dear):
    mixed = solve_randomized(games.guess(costs=[600] * 4 + [dear]))
    forbidden = solve_randomized(games.guess(costs=[600] * 4 + [float("inf")]))
    assert mixed.is_optimal
    assert mixed.value == pytest.approx(forbidden.value, rel=1e-5)


def test_refusals():
    with pytest.raises(RuleError, match="no prior"):
        solve_randomized(games.guess(5, prior="uniform"))
    with pytest.raises(TooLarge):
        minimax.solve_randomized(games.guess(10**6))
