"""Generated tables of answers, solved by ``sets`` and held against a plain recurrence."""

import itertools
import math
import pickle
import random
from fractions import Fraction

import networkx as nx
import pytest
from hypothesis import strategies as st

import games
from minimax import (
    AnyOf,
    Game,
    TooLarge,
    Unwinnable,
    clock,
    evaluate,
    read_tree,
    solve,
    verify,
)
from minimax.solvers.sets import hitting, kernel, pairs, problem, scan, search, symmetry
from tests.support.answer_tables import Recurrence, Table, answer_tables
from tests.support.oracle import exactly
from tests.support.shown import same


def assert_solved(table, solution, exact=True):
    oracle, is_rounded = Recurrence(table), table.has_floats or not exact
    assert solution.is_optimal
    assert is_rounded or not isinstance(solution.value, float)
    assert same(solution.value, oracle.value(oracle.start))
    tree = solution.to_networkx()
    assert same(solution.value, oracle.replayed(tree), is_rounded)
    for node, heard in oracle.nodes(tree):
        if "move" in node:
            options, value = (
                oracle.options(node["state"], heard),
                oracle.value(node["state"], heard),
            )
            assert same(node["value"], value)
            if is_rounded:  # which may break a tie either way
                assert same(options[node["move"]], value, roughly=True)
            else:
                assert node["move"] == next(test for test in options if options[test] == value)
    return oracle


def solved(table, *method, **wishes):
    """The solution; or None where the recurrence agrees that there is none."""
    oracle = Recurrence(table)
    if oracle.value(oracle.start) < math.inf:
        return solve(table.game(), *method, **wishes)
    with pytest.raises(Unwinnable):
        solve(table.game(), *method, **wishes)
    return None


def finite(options):
    return {test: worth for test, worth in options.items() if worth < math.inf}


def test_values_moves_and_trees(for_games):
    @for_games(st.tuples(answer_tables(), st.sampled_from([True, True, False])), 250)
    def agree(drawn):
        table, exact = drawn
        if not (solution := solved(table, exact=exact)):
            return
        assert solution.method == "sets"
        oracle = assert_solved(table, solution, exact)
        options, wanted = finite(solution.options()), finite(oracle.options(oracle.start))
        assert list(options) == list(wanted)
        assert all(same(options[test], wanted[test]) for test in options)
        for state in itertools.islice(itertools.combinations(table.rows, 3), 0, None, 5):
            assert same(solution.value_of(state), oracle.value(frozenset(state)))


def test_every_other_way_to_ask(for_games, tmp_path):
    @for_games(answer_tables(), 50)
    def agree(table):
        for method in "memo", "table":
            if solution := solved(table, method):
                assert_solved(table, solution)
        if not solution:
            return
        game = table.game()
        solution = pickle.loads(pickle.dumps(solve(game)))
        oracle, tree = assert_solved(table, solution), solution.to_networkx()
        assert same(evaluate(game, solution.move).value, solution.value, table.has_floats)
        if not table.has_floats:
            assert solve(game, shortest=True).move() == solve(game, "memo", shortest=True).move()
            assert verify(game, solution.proof()) == solution.value
        leaves = [node for node, _ in oracle.nodes(tree) if "move" not in node]
        for secret in table.rows:
            paid = sum(exactly(step.cost) for step in solution.play(secret))
            dearest = max(leaf["paid"] for leaf in leaves if secret in leaf["state"])
            assert same(dearest, paid, table.has_floats)
        solution.draw(tmp_path / "s.json")
        assert nx.utils.graphs_equal(read_tree(tmp_path / "s.json"), tree)


