"""When rules are compiled, what takes over when they can't be, and the limits. Nothing is timed."""

import inspect
import pickle
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import games
from minimax import (
    Game,
    InputError,
    Price,
    RuleError,
    Split,
    State,
    TooLarge,
    explain,
    notices,
    solve,
)
from minimax.jit.translator import machine, memory, program
from tests.benchmarks.own_games import OwnRule, ends_loop, numbers, own_guess
from tests.support.replay import assert_worst_case
from tests.support.splits import ByEdges


def with_a_set(state, move, answer):
    return len({move, state.lo})


def endless(state, move, answer):
    for k in range(10**18 if (*state[:2], move) == (1, 12, 11) else 0):
        move = (move + k) % 7
    return move


def twos_in(number):
    count = 0
    while number % 2 == 0:
        number, count = number // 2, count + 1
    return count


class Ends(Split):
    """No state but the first starts at 0."""

    def moves(self, state):
        return (0, 1) if state.lo else (0,)

    def answers(self, state, move):
        return State(state.lo, state.hi - 1) if move else State(state.lo + 1, state.hi)


class Heard(notices.Listener):
    def __init__(self, on_progress=len):
        self.progress, self.notices = on_progress, []

    def notice(self, text):
        self.notices.append(text)


def test_only_a_game_that_is_not_small_is_compiled():
    assert solve(own_guess(30)).method == "memo"
    solution = solve(own_guess(100))
    assert (solution.method, solution.value) == ("compiled", 400)
    assert_worst_case(solution.game, solution.to_networkx(), 400)


def test_every_interval_is_filled_in_tiles():
    solution, right = solve(own_guess(1000)), solve(games.guess(1000))
    assert (solution.method, solution.value) == ("compiled", 6753)
    for state in (State(lo, min(1000, 3 * lo + 1)) for lo in range(1, 1000, 37)):
        assert solution.value_of(state) == right.value_of(state)
        assert solution.move(state) == right.move(state)


@pytest.mark.parametrize("make", [games.stones, games.ends])
def test_millions_of_intervals_fit_by_default(make):
    assert solve(make(numbers(3000))).value == 698
    assert solve(make(numbers(301))).value == ends_loop(301)


def test_a_long_game_needs_no_deep_stack():
    solution = solve(games.stones([1] * 200_001, ends="left"))
    assert (solution.method, solution.value) == ("compiled", 1)


@pytest.mark.parametrize(
    ("game", "method"),
    [
        (own_guess(9), "memo"),
        (own_guess(200), "compiled"),
        (Game(1, 60, OwnRule(), with_a_set), "memo"),
        (Game(1, 1, ByEdges(((), [[2], [0]], [[1]])), 1), "table"),
    ],
)
def test_explain_names_the_method_that_does_the_work(game, method):
    assert f"is solved by {method}:" in explain(game)
    assert solve(game).method == method


@pytest.mark.parametrize("method", ["compiled", "memo", "table"])
def test_rules_that_change_unseen_after_the_solve_are_an_error(method, tune):
    tune(max_snapshot_bytes=0)
    prices = list(range(21))
    solution = solve(Game(1, 20, OwnRule(), lambda s, k, a: prices[k] * (a != "correct")), method)
    prices[:] = [100] * 21
    with pytest.raises(RuleError, match=f"{method} found the value 16, .* answers have changed"):
        solution.move(State(1, 10))
    assert solution.value_of(State(1, 10)) == 16


def test_a_mistranslation_is_an_error(monkeypatch):
    read = memory.Memory._read
    monkeypatch.setattr(memory.Memory, "_read", lambda *slot: read(*slot) ** 2)
    with pytest.raises(RuleError, match="compiled found the value"):
        solve(own_guess(100))


def test_each_pass_manager_is_disposed_of(monkeypatch):
    import llvmlite.binding as llvm

    disposed, dispose = [], llvm.NewPassManager._dispose
    monkeypatch.setattr(llvm.NewPassManager, "_dispose", lambda it: disposed.append(dispose(it)))
    solve(own_guess(9), "compiled")
    assert len(disposed) == 1


def test_a_price_is_not_asked_for_a_position_that_is_never_offered():
    class Avoiding(OwnRule):
        def moves(self, state):
            return [k for k in range(state.lo, state.hi + 1) if k != 50]

    asked = set()
    game = Game(1, 100, Avoiding(), Price(lambda k: asked.add(k) or k))
    solution = solve(game)
    assert (solution.method, solution.value) == ("compiled", solve(game, "memo").value)
    assert asked == set(range(1, 101)) - {50}


def test_a_refusal_gives_the_line_and_the_cure(tune, ticking):
    game, line = Game(1, 90, OwnRule(), with_a_set), inspect.getsourcelines(with_a_set)[1] + 1
    reason = f"({__file__}, line {line}): sets are not compiled; use a tuple"
    assert reason in explain(game)
    with pytest.raises(InputError, match="sets are not compiled"):
        solve(game, "compiled")
    tune(forecast_after=0)
    with notices.listening(heard := Heard()):
        assert solve(game).method == "memo"
    assert [reason in text for text in heard.notices] == [True]


