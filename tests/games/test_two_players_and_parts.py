"""Published values of games with two players, chance and parts."""

import pickle
import runpy
from fractions import Fraction
from pathlib import Path

import pytest

import minimax
from games import eggs, ends, kayles, parallel, peak, race, stones
from minimax import InputError, State, solve

EXAMPLES = Path(__file__).parents[2] / "examples"


def example(file, function):
    return runpy.run_path(str(EXAMPLES / f"{file}.py"))[function]


lighter, slimes = example("lighter_part", "lighter"), example("slimes", "slimes")
printer, ulam = example("strange_printer", "printer"), example("one_lie", "ulam")
ROWS = [[1, 5, 2], [1, 5, 233, 7], [10, 80, 90, 30], [10, 100, 10], [4, 2, 9, 7, 1, 5]]
KNOWN = [
    *zip(map(stones, ROWS), [-2, 222, 10, -80, 2], strict=True),
    (stones([5, 3, 1, 4, 2], score="left"), 6),
    (stones([1, 2, 3, -9], most=3, ends="left"), 15),
    (stones([1, 2, 3, 6], most=3, ends="left"), 0),
    (stones([1, 2, 3, 7], most=3, ends="left"), -1),
    (lighter([6, 2, 3, 4, 5, 5]), 18),
    (lighter([7] * 7), 28),
    (slimes([10, 20, 30, 40]), 190),
    (slimes([7, 6, 8, 6, 1, 1]), 68),
    (example("balloons", "balloons")([3, 1, 5, 8]), 167),
    (printer("aaabbb"), 2),
    (printer("aba"), 2),
    (example("remove_boxes", "boxes")([1, 3, 2, 2, 2, 3, 4, 3, 1]), 23),
    *zip(map(kayles, [*range(1, 13), 27]), [1, 2, 3, 1, 4, 3, 2, 1, 4, 2, 6, 4, 8], strict=True),
    *zip(map(race, [2, 3, 4, 24]), map(Fraction, ["1", "5/9", "1/2", "19/72"]), strict=True),
    *zip(map(peak, [2, 4, 7, 12, 13, 20]), [2, 3, 4, 5, 6, 6], strict=True),
    *zip(map(ulam, [2, 4, 8, 16]), [3, 5, 6, 7], strict=True),
    (example("noisy_answers", "noisy")(), Fraction(112, 125)),
    (example("flaky_test", "flaky")(8), 4),
    (ends([1, 5, 233, 7]), 222),
]


@pytest.mark.parametrize(("game", "value"), KNOWN, ids=str)
def test_the_value_and_no_false_alarm(game, value):
    assert solve(game).value == value
    assert minimax.check(game) == []


@pytest.mark.heavy
@pytest.mark.parametrize(
    ("game", "value"),
    [
        (kayles(1000), 1),
        (parallel(10**9), 15),
        (eggs(floors=100, eggs=2, prior="uniform"), Fraction(1045, 101)),
        (ulam(32), 9),
        (ulam(64), 10),
    ],
    ids=str,
)
def test_larger_games(game, value):
    assert solve(game).value == value


@pytest.mark.parametrize("game", [stones([3, 1, 4], 2), kayles(5), race(5, 3), peak(6)], ids=str)
def test_each_pickles(game):
    solution = solve(game)
    copy = pickle.loads(pickle.dumps(solution))
    assert copy.to_graphviz().source == solution.to_graphviz().source


def test_value_of_is_the_value_of_the_subgame():
    row = [3, 1, 4, 1, 5, 9]
    for build in (
        lambda part: stones(part, most=2),
        lambda part: stones(part, score="left"),
        lambda part: kayles(len(part)),
        lambda part: peak(len(part)),
    ):
        whole = solve(build(row))
        for lo in range(1, 7):
            for hi in range(lo, 7):
                assert whole.value_of(State(lo, hi)) == solve(build(row[lo - 1 : hi])).value
    assert solve(race(9)).value_of(State(0, 0, (4, 7))) == solve(race(4, 7)).value


@pytest.mark.parametrize(
    "build",
    [
        lambda: stones([]),
        lambda: stones([1], most=0),
        lambda: stones([1], ends="right"),
        lambda: stones([1], score="rest"),
        lambda: kayles(3, knock=()),
        lambda: kayles(3, knock=0),
        lambda: race(3, rival=0),
        lambda: peak(0),
    ],
)
def test_bad_arguments(build):
    with pytest.raises(InputError):
        build()
