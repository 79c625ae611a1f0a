"""Generated games of every form, solved by every general method and held against an oracle."""

import math
import pickle
from fractions import Fraction

import networkx as nx
import pytest
from hypothesis import assume
from hypothesis import strategies as st

from minimax import (
    AllParts,
    Game,
    Next,
    Parts,
    RuleError,
    Unwinnable,
    WinLose,
    check,
    evaluate,
    read_tree,
    solve,
)
from tests.support.graphs import FORMS, GameGraph, Way
from tests.support.oracle import Oracle
from tests.support.shown import assert_achieves_the_value, place_at, same

METHODS = ["auto", "memo", "table", "naive"]

every_form = pytest.mark.parametrize("form", FORMS)
every_method = pytest.mark.parametrize("method", METHODS)


def is_rounded(rules):
    return rules.numbers == "float" and rules.objective == "chance"


def solutions(oracle, methods=METHODS, **wishes):
    """One by each method. Only a game that the oracle finds lost may be refused."""
    game = oracle.rules.game()
    for method in methods:
        if oracle.value(oracle.start) == oracle.lost:
            with pytest.raises(Unwinnable):
                solve(game, method, **wishes)
        else:
            solution = solve(game, method, **wishes)
            assert method in ("auto", solution.method)
            assert solution.is_optimal
            assert same(solution.value, oracle.value(oracle.start)), method
            yield solution


def assert_moves(solution, oracle, wanted, roughly=False):
    for state in oracle.states:
        value = oracle.value(state)
        assert same(solution.value_of(state), value), (solution.method, state)
        if oracle.is_over(state):
            assert solution.move(state) is None
        elif value == oracle.lost:
            with pytest.raises(Unwinnable):
                solution.move(state)
        elif roughly:  # rounding may break a tie either way
            assert same(oracle.options(state)[solution.move(state)], value, roughly=True)
        else:
            assert solution.move(state) == wanted(state), (solution.method, state)


@every_form
def test_values_moves_and_options(form, for_games, unwatched):
    @for_games(FORMS[form], 25)
    def agree(rules):
        oracle = Oracle(rules)
        for solution in solutions(oracle):
            assert rules.numbers == "float" or not isinstance(solution.value, float)
            assert_moves(solution, oracle, oracle.move, is_rounded(rules))
            for state in oracle.states:
                found, wanted = solution.options(state), oracle.options(state)
                assert list(found) == list(wanted), state
                assert all(same(found[move], wanted[move]) for move in wanted), state


@every_form
def test_shortest(form, for_games, unwatched):
    @for_games(FORMS[form], 10)
    def agree(rules):
        oracle = Oracle(rules)
        for solution in solutions(oracle, shortest=True):
            assert_moves(solution, oracle, oracle.shortest_move, is_rounded(rules))


@every_form
def test_in_floats(form, for_games, unwatched):
    @for_games(FORMS[form], 5)
    def agree(rules):
        oracle, is_whole = Oracle(rules), rules.objective in ("win or lose", "last move")
        for shortest, wanted in (False, oracle.move), (True, oracle.shortest_move):
            for solution in solutions(oracle, exact=False, shortest=shortest):
                assert not isinstance(solution.value, Fraction)
                assert_moves(solution, oracle, wanted, roughly=not is_whole)


@every_form
def test_trees_and_graphs_achieve_the_value_and_are_stored(form, for_games, tmp_path):
    @for_games(FORMS[form], 10)
    def agree(rules):
        oracle, path = Oracle(rules), tmp_path / "strategy.json"
        for solution in solutions(oracle):
            tree, graph = solution.to_networkx(), solution.to_networkx(merge=True)
            assert nx.is_arborescence(tree)
            places = [place_at(node) for node in graph.nodes.values() if "repeats" not in node]
            assert len(set(places)) == len(places)
            for view, shown in ("tree", tree), ("graph", graph):
                assert_achieves_the_value(shown, oracle)
                if solution.method == "table":
                    solution.draw(path, view=view)
                    assert nx.utils.graphs_equal(read_tree(path), shown)


@every_form
def test_evaluate(form, for_games):
    @for_games(st.tuples(FORMS[form], st.integers(0, 5)), 15)
    def agree(drawn):
        rules, shift = drawn
        oracle = Oracle(rules)

        def rule(state):
            moves = list(oracle.plays(state)) or list(rules.rows[state])
            return moves[shift % len(moves)]

        def users_rule(state):
            assert rules.objective == "last move" or not isinstance(state, Parts)
            return rule(state)

        if (value := oracle.value_by(rule, oracle.start)) == oracle.lost:
            with pytest.raises(Unwinnable):
                evaluate(rules.game(), users_rule)
        else:
            assert same(evaluate(rules.game(), users_rule).value, value)


