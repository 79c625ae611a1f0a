"""The edges of a merged graph that close a cycle. Without them it has a top and a bottom."""

from typing import TYPE_CHECKING, TypeAlias

if TYPE_CHECKING:
    import networkx as nx

Graph: TypeAlias = "nx.DiGraph[int]"


def ways_back(graph: Graph) -> set[tuple[int, int]]:
    """The edges that lead to a node on the way there, in a depth-first search from the root."""
    import networkx as nx

    if "merged" not in graph.graph:
        return set()
    finished = {node: order for order, node in enumerate(nx.dfs_postorder_nodes(graph, 0))}
    return {(start, end) for start, end in graph.edges() if finished[end] >= finished[start]}


def top_down(graph: Graph, back: set[tuple[int, int]]) -> list[list[int]]:
    """The nodes in levels, each below all that lead to it by an edge that is not in ``back``."""
    import networkx as nx

    if back:
        onward = [edge for edge in graph.edges() if edge not in back]
        graph = nx.DiGraph(onward) if onward else nx.empty_graph(1, nx.DiGraph)
    return list(nx.topological_generations(graph))
