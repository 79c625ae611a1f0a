"""What `equilibrium` and the other solvers refuse, and how an equilibrium is asked."""

import itertools
import math
import pickle
import signal
from fractions import Fraction

import pytest

import games
import minimax
from examples.chopsticks import chopsticks
from examples.leduc import leduc
from minimax import (
    Alternating,
    Both,
    Chance,
    Game,
    InputError,
    Next,
    ProofError,
    RuleError,
    State,
    TooLarge,
    WinLose,
    equilibrium,
    notices,
    solve,
)

PAIRS = [Both(a, b) for a in "HT" for b in "HT"]


def of_table(table, **terms):
    """A game for two from a mapping of each state to its moves. It starts at 0."""
    return Game.from_moves(0, lambda state: table.get(state, {}).items(), **{"players": 2} | terms)


def pennies(after=9):
    return {both: Next(after, cost=1 if both.mine == both.theirs else -1) for both in PAIRS}


def late(**terms):
    """The players choose at once only after many ordinary moves."""

    def moves(state):
        if state < 3_000:
            return [(k, state + k) for k in (1, 2)]
        pairs = [(Both(a, b), 9_000 + a * b) for a in (0, 1) for b in (0, 1)]
        return [*pairs, ("resign", 9_002)] * (state < 9_000)

    return Game.from_moves(0, moves, players=2, **terms)


def late_constants(state):
    if state < 40:
        yield 1, state + 1
    elif state == 40:
        for both in PAIRS:
            yield both, 41


class TestOtherSolversRefuse:
    @pytest.mark.parametrize("game", [of_table({0: pennies()}), games.kuhn()], ids=["Both", "sees"])
    @pytest.mark.parametrize(
        "ask",
        [solve, minimax.explain, minimax.solve_randomized, lambda g: minimax.evaluate(g, str)],
    )
    def test_and_name_equilibrium(self, game, ask):
        with pytest.raises(InputError, match="Use minimax.equilibrium"):
            ask(game)

    @pytest.mark.parametrize("method", ["auto", "memo", "table", "compiled"])
    @pytest.mark.parametrize(
        "terms",
        [{}, {"cost": 0.5}, {"objective": Chance()}, {"objective": minimax.LastMoveWins()}],
        ids=["margin", "floats", "chance", "parts"],
    )
    def test_however_late_it_comes(self, method, terms):
        for game in late(**terms), Game.from_moves(0, late_constants, players=2, **terms):
            with pytest.raises(InputError, match="equilibrium|The method compiled"):
                solve(game, method)

    def test_a_proof_of_the_open_game_is_none_of_the_hidden_one(self):
        game = of_table({0: {"a": 1, "b": 2}})
        with pytest.raises(ProofError, match="Mixed play has no proof file"):
            minimax.verify(game.replace(sees=str), solve(game).proof())


class Tenfold(minimax.Objective):
    def worth(self, state, move, totals):
        return 10 * sum(totals.values())


FORGETFUL = {
    0: {"a": Next(1, again=True), "b": Next(2, again=True)},
    1: {3: 3, 4: 4},
    2: {3: 3, 4: 4},
}


