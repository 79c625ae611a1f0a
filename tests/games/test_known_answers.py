"""Published values."""

import hashlib
import math
import pickle
from fractions import Fraction

import pytest

import minimax
from games import bisect, eggs, ends, guess, parallel, travel
from minimax import AllParts, Game, InputError, Split, State, solve
from tests.support.replay import assert_worst_case


def digits(text):
    return bisect(costs=list(map(int, text)), last_is_bad=False)


KNOWN = [
    *zip(
        map(guess, [1, 2, 3, 5, 8, 10, 20, 100, 200, 1000]),
        [0, 1, 2, 6, 12, 16, 49, 400, 952, 6753],
        strict=True,
    ),
    (guess(5, higher=2, lower=3), 5),
    (guess(20000, higher=5, lower=7), 82),
    *zip(map(digits, ["111", "1111", "1111111", "1111119"]), [2, 3, 3, 10], strict=True),
    (bisect(costs=[8, 24, 12, 6], last_is_bad=False), 42),
    (bisect(costs=[60, 60, 1, 60, 60, 1, 60, 60]), 122),
    (bisect(n=8, bad=50, good=1), 56),
    *zip(map(eggs, [2, 6, 14, 100], [1, 2, 3, 2]), [2, 3, 4, 14], strict=True),
    (eggs(10, 1, costs=lambda k: k), 55),
    (eggs(100, 1, costs=lambda k: k), 5050),
    (eggs(73, 3, costs=lambda k: k), 382),
    (eggs(100, 5, costs=lambda k: k), 495),
    (parallel(1, workers=1, round_cost=100, probe_cost=20), 0),
    (parallel(10, workers=10, round_cost=10, probe_cost=1), 19),
    (parallel(16, workers=16, round_cost=1, probe_cost=10), 44),
    (ends([1, 5, 2]), -2),
    (ends([1, 5, 233, 7]), 222),
    (ends([10, 80, 90, 30]), 10),
    (ends([10, 100, 10]), -80),
    (ends([4, 2, 9, 7, 1, 5]), 2),
]


@pytest.mark.parametrize(("game", "value"), KNOWN, ids=str)
def test_value_and_tree(game, value):
    solution = solve(game)
    assert solution.value == value
    assert type(solution.value) is int
    if game.name != "ends":  # whose answers are no clue to a secret
        assert_worst_case(game, solution.to_networkx(), value)


@pytest.mark.parametrize(
    ("game", "value"),
    [
        (guess(500, higher=math.sqrt(2), lower=math.sqrt(3)), pytest.approx(13.22073197, abs=5e-9)),
        (
            guess(2000000, higher=math.sqrt(5), lower=math.sqrt(7)),
            pytest.approx(49.63755955, abs=5e-9),
        ),
        (eggs(786599, 10), 21),
        (eggs(2**63 - 1, 63), 63),
        (guess(n=100, costs=1, pay_for_hit=True, prior="uniform"), Fraction(29, 5)),
    ],
)
def test_value(game, value):
    assert solve(game).value == value


def test_openings():
    assert solve(guess(3)).options() == {1: 3, 2: 2, 3: 4}
    assert [move for move, value in solve(guess(5)).options().items() if value == 6] == [2, 4]
    ten = solve(guess(10))
    states = State(1, 10), State(8, 10), State(1, 6), State(1, 2), State(4, 6)
    assert list(map(ten.move, states)) == [7, 9, 3, 1, 5]
    assert max(sum(step.cost for step in ten.play(secret)) for secret in range(1, 7)) == 15


