"""Dicts of outcomes, repeated lists and long rows do in machine code what they do in Python."""

import enum
import itertools
from fractions import Fraction

import pytest

from minimax import Chance, Game, MinimaxError, Next, solve
from minimax.model.game import rules_of
from minimax.solvers.base import Settings, Unfit
from minimax.solvers.general.compiled import Compiled

Suit = enum.Enum("Suit", "CLUBS HEARTS")
RAGGED = [[(k * j % 5, j + 1) for j in range(k % 4)] for k in range(13)]
SQUARE = [[a * b % 7 for a in range(20)] for b in range(20)]
NAMES = [f"name {k}" for k in range(20)]
MARKS = [object() for _ in range(2)]
RANKS = tuple(range(1, 14))
FIXED = {"a": 1, "b": 2}


def digest(numbers):
    """A number that depends on each of the numbers, and on their order."""
    total = 0
    for number in numbers:
        total = (total * 31 + number + 1) % 1_000_003
    return total


def of_dict(made):
    return digest(made.values()) + 7 * digest(made) + len(made)


def in_both_arms(n):
    made = {1: n}
    for face in range(2, 9):
        if n > face:
            made[face] = n - face
        else:
            made[face] = 2 * n
    return of_dict(made)


def under_a_condition(n):
    made = {}
    for k in range(20):
        if (n + k) % 3 == 0:
            continue
        if k > n + 4:
            break
        made[k] = n * k
    return of_dict(made)


def counted(n):
    ways = {}
    for a in range(1, 7):
        for b in range(1, 7):
            ways[a + b] = ways.get(a + b, 0) + (a > n)
    return of_dict(ways)


def set_again_at_once(n):
    made = {0: 1}
    if n % 2:
        made[5] = 1
    if n % 3:
        made[5] = 2
    return of_dict(made)


def in_either_order(n):
    made = {1: 5, 2: 6} if n % 2 else {2: 7, 1: 8}
    for k in range(2, 8):
        made[k] = n
    return of_dict(made)


def steps(n):
    yield n
    yield n + 2


def begun_and_appended(n):
    if n < 3:
        return []
    if n == 4:
        return [9, n]
    items = [n, 1]
    if n % 2:
        items.append(5)
    return items


def long_list_changed(n):
    cells = [k * n for k in range(25)]
    cells[n] = -1
    return digest(cells) + cells[n + 1] + digest(cells[3:7])


def long_board(n):
    board = tuple(n + k for k in range(32))
    board = board[:n] + (0,) + board[n + 1 :]  # noqa: RUF005
    return digest(board) + board.count(0) + board[-n] + (board < board[::-1])


COMPILED = {
    **{f.__name__: f for f in (in_both_arms, under_a_condition, counted, set_again_at_once)},
    **{f.__name__: f for f in (in_either_order, long_list_changed, long_board)},
    "a range": lambda n: of_dict({k: n % k for k in range(1, 41)}),
    "a filter": lambda n: of_dict({k: n * k for k in RANKS if (n + k) % 3}),
    "enumerate": lambda n: of_dict({k: x * n for k, x in enumerate(range(40), 2) if x != n}),
    "zip": lambda n: of_dict(dict(zip(RANKS, [n * k for k in RANKS], strict=True))),
    "a generator": lambda n: of_dict(dict(enumerate(steps(n)))),
    "pairs": lambda n: of_dict(dict((k, n) for k in range(20))),  # noqa: C402
    "repeated keys": lambda n: of_dict({a + b: n * a for a in range(6) for b in range(6)}),
    "tuples as keys": lambda n: digest(
        a * b + x
        for (a, b), x in {p: n + p[0] for p in itertools.product(range(6), repeat=2)}.items()
    ),
    "enums as keys": lambda n: {suit: n * suit.value for suit in Suit}[Suit.HEARTS],
    "a row of a table": lambda n: of_dict({k: a * b for k, (a, b) in enumerate(RAGGED[n])}),
    "a range that varies": lambda n: of_dict({k: k * n for k in range(2 + (n > 3) + (n > 5))}),
    "a range that goes down": lambda n: of_dict({k: n - k for k in range(5, 2 * (n > 3), -2)}),
    "a choice of ranges": lambda n: of_dict(
        {a + b: n for a in (0, 10) for b in (range(3) if n % 2 else range(2, 8))}
    ),
    "a union": lambda n: of_dict({1: n, 2: 0} | {k: 5 for k in range(2, 6) if k < n}),
    "a union with a fixed dict": lambda n: digest((FIXED | {"a": n, "c": 4}).values()),
    "a copy of a dict": lambda n: digest(dict(FIXED, b=n).values()),
    "1 and True as keys": lambda n: sum(type(k) is bool for k in ({1: 0} if n % 2 else {True: 0})),
    "times a condition": lambda n: digest([1] + [n, 2] * (n > 4) + (n % 2 == 0) * [3]),
    "times a number": lambda n: digest([n, 1] * (n - 5)) + len([0] * (n - 3)),
    "a tuple times a condition": lambda n: (*(n,) * (n > 4), 7)[0],
    "times a fixed condition": lambda n: digest([n] * True + [1] * False),
    "many objects": lambda n: n + len([MARKS[0]] * 40),
    "a list that is begun": lambda n: digest(begun_and_appended(n)) + len(begun_and_appended(n)),
    "a long list compared": lambda n: 1 + ([k % (n + 1) for k in range(20)] == [0] * 20),
    "a long list joined": lambda n: digest((*[k * n for k in range(20)], 1)),
    "a long list reversed": lambda n: digest(reversed([k * n for k in range(20)])),
    "a long list sorted": lambda n: digest(sorted(k * n % 11 for k in range(18))),
    "a table of long rows": lambda n: SQUARE[n][n + 3] + digest(SQUARE[n]),
    "a table of many strings": lambda n: len(NAMES[n]) + sum(x == NAMES[n] for x in NAMES),
}


