"""A policy as a networkx tree."""

from typing import TYPE_CHECKING, Any, TypeAlias

from minimax import runtime
from minimax.errors import TooLarge, Unwinnable, whole_number
from minimax.model.amounts import Number, add, is_infinite
from minimax.model.game import Game, title
from minimax.model.policy import Policy
from minimax.model.referee import Referee, low_to_high
from minimax.model.state import State
from minimax.runtime import collector_paused
from minimax.solvers.general.following import fewest_outcomes

if TYPE_CHECKING:
    import networkx as nx

Tree: TypeAlias = "nx.DiGraph[int]"
Data: TypeAlias = dict[str, Any]

MAX_NODES = 5_000_000


@collector_paused()
def build_tree(
    game: Game, policy: Policy, root: State, depth: int | None = None, max_nodes: int = MAX_NODES
) -> Tree:
    """The arborescence of play from ``root``: nodes in preorder, children from low to high."""
    import networkx as nx

    whole_number("max_nodes", max_nodes, least=1)
    if depth is None:
        _check_nodes(fewest_outcomes(game, root), max_nodes)
    else:
        whole_number("depth", depth, least=0)
    if is_infinite(policy.value_of(root)):
        raise Unwinnable(f"The game is lost in {root}, so there is no strategy to show.")
    nodes, edges = _walk(Referee(game), policy, root, depth, max_nodes)
    _mark_dearest_path(nodes, edges, game.maximize)
    tree: Tree = nx.DiGraph(
        value=nodes[0]["value"], objective=str(game.objective), name=title(game)
    )
    if game.maximize:
        tree.graph["maximize"] = True
    tree.add_nodes_from(enumerate(nodes))
    tree.add_edges_from((parent, child, data) for child, (parent, data) in edges.items())
    return tree


def _walk(
    referee: Referee, policy: Policy, root: State, depth: int | None, max_nodes: int
) -> tuple[list[Data], dict[int, tuple[int, Data]]]:
    """The nodes, and for each but the root its parent and the edge from there."""
    game, names = referee.game, referee.game._names
    nodes: list[Data] = []
    edges: dict[int, tuple[int, Data]] = {}
    waiting: list[tuple[State, Number, int, tuple[int, Data] | None]] = [(root, 0, 0, None)]
    while waiting:
        state, paid, moves_made, edge_in = waiting.pop()
        number = len(nodes)
        if number % 1024 == 0:
            runtime.check_deadline(f"{number:,} nodes of the tree built")
        _check_nodes(number + len(waiting) + 1, max_nodes)
        if edge_in:
            edges[number] = edge_in
        node: Data = {"lo": state.lo, "hi": state.hi, "paid": paid}
        nodes.append(node)
        if state.extra is not None:
            node["extra"] = state.extra
        if game.labels is not None:
            node["possible"] = names.span(state)
        if referee.is_over(state):
            node.update(value=referee.final(state), label=names.outcome(state))
            continue
        move = policy.move(state)
        node.update(value=policy.value_of(state), label=names.move(move), move=move)
        if note := referee.note(state):
            node["note"] = note
        if moves_made == depth:
            node["truncated"] = True
            continue
        _, fee, branches = referee.chosen(state, move)
        if referee.sums_parts:
            node["cost"], paid = fee, add(paid, fee)
        for answer, cost, after in reversed(low_to_high(branches)):
            edge = {"answer": answer, "cost": cost, "worst": False}
            if game._prior:
                edge["probability"] = game._prior.chance(after, state)
            waiting.append((after, add(paid, cost), moves_made + 1, (number, edge)))
    return nodes, edges


def _mark_dearest_path(nodes: list[Data], edges: dict[int, tuple[int, Data]], gains: bool) -> None:
    parents = {parent for parent, _ in edges.values()}
    ends = (number for number in range(len(nodes)) if number not in parents)
    number = (min if gains else max)(ends, key=lambda n: add(nodes[n]["paid"], nodes[n]["value"]))
    while number:
        number, edge = edges[number]
        edge["worst"] = True


def _check_nodes(count: int, max_nodes: int) -> None:
    if count > max_nodes:
        raise TooLarge(
            f"The tree has more than {max_nodes:,} nodes. Give a depth, or raise max_nodes."
        )


def is_cut(tree: Tree) -> bool:
    return any("truncated" in data for _, data in tree.nodes(data=True))