def test_a_draft_is_valid_and_its_bound_holds(for_games, ticking, tune):
    tune(plain_slice=40, compiled_slice=40)
    drafts = []

    @for_games(st.tuples(answer_tables(14, 7), st.integers(0, 80)), 50)
    def agree(drawn):
        table, ticks = drawn
        if not (solution := solved(table, time_limit=ticks / 1000)):
            return
        oracle = Recurrence(table)
        assert same(solution.value, oracle.replayed(solution.to_networkx()), table.has_floats)
        assert float(solution.lower) <= float(oracle.value(oracle.start)) * (1 + 1e-12)
        assert not solution.is_optimal or same(solution.value, oracle.value(oracle.start))
        drafts.append(not solution.is_optimal)

    assert any(drafts)


def test_sets_and_splits_with_equal_hashes_stay_apart(for_games, monkeypatch):
    monkeypatch.setattr("minimax.solvers.sets.memo.HASH_MASK", 1)
    monkeypatch.setattr(scan, "HASH_MASK", 1)
    monkeypatch.setattr(scan, "EXACT_HASH", 0)
    monkeypatch.setattr(search, "is_cached", lambda function: False)
    monkeypatch.setattr("minimax.jit.kernels._loaded", set())

    @for_games(answer_tables(12, 8), 30)
    def agree(table):
        if solution := solved(table):
            assert_solved(table, solution)


@pytest.mark.heavy
@pytest.mark.parametrize("limit", [{"small_for_sets": 0}, {"work_before_loading": 300}], ids=str)
def test_in_machine_code(limit, for_games, monkeypatch, tune):
    """From the start, or in the middle of a search."""
    tune(**limit, plain_slice=100)
    monkeypatch.setattr(search, "is_cached", lambda function: True)
    tune(wide_from=0)

    @for_games(answer_tables(22, 7), 30)
    def agree(table):
        if table.must_guess:  # the oracle would try every subset
            table.rows = dict(list(table.rows.items())[:9])
            table.prior, table.first = table.prior and dict.fromkeys(table.rows, 1), None
        monkeypatch.setattr("minimax.jit.kernels._loaded", set())
        if solution := solved(table):
            assert_solved(table, solution)


def pegs_table(pegs, colours, seed):
    """Mastermind's rules, with costs and weights that keep some of its symmetries."""
    dice, codes = random.Random(seed), list(itertools.product(range(colours), repeat=pegs))
    traits = [lambda code: 1, lambda code: 1 + code.count(0), lambda code: 1 + (code[0] == code[1])]

    def answer(secret, guess):
        in_common = sum(min(secret.count(c), guess.count(c)) for c in range(colours))
        return sum(map(int.__eq__, secret, guess)), in_common

    cost, weight = dice.choice(traits), dice.choice([None, *traits])
    return Table(
        {secret: {guess: answer(secret, guess) for guess in codes} for secret in codes},
        {code: cost(code) for code in codes},
        weight and {code: weight(code) for code in codes},
        must_guess=dice.random() < 0.5,
    )


@pytest.mark.heavy
@pytest.mark.parametrize("seed", range(10))
def test_symmetries_change_no_value_and_no_move(seed, monkeypatch, tune):
    tune(small_for_sets=0)
    small, large = pegs_table(3, 3, seed), pegs_table(3, 5, seed).game()
    assert_solved(small, solve(small.game()))
    assert symmetry.symmetries(large._rules.form)
    tree = solve(large).to_networkx()
    monkeypatch.setattr(problem, "symmetries", lambda form: [])
    assert nx.utils.graphs_equal(solve(large).to_networkx(), tree)


def test_a_swap_that_changes_one_answer_is_no_symmetry():
    table = pegs_table(2, 3, seed=0)
    table.costs, table.prior = dict.fromkeys(table.costs, 1), None
    assert len(symmetry.symmetries(table.game()._rules.form)) == 7
    table.rows[0, 1][0, 2] = "odd"
    assert symmetry.symmetries(table.game()._rules.form) == []


def test_max_states_stops_the_search_but_not_a_draft():
    game = games.mastermind(3, 4, prior=range(100, 164))
    with pytest.raises(TooLarge, match="more than 60 states"):
        solve(game, max_states=60)
    solution = solve(game, max_states=60, time_limit=10**6)
    assert solution.lower <= solve(game).value <= solution.value