@pytest.mark.parametrize(
    ("game", "message"),
    [
        (of_table({0: pennies() | {"pass": 9}}), "all Both or none is, but one is 'pass'"),
        (of_table({0: dict.fromkeys(PAIRS[:3], 9)}), r"Both\('T', 'T'\) isn't"),
        (of_table({0: dict.fromkeys(PAIRS, Next(9, again=True))}), "turn doesn't pass"),
        (of_table({0: dict.fromkeys(PAIRS, Next(9, cost=math.inf))}), "can't be forbidden"),
        (of_table({0: pennies()}, players=1), "Both needs two players"),
        (of_table({0: pennies()}, sees=str), "with sees can't have Both"),
        (of_table({0: pennies(after=0)}), "0 → 0.\nequilibrium takes no cycles"),
        (chopsticks(), "takes no cycles"),
        (of_table({0: {"on": 1}, 1: {"on": 0}}, sees=str), "takes no cycles"),
        (of_table({0: {"a": 1, "b": 2}, 1: {"on": 0}}, sees=str), "takes no cycles"),
        (games.kayles(3), "no game of parts"),
        (games.kuhn().replace(key=str), "can't have a key"),
        (games.kuhn().replace(sees=lambda hand: object()), "no two states would look alike"),
        (of_table({0: {"a": 1}}, sees=str, objective=Tenfold()), "objective can't be Tenfold"),
        (Game.from_moves(2, lambda n: [(1, n - 1)] * bool(n), cost=-1e308), "overflow a float"),
        (games.kuhn().replace(sees=list), "sees must give a hashable"),
        (games.kuhn().replace(objective=minimax.Worst()), r"only dice can pick one"),
        (
            of_table(FORGETFUL, sees=bool),
            "sees True, and so has forgotten something.\n  after a: 1, with .*\n  after b: 2, with",
        ),
        (
            games.kuhn().replace(sees=lambda hand: hand[0]),
            r"look alike to the first player, as 1, but have different moves.\n"
            r"  after deal \(\(1, 2\)\): .*'check', 'bet'\n  after deal .* → check → bet: .*'call'",
        ),
        (Game.from_moves(0, lambda s: [("a", 1), ("a", 2)] * (not s), sees=str), "listed twice"),
        (of_table({0: {"a": 1}}, players=1, final=math.inf, sees=str), "lost, which has no mean"),
        (games.matrix([[10**400, 0.5], [1, 2]]), "overflow a float"),
    ],
)
def test_what_is_refused_with_its_reason(game, message):
    with pytest.raises((RuleError, InputError), match=message):
        equilibrium(game)


def test_check_finds_a_breach_and_passes_a_sound_game():
    assert minimax.check(games.kuhn()) == minimax.check(games.goofspiel(7)) == []
    with pytest.raises(RuleError, match="forgotten"):
        minimax.check(of_table(FORGETFUL, sees=bool))


def test_check_finds_rules_that_vary():
    costs = itertools.count()
    with pytest.raises(RuleError):
        minimax.check(of_table({0: dict.fromkeys(PAIRS, 9)}, cost=lambda *_: next(costs)))


@pytest.mark.parametrize("sees", [None, str])
@pytest.mark.parametrize("weight", [1e308, 5e-324, Fraction(1, 10**400)], ids=range(3))
def test_weights_of_any_size(weight, sees):
    roll = {k: Next(9, cost=cost, weight=weight) for k, cost in enumerate([0, 0.3])}
    assert equilibrium(of_table({0: {"roll": roll}}, objective=Chance(), sees=sees)).value == 0.15


def test_one_float_anywhere_makes_the_result_a_float():
    found = equilibrium(of_table({0: {"a": Next(9, cost=0.5), "b": Next(9, cost=1)}}))
    assert (found.value, type(found.value)) == (1, float)


def test_slips_of_a_newcomer():
    with pytest.warns(UserWarning, match="if its numbers are payoffs"):
        equilibrium(of_table({0: dict(zip(PAIRS, [2, -3, -3, 4], strict=True))}))
    with pytest.raises(InputError, match="never gets to the state 'Start'"):
        equilibrium(games.matrix([[1]])).chances("Start")
    with pytest.raises(TypeError, match="not for subclassing"):
        type("Own", (Both,), {})


def test_sees_is_not_asked_where_there_is_no_choice():
    table = {0: {"on": 1}, 1: {"a": Next(2, cost=1), "b": 2}}
    found = equilibrium(of_table(table, sees={1: "here"}.__getitem__))
    assert (found.value, found.chances(player=2), len(found.to_networkx())) == (-1, {"a": 1}, 4)


