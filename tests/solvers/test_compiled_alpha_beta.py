"""Alpha-beta in machine code. Its values on generated games are tested in test_cut_offs.py."""

import pytest

from minimax import Game, Next, solve
from minimax.solvers.general.compiled import Compiled
from tests.support.boards import connect_four


def states_solved(solution):
    return solution._policy.solver.state_count


@pytest.mark.parametrize("stack_bytes", [96 << 10, 600])
def test_it_agrees_with_memo_and_searches_no_more(stack_bytes, tune):
    tune(stack_bytes=stack_bytes, first_slots=16, first_depth=2)
    compiled, memo = (solve(connect_four(4, 4), method) for method in ("compiled", "memo"))
    assert states_solved(compiled) <= states_solved(memo)
    for run in (runs := [memo.playthrough()]):
        assert compiled.options(run.state) == memo.options(run.state)
        assert compiled.move(run.state) == run.move
        if len(runs) < 300 and not run.is_over:
            runs += [run.answer(move=move) for move in memo.options(run.state)][
                len(run.steps) % 2 :: 2
            ]
    assert type(compiled._policy.solver) is Compiled


@pytest.mark.parametrize(
    ("width", "most_states"), [(5, 10**6), pytest.param(6, 8 * 10**6, marks=pytest.mark.heavy)]
)
def test_connect_four_is_a_draw(width, most_states):
    solution = solve(connect_four(width, 5))
    assert (solution.value, solution.method) == (0, "compiled")
    assert states_solved(solution) < most_states


@pytest.mark.parametrize("scale", [1, 2**28, 2**40])
def test_margins_too_large_for_bounds_stay_compiled(scale):
    row = [scale * (k * k % 17 - 5) for k in range(40)]

    def take(ends):
        lo, hi = ends
        if lo <= hi:
            yield "left", Next((lo + 1, hi), cost=row[lo])
            yield "right", Next((lo, hi - 1), cost=row[hi], again=hi % 7 == 0)

    game = Game.from_moves((0, 39), take, players=2)
    solution, table = solve(game, "compiled"), solve(game, "table")
    states = [(lo, hi) for lo in range(0, 40, 3) for hi in range(lo, 40, 2)]
    assert list(map(solution.value_of, states)) == list(map(table.value_of, states))
    assert type(solution._policy.solver) is Compiled


@pytest.mark.parametrize(
    ("widest", "method"), [(400, "compiled"), pytest.param(3, "memo", marks=pytest.mark.heavy)]
)
def test_a_loop_of_questions_moves_to_machine_code_where_that_pays(widest, method):
    def pay(owed):
        for coin in range(1, min(owed, widest) + 1):
            yield coin, Next(owed - coin, cost=coin * coin % 11 + 1)

    solution = solve(Game.from_moves(1, pay))
    values = [solution.value_of(owed) for owed in range(50_000 if widest < 9 else 1500)]
    assert solution._policy.solver.name == method
    assert values[1499] == solve(solution.game.replace(start=1499), "memo").value
