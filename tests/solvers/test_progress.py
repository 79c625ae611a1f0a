"""A strategy that is said to win, wins, however long the cycles that the solve never looked at."""

import random

import pytest
from hypothesis import strategies as st

from minimax import Alternating, Chance, Game, Next, RuleError, State, WinLose, Worst, solve
from tests.support.small_games import take_from_any

METHODS = ["auto", "memo", "compiled", "table"]


def counter(reach, **terms):
    """A counter is dropped on a line, and then pushed left or right until it is at 0."""

    def push(at):
        if at == reach + 1:
            yield "far", Next(reach, again=True)
            yield "near", Next(-3, again=True)
        elif at:
            if at > -reach:
                yield "left", Next(at - 1, again=True)
            if at < reach:
                yield "right", Next(at + 1, again=True)

    return Game.from_moves(reach + 1, push, players=2, objective=WinLose(), final=1, **terms)


class Dial(Alternating):
    """The move 1 wins in three steps. The move 2, which is nearer the middle, turns a dial."""

    def __init__(self, notches):
        self.notches = notches

    def start(self, lo, hi):
        return State(lo, hi, 0)

    def moves(self, state):
        if state.extra > -3:
            yield 1
        if state.extra >= 0:
            yield 2

    def answers(self, state, move):
        if move == 2:
            return Next(state._replace(extra=(state.extra + 1) % self.notches), again=True)
        return state._replace(extra=min(0, state.extra) - 1)


def test_a_counter_with_a_mirror_for_a_key_goes_home():
    solution = solve(counter(5000, key=abs))
    assert [solution.move(at) for at in (-3, -4999, 4999)] == ["right", "right", "left"]
    assert {solution.value_of(at) for at in range(-5000, 5001)} == {1}


@pytest.mark.parametrize("method", METHODS)
def test_a_long_dial_is_not_turned(method):
    solution = solve(Game(1, 3, Dial(4100), objective=WinLose()), method)
    assert {solution.move(State(1, 3, notch)) for notch in (0, 7, 4099)} == {1}


def test_a_cycle_that_is_met_while_play_is_followed():
    rows = {0: [8], 8: [Next(5, again=True), 7], 7: [5, 1], 1: [7, 5], 5: []}
    game = Game.from_moves(
        0, lambda x: enumerate(rows[x]), players=2, final=-3, key=lambda x: x % 6
    )
    solution = solve(game)
    assert (solution.value, solution.move()) == (solve(game.replace(key=None), "table").value, 0)


@pytest.mark.parametrize("objective", [Worst(), Chance()])
@pytest.mark.parametrize("cost", [0, 2])
def test_a_twin_whose_only_way_leads_back(objective, cost):
    rows = {"top": ["first", "fork"], "first": [Next("end", cost=cost)], "end": []}
    rows |= {"fork": [Next("twin", cost=-cost), "end"], "twin": [Next("fork", cost=cost)]}
    keys = {"twin": "first"}
    game = Game.from_moves(
        "top", lambda x: enumerate(rows[x]), objective=objective, key=lambda x: keys.get(x, x)
    )
    assert solve(game).move("fork") == 1


def test_a_key_that_hides_a_draw_changes_no_value_in_silence():
    rows = {"top": ["won", "there"], "won": ["lost"], "lost": ["last"], "last": ["end"], "end": []}
    rows |= {"here": ["there"], "there": ["here"]}
    keys = {"here": "won", "there": "lost"}
    game = Game.from_moves(
        "top",
        lambda x: enumerate(rows[x]),
        players=2,
        objective=WinLose(),
        key=lambda x: keys.get(x, x),
    )
    with pytest.raises(RuleError, match="key"):
        solve(game).move()


def test_under_a_symmetry_one_state_is_followed_for_each_key(tune):
    tune(by_key_after_steps=500)
    asked = set()

    def moves(heaps):
        asked.add(heaps)
        return take_from_any(heaps)

    nim = Game.from_moves((2,) * 13, moves, players=2, objective=WinLose())
    solution = solve(nim.replace(key=lambda heaps: tuple(sorted(heaps))))
    assert [solution.move(heaps) for heaps in (nim.start, (2,) * 12 + (1,))] == [(0, 0), (12, 0)]
    assert len(asked) < 3**13 // 100


