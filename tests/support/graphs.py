"""Small games as explicit graphs, and the one generator of them: by moves or by a split, with
cycles or without.

The rules look each state up in a dict, so they fail if they are ever shown a state that is not the
user's own.
"""

import math
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from hypothesis import strategies as st

from minimax import (
    AllParts,
    Alternating,
    Chance,
    Game,
    LastMoveWins,
    Next,
    Objective,
    Parts,
    Split,
    State,
    WinLose,
    Worst,
)

MOST_STATES = 6
NAMES = [
    [*range(-2, 10)],
    [(row, column) for row in range(4) for column in range(3)],
    # The last but one has the fields of a Next.
    [None, frozenset(), frozenset({1, "a"}), "", "x", 0, (), 2.5, b"b", (0,), (0, 1, 1, False), 7],
]
MOVES = [3, 0, "take", None, (1, 2), frozenset({2}), -1]
MOVES_OF_SPLITS = [
    "take",
    "pass",
    ("left", 2),
    frozenset({2}),
    "wait",
]  # numbers would be positions
POSITIONS = [4, 3, 1]  # as the moves of a split, which prefers the middle, 3, to the first
ANSWERS = ["yes", "", 0, 1, "1", None, (0, 1), frozenset({"a"})]
NUMBERS = {
    "int": int,
    "fraction": lambda n: Fraction(n, 3),
    "decimal": lambda n: Decimal(n) / 10,
    "float": lambda n: n / 4,  # sums of quarters are not rounded
}


class Gloomy(Objective):
    """It falls as the best answer rises, so no cut-off is sound under it."""

    def worth(self, state, move, totals):
        return 2 * max(totals.values()) - min(totals.values())


OBJECTIVES = {
    "worst": Worst(),
    "chance": Chance(),
    "all parts": AllParts(),
    "win or lose": WinLose(),
    "last move": LastMoveWins(),
    "own": Gloomy(),
}


class Way(NamedTuple):
    """One outcome of a move."""

    after: object
    cost: object = None
    weight: object = 1
    again: bool = False
    is_wrapped: bool = False

    def as_given(self):
        if self[1:] == (None, 1, False, False):
            return self.after
        return Next(self.after, cost=self.cost, weight=self.weight, again=self.again)


@dataclass
class GameGraph:
    """``game()`` is the game for the library, and ``Oracle(graph)`` its judge."""

    objective: str
    players: int
    start: object
    rows: dict  # by state and then by move: a Way, or a dict of them by answer
    cost: object = 0  # a number, or a dict by state, move and answer
    final: object = None  # a number, or a dict by state
    maximize: object = None
    keys: object = None  # by state
    numbers: str = "int"
    is_split: bool = False
    endless: object = None
    has_cycles: bool = False  # whether play may come back in any way but a retry

    def game(self):
        shared = {
            "cost": self.cost_of if isinstance(self.cost, dict) else self.cost,
            "final": self.final_of if isinstance(self.final, dict) else self.final,
            "objective": OBJECTIVES[self.objective],
            "maximize": self.maximize,
            "key": self.key_of if self.keys else None,
            "endless": self.endless,
        }
        if self.is_split:
            split = RivalsByTable if self.players == 2 else SplitByTable
            return Game(0, MOST_STATES, split(self), **shared)
        return Game.from_moves(self.start, self.moves, players=self.players, **shared)

    def moves(self, state):
        for move in self.rows[state]:
            yield move, self.outcome(state, move)

    def outcome(self, state, move):
        ways = self.rows[state][move]
        if isinstance(ways, Way):
            return ways.as_given()
        return {answer: way.as_given() for answer, way in ways.items()}

    def is_over(self, state):
        return not self.rows[state]

    def cost_of(self, state, move, answer):
        return self.cost[state, move, answer] if isinstance(self.cost, dict) else self.cost

    def final_of(self, state):
        return self.final[state] if isinstance(self.final, dict) else self.final

    def worth(self, state, move, totals):
        return OBJECTIVES["own"].worth(state, move, totals)

    def key_of(self, state):
        return self.keys[state]


