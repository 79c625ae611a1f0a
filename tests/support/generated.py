"""Games for Hypothesis to draw."""

import math
from decimal import Decimal

from hypothesis import strategies as st

from minimax import (
    AllParts,
    Expected,
    Game,
    HigherLower,
    Lives,
    Price,
    Split,
    State,
    Threshold,
    Worst,
)

SMALL = st.integers(0, 9)
INFINITY = st.just(math.inf)
NUMBER_KINDS = [
    SMALL,
    st.integers(0, 2),
    st.integers(1, 1000),
    st.one_of(SMALL, SMALL, SMALL, INFINITY),
    st.integers(-5, 9),
    st.sampled_from([600, 600, 600, 2**63 - 1, 10**40, 10**400, math.inf]),
    st.fractions(0, 5, max_denominator=7),
    st.decimals(0, 99, places=2) | st.just(Decimal("1.00000000000000000000000000000001")),
    st.one_of(SMALL, st.fractions(0, 5, max_denominator=3), st.decimals(0, 9, places=1)),
    st.floats(1e-12, 1e12),
    st.one_of(st.floats(0.5, 8), SMALL, INFINITY),
]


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


@st.composite
def splits(draw, lo, hi, lives):
    untestable = st.one_of(st.just([]), st.lists(st.integers(lo, hi), max_size=4))
    split = draw(
        st.builds(HigherLower, st.booleans())
        | st.builds(Threshold, untestable, st.sampled_from([0, 0, 0, 1, 2]))
    )
    if lives and draw(st.booleans()):
        lose_on = draw(st.sets(st.sampled_from(split.answer_names), min_size=1))
        return Lives(split, draw(st.integers(0, 3)), lose_on)
    return split


@st.composite
def line_games(draw, most=7, least=1, kinds=NUMBER_KINDS, mean=False, constant=False):
    """Ready-made splits with a Price, which the fast methods may take."""
    lo, n = draw(st.integers(-2, 3)), draw(st.integers(least, most))
    split = draw(splits(lo, lo + n - 1, lives=constant))
    number = draw(st.sampled_from(kinds))
    table = st.lists(number, min_size=n, max_size=n)
    price = number if constant else st.one_of(table, table, number)
    by_answer = draw(st.dictionaries(st.sampled_from(split.answer_names), price | st.just(0)))
    objective = Worst()
    if mean:
        weight = draw(
            st.sampled_from([st.integers(0, 2), SMALL, st.fractions(0, 3, max_denominator=4)])
        )
        objective = Expected(draw(st.none() | st.lists(weight, min_size=n, max_size=n)))
    cost = Price(draw(price), **by_answer)
    return Game(
        lo, lo + n - 1, split, cost, final=draw(st.sampled_from([0, 0, 3, -1])), objective=objective
    )


@st.composite
def any_games(draw, most=6, objectives=(Worst(), Expected(), AllParts())):  # noqa: B008
    """Every kind of split with every kind of cost and objective."""
    n = draw(st.integers(1, most))
    split = draw(splits(1, n, lives=True) | st.just(AtMost()) | st.just(Thirds()))
    numbers = draw(st.lists(draw(st.sampled_from(NUMBER_KINDS[:5])), min_size=11, max_size=11))

    def cost(state, move, answer):
        return numbers[(3 * state.lo + 5 * state.hi + sum(map(ord, f"{move}{answer}"))) % 11]

    final = draw(st.sampled_from([0, 2, lambda state: state.lo % 3]))
    objective = draw(st.sampled_from(objectives))
    return Game(1, n, split, cost, final=final, objective=objective, maximize=draw(st.booleans()))
