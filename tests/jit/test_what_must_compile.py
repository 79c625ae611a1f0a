"""The built-in games, recipes and first drafts whose rules must stay within the compiled subset."""

import pytest

import games
from minimax import solve
from minimax.model.game import rules_of
from minimax.solvers.base import Settings
from minimax.solvers.general.compiled import Compiled
from tests.benchmarks.own_games import example
from tests.support import first_drafts as drafts

ROW = [3, 1, 4, 1, 5, 9, 2, 6]
BUILT_IN = {
    "bisect": {"n": 20},
    "eggs": {"floors": 20},
    "ends": {"values": ROW},
    "guess": {"n": 20},
    "kayles": {"n": 20},
    "peak": {"n": 20},
    "pig": {"goal": 100},
    "race": {"n": 12},
    "stones": {"values": ROW},
    "travel": {"n": 20},
}
# The moves of parallel are tuples of any length. The others are games of tests, whose states are
# sets of secrets, or games of mixed play.
NOT_COMPILED = {"parallel", "diagnose", "mastermind", "wordle", "goofspiel", "kuhn", "matrix"}
# By file: the function that makes the game, and its arguments. The other recipes are written for
# clarity, with sets or strings that vary.
RECIPES = {
    "balloons": ("balloons", ROW),
    "coin_change": ("change", 99, [25, 10, 4]),
    "decision_process": ("decision_process",),
    "flaky_test": ("flaky", 9),
    "gambler": ("gambler", 3, 20),
    "keep_or_roll": ("dice", 4),
    "lighter_part": ("lighter", ROW),
    "matrix_chain": ("chain", ROW),
    "merge_neighbours": ("merge", ROW),
    "nim": ("nim", ROW),
    "one_lie": ("ulam", 9),
    "remove_boxes": ("boxes", ROW),
    "slimes": ("slimes", ROW),
    "split_a_heap": ("heaps", 20),
    "strange_printer": ("printer", "abacab"),
    "take_an_end": ("either_end", ROW),
}
GRIDS = drafts.grid_by_display, drafts.grid_by_comprehension, drafts.grid_by_loop
PIGS = drafts.pig_by_comprehension, drafts.pig_by_appending, drafts.pig_by_merging


def translate(game):
    Compiled(rules_of(game), Settings())  # raises Unfit, with the reason, if the rules are refused


def test_every_built_in_game_is_listed():
    assert BUILT_IN.keys() | NOT_COMPILED == set(games.__all__)


@pytest.mark.parametrize("name", BUILT_IN)
def test_a_built_in_game(name):
    translate(getattr(games, name)(**BUILT_IN[name]))


@pytest.mark.parametrize("file", RECIPES)
def test_a_recipe(file):
    name, *arguments = RECIPES[file]
    translate(example(file, name)(*arguments))


@pytest.mark.parametrize("draft", [*GRIDS, *PIGS])
def test_a_draft_with_cycles(draft):
    translate(draft(100))


@pytest.mark.parametrize(
    "game",
    [drafts.two_dice(40), drafts.cards(5), drafts.dominoes(width=4, height=8, free=10)],
    ids=["36 outcomes", "13 outcomes that may be absent", "a state of 32 numbers"],
)
def test_a_draft_agrees_with_python(game):
    solution = solve(game, "compiled")
    assert solution.method == "compiled"
    assert solution.value == pytest.approx(solve(game, "memo").value, rel=1e-12)
