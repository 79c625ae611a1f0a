"""The traps of games with cycles, each in the smallest game that shows it."""

import math
import random
import warnings
from decimal import Decimal
from fractions import Fraction

import pytest

import games
from minimax import (
    AllParts,
    Alternating,
    Chance,
    Expected,
    Game,
    Next,
    RuleError,
    Split,
    State,
    TooLarge,
    Unwinnable,
    WinLose,
    evaluate,
    notices,
    solve,
)
from minimax.errors import MinimaxWarning
from minimax.solvers.cycles.dice import blocks, iteration
from tests.support.walks import frozen_lake, tangle, walk

LOOP = {"a": {"round": "b", "on": "c"}, "b": {"back": "a"}, "c": {"on": "d"}, "d": {"on": "end"}}


def by_table(rows, **terms):
    """It starts in the first row's state. A state without a row is over."""
    return Game.from_moves(next(iter(rows)), lambda state: rows.get(state, {}).items(), **terms)


class TestProgress:
    @pytest.mark.parametrize("objective", [WinLose(), Chance()])
    @pytest.mark.parametrize("wishes", [{}, {"shortest": True}, {"exact": False}])
    def test_a_winner_does_not_go_round(self, objective, wishes):
        solution = solve(by_table(LOOP, players=2, objective=objective, final=-1), **wishes)
        assert (solution.options(), solution.move()) == ({"round": 1, "on": 1}, "on")

    @pytest.mark.parametrize("terms", [{}, {"objective": Chance()}])
    def test_nor_does_one_player(self, terms):
        assert solve(by_table(LOOP, **terms)).move() == "on"

    def test_a_first_move_that_never_ends_is_not_kept(self):
        rows = {"a": {"round": "b", "try": {"yes": "end", "no": "a"}}, "b": {"back": "a"}}
        assert solve(by_table(rows, cost=1, objective=Chance())).value == 2

    def test_a_tie_nearer_the_middle_that_the_solve_cut_off_is_not_taken(self):
        class Detour(Alternating):
            def start(self, lo, hi):
                return State(lo, hi, "a")

            def moves(self, state):
                return {"a": [1, 2], "b": [1], "c": [1], "d": [1], "end": []}[state.extra]

            def answers(self, state, move):
                onward = {"a": "c" if move == 1 else "b", "b": "a", "c": "d", "d": "end"}
                return state._replace(extra=onward[state.extra])

        assert solve(Game(1, 3, Detour(), objective=WinLose())).move() == 1

    def test_a_move_given_before_a_cycle_was_met_is_not_undone_by_later_ones(self):
        """From c the quickest win is by way of a, whose first winning move leads to c."""
        rows = {"a": {"slow": "b", "quick": "p1"}, "b": {"on": "c"}}
        rows |= {"c": {"long": "q1", "short": "d"}, "d": {"on": "a"}, "x": {"wait": "x"}}
        rows |= {f"p{k}": {"on": f"p{k + 1}"} for k in (1, 2)}
        rows |= {f"q{k}": {"on": f"q{k + 1}"} for k in range(1, 9)}
        solution = solve(by_table(rows, players=2, objective=WinLose()))
        assert (solution.move(), solution.value_of("x"), solution.move("c")) == ("slow", 0, "long")

    def test_shortest_counts_on_no_help_from_a_rival_who_prefers_endless_play(self):
        rows = {"a": {"round": "b", "out": "e"}, "b": {"back": "a", "quit": "f"}}
        game = by_table(rows, players=2, final={"e": 2, "f": -2}.get, endless=-5)
        assert solve(game, shortest=True).move() == "out"

    def test_a_key_is_left_out(self):
        game = tangle(200)
        values = solve(game).value_of
        assert solve(game.replace(key=values)).value == values()


