"""Equilibria against the full matrix of pure strategies, and against known values."""

import itertools
import math
import random
from fractions import Fraction

import networkx as nx
import pytest
from hypothesis import assume
from scipy.optimize import linprog

import games
from examples.blotto import blotto
from examples.leduc import leduc
from examples.liars_dice import liars_dice
from examples.monty_hall import monty_hall
from minimax import Both, Game, Next, equilibrium, solve
from minimax.solvers.linear import Singular, solve_exactly
from minimax.solvers.mixed import program
from minimax.solvers.mixed.simplex import Basis
from tests.support.graphs import FORMS
from tests.support.mixed import AMOUNTS, games_at_once, hidden_games, pure_strategies
from tests.support.oracle import Oracle
from tests.support.replay import same

pytestmark = pytest.mark.filterwarnings("ignore:No play of this game gains")

PATHS = {
    "as usual": {},
    "by HiGHS": {"small_matrix": 0},
    "on from a first basis": {"small_matrix": 0, "max_float_pivots": 1},
}


def value_in_floats(matrix):
    """By scipy's own linear program. The entries are at most 1."""
    height, width = len(matrix), len(matrix[0])
    rows = [[-float(matrix[i][j]) for i in range(height)] + [1] for j in range(width)]
    bounds = [(0, None)] * height + [(None, None)]
    return -linprog([0] * height + [-1], rows, [0] * width, [[1] * height + [0]], [1], bounds).fun


def strategy_of(found, drawn, player, decisions):
    """From the public `chances`, which needs the mover only where either player may be that."""

    def chances(seen, moves, state, mover):
        if drawn.seen is not None:
            return found.chances(seen, player) if moves[1:] else {moves[0]: 1}
        is_swapped = (
            mover == 2 and (state, 1) in drawn.decisions()[1] and len(drawn.choosers(state, 2)) == 2
        )
        return found.chances(state, 3 - player if is_swapped else player)

    return {seen: chances(seen, *rest) for seen, rest in decisions.items()}


@pytest.mark.parametrize("path", PATHS)
@pytest.mark.parametrize("drawn_games", [hidden_games, games_at_once])
def test_neither_player_can_gain_in_generated_games(drawn_games, path, for_games, tune):
    tune(**PATHS[path])

    @for_games(drawn_games(), 60)
    def agree(drawn):
        decisions, sign = drawn.decisions(), 1 if drawn.maximize else -1
        counts = [math.prod(len(moves) for moves, *_ in own.values()) for own in decisions.values()]
        assume(math.prod(counts) <= 600)
        firsts, seconds = map(pure_strategies, decisions.values())
        matrix = [[sign * drawn.mean({1: a, 2: b}) for b in seconds] for a in firsts]
        largest = max(abs(entry) for row in matrix for entry in row) or 1
        in_floats = value_in_floats([[entry / largest for entry in row] for row in matrix])
        amounts = [*drawn.finals.values()]
        amounts += (
            way[1] for own in drawn.options.values() for ways in own.values() for way in ways
        )
        for exact in True, False:
            found = equilibrium(drawn.game(), exact=exact)
            is_exact = exact and drawn.kind != "float"
            assert type(found.value) is (Fraction if is_exact else float)
            error = 0 if is_exact else Fraction(max(map(abs, amounts))) / 10**9
            first, second = (strategy_of(found, drawn, p, decisions[p]) for p in (1, 2))
            for chances in (*first.values(), *second.values()):
                assert min(chances.values()) > 0
                assert sum(chances.values()) == (1 if is_exact else pytest.approx(1, abs=1e-12))
            value = sign * Fraction(found.value)
            assert abs(min(sign * drawn.mean({1: first, 2: b}) for b in seconds) - value) <= error
            assert abs(max(sign * drawn.mean({1: a, 2: second}) for a in firsts) - value) <= error
            assert abs(value / largest - Fraction(in_floats)) <= 1e-6 + error / largest


def assert_confirmed(rows, found):
    own, other = found.chances(), found.chances(player=2)
    columns = range(len(rows[0]))
    assert (
        min(sum(c * Fraction(rows[i][j]) for i, c in own.items()) for j in columns) == found.value
    )
    assert max(sum(c * Fraction(row[j]) for j, c in other.items()) for row in rows) == found.value


@pytest.mark.parametrize("kind", sorted(AMOUNTS.keys() - {"float"}))
@pytest.mark.parametrize("shape", [(19, 20), (23, 21)], ids=["by the tableau", "by HiGHS"])
def test_larger_matrices(kind, shape):
    dice = random.Random(0)
    rows = [[AMOUNTS[kind](dice) for _ in range(shape[1])] for _ in range(shape[0])]
    assert_confirmed(rows, equilibrium(games.matrix(rows)))


