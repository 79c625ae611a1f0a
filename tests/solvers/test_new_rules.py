"""Two players, chance, parts and keys: every pairing against an oracle."""

import math
from fractions import Fraction

import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import games
import minimax
from minimax import (
    AllParts,
    Alternating,
    Chance,
    Game,
    HigherLower,
    LastMoveWins,
    Parts,
    RuleError,
    State,
    solve,
)
from tests.support.graphs import parts_in
from tests.support.oracle import Oracle
from tests.support.shown import assert_achieves_the_value, state_at
from tests.support.splits import AtMost, Duel, octal_games, trimming_games

METHODS = ["auto", "memo", "table", "naive"]


@pytest.mark.heavy
@pytest.mark.parametrize("players", [1, 2])
@given(data=st.data())
def test_values_moves_and_trees(players, data):
    game = data.draw(trimming_games(players))
    oracle = Oracle(game)
    for method in METHODS:
        if oracle.value(game.start) == oracle.lost:
            with pytest.raises(minimax.Unwinnable):
                solve(game, method)
            continue
        solution = solve(game, method)
        for state in oracle.states:
            value = oracle.value(state)
            assert solution.value_of(state) == value
            if value != oracle.lost:
                is_over = oracle.is_over(state)
                assert solution.move(state) == (None if is_over else oracle.move(state))
                assert solution.options(state) == ({} if is_over else oracle.options(state))
        assert_tree_is_the_oracles(solution.to_networkx(), oracle)


def assert_tree_is_the_oracles(tree, oracle):
    moves = assert_achieves_the_value(tree, oracle)
    assert moves == {(state, player): oracle.move(state) for state, player in moves}
    assert tree.nodes[0]["paid"] == 0
    for number, node in tree.nodes.items():
        assert ("player" in node) == oracle.has_rival
        for edge in tree[number].values():
            state, move = state_at(node), edge.get("move", node.get("move"))
            assert not edge["worst"] or move in oracle.best_moves(state)


@settings(max_examples=60)
@given(trimming_games(1) | trimming_games(2) | octal_games(5))
def test_each_is_checked_stored_and_drawn(tmp_path, game):
    try:
        solution = solve(game)
    except minimax.Unwinnable:
        return
    assert not [note for note in minimax.check(game) if "key" in note]
    solution.draw(tmp_path / "s.json")
    read, tree = minimax.read_tree(tmp_path / "s.json"), solution.to_networkx()
    assert nx.utils.graphs_equal(read, tree)
    assert minimax.to_graphviz(read).source == minimax.to_graphviz(tree).source


@given(trimming_games(2), st.data())
def test_a_rule_is_priced_against_the_best_replies(game, data):
    oracle, pick = Oracle(game), data.draw(st.sampled_from([0, -1]))

    def rule(state):
        return list(oracle.plays(state))[pick]

    assert minimax.evaluate(game, rule).value == oracle.value_by(rule, game.start)
    assert minimax.evaluate(game, solve(game).move).value == oracle.value(game.start)


@given(trimming_games(2), st.data())
def test_a_playthrough_keeps_player_ones_account(game, data):
    oracle, run, paid = Oracle(game), solve(game).playthrough(), 0
    while not run.is_over:
        sign = 1 if len(run.steps) % 2 == 0 else -1
        assert (run.player == 1, run.move) == (sign == 1, oracle.move(run.state))
        assert run.remaining == sign * oracle.value(run.state)
        plays = oracle.plays(run.state)
        move = data.draw(st.sampled_from(list(plays)))
        answers = plays[move].ways
        answer = data.draw(st.sampled_from(list(answers)))
        paid += sign * Fraction(game.cost(run.state, move, answer))
        run = run.answer(answer if len(answers) > 1 else None, move)
        assert (run.state, run.paid) == (answers[answer].after, paid)
    assert oracle.is_over(run.state)


@pytest.mark.heavy
@pytest.mark.parametrize("method", METHODS)
@given(game=octal_games())
def test_grundy_numbers_match_the_whole_table(method, game):
    oracle, solution = Oracle(game), solve(game, method)
    assert solution.value == oracle.value(game.start)
    assert solution.options() == oracle.options(game.start)
    assert not solution.value or oracle.options(game.start)[solution.move()] == 0


@given(octal_games(6))
def test_a_winning_tree_wins_against_every_reply(game):
    oracle, solution = Oracle(game), solve(game)
    tree, runs = solution.to_networkx(), {0: solution.playthrough()}
    for node, data in tree.nodes(data=True):
        run = runs[node]
        table = Parts(*run.parts)
        assert (data["player"], data["value"]) == (run.player, oracle.value(table))
        for child, edge in tree[node].items():
            runs[child] = run.answer(move=edge.get("move", data.get("move")))
        reached = {runs[child].parts for child in tree[node]}
        legal = {tuple(parts_in(play.ways[""].after)) for play in oracle.plays(table).values()}
        assert reached == legal if run.player == 2 else reached <= legal
        assert legal or not solution.value or run.player == 2
    assert minimax.evaluate(game, solution.move).value == bool(solution.value)


class Pass(Alternating):
    def answers(self, state, move):
        return state


