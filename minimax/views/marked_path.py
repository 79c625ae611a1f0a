"""The one path that a tree or a merged graph marks, by the attribute ``worst`` of its edges."""

from collections.abc import Mapping

from minimax.model.amounts import Number, add
from minimax.model.plays import costliest_rests
from minimax.model.policy import Policy, played_by
from minimax.model.split import fewest_outcomes
from minimax.model.strategy_graph import NOBODY, StrategyGraph
from minimax.tuning import tuning
from minimax.views.back_edges import back_edges, top_down
from minimax.views.tree import Data, Tree, state_of


def mark_path(tree: Tree, graph: StrategyGraph, policy: Policy, cut: Mapping[int, int]) -> None:
    """Mark the costliest path, or best play where moves are open. ``cut`` maps nodes to places."""
    if graph.rules.has_rival or graph.follower == NOBODY:
        _mark_best_play(tree, policy, graph.rules.maximize)
    else:
        mark = _mark_in_graph if "merged" in tree.graph else _mark_in_tree
        mark(tree, _rests(tree, graph, cut), graph.rules.maximize)


def _rests(tree: Tree, graph: StrategyGraph, cut: Mapping[int, int]) -> dict[int, Number]:
    """What the costliest play still pays after each leaf.

    A leaf that only leads back to another node is left out, since play can pass it any number of
    times. The result is empty if play below the cut has a cycle, or too many states to follow.
    """
    rules = graph.rules
    leaves = ((node, tree.nodes[node]) for node, children in tree.adjacency() if not children)
    rests = {node: data["value"] for node, data in leaves if "repeats" not in data}
    if rules.has_adversary or not rules.has_single_path:
        return rests
    # Any other value, such as a mean, doesn't tell how costly the worst play is.
    starts, most = set(cut.values()), tuning().max_followed
    if sum(fewest_outcomes(rules.line_search, graph.places[p][0]) for p in starts) > most:
        return {}
    below = costliest_rests(
        graph, starts, lambda state, branch: not rules.is_retry(state, branch.after), most
    )
    return {} if below is None else rests | {node: below[place].cost for node, place in cut.items()}


def _mark_in_tree(tree: Tree, rests: dict[int, Number], gains: bool) -> None:
    worst = min if gains else max
    node = worst(rests, key=lambda leaf: add(tree.nodes[leaf]["paid"], rests[leaf]), default=0)
    while node:
        ((node, edge),) = tree.pred[node].items()
        edge["worst"] = True


def _mark_in_graph(graph: Tree, rests: dict[int, Number], gains: bool) -> None:
    """No node knows what was paid on the way, so work upwards, by all but the back edges."""
    costliest, back = dict(rests), back_edges(graph)
    onward: dict[int, tuple[int, Data]] = {}
    for node in (node for level in reversed(top_down(graph, back)) for node in level):
        data, links = graph.nodes[node], graph.out_edges(node, data=True)
        ways = [
            (add(edge["cost"], costliest[end]), end, edge)
            for _, end, edge in links
            if end in costliest and (node, end) not in back
        ]
        if ways:
            total, end, edge = (min if gains else max)(ways, key=lambda way: way[0])
            costliest[node], onward[node] = add(data.get("cost", 0), total), (end, edge)
    node = 0
    while node in onward:
        node, edge = onward[node]
        edge["worst"] = True


def _mark_best_play(tree: Tree, policy: Policy, gains: bool) -> None:
    """Mark the path on which both players move best.

    After a move, it goes to the likeliest node, or else to the worst for the player who moved.
    """
    node, passed = 0, set()
    while node not in passed and tree.out_degree(node):
        passed.add(node)
        edges = [(end, edge) for _, end, edge in tree.out_edges(node, data=True)]
        data = tree.nodes[node]
        player = data.get("player", 1)
        if "move" not in data:
            reply = played_by(policy, player).move(state_of(data))
            edges = [(end, edge) for end, edge in edges if edge["move"] == reply]
        edges.sort(
            key=lambda link: add(link[1]["cost"], tree.nodes[link[0]]["value"]),
            reverse=gains == (player == 2),
        )
        chance_of: dict[int, Number] = {}  # in a merged graph, several answers may lead to one node
        for end, edge in edges:
            chance_of[end] = chance_of.get(end, 0) + edge.get("probability", 0)
        node, edge = max(edges, key=lambda link: chance_of[link[0]])
        edge["worst"] = True
