"""The back edges of a merged graph, which close its cycles. The rest can be drawn top down."""

from typing import TYPE_CHECKING, TypeAlias

if TYPE_CHECKING:
    import networkx as nx

Graph: TypeAlias = "nx.DiGraph[int]"

MOST_TIDIED = 500  # nodes; more than a picture can show


def back_edges(graph: Graph) -> set[tuple[int, int]]:
    """Edges whose removal leaves a merged graph without cycles.

    Nodes are numbered level by level, and every cycle has an edge that leads to the same or a lower
    number. So it is enough to remove those edges.
    """
    import networkx as nx

    if "merged" not in graph.graph or nx.is_directed_acyclic_graph(graph):
        return set()
    back = {(start, end) for start, end in graph.edges() if end <= start}
    if len(graph) <= MOST_TIDIED:  # in a small graph, keep only the edges that do close a cycle
        onward: Graph = nx.DiGraph([edge for edge in graph.edges() if edge not in back])
        onward.add_nodes_from(graph)
        for start, end in sorted(back):
            if not nx.has_path(onward, end, start):
                onward.add_edge(start, end)
                back.remove((start, end))
    return back


def top_down(graph: Graph, back: set[tuple[int, int]]) -> list[list[int]]:
    """The nodes in levels, each below all that lead to it by an edge that is not in ``back``."""
    import networkx as nx

    if back:
        onward = [edge for edge in graph.edges() if edge not in back]
        graph = nx.DiGraph(onward) if onward else nx.empty_graph(1, nx.DiGraph)
    return list(nx.topological_generations(graph))