class SplitByTable(Split):
    def __init__(self, rules):
        self.rules = rules

    def start(self, lo, hi):
        return self.rules.start

    def is_over(self, state):
        return self.rules.is_over(state)

    def moves(self, state):
        return list(self.rules.rows[state])

    def answers(self, state, move):
        return self.rules.outcome(state, move)


class RivalsByTable(SplitByTable, Alternating):
    pass


def by_answer(ways):
    return {"": ways} if isinstance(ways, Way) else ways


def parts_in(after):
    return list(after) if isinstance(after, Parts) else [after]


@st.composite
def graphs(draw, objective, players, *, is_split=False, most_cyclic=0, is_dense=False):
    """Games under one of `OBJECTIVES`. With ``is_split=None``, some of them are splits.

    ``most_cyclic`` states may lie on cycles. ``is_dense`` gives them many moves, all of which
    cost 0 or more, since the oracle can solve only such a game without trying every strategy.
    """
    return _Generator(draw, objective, players, is_split, most_cyclic, is_dense).graph()


class _Generator:
    """States are numbered, and lie on floors. No answer leads up, so a cycle keeps to one floor.

    In a game without cycles each state has a floor to itself.
    """

    def __init__(self, draw, objective, players, is_split, most_cyclic, is_dense):
        self.draw, self.objective, self.players, self.is_dense = draw, objective, players, is_dense
        self.is_split = self.one_in(4) if is_split is None else is_split
        self.has_cycles = most_cyclic > 0
        self.has_score = objective not in ("win or lose", "last move")
        self.has_parts = objective in ("all parts", "last move")
        self.has_dice = objective == "chance"

        # The library refuses most cycles that score, so their costs are drawn one by one.
        self.guards_cycles = self.has_cycles and not is_dense
        self.may_gain_for_ever = self.guards_cycles and self.has_dice and self.one_in(3)
        self.numbers = self.pick(list(NUMBERS)) if self.has_score else "int"
        self.maximize = self._maximize()
        self.least = -3 if self.guards_cycles or (not is_dense and self.one_in(3)) else 0
        self.most = self.pick([3, 9, 1000]) if is_dense else 3
        self.may_forbid = self.has_score and self.one_in(3)
        self.only_pays = players == 1 and not self.maximize and self.least == 0

        self.floors = self._floors(most_cyclic)
        self.has_key = not self.has_cycles and self.one_in(4)
        self.has_ring = is_dense and self.one_in(2)
        self.twins = self._twins()

    def one_in(self, count):
        return self.draw(st.integers(1, count)) == count

    def pick(self, items):
        return items[self.draw(st.integers(0, len(items) - 1))]

    def some(self, items, count):
        first = self.draw(st.integers(0, len(items) - 1))
        return (items * 2)[first : first + count]

    def amount(self, may_be_infinite=False):
        if not self.has_score:
            return self.pick([-1, 0, 1])
        if may_be_infinite and self.one_in(8):
            return math.inf
        return NUMBERS[self.numbers](self.draw(st.integers(self.least, self.most)))

    # ---- States

    def _maximize(self):
        if self.is_dense or not self.has_score:
            return None
        return self.pick([False, True] if self.has_cycles else [None, None, False, True])

    def _floors(self, most_cyclic):
        """The ends are on floor 0."""
        if not self.has_cycles:
            counts = [4, 3, 2] if self.objective == "last move" else [MOST_STATES, 5, 4, 3, 1]
            return range(self.pick(counts))
        count = self.pick(range(most_cyclic, 0, -1))
        return [0, 0, *sorted(1 if self.is_dense else self.pick([1, 1, 2]) for _ in range(count))]

    def _twins(self):
        """By number, the state, and under a key its twin: the same moves in the opposite order."""
        size = 1 + self.has_key
        names = self.some(self.pick(NAMES), size * len(self.floors))
        twins = [names[at : at + size] for at in range(0, len(names), size)]
        if not self.is_split:
            return twins
        return [
            [State(0, MOST_STATES if self.has_cycles else k, name) for name in pair]
            for k, pair in enumerate(twins)
        ]

    def _below(self, k):
        """The states on lower floors than state ``k``, the highest first."""
        pairs = self.twins[: self.floors.index(self.floors[k])]
        return [state for pair in pairs for state in pair][::-1]

    def _beside(self, k):
        return [pair[0] for n, pair in enumerate(self.twins) if self.floors[n] == self.floors[k]]

    # ---- Moves

    def _row(self, k):
        if not self.floors[k]:
            return {}
        names = MOVES_OF_SPLITS if self.is_split else MOVES
        if self.is_split and self.guards_cycles:
            names = POSITIONS
        count = self.pick([2, 3, 2, 1] if self.has_cycles else [2, 3, 2, 1, 3, 0])
        outcomes = [self._outcome(k) for _ in range(count)]
        if self.has_ring:  # a way out and a way round from everywhere, so the order matters
            ring = self._beside(k)
            following = ring[(ring.index(self.twins[k][0]) + 1) % len(ring)]
            outcomes[:0] = (Way(after, self.amount()) for after in (self.twins[0][0], following))
        return dict(zip(self.some(names, len(outcomes)), outcomes, strict=True))

    def _outcome(self, k):
        """One way, or a dict of them. Unless all play only pays, a retry comes with a way out."""
        has_few = self.objective == "last move" or (self.has_cycles and not self.has_dice)
        is_bare = self.one_in(4 if self.has_cycles and self.has_dice else 2)
        count = 1 if is_bare else self.pick([2, 2, 1] if has_few else [2, 3, 2, 1])
        sure = self.pick(range(count))
        ways = [self._way(k, must_leave=n == sure) for n in range(count)]
        if self.has_score:
            ways = self._with_costs(k, ways)
        return ways[0] if is_bare else dict(zip(self.some(ANSWERS, count), ways, strict=True))

    def _way(self, k, must_leave):
        weights = [1, 2, 3, Fraction(1, 2)] + [0] * (not must_leave and not self.has_cycles)
        return Way(
            self._after(k, must_leave),
            weight=self.pick(weights) if self.has_dice else 1,
            again=self.players == 2 and self.objective != "last move" and self.one_in(4),
            is_wrapped=self.one_in(5),
        )

    def _after(self, k, must_leave):
        below = self._below(k)
        if self.has_cycles:
            return self.pick(self._beside(k)[::-1] + below)
        if self.has_parts and not self.one_in(2):
            return Parts(*(self.pick(below) for _ in range(self.pick([2, 2, 1, 0]))))
        may_retry = self.has_dice and self.players == 1 and not must_leave
        may_be_useless = self.only_pays and self.objective in ("worst", "chance")
        if (may_retry or may_be_useless) and self.one_in(6):
            return self.twins[k][0]
        return self.pick(below)

    def _with_costs(self, k, ways):
        """A cost of None leaves it to the game's own."""
        if not self.guards_cycles:
            return [
                way._replace(cost=self.amount(self.may_forbid)) if self.one_in(2) else way
                for way in ways
            ]
        if not self.one_in(3):
            return ways
        below = self._below(k)
        may_leave = self.has_dice and any(way.after in below for way in ways)

        def cost(way):
            if way.after in below or may_leave or (self.may_gain_for_ever and self.players == 1):
                return math.inf if self.one_in(15) else self.amount()
            if self.players == 2:
                return None
            return -abs(self.amount()) if self.maximize else abs(self.amount())

        return [way._replace(cost=cost(way)) for way in ways]

    # ---- The whole game

    def graph(self):
        rows = {}
        for k, (first, *others) in enumerate(self.twins):
            row = rows[first] = self._row(k)
            for twin in others:
                rows[twin] = {move: _for_twin(row[move], first, twin) for move in reversed(row)}
        start = self.twins[-1][-1]
        if self.has_parts and self.one_in(3):
            parts = [start, self.pick(list(rows)), self.twins[0][0]]
            start = Parts(*parts[: self.pick([2, 3, 1, 0])])
        keys = {state: k for k, pair in enumerate(self.twins) for state in pair}
        return GameGraph(
            self.objective,
            self.players,
            start,
            rows,
            cost=self._cost(rows),
            final=self._final(),
            maximize=self.maximize,
            keys=keys if self.has_key else None,
            numbers=self.numbers,
            is_split=self.is_split,
            endless=self.amount() if self.guards_cycles and self.one_in(2) else None,
            has_cycles=self.has_cycles,
        )

    def _cost(self, rows):
        if self.guards_cycles or not self.has_score:
            return 0
        costs = {}
        for pair in self.twins if self.one_in(2) else ():
            for move, outcome in rows[pair[0]].items():
                for answer in [None] if self.has_parts else by_answer(outcome):
                    amount = self.amount(self.may_forbid)
                    costs |= {(state, move, answer): amount for state in pair}
        return costs or self.amount()

    def _final(self):
        if self.objective == "last move":
            return None
        if not self.guards_cycles and self.one_in(2):
            return self.amount() if self.one_in(2) else None
        finals = {}
        for pair in self.twins:
            finals |= dict.fromkeys(pair, self.amount(self.may_forbid and self.players == 1))
        if self.guards_cycles and self.players == 1 and self.one_in(5):
            finals[self.twins[0][0]] = math.inf
        return finals