def test_an_overflow_goes_to_memo():
    solution = solve(Game(1, 100, OwnRule(), lambda s, m, a: (a != "correct") * m * 2**55))
    assert (solution.method, solution.value) == ("memo", 400 * 2**55)


@pytest.mark.parametrize("part", [program.Program, machine.Machine])
def test_a_fault_of_the_translator_goes_to_memo(monkeypatch, part):
    monkeypatch.setattr(part, "__init__", lambda *_: 1 / 0)
    with pytest.warns(UserWarning, match="ZeroDivisionError.* a fault in interval-minimax"):
        solution = solve(own_guess(90))
    assert (solution.method, solution.value) == ("memo", solve(games.guess(90)).value)


def test_a_faulty_rule_raises_what_it_would_under_memo():
    game = Game(1, 90, OwnRule(), lambda s, m, a: 1 // ((s.lo, s.hi, m) != (40, 75, 60)))
    for method in "auto", "memo":
        with pytest.raises(RuleError, match=r"^In State\(40, 75\), with the move 60: ZeroDivision"):
            solve(game, method)


def test_a_fault_where_play_never_goes_is_no_fault():
    class Avoiding(OwnRule):
        def moves(self, state):
            return [k for k in range(state.lo, state.hi + 1) if k != 299 or state.hi < 301]

    solution = solve(Game(1, 302, Avoiding(), lambda s, m, a: 1 // (s[:2] != (300, 302))))
    assert (solution.method, solution.value) == ("compiled", 8)


def test_a_loop_that_is_endless_where_play_never_goes():
    solution = solve(Game(0, 300, Ends(), 1, final=lambda state: twos_in(state.lo)), "compiled")
    assert (solution.method, solution.value) == ("compiled", 300)


def test_a_price_is_asked_only_for_the_games_positions():
    class Halving(OwnRule):
        def moves(self, state):
            return [state.hi - (state.hi - state.lo) // 2, (state.lo + state.hi) // 2]

    game = Game(1, 500, Halving(), Price(twos_in))
    assert solve(game, "compiled").value == solve(game, "memo").value


def test_only_the_intervals_of_a_narrow_start_count():
    class Narrow(Ends):
        def start(self, lo, hi):
            return State(lo, min(hi, lo + 300))

    for most in 100_000, 10**19:
        solution = solve(Game(1, 2000, Narrow(), 1), max_states=most)
        assert (solution.method, solution.value) == ("compiled", 300)


def test_a_state_that_the_table_has_no_place_for():
    solution = solve(own_guess(100))
    assert solution.value_of(State(1, 10, frozenset())) == 16
    assert solution.value == 400


@pytest.mark.parametrize("game", [own_guess(400), games.travel(400)], ids=["square", "hashed"])
def test_max_states(game):
    with pytest.raises(TooLarge, match="more than 5,000 states"):
        solve(game, max_states=5000)


def test_a_hopeless_game_is_refused_with_an_estimate(tune, ticking):
    tune(forecast_after=0, forecast_seconds=0.08)
    with pytest.raises(TooLarge, match="states and will take"):
        solve(own_guess(10**6), "compiled", max_states=10**8)


def test_a_time_limit_gives_a_strategy(tune, ticking):
    tune(first_turn=10**6)
    solution = solve(own_guess(3000), "compiled", time_limit=0)
    assert (solution.method, solution.is_optimal) == ("compiled", False)
    assert_worst_case(solution.game, solution.to_networkx(), solution.value)


@pytest.mark.parametrize("game", [own_guess(6000), Game(1, 12, OwnRule(), endless)])
def test_ctrl_c_stops_the_machine_code(game):
    heard = []

    def interrupt(text):
        heard.append(text)
        if sum("states solved" in text for text in heard) > 9:
            raise KeyboardInterrupt

    threads = threading.active_count()
    with notices.listening(Heard(interrupt)), pytest.raises(KeyboardInterrupt):
        solve(game, "compiled")
    assert threading.active_count() <= threads


def test_threads_share_a_solution_and_compile_side_by_side():
    shared = solve(games.travel(costs=numbers(90)))
    states = [State(lo, 90, lo + 1) for lo in range(2, 60)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda n: solve(own_guess(n)).value, [100, 200] * 2)) == [400, 952] * 2
        values = list(pool.map(shared.value_of, states))
    assert values == list(map(solve(shared.game).value_of, states))


def test_a_solution_pickles():
    copy = pickle.loads(pickle.dumps(solution := solve(own_guess(100))))
    assert (copy.method, copy.value, copy.move()) == ("compiled", 400, solution.move())
    assert copy.value_of(State(1, 90)) == solution.value_of(State(1, 90))