ONE_AT_A_TIME = Duel((((1, 0),),))


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(
    ("build", "message"),
    [
        (lambda: Game(1, 3, Pass(), 1), "go round for ever"),
        (lambda: Game(1, 3, Pass(), 1, objective=Chance()), "go round for ever"),
        (lambda: Game(1, 3, Pass(), 0, objective=LastMoveWins()), "go round for ever"),
        (lambda: Game(1, 3, ONE_AT_A_TIME, 1, objective=AllParts()), "use LastMoveWins"),
        (lambda: Game(1, 3, AtMost(), 0, objective=LastMoveWins()), "Alternating"),
        (lambda: games.kayles(3).replace(cost=1), "cost=0"),
        (lambda: games.kayles(3).replace(cost=lambda state, move, answer: 1), "cost=0"),
        (lambda: games.kayles(3).replace(final=-1), "no final"),
        (lambda: Game(1, 3, ONE_AT_A_TIME, 1, final=math.inf), "large number"),
        (lambda: games.stones([1, 2]).replace(objective=minimax.Expected()), "Chance"),
        (lambda: Game(1, 3, AtMost(), 1, objective=Chance([1, 2])), "use Expected"),
        (lambda: Game(1, 3, AtMost(), 1, objective=Chance(lambda s, m, a: -1)), "not negative"),
        (lambda: Game(1, 3, AtMost(), 1, objective=Chance(lambda s, m, a: 0)), "no possible"),
    ],
)
def test_a_pairing_that_makes_no_sense_says_what_to_use(method, build, message):
    with pytest.raises(RuleError, match=message):
        solve(build(), method)


def test_what_needs_a_secret_refuses_two_players():
    game = games.stones([1, 2, 3])
    for work in lambda: solve(game).play(1), lambda: minimax.solve_randomized(game):
        with pytest.raises(RuleError, match="wo players"):
            work()


def test_a_ready_made_split_with_a_rival_loses_the_fast_methods():
    class Both(HigherLower, Alternating):
        pass

    game = Game(1, 5, Both(), 1)
    assert (solve(game).method, solve(game).value) == ("memo", Oracle(game).value(game.start))


def test_a_key_is_not_trusted_where_it_need_not_hold():
    plain = Game(1, 6, minimax.Threshold(), 1)
    keyed = plain.replace(cost=lambda state, move, answer: 1, key=lambda s: s.hi - s.lo)

    def lopsided(state):
        return state.lo if state.lo > 2 else (state.lo + state.hi) // 2

    for measure in (
        lambda game: minimax.evaluate(game, lopsided).value,
        lambda game: solve(game).playthrough().skip(1).skip(2).skip(3).remaining,
        lambda game: round(minimax.solve_randomized(game).value, 6),
    ):
        assert measure(keyed) == measure(plain)
    for game in games.parallel(9), games.peak(9):
        changed = game.replace(cost=lambda state, move, answer: state.lo**2)
        assert solve(changed).value == Oracle(changed).value(game.start)


@pytest.mark.parametrize("method", ["auto", "memo", "table", "compiled"])
def test_a_true_key_may_be_met_again_further_on(method):
    class Take(minimax.Alternating):
        def moves(self, state):
            return range(1, min(3, state.hi - state.lo + 1) + 1)

        def answers(self, state, count):
            return State(state.lo + count, state.hi)

        def key(self, state):
            return (state.hi - state.lo + 1) % 4

    class Pick(minimax.Split):
        def moves(self, state):
            return "take", "pass"

        def answers(self, state, move):
            return State(3, 3) if move == "take" else State(state.lo + 1, 3)

        def key(self, state):
            return max(row[state.lo :])

    def gain(state, move, answer):
        return row[state.lo] if move == "take" else 0

    row = [1, 1, 9, 0]
    assert solve(Game(1, 10, Take(), 0, final=-1, maximize=True, key=Take().key), method).value == 1
    picking = Game(0, 3, Pick(), gain, objective=minimax.Chance(), maximize=True, key=Pick().key)
    assert solve(picking, method).value == 9


def test_a_rule_may_play_otherwise_after_a_crash():
    class Tries(minimax.Split):
        def moves(self, state):
            return 1, 10

        def answers(self, state, price):
            return {"ok": State(1, 1)} | ({"crash": State(0, 1, "again")} if price == 1 else {})

    game = Game(0, 1, Tries(), lambda state, price, answer: price, objective=minimax.Chance())
    game = game.replace(key=lambda state: state.lo)
    assert solve(game).value == 2
    assert minimax.evaluate(game, lambda state: 10 if state.extra else 1).value == 6


def test_a_count_that_is_not_on_offer_cannot_be_played():
    class Coins(minimax.Split):
        def start(self, lo, hi):
            return State(0, 0, 7)

        def is_over(self, state):
            return state.extra == 0

        def moves(self, state):
            return [coin for coin in (1, 5) if coin <= state.extra]

        def answers(self, state, coin):
            return State(0, 0, state.extra - coin)

    run = solve(Game(0, 0, Coins(), 1)).playthrough().answer(move=5)
    with pytest.raises(minimax.InputError, match="5 is not a move"):
        run.answer(move=5)
