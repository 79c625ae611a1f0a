"""Known answers for games from tests, and what their constructor refuses."""

import itertools
import math
from fractions import Fraction
from importlib.util import find_spec

import numpy as np
import pytest

import games
from minimax import Game, MinimaxError, check, solve
from tests.support.word_lists import marks, wordle_lists

heavy = pytest.mark.heavy


@pytest.mark.parametrize(
    ("pegs", "colours", "total"),
    [
        (3, 4, 206),
        pytest.param(3, 6, 854, marks=heavy),
        pytest.param(4, 4, 905, marks=heavy),
        pytest.param(4, 5, 2463, marks=heavy),
        pytest.param(4, 6, 5625, marks=heavy),
    ],
)
def test_masterminds_mean(pegs, colours, total):
    solution = solve(games.mastermind(pegs, colours, prior="uniform"))
    assert solution.value == Fraction(total, colours**pegs)
    plays = {code: solution.play(code) for code in solution.game.start}
    assert sum(map(len, plays.values())) == total
    for code, steps in plays.items():
        assert steps[-1].move == code
        assert all(step.answer == pegs_answer(code, step.move) for step in steps)


def pegs_answer(code, guess):
    right = sum(map(str.__eq__, code, guess))
    return right, sum(min(code.count(c), guess.count(c)) for c in set(code)) - right


@heavy
def test_masterminds_worst_case():
    assert solve(games.mastermind()).value == solve(games.mastermind(first="1122")).value == 5


@heavy
def test_seven_colours_are_nearly_solved_by_the_greedy_draft(ticking):
    solution = solve(games.mastermind(4, 7, prior="uniform"), time_limit=0)
    assert not solution.is_optimal
    assert solution.lower < 4.676 < solution.value < 4.676 * 1.03


@heavy
def test_wordle_after_salet():
    if not find_spec("doddle"):
        pytest.skip("doddle, which ships the word lists, is absent")
    solution = solve(games.wordle(*wordle_lists(), prior="uniform", first="salet"))
    assert (solution.value, solution.is_optimal) == (Fraction(7920, 2315), True)
    assert sum(len(solution.play(word)) for word in solution.game.start) == 7920


@pytest.mark.parametrize(("letters", "length"), [("abé", 4), ("ab", 6)])
def test_wordle_marks_repeated_letters_as_the_game_does(letters, length):
    words = list(map("".join, itertools.product(letters, repeat=length)))
    form = games.wordle(words)._rules.form
    for guess in words:
        parts = form.parts(form.start, guess)
        assert all(marks(secret, guess) == answer for answer in parts for secret in parts[answer])


def test_bat_cat_and_hat():
    game = games.wordle(["bat", "Cat", "hat"], ["cob"], prior="uniform")
    assert solve(game).options() == dict.fromkeys(["bat", "cat", "hat", "cob"], 2)
    assert (solve(game).move(), solve(game, shortest=True).move()) == ("bat", "cob")


@pytest.mark.parametrize(
    ("terms", "worst", "total"), [({"ignore": "type"}, 6, 490), ({"goal": "type"}, 4, 210)]
)
def test_the_zoo(public_data, terms, worst, total):
    game = games.diagnose(public_data("zoo.csv"), **terms)
    assert solve(game).value == worst
    assert solve(game.replace(prior="uniform")).value == Fraction(total, 101)


def divisors(**terms):
    return Game.from_tests(range(1, 9), range(2, 9), lambda n, k: n % k == 0, **terms)


def test_every_form_of_table_gives_the_same_game():
    rows = [[n % k for k in (2, 3)] for n in range(6)]
    forms = rows, np.array(rows), np.array(rows) + 1000, np.array(rows).astype(str), iter(rows)
    for table in (*forms, lambda n, k: n % k):
        assert solve(Game.from_tests(range(6), [2, 3], table, costs=np.array([1, 5]))).value == 6


def test_a_skipped_test_leaves_a_leaf_that_lists_its_secrets():
    run = solve(divisors()).playthrough().answer(False, move=2).answer(False, move=3).skip(7)
    assert run.answer(False).state == {1, 7}
    assert run.answer(False).is_over
    game = divisors(costs=lambda k: math.inf if k == 7 else 1)
    assert "1 or 7" in dict(solve(game).to_networkx().nodes(data="label")).values()
    assert check(game) == ["No test tells these apart: 1 and 7."]


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Game.from_tests([], [1], max), "at least one secret"),
        (lambda: Game.from_tests([1, 1], [1], max), "secret 1 is listed twice"),
        (lambda: Game.from_tests([[1]], [1], max), "unhashable"),
        (lambda: Game.from_tests([1, 2], [0], lambda s, t: s / t), r"answer\(1, 0\) failed"),
        (lambda: Game.from_tests([1, 2], [0], lambda s, t: [s]), "unhashable"),
        (lambda: Game.from_tests([1, 2], [0], [[1], [math.nan]]), "NaN"),
        (lambda: Game.from_tests([1, 2], [0], [[1], [1, 2]]), "2 answers for 2"),
        (lambda: Game.from_tests([1, 2], [0], np.zeros((1, 2))), r"shape \(1, 2\)"),
        (lambda: Game.from_tests([1], [0], np.ones((1, 1), int), answer_names="a"), r"0\.\.0"),
        (lambda: divisors(costs=[1, 2]), "2 costs for 7 tests"),
        (lambda: divisors(costs={2: 1}), "no cost for the test 3"),
        (lambda: divisors(costs=-1), "can't be negative"),
        (lambda: divisors(prior="flat"), "'uniform'"),
        (lambda: divisors(prior=[0] * 8), "not all 0"),
        (lambda: divisors(must_guess=True), "1 is none"),
        (lambda: divisors(first=9), "not a test"),
        (lambda: divisors().replace(cost=2), "Did you mean 'costs'"),
        (lambda: solve(divisors()).play(9), "not a secret"),
        (lambda: solve(divisors()).move({1, 9}), "not a secret"),
        (lambda: games.wordle(["bat", "goat"]), "one length"),
        (lambda: games.wordle("bat"), "list of words"),
        (lambda: games.mastermind(9, 9), "33,000 codes"),
        (lambda: games.mastermind(2, 2, first="13"), "not a test"),
    ],
)
def test_a_mistake_is_named(make, message):
    with pytest.raises(MinimaxError, match=message):
        make()
