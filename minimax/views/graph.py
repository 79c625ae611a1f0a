"""A policy as a networkx graph in which equal states are one node."""

from minimax import clock, resources
from minimax.model.amounts import Number, add
from minimax.model.policy import Policy, Visit, walk
from minimax.model.rules import Rules
from minimax.model.state import AnyState
from minimax.views.back_edges import top_down, ways_back
from minimax.views.tree import MAX_NODES, Annotator, Data, Link, Tree, require_room, watched

EDGES_BETWEEN_CHECKS = 10_000


@resources.collector_paused()
def build_graph(
    rules: Rules,
    policy: Policy,
    root: AnyState,
    depth: int | None = None,
    max_nodes: int = MAX_NODES,
) -> Tree:
    """Build the graph, numbered breadth first, so ``depth`` counts the shortest path to a state."""
    import networkx as nx

    annotator = Annotator(rules, policy, root, depth, max_nodes)
    rules = annotator.rules
    # Collected first, so that too large a graph is refused before it is built.
    visits: list[Visit] = []
    places = 0
    for visit in watched(walk(rules, policy.move, root, depth=depth, by_level=True, merge=True)):
        visits.append(visit)
        places = max(places, visit.number + 1)
        if places > max_nodes or not len(visits) % EDGES_BETWEEN_CHECKS:
            clock.check_deadline(f"{places:,} states counted")
            require_room(places, max_nodes)
    nodes: list[Data] = []
    edges: list[Link] = []
    for visit in visits:
        if visit.number == len(nodes):
            nodes.append(annotator.node(visit))
            del nodes[-1]["paid"]
        if visit.step:
            edges.append((visit.parent, visit.number, annotator.edge(visit, nodes[visit.parent])))
    has_twins = len({edge[:2] for edge in edges}) < len(edges)
    graph = annotator.filled(nx.MultiDiGraph() if has_twins else nx.DiGraph(), nodes, edges)
    graph.graph["merged"] = True
    if not rules.has_rival:
        rests = annotator.rests(nodes, {parent for parent, _, _ in edges})
        _mark_dearest_path(graph, rests, rules.maximize)
    return graph


def _mark_dearest_path(graph: Tree, rests: dict[int, Number], gains: bool) -> None:
    """Mark the dearest path among those that use no back edge (see `ways_back`)."""
    dearest, back = dict(rests), ways_back(graph)
    onward: dict[int, tuple[int, Data]] = {}
    for node in (node for level in reversed(top_down(graph, back)) for node in level):
        data, links = graph.nodes[node], graph.out_edges(node, data=True)
        ways = [
            (add(edge["cost"], dearest[end]), end, edge)
            for _, end, edge in links
            if end in dearest and (node, end) not in back
        ]
        if ways:
            total, end, edge = (min if gains else max)(ways, key=lambda way: way[0])
            dearest[node], onward[node] = add(data.get("cost", 0), total), (end, edge)
    node = 0
    while node in onward:
        node, edge = onward[node]
        edge["worst"] = True
