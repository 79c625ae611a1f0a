"""Small games from tests, and the plain recurrence that solves them."""

import functools
import itertools
import math
import random
from dataclasses import dataclass
from fractions import Fraction

from hypothesis import strategies as st

from minimax import AnyOf, Game
from tests.support.graphs import NUMBERS
from tests.support.oracle import exactly

KINDS = NUMBERS | {"huge": lambda n: n * 10**30 + bool(n), "long float": lambda n: n * 0.1}
HIT = object()


@dataclass
class Table:
    rows: dict  # by secret, and then by test
    costs: dict
    prior: dict | None = None
    goal: dict | None = None
    must_guess: bool = False
    first: object = None
    at_most: int | None = None
    forbidden: frozenset | None = None  # of (test, earlier, answer)

    def game(self):
        names = "prior", "goal", "must_guess", "first", "at_most"
        terms = {name: getattr(self, name) for name in names}
        allowed = None if self.forbidden is None else self.allows
        return Game.from_tests(
            self.rows, self.costs, self.rows, costs=self.costs, allowed=allowed, **terms
        )

    def allows(self, *call):
        return call not in (self.forbidden or ())

    def answers(self, secret, test):
        """Those that a secret may give."""
        if self.must_guess and secret == test:
            return [HIT]
        cell = self.rows[secret][test]
        if cell != AnyOf():
            return _answers_in(cell)
        column = (a for row in self.rows.values() for a in _answers_in(row[test]))
        return list(dict.fromkeys(column)) or [None]

    @property
    def has_floats(self):
        amounts = [*self.costs.values(), *(self.prior or {}).values()]
        return any(isinstance(x, float) and x < math.inf for x in amounts)


def _answers_in(cell):
    return list(cell.answers) if isinstance(cell, AnyOf) else [cell]


@st.composite
def answer_tables(draw, most_secrets=8, most_tests=6):
    dice = random.Random(draw(st.integers(0, 2**32)))
    must_guess, kinds = dice.random() < 0.35, list(KINDS.values())
    doubt, is_restricted = dice.choice([0, 0, 0.1, 0.3]), dice.random() < 0.25
    if must_guess and (doubt or is_restricted):  # the oracle would try too many orders of tests
        most_secrets, most_tests = 5, 3
    secrets = [f"s{k}" for k in range(dice.randint(1, most_secrets))]
    tests = [*range(dice.randint(not must_guess, most_tests)), *(secrets if must_guess else ())]
    dice.shuffle(tests)
    counts = {test: dice.choice([2, 2, 3, 5]) for test in tests}

    def cell(test):
        if dice.random() >= doubt:
            return dice.randrange(counts[test])
        return AnyOf(*dice.sample(range(counts[test]), dice.choice([0, 0, 1, 2])))

    rows = {secret: {test: cell(test) for test in tests} for secret in secrets}
    kind = dice.choice([int, *kinds])
    spread = dice.choice([[1], [1], [1, 2], [0, 1, 2, 7], range(1, 30)])
    costs = {test: kind(dice.choice(spread)) for test in tests}
    for test in tests:
        if test not in rows and dice.random() < 0.08:
            costs[test] = math.inf
    table = Table(rows, costs, must_guess=must_guess)
    if dice.random() < 0.55:
        kind, spread = dice.choice([int, *kinds]), dice.choice([[1], [0, 1, 3], range(1, 50)])
        table.prior = {secret: kind(dice.choice(spread)) for secret in secrets}
        table.prior[dice.choice(secrets)] = kind(1)
    if not must_guess and dice.random() < 0.5:
        goals = dice.choice([2, 4])
        table.goal = {secret: dice.randrange(goals) for secret in secrets}
    if is_restricted:
        calls = itertools.product(tests, tests, range(5))
        table.forbidden = frozenset(call for call in calls if dice.random() < 0.2)
    if dice.random() < 0.3:
        table.at_most = dice.choice([0, 1, 2, 2, 3, 3, 3, 4])
    if dice.random() < 0.2 and (useful := list(Recurrence(table).options(frozenset(rows)))):
        table.first = dice.choice(useful)
    return table


def germs(variety, prior=None):
    """150 secrets and 36 yes-or-no tests, with a tenth of the cells unknown.

    The secrets come in families, and differ from theirs in the share ``variety`` of the tests.
    """
    dice = random.Random(0)
    shares = [dice.uniform(0.05, 0.6) for _ in range(36)]
    families = [[dice.random() < share for share in shares] for _ in range(12)]

    def cell(usual):
        return AnyOf() if dice.random() < 0.1 else usual ^ (dice.random() < variety)

    rows = {k: dict(enumerate(map(cell, dice.choice(families)))) for k in range(150)}
    return Table(rows, dict.fromkeys(range(36), 1), prior and dict.fromkeys(rows, prior))