def test_the_stack_grows():
    game = Game.from_tests(
        range(16), range(16), lambda secret, test: secret <= test, costs=lambda k: 2**k
    )
    assert max(len(solve(game).play(secret)) for secret in (0, 15)) >= search.FIRST_LEVELS


@pytest.mark.parametrize("costs", [0, 1])
def test_weights_of_any_length(costs):
    prior = [Fraction(1, 10**40 + k) for k in range(16)]
    game = Game.from_tests(range(16), range(4), lambda s, t: s >> t & 1, costs=costs, prior=prior)
    assert solve(game).value == 4 * costs


def test_the_bound_of_a_draft_takes_one_look_at_each_test(ticking, monkeypatch):
    monkeypatch.setattr("minimax.jit.kernels._loaded", set())
    monkeypatch.setattr(search, "is_cached", lambda function: False)
    dice = random.Random(0)
    rows = [[dice.random() < 0.3 for _ in range(60)] for _ in range(100)]
    began, solution = (
        clock.now(),
        solve(Game.from_tests(range(100), range(60), rows), time_limit=0),
    )
    assert (solution.is_optimal, solution.lower <= solution.value) == (False, True)
    assert clock.now() - began < 1  # the clock ticks once for each slice of work


def sparse_table(seed):
    """Rows that differ in few tests, so that play is long and hitting sets decide."""
    dice, tests = random.Random(seed), range(7)

    def cell():
        return (
            AnyOf(0, 1) if dice.random() < doubt else (dice.random() < 0.2) * dice.choice([1, 1, 2])
        )

    doubt, spread = dice.choice([0, 0.1]), dice.choice([[1], [1, 2, 5]])
    rows = {secret: {test: cell() for test in tests} for secret in range(dice.randint(6, 16))}
    goal = dice.choice([None, {secret: dice.randrange(3) for secret in rows}])
    table = Table(rows, {test: dice.choice(spread) for test in tests}, goal=goal)
    if dice.random() < 0.3:
        table.at_most, table.prior = dice.randint(4, 6), dice.choice([None, dict.fromkeys(rows, 1)])
    return table


@pytest.mark.parametrize("tests_a_word", [63, 6])
def test_pairs_and_hitting_sets_refute_only_what_is_impossible(
    tests_a_word, for_games, monkeypatch
):
    for module in hitting, pairs, problem, scan:
        monkeypatch.setattr(module, "TESTS_A_WORD", tests_a_word)
    monkeypatch.setattr("minimax.jit.kernels._loaded", set())
    monkeypatch.setattr(search, "is_cached", lambda function: False)
    verdicts, is_refuted = [], kernel.is_refuted
    monkeypatch.setattr(
        kernel, "is_refuted", lambda *a: verdicts.append(is_refuted(*a)) or verdicts[-1]
    )

    @for_games(st.integers(0, 2**32).map(sparse_table), 15)
    def agree(table):
        if solution := solved(table):
            assert_solved(table, solution)

    assert any(verdicts)


def test_a_draft_survives_ctrl_c(ticking, monkeypatch, tune):
    monkeypatch.setattr("minimax.jit.kernels._loaded", set())
    tune(plain_slice=40)
    game = games.mastermind(3, 3, prior=range(1, 28))
    solution, codes = solve(game, time_limit=0), sorted(game.start)

    def interrupt(*arguments):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(scan, "offer", interrupt)  # which leaves the guesses flagged
        with pytest.raises(KeyboardInterrupt):
            solution.value_of(codes[::2])
    assert not solution.is_optimal
    assert solve(game).value_of(codes[1::2]) <= solution.value_of(codes[1::2]) < 4
    assert all(
        not any(s._scratch.is_own_test)
        for _, s in solution._policy._rules._rule.__self__._searches.values()
    )
