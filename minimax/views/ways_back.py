"""The edges of a merged graph that close a cycle. Without them it has a top and a bottom."""

from typing import TYPE_CHECKING, TypeAlias

if TYPE_CHECKING:
    import networkx as nx

Graph: TypeAlias = "nx.DiGraph[int]"


def ways_back(graph: Graph) -> set[tuple[int, int]]:
    """Nodes are numbered level by level, so the way that first leads to each is never one."""
    import networkx as nx

    if "merged" not in graph.graph or nx.is_directed_acyclic_graph(graph):
        return set()
    components = nx.strongly_connected_components(graph)
    component_of = {node: number for number, nodes in enumerate(components) for node in nodes}
    return {(a, b) for a, b in graph.edges() if b <= a and component_of[a] == component_of[b]}


def top_down(graph: Graph, back: set[tuple[int, int]]) -> list[list[int]]:
    """The nodes in levels, each below all that lead to it by an edge that is not in ``back``."""
    import networkx as nx

    if back:
        onward = [edge for edge in graph.edges() if edge not in back]
        graph = nx.DiGraph(onward) if onward else nx.empty_graph(1, nx.DiGraph)
    return list(nx.topological_generations(graph))
