"""Known answers for `AnyOf`, ``at_most`` and ``allowed``."""

import itertools
import math
import pickle
import random
from fractions import Fraction
from importlib.util import find_spec

import numpy as np
import pytest

import games
from minimax import AnyOf, Game, MinimaxError, Unwinnable, check, evaluate, solve, verify
from minimax.cli.play.prompt import expand
from tests.support.answer_tables import Recurrence, Table, germs
from tests.support.word_lists import marks, wordle_lists

heavy = pytest.mark.heavy
ATCH = ["batch", "catch", "hatch", "latch", "match", "patch", "watch"]


def table(text, **terms):
    """Each word is a secret, and its letters are its answers."""
    rows = {word: [AnyOf("0", "1") if x == "?" else x for x in word] for word in text.split()}
    return Game.from_tests(rows, range(len(text.split()[0])), rows, **terms)


@pytest.mark.parametrize("method", ["auto", "memo"])
@pytest.mark.parametrize(
    ("text", "costs", "worst", "prior", "mean"),
    [
        ("00 11 ?0", [10, 1800], 1800, [5, 3, 2], 730),
        ("?10 101 000", 1, 2, "uniform", Fraction(5, 3)),
        ("11 ?0", [1, 10], 10, "uniform", Fraction(17, 2)),
        ("11 ?1 00", 1, 1, "uniform", 1),
        ("10000 01001 00110 00011", 1, 2, [8, 4, 2, 1], Fraction(5, 3)),
    ],
)
def test_small_tables(text, costs, worst, prior, mean, method):
    game = table(text, costs=costs)
    assert (solve(game, method).value, solve(game.replace(prior=prior), method).value) == (
        worst,
        mean,
    )


def test_a_cap_costs_something_or_cannot_be_met():
    game = table("10000 01001 00110 00011", prior=[8, 4, 2, 1])
    capped = solve(game.replace(at_most=2))
    assert capped.value == 2 == verify(capped.game, capped.proof())
    with pytest.raises(Unwinnable, match="within at_most=1"):
        solve(game.replace(at_most=1))
    with pytest.raises(Unwinnable):
        evaluate(capped.game, lambda state: solve(game).move(set(state)))


def test_a_leaf_lists_what_is_left_and_the_tests_that_may_yet_tell():
    game = table("11 ?1 00")
    leaves = {node["label"]: node.get("note") for node in solve(game).to_networkx().nodes.values()}
    assert leaves["11 or ?1"] == "may yet tell: 0"
    assert check(game) == ["No test is sure to tell these apart: 11 and ?1."]


def test_but_never_one_that_was_made():
    solution = solve(table("11 ?1 01").replace(costs=[1, math.inf]))
    leaves = [node for node in solution.to_networkx().nodes.values() if "move" not in node]
    assert [(leaf["label"], leaf.get("note")) for leaf in leaves] == [
        ("?1 or 01", None),
        ("11 or ?1", None),
    ]


def test_the_past_is_in_the_state_only_where_it_matters():
    assert type(solve(table("?10 101 000")).playthrough().answer("1", move=1).state) is frozenset
    solution = solve(table("11 ?0", costs=[1, 10], prior="uniform"))
    run = solution.playthrough().answer("1")
    assert (set(run.state), run.state == solution.game.start) == ({"11", "?0"}, False)
    state = pickle.loads(pickle.dumps(run.state))
    assert (solution.move(), solution.options(state), solution.value_of(state)) == (0, {1: 10}, 10)
    assert [step.cost for step in solution.play("?0")] == [1, 10]


def test_any_answer_is_one_that_the_test_has():
    game = Game.from_tests(
        [*"abcd"], [*"xy"], [[1, 0], [2, 0], [3, 0], [AnyOf(), 1]], prior="uniform"
    )
    assert solve(game).options() == {"x": 2, "y": Fraction(7, 4)}


def test_with_a_goal_a_leaf_names_it_and_counts_its_rows():
    game = Game.from_tests(
        range(9), ["big"], lambda n, _: n > 1, goal=lambda n: "many" if n > 1 else "few"
    )
    assert [(node["label"], node["note"]) for node in solve(game).to_networkx().nodes.values()] == [
        ("big", "9 rows: few, many"),
        ("few", "2 rows: 0, 1"),
        ("many", "7 rows"),
    ]


