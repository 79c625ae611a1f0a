import networkx as nx
import pytest

import games
import minimax
from minimax import Chance, Game, State, TooLarge, solve
from tests.support.replay import assert_worst_case
from tests.support.shown import count_arrows

GAMES = {
    "ends": games.ends([3, 1, 4, 1, 5, 9, 2, 6, 5]),
    "peak": games.peak(9),
    "stones": games.stones([1, 5, 233, 7, 4, 9], most=2),
    "kayles": games.kayles(6),
    "race": games.race(5),
    "prior": games.bisect(prior=[1, 2, 3, 4, 5]),
}


def unfolded(graph):
    """The tree that a merged graph stands for, in preorder."""
    tree, waiting = nx.DiGraph(**graph.graph), [(None, None, 0, 0)]
    while waiting:
        (parent, edge, node, paid), number = waiting.pop(), len(tree)
        tree.add_node(number, **graph.nodes[node], paid=paid)
        if edge:
            tree.add_edge(parent, number, **edge)
        below = list(graph.out_edges(node, data=True))
        waiting += [(number, edge, end, paid + edge["cost"]) for _, end, edge in below[::-1]]
    return tree


def plays(tree):
    """Every node with the way to it, whatever the numbering."""
    ways = {0: ()}
    for parent, child, edge in tree.edges(data=True):
        ways[child] = (*ways[parent], (edge.get("move"), edge["answer"], edge["cost"]))
    return {ways[node]: data for node, data in tree.nodes(data=True)}


@pytest.mark.parametrize("name", GAMES)
def test_it_unfolds_to_the_tree(name):
    solution = solve(GAMES[name])
    graph = solution.to_networkx(merge=True)
    states = [(d["lo"], d["hi"], d.get("extra"), d.get("player")) for d in graph.nodes.values()]
    assert len(set(states)) == len(states)
    assert nx.is_directed_acyclic_graph(graph)
    assert plays(unfolded(graph)) == plays(solution.to_networkx())


def test_ends_with_30_values():
    solution = solve(games.ends(range(1, 31)))
    graph = solution.to_networkx(merge=True)
    assert len(graph) == 135
    costliest = [(end, edge) for _, end, edge in graph.edges(data=True) if edge["worst"]]
    last = graph.nodes[costliest[-1][0]]["value"]
    assert sum(edge["cost"] for _, edge in costliest) + last == solution.value
    with pytest.raises(TooLarge):
        solution.to_networkx(merge=True, max_nodes=134)


def test_every_secret_replays_through_it():
    game = games.guess(40)
    assert_worst_case(game, unfolded(solve(game).to_networkx(merge=True)), 119)


@pytest.mark.parametrize("name", GAMES)
def test_its_files_keep_every_edge(tmp_path, name):
    solution = solve(GAMES[name])
    graph = solution.to_networkx(merge=True)
    for suffix in ".json", ".graphml", ".dot", ".mmd":
        solution.draw(tmp_path / f"g{suffix}", view="graph", depth=99)
    read = minimax.read_tree(tmp_path / "g.json")
    assert nx.utils.graphs_equal(read, graph)
    assert minimax.to_graphviz(read).source == (tmp_path / "g.dot").read_text("utf-8")
    assert nx.read_graphml(tmp_path / "g.graphml").number_of_edges() == graph.number_of_edges()
    assert (tmp_path / "g.mmd").read_text("utf-8").count(">|") == count_arrows(graph)


def test_a_retry_makes_no_cycle():
    game = Game(1, 2, lambda state, _: {"done": State(2, 2), "crash": state}, 1, objective=Chance())
    graph = solve(game).to_networkx(merge=True)
    assert dict(graph.nodes(data="repeats")) == {0: None, 1: True, 2: None}


def test_depth_counts_the_shortest_way():
    graph = solve(GAMES["stones"]).to_networkx(merge=True, depth=3)
    depths = nx.shortest_path_length(graph, 0)
    assert {depths[node] for node, is_cut in graph.nodes(data="truncated") if is_cut} == {3}
