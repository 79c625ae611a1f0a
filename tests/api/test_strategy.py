import math
import pickle
from concurrent.futures import ThreadPoolExecutor

import pytest

import games
import minimax
from minimax import Game, InputError, RuleError, Split, State, Step, Unwinnable, solve
from tests.support.splits import AtMost


class Overlapping(Split):
    def moves(self, state):
        return [state.lo]

    def answers(self, state, move):
        return {"a": State(state.lo, state.hi - 1), "b": State(state.lo + 1, state.hi)}


def test_play():
    assert solve(games.guess(10)).play(10) == [
        Step(State(1, 10), 7, "higher", 7),
        Step(State(8, 10), 9, "higher", 9),
    ]


def test_what_needs_a_partition_says_so():
    game = Game(1, 3, Overlapping(), 1)
    for work in (
        lambda: solve(game).play(1),
        lambda: solve(game.replace(objective=minimax.Expected())),
        lambda: minimax.solve_randomized(game),
    ):
        with pytest.raises(RuleError, match="partition"):
            work()


def test_options_show_forbidden_moves_and_omit_idle_ones():
    assert solve(games.guess(costs=[math.inf, 1, 2])).options()[1] == math.inf
    assert solve(Game(1, 2, AtMost(), 1)).options() == {1: 1}


@pytest.mark.parametrize("state", [State(0, 5), State(5, 11), State(5, 4), (1, 5), State(1.5, 3)])
def test_states_outside_the_game(state):
    with pytest.raises(InputError):
        solve(games.guess(10)).value_of(state)


def test_evaluate_refuses_bad_rules():
    with pytest.raises(RuleError, match="not on offer"):
        minimax.evaluate(games.guess(10), lambda state: 11)
    with pytest.raises(Unwinnable):
        minimax.evaluate(games.eggs(100, 2), lambda state: (state.lo + state.hi) // 2)


def test_a_pickled_solution_is_small_and_still_moves():
    solution = solve(games.guess(100_000))
    later = State(500, 70_000)
    move, pickled = solution.move(later), pickle.dumps(solution)
    assert len(pickled) < 3000
    copy = pickle.loads(pickled)
    assert (copy.value, copy.move(), copy.move(later)) == (1275439, solution.move(), move)


def test_threads_may_share_a_solution():
    game, states = games.guess(20_000), [State(lo, lo + 9000) for lo in range(1, 9000, 150)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(solve(game).move, states)) == list(map(solve(game).move, states))


def test_the_worst_answer_attains_each_moves_value():
    solution = solve(games.guess(12))
    for move, value in solution.options().items():
        run = solution.playthrough().answer(solution.worst_answer(move), move)
        assert run.paid + run.remaining == value
    with pytest.raises(InputError, match="not a move"):
        solution.worst_answer(13)
