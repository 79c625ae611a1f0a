"""A policy as a networkx graph in which equal states are one node."""

from collections import deque

from minimax import runtime
from minimax.model.amounts import Number, add
from minimax.model.game import Game
from minimax.model.policy import Policy, Visit, choices_of
from minimax.model.state import State, Step
from minimax.views.tree import MAX_NODES, Annotator, Data, Link, Tree, too_many


@runtime.collector_paused()
def build_graph(
    game: Game, policy: Policy, root: State, depth: int | None = None, max_nodes: int = MAX_NODES
) -> Tree:
    """Numbered level by level, so that ``depth`` counts the shortest way to a state."""
    import networkx as nx

    annotator = Annotator(game, policy, root, depth, max_nodes)
    referee = annotator.referee
    numbers = {(root, 1, False): 0}  # a retry ends in a leaf of its own, so there is no cycle
    waiting = deque([((root, 1, False), 0)])
    nodes: list[Data] = []
    edges: list[Link] = []
    while waiting:
        ((state, player, repeats), made), number = waiting.popleft(), len(nodes)
        is_end = repeats or referee.is_over(state)
        choices = [] if is_end else choices_of(referee, policy.move, state, player)
        visit = Visit(state, player, 0, 0, None, choices, made == depth and not is_end, repeats)
        nodes.append(annotator.node(number, visit))
        del nodes[-1]["paid"]
        follower = referee.next_player(player)
        for move, _, branches in () if visit.is_cut else choices:
            for answer, cost, after in branches:
                if (place := (after, follower, referee.is_retry(state, after))) not in numbers:
                    numbers[place] = len(numbers)
                    waiting.append((place, made + 1))
                step = Step(state, move, answer, referee.for_first_player(cost, player))
                edges.append((number, numbers[place], annotator.edge(number, step, follower)))
            if len(numbers) > max_nodes:
                raise too_many(max_nodes)
    has_twins = len({edge[:2] for edge in edges}) < len(edges)
    graph = annotator.filled(nx.MultiDiGraph() if has_twins else nx.DiGraph(), nodes, edges)
    graph.graph["merged"] = True
    if not referee.has_rival:
        rests = annotator.rests(nodes, {parent for parent, _, _ in edges})
        _mark_dearest_path(graph, rests, game.maximize)
    return graph


def _mark_dearest_path(graph: Tree, rests: dict[int, Number], gains: bool) -> None:
    import networkx as nx

    dearest = dict(rests)
    onward: dict[int, tuple[int, Data]] = {}
    for node in reversed(list(nx.topological_sort(graph))):
        data, links = graph.nodes[node], graph.out_edges(node, data=True)
        ways = [
            (add(edge["cost"], dearest[end]), end, edge) for _, end, edge in links if end in dearest
        ]
        if ways:
            total, end, edge = (min if gains else max)(ways, key=lambda way: way[0])
            dearest[node], onward[node] = add(data.get("cost", 0), total), (end, edge)
    node = 0
    while node in onward:
        node, edge = onward[node]
        edge["worst"] = True
