"""A policy as a networkx tree."""

from typing import TYPE_CHECKING, Any, TypeAlias

from minimax import runtime
from minimax.errors import TooLarge, Unwinnable, whole_number
from minimax.model.amounts import add, is_infinite
from minimax.model.game import Game, title
from minimax.model.policy import Policy, Visit, walk
from minimax.model.referee import Referee
from minimax.model.split import fewest_outcomes
from minimax.model.state import State

if TYPE_CHECKING:
    import networkx as nx

Tree: TypeAlias = "nx.DiGraph[int]"
Data: TypeAlias = dict[str, Any]

MAX_NODES = 5_000_000


@runtime.collector_paused()
def build_tree(
    game: Game, policy: Policy, root: State, depth: int | None = None, max_nodes: int = MAX_NODES
) -> Tree:
    """The arborescence of play from ``root``: nodes in preorder, children from low to high."""
    import networkx as nx

    whole_number("max_nodes", max_nodes, least=1)
    if depth is not None:
        whole_number("depth", depth, least=0)
    elif fewest_outcomes(game.split, root) > max_nodes:
        raise _too_many(max_nodes)
    if is_infinite(policy.value_of(root)):
        raise Unwinnable(f"The game is lost in {root}, so there is no strategy to show.")
    nodes, edges = _nodes_and_edges(Referee(game), policy, root, depth, max_nodes)
    _mark_dearest_path(nodes, edges, game.maximize)
    tree: Tree = nx.DiGraph(
        value=nodes[0]["value"], objective=str(game.objective), name=title(game)
    )
    if game.maximize:
        tree.graph["maximize"] = True
    tree.add_nodes_from(enumerate(nodes))
    tree.add_edges_from((parent, child, data) for child, (parent, data) in edges.items())
    return tree


def _nodes_and_edges(
    referee: Referee, policy: Policy, root: State, depth: int | None, max_nodes: int
) -> tuple[list[Data], dict[int, tuple[int, Data]]]:
    """The nodes, and for each but the root its parent and the edge from there."""
    nodes: list[Data] = []
    edges: dict[int, tuple[int, Data]] = {}
    for number, visit in enumerate(walk(referee, policy.move, root, depth=depth)):
        if number % 1024 == 0:
            runtime.check_deadline(f"{number:,} nodes of the tree built")
        if number >= max_nodes:
            raise _too_many(max_nodes)
        nodes.append(_node(referee, policy, visit))
        if step := visit.step:
            edge = {"answer": step.answer, "cost": step.cost, "worst": False}
            if chances := referee.chances(step.state, step.move):
                edge["probability"] = chances[step.answer]
            edges[number] = visit.parent, edge
    return nodes, edges


def _node(referee: Referee, policy: Policy, visit: Visit) -> Data:
    state, choice, names = visit.state, visit.choice, referee.names
    node: Data = {"lo": state.lo, "hi": state.hi, "paid": visit.paid}
    if state.extra is not None:
        node["extra"] = state.extra
    if names.labels is not None:
        node["possible"] = names.span(state)
    if choice is None:
        node["value"], node["label"] = referee.final(state), names.outcome(state)
        return node
    node.update(value=policy.value_of(state), label=names.move(choice.move), move=choice.move)
    if note := referee.note(state):
        node["note"] = note
    if visit.is_cut:
        node["truncated"] = True
    elif not referee.has_single_path:
        node["cost"] = choice.fee
    return node


def _mark_dearest_path(nodes: list[Data], edges: dict[int, tuple[int, Data]], gains: bool) -> None:
    parents = {parent for parent, _ in edges.values()}
    ends = (number for number in range(len(nodes)) if number not in parents)
    number = (min if gains else max)(ends, key=lambda n: add(nodes[n]["paid"], nodes[n]["value"]))
    while number:
        number, edge = edges[number]
        edge["worst"] = True


def _too_many(most: int) -> TooLarge:
    return TooLarge(f"The tree has more than {most:,} nodes. Give a depth, or raise max_nodes.")


def is_cut(tree: Tree) -> bool:
    return any("truncated" in data for _, data in tree.nodes(data=True))
