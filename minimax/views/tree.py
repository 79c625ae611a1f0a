"""A policy as a networkx tree."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, TypeAlias

from minimax import runtime
from minimax.errors import TooLarge, Unwinnable, whole_number
from minimax.model.amounts import Number, add, is_infinite
from minimax.model.game import Game, title
from minimax.model.narrator import Narrator
from minimax.model.policy import Policy, Visit, played_by, walk
from minimax.model.price import is_timed
from minimax.model.referee import Referee
from minimax.model.split import fewest_outcomes
from minimax.model.state import Move, State, Step
from minimax.views.dearest import dearest_rests
from minimax.views.wording import SECONDS, stakes_of

if TYPE_CHECKING:
    import networkx as nx

Tree: TypeAlias = "nx.DiGraph[int]"
Data: TypeAlias = dict[str, Any]
Link: TypeAlias = tuple[int, int, Data]

MAX_NODES = 5_000_000


@runtime.collector_paused()
def build_tree(
    game: Game, policy: Policy, root: State, depth: int | None = None, max_nodes: int = MAX_NODES
) -> Tree:
    """The arborescence of play from ``root``: nodes in preorder, children from low to high."""
    import networkx as nx

    annotator = Annotator(game, policy, root, depth, max_nodes)
    nodes: list[Data] = []
    edges: dict[int, tuple[int, Data]] = {}
    found = 1
    for number, visit in enumerate(walk(annotator.referee, policy.move, root, depth=depth)):
        for choice in () if visit.is_cut else visit.choices:
            if (found := found + len(choice.branches)) > max_nodes:
                raise too_many(max_nodes)
        nodes.append(annotator.node(number, visit))
        if visit.step:
            edges[number] = visit.parent, annotator.edge(visit.parent, visit.step, visit.player)
    if not annotator.referee.has_rival:
        rests = annotator.rests(nodes, {parent for parent, _ in edges.values()})
        _mark_dearest_path(nodes, edges, rests, game.maximize)
    links = ((parent, child, data) for child, (parent, data) in edges.items())
    return annotator.filled(nx.DiGraph(), nodes, links)


class Annotator:
    """Gives the nodes and edges of a tree, or of a merged graph, their attributes."""

    def __init__(
        self, game: Game, policy: Policy, root: State, depth: int | None, max_nodes: int
    ) -> None:
        whole_number("max_nodes", max_nodes, least=1)
        if depth is not None:
            whole_number("depth", depth, least=0)
        elif fewest_outcomes(game.split, root) > max_nodes:
            raise too_many(max_nodes)
        require_winnable(policy, root)
        self.referee, self._policy = Referee(game), policy
        self._narrator = Narrator(self.referee)
        self._chances: dict[tuple[int, Move], Mapping[str, Number]] = {}

    def node(self, number: int, visit: Visit) -> Data:
        if number % 1024 == 0:
            runtime.check_deadline(f"{number:,} nodes built")
        for choice in () if visit.is_cut else visit.choices:
            if by_answer := self.referee.chances(visit.state, choice):
                self._chances[number, choice.move] = by_answer
        return _node(self.referee, self._narrator, self._policy, visit)

    def edge(self, parent: int, step: Step, next_player: int) -> Data:
        edge = {"answer": step.answer, "cost": step.cost, "worst": False}
        if self._chances:
            edge["probability"] = self._chances[parent, step.move][step.answer]
        if self.referee.has_rival and next_player == 1:
            edge.update(move=step.move, label=self._narrator.move(step.state, step.move))
        return edge

    def rests(self, nodes: list[Data], parents: set[int]) -> dict[int, Number]:
        """What is still paid after each leaf in which the dearest path may end."""
        ends = {n: (state_of(data), data) for n, data in enumerate(nodes) if n not in parents}
        return dearest_rests(self.referee, self._policy, ends)

    def filled(self, tree: Tree, nodes: list[Data], edges: Iterable[Link]) -> Tree:
        game = self.referee.game
        tree.graph.update(value=nodes[0]["value"], objective=str(game.objective), name=title(game))
        if game.maximize:
            tree.graph["maximize"] = True
        if is_timed(game.cost):
            tree.graph["unit"] = SECONDS
        tree.add_nodes_from(range(len(nodes)))  # with data, networkx takes three times as long
        for data, filled in zip(tree.nodes.values(), nodes, strict=True):
            data.update(filled)
        tree.add_edges_from(edges)
        if self.referee.has_rival:
            tree.graph["stakes"] = stakes_of(self.referee)
            _mark_best_play(tree, played_by(self._policy, 2), game.maximize)
        return tree


def require_winnable(policy: Policy, root: State) -> None:
    if is_infinite(policy.value_of(root)):
        raise Unwinnable(f"The game is lost in {root}, so there is no strategy to show.")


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


def _mark_dearest_path(
    nodes: list[Data], edges: dict[int, tuple[int, Data]], rests: dict[int, Number], gains: bool
) -> None:
    worst = min if gains else max
    number = worst(rests, key=lambda end: add(nodes[end]["paid"], rests[end]), default=0)
    while number:
        number, edge = edges[number]
        edge["worst"] = True


def _mark_best_play(tree: Tree, rival: Policy, gains: bool) -> None:
    """The path of both players' best moves, and of each one's likeliest or else worst answer."""
    node = 0
    while edges := [(end, edge) for _, end, edge in tree.out_edges(node, data=True)]:
        data = tree.nodes[node]
        if data["player"] == 2:
            reply = rival.move(state_of(data))
            edges = [(end, edge) for end, edge in edges if edge["move"] == reply]
        edges.sort(
            key=lambda link: add(link[1]["cost"], tree.nodes[link[0]]["value"]),
            reverse=gains == (data["player"] == 2),
        )
        node, edge = max(edges, key=lambda link: link[1].get("probability", 0))
        edge["worst"] = True


class TooManyNodes(TooLarge):
    """Unlike a method's limit, this one is met by a smaller depth."""


def too_many(most: int) -> TooManyNodes:
    return TooManyNodes(f"The tree has more than {most:,} nodes. Give a depth, or raise max_nodes.")


def state_of(node: Data) -> State:
    return State(node["lo"], node["hi"], node.get("extra"))


def is_cut(tree: Tree) -> bool:
    return any("truncated" in data for _, data in tree.nodes(data=True))