@pytest.mark.parametrize(
    "guess",
    [None, ([0] * 9, [0] * 9, Basis({0, 1, 2, 3}, {1, 2, 3, 4}))],
    ids=["no basis", "a singular one"],
)
def test_whatever_floats_say(monkeypatch, tune, guess):
    tune(small_matrix=0)
    monkeypatch.setattr(program, "guess_by_highs", lambda *_: guess)
    rows = [[3, -1, -1], [-2, 1, 1], [-2, 1, 1]]
    assert_confirmed(rows, equilibrium(games.matrix(rows)))
    assert equilibrium(games.matrix(rows), exact=False).value == pytest.approx(1 / 7, abs=1e-12)


def test_a_saddle_point_needs_no_linear_program(monkeypatch):
    monkeypatch.setattr(program, "guess_by_highs", None)
    found = equilibrium(games.matrix([[i - j for j in range(30)] for i in range(40)]))
    assert (found.value, found.chances(), found.chances(player=2)) == (10, {39: 1}, {29: 1})


def test_exact_equations():
    dice = random.Random(0)
    wanted = {k: Fraction(dice.randint(1, 9), dice.randint(1, 9)) for k in range(12)}
    rows = [{k: dice.randint(-3, 3) for k in {j, *dice.sample(range(12), 4)}} for j in range(12)]
    equations = [(row, sum(factor * wanted[k] for k, factor in row.items())) for row in rows]
    assert solve_exactly(equations) == wanted
    with pytest.raises(Singular):
        solve_exactly([*equations[1:], equations[1]])


@pytest.mark.parametrize("kind", [k for k in FORMS if k not in ("all parts", "last move")])
def test_an_ordinary_game_has_its_usual_value(kind, for_games):
    @for_games(FORMS[kind], 12)
    def agree(graph):
        oracle = Oracle(graph)
        assume(oracle.has_rival or oracle.value(oracle.start) != oracle.lost)
        solution = solve(graph.game())
        every_move = solution.to_networkx(every_move=True, merge=True)
        has_retry = any("repeats" in data for data in every_move.nodes.values())
        assume(not (has_retry or nx.number_of_selfloops(every_move)))  # which is a cycle
        found = equilibrium(graph.game())
        assert found.value == solution.value or same(found.value, solution.value)
        if (move := solution.move()) is not None:
            ((made, chance),) = found.chances().items()
            assert (chance, same(solution.options()[made], solution.options()[move])) == (1, True)


def inspection(rounds, inspections):
    def moves(state):
        left, kept = state
        for own, other in itertools.product(("inspect", "wait")[not kept :], ("cheat", "behave")):
            if kept < left and other == "cheat":
                yield Both(own, other), Next((0, 0), cost=1 if own == "inspect" else -1)
            elif kept < left:
                yield Both(own, other), (left - 1, kept - (own == "inspect"))

    return Game.from_moves((rounds, inspections), moves, players=2)


LEDUC = Fraction(-1454920850547486749701863871533, 16995463438839962469905132501930)
UNEVEN = (1, 2, 4), (1, 2, 3), (1, 2, 3), 0


@pytest.mark.parametrize(
    ("game", "value"),
    [
        (games.matrix([[0, -1, 1], [1, 0, -1], [-1, 1, 0]]), "0"),
        (games.matrix([[3, -1], [-2, 1]]), "1/7"),
        (games.matrix([[2, -3], [-3, 4]]), "-1/12"),
        (blotto(6, 5), "4/9"),
        (blotto(12, 10), "62/129"),
        *((inspection(n, 1), f"-{n - 1}/{n + 1}") for n in (2, 3, 30)),
        (inspection(10, 3), "-21/44"),
        (inspection(3, 3), "0"),
        (games.goofspiel(3).replace(start=UNEVEN), "83/60"),
        (games.goofspiel(4), "0"),
        (games.kuhn(), "-1/18"),
        (games.kuhn(13), "-5/78"),
        (leduc(), LEDUC),
        (liars_dice(4), "1/16"),
        (liars_dice(5), "1/125"),
        pytest.param(liars_dice(6), "-7/258", marks=pytest.mark.heavy),
        (monty_hall(), "2/3"),
    ],
    ids=lambda given: getattr(given, "name", None),
)
def test_known_values(game, value):
    assert equilibrium(game).value == Fraction(value)
    assert equilibrium(game, exact=False).value == pytest.approx(float(Fraction(value)), abs=1e-9)


def test_known_strategies():
    found = equilibrium(games.matrix([[0, -1, 1], [1, 0, -1], [-1, 1, 0]]))
    assert found.chances() == found.chances(player=2) == dict.fromkeys(range(3), Fraction(1, 3))
    switching = equilibrium(monty_hall()).chances
    assert [switching(f"door {door} is open") for door in (2, 3)] == [{"switch": 1}] * 2


def test_a_long_game_needs_no_recursion():
    def count_down(state):
        return [("on", state - 1)] * bool(state)

    for sees in None, abs:
        assert equilibrium(Game.from_moves(5_000, count_down, cost=1, sees=sees)).value == 5_000