class TestEndless:
    @pytest.mark.parametrize("terms", [{}, {"objective": Chance()}])
    def test_one_player_may_prefer_it(self, terms):
        game = by_table({"a": {"pay": Next("end", cost=5), "wait": "a"}}, **terms)
        assert solve(game).value == solve(game.replace(endless=math.inf)).value == 5
        assert [solve(game.replace(endless=x)).move() for x in (3, 5, 7)] == ["wait", "pay", "pay"]

    @pytest.mark.parametrize("terms", [{}, {"objective": Chance()}])
    def test_it_loses_if_the_paying_never_stops(self, terms):
        with pytest.raises(Unwinnable):
            solve(by_table({"a": {"wait": "a"}}, cost=1, endless=0, **terms))

    def test_it_goes_to_the_first_player_in_the_states_of_both(self):
        chase = by_table({"cat": {"run": "mouse"}, "mouse": {"run": "cat"}}, players=2, endless=-1)
        solution = solve(chase)
        assert (solution.value, solution.value_of("mouse")) == (-1, 1)
        assert solution.options("mouse") == {"run": 1}
        assert solution.to_networkx(state="mouse").graph["value"] == 1
        assert solve(by_table({"a": {"pass": "a"}}, players=2, endless=3)).value == 3

    @pytest.mark.parametrize(
        ("terms", "message"),
        [
            ({"endless": "draw"}, "endless must be a number"),
            ({"endless": math.inf, "players": 2}, "large number"),
            ({"endless": 2, "players": 2, "objective": WinLose()}, "1, 0 or -1"),
            ({"endless": 0, "objective": AllParts()}, "leave endless out"),
        ],
    )
    def test_a_bad_one_is_refused(self, terms, message):
        with pytest.raises(RuleError, match=message):
            by_table({"a": {}}, **terms)


class TestAmountsOnCycles:
    @staticmethod
    def loop(there, back, **terms):
        rows = {"a": {"stop": "end", "on": Next("b", cost=there)}}
        return by_table(rows | {"b": {"back": Next("a", cost=back), "stop": "end"}}, **terms)

    @pytest.mark.parametrize("terms", [{}, {"objective": Chance()}])
    @pytest.mark.parametrize("exact", [True, False])
    def test_those_that_have_no_value_are_shown(self, terms, exact):
        with pytest.raises(RuleError, match="'a' → 'b' → 'a'.\nGoing round gains"):
            solve(self.loop(-2, 1, **terms), exact=exact)
        with pytest.raises(RuleError, match="'a' → 'b' → 'a'.\n.* final="):
            solve(self.loop(1, 0, players=2, **terms), exact=exact)
        with pytest.raises(RuleError, match="gain without end"):
            solve(by_table({"a": {"stop": "end", "work": Next("a", cost=-1)}}, **terms))

    def test_a_gain_is_shown_even_where_play_can_never_end(self):
        with pytest.raises(RuleError, match="Going round gains"):
            solve(by_table({"a": {"on": "b"}, "b": {"on": "a"}}, cost=1, maximize=True))

    @pytest.mark.parametrize("kind", [int, Fraction, Decimal, float])
    @pytest.mark.parametrize("back", [2, 3])
    def test_a_gain_that_going_round_gives_back_is_solved(self, kind, back):
        solution = solve(self.loop(kind(-2), kind(back)))
        assert (solution.value, type(solution.value), solution.move("b")) == (-2, kind, "stop")

    def test_two_players_may_score_on_a_cycle_that_the_dice_end(self):
        rows = {"a": {"roll": {"on": Next("a", cost=3), "out": "end"}}}
        assert solve(by_table(rows, players=2, objective=Chance())).value == 1

    def test_a_prior(self):
        class Walker(Split):
            """Only the build at which one stands can be tested."""

            def start(self, lo, hi):
                return State(lo, hi, lo)

            def moves(self, state):
                return "test", "left", "right"

            def answers(self, state, move):
                lo, hi, at = state
                if move == "test":
                    return {
                        "bad": State(lo, min(at, hi), at),
                        "good": State(max(lo, at + 1), hi, at),
                    }
                return State(lo, hi, min(3, max(1, at + (1 if move == "right" else -1))))

        assert solve(Game(1, 3, Walker(), 1, objective=Expected())).value == Fraction(7, 3)


