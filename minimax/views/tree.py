"""The attributes of a strategy's networkx tree or merged graph: how they are written, and read."""

from typing import TYPE_CHECKING, Any, TypeAlias

from minimax.model.definition import Stakes
from minimax.model.policy import played_by
from minimax.model.state import AnyState, State
from minimax.model.strategy_graph import StrategyGraph
from minimax.views.back_edges import back_edges
from minimax.views.subject import Subject
from minimax.words.voice import SECONDS

if TYPE_CHECKING:
    import networkx as nx

Tree: TypeAlias = "nx.DiGraph[int]"
Data: TypeAlias = dict[str, Any]
Link: TypeAlias = tuple[int, int, Data]

RETRY, WAY_BACK = "try again", "back to"  # the labels of a leaf that repeats


class Annotator:
    """Gives the attributes. ``paid`` and ``worst`` depend on the path, and are set later."""

    def __init__(self, subject: Subject, graph: StrategyGraph) -> None:
        self._subject, self._graph = subject, graph
        self._rules, self._narrator = subject.rules, subject.narrator

    def node(self, place: int, repeats: bool, is_retry: bool, is_cut: bool) -> Data:
        rules, narrator = self._rules, self._narrator
        (state, player), choices = self._graph.places[place], self._graph.choices(place)
        node = self._where(state)
        if not choices:
            node["value"], (node["label"], note) = rules.final_value(state), narrator.outcome(state)
        else:
            node["value"] = played_by(self._subject.policy, player).value_of(state)
            note = "" if is_retry else narrator.note(state)
            if repeats:
                node.update(label=RETRY if is_retry else WAY_BACK, repeats=True)
            elif player == 1:
                node.update(label=narrator.move(state, choices[0].move), move=choices[0].move)
            else:
                node["label"] = "rival moves"
        if note:
            node["note"] = note
        if rules.has_rival:
            node.update(player=player, value=rules.for_first_player(node["value"], player))
        if is_cut:
            node["truncated"] = True
        elif choices and not rules.has_single_path:
            node["cost"] = choices[0].move_cost
        return node

    def edges(self, place: int) -> list[Data]:
        """Those that leave a place, in the order of its successors."""
        rules, (state, player), edges = self._rules, self._graph.places[place], []
        for choice in self._graph.choices(place):
            chances = rules.chances(state, choice)
            for branch in choice.branches:
                cost = rules.for_first_player(branch.cost, player)
                edge = {"answer": branch.answer, "cost": cost, "worst": False}
                if chances:
                    edge["probability"] = chances[branch.answer]
                if branch.again:
                    edge["again"] = True
                if player == 2:
                    edge.update(move=choice.move, label=self._narrator.move(state, choice.move))
                edges.append(edge)
        return edges

    def whole(self, tree: Tree) -> Data:
        """The attributes of the graph itself, once it has its nodes and edges."""
        rules, value = self._rules, tree.nodes[0]["value"]
        whole = {"value": value, "objective": str(rules.objective), "name": rules.title}
        if rules.maximize:
            whole["maximize"] = True
        if self._subject.voice.is_timed:
            whole["unit"] = SECONDS
        if rules.has_rival:
            whole["stakes"] = str(self._stakes_in(tree))
        if self._subject.merge:
            whole["merged"] = True
        return whole

    def _where(self, state: AnyState) -> Data:
        form, paid = self._rules.form, {} if self._subject.merge else {"paid": 0}
        if not form.has_split:
            return {"state": frozenset(state) if form.has_tests else state, **paid}
        node = {"lo": state.lo, "hi": state.hi, **paid}
        if state.extra is not None:
            node["extra"] = state.extra
        node["possible"] = self._narrator.span(state)
        return node

    def _stakes_in(self, tree: Tree) -> Stakes | None:
        """What is played for. A win-or-lose game turns out to keep a score if its tree has costs.

        Outcomes can name costs of their own, which the rules don't declare.
        """
        if self._rules.stakes is Stakes.WIN and not self._rules.value_range:
            has_costs = any(edge["cost"] for *_, edge in tree.edges(data=True))
            if has_costs or any(abs(data["value"]) > 1 + 1e-9 for data in tree.nodes.values()):
                return Stakes.MARGIN
        return self._rules.stakes


def state_of(node: Data) -> AnyState:
    return node["state"] if "state" in node else State(node["lo"], node["hi"], node.get("extra"))


def is_cut(tree: Tree) -> bool:
    return any("truncated" in data for _, data in tree.nodes(data=True))


def has_cycles(tree: Tree) -> bool:
    """Whether play returns to a state in the tree, other than by a retry shown as a leaf."""
    labels = (data["label"] for data in tree.nodes.values() if "repeats" in data)
    return WAY_BACK in labels or bool(back_edges(tree))
