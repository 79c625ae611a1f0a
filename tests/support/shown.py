"""Holding a tree's nodes and edges against a generated game."""

from collections import Counter
from fractions import Fraction

import pytest

from minimax import State


def same(found, wanted, roughly=False):
    if roughly or isinstance(found, float):
        return float(found) == pytest.approx(float(wanted), rel=1e-11, abs=1e-11)
    return Fraction(found) == wanted


def state_at(node):
    return node["state"] if "state" in node else State(node["lo"], node["hi"], node.get("extra"))


def place_at(node):
    return state_at(node), node.get("player", 1)


def assert_shown(tree, oracle, node, play, shown):
    """The edges are the move's answers, no more and no fewer."""
    state, player = place_at(node)
    if oracle.objective == "all parts":
        parts = Counter(state_at(tree.nodes[end]) for end, _ in shown)
        assert parts == Counter(way.after for way in play.ways.values())
        assert same(node["cost"], play.fee)
        return
    assert Counter(edge["answer"] for _, edge in shown) == Counter(list(play.ways))
    for end, edge in shown:
        way, child = play.ways[edge["answer"]], tree.nodes[end]
        assert place_at(child) == (way.after, oracle.next_player(player, way))
        assert same(edge["cost"], oracle.for_first(way.cost, player))
        assert edge.get("again", False) == way.again
        if oracle.is_retry(state, way):  # only the graph of a game from moves has the real edge
            assert ("repeats" in child) == ("paid" in node or "state" not in node)
        if oracle.objective == "chance":
            total = sum(other.weight for other in play.ways.values())
            assert same(edge["probability"], Fraction(way.weight) / total)
        if "paid" in node:
            assert same(child["paid"], Fraction(node["paid"]) + Fraction(edge["cost"]))


def count_arrows(graph):
    """A picture has one arrow for the answers to a move that cost the same and lead to one box."""
    return len({(*ends, edge.get("move"), edge["cost"]) for *ends, edge in graph.edges(data=True)})
