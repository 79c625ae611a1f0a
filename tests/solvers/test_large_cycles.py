"""The ways of large games with cycles: a compiled graph, kernels in machine code, and sweeps."""

import math

import pytest
from hypothesis import assume
from hypothesis import strategies as st

import games
from minimax import Chance, Game, Next, RuleError, TooLarge, WinLose, explain, solve
from minimax.solvers.cycles.compiled import CompiledCycles
from minimax.solvers.cycles.dice.blocks import Blocks
from minimax.solvers.cycles.solver import Cycles
from tests.solvers.test_cycles_against_oracle import assert_optimal, solvable
from tests.support import boards
from tests.support.as_source import compilable_game, numbered
from tests.support.graphs import CYCLIC_FORMS
from tests.support.walks import frozen_lake, walk

every_kind = pytest.mark.parametrize("kind", CYCLIC_FORMS)
IN_MACHINE_CODE = {"small_for_cycles": 0, "small_for_sweeps": 0}


def solver_of(solution):
    return solution._policy.solver


@pytest.fixture
def only_sweeps(monkeypatch):
    monkeypatch.delattr(Blocks, "solve")


class TestGeneratedGames:
    @every_kind
    def test_the_compiled_graph(self, kind, for_games, tune):
        tune(listed_before_compiling=-1, first_slots=2)

        @for_games(st.tuples(CYCLIC_FORMS[kind].map(numbered), st.booleans()), 6)
        def agree(drawn):
            graph, exact = drawn
            assume(oracle := solvable(graph))
            solution = solve(compilable_game(graph), "table", exact=exact)
            assume(isinstance(solver_of(solution), Cycles))
            assert_optimal(solution, oracle)
            assert type(solver_of(solution)) is CompiledCycles, solution._policy.refusals
            plain = solve(graph.game(), "table", exact=exact).value
            assert (solution.value, type(solution.value)) == (plain, type(plain))

    @pytest.mark.heavy
    @every_kind
    def test_the_kernels_in_machine_code(self, kind, for_games, tune):
        tune(**IN_MACHINE_CODE, compiled_slice=5, min_block=1)

        @for_games(st.tuples(CYCLIC_FORMS[kind], st.booleans(), st.booleans()), 40)
        def agree(drawn):
            graph, exact, shortest = drawn
            if oracle := solvable(graph):
                assert_optimal(solve(graph.game(), exact=exact, shortest=shortest), oracle)

    @every_kind
    def test_shortest_from_the_graph_is_that_of_the_game_of_lengths(self, kind, for_games):
        @for_games(CYCLIC_FORMS[kind].filter(lambda graph: graph.numbers != "float"), 30)
        def agree(graph):
            assume(oracle := solvable(graph))
            solution = solve(graph.game(), "table", shortest=True)
            shortest = solution._policy
            for state, player in oracle.places:
                is_first = player == 1 or not shortest._rules.value_depends_on_player
                if is_first and oracle.plays(state) and abs(shortest.value_of(state)) < math.inf:
                    by_lengths = shortest._by_lengths((state, 1))
                    assert shortest._by_method(state) in (None, by_lengths)


class TestKnownAnswers:
    @pytest.mark.parametrize(
        ("moves", "value"),
        [
            (boards.grid_moves(150), 596.314931),
            (boards.uncompiled(boards.grid_moves(150)), 596.314931),
            pytest.param(boards.grid_moves(500), 1950.894497, marks=pytest.mark.heavy),
            (boards.solitaire_moves(400), 49.351599),
            pytest.param(boards.solitaire_moves(1000), 123.045802, marks=pytest.mark.heavy),
        ],
    )
    def test_published_models_by_sweeps(self, moves, value, only_sweeps):
        assert solve(boards.with_dice(moves), exact=False).value == pytest.approx(value, abs=1e-6)

    def test_solitaire_pig_to_100(self):
        game = boards.with_dice(boards.solitaire_moves(100))
        assert solve(game, exact=False).value == pytest.approx(12.545232, abs=1e-6)

    def test_pig(self, only_sweeps):
        solution = solve(games.pig(100), exact=False)
        assert solution.value == pytest.approx(0.061185450547, abs=1e-11)
        assert type(solver_of(solution)) is CompiledCycles

    def test_king_and_rook(self):
        solution = solve(boards.king_and_rook(), shortest=True)
        run = solution.playthrough()
        while not run.is_over:
            run = run.answer()
        assert (solution.value, len(run.steps)) == (1, 31)
        solver = solution._policy._optimal.solver
        assert (type(solver), solver.state_count) == (CompiledCycles, 402_676)


