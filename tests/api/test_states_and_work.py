"""`Solution.states` and `Solution.work`."""

import pickle

import pytest
from hypothesis import assume
from hypothesis import strategies as st

import games
from minimax import Game, LastMoveWins, Next, Parts, TooLarge, WinLose, Work, solve
from minimax.api.strategy import subject_of
from minimax.model.census import Census
from tests.solvers.test_cycles_against_oracle import solvable
from tests.support import boards
from tests.support.as_source import compilable_game, numbered
from tests.support.graphs import CYCLIC_FORMS, FORMS
from tests.support.oracle import Oracle
from tests.support.shown import same

WHOLE_STATES = ["worst", "worst for two", "chance", "chance for two", "win or lose"]
KINDS = {kind: FORMS[kind] for kind in [*WHOLE_STATES, "own", "split", "split for two"]}
KINDS |= {f"{kind}, with cycles": graphs for kind, graphs in CYCLIC_FORMS.items()}
IN_BULK = {"listed_before_compiling": -1, "named_in_python": -1}


def assert_as_asked(solution, rows):
    assert len({row.state for row in rows}) == len(rows)
    assert rows[0].state == solution.game.start
    for state, value, move in rows:
        asked = solution.value_of(state)
        assert value == asked or same(value, asked)
        assert move == (None if abs(asked) == float("inf") else solution.move(state))


@pytest.mark.usefixtures("unwatched")
@pytest.mark.parametrize("in_bulk", [False, True])
@pytest.mark.parametrize("kind", KINDS)
def test_generated_games(kind, in_bulk, for_games, tune):
    tune(**IN_BULK if in_bulk else {})

    @for_games(st.tuples(KINDS[kind], st.booleans()), 5)
    def agree(drawn):
        graph, exact = drawn
        oracle = solvable(graph) if graph.has_cycles else Oracle(graph)
        assume(oracle and (oracle.has_rival or oracle.value(oracle.start) != oracle.lost))
        solution = solve(graph.game(), exact=exact)
        rows = solution.states()
        assert {row.state for row in rows} == {state for state, _ in oracle.places}
        assert_as_asked(solution, rows)


@pytest.mark.heavy
@pytest.mark.usefixtures("unwatched")
@pytest.mark.parametrize("kind", CYCLIC_FORMS)
def test_generated_games_in_machine_code(kind, for_games, tune):
    tune(**IN_BULK)

    @for_games(CYCLIC_FORMS[kind].map(numbered), 1)
    def agree(graph):
        assume(oracle := solvable(graph))
        solution = solve(compilable_game(graph))
        rows = solution.states()
        assert len(rows) == len({state for state, _ in oracle.places})
        assert_as_asked(solution, rows)


@pytest.mark.usefixtures("unwatched")
@pytest.mark.parametrize(
    ("game", "exact"),
    [
        (games.pig(12), False),
        (boards.with_dice(boards.grid_moves(12)), False),
        (boards.connect_four(3, 3), True),
        (games.eggs(12), True),
        (games.race(6), True),
    ],
)
@pytest.mark.parametrize("small", [10**6, pytest.param(0, marks=pytest.mark.heavy)])
def test_in_bulk(game, exact, small, tune):
    tune(**IN_BULK, small_for_cycles=small, small_for_sweeps=small)
    solution = solve(game, exact=exact)
    assert type(subject_of(solution).census()) is not Census
    assert_as_asked(solution, solution.states())


def test_parts_are_listed_singly():
    def take(heap):
        return [(count, heap - count) for count in range(1, heap + 1)]

    nim = Game.from_moves(Parts(2, 3), take, players=2, objective=LastMoveWins())
    assert sorted(solve(nim).states()) == [(0, 0, None), (1, 1, 1), (2, 2, 2), (3, 3, 3)]


def test_a_data_frame_and_a_pickle():
    pandas = pytest.importorskip("pandas")
    solution = solve(games.pig(5))
    frame = pandas.DataFrame(solution.states())
    assert list(frame.columns) == ["state", "value", "move"]
    assert pickle.loads(pickle.dumps(solution)).states() == solution.states()


@pytest.mark.parametrize("most_answers", [10, 10**6])
def test_states_without_end_are_refused(most_answers, tune):
    def count(number):
        if number >= 0:
            yield "stop", -1
            yield "on", Next(number + 1)

    tune(max_listed_states=2_000, listed_before_compiling=most_answers)
    solution = solve(Game.from_moves(0, count, players=2, objective=WinLose()))
    with pytest.raises(TooLarge, match="more than 2,000 states, too many to list"):
        solution.states()


class TestWork:
    def test_naive_grows_threefold_and_the_others_as_a_square(self):
        naive = [solve(games.guess(n), "naive").work.states for n in (7, 8)]
        assert 2.5 * naive[0] < naive[1] < 3.1 * naive[0]
        for method in "memo", "table":
            assert solve(games.guess(30), method).work == Work(30 * 31 // 2, 4930)

    def test_a_method_that_counts_nothing(self):
        assert solve(games.bisect(10**9)).work == Work(None, None)

    def test_later_questions_leave_it_alone(self):
        solution = solve(boards.connect_four(3, 4))
        before = solution.work
        solution.options()
        assert solution.work == before

    @pytest.mark.parametrize("method", ["memo", "compiled"])
    def test_alpha_beta_sees_few_of_the_161_029_states_of_connect_four(self, method):
        assert solve(boards.connect_four(4, 4), method).work.states < 25_000

    def test_a_win_ends_the_moves_that_are_tried(self):
        def take(left):
            return [(count, left - count) for count in range(left, 0, -1)]

        game = Game.from_moves(500, take, players=2, objective=WinLose())
        assert solve(game, "memo").work == Work(2, 1)

    def test_cycles_count_the_whole_graph(self):
        solution = solve(games.pig(6))
        rows = solution.states()
        moves = sum(len(solution.options(row.state)) for row in rows)
        assert solution.work == Work(len(rows), moves)

    def test_explain_prints_it(self, cli):
        printed = cli("solve guess n=10 --method table --explain").stdout
        assert "55 states solved, 210 moves tried" in printed


@pytest.mark.usefixtures("unwatched")
@pytest.mark.parametrize(
    "game",
    [
        games.guess(7),
        games.bisect(7),
        games.bisect(prior=[1, 2, 3, 4]),
        games.bisect(prior=[1, 0, 3, 4]),
        games.bisect(7, untestable=[3]),
        games.guess(costs=[1, 2, float("inf"), 4]),
        games.eggs(5),
        games.guess(1),
    ],
)
@pytest.mark.parametrize("method", ["auto", "memo"])
def test_a_search_on_a_line(game, method):
    solution = solve(game, method)
    assert {row.state for row in solution.states()} == {state for state, _ in Oracle(game).places}
    assert_as_asked(solution, solution.states())


def test_a_long_line_is_refused_at_once():
    with pytest.raises(TooLarge, match="too many to list"):
        solve(games.bisect(10**18)).states()
