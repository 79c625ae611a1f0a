"""Known answers for games with cycles."""

from fractions import Fraction

import pytest

import games
from examples.chopsticks import chopsticks
from examples.gambler import gambler
from minimax import Chance, Game, InputError, Next, evaluate, solve
from tests.support.walks import walk


def chance_to_win(game, **wishes):
    return (1 + solve(game, **wishes).value) / 2


def test_pig_to_10():
    chance = chance_to_win(games.pig(goal=10))
    assert isinstance(chance, Fraction)
    assert round(float(chance), 6) == 0.709424
    assert chance_to_win(games.pig(goal=10), exact=False) == pytest.approx(chance, rel=1e-14)


def test_pig_with_a_coin():
    """Heads is the face 2, so two heads make 4."""
    assert chance_to_win(games.pig(goal=4, sides=2)) == Fraction(4, 7)


@pytest.mark.heavy
def test_pig_to_100():
    assert round(chance_to_win(games.pig(), exact=False), 4) == 0.5306


def test_holding_at_a_fixed_total_is_worse_than_the_best_play():
    game = games.pig(goal=12)
    cautious = evaluate(game, lambda scores: "hold" if scores[2] >= 4 else "roll")
    assert cautious.value < evaluate(game, solve(game).move).value == solve(game).value


@pytest.mark.parametrize("arguments", [{"goal": 0}, {"sides": 1}, {"goal": 2.5}])
def test_pig_refuses_a_game_that_is_none(arguments):
    with pytest.raises(InputError, match=next(iter(arguments))):
        games.pig(**arguments)


@pytest.mark.heavy
def test_the_race_of_project_euler_232():
    def toss(state):
        player, mine, theirs = state
        if theirs < 100:
            for count in [1] if player == 1 else range(1, 9):
                heads = 3 - player, theirs, min(100, mine + 2 ** (count - 1))
                tails = Next((3 - player, theirs, mine), weight=2**count - 1)
                yield count, {"all heads": heads, "a tail": tails}

    race = Game.from_moves((1, 0, 0), toss, players=2, final=-1, objective=Chance())
    assert round(1 - chance_to_win(race, exact=False), 8) == 0.83648556


def test_chopsticks_is_a_draw():
    assert solve(chopsticks()).value == 0


def test_a_walk_on_three_cells():
    def toss(cell):
        return [("toss", {"on": cell + 1, "back": max(0, cell - 1)})] if cell < 2 else []

    assert solve(Game.from_moves(0, toss, cost=1, objective=Chance())).value == 6


@pytest.mark.parametrize("exact", [True, False])
def test_a_fair_walk(exact):
    solution = solve(walk(4000, cost=1), exact=exact)
    for cell in 1, 17, 2000, 3999:
        assert solution.value_of(cell) == pytest.approx(
            cell * (4000 - cell), rel=0 if exact else 1e-9
        )


def test_bold_play_is_best_against_the_odds():
    solution = solve(gambler(capital=50, goal=100))
    assert [solution.value_of(money) for money in (25, 50, 75)] == [
        Fraction(4, 25),
        Fraction(2, 5),
        Fraction(16, 25),
    ]
    assert solution.move() == "stake 50"


@pytest.mark.parametrize(
    ("graph", "value"),
    [([[2, 5], [3], [0, 4, 5], [1, 4, 5], [2, 3], [0, 2, 3]], 0), ([[1, 3], [0], [3], [0, 2]], 1)],
)
def test_cat_and_mouse(graph, value):
    """LeetCode 913: the mouse starts at 1 and runs for the hole at 0; the cat starts at 2."""

    def run(state):
        is_mouses_turn, mouse, cat = state
        if mouse not in (0, cat):
            if is_mouses_turn:
                yield from ((to, (False, to, cat)) for to in graph[mouse])
            else:
                yield from ((to, (True, mouse, to)) for to in graph[cat] if to)

    def result(state):
        is_mouses_turn, mouse, _ = state
        return 1 if (mouse == 0) == is_mouses_turn else -1

    assert solve(Game.from_moves((True, 1, 2), run, players=2, final=result)).value == value