def stretched(seed, copies, is_symmetric):
    """A random game in copies, where a move may begin a long corridor of forced moves.

    Return its start and its rows. In a symmetric game, copies
    have the same moves in another order. Play from the start stays in the first copy, where a move
    that comes back is listed late, so a solve often never meets it.
    """
    dice, rows = random.Random(seed), {}
    count = dice.randint(3, 9)

    def ways(node):
        below = [
            (dice.randrange(node), dice.random() < 0.5, dice.choice([0, 0, 20]))
            for _ in range(2 * bool(node))
        ]
        back = (dice.randrange(node, count), True, dice.choice([0, 1, 20]))
        # Whoever must move at an end has lost. So the move there wins, and cuts off the move back.
        return [*below, (0, False, 1), back] if node and dice.random() < 0.6 else below

    shared = [ways(node) for node in range(count)]
    for copy in range(copies):
        for node in range(count):
            row = rows[copy, node] = []
            for number, (target, again, length) in enumerate(
                shared[node] if is_symmetric else ways(node)
            ):
                after = dice.randrange(copies) * (copy > 0), target
                for step in range(length):
                    rows[corridor := (copy, node, number, step)] = [Next(after, again=True)]
                    after = corridor
                row.append(Next(after, again=again))
            if copy:
                dice.shuffle(row)
    return (0, count - 1), rows


class Numbered(Alternating):
    """The rows as a split whose moves are positions, so that ties go to the middle."""

    def __init__(self, first, rows):
        self.first, self.rows = first, rows

    def start(self, lo, hi):
        return State(lo, hi, self.first)

    def moves(self, state):
        return range(len(self.rows[state.extra]))

    def answers(self, state, move):
        way = self.rows[state.extra][move]
        return Next(state._replace(extra=way.state), again=way.again)


def by_attractor(rows, fixed=None):
    """Who wins, by working back from the ends. ``fixed`` holds the moves of player 1."""
    values, is_growing = {}, True
    while is_growing:
        is_growing = False
        for state, row in rows.items():
            for player in {1, 2} - {p for p in (1, 2) if (state, p) in values}:
                ways = [row[fixed[state]]] if fixed and player == 1 and row else row
                worths = [
                    values.get((way.state, player), 0)
                    if way.again
                    else -values.get((way.state, 3 - player), 0)
                    for way in ways
                ]
                if value := max(worths, default=-1):
                    values[state, player], is_growing = value, True
    return {state: values.get((state, 1), 0) for state in rows}


@pytest.mark.parametrize(
    "merging", ["copies", "copies, followed by key", "equal values", "nothing"]
)
def test_generated_strategies_are_replayed_to_the_end(merging, for_games, tune, unwatched):
    is_symmetric = merging.startswith("copies")
    if "by key" in merging:
        tune(by_key_after_steps=0, by_key_after_states=0)

    @for_games(st.tuples(st.integers(0, 10**6), st.sampled_from(["auto", "auto", "table"])), 25)
    def agree(drawn):
        seed, method = drawn
        first, rows = stretched(seed, 3, is_symmetric)
        values, dice = by_attractor(rows), random.Random(seed)
        keys = {state: state[1:] if is_symmetric else (state[1:], values[state]) for state in rows}
        game = Game.from_moves(
            first, lambda s: enumerate(rows[s]), players=2, objective=WinLose(), key=keys.get
        )
        states = {state: state for state in rows}
        if merging == "nothing":
            game = Game(0, 2, Numbered(first, rows), objective=WinLose())
            states = {state: State(0, 2, state) for state in rows}
        solution, moves = solve(game, method), {}
        # A question that meets a cycle ends the use of the key. So the wins are played out first,
        # each to its end, and then the other states are asked about.
        for root in sorted(dice.sample(list(rows), len(rows)), key=lambda s: -values[s]):
            waiting, seen = [(root, 1)], set()
            while waiting:
                state, player = place = waiting.pop()
                if place in seen or (player == 1 and state in moves):
                    continue
                seen.add(place)
                assert solution.value_of(states[state]) == values[state]
                ways = rows[state]
                if player == 1:
                    moves[state] = solution.move(states[state])
                    ways = ways and [ways[moves[state]]]
                waiting += ((way.state, player if way.again else 3 - player) for way in ways)
        assert by_attractor(rows, moves) == values
        assert {state: solution.value_of(states[state]) for state in rows} == values


def test_a_key_that_is_a_symmetry_in_all_but_a_rare_state_changes_no_value(tune):
    tune(by_key_after_steps=20)
    rows = {"start": ["rival"], "rival": [*range(100), "fork"], "end": []}
    rows |= {
        "fork": [Next(-1, again=True), Next("last", again=True)],
        -1: [Next("fork", again=True)],
    }

    def moves(state):
        return enumerate(rows.get(state, [Next("end", again=True)]))

    terms = {"players": 2, "objective": WinLose(), "final": 1}
    solution = solve(Game.from_moves("start", moves, key=lambda s: type(s) is int or s, **terms))
    for state in "start", "fork":
        solution.move(state)
    with pytest.warns(UserWarning, match="symmetry in most states"):
        assert (solution.move(-1), solution.value_of("fork"), solution.move("fork")) == (0, 1, 1)
