"""Rules that people write, and rules meant to make a compiler wrong. None may differ from memo."""

import dataclasses
import enum
import functools
import itertools
import math
from collections import defaultdict
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

import numpy as np
import pytest

import games
from minimax import (
    AllParts,
    Alternating,
    Chance,
    Expected,
    Game,
    HigherLower,
    Lives,
    MinimaxError,
    Price,
    Split,
    State,
    Threshold,
    solve,
)
from minimax.derived.skipping import Skipping
from minimax.model.game import rules_of
from minimax.solvers.base import Settings, Unfit
from minimax.solvers.general.compiled import Compiled
from tests.benchmarks.own_games import example, numbers

N = 20
xs, word = numbers(N + 2), "abacabdcbaeabcadbeabca"
table, grid = np.array(xs), np.array(numbers((N + 2) ** 2)).reshape(N + 2, -1)
jobs = list(map(dataclasses.make_dataclass("Job", ["cost"]), xs))
pairs, cache, counts = list(zip(xs, xs[::-1], strict=True)), {}, defaultdict(int)
far_apart = {10**power for power in range(12)}
Right = enum.Flag("Right", {"READ": 1, "WRITE": 2, "BOTH": 3})
Side = enum.Enum("Side", "LEFT RIGHT")


class Cut(Split):
    def moves(self, state):
        return range(state.lo, state.hi)

    def answers(self, state, move):
        return {"yes": State(state.lo, move), "no": State(move + 1, state.hi)}


class Doubled(Cut):
    def moves(self, state):
        return (move for move in super().moves(state) if move % 2 or move == state.lo)


def costing(cost, **more):
    return Game(1, N, Cut(), cost, **more)


def answering(answers, cost=1, start=None, **more):
    rules = {"answers": answers, "start": lambda self, lo, hi: State(lo, hi, start)}
    return Game(1, N, type("Rules", (Cut,), rules)(), cost, **more)


def late_binding(s, m, a):
    def read():
        return m

    m = m + 5
    return read()


def early_binding(s, m, a):
    m = (lambda first=m: first + 1)()
    return m  # noqa: RET504


def shared_variable(s, m, a):
    return sum(f() for f in [lambda: k for k in range(m)])  # noqa: B023


def used_twice(s, m, a):
    g = (k for k in range(m))
    return sum(g) + sum(g)


def used_in_a_loop(s, m, a):
    g = (k for k in range(m))
    return sum(sum(g) for _ in range(s.hi))