@pytest.mark.parametrize("form", [form for form in FORMS if form != "all parts"])
def test_playthrough(form, for_games, unwatched):
    """Some moves are the plan's and some are not, and any answer may come."""

    @for_games(st.tuples(FORMS[form], st.lists(st.integers(0, 11), min_size=8, max_size=8)), 10)
    def agree(drawn):
        rules, picks = drawn
        oracle = Oracle(rules)
        for solution in solutions(oracle):
            run, state, player, paid, steps = solution.playthrough(), oracle.start, 1, 0, []
            for pick in picks:
                assert (run.state, run.player) == (state, player)
                assert run.is_over == oracle.is_over(state)
                assert same(run.paid, paid)
                assert same(run.remaining, oracle.for_first(oracle.value(state), player))
                if run.is_over or oracle.value(state) == oracle.lost:
                    break
                assert is_rounded(rules) or run.move == oracle.move(state)
                plays = oracle.plays(state)
                move = run.move if pick < 6 else list(plays)[pick % len(plays)]
                answer, way = list(plays[move].ways.items())[pick % len(plays[move].ways)]
                run = run.answer(answer) if pick < 6 else run.answer(answer, move=move)
                assert run.undo().state == state
                steps.append((state, move, answer))
                paid += oracle.for_first(way.cost, player)
                state, player = way.after, oracle.next_player(player, way)
            assert [step[:3] for step in run.steps] == steps


@every_form
def test_check_finds_no_fault(form, for_games):
    @for_games(FORMS[form], 6)
    def agree(rules):
        oracle = Oracle(rules)
        assume(oracle.value(oracle.start) != oracle.lost)
        notes = [note for note in check(rules.game()) if "Nobody scored" not in note]
        if oracle.lost in map(oracle.value, oracle.states):  # too lenient: see the next test
            notes = [note for note in notes if "play may never end" not in note]
        assert notes == []


def test_a_forbidden_move_is_not_called_endless_play():
    rows = {2: {"risk": Way(1), "stop": Way(0)}, 1: {"on": Way(0, cost=math.inf)}, 0: {}}
    assert check(GameGraph("chance", 1, 2, rows, cost=1).game()) == []


@every_form
def test_pickles_solve_alike(form, for_games):
    @for_games(FORMS[form], 5)
    def agree(rules):
        oracle = Oracle(rules)
        assume(oracle.value(oracle.start) != oracle.lost)
        assert same(
            solve(pickle.loads(pickle.dumps(rules.game()))).value, oracle.value(oracle.start)
        )
        for solution in solutions(oracle):
            copy = pickle.loads(pickle.dumps(solution))
            assert_moves(copy, oracle, oracle.move, is_rounded(rules))


@every_method
class TestTheSmallestCases:
    def test_a_win_in_one_is_taken_before_an_earlier_win(self, method):
        moves = {3: {"slow": 2, "quick": 0}, 2: {"on": 1}, 1: {"on": 0}, 0: {}}
        game = Game.from_moves(3, lambda s: moves[s].items(), players=2, objective=WinLose())
        assert solve(game, method).options() == {"slow": 1, "quick": 1}
        assert solve(game, method).move() == "quick"

    def test_a_loser_holds_out(self, method):
        moves = {4: {"quick": 1, "slow": 3}, 3: {"on": 2}, 2: {"on": 1}, 1: {"on": 0}, 0: {}}
        game = Game.from_moves(4, lambda s: moves[s].items(), players=2, objective=WinLose())
        assert (solve(game, method).move(), solve(game, method, shortest=True).move()) == (
            "quick",
            "slow",
        )

    def test_a_named_cost_counts_although_the_end_pays_one(self, method):
        """So a margin of 1 is not the most there is, and the second move must be tried."""
        rows = {1: {"free": Way(0), "rich": Way(0, cost=5)}, 0: {}}
        assert solve(GameGraph("worst", 2, 1, rows, final=-1).game(), method).value == 6

    def test_a_true_key_may_join_a_state_to_one_that_follows_it(self, method):
        def take(heap):
            return [(count, heap - count) for count in (1, 2) if count <= heap]

        game = Game.from_moves(10, take, players=2, objective=WinLose(), key=lambda heap: heap % 3)
        assert solve(game, method).value == 1

    def test_parts_under_answers_that_read_alike_are_all_played(self, method):
        def moves(state):
            return [("cut", {1: Parts(0), "1": Parts(0)})] if state else []

        game = Game.from_moves(1, moves, final=1, objective=AllParts())
        assert solve(game, method).value == 2

    def test_a_key_never_sees_parts(self, method):
        def cuts(length):
            return [(at, Parts(at, length - at)) for at in range(1, length)]

        game = Game.from_moves(Parts(2, 3), cuts, cost=1, objective=AllParts(), key=abs)
        assert solve(game, method).value == 3

    def test_a_solution_that_starts_from_parts_is_pickled(self, method):
        rules = GameGraph("last move", 2, Parts(1, 0), {1: {"take": Way(0)}, 0: {}})
        assert pickle.loads(pickle.dumps(solve(rules.game(), method))).move() == (1, "take")

    def test_two_moves_with_one_name_are_refused(self, method):
        game = Game.from_moves(1, lambda s: [("go", Next(0, cost=2)), ("go", 0)] if s else [])
        with pytest.raises(RuleError, match="listed twice"):
            solve(game, method).to_networkx()

    def test_a_move_whose_only_way_out_has_weight_0_is_useless_and_not_forbidden(self, method):
        rows = {1: {"wait": {"stay": Way(1), "leave": Way(0, weight=0)}, "go": Way(0)}, 0: {}}
        assert solve(GameGraph("chance", 1, 1, rows, cost=1).game(), method).options() == {"go": 1}

    def test_a_rule_to_evaluate_never_sees_a_start_of_all_parts(self, method):
        game = GameGraph("all parts", 1, Parts(1, 1), {1: {"cut": Way(0)}, 0: {}}, cost=1).game()
        assert evaluate(game, lambda state: {1: "cut"}[state]).value == solve(game, method).value
