"""Generated games whose play comes back. Each player's strategy must hold the value against all."""

import pickle

import networkx as nx
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from minimax import RuleError, Unwinnable, check, evaluate, read_tree, solve
from tests.support.exhaustive import GainsForEver
from tests.support.graphs import CYCLIC_FORMS
from tests.support.oracle import Oracle, exactly
from tests.support.shown import assert_achieves_the_value, moves_shown, place_at, same

# Snapshots of these rules are compared in test_games_from_moves.py.
pytestmark = pytest.mark.usefixtures("unwatched")
every_kind = pytest.mark.parametrize("kind", CYCLIC_FORMS)


def played_out(solution, oracle):
    """The value and the move in every place, as they show when the game is played."""
    values, moves, runs = {}, {}, [solution.playthrough()]
    for run in runs:
        if (place := (run.state, run.player)) not in values:
            values[place] = run.remaining
            if not run.is_over and run.remaining != oracle.lost:
                moves[place] = run.move
            for move, play in oracle.plays(run.state).items():
                runs += (run.answer(answer, move=move) for answer in play.ways)
    return values, moves


def assert_optimal(solution, oracle):
    values, moves = played_out(solution, oracle)
    strategies = [{p: moves[p] for p in moves if p[1] == player} for player in (1, 2)]
    # With one player the second is empty, and so gives the optimum. With two, each strategy holds
    # the other player to the value, which proves it.
    for fixed in strategies:
        wanted = oracle.values(fixed)
        assert all(same(values[place], wanted[place]) for place in wanted), (values, wanted)


def solvable(rules):
    """Its oracle, unless the game must be refused."""
    oracle = Oracle(rules)
    if oracle.has_rival:
        return oracle
    try:
        is_lost = oracle.value(oracle.start) == oracle.lost
    except GainsForEver:
        with pytest.raises(RuleError, match="go round for ever"):
            solve(rules.game(), "table")
        return None
    if is_lost:
        with pytest.raises(Unwinnable):
            solve(rules.game())
    return None if is_lost else oracle


@every_kind
def test_values_and_strategies(kind, for_games):
    wishes = st.fixed_dictionaries(
        {
            "method": st.sampled_from(["auto", "auto", "table", "naive"]),
            "shortest": st.sampled_from([False, False, True]),
            "exact": st.booleans(),
        }
    )

    @for_games(st.tuples(CYCLIC_FORMS[kind], wishes), 60)
    def agree(drawn):
        rules, wishes = drawn
        if oracle := solvable(rules):
            solution = solve(rules.game(), **wishes)
            is_exact = wishes["exact"] and rules.numbers != "float"
            assert not (is_exact and isinstance(solution.value, float))
            assert_optimal(solution, oracle)
            assert_optimal(pickle.loads(pickle.dumps(solution)), oracle)


@pytest.mark.parametrize("method", ["auto", "table", "naive"])
@given(rules=CYCLIC_FORMS["dense"])
def test_many_ways_round(method, rules):
    oracle = Oracle(rules)
    if oracle.value(oracle.start) == oracle.lost:
        with pytest.raises(Unwinnable):
            solve(rules.game(), method)
        return
    solution = solve(rules.game(), method)
    assert all(same(solution.value_of(state), oracle.value(state)) for state, _ in oracle.places)
    assert_achieves_the_value(solution.to_networkx(), oracle)


@pytest.mark.parametrize("kind", ["chance", "chance for two"])
def test_the_ways_that_only_large_or_awkward_games_take(kind, for_games, tune):
    tune(
        max_rounds_together=1,
        rounds_between_spreads=1,
        floats_first_from=3,
        min_block=1,
        max_factored=2,
    )

    @for_games(st.tuples(CYCLIC_FORMS[kind], st.booleans()), 40)
    def agree(drawn):
        rules, exact = drawn
        if oracle := solvable(rules):
            assert_optimal(solve(rules.game(), exact=exact), oracle)


@every_kind
def test_trees_and_graphs_achieve_the_value_and_are_stored(kind, for_games, tmp_path):
    @for_games(CYCLIC_FORMS[kind], 15)
    def agree(rules):
        assume(oracle := solvable(rules))
        solution = solve(rules.game())
        for view in "tree", "graph":
            shown = solution.to_networkx(merge=view == "graph")
            elsewhere = {p: m for p, m in played_out(solution, oracle)[1].items() if p[1] == 1}
            achieved = oracle.values(elsewhere | moves_shown(shown, oracle))
            assert all(same(n["value"], achieved[place_at(n)]) for n in shown.nodes.values())
            solution.draw(tmp_path / "strategy.json", view=view)
            stored = read_tree(tmp_path / "strategy.json")
            assert nx.utils.graphs_equal(stored, shown)
            solution.draw(tmp_path / "strategy.dot", view=view)
        solution.draw(tmp_path / "strategy.html")


@every_kind
def test_options(kind, for_games):
    @for_games(CYCLIC_FORMS[kind], 15)
    def agree(rules):
        assume(oracle := solvable(rules))
        solution = solve(rules.game())
        values, _ = played_out(solution, oracle)

        def value_after(way):
            place = oracle.after(1, way)
            return oracle.for_first(exactly(values[place]), place[1])

        options = solution.options()
        for move in oracle.plays(oracle.start):
            assert same(options[move], oracle.worth(oracle.start, move, value_after))


@every_kind
def test_evaluate(kind, for_games):
    @for_games(st.tuples(CYCLIC_FORMS[kind], st.integers(0, 5), st.booleans()), 25)
    def agree(drawn):
        rules, shift, exact = drawn
        assume(oracle := solvable(rules))

        def rule(state):
            moves = list(oracle.plays(state)) or list(rules.rows[state])
            return moves[shift % len(moves)]

        if (value := oracle.value_by(rule, oracle.start)) == oracle.lost:
            with pytest.raises(Unwinnable):
                evaluate(rules.game(), rule, exact=exact)
        else:
            strategy = evaluate(rules.game(), rule, exact=exact)
            assert same(strategy.value, value)
            moves_shown(strategy.to_networkx(merge=True), oracle)


@every_kind
def test_check_finds_no_fault(kind, for_games):
    @for_games(CYCLIC_FORMS[kind], 6)
    def agree(rules):
        assume(solvable(rules))
        notes = check(rules.game())
        assert [
            note for note in notes if not note.startswith(("Nobody", "No play came", "From "))
        ] == []
