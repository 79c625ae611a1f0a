"""A key merges states, and is never taken on trust."""

from collections import OrderedDict

import pytest

import games
from minimax import Game, Lives, RuleError, State, WinLose, check, solve
from tests.support.oracle import Oracle
from tests.support.splits import AtMost

METHODS = ["auto", "memo", "table", "compiled"]


def width(state):
    return state.hi - state.lo


def by_position(state, move, answer):
    return move


class WidthHelper(AtMost):
    def key(self, state):
        return state.hi - state.lo


@pytest.mark.parametrize("method", METHODS)
def test_a_true_key_solves_one_state_for_all(method):
    solution = solve(Game(1, 64, AtMost(), 1, key=width), method, max_states=100)
    assert (solution.value, solution.move(State(33, 64))) == (6, 48)


@pytest.mark.parametrize("method", METHODS)
def test_a_false_key_is_an_error_that_shows_two_states(method):
    game = Game(1, 12, AtMost(), by_position, key=width)
    shown = r"State\((\d+), (\d+)\) and State\((\d+), (\d+)\) have the same key"
    with pytest.raises(RuleError, match=shown):
        solve(game, method)
    with pytest.raises(RuleError, match=shown):
        check(game)


@pytest.mark.parametrize("odd_price", [0, 30])
@pytest.mark.parametrize(("n", "place"), [(12, 7), (60, 41), (200, 3), (200, 117), (500, 333)])
def test_one_odd_price_among_many_is_found(n, place, odd_price):
    prices = [odd_price if k == place else 2 for k in range(1, n + 1)]
    with pytest.raises(RuleError, match="same key"):
        solve(Game(1, n, AtMost(), prices, key=width))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("split", [WidthHelper(), Lives(WidthHelper(), 2, "yes")])
def test_a_method_named_key_merges_nothing(split, method):
    game = Game(1, 12, split, by_position)
    assert solve(game, method).value == Oracle(game).value(game.start)
    assert check(game) == []


def test_nor_does_one_that_is_false_in_a_single_state():
    class EitherEnd(WidthHelper):
        def moves(self, state):
            return "first", "last"

        def answers(self, state, end):
            return State(state.lo + (end == "first"), state.hi - (end == "last"))

    assert solve(Game(0, 69, EitherEnd(), lambda s, *_: int(s != State(60, 68)))).value == 68


def test_a_method_merges_states_if_it_is_given_as_the_key():
    split = WidthHelper()
    assert solve(Game(1, 100, split, 1, key=split.key), "memo", max_states=1000).value == 7


def test_a_key_lapses_when_the_rules_are_replaced():
    game = games.parallel(10**9)
    assert solve(game.replace(hi=10**6, name="fewer"), max_states=500).value == 10
    other = games.parallel(9).replace(cost=lambda state, move, answer: state.lo**2)
    assert solve(other).value == Oracle(other).value(other.start)


def test_keys_in_a_game_from_moves():
    def take(heaps):
        for at, heap in enumerate(heaps):
            for left in range(heap):
                yield (at, left), (*heaps[:at], left, *heaps[at + 1 :])

    nim = Game.from_moves((3, 4, 5), take, players=2, final=-1)
    solution = solve(nim.replace(key=lambda heaps: tuple(sorted(heaps))), max_states=60)
    assert (solution.value, solution.move(), solution.move((5, 4, 3))) == (1, (0, 1), (2, 1))
    with pytest.raises(RuleError, match=r"\(\d, \d, \d\) and \(\d, \d, \d\) have the same key"):
        solve(nim.replace(key=sum))
    with pytest.raises(RuleError, match=r"the state \(3, 4, 5\).*unhashable"):
        solve(nim.replace(key=sorted))


@pytest.mark.parametrize("method", ["memo", "compiled"])
def test_the_test_does_not_solve_what_was_cut_off(method):
    def moves(state):
        if state == 0:
            yield "win", -1
        if state >= 0:
            yield "on for ever", state + 1

    game = Game.from_moves(0, moves, players=2, objective=WinLose(), key=lambda state: state)
    assert solve(game, method, max_states=1000).value == 1


@pytest.mark.parametrize("players", [1, 2])
@pytest.mark.parametrize("mapping", [dict, OrderedDict])
def test_a_key_is_never_asked_about_a_dict_of_answers(players, mapping):
    def moves(state):
        return [(1, mapping(x="a", y="b"))] if state == "ab" else []

    def letters(state):
        return "".join(sorted(state))

    def final(state):
        return 3 if state in ("a", "b") else 0

    game = Game.from_moves("ab", moves, players=players, final=final, key=letters)
    assert solve(game).value == (3 if players == 1 else -3)
