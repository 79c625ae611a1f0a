"""A policy as a networkx tree."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeAlias

from minimax import runtime
from minimax.errors import TooLarge, Unwinnable, whole_number
from minimax.model.amounts import Number, add, is_infinite
from minimax.model.game import Game, title
from minimax.model.narrator import Narrator
from minimax.model.policy import Policy, Visit, played_by, walk
from minimax.model.referee import Referee
from minimax.model.split import fewest_outcomes
from minimax.model.state import Move, State
from minimax.views.wording import stakes_of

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
    referee = Referee(game)
    nodes, edges = _nodes_and_edges(referee, policy, root, depth, max_nodes)
    tree: Tree = nx.DiGraph(
        value=nodes[0]["value"], objective=str(game.objective), name=title(game)
    )
    if game.maximize:
        tree.graph["maximize"] = True
    tree.add_nodes_from(range(len(nodes)))  # with their data, networkx takes three times as long
    for data, filled in zip(tree.nodes.values(), nodes, strict=True):
        data.update(filled)
    if not referee.has_rival:
        _mark_dearest_path(nodes, edges, game.maximize)
    tree.add_edges_from((parent, child, data) for child, (parent, data) in edges.items())
    if referee.has_rival:
        tree.graph["stakes"] = stakes_of(referee)
        _mark_best_play(tree, played_by(policy, 2), game.maximize)
    return tree


def _nodes_and_edges(
    referee: Referee, policy: Policy, root: State, depth: int | None, max_nodes: int
) -> tuple[list[Data], dict[int, tuple[int, Data]]]:
    """The nodes, and for each but the root its parent and the edge from there."""
    nodes: list[Data] = []
    edges: dict[int, tuple[int, Data]] = {}
    narrator, found = Narrator(referee), 1
    chances: dict[tuple[int, Move], Mapping[str, Number]] = {}
    for number, visit in enumerate(walk(referee, policy.move, root, depth=depth)):
        if number % 1024 == 0:
            runtime.check_deadline(f"{number:,} nodes of the tree built")
        for choice in () if visit.is_cut else visit.choices:
            if (found := found + len(choice.branches)) > max_nodes:
                raise _too_many(max_nodes)
            if by_answer := referee.chances(visit.state, choice):
                chances[number, choice.move] = by_answer
        nodes.append(_node(referee, narrator, policy, visit))
        if step := visit.step:
            edge = {"answer": step.answer, "cost": step.cost, "worst": False}
            if chances:
                edge["probability"] = chances[visit.parent, step.move][step.answer]
            if referee.has_rival and visit.player == 1:
                edge.update(move=step.move, label=narrator.move(step.state, step.move))
            edges[number] = visit.parent, edge
    return nodes, edges


def _node(referee: Referee, narrator: Narrator, policy: Policy, visit: Visit) -> Data:
    state, player = visit.state, visit.player
    node: Data = {"lo": state.lo, "hi": state.hi, "paid": visit.paid}
    if state.extra is not None:
        node["extra"] = state.extra
    if not narrator.has_plain_spans:
        node["possible"] = narrator.span(state)
    if visit.repeats:
        node.update(value=policy.value_of(state), label="try again", repeats=True)
        return node
    if not visit.choices:
        node["value"], (node["label"], note) = referee.final(state), narrator.outcome(state)
    elif player == 1:
        node["value"], move = policy.value_of(state), visit.choices[0].move
        node["label"], node["move"], note = narrator.move(state, move), move, narrator.note(state)
    else:
        node["value"], note = played_by(policy, 2).value_of(state), narrator.note(state)
        node["label"] = "rival moves"
    if note:
        node["note"] = note
    if referee.has_rival:
        node.update(player=player, value=referee.for_first_player(node["value"], player))
    if visit.is_cut:
        node["truncated"] = True
    elif visit.choices and not referee.has_single_path:
        node["cost"] = visit.choices[0].fee
    return node


def _mark_dearest_path(nodes: list[Data], edges: dict[int, tuple[int, Data]], gains: bool) -> None:
    parents = {parent for parent, _ in edges.values()}
    ends = (number for number in range(len(nodes)) if number not in parents)
    number = (min if gains else max)(ends, key=lambda n: add(nodes[n]["paid"], nodes[n]["value"]))
    while number:
        number, edge = edges[number]
        edge["worst"] = True


def _mark_best_play(tree: Tree, rival: Policy, gains: bool) -> None:
    """The path of both players' best moves, and of each one's likeliest or else worst answer."""
    node = 0
    while edges := dict(tree[node]):
        data = tree.nodes[node]
        if data["player"] == 2:
            reply = rival.move(State(data["lo"], data["hi"], data.get("extra")))
            edges = {child: edge for child, edge in edges.items() if edge["move"] == reply}
        totals = {end: add(edge["cost"], tree.nodes[end]["value"]) for end, edge in edges.items()}
        worst_first = sorted(edges, key=totals.__getitem__, reverse=gains == (data["player"] == 2))
        node = max(worst_first, key=lambda child: edges[child].get("probability", 0))
        edges[node]["worst"] = True


def _too_many(most: int) -> TooLarge:
    return TooLarge(f"The tree has more than {most:,} nodes. Give a depth, or raise max_nodes.")


def is_cut(tree: Tree) -> bool:
    return any("truncated" in data for _, data in tree.nodes(data=True))
