"""Games for Hypothesis to draw."""

import math
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

from hypothesis import strategies as st

from minimax import (
    AllParts,
    Expected,
    Game,
    HigherLower,
    Lives,
    Objective,
    Price,
    Split,
    State,
    Threshold,
    Worst,
)

SMALL = st.integers(0, 9)
INFINITY = st.just(math.inf)
WHOLE = [SMALL, st.integers(0, 2), st.integers(1, 1000)]
FORBIDDING = [st.one_of(SMALL, SMALL, SMALL, INFINITY)]
NEGATIVE = [st.integers(-5, 9)]
FRACTIONAL = [
    st.fractions(0, 5, max_denominator=7),
    st.decimals(0, 99, places=2),
    st.one_of(SMALL, st.fractions(0, 5, max_denominator=3), st.decimals(0, 9, places=1)),
    st.one_of(st.floats(0.5, 8), SMALL, INFINITY),
]
PAST_64_BITS = [
    st.sampled_from([600, 600, 600, 2**63 - 1, 10**40, 10**400, math.inf]),
    st.decimals(0, 99, places=2) | st.just(Decimal("1.00000000000000000000000000000001")),
    st.floats(1e-12, 1e12),
]
WITHIN_64_BITS = WHOLE + FORBIDDING + FRACTIONAL
NOT_NEGATIVE = WITHIN_64_BITS + PAST_64_BITS
EVERY_KIND = NOT_NEGATIVE + NEGATIVE
INTEGERS = WHOLE + FORBIDDING + NEGATIVE


class AtMost(Split):
    def answers(self, state, move):
        return {"yes": State(state.lo, move), "no": State(move + 1, state.hi)}


class Thirds(Split):
    """Moves that are not positions, and a state with an extra."""

    def moves(self, state):
        return ["narrow", "wide"]

    def answers(self, state, move):
        cut = state.lo + (state.hi - state.lo) // (3 if move == "narrow" else 2)
        return {"no": State(cut + 1, state.hi, move), "yes": State(state.lo, cut, move)}


class Halfway(Objective):
    def worth(self, state, move, totals):
        return Fraction(max(totals.values()) + min(totals.values())) / 2


@dataclass(frozen=True)
class Graph(Split):
    """The extra names a node, and a move's answers lead to any others, so play can go round."""

    edges: tuple

    def start(self, lo, hi):
        return State(lo, hi, len(self.edges) - 1)

    def is_over(self, state):
        return state.extra == 0

    def moves(self, state):
        return [f"way {k}" for k in range(len(self.edges[state.extra]))]

    def answers(self, state, move):
        targets = self.edges[state.extra][int(move[-1])]
        return {f"to {node}": state._replace(extra=node) for node in targets}


@st.composite
def splits(draw, lo, hi, lives=False, both_limits=True):
    untestable = draw(st.just([]) | st.lists(st.integers(lo, hi), max_size=4))
    tolerance = draw(st.sampled_from([0, 0, 0, 1, 2])) if both_limits or not untestable else 0
    split = draw(st.builds(HigherLower, st.booleans()) | st.just(Threshold(untestable, tolerance)))
    if lives and draw(st.booleans()):
        lose_on = draw(st.sets(st.sampled_from(split.answer_names), min_size=1))
        return Lives(split, draw(st.integers(0, 3)), lose_on)
    return split


def priors(n):
    weights = [st.integers(0, 2), SMALL, st.fractions(0, 3, max_denominator=4)]
    return st.none() | st.one_of(st.lists(w, min_size=n, max_size=n) for w in weights)


FINALS = st.sampled_from([0, 0, 3, -1])


@st.composite
def priced_games(draw, kinds, most=7, least=1, constant=False, both_limits=True):
    """Ready-made splits with a Price. ``both_limits``: untestable positions and a tolerance."""
    lo, n = draw(st.integers(-2, 3)), draw(st.integers(least, most))
    split = draw(splits(lo, lo + n - 1, constant, both_limits))
    number = draw(st.sampled_from(kinds))
    table = st.lists(number, min_size=n, max_size=n)
    price = number if constant else st.one_of(table, table, number)
    by_answer = draw(st.dictionaries(st.sampled_from(split.answer_names), price | st.just(0)))
    return Game(lo, lo + n - 1, split, Price(draw(price), **by_answer), final=draw(FINALS))


@st.composite
def games_for_cubic(draw):
    """A guess that is forbidden for one answer is forbidden for all."""
    game = draw(priced_games(EVERY_KIND))
    positions = range(game.lo, game.hi + 1)
    if isinstance(game.split, HigherLower):
        names = game.split.answer_names
        prices = [[game.cost(game.start, k, answer) for answer in names] for k in positions]
        rows = [[math.inf] * 3 if math.inf in row else row for row in prices]
        by_answer = dict(zip(names, zip(*rows, strict=True), strict=True))
        game = game.replace(cost=Price(0, **by_answer))
    return game.replace(objective=Expected(draw(priors(len(positions)))))


@st.composite
def games_for_knuth(draw):
    """One price for every miss, and a free hit unless the secret must be named."""
    lo, n = draw(st.integers(-2, 3)), draw(st.integers(1, 12))
    price = draw(st.sampled_from(NOT_NEGATIVE)).filter(lambda number: number != math.inf)
    split, hit = draw(
        st.just((Threshold(), {}))
        | st.just((HigherLower(), {"correct": 0}))
        | st.tuples(st.just(HigherLower(True)), st.fixed_dictionaries({"correct": price}))
    )
    cost, objective = Price(draw(price), **hit), Expected(draw(priors(n)))
    return Game(lo, lo + n - 1, split, cost, final=draw(FINALS), objective=objective)


def costs_from(numbers):
    def cost(state, move, answer):
        mixed = 3 * state.lo + 5 * state.hi + sum(map(ord, f"{move}{answer}{state.extra}"))
        return numbers[mixed % len(numbers)]

    return cost


def any_costs(kinds):
    return st.one_of(st.lists(kind, min_size=11, max_size=11) for kind in kinds).map(costs_from)


@st.composite
def any_games(draw, most=6, objectives=(Worst(), Expected(), AllParts())):  # noqa: B008
    """Every kind of split with every kind of cost and objective."""
    n = draw(st.integers(1, most))
    split = draw(splits(1, n, lives=True) | st.just(AtMost()) | st.just(Thirds()))
    cost, final = draw(any_costs(INTEGERS)), draw(st.sampled_from([0, 2, lambda s: s.lo % 3]))
    objective = draw(st.sampled_from(objectives))
    return Game(1, n, split, cost, final=final, objective=objective, maximize=draw(st.booleans()))


@st.composite
def cyclic_games(draw):
    n = draw(st.integers(2, 6))
    move = st.lists(st.integers(0, n - 1), min_size=1, max_size=2, unique=True)
    edges = draw(st.lists(st.lists(move, min_size=1, max_size=3), min_size=n, max_size=n))
    if draw(st.booleans()):  # a way out and a way round from everywhere, so the order matters
        edges = [[[0], [1 + node % (n - 1)], *moves] for node, moves in enumerate(edges)]
    return Game(1, 1, Graph(tuple(edges)), draw(any_costs(WHOLE + FORBIDDING)))