class TestFloats:
    @pytest.fixture
    def no_fractions(self, monkeypatch):
        monkeypatch.delattr(blocks.Blocks, "_solve_exactly")

    @pytest.mark.parametrize(("up", "down"), [(2, 3), (3, 2)])
    def test_a_tiny_chance_keeps_its_digits(self, up, down, no_fractions):
        solution = solve(walk(600, up, down, final=lambda cell: cell // 600), exact=False)
        odds = Fraction(down, up)
        for cell in 1, 300, 599:
            wanted = (odds**cell - 1) / (odds**600 - 1)
            assert solution.value_of(cell) == pytest.approx(wanted, rel=1e-9, abs=0)

    @pytest.mark.parametrize("holes", [0.02, 0.1, 0.2])
    def test_ties_and_free_loops_everywhere(self, holes, monkeypatch):
        game = frozen_lake(22, holes)
        wanted = solve(game).value
        monkeypatch.delattr(blocks.Blocks, "_solve_exactly")
        solution = solve(game, exact=False)
        assert solution.value == pytest.approx(wanted, rel=1e-9, abs=0)
        assert evaluate(game, solution.move, exact=False).value == pytest.approx(wanted, rel=1e-9)

    def test_exact_costs_that_cancel_round_a_cycle_are_not_rounded_first(self):
        tenth = Fraction(1, 10)
        rows = {"a": {"on": {0: Next("b", cost=-tenth, weight=10**12), 1: "end"}}}
        rows |= {"b": {"on": Next("c", cost=-2 * tenth)}, "c": {"on": Next("a", cost=3 * tenth)}}
        assert abs(solve(by_table(rows, objective=Chance()), exact=False).value) < 1e-10
        rows["a"] = {"on": Next("b", cost=-tenth), "stop": "end"}
        assert solve(by_table(rows), exact=False).value == 0

    def test_a_far_prize_takes_no_round_for_each_step(self, monkeypatch):
        rounds, evaluated = [], iteration._evaluated
        monkeypatch.setattr(iteration, "_evaluated", lambda *a: rounds.append(1) or evaluated(*a))
        rows = {k: {"quit": "end", "on": k + 1, "back": max(0, k - 1)} for k in range(2000)}
        game = by_table(rows, final=lambda s: int(s == 2000), objective=Chance(), maximize=True)
        assert (solve(game).value, len(rounds) < 50) == (1, True)

    def test_play_too_long_for_floats_is_solved_in_fractions(self):
        def climb(rung):
            if rung < 80:
                yield "climb", {"up": rung + 1, "slip": Next(max(0, rung - 1), weight=2)}

        ladder = Game.from_moves(0, climb, cost=1, objective=Chance())
        assert solve(ladder, exact=False).value == pytest.approx(solve(ladder).value, rel=1e-9)

    def test_a_large_well_mixed_game_needs_no_elimination(self, no_fractions, monkeypatch):
        dice = random.Random(0)
        rows = {
            state: {move: {a: dice.randrange(5000) for a in range(3)} for move in range(2)}
            for state in range(4900)
        }
        monkeypatch.delattr("scipy.sparse.linalg.splu")
        solution = solve(by_table(rows, cost=1.0, objective=Chance()))
        assert solution.value == pytest.approx(min(solution.options().values()), rel=1e-12)


class TestLongWork:
    def test_floats_are_suggested_early_and_the_work_can_be_stopped(self, ticking):
        with warnings.catch_warnings(action="error"):
            with pytest.raises(MinimaxWarning, match="exact=False"):
                solve(games.pig(goal=30))
            assert solve(games.pig(goal=6)).value > 0

    def test_max_states(self):
        with pytest.raises(TooLarge, match="more than 1,000 states"):
            solve(games.pig(), max_states=1000)

    def test_an_interrupt_loses_nothing(self):
        class Impatient(notices.Listener):
            def progress(self, text):
                if " of " in text:
                    raise KeyboardInterrupt

        solution = solve(games.pig(goal=4))
        with notices.listening(Impatient()), pytest.raises(KeyboardInterrupt):
            solution.value_of((-3, -3, 0))
        assert solution.value_of((-3, -3, 0)) == solve(games.pig(goal=7)).value

    def test_a_rule_that_goes_round_is_shown(self):
        rows = {"s": {"on": "a"}, "a": {"on": "b", "stop": "end"}, "b": {"on": "a"}}
        with pytest.raises(Unwinnable, match="'a' → 'b' → 'a'"):
            evaluate(by_table(rows), lambda state: "on")