def set_twice_apart(n):
    made = {}
    for k in range(1, 7):
        made[0 if k > n else k] = k
    return of_dict(made)


def with_a_second_name(n):
    made = {}
    other = made
    for k in range(6):
        made[k] = n
    return of_dict(other)


def named_in_the_loop(n):
    made, other = {0: 1}, {}
    for k in range(1, 6):
        made[k] = n
        if k == 2:
            other = made
    return of_dict(other)


def filled_while_it_is_read(n):
    made = {0: n, 1: n}
    for k, x in enumerate(made.values()):
        made[1] = x + k + 1
    return of_dict(made)


def grows_while_it_is_read(n):
    made = {0: n}
    for k in made:
        made[k + 1] = n
    return of_dict(made)


def filled_from_itself(n):
    made = {0: n}
    for k in range(1, 6):
        made[k] = made[k - 1 - (n == 7)] + 1
    return of_dict(made)


def numbered_twice(n):
    numbered = enumerate(range(40))
    return of_dict({k: n for k, _ in numbered}) + of_dict({k: n for k, _ in numbered})


def returned_late(n):
    items = [n]
    if n % 2:
        return []
    items.append(1)
    return items


def repeated_and_changed(n):
    cells = [n]
    twice = [cells] * (1 + (n > 2))
    cells[0] = 50
    return digest(inner[0] for inner in twice)


def one_key_of_two_types(n):
    made = {}
    if n % 2:
        made[1] = 0
    made[True] = 1
    return sum(type(key) is bool for key in made)


# These may compile, be refused, or bail out.
DOUBTFUL = {
    **{f.__name__: f for f in (set_twice_apart, with_a_second_name, named_in_the_loop)},
    **{f.__name__: f for f in (filled_while_it_is_read, grows_while_it_is_read)},
    **{f.__name__: f for f in (filled_from_itself, numbered_twice, repeated_and_changed)},
    "one key of two types": one_key_of_two_types,
    "a return after the list is begun": lambda n: digest(returned_late(n)),
    "keys that vary": lambda n: of_dict({n % k: k for k in range(1, 7)}),
    "keys that may repeat": lambda n: of_dict({k % 3: k for k in range(7) if k != n}),
    "numbers of what is there": lambda n: of_dict(dict(enumerate(k for k in RANKS if k > n))),
    "numbers of the keys": lambda n: of_dict(dict(enumerate({k: k for k in RANKS if k > n}))),
    "too many keys": lambda n: of_dict({k: n + k for k in range(100)}),
    "a range of any length": lambda n: of_dict({k: n + k for k in range(n)}),
    "too long a tuple": lambda n: digest((n,) * 33),
    "times a float": lambda n: digest([1] * (n / 2)),
    "an index into a repeat": lambda n: ([1] * (n > 3) + [2])[0],
    "a fault in one entry": lambda n: of_dict({k: 9 // (n - k) for k in range(12, 20)}),
}


def values(rule, method):
    """The rule's result for each number up to 12, as the value of a state with one move."""

    def moves(n):
        if n >= 0:
            yield "stop", Next(-1, cost=rule(n))

    game = Game.from_moves(12, moves)
    if method == "compiled":
        return list(map(Compiled(rules_of(game), Settings()).value_of, range(13)))
    return list(map(solve(game, method).value_of, range(13)))


@pytest.mark.parametrize("name", COMPILED)
def test_what_compiles(name):
    assert values(COMPILED[name], "compiled") == list(map(COMPILED[name], range(13)))


@pytest.mark.parametrize("name", DOUBTFUL)
def test_what_may_not(name):
    try:
        found = values(DOUBTFUL[name], "compiled")
    except Unfit as refusal:
        cause = type(refusal.__cause__).__name__
        assert cause in ("NoneType", "BailedOut"), "a fault of the translator's own"
    except MinimaxError:
        with pytest.raises(MinimaxError):
            values(DOUBTFUL[name], "memo")
    else:
        assert found == list(map(DOUBTFUL[name], range(13)))


def test_outcomes_of_two_kinds_from_a_loop():
    def moves(state):
        mine, theirs, rolls = state
        if rolls:
            outcomes = {1: (theirs, 0, rolls - 1)}
            for face in range(2, 7):
                if mine + face > 8:
                    outcomes[face] = (theirs, mine, rolls - 1)
                elif face != theirs:
                    after = mine + face, theirs, rolls - 1
                    outcomes[face] = Next(after, again=True, weight=Fraction(1, 2))
            yield "roll", outcomes

    game = Game.from_moves(
        (0, 0, 3), moves, players=2, final=lambda s: s[0] - s[1], objective=Chance()
    )
    solution = solve(game, "compiled")
    assert (solution.method, solution.value) == ("compiled", solve(game, "memo").value)