def unused_list(s, m, a):
    _ = [1 // (k - 9) for k in range(m)]
    return 1


def leaks(s, m, a):
    for k in range(m):  # noqa: B007
        pass
    return k


def shadowed(s, m, a):
    if m < 0:
        xs = [0]
    return xs[m]


def aliased(s, m, a):
    first = second = [m]
    first += [m]
    return len(second)


def aliased_dict(s, m, a):
    first = {}
    second = first
    first["k"] = m
    return len(second)


def caught(s, m, a):
    try:
        return xs[m * 3]
    except IndexError:
        return 0


def with_an_assert(s, m, a):
    assert s.lo <= m < s.hi, "pytest rewrites this"
    return m


def unpacks(s, m, a):
    up, down = pairs[m]
    return up if a == "yes" else down


def captured_in_a_list(s, m, a):
    weight = 1
    functions = [lambda x: x * weight for _ in range(2)]
    weight = 5 if s.hi - s.lo < 4 else 1
    return functions[0](m)


def captured_by_a_default(s, m, a):
    weight = 1
    function = max([], default=lambda: weight)
    weight = 5 if s.hi - s.lo < 4 else 1
    return function()


def put(prices, price, is_new=False):
    if is_new:
        prices = {}
    prices["x"] = price


def filled_by_another(s, m, a):
    prices = {"x": 1}
    if s.hi - s.lo < 4:
        put(prices, m)
    return prices["x"]


def cut_short(s, m, a):
    def two():
        yield 1
        if s.hi - s.lo < 4:
            return
        yield 2

    return len(tuple(two()))


def starred(s, m, a):
    lo, *rest = s
    *_, last = first, *middle, _ = lo, m, rest[0], 3
    return last + first + len(rest) * middle[0]


def annotated(s, m, a):
    def inside():
        found: list[int] = []
        for k in range(s.lo, m):
            found.append(k)
        return found

    prices: dict = {}
    prices["x"] = sum(inside())
    return prices["x"]


def recursive(k):
    return k and 1 + recursive(k - 1)


def doubled(function):
    @functools.wraps(function)
    def wrapper(s, m, a):
        return 2 * function(s, m, a)

    return wrapper


@functools.cache
def cached(k):
    return xs[k] * 2


class Odd(int):
    def __add__(self, other):
        return 7


class Rank(enum.Enum):
    TOP = 1

    def __gt__(self, other):
        return other % 2 == 0


class Pair(NamedTuple):
    first: int
    second: int = 4

    @property
    def gap(self):
        return self.second - self.first


class Sly:
    def __getattr__(self, name):
        return 3


class Shifted(list):
    def __getitem__(self, i):
        return i


class Boxed:
    def __init__(self, k):
        self.k = k

    def is_rare(self):
        return type(self.k) is int and self.k == 7 * 40 + 3


class Item:
    def __init__(self, k):
        if k % 2:
            self.price = lambda: 7

    def price(self):
        return 1


items, cube = list(map(Item, range(N + 2))), grid.reshape(N + 2, 2, -1)
turned, swapped = grid.T[::-1] / 7, table.astype(">i8")
forbidding = np.where(grid % 9 == 0, math.inf, grid)
odd, sly, shifted = Odd(1), Sly(), Shifted(xs)
one, other = lambda s, m, a: m, lambda s, m, a: s.hi - m
left, right = (lambda s, m, a: 1), (lambda s, m, a: 2)
é, after_an_accent = "é", lambda s, m, a: m % 5

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]
points = [(x, x * x % 11) for x in xs]
roads = {a: {b: xs[a] + b for b in range(a % 3, N + 1, 2)} for a in range(N + 1)}
tolls = {(a, b): xs[a] * xs[b] for a in range(N + 1) for b in range(a, N + 1)}


def has_line(board, mark):
    return any(all(board[i] == mark for i in line) for line in LINES)


def on_a_board(moves, play, board=(1, 0, 0, 0, -1, 0, 0, 0, 0)):
    """Noughts and crosses, where the player to move has the mark 1."""
    rules = {
        "start": lambda _, lo, hi: State(lo, hi, board),
        "is_over": lambda _, s: has_line(s.extra, -1) or 0 not in s.extra,
        "moves": lambda _, s: moves(s.extra),
        "answers": lambda _, s, m: State(s.lo, s.hi, tuple(-c for c in play(s.extra, m))),
    }

    def final(s):
        return -has_line(s.extra, -1) * (1 + s.extra.count(0))

    return Game(0, 0, type("Rules", (Alternating,), rules)(), 0, final=final, maximize=True)


def free_cells(board):
    return [i for i, cell in enumerate(board) if cell == 0]


def by_slices(board, i):
    return board[:i] + (1,) + board[i + 1 :]  # noqa: RUF005


def by_a_list(board, i):
    board = list(board)
    board[i] = 1
    return board


def next_boards(board):
    for i, cell in enumerate(board):
        if not cell:
            cells = list(board)
            cells[i] += 1
            yield i, tuple(cells)


def tried_and_undone(board):
    cells = list(board)
    for i in range(len(cells)):
        if cells[i] == 0:
            cells[i] = 1
            if not has_line(cells, -1):
                yield tuple(cells)
            cells[i] = 0


def changed_after_it_is_yielded(s, m, a):
    def steps():
        cells = [0, 0]
        for k in range(2):
            cells[k] = m
            yield cells

    first, _ = steps()
    return first[1]


def changed_by_a_helper(s, m, a):
    def bump(cells):
        cells[0] += m

    own = [1]
    bump(own)
    return own[0]


