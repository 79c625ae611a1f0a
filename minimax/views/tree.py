"""A policy as a networkx tree."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar

from minimax import clock, resources
from minimax.errors import TooLarge, Unwinnable, whole_number
from minimax.model.amounts import Number, add, is_infinite
from minimax.model.definition import Stakes
from minimax.model.policy import Policy, Visit, played_by, tree_size, walk
from minimax.model.price import is_timed
from minimax.model.recurrence import name_state
from minimax.model.rules import Rules
from minimax.model.split import fewest_outcomes
from minimax.model.state import Answer, AnyState, Move, State, size
from minimax.views.back_edges import ways_back
from minimax.views.dearest import dearest_rests
from minimax.words.narrator import Narrator
from minimax.words.voice import SECONDS

if TYPE_CHECKING:
    import networkx as nx

T = TypeVar("T")
Tree: TypeAlias = "nx.DiGraph[int]"
Data: TypeAlias = dict[str, Any]
Link: TypeAlias = tuple[int, int, Data]

MAX_NODES = 5_000_000
RETRY, WAY_BACK = "try again", "back to"  # the labels of a leaf that repeats
TOO_MANY_NODES = (
    "The tree has more than {:,} nodes. Give a depth, or take the view graph, which shows each "
    "state once; or in Python, give to_networkx a larger max_nodes."
)
# What networkx takes for a node and its edge, whatever they hold. This only refuses a hopeless tree
# at once. The memory that a tree really takes is measured as it grows.
LEAST_BYTES_A_NODE = 800
FEW_NODES = 100_000  # so few that they need not be counted first


@resources.collector_paused()
def build_tree(
    rules: Rules,
    policy: Policy,
    root: AnyState,
    depth: int | None = None,
    max_nodes: int = MAX_NODES,
    repeats_at: Callable[[Visit], bool] | None = None,
) -> Tree:
    """The tree of play from ``root``: nodes in preorder, children from low to high."""
    import networkx as nx

    annotator = Annotator(rules, policy, root, depth, max_nodes)
    if repeats_at is None:  # a caller that passes repeats_at has counted the nodes already
        require_room(_count_nodes(annotator.rules, policy, root, depth, max_nodes), max_nodes)
    nodes: list[Data] = []
    edges: dict[int, tuple[int, Data]] = {}
    for visit in walk(annotator.rules, policy.move, root, depth=depth, repeats_at=repeats_at):
        nodes.append(annotator.node(visit))
        if visit.step:
            edges[visit.number] = visit.parent, annotator.edge(visit, nodes[visit.parent])
    if not annotator.rules.has_rival:
        rests = annotator.rests(nodes, {parent for parent, _ in edges.values()})
        _mark_dearest_path(nodes, edges, rests, rules.maximize)
    links = ((parent, child, data) for child, (parent, data) in edges.items())
    return annotator.filled(nx.DiGraph(), nodes, links)


def _count_nodes(rules: Rules, policy: Policy, root: AnyState, depth: int | None, most: int) -> int:
    """The number of nodes, or an estimate that is on the same side of ``most``."""
    if search := rules.line_search:
        # Each outcome holds a position of its own, and nearly every move has two answers or three.
        if 3 * size(root) <= most and (depth is None or size(root) < FEW_NODES):
            return 2 * size(root)
        if depth is None and (leaves := fewest_outcomes(search, root)) > most:
            return leaves
    return tree_size(rules, policy.move, root, depth, most)


def require_room(nodes: int, max_nodes: int) -> None:
    if nodes > max_nodes:
        raise TooLarge(TOO_MANY_NODES.format(max_nodes))
    if nodes > FEW_NODES and nodes * LEAST_BYTES_A_NODE > resources.spare_memory():
        raise TooLarge(f"The tree has {nodes:,} nodes or more, too many for memory. Give a depth.")


def watched(items: Iterable[T]) -> Iterator[T]:
    """The items, with a look at the limits on time and memory before each."""
    for item in items:
        clock.check_deadline()
        yield item


class Annotator:
    """Gives the nodes and edges of a tree, or of a merged graph, their attributes."""

    def __init__(
        self, rules: Rules, policy: Policy, root: AnyState, depth: int | None, max_nodes: int
    ) -> None:
        whole_number("max_nodes", max_nodes, least=1)
        if depth is not None:
            whole_number("depth", depth, least=0)
        require_winnable(policy, root)
        self.rules, self._policy = rules, policy
        self._narrator = Narrator(self.rules)
        self._chances: dict[tuple[int, Move], Mapping[Answer, Number]] = {}

    def node(self, visit: Visit) -> Data:
        clock.check_deadline(None if visit.number % 1024 else f"{visit.number:,} nodes built")
        for choice in () if visit.is_cut else visit.choices:
            if by_answer := self.rules.chances(visit.state, choice):
                self._chances[visit.number, choice.move] = by_answer
        return _node(self.rules, self._narrator, self._policy, visit)

    def edge(self, visit: Visit, parent: Data) -> Data:
        """The edge by which a visit was reached."""
        assert visit.step
        state, move, answer, cost = visit.step
        edge = {"answer": answer, "cost": cost, "worst": False}
        if self._chances:
            edge["probability"] = self._chances[visit.parent, move][answer]
        if parent.get("player") == visit.player:
            edge["again"] = True
        if parent.get("player") == 2:
            edge.update(move=move, label=self._narrator.move(state, move))
        return edge

    def rests(self, nodes: list[Data], parents: set[int]) -> dict[int, Number]:
        """What is still paid after each leaf in which the dearest path may end."""
        ends = {n: (state_of(data), data) for n, data in enumerate(nodes) if n not in parents}
        return dearest_rests(self.rules, self._policy, ends)

    def filled(self, tree: Tree, nodes: list[Data], edges: Iterable[Link]) -> Tree:
        rules = self.rules
        tree.graph.update(value=nodes[0]["value"], objective=str(rules.objective), name=rules.title)
        if rules.maximize:
            tree.graph["maximize"] = True
        if is_timed(rules.cost):
            tree.graph["unit"] = SECONDS
        tree.add_nodes_from(range(len(nodes)))  # with data, networkx takes three times as long
        for data, filled in watched(zip(tree.nodes.values(), nodes, strict=True)):
            data.update(filled)
        tree.add_edges_from(watched(edges))
        if self.rules.has_rival:
            tree.graph["stakes"] = str(_stakes_in(tree, self.rules))
            _mark_best_play(tree, played_by(self._policy, 2), rules.maximize)
        return tree


def _stakes_in(tree: Tree, rules: Rules) -> Stakes | None:
    """What is played for. A win-or-lose game turns out to keep a score if its tree has costs.

    Outcomes can name costs of their own, which the game's kind doesn't show.
    """
    if rules.stakes is Stakes.WIN and not rules.value_range:
        has_costs = any(edge["cost"] for *_, edge in tree.edges(data=True))
        if has_costs or any(abs(data["value"]) > 1 + 1e-9 for data in tree.nodes.values()):
            return Stakes.MARGIN
    return rules.stakes


def require_winnable(policy: Policy, root: AnyState) -> None:
    if is_infinite(policy.value_of(root)):
        raise Unwinnable(
            f"The game is lost in {name_state(root)}, so there is no strategy to show."
        )


def _node(rules: Rules, narrator: Narrator, policy: Policy, visit: Visit) -> Data:
    state, player = visit.state, visit.player
    node: Data = {
        "state": frozenset(state) if rules.form.has_tests else state,
        "paid": visit.paid,
    }
    if rules.form.has_split:
        node = {"lo": state.lo, "hi": state.hi, "paid": visit.paid}
        if state.extra is not None:
            node["extra"] = state.extra
        if not narrator.has_plain_spans:
            node["possible"] = narrator.span(state)
    if visit.step and visit.repeats:
        is_retry = rules.is_retry(visit.step.state, state)
        node["value"] = played_by(policy, player).value_of(state)
        node["label"], note = (RETRY, "") if is_retry else (WAY_BACK, narrator.note(state))
        node["repeats"] = True
    elif not visit.choices:
        node["value"], (node["label"], note) = rules.final_value(state), narrator.outcome(state)
    elif player == 1:
        node["value"], move = policy.value_of(state), visit.choices[0].move
        node["label"], node["move"], note = narrator.move(state, move), move, narrator.note(state)
    else:
        node["value"], note = played_by(policy, 2).value_of(state), narrator.note(state)
        node["label"] = "rival moves"
    if note:
        node["note"] = note
    if rules.has_rival:
        node.update(player=player, value=rules.for_first_player(node["value"], player))
    if visit.is_cut:
        node["truncated"] = True
    elif visit.choices and not rules.has_single_path:
        node["cost"] = visit.choices[0].move_cost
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
    """Mark the path on which both players move best.

    After a move, it goes to the likeliest node, or else to the worst for the player who moved.
    """
    node, passed = 0, set()
    while node not in passed and tree.out_degree(node):
        passed.add(node)
        edges = [(end, edge) for _, end, edge in tree.out_edges(node, data=True)]
        data = tree.nodes[node]
        if data["player"] == 2:
            reply = rival.move(state_of(data))
            edges = [(end, edge) for end, edge in edges if edge["move"] == reply]
        edges.sort(
            key=lambda link: add(link[1]["cost"], tree.nodes[link[0]]["value"]),
            reverse=gains == (data["player"] == 2),
        )
        chance_of: dict[int, Number] = {}  # in a merged graph, several answers may lead to one node
        for end, edge in edges:
            chance_of[end] = chance_of.get(end, 0) + edge.get("probability", 0)
        node, edge = max(edges, key=lambda link: chance_of[link[0]])
        edge["worst"] = True


def state_of(node: Data) -> AnyState:
    return node["state"] if "state" in node else State(node["lo"], node["hi"], node.get("extra"))


def is_cut(tree: Tree) -> bool:
    return any("truncated" in data for _, data in tree.nodes(data=True))


def has_cycles(tree: Tree) -> bool:
    """Whether play returns to a state in the tree, other than by a retry shown as a leaf."""
    labels = (data["label"] for data in tree.nodes.values() if "repeats" in data)
    return WAY_BACK in labels or bool(ways_back(tree))