def _for_twin(outcome, first, twin):
    if isinstance(outcome, Way):
        return outcome._replace(after=twin) if outcome.after == first else outcome
    return {answer: _for_twin(way, first, twin) for answer, way in outcome.items()}


def _pieces(graph, part):
    """For each move, all the parts that it leaves."""
    for outcome in graph.rows[part].values():
        yield [piece for way in by_answer(outcome).values() for piece in parts_in(way.after)]


def _unfolded(graph, state):
    """How many states a search meets if it remembers none."""
    below = (piece for part in parts_in(state) for left in _pieces(graph, part) for piece in left)
    return 1 + sum(_unfolded(graph, piece) for piece in below)


def _longest(graph, state):
    """The most moves that play can last."""
    return sum(
        max((1 + _longest(graph, Parts(*left)) for left in _pieces(graph, part)), default=0)
        for part in parts_in(state)
    )


# Parts multiply, and a rare game of them would take naive, or a whole tree, minutes.
FORMS = {
    "worst": graphs("worst", 1),
    "worst for two": graphs("worst", 2),
    "chance": graphs("chance", 1),
    "chance for two": graphs("chance", 2),
    "all parts": graphs("all parts", 1).filter(lambda graph: _unfolded(graph, graph.start) < 500),
    "win or lose": graphs("win or lose", 2),
    "last move": graphs("last move", 2).filter(lambda graph: _longest(graph, graph.start) <= 8),
    "own": st.one_of(graphs("own", 1), graphs("own", 2)),
    "split": st.one_of(graphs(name, 1, is_split=True) for name in ("worst", "chance")),
    "split for two": st.one_of(
        graphs(name, 2, is_split=True) for name in ("win or lose", "worst", "chance")
    ),
}
CYCLIC_FORMS = {
    "worst": graphs("worst", 1, is_split=None, most_cyclic=4),
    "dense": graphs("worst", 1, is_split=None, most_cyclic=5, is_dense=True),
    "chance": graphs("chance", 1, is_split=None, most_cyclic=4),
    "win or lose": graphs("win or lose", 2, is_split=None, most_cyclic=7),
    "margin": graphs("worst", 2, is_split=None, most_cyclic=7),
    "chance for two": graphs("chance", 2, is_split=None, most_cyclic=4),
}