class TestSweeps:
    @pytest.mark.parametrize(
        "game",
        [games.pig(12), boards.with_dice(boards.solitaire_moves(30)), walk(12, 3, 2, cost=1)],
    )
    def test_the_errors_bound_the_exact_values(self, game, tune, monkeypatch):
        exact = solve(game, "table")
        tune(**IN_MACHINE_CODE)
        monkeypatch.delattr(Blocks, "solve")
        floats = solve(game, "table", exact=False)
        explorer = solver_of(floats).explorer
        for state in map(explorer.state_of, range(solver_of(floats).state_count)):
            assert floats.value_of(state) == pytest.approx(exact.value_of(state), 1e-9, 1e-12)

    @pytest.mark.parametrize(
        ("game", "value"), [(walk(4000, cost=1), 2000**2), (frozen_lake(20, 0), 1)]
    )
    def test_linear_solves_take_over_where_sweeps_crawl_or_prove_nothing(self, game, value, tune):
        tune(**IN_MACHINE_CODE)
        assert solve(game, exact=False).value == pytest.approx(value, rel=1e-9)

    def test_a_cycle_that_gains_is_refused_and_the_recipe_named(self, tune):
        tune(**IN_MACHINE_CODE)

        def work(day):
            if day >= 0:
                yield "work", {"on": Next((day + 1) % 9, cost=1), "off": Next(0, cost=2)}
                yield "stop", -1

        with pytest.raises(RuleError, match="Decision processes"):
            solve(Game.from_moves(0, work, objective=Chance(), maximize=True), exact=False)


