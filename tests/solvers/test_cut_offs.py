"""Games from moves that are large enough for cut-offs to matter, and that compile."""

import functools
import itertools
import math
import operator
import random
from fractions import Fraction

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from minimax import (
    AllParts,
    Alternating,
    Chance,
    Game,
    LastMoveWins,
    Next,
    Parts,
    RuleError,
    Split,
    State,
    WinLose,
    Worst,
    solve,
)
from minimax.jit.translator import layout
from tests.benchmarks.first_drafts import DRAFTS

FORMS = {  # the players, the objective, and whether a move has two outcomes
    "table": (1, Worst(), False),
    "search": (1, Worst(), True),
    "margin": (2, Worst(), False),
    "margin with answers": (2, Worst(), True),
    "win": (2, WinLose(), False),
    "win with answers": (2, WinLose(), True),
    "dice": (1, Chance(), True),
    "dice for two": (2, Chance(), True),
    "parts": (1, AllParts(), True),
    "grundy": (2, LastMoveWins(), True),
}
STEP = st.tuples(st.integers(1, 3), st.integers(0, 4), st.integers(-4, 9), st.booleans())


class Arithmetic:
    """A state is a count that falls and a tag that each step stirs, so that many lines meet."""

    def __init__(self, form, steps, tags, maximize):
        self.players, self.objective, self.is_double = FORMS[form]
        self.steps, self.tags = tuple(steps), tags
        self.has_parts = form in ("parts", "grundy")
        self.has_dice, self.is_win = "dice" in form, "win" in form
        self.has_score = not (self.is_win or form == "grundy")
        self.may_go_again = self.players == 2 and not self.has_parts
        self.maximize = maximize or not self.has_score

    def ways(self, state):
        count, tag = state
        for move, (drop, stir, price, again) in enumerate(self.steps):
            if drop <= count:
                first, second = (count - drop, (tag * stir + move) % self.tags), (count // 2, tag)
                cost = price + tag % 3 if self.has_score else 0
                yield move, first, second, cost, again and self.may_go_again and tag % 2 == 0

    def moves(self, state):
        for move, first, second, cost, again in self.ways(state):
            if self.has_parts:
                yield move, Next(Parts(first, second), cost=cost)
            elif self.is_double:
                weight = 1 + move if self.has_dice else 1
                yield move, {True: Next(first, cost=cost, weight=weight, again=again), 0: second}
            else:
                yield move, Next(first, cost=cost, again=again)

    def final(self, state):
        return state[1] % 3 - 1

    def game(self, count):
        final = self.final if self.has_score or self.is_win else 0
        wishes = {"players": self.players, "objective": self.objective, "maximize": self.maximize}
        return Game.from_moves((count, 1), self.moves, final=final, **wishes)

    @functools.cache  # noqa: B019
    def worths(self, state):
        """By the plain recurrence, which cuts nothing off."""
        worths, turn = {}, 1 if self.players == 1 else -1
        for move, first, second, cost, again in self.ways(state):
            a, b = self.value(first), self.value(second)
            totals = [cost + (a if again else turn * a), turn * b][: 1 + self.is_double]
            if self.has_parts:
                worths[move] = cost + a + b if self.has_score else a ^ b
            elif self.has_dice:
                worths[move] = Fraction((1 + move) * totals[0] + totals[1], 2 + move)
            else:
                worths[move] = min(totals) if self.maximize else max(totals)
        return worths

    def value(self, state):
        worths = self.worths(state).values()
        if self.has_parts and not self.has_score:
            return next(number for number in itertools.count() if number not in worths)
        return (max if self.maximize else min)(worths, default=self.final(state))


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize(
    ("method", "share"),
    [("memo", 6), ("compiled", 75), pytest.param("compiled", 12, marks=pytest.mark.heavy)],
)
def test_values_are_those_of_the_plain_recurrence(form, method, share):
    @settings(max_examples=max(1, settings().max_examples // share))
    @given(st.lists(STEP, min_size=2, max_size=4), st.integers(1, 40), st.booleans())
    @example([(1, 3, 5, True), (2, 2, -1, False), (1, 4, 2, False)], 23, True)
    def compare(steps, tags, maximize):
        rules = Arithmetic(form, steps, tags, maximize)
        longest = 6 if rules.has_dice else 14  # or the fractions would pass 64 bits
        solution = solve(rules.game(longest), method)
        assert (solution.method, solution.value) == (method, rules.value((longest, 1)))
        assert solution.options() == rules.worths((longest, 1))
        for state in itertools.product(range(longest, -1, -1), range(tags)):
            assert solution.value_of(state) == rules.value(state)

    compare()


@pytest.mark.parametrize("method", ["auto", "memo", "compiled"])
def test_moves_after_a_win_are_not_read(method):
    def moves(heap):
        if heap:
            yield "all", 0
            raise AssertionError

    assert solve(Game.from_moves(5, moves, players=2, objective=WinLose()), method).value == 1


@pytest.mark.parametrize("method", ["memo", "compiled"])
def test_a_split_that_is_only_won_or_lost_stops_at_a_win(method):
    class TakeUpToDouble(Alternating):
        def moves(self, state):
            return range(1, min(state.hi - state.lo + 1, state.extra or 1999) + 1)

        def answers(self, state, count):
            return State(state.lo + count, state.hi, 2 * count)

    game = Game(1, 2000, TakeUpToDouble(), 0, final=-1, maximize=True)
    assert solve(game, method, max_states=50_000).value == 1  # a million can be reached


@pytest.mark.parametrize("method", ["memo", "compiled"])
def test_an_answer_that_is_bad_enough_spares_the_others(method):
    def moves(state):
        if state == 0:
            yield "good", -1
            yield "bad", {"dear": Next(-1, cost=5), "endless": 1}
        elif state > 0:
            yield "on", state + 1

    solution = solve(Game.from_moves(0, moves, cost=1), method, max_states=1000)
    assert (solution.value, solution.move()) == (1, "good")


def test_alpha_beta_cuts_off_at_draws():
    solution = solve(DRAFTS["connect_four"].game(4, 4), "memo", max_states=40_000)
    assert (solution.value, solution.move()) == (0, 0)  # 161,029 positions can be reached


def test_a_long_list_of_moves_is_whole_when_it_is_asked_for_again(tune):
    tune(max_held_moves=100)
    draft = DRAFTS["grundys_game"]
    assert solve(draft.game(400), "memo").value == draft.recurse((400,))


def test_a_number_that_outgrows_its_bits_stays_compiled():
    def moves(state):
        left, big, _, _ = state
        if left:
            yield "on", (left - 1, big if left > 3 else big * 10**5, 0, 1)

    solution = solve(Game.from_moves((999, 1, 0, 1), moves, final=operator.itemgetter(1)), "memo")
    compiled = solve(solution.game.replace(final=lambda state: state[1]), "compiled")
    assert (compiled.method, compiled.value, solution.value) == ("compiled", 10**15, 10**15)


def test_a_large_grundy_number_stays_compiled():
    def take(heap):
        for left in range(heap):
            yield left, left

    solution = solve(Game.from_moves(4200, take, players=2, objective=LastMoveWins()))
    assert (solution.method, solution.value) == ("compiled", 4200)


@pytest.mark.parametrize("method", ["memo", "compiled", "table"])
def test_false_and_0_are_one_state(method):
    def moves(state):
        left, flag = state
        if left:
            yield "false", (left - 1, False)
            yield "zero", Next((left - 1, 0), cost=flag)

    solution = solve(Game.from_moves((100, 1), moves, cost=1), method, max_states=101)
    assert (solution.method, solution.value) == (method, 1)


def test_each_word_of_a_key_has_a_multiplier_of_its_own():
    assert len({layout._mixer(place) for place in range(40)}) == 40


def test_moves_that_come_in_another_order_each_time_are_all_tried(tune):
    tune(max_held_moves=100)
    dice = random.Random(0)

    def moves(left):
        listed = [(price, Next(left - 1, cost=price)) for price in range(100 if left else 0)]
        dice.shuffle(listed)
        return listed

    assert solve(Game.from_moves(60, moves), "memo").value == 0


def test_parts_that_name_their_costs_never_pay_the_games():
    def moves(state):
        return [("m", {"a": Next(0, cost=2)}), ("n", Next(0, cost=9))] if state else []

    assert solve(Game.from_moves(1, moves, cost=math.inf, objective=AllParts())).value == 2


@pytest.mark.parametrize("method", ["naive", "memo", "compiled"])
@pytest.mark.parametrize(
    ("outcome", "terms"),
    [
        (lambda left: left, {"cost": 10**308}),
        (lambda left: left, {"cost": 10**308, "maximize": True}),
        (lambda left: left, {"cost": 10**308, "players": 2, "final": -1e308}),
        (lambda left: Parts(left, left), {"cost": 10**308, "objective": AllParts()}),
        (lambda left: Next(left, weight=1e200), {"cost": 1e200, "objective": Chance()}),
    ],
)
def test_an_overflow_does_not_pass_for_a_lost_game(method, outcome, terms):
    game = Game.from_moves(3, lambda n: [("down", outcome(n - 1))] if n else [], **terms)
    with pytest.raises(RuleError, match="overflow a float"):
        solve(game, method, exact=False)


@pytest.mark.parametrize("method", ["memo", "compiled", "table"])
@pytest.mark.parametrize("wrapped", [lambda part: part, lambda part: {"rest": part}])
def test_an_empty_part_of_a_split_still_pays_its_own_cost(method, wrapped):
    class TakeFirst(Split):
        def is_over(self, state):
            return False

        def moves(self, state):
            return [state.lo]

        def answers(self, state, move):
            return wrapped(Next(State(move + 1, state.hi), cost=move))

    assert solve(Game(1, 4, TakeFirst(), 100, objective=AllParts()), method).value == 10
