"""Games on real intervals for Hypothesis to draw, with ready-made splits and with users' own.

An explicit graph can't stand in for these: the fast methods, priors and lives need the intervals.
"""

import math
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

from hypothesis import strategies as st

from minimax import (
    AllParts,
    Alternating,
    Chance,
    Expected,
    Game,
    HigherLower,
    LastMoveWins,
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
        return (Fraction(max(totals.values())) + Fraction(min(totals.values()))) / 2


@dataclass(frozen=True)
class ByEdges(Split):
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


# ---- Two players, dice, keys and parts

COSTS = [*WHOLE, *FORBIDDING, *NEGATIVE, st.fractions(-3, 3, max_denominator=4)]
COSTS += [st.decimals(-9, 9, places=1)]


@dataclass(frozen=True)
class Trim:
    """Each move's answers take so many positions from the left and right; (0, 0) takes none."""

    trims: tuple
    has_interval: bool = True
    is_keyed: bool = False

    def ends(self, state):
        return state[:2] if self.has_interval else state.extra

    def start(self, lo, hi):
        return State(lo, hi) if self.has_interval else State(0, 0, (1, 5))

    def is_over(self, state):
        lo, hi = self.ends(state)
        return lo > hi

    def moves(self, state):
        lo, hi = self.ends(state)
        room = hi - lo + isinstance(self, Alternating)
        return [f"m{k}" for k, cuts in enumerate(self.trims) if max(map(sum, cuts)) <= room]

    def answers(self, state, move):
        lo, hi = self.ends(state)
        parts = [(lo + left, hi - right) for left, right in self.trims[int(move[1:])]]
        states = [State(*part) if self.has_interval else State(0, 0, part) for part in parts]
        return states[0] if len(states) == 1 else {f"a{k}": s for k, s in enumerate(states)}

    def key(self, state):
        lo, hi = self.ends(state)
        return hi - lo


class Duel(Trim, Alternating):
    pass


class Solo(Trim, Split):
    def is_over(self, state):
        lo, hi = self.ends(state)
        return lo >= hi


class GuessInTurn(Alternating):
    def answers(self, state, k):
        return {
            "low": State(state.lo, k - 1),
            "hit": State(k, k, 0),
            "high": State(k + 1, state.hi),
        }

    def is_over(self, state):
        return state.lo > state.hi or state.extra == 0


def by_length(rule, split):
    """The rule as it is for the interval of the same length from 1."""

    def shifted(state, *rest):
        lo, hi = split.ends(state)
        return rule(State(1, hi - lo + 1), *rest)

    return shifted


@st.composite
def trimming_games(draw, players):
    n = draw(st.integers(1, 6))
    numbers = st.one_of(st.lists(kind, min_size=11, max_size=11) for kind in COSTS)
    cost, maximize = costs_from(draw(numbers)), draw(st.booleans())
    odds = costs_from(draw(st.lists(st.integers(0, 3), min_size=7, max_size=7)))
    final = draw(st.sampled_from([lambda s: 0, lambda s: -1, lambda s: s.hi % 3]))
    if players == 2 and draw(st.integers(0, 5)) == 0:
        objective = draw(st.builds(Expected, priors(n)) | st.just(Worst()))
        split = draw(st.sampled_from([GuessInTurn(), Lives(GuessInTurn(), 2, "low")]))
        return Game(1, n, split, cost, final=final, objective=objective, maximize=maximize)

    def weight(state, move, answer):
        return odds(state, move, answer) + Fraction(answer in ("", "a0"), 2)

    kind = draw(st.sampled_from(["dice", "weights", "worst", "own"]))
    may_retry = players == 1 and kind in ("dice", "weights")
    cut = st.tuples(st.integers(0, 2), st.integers(0, 2)).filter(lambda c: may_retry or any(c))
    trims = draw(st.lists(st.lists(cut, min_size=1, max_size=3).map(tuple), min_size=1, max_size=3))
    split = (Solo, Duel)[players - 1](tuple(trims), draw(st.booleans()), draw(st.booleans()))
    if split.is_keyed:
        cost, final, weight = (by_length(rule, split) for rule in (cost, final, weight))
    objectives = {"dice": Chance(), "weights": Chance(weight), "worst": Worst(), "own": Halfway()}
    ends = (1, n) if split.has_interval else (0, 0)
    terms = {"final": final, "objective": objectives[kind], "maximize": maximize}
    return Game(*ends, split, cost, key=split.key if split.is_keyed else None, **terms)


@dataclass(frozen=True)
class Octal(Alternating):
    """Take a number of adjacent items, leaving one of the allowed numbers of parts."""

    allowed: frozenset

    def moves(self, state):
        for count in 1, 2, 3:
            for first in range(state.lo, state.hi - count + 2):
                parts = (first > state.lo) + (first + count <= state.hi)
                if (count, parts) in self.allowed:
                    yield first - state.lo, count  # which several parts may offer

    def answers(self, state, move):
        first = state.lo + move[0]
        return {"left": State(state.lo, first - 1), "right": State(first + move[1], state.hi)}


def octal_games(most=7):
    allowed = st.frozensets(st.tuples(st.integers(1, 3), st.integers(0, 2)), min_size=1)
    sizes, objective = st.integers(1, most), st.just(LastMoveWins())
    keys = st.sampled_from([None, width])
    return st.builds(
        Game, st.just(1), sizes, st.builds(Octal, allowed), objective=objective, key=keys
    )


def width(state):
    return state.hi - state.lo
