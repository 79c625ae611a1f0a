"""Every game reads every form of table and number alike, or refuses it."""

import itertools
import math
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

import minimax
from games import bisect, eggs, ends, guess, parallel, travel
from minimax import Game, MinimaxError, Price, State, Threshold, TooLarge, solve

ROW = [200, 60, 7, 250]
TAKERS = {
    "guess": lambda table: guess(costs=table),
    "guess, by answer": lambda table: guess(lower=table, higher=table),
    "guess, prior": lambda table: guess(prior=table),
    "bisect": lambda table: bisect(costs=table),
    "bisect, n given": lambda table: bisect(n=4, costs=table),
    "bisect, prior": lambda table: bisect(prior=table, last_is_bad=False),
    "eggs": lambda table: eggs(costs=table),
    "travel": lambda table: travel(costs=table),
    "ends": ends,
    "Game": lambda table: Game(1, 4, Threshold(), table),
}
FORMS = {
    "generator": lambda: (x for x in ROW),
    "mapping": lambda: dict(reversed(list(enumerate(ROW, 1)))),
    "values": lambda: dict(enumerate(ROW)).values(),
    "bytes": lambda: np.array(ROW, np.uint8),
    "scalars": lambda: list(np.array(ROW, np.uint8)),
    "objects": lambda: np.array(ROW, object),
    "series": lambda: pd.Series(ROW),
    "series by name": lambda: pd.Series(ROW, list("dcba")),
    "filtered series": lambda: pd.Series(ROW, [0, 7, 8, 9], dtype="Int64"),
}
GUESSES = {
    "keys from 0": lambda: dict(enumerate(ROW)),
    "index out of order": lambda: pd.Series(ROW, [3, 1, 2, 4]),
    "value_counts": lambda: pd.Series([1, 2, 2, 2, 3, 3, 4]).value_counts(),
    "frame": lambda: pd.DataFrame({"cost": ROW}),
    "matrix": lambda: np.array([ROW]).T,
    "set": lambda: set(ROW),
    "nanoseconds": lambda: np.array(ROW, "timedelta64[ns]"),
    "durations": lambda: pd.to_timedelta(pd.Series(ROW), "s"),
    "missing": lambda: pd.Series([1, None, 3, 4], dtype="Int64"),
    "text": lambda: "1234",
}


@pytest.mark.parametrize("taker", TAKERS)
def test_every_form_of_table(taker):
    expected = solve(TAKERS[taker](ROW)).value
    for name, form in FORMS.items():
        value = solve(TAKERS[taker](form())).value
        assert (value, type(value)) == (expected, type(expected)), name


@pytest.mark.parametrize(("taker", "form"), list(itertools.product(TAKERS, GUESSES)))
def test_what_would_be_a_guess_is_refused(taker, form):
    with pytest.raises(MinimaxError):
        TAKERS[taker](GUESSES[form]())


def test_a_mapping_may_hold_more_than_the_game_needs():
    assert solve(bisect(n=3, costs={k: k for k in range(9)})).value == 3


def test_an_endless_generator(tune):
    tune(max_items=100)
    with pytest.raises(TooLarge):
        bisect(costs=itertools.count(1))


def test_labels():
    game = bisect(labels=iter("abcd"), untestable=["b"], last_is_bad=False)
    assert (game.label(4), game.label(5), game.split.untestable) == ("d", "none", {2})
    assert bisect(10**18, labels=hex, last_is_bad=False).label(255) == "0xff"
    for labels in {"a", "b"}, pd.Series(["a", "b"], [2, 1]):
        for last_is_bad in True, False:
            with pytest.raises(MinimaxError):
                bisect(labels=labels, last_is_bad=last_is_bad)


def test_numpy_scalars_do_not_overflow():
    byte = np.uint8
    assert solve(travel(n=byte(9), start=byte(9), step_cost=byte(100))).value == 800
    assert solve(travel(9)).value_of(State(1, 9, byte(9))) == 8
    assert solve(eggs(byte(255), byte(1), byte(2))).value == 510
    assert solve(parallel(byte(255), byte(1), byte(200), byte(200))).value == 3200


@pytest.mark.parametrize(
    "build",
    [
        lambda: Price(good=1, bad=6),
        lambda: guess(3, pay_for_hit="false"),
        lambda: bisect(3, last_is_bad="no"),
        lambda: guess(3).replace(maximize="no"),
        lambda: guess(3, costs=np.timedelta64(5, "ns")),
        lambda: ends(5),
    ],
)
def test_other_arguments_get_our_own_error(build):
    with pytest.raises(MinimaxError):
        build()


@pytest.mark.parametrize("weight", [1e-200, 1e200, 5e-324, Fraction(1, 10**400)], ids=range(4))
@pytest.mark.parametrize("unit", [1e-200, 1e200])
def test_extreme_floats_under_a_prior(weight, unit):
    solution = solve(guess(prior=[weight] * 3, costs=[unit, 2 * unit, 3 * unit]))
    assert math.isclose(solution.value, unit * 4 / 3)


@pytest.mark.parametrize("suffix", ["svg", "dot", "mmd", "json", "graphml", "efg"])
@pytest.mark.parametrize("prior", [None, "uniform"])
@pytest.mark.heavy
def test_numbers_too_long_for_str(tmp_path, suffix, prior):
    solution = solve(guess(3, costs=10**5000, prior=prior))
    solution.draw(tmp_path / f"s.{suffix}")
    assert "0" * 4999 in repr(solution)
    if suffix == "json":
        assert minimax.read_tree(tmp_path / "s.json").graph["value"] == solution.value


COSTS = [3, 1, 4, 1, 5, 9]
SUBGAMES = {
    "guess": lambda row: guess(costs=row),
    "named": lambda row: guess(costs=row, pay_for_hit=True),
    "prior": lambda row: guess(costs=row, prior=row),
    "bisect": lambda row: bisect(good=row, bad=[2 * x for x in row]),
    "ends": ends,
    "parallel": lambda row: parallel(len(row), 2, 3, 1),
}
INTERVALS = list(itertools.combinations_with_replacement(range(1, 6), 2))


@pytest.mark.parametrize("name", SUBGAMES)
@pytest.mark.parametrize("n", [5, 6])
def test_value_of_is_the_value_of_the_subgame(name, n):
    solution = solve(SUBGAMES[name](COSTS[:n]))
    for lo, hi in INTERVALS:
        assert solution.value_of(State(lo, hi)) == solve(SUBGAMES[name](COSTS[lo - 1 : hi])).value


def test_value_of_where_there_is_an_extra():
    dropping, walking = solve(eggs(costs=COSTS, eggs=2)), solve(travel(costs=COSTS))
    for (lo, hi), k in itertools.product(INTERVALS, (1, 2)):
        afresh = solve(eggs(costs=COSTS[lo - 1 : hi], eggs=k))
        assert dropping.value_of(State(lo, hi + 1, (k, None))) == afresh.value
        afresh = solve(travel(costs=COSTS[lo - 1 : hi], start=k - 1))
        assert walking.value_of(State(lo, hi, lo + k - 2)) == afresh.value