COMPILED = {
    "a board, by slices": on_a_board(free_cells, by_slices),
    "a board, by a list": on_a_board(lambda b: (i for i in range(9) if not b[i]), by_a_list),
    "boards as moves": on_a_board(next_boards, lambda board, move: move[1]),
    "a move that is undone": on_a_board(tried_and_undone, lambda board, move: move),
    "sorted heaps": answering(
        lambda _, s, m: State(m + 1, s.hi, tuple(sorted((*s.extra[1:], m % 4), reverse=True))),
        lambda s, m, a: s.extra[0] - s.extra[2] + m - s.lo,
        start=(0, 0, 0),
    ),
    "lists that are joined": costing(lambda s, m, a: max([1, m] + [*range(s.lo, m)])),  # noqa: RUF005
    "three dice": costing(
        lambda s, m, a: sum(sum(d) > m for d in itertools.product(range(1, 7), repeat=3))
    ),
    "logarithms": costing(lambda s, m, a: round(math.log(m) + math.log2(s.hi) ** 1.5, 3)),
    "distances": costing(lambda s, m, a: math.dist(points[m], points[s.lo])),
    "a dict of dicts": costing(lambda s, m, a: roads[s.lo].get(m, 9) + tolls[s.lo, m]),
    "a long range": costing(lambda s, m, a: 1 + (m * 10**11 in range(0, 10**12, 3))),
    "the first lambda of a line": costing(one),
    "the second lambda of a line": costing(other),
    "lambdas alike but for a constant": costing(right),
    "a lambda after an accent": costing(after_an_accent),
    "a lambda in a lambda": costing((lambda k: lambda s, m, a: k * m)(3)),
    "a decorator": costing(doubled(one)),
    "an assert": costing(with_an_assert),
    "super": Game(1, N, Doubled(), one),
    "__getattr__": costing(lambda s, m, a: sly.price * m),
    "a named tuple": costing(lambda s, m, a: abs(Pair(m).gap)),
    "numpy's truths": costing(lambda s, m, a: int((table[m] > 2) & (table[m] > 30))),
    "numpy's type": costing(lambda s, m, a: 1 + (type(table[m]) is int)),
    "numpy's indices": costing(lambda s, m, a: int(table[m]) + grid[s.lo, m] + grid[m][s.hi]),
    "arrays that are turned, or of floats": costing(lambda s, m, a: turned[m, s.lo]),
    "an array of another byte order": costing(lambda s, m, a: swapped[m]),
    "an array of three axes": costing(lambda s, m, a: cube[m, -1, s.lo % 5] + len(cube[m][0])),
    "a default that changes later": costing(early_binding),
    "a star": costing(starred),
    "annotations": costing(annotated),
    "a tuple of a generator": costing(lambda s, m, a: tuple(x * m for x in s[:2])[a == "no"]),
    "a tuple of a range": costing(lambda s, m, a: tuple(range(s.lo, m + 1))[-1]),
    "a list of a generator": costing(lambda s, m, a: len(list(k for k in range(m) if k % 3))),  # noqa: C400
    "dict()": answering(lambda _, s, m: dict(a=State(s.lo, m), b=State(m + 1, s.hi))),  # noqa: C408
    "an enum's members": costing(lambda s, m, a: list(Side)[m % 2].value + sum(1 for _ in Side)),
    "keys far apart": costing(lambda s, m, a: 1 + (m * s.hi in far_apart)),
    "a float against a large int": costing(lambda s, m, a: min(m * 0.5, 10**18)),
    "a list against a tuple": costing(lambda s, m, a: 1 + ([m] == (m,))),
    "the order of float sums": costing(lambda s, m, a: m * 0.1, objective=AllParts()),
    "records": costing(lambda s, m, a: jobs[m].cost),
    "pairs": costing(unpacks),
    "letters": costing(lambda s, m, a: 1 if word[m] == word[s.hi] else 3 + (word[s.lo] == "a")),
    "slices": costing(lambda s, m, a: max(xs[s.lo : m + 1]) * min(xs[m + 1 : s.hi + 1])),
    "negative indices": costing(lambda s, m, a: xs[s.lo - m] + xs[-m]),
    "functools.cache": costing(lambda s, m, a: cached(m)),
    "functools.partial": costing(functools.partial(lambda t, s, m, a: t[m], xs)),
    "fractions": costing(lambda s, m, a: Fraction(m, 3)),
    "a mean": costing(1, objective=Expected()),
    "a mean of floats": costing(xs[:N], objective=Expected([x / 8 for x in xs[:N]])),
    "chances as floats": costing(one, objective=Chance(lambda s, m, a: 0.8 if a == "no" else 0.2)),
    "an enum as the extra": answering(
        lambda _, s, m: {"a": State(s.lo, m, Side.RIGHT), "b": State(m + 1, s.hi, Side.LEFT)},
        lambda s, m, a: m - s.lo if s.extra is Side.LEFT else s.hi - m,
        start=Side.LEFT,
    ),
    "a wide extra": answering(lambda _, s, m: {"a": State(s.lo, m, 2**55 + m)}, start=0),
    "a Price of any function": Game(1, N, HigherLower(), Price(lambda k: bin(k).count("1"))),
    "a Price by answer": Game(1, N, Threshold(), Price(xs[:N], bad=7)),
    "a numpy array of prices": costing(table[:N]),
    "infinite prices": Game(1, N, HigherLower(), [math.inf if k % 5 == 2 else k for k in range(N)]),
    "Lives twice": Game(1, N, Lives(Lives(Threshold(), 3, "bad"), 9, "good"), xs[:N]),
    "Skipping": Game(1, N, Skipping(HigherLower(), frozenset({3, 9})), 1),
    "guess": games.guess(costs=xs, pay_for_hit=True, prior=xs),
    "bisect": games.bisect(costs=[x - 20 for x in xs], untestable=[4, 5, 20]),
    "eggs": games.eggs(12, prior="uniform"),
    "travel": games.travel(costs=[x / 3 for x in xs]),
    "ends": games.ends(xs[:N]),
    "stones": games.stones([Decimal(x) / 4 for x in xs], most=3),
    "stones that remain": games.stones(xs, score="left"),
    "kayles": games.kayles(27),
    "race": games.race(12),
    "peak": games.peak(13),
    "a flaky test": example("flaky_test", "flaky")(9),
    "dice": example("keep_or_roll", "dice")(4),
    "ulam": example("one_lie", "ulam")(9),
    "coin change": example("coin_change", "change")(99, [25, 10, 4]),
    "boxes": example("remove_boxes", "boxes")([x % 3 for x in xs]),
    "heaps": example("split_a_heap", "heaps")(N),
}
# These may compile, be refused, or leave while they run.
DOUBTFUL = {
    **{f.__name__: costing(f) for f in (late_binding, shared_variable, used_twice, used_in_a_loop)},
    **{
        f.__name__: costing(f)
        for f in (unused_list, leaks, shadowed, aliased, aliased_dict, caught)
    },
    **{
        f.__name__: costing(f)
        for f in (captured_in_a_list, captured_by_a_default, filled_by_another, cut_short)
    },
    **{f.__name__: costing(f) for f in (changed_after_it_is_yielded, changed_by_a_helper)},
    "an attribute over a method": costing(lambda s, m, a: items[m].price() * (s.hi - s.lo < 4)),
    "in an enum": costing(lambda s, m, a: 1 + (Right.BOTH in Right) * (s.hi - s.lo < 4)),
    "a tuple of a filter": costing(lambda s, m, a: len(tuple(x for x in s[:2] if x % 2))),
    "2 and 2.0": answering(
        lambda _, s, m: State(s.lo + 1, s.hi, (2.0 if m % 3 else 2) if s.lo == 3 else s.extra),
        lambda s, m, a: Fraction(1, 10) * s.extra,
        start=0,
        maximize=True,
    ),
    "an array with infinity": costing(lambda s, m, a: forbidding[m][s.hi] if s.lo < m else 1),
    "a fault in the first state's moves": Game(
        0, N, type("Faulty", (Cut,), {"moves": lambda _, s: (k // k for k in range(s.hi))})(), 1
    ),
    "no source": costing(eval("lambda s, m, a: m")),
    "recursion": costing(lambda s, m, a: recursive(m)),
    "a subclass of int": costing(lambda s, m, a: odd + m),
    "a subclass of list": costing(lambda s, m, a: shifted[m]),
    "an enum with an order": costing(lambda s, m, a: 5 * (m < Rank.TOP)),
    "'is' on integers": costing(lambda s, m, a: (m * 300) is (m * 300)),
    "a sum of numpy's truths": costing(lambda s, m, a: int((table[m] > 2) + (table[m] > 3))),
    "a sum of a numpy slice": costing(lambda s, m, a: table[s.lo : s.hi].sum()),
    "floats past 2**53": costing(lambda s, m, a: 0.5 if m == 3 else 2**53 + 1),
    "minus infinity": costing(lambda s, m, a: -math.inf if m == 7 else 1),
    "the largest int64": costing(lambda s, m, a: 2**63 - 1 if s.hi - s.lo == 1 else 0),
    "past 64 bits": costing(lambda s, m, a: xs[m] * 10**17),
    "far from zero": Game(10**30, 10**30 + N, Cut(), lambda s, m, a: m % 7),
    "1 and True": answering(
        lambda _, s, m: {"a": State(s.lo, s.hi if m == s.lo else m, True)}, start=1
    ),
    "a fault behind infinity": answering(
        lambda _, s, m: {"a": State(s.lo, m, m == 5), "b": State(m + 1, s.hi, False)},
        lambda s, m, a: math.inf if (m, a) == (5, "b") else 1 // (not s.extra),
        start=False,
    ),
    "a key twice": answering(lambda _, s, m: {str(k % 2): State(k, k) for k in range(s.lo, s.hi)}),
    "a key again, after infinity": answering(
        lambda _, s, m: (
            {a: State(k, m) for a, k in (("a", s.lo), ("a", m + 1))}
            if m > 5
            else Cut.answers(_, s, m)
        ),
        lambda s, m, a: math.inf if a == "a" else 1,
    ),
    "an IndexError, once": costing(lambda s, m, a: xs[m + 999 * ((s.lo, m, s.hi) == (3, 7, 11))]),
    "a zero divisor, once": costing(lambda s, m, a: 9 // (m * 10000 + s.lo * 100 + s.hi - 70311)),
    "outside the interval, once": answering(
        lambda _, s, m: {"a": State(s.lo, m), "b": State(m + 1, s.hi + (m == 7 and s.lo == 3))}
    ),
    "a cycle": answering(
        lambda _, s, m: State(s.lo, s.hi, 1 - s.extra), start=0, objective=AllParts()
    ),
    "a set": costing(lambda s, m, a: len(set(xs[s.lo : m + 1]))),
    "a cache of its own": costing(lambda s, m, a: cache.setdefault((s.lo, m), m - s.lo + 1)),
    "a defaultdict": costing(lambda s, m, a: counts[m] + 1),
    "an object": costing(
        lambda s, m, a: -99 * Boxed(m * 40 + s.lo).is_rare(), objective=AllParts()
    ),
    "digits": costing(lambda s, m, a: str(m * s.hi).count("1")),
    "parallel": games.parallel(50, workers=4, probe_cost=1),
}


def outcome(game, method, solution=None):
    try:
        solution, states = solution or solve(game, method), [game.start]
        if isinstance(game.start, State):
            states = [State(lo, game.hi, game.start.extra) for lo in range(game.lo, game.hi)]
        found = [(solution.value_of(state), solution.move(state)) for state in states[:3]]
    except MinimaxError as error:
        return type(error), str(error)
    return solution.value, type(solution.value), solution.move(), found


@pytest.mark.parametrize("name", COMPILED)
def test_what_compiles(name):
    solution = solve(game := COMPILED[name], "compiled")
    assert solution.method == "compiled"
    assert outcome(game, "compiled", solution) == outcome(game, "memo")


@pytest.mark.parametrize("name", DOUBTFUL)
def test_what_may_not(name):
    try:
        Compiled(rules_of(game := DOUBTFUL[name]), Settings())
    except Unfit as refusal:
        assert refusal.__cause__ is None, "a fault of the translator's own"  # noqa: PT017
    else:
        assert outcome(game, "compiled") == outcome(game, "memo")