def test_thirty_unknown_cells_in_a_row_are_not_expanded():
    rows = [
        [AnyOf(0, 1) if k < 30 and n % 2 else n >> k % 4 & 1 for k in range(34)] for n in range(16)
    ]
    game = Game.from_tests(range(16), range(34), rows, at_most=4)
    assert solve(game).value == solve(game.replace(prior="uniform")).value == 4


@pytest.mark.parametrize("view", ["profile", "efg"])
def test_other_views(view, tmp_path):
    if view == "efg":
        solve(table("?10 101 000", prior="uniform")).draw(tmp_path / "plan.efg")
        assert "1/2" in (tmp_path / "plan.efg").read_text()
    else:
        with pytest.raises(MinimaxError, match="no answer may vary"):
            solve(table("?10 101 000")).draw(tmp_path / "plan.svg", view=view)


@pytest.mark.parametrize("method", ["auto", "memo"])
def test_hard_wordle_must_try_one_word_after_another(method):
    for hard, value in (True, 7), (False, 4):
        game = games.wordle(ATCH, ["clamp", "whelp"], first="batch", hard=hard)
        assert solve(game, method).value == value


def keeps_to_the_hints(guess, earlier, shown):
    used = [letter for letter, mark in zip(earlier, shown, strict=True) if mark != "."]
    has_greens = all(
        a == b for a, b, mark in zip(guess, earlier, shown, strict=True) if mark == "g"
    )
    return has_greens and all(guess.count(letter) >= used.count(letter) for letter in used)


@pytest.mark.parametrize("seed", range(12))
def test_hard_wordle_by_traits_agrees_with_its_rule(seed):
    dice = random.Random(seed)
    words = dice.sample(list(map("".join, itertools.product("abcd", repeat=3))), 11)
    rows = {secret: {guess: marks(secret, guess) for guess in words} for secret in words[:7]}
    calls = ((a, b, row[b]) for a in words for b in words for row in rows.values())
    forbidden = frozenset(call for call in calls if not keeps_to_the_hints(*call))
    prior = dict.fromkeys(rows, 1) if seed % 2 else None
    oracle = Recurrence(
        Table(rows, dict.fromkeys(words, 1), prior, must_guess=True, forbidden=forbidden)
    )
    solution = solve(games.wordle(words[:7], words[7:], prior=prior, hard=True))
    assert solution.options() == oracle.options(oracle.start)
    assert oracle.replayed(solution.to_networkx()) == solution.value


def test_of_equally_good_guesses_one_that_may_be_right_is_taken():
    solution = solve(games.mastermind(2, 4, prior="uniform"))
    for state in map(frozenset, itertools.combinations(["12", "13", "24", "33", "41", "44"], 3)):
        options = solution.options(state)
        best = {guess for guess in options if options[guess] == min(options.values())}
        assert solution.move(state) == min(best & state or best)


@heavy
@pytest.mark.skipif(not find_spec("doddle"), reason="doddle, which ships the word lists, is absent")
def test_wordle_after_salet_with_a_cap():
    game = games.wordle(*wordle_lists(), prior="uniform", first="salet", at_most=5)
    assert solve(game).value == Fraction(7920, 2315)
    with pytest.raises(Unwinnable):
        solve(game.replace(at_most=4))
    hard = solve(
        games.wordle(*wordle_lists(), prior="uniform", first="salet", at_most=6, hard=True)
    )
    plays = [hard.play(word) for word in game.start]
    assert (hard.value, sum(map(len, plays)), max(map(len, plays))) == (
        Fraction(8122, 2315),
        8122,
        6,
    )
    for earlier, later in (pair for steps in plays for pair in itertools.combinations(steps, 2)):
        assert keeps_to_the_hints(later.move, earlier.move, earlier.answer)


@heavy
def test_masterminds_mean_with_seven_colours():
    assert solve(games.mastermind(4, 7, prior="uniform")).value == Fraction(11228, 2401)