@pytest.mark.parametrize(
    ("game", "value"),
    [
        (guess(5), 7),
        (guess(10), 22),
        (bisect(costs=[60, 60, 1, 60, 60, 1, 60, 60]), 180),
        (bisect(8, bad=50, good=1), 150),
    ],
)
def test_midpoints(game, value):
    assert minimax.evaluate(game, lambda state: (state.lo + state.hi) // 2).value == value


@pytest.mark.parametrize("method", ["heaps", "reach"])
def test_oeis_a276128_to_1000(method):
    solution = solve(guess(1000), method)
    values = [solution.value_of(State(1, n)) for n in range(1, 1001)]
    listing = "".join(f"{n} {value}\n" for n, value in enumerate(values, 1))
    digest = "ce2eb1f43a963e0280f0f637fc4561ad70912f42b1b41db5a38707e0c8ff1b28"
    assert hashlib.sha256(listing.encode()).hexdigest() == digest
    assert sum(values[:100]) == 17575


def test_oeis_a276128_as_printed(published):
    for n, value in published("a276128.tsv"):
        assert solve(guess(int(n))).value == int(value)


def test_costly_binary_search(published):
    for answer, text in published("costly_binary_search.tsv"):
        assert solve(digits(text)).value == int(answer)


class Cut(Split):
    def answers(self, state, move):
        return {"left": State(state.lo, move - 1), "right": State(move + 1, state.hi)}

    def is_over(self, state):
        return False


def cutting(length, marks, saved=0):
    at = [0, *sorted(marks), length]

    def cost(state, move, answer):
        return at[state.hi + 1] - at[state.lo - 1] - saved

    return Game(1, len(marks), Cut(), cost, objective=AllParts())


def test_cutting_a_stick():
    assert solve(cutting(7, [1, 3, 4, 5])).value == 16
    solution = solve(cutting(9, [5, 6, 1, 4, 2]))
    assert (
        solution.value == sum(cost for _, cost in solution.to_networkx().nodes(data="cost")) == 22
    )


@pytest.mark.heavy
def test_bribe_the_prisoners(published):
    for answer, cells, released in published("bribe_the_prisoners.tsv"):
        game = cutting(int(cells) + 1, list(map(int, released.split())), saved=2)
        assert solve(game).value == int(answer)


@pytest.mark.parametrize(
    "game",
    [
        bisect(8, untestable=[3, 4]),
        bisect(costs=[1, 1, math.inf, math.inf, 1, 1, 1, 1]),
        bisect(8, costs=lambda k: math.inf if k in (3, 4) else 1),
        bisect(8, bad={k: math.inf if k in (3, 4) else 1 for k in range(1, 8)}),
        bisect(labels=list("12345678"), untestable=["3", "4"]),
    ],
)
def test_untestable_builds_leave_a_range(game):
    tree = solve(game).to_networkx()
    assert [d["label"] for _, d in tree.nodes(data=True) if d["lo"] <= 4 <= d["hi"]][
        -1
    ] == "one of 3, 4, 5"


def test_games_speak_their_own_words():
    source = solve(eggs(6, 2)).to_graphviz().source
    assert all(word in source for word in ("breaks", "survives", "none", "1 egg"))


def test_travel_pays_the_way():
    assert solve(travel(3, start=3)).value == 2
    assert solve(travel(4, costs=10, step_cost=Fraction(1, 2))).value == 21


@pytest.mark.parametrize(
    "game",
    [guess(9), bisect(9, last_is_bad=False), eggs(9), parallel(9), travel(9), ends([3, 1, 4])],
    ids=str,
)
def test_every_game_passes_check_and_pickles(game):
    assert minimax.check(game) == []
    solution = solve(game)
    copy = pickle.loads(pickle.dumps(solution))
    assert copy.to_graphviz().source == solution.to_graphviz().source


@pytest.mark.parametrize(
    "build",
    [
        lambda: guess(),
        lambda: guess(0),
        lambda: guess(2.5),
        lambda: guess(3, prior="unifrom"),
        lambda: bisect(5, untestable=[6]),
        lambda: bisect(3, labels=["a"], last_is_bad=False),
        lambda: eggs(5, -1),
        lambda: parallel(5, workers=0),
        lambda: travel(5, start=9),
        lambda: ends([]),
        lambda: ends([1, math.nan]),
    ],
)
def test_bad_arguments(build):
    with pytest.raises(InputError):
        build()