class Recurrence:
    """Its state is the secrets left, and every test that was made with its answer."""

    def __init__(self, table):
        self.table, self.start = table, frozenset(table.rows)
        self.answers = functools.cache(table.answers)
        self._options, self.is_over = map(functools.cache, (self._options, self.is_over))
        self.tests = [test for test, cost in table.costs.items() if cost < math.inf]
        cells = (self.answers(secret, test) for secret in table.rows for test in self.tests)
        self._has_past = table.forbidden or table.at_most is not None or any(c[1:] for c in cells)

    def is_over(self, state):
        goal = self.table.goal or {secret: secret for secret in state}
        return not self.table.must_guess and not any(
            goal[a] != goal[b] and set(self.answers(a, test)).isdisjoint(self.answers(b, test))
            for a, b in itertools.combinations(state, 2)
            for test in self.tests
        )

    def parts(self, state, test):
        answers = dict.fromkeys(a for secret in state for a in self.answers(secret, test))
        return {a: frozenset(s for s in state if a in self.answers(s, test)) for a in answers}

    def options(self, state, heard=frozenset()):
        """The worth of each test that can be of use, with the guesses that may be right first."""
        return self._options(state, heard if self._has_past else frozenset())

    def _options(self, state, heard):
        table, options = self.table, {}
        if self.is_over(state) or len(heard) == table.at_most:
            return options
        is_opening = table.first is not None and state == self.start and not heard
        for test in (
            [table.first]
            if is_opening
            else sorted(self.tests, key=lambda t: table.must_guess and t not in state)
        ):
            parts = self.parts(state, test)
            is_useful = (any if table.prior else all)(
                p != state or a is HIT for a, p in parts.items()
            )
            if is_useful and all(test != t and table.allows(test, t, a) for t, a in heard):
                after = {a: (part, heard | {(test, a)}) for a, part in parts.items()}
                values = {a: 0 if a is HIT else self.value(*after[a]) for a in after}
                rest = max(values.values())
                if table.prior and rest < math.inf:
                    weights = {a: self.weight(*after[a], among=state) for a in after}
                    rest = sum(weights[a] * values[a] for a in after) / sum(weights.values())
                options[test] = rest if rest == math.inf else exactly(table.costs[test]) + rest
        return options

    def weight(self, state, heard, among):
        prior = self.table.prior
        is_weightless = not any(prior[secret] for secret in among)
        return sum(
            Fraction(1 if is_weightless else prior[secret])
            / math.prod(len(self.answers(secret, test)) for test, _ in heard)
            for secret in state
        )

    def value(self, state, heard=frozenset()):
        return (
            0 if self.is_over(state) else min(self.options(state, heard).values(), default=math.inf)
        )

    def nodes(self, tree):
        """Each node of a tree, with the tests and answers that lead there."""
        waiting = [(0, frozenset())]
        for node, heard in waiting:
            yield (data := tree.nodes[node]), heard
            waiting += (
                (end, heard | {(data["move"], e["answer"])}) for end, e in tree[node].items()
            )

    def replayed(self, tree):
        """What a tree costs when each secret is played with every answer that it may give."""
        table, plays = self.table, []
        waiting = [(secret, 0, self.start, (), Fraction(1)) for secret in table.rows]
        while waiting:
            secret, node, state, heard, chance = waiting.pop()
            data, is_hit = tree.nodes[node], bool(heard) and heard[-1][1] is HIT
            assert secret in state == data["state"]
            assert ("move" not in data) == (is_hit or self.is_over(state))
            if "move" not in data:
                assert table.at_most is None or len(heard) <= table.at_most
                plays.append((secret, chance, sum(exactly(table.costs[t]) for t, _ in heard)))
                continue
            test, ends = data["move"], {edge["answer"]: end for end, edge in tree[node].items()}
            assert all(test != earlier and table.allows(test, earlier, a) for earlier, a in heard)
            for answer in (answers := self.answers(secret, test)):
                if answer is HIT:
                    (end,) = (e for e in ends.values() if "move" not in tree.nodes[e])
                else:
                    end = ends[answer]
                after = self.parts(state, test)[answer], (*heard, (test, answer))
                waiting.append((secret, end, *after, chance / len(answers)))
        if table.prior is None:
            return max(paid for *_, paid in plays)
        total = sum(Fraction(table.prior[secret]) * chance * paid for secret, chance, paid in plays)
        return total / sum(map(Fraction, table.prior.values()))
