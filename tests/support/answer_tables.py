"""Small games from tests, and the plain recurrence that solves them."""

import functools
import math
from dataclasses import dataclass
from fractions import Fraction

from hypothesis import strategies as st

from minimax import Game
from tests.support.move_games import NUMBERS, exactly

KINDS = NUMBERS | {"huge": lambda n: n * 10**30 + bool(n), "long float": lambda n: n * 0.1}


@dataclass
class Table:
    rows: dict  # by secret, and then by test
    costs: dict
    prior: dict | None = None
    goal: dict | None = None
    must_guess: bool = False
    first: object = None

    def game(self):
        terms = {name: getattr(self, name) for name in ("prior", "goal", "must_guess", "first")}
        return Game.from_tests(self.rows, self.costs, self.rows, costs=self.costs, **terms)

    @property
    def has_floats(self):
        amounts = [*self.costs.values(), *(self.prior or {}).values()]
        return any(isinstance(x, float) and x < math.inf for x in amounts)


@st.composite
def answer_tables(draw, most_secrets=8, most_tests=6):
    dice = draw(st.randoms(use_true_random=True)) if most_secrets > 8 else draw(st.randoms())
    must_guess, kinds = dice.random() < 0.4, list(KINDS.values())
    secrets = [f"s{k}" for k in range(dice.randint(1, most_secrets))]
    tests = [*range(dice.randint(not must_guess, most_tests)), *(secrets if must_guess else ())]
    dice.shuffle(tests)
    counts = {test: dice.choice([2, 2, 3, 5]) for test in tests}
    rows = {secret: {test: dice.randrange(counts[test]) for test in tests} for secret in secrets}
    kind, spread = (
        dice.choice([int, *kinds]),
        dice.choice([[1], [1, 2], [0, 1, 2, 7], range(1, 30)]),
    )
    costs = {test: kind(dice.choice(spread)) for test in tests}
    for test in tests:
        if test not in rows and dice.random() < 0.08:
            costs[test] = math.inf
    table = Table(rows, costs, must_guess=must_guess)
    if dice.random() < 0.6:
        kind, spread = dice.choice([int, *kinds]), dice.choice([[1], [0, 1, 3], range(1, 50)])
        table.prior = {secret: kind(dice.choice(spread)) for secret in secrets}
        table.prior[dice.choice(secrets)] = kind(1)
    if not must_guess and dice.random() < 0.4:
        table.goal = {secret: dice.randrange(4) for secret in secrets}
    if dice.random() < 0.2 and (useful := list(Recurrence(table).options(frozenset(rows)))):
        table.first = dice.choice(useful)
    return table


class Recurrence:
    def __init__(self, table):
        self.table, self.start = table, frozenset(table.rows)
        self.options = functools.cache(self._options)

    def parts(self, state, test):
        """Those in which play goes on, or ends without a hit."""
        rest = state - {test} if self.table.must_guess else state
        answers = {self.table.rows[secret][test] for secret in rest}
        return [frozenset(s for s in rest if self.table.rows[s][test] == a) for a in answers]

    def _options(self, state):
        table = self.table
        if table.goal and len({table.goal[secret] for secret in state}) == 1:
            return {}
        is_opening = table.first is not None and state == self.start
        return {
            test: exactly(table.costs[test]) + self._rest(state, parts)
            for test in ([table.first] if is_opening else table.costs)
            if table.costs[test] < math.inf and (parts := self.parts(state, test)) != [state]
        }

    def _rest(self, state, parts):
        if self.table.prior is None:
            return max(map(self.value, parts), default=0)
        weight = self.weight if self.weight(state) else len
        return sum(Fraction(weight(part)) * self.value(part) for part in parts) / Fraction(
            weight(state)
        )

    def weight(self, state):
        return sum(Fraction(self.table.prior[secret]) for secret in state)

    def value(self, state):
        return min(self.options(state).values(), default=0)

    def replayed(self, tree):
        """What a tree costs when every secret is played through it by the table's own answers."""
        table, paid = self.table, {}
        for secret, row in table.rows.items():
            node, state, paid[secret], is_hit = 0, self.start, 0, False
            while "move" in (data := tree.nodes[node]):
                assert not is_hit
                assert data["state"] == state
                test, edges = data["move"], tree[node]
                is_hit = table.must_guess and test == secret
                names = [n for n in ("correct",) if is_hit] + [row[test]]
                node = next(end for n in names for end in edges if edges[end]["answer"] == n)
                paid[secret] += exactly(table.costs[test])
                state = next((p for p in self.parts(state, test) if secret in p), {secret})
            assert data["state"] == state
            assert is_hit if table.must_guess else not self.options(state)
        if table.prior is None:
            return max(paid.values())
        return sum(Fraction(table.prior[s]) * paid[s] for s in paid) / self.weight(self.start)
