"""Published answers for games whose states are no intervals."""

import pytest

from minimax import Game, WinLose, solve
from tests.benchmarks.first_drafts.win_or_lose import fibonacci_nim
from tests.benchmarks.own_games import example


def test_tic_tac_toe():
    solution = solve(example("tic_tac_toe", "tic_tac_toe")())
    assert solution.value == 0
    assert (solution.value_of(".....xoox"), solution.move(".....xoox")) == (1, 2)
    assert solution.options(".....xoox")[0] == 1  # an earlier move that wins too, but later


@pytest.mark.parametrize("method", ["memo", "compiled", "table"])
def test_fibonacci_nim_is_lost_just_on_fibonacci_numbers(method):
    solution = solve(fibonacci_nim(60), method)
    lost = [n for n in range(2, 61) if solution.value_of((n, n - 1)) == -1]
    assert lost == [2, 3, 5, 8, 13, 21, 34, 55]


def test_misere_kayles():
    def bowl(rows):
        for at, pins in enumerate(rows):
            for hit in 1, 2:
                for left in range(pins - hit + 1):
                    rest = *rows[:at], left, pins - hit - left, *rows[at + 1 :]
                    yield (at, left, hit), tuple(sorted(filter(None, rest)))

    solution = solve(Game.from_moves((20,), bowl, players=2, objective=WinLose(), final=1))
    assert [n for n in range(1, 21) if solution.value_of((n,)) == -1] == [1, 4, 9, 12, 20]


@pytest.mark.parametrize(("n", "weighings"), [(3, 2), (12, 3), (13, 4)])
def test_the_twelve_coins(n, weighings):
    assert solve(example("twelve_coins", "coins")(n)).value == weighings


@pytest.mark.parametrize(("size", "margin"), [((1, 2), 0), ((2, 2), 2), ((2, 3), -2)])
def test_dots_and_boxes(size, margin):
    assert solve(example("dots_and_boxes", "dots_and_boxes")(*size)).value == margin