@heavy
@pytest.mark.parametrize(
    ("name", "depth"), [("vote", 6), ("hepatitis", 5), ("tic-tac-toe", 7), ("mushroom", 4)]
)
def test_the_least_depth_that_tells_the_class(public_data, name, depth):
    data = np.loadtxt(public_data(f"classified/{name}.txt.gz"), dtype=np.uint8)
    classes, rows = data[:, 0].tolist(), data[:, 1:]
    solution = solve(Game.from_tests(range(len(rows)), range(rows.shape[1]), rows, goal=classes))
    tree = solution.to_networkx()
    assert solution.value == depth == max(paid for _, paid in tree.nodes(data="paid"))
    for row, own_class in zip(rows, classes, strict=True):
        node = 0
        while (test := tree.nodes[node].get("move")) is not None:
            node = next(end for end, edge in tree[node].items() if edge["answer"] == row[test])
        assert tree.nodes[node]["label"] == str(own_class)


@heavy
@pytest.mark.parametrize(("variety", "prior"), [(0.05, None), (0.2, None), (0.2, 1)])
def test_a_large_plan_never_ends_without_the_secret(variety, prior, ticking):
    large = germs(variety, prior=prior)
    solution = solve(large.game(), time_limit=0.2 if prior else None)
    assert Recurrence(large).replayed(solution.to_networkx()) == solution.value >= solution.lower


class WrongTraits:
    def __call__(self, test, earlier, answer):
        return False

    def traits(self, test):
        return []


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: AnyOf([1, 2]), r"AnyOf\(\*answers\)"),
        (lambda: AnyOf(1, AnyOf()), "another AnyOf"),
        (lambda: table("0 1", at_most=-1), "at least 0"),
        (lambda: table("0 1", at_most=1.5), "whole number"),
        (lambda: table("0 1", allowed=lambda test: True), r"allowed\(test, earlier, answer\)"),
        (lambda: solve(table("00 01 10", allowed=lambda *call: 1 / 0)), r"allowed\(.*failed"),
        (lambda: solve(table("00 01 10", allowed=lambda *call: False)), "tests that are allowed"),
        (lambda: solve(games.mastermind(2, 3).replace(allowed=WrongTraits())), "disagrees"),
        (lambda: table("11 ?0", first=0), "not sure to tell"),
    ],
)
def test_a_mistake_is_named(make, message):
    with pytest.raises(MinimaxError, match=message):
        make()


def test_a_forced_opening_can_be_skipped(cli, tmp_path):
    (tmp_path / "faults.csv").write_text("fault,a,b\nx,yes,yes\ny,no,no\n")
    run = solve(games.diagnose(tmp_path / "faults.csv", first="a")).playthrough().skip()
    assert (run.move, run.answer("no").state, run.undo().move) == ("b", {"y"}, "a")
    assert (
        "Game over: y" in cli("play diagnose table=faults.csv first=a", stdin="skip\nno\n").stdout
    )
    with pytest.raises(MinimaxError, match="one of the secrets"):
        solve(games.mastermind(2, 2)).playthrough().skip()


@pytest.mark.parametrize("typed", ["1", "5", "2.5"])
def test_a_reading_is_not_short_for_another_answer(typed):
    with pytest.raises(MinimaxError, match="is no answer"):
        expand(typed, ["0-2", "12", "<5", "2.5-2.75"], ["undo"])


def test_a_skipped_test_that_is_made_after_all_changes_the_odds():
    run = solve(table("?11 ?01 000", prior="uniform")).playthrough()
    assert run.skip(0).answer("0", move=0).remaining == Fraction(3, 2)


def test_allowed_is_never_asked_what_follows_a_right_guess():
    def on_that_side(guess, earlier, is_higher):
        return [guess < earlier, guess > earlier][is_higher]

    terms = {"must_guess": True, "allowed": on_that_side}
    assert solve(Game.from_tests(range(5), range(5), lambda s, t: int(s > t), **terms)).value == 3


def test_float_weights_that_are_far_apart():
    prior = [1e200] + [1e-200] * 7
    game = Game.from_tests(range(8), range(3), lambda s, t: s >> t & 1, prior=prior)
    values = solve(game).to_networkx().nodes(data="value")
    assert {round(value, 9) for _, value in values} == {0, 1, 2, 3}
