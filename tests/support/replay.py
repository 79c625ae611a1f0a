"""Judges an exported tree by the game's own rules. It shares no code with the solvers."""

import math
from fractions import Fraction

import networkx as nx

from minimax import State


def same(a, b):
    if isinstance(a, float) or isinstance(b, float):
        return a == b or math.isclose(a, b, rel_tol=1e-8, abs_tol=1e-13)
    return a == b


def exact(number):
    return number if isinstance(number, int | float) else Fraction(number)


def replay(game, tree):
    """What each secret costs. Asserts that the tree is legal, complete and true to its numbers."""
    assert nx.is_arborescence(tree)
    totals, order = {}, []
    waiting = [(0, game.start, 0, range(game.start.lo, game.start.hi + 1))]
    while waiting:
        node, state, paid, secrets = waiting.pop()
        order.append(node)
        data = tree.nodes[node]
        assert State(data["lo"], data["hi"], data.get("extra")) == state
        assert same(data["paid"], paid)
        if game.split.is_over(state):
            assert not tree[node]
            final = exact(game.final(state) if callable(game.final) else game.final)
            for secret in secrets:
                totals.setdefault(secret, []).append(paid + final)
            continue
        assert data["move"] in game.split.moves(state)
        answers = game.split.answers(state, data["move"])
        possible = {name: after for name, after in answers.items() if after.lo <= after.hi}
        edges = [(child, edge) for child, edge in tree[node].items()]
        assert sorted(edge["answer"] for _, edge in edges) == sorted(possible)
        starts = [possible[edge["answer"]].lo for _, edge in edges]
        assert starts == sorted(starts)
        for child, edge in reversed(edges):
            after = possible[edge["answer"]]
            assert edge["cost"] == game.cost(state, data["move"], edge["answer"])
            left = range(max(secrets.start, after.lo), min(secrets.stop, after.hi + 1))
            waiting.append((child, after, paid + exact(edge["cost"]), left))
    assert order == list(range(len(tree)))
    worst = min if game.maximize else max
    return {secret: worst(costs) for secret, costs in totals.items()}


def assert_worst_case(game, tree, value):
    totals = replay(game, tree)
    assert sorted(totals) == list(range(game.lo, game.hi + 1))
    assert same((min if game.maximize else max)(totals.values()), value)
    assert same(tree.graph["value"], value)
