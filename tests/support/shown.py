"""Holding a tree's nodes and edges against a generated game."""

import math
from collections import Counter
from fractions import Fraction

import networkx as nx

from minimax import State


def same(found, wanted, roughly=False):
    if roughly or isinstance(found, float):
        return math.isclose(found, wanted, rel_tol=1e-11, abs_tol=1e-11)
    return Fraction(found) == wanted


def state_at(node):
    return node["state"] if "state" in node else State(node["lo"], node["hi"], node.get("extra"))


def place_at(node):
    return state_at(node), node.get("player", 1)


def moves_shown(tree, oracle):
    """Hold each node of a tree or a merged graph against the rules. Gives the moves of player 1.

    Every answer and every reply must be there, so each play is followed to its end.
    """
    assert nx.descendants(tree, 0) == set(tree) - {0}
    assert place_at(tree.nodes[0]) == (oracle.start, 1)
    moves = {}
    for number, node in tree.nodes.items():
        state, player = place = place_at(node)
        edges = [(end, edge) for _, end, edge in tree.out_edges(number, data=True)]
        assert "truncated" not in node
        if "merged" not in tree.graph:
            above = [place_at(tree.nodes[other]) for other in nx.ancestors(tree, number)]
            assert ("repeats" in node) == (place in above)
        if "repeats" in node or oracle.is_over(state):
            assert not edges
        elif player == 1:
            assert moves.setdefault(place, node["move"]) == node["move"]
            _assert_answers(tree, oracle, node, oracle.plays(state)[node["move"]], edges)
        else:
            assert all(edge["move"] in oracle.plays(state) for _, edge in edges)
            for move, play in oracle.plays(state).items():
                shown = [(end, edge) for end, edge in edges if edge["move"] == move]
                _assert_answers(tree, oracle, node, play, shown)
    return moves


def assert_achieves_the_value(tree, oracle):
    """Each node has the oracle's value, and the moves shown get it against the best replies."""
    moves, value = moves_shown(tree, oracle), oracle.value(oracle.start)
    for node in tree.nodes.values():
        state, player = place_at(node)
        assert same(node["value"], oracle.for_first(oracle.value(state), player))

    def rule(state):  # with cycles it is also asked where the strategy never leads
        return moves.get((state, 1), next(iter(oracle.plays(state))))

    achieved = oracle.value_by(rule, oracle.start)
    assert same(achieved, bool(value) if oracle.objective == "last move" else value, roughly=True)
    return moves


def _assert_answers(tree, oracle, node, play, shown):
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
