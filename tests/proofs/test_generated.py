"""Generated games of every kind are proved, and no change gets a false value confirmed."""

import collections
import copy
import dataclasses
import json
import math
import random
from fractions import Fraction

import pytest
from hypothesis import assume
from hypothesis import strategies as st

from minimax import (
    Expected,
    Game,
    HigherLower,
    MinimaxError,
    Price,
    ProofError,
    RuleError,
    Threshold,
    Unwinnable,
    Worst,
    solve,
    verify,
)
from tests.support.answer_tables import answer_tables
from tests.support.graphs import FORMS, Way, graphs


@dataclasses.dataclass
class Search:
    """A search on a line."""

    prices: list  # for each answer
    split: object
    final: object
    objective: object

    def game(self):
        below, hit, above = self.prices
        by_answer = (
            {"good": above}
            if self.split.answer_names[1] == "good"
            else {"higher": above, "correct": hit}
        )
        cost = Price(below, **by_answer)
        return Game(3, 2 + len(below), self.split, cost, final=self.final, objective=self.objective)


@st.composite
def searches(draw, objective=Worst(), most=14):  # noqa: B008
    dice = draw(st.randoms(use_true_random=True))
    count, spread = (
        dice.randint(1, most),
        dice.choice([[1], [0, 1, 2], range(50), [1, 3, 3, math.inf]]),
    )
    unit = dice.choice([1, 1, Fraction(1, 3)])
    columns = [[unit * dice.choice(spread) for _ in range(count)] for _ in range(3)]
    prices = dice.choice([columns, [columns[0], [0] * count, columns[0]]])
    untestable = dice.sample(range(3, 3 + count), dice.choice([0, 0, count // 3]))
    threshold = Threshold(untestable, dice.choice([0, 0, 2]))
    split = dice.choice([HigherLower(), HigherLower(must_name=True), threshold, threshold])
    return Search(prices, split, dice.choice([0, 0, 5, -2]), objective)


def is_exact(rules):
    return getattr(rules, "numbers", "") != "float" and not getattr(rules, "has_floats", False)


KINDS = {name: games for name, games in FORMS.items() if name != "own"} | {
    "line": searches(),
    "line with a prior": searches(Expected(lambda k: k % 3 + (k == 3)), most=6),
    "tests": answer_tables(6, 4),
    "cycles": st.one_of(
        graphs(name, 1, is_split=None, most_cyclic=4) for name in ("worst", "chance")
    ),
    "cycles for two": st.one_of(
        graphs(name, 2, is_split=None, most_cyclic=4) for name in ("worst", "win or lose", "chance")
    ),
}
every_kind = pytest.mark.parametrize("kind", KINDS)


def value_of(game):
    """By a method with no cut-offs; None if the game has no value."""
    try:
        return solve(game, "table").value
    except (Unwinnable, RuleError):
        return None


def proved(rules, kind):
    """Only the cycles that the manual names may be refused."""
    game = rules.game()
    assume(is_exact(rules) and value_of(game) is not None)
    try:
        return solve(game).proof()
    except ProofError as error:
        is_one_with_dice = rules.players == 1 and rules.objective == "chance"
        assert "cycles" in kind, error  # noqa: PT017
        assert "can't rule on" in str(error), error  # noqa: PT017
        assert is_one_with_dice or (rules.players == 2 and rules.endless)
    return assume(False)


@every_kind
def test_a_proof_is_made_stored_worded_and_verified(kind, for_games, tmp_path):
    @for_games(KINDS[kind], 25)
    def agree(rules):
        proof = proved(rules, kind)
        proof.save(tmp_path / "p.json")
        assert verify(rules.game(), tmp_path / "p.json") == value_of(rules.game()) == proof.value
        assert "exactly" in str(proof)
        proof.save(tmp_path / "p.dot")


def assert_no_false_value(game, document, path):
    path.write_text(json.dumps(document))
    try:
        value = verify(game, path)
    except MinimaxError:
        return
    assert value == value_of(game) or _has_no_value(game)


def _has_no_value(game):
    """A change may make a cycle that scores, in a part of the game that no proof needs."""
    try:
        solve(game, "table")
    except (RuleError, Unwinnable) as error:
        return isinstance(error, RuleError)
    return False


def shifted(amount, step):
    if amount in ("inf", "-inf"):
        return amount
    return "{}/{}".format(*(Fraction(amount) + step).as_integer_ratio())


def tamper(document, dice):
    """A forger moves the value, and then changes some claims to fit."""
    claims, step = document["claims"], dice.choice([1, -1, Fraction(1, 3), Fraction(-1, 2)])
    document["value"] = shifted(document["value"], step)
    share = dice.choice([0.2, 0.6, 1])
    for claim in [claim for claim in claims if dice.random() < share]:
        amount = 2 if document["form"] == "line" else "amount"
        claim[amount] = shifted(claim[amount], step * dice.choice([1, 1, 1, -1]))
    for claim in dice.sample(claims, min(len(claims), dice.randrange(3))):
        other = dice.choice(claims)
        if document["form"] == "line":
            field = dice.choice([0, 1, 3])
            claim[field] = (
                dice.choice([other[3], [*claim[3], dice.randint(0, len(claims))]])
                if field == 3
                else claim[field] + dice.choice([-1, 1])
            )
        else:
            field = dice.choice(["state", "says", "rank", "move", "amount"])
            claim[field] = other.get(field)
    if document.get("strategy") and dice.random() < 0.3:
        document["strategy"][dice.randrange(len(document["strategy"]))] += dice.choice([-1, 1])
    if claims and dice.random() < 0.2:
        claims.remove(dice.choice(claims))


def changed(rules, dice):
    """Nearly the same game."""
    rules = copy.deepcopy(rules)
    if isinstance(rules, Search):
        column = dice.choice(rules.prices)
        column[dice.randrange(len(column))] = dice.choice([0, 1, 2, 40, -1, math.inf])
    elif not hasattr(rules, "objective"):
        test = dice.choice(list(rules.costs))
        rules.rows[dice.choice(list(rules.rows))][test] = dice.randrange(3)
        rules.costs[test], rules.first = dice.choice([rules.costs[test], 0, 2]), None
    elif row := dice.choice([row for row in rules.rows.values() if row] or [{}]):
        move, way = dice.choice(list(row)), Way(dice.choice(list(rules.rows)))
        if rules.objective not in ("win or lose", "last move"):
            way = way._replace(cost=dice.choice([None, 0, 1, -1]))
        if dice.random() < 0.25 and len(row) > 1:
            del row[move]
        else:
            row[move] = (
                {**row[move], next(iter(row[move])): way} if type(row[move]) is dict else way
            )
        rules.keys = None
        if isinstance(rules.cost, dict):
            rules.cost = collections.defaultdict(int, rules.cost)
    return rules


@every_kind
def test_no_change_gets_a_false_value_confirmed(kind, for_games, tmp_path):
    @for_games(st.tuples(KINDS[kind], st.integers(0, 10**6)), 12)
    def agree(drawn):
        rules, dice, path = drawn[0], random.Random(drawn[1]), tmp_path / "p.json"
        proved(rules, kind).save(path)
        honest = path.read_text()
        for _ in range(6):
            tamper(forged := json.loads(honest), dice)
            assert_no_false_value(rules.game(), forged, path)
            assert_no_false_value(changed(rules, dice).game(), json.loads(honest), path)


@pytest.mark.heavy
def test_long_lines_by_the_witnesses_of_reach(for_games):
    @for_games(searches(most=700), 5)
    def agree(rules):
        game = rules.game()
        try:
            value = solve(game, "heaps").value
        except Unwinnable:
            return
        assert verify(game, solve(game).proof()) == value