class TestSize:
    @pytest.mark.parametrize("game", [games.kuhn(), games.goofspiel(3)], ids=repr)
    def test_max_states(self, game):
        with pytest.raises(TooLarge, match="more than 20 states"):
            equilibrium(game, max_states=20)

    @pytest.mark.parametrize("sees", [None, str])
    def test_a_game_without_end_is_refused(self, tune, sees):
        tune(max_mixed_moves=2_000)
        with pytest.raises(TooLarge, match="2,000 states and moves"):
            equilibrium(Game.from_moves(0, lambda n: [("on", n + 1)], players=2, sees=sees))

    def test_a_program_that_will_not_fit(self, monkeypatch, tune):
        tune(memory_interval=math.inf)
        monkeypatch.setattr(minimax.resources, "spare_memory", lambda: 10**6)
        with pytest.raises(TooLarge, match="linear program"):
            equilibrium(games.matrix([[(i - j) % 7 for j in range(240)] for i in range(240)]))

    @pytest.mark.parametrize("phase", ["states listed", "linear program", "confirming"])
    def test_progress_is_told_and_ctrl_c_stops_each_phase(self, phase):
        class Interrupter(notices.Listener):
            def progress(self, text):
                if phase in text:
                    signal.default_int_handler(signal.SIGINT, None)

        with notices.listening(Interrupter()), pytest.raises(KeyboardInterrupt):
            equilibrium(leduc())


class TestAsking:
    def test_players_count_from_the_start(self):
        lopsided = pennies() | {Both("H", "H"): Next(9, cost=3), Both("T", "H"): Next(9, cost=-2)}
        found = equilibrium(of_table({0: {"on": 1}, 1: lopsided}))
        assert found.value == Fraction(-1, 7)
        assert (found.chances(1, player=2)["H"], found.chances(1)["H"]) == (
            Fraction(3, 7),
            Fraction(2, 7),
        )

    @pytest.mark.parametrize(
        ("arguments", "message"),
        [
            ((), r"depends on what happens before it.*chances\(Seen\(card=1"),
            (((2, ("bet",)),), "give player=2"),
            (("nothing", 1), "no choice to make on seeing 'nothing'"),
            (([1], 1), "a hashable"),
            (((1, ()), 3), "player must be 1 or 2"),
        ],
    )
    def test_a_question_that_has_no_answer(self, arguments, message):
        with pytest.raises(InputError, match=message):
            equilibrium(games.kuhn()).chances(*arguments)

    def test_a_decision_that_is_never_reached_gets_a_best_response(self):
        table = {0: {"safe": 9, "bad": Next(1, cost=-5, again=True)}}
        table[1] = {"worse": Next(9, cost=-1), "better": Next(9, cost=1)}
        assert equilibrium(of_table(table, sees=int)).chances(1) == {"better": 1}

    def test_a_key_merges_states_and_a_false_one_is_found(self):
        def rounds(state):
            left, past = state
            for both, outcome in pennies().items() if left else ():
                yield both, Next((left - 1, (*past, both.mine)), cost=outcome.cost + 1)

        game = Game.from_moves((60, ()), rounds, players=2, key=lambda state: state[0])
        assert equilibrium(game, max_states=100).value == 60
        uneven = game.replace(start=(3, ()), final=lambda state: state[1].count("H"))
        with pytest.raises(RuleError, match="The key is false"):
            equilibrium(uneven.replace(key=lambda state: state[0]))

    def test_both_in_a_split_and_under_win_or_lose(self):
        class Shrink(Alternating):
            def moves(self, state):
                return itertools.starmap(Both, itertools.product((1, 2), repeat=2))

            def answers(self, state, move):
                return State(state.lo, state.lo - 1, move.mine == move.theirs)

        game = Game(1, 1, Shrink(), final=lambda end: int(end.extra), objective=WinLose())
        assert equilibrium(game).value == Fraction(1, 2)

    def test_it_is_pickled_and_notices_changed_rules(self):
        found = equilibrium(games.kuhn())
        assert pickle.loads(pickle.dumps(found)).chances((3, ())) == found.chances((3, ()))
        table = {0: pennies()}
        found = equilibrium(of_table(table))
        del table[0]
        with pytest.raises(RuleError, match="rules have changed"):
            found.chances()