def chase(cells, with_key=True, reach=lambda cat: 2):
    """On a ring, the cat catches the mouse, which is slower. Turning the ring changes nothing."""

    def moves(state):
        cat, mouse, is_cat = state
        if cat != mouse:
            for step in range(-reach(cat), reach(cat) + 1) if is_cat else (-1, 0, 1):
                if is_cat:
                    yield step, ((cat + step) % cells, mouse, 0)
                else:
                    yield step, (cat, (mouse + step) % cells, 1)

    def gap(state):
        return (state[1] - state[0]) % cells, state[2]

    terms = {"objective": WinLose(), "final": lambda state: 1 if state[2] else -1}
    return Game.from_moves(
        (0, cells // 2, 1), moves, players=2, key=gap if with_key else None, **terms
    )


class TestKeys:
    @pytest.mark.parametrize("compiles", [True, False])
    def test_a_symmetry_is_kept_and_play_ends(self, compiles):
        game = chase(500)
        if not compiles:
            moves = boards.uncompiled(game._rules.form.rule)
            game = game.replace(moves=moves, key=game._rules.key_rule)
        solution = solve(game, "table")
        solver = solver_of(solution)
        assert (solution.value, solver.state_count) == (1, 1000)
        assert isinstance(solver, CompiledCycles) == compiles
        run = solution.playthrough()
        for _ in range(2000):
            run = run if run.is_over else run.answer()
        assert run.is_over

    def test_a_key_that_is_no_symmetry_is_dropped(self):
        game = chase(150, reach=lambda cat: 2 + cat % 2)  # the cat still wins everywhere
        solution = solve(game)
        assert (solution.value, solver_of(solution).is_keyed) == (1, False)


class TestTheCompiledGraph:
    @pytest.fixture(autouse=True)
    def at_once(self, tune):
        tune(listed_before_compiling=-1)

    def test_later_questions_add_to_it(self):
        solution, plain = (
            solve(games.pig(6)),
            solve(games.pig(6).replace(moves=boards.uncompiled(games.pig(6)._rules.form.rule))),
        )
        for state in (1, 0, 1), (1, 1, 0), (-3, -2, 0), (0, 0, 0), (5, 1, 1):
            assert solution.value_of(state) == plain.value_of(state)
            assert solution.move(state) == plain.move(state)
        assert type(solver_of(solution)) is CompiledCycles

    def test_python_takes_over_for_a_state_that_does_not_fit(self):
        solution = solve(walk(10, cost=1))
        assert type(solver_of(solution)) is CompiledCycles
        assert (solution.value_of(2**70), solution.value_of(3)) == (0, 21)

    def test_an_error_in_a_rule_is_pythons_own(self):
        def step(cell):
            if 0 < cell < 5000:
                yield "step", {"up": cell + 1 + 0 // (cell - 4000), "down": cell - 1}

        with pytest.raises(RuleError, match="In the state 4000.*ZeroDivisionError"):
            solve(Game.from_moves(2, step, cost=1, objective=Chance()))

    def test_a_number_that_outgrows_its_bits_stays_compiled(self):
        def climb(state):
            step = state[0]
            if step < 3000:
                far = 2**40 if step > 2500 else 0
                yield "on", (step + 1, far, far + 1, far + 2)
                yield "back", (0, 0, 1, 2)

        solution = solve(Game.from_moves((0, 0, 1, 2), climb, cost=1), "table")
        assert (solution.value, type(solver_of(solution))) == (3000, CompiledCycles)

    def test_max_states(self):
        with pytest.raises(TooLarge, match="more than 5,000 states"):
            solve(games.pig(40), exact=False, max_states=5_000)

    def test_explain(self):
        assert "as machine code" in explain(games.pig(100))


class TestKeysThatAreNoSymmetry:
    @pytest.fixture(autouse=True)
    def at_once(self, tune):
        tune(listed_before_compiling=-1)

    def test_one_merge_of_equal_values_far_from_the_start(self):
        def moves(cell):
            if cell < 3000:
                yield "back", abs(cell - 1)
                yield "quit", Next(3002, cost=100)
            if cell < 3002:
                yield "on", cell + 1

        game = Game.from_moves(0, moves, final=7, key=lambda cell: 3000 if cell == 3001 else cell)
        assert solve(game, "table").value == 7


def test_the_shortest_moves_are_found_again_for_a_new_graph(tune):
    def moves(state):
        left, side = state
        if left:
            yield "stay", (left, 1 - side)
            yield "down", (left - 1, side)

    tune(listed_before_compiling=100)
    game = Game.from_moves((6, 0), boards.uncompiled(moves), key=lambda state: state[0])
    solution = solve(game, shortest=True)
    assert {solution.move((left, side)) for left in (6, 300, 299, 2) for side in (0, 1)} == {"down"}


@pytest.mark.parametrize(
    ("weight", "final"), [(1e-200, 1e-130), (1e-99, 1e-250), (1e99, 1e250), (1e-320, 0.7)]
)
def test_sweeps_with_extreme_weights(weight, final, tune):
    def moves(cell):
        if cell < 2:
            yield "go", {"on": Next(1 - cell, weight=weight), "out": Next(2, weight=weight)}

    tune(small_for_sweeps=0)
    solution = solve(Game.from_moves(0, moves, objective=Chance(), final=final), exact=False)
    assert solution.value == pytest.approx(final, rel=1e-9, abs=0)


def test_sweeps_do_not_leap_past_a_front_that_crosses_a_grid(monkeypatch):
    def is_trap(cell):
        return (cell[0] * 7 + cell[1] * 13 + cell[0] * cell[1]) % 23 == 5

    def slip(cell):
        x, y = cell
        if not (is_trap(cell) or x == y == 149):
            for a, b in (0, 1), (1, 0), (0, -1), (-1, 0):
                ways = enumerate([(a, b, 8), (b, a, 1), (-b, -a, 1)])
                yield (
                    (a, b),
                    {k: Next((near(x + u), near(y + v)), weight=w) for k, (u, v, w) in ways},
                )

    def near(at):
        return min(149, max(0, at))

    monkeypatch.delattr("minimax.solvers.cycles.dice.blocks.Blocks")  # the slow way
    terms = {"cost": 1, "final": lambda cell: 1000 * is_trap(cell), "objective": Chance()}
    value = solve(Game.from_moves((0, 0), slip, **terms), exact=False).value
    assert value == pytest.approx(372.580584574454, rel=1e-9)


def test_a_key_that_is_false_only_behind_a_late_move(tune):
    def moves(state):
        left, side = state
        if left and side == 2:
            yield "trapdoor", Next((0, 0), cost=0)
        elif left:
            for step in range(20):
                yield step, Next((max(0, left - 1 - step % 2), step // 2 % 2), cost=5)
            yield "back", (min(left + 1, 300), side)
            yield "side door", (left, 2)

    tune(listed_before_compiling=-1)
    game = Game.from_moves((300, 0), moves, cost=1, key=lambda state: state[0])
    assert solve(game, "table").value == 1
