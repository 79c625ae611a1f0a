"""The attributes of a strategy's networkx tree or merged graph: how they are written, and read."""

import math
from collections.abc import Iterable, Sequence
from itertools import repeat
from typing import TYPE_CHECKING, Any, TypeAlias

from minimax.model.amounts import Number, is_infinite
from minimax.model.definition import Stakes
from minimax.model.objectives.chance import weighted_sum
from minimax.model.policy import played_by
from minimax.model.state import AnyState, Branch, Choice, State
from minimax.model.strategy_graph import NOBODY, StrategyGraph
from minimax.views.back_edges import back_edges
from minimax.views.subject import Subject
from minimax.words.voice import CHANCE, SECONDS

if TYPE_CHECKING:
    import networkx as nx

Tree: TypeAlias = "nx.DiGraph[int]"
Data: TypeAlias = dict[str, Any]
Link: TypeAlias = tuple[int, int, Data]

RETRY, WAY_BACK = "try again", "back to"  # the labels of a leaf that repeats
STUCK, NOTHING_LEFT = "no move", "nothing left"
SURE = 1 + 1e-9  # the value of a sure win, with room for rounding
ORDINALS = {1: "first", 2: "second"}


class Annotator:
    """Gives the attributes. ``paid`` and ``worst`` depend on the path, and are set later."""

    def __init__(self, subject: Subject, graph: StrategyGraph) -> None:
        self._subject, self._graph = subject, graph
        self._rules, self._narrator = subject.rules, subject.narrator

    def node(self, place: int, repeats: bool, is_retry: bool, is_cut: bool) -> Data:
        rules, narrator = self._rules, self._narrator
        (state, player), choices = self._graph.places[place], self._graph.choices(place)
        node, is_followed = self._where(state), player == self._graph.follower
        if player == NOBODY:
            return node | {"value": 0, "label": NOTHING_LEFT}
        if not choices and rules.is_over(state):
            node["value"], (node["label"], note) = rules.final_value(state), narrator.outcome(state)
        else:
            node["value"] = played_by(self._subject.policy, player).value_of(state)
            note = "" if is_retry else narrator.note(state)
            if repeats:
                node.update(label=RETRY if is_retry else WAY_BACK, repeats=True)
            elif is_followed:
                node.update(label=narrator.move(state, choices[0].move), move=choices[0].move)
            else:
                node["label"] = self._whose_turn(player) if choices else STUCK
        if note:
            node["note"] = note
        if rules.has_rival:
            node.update(player=player, value=rules.for_first_player(node["value"], player))
        if is_cut:
            node["truncated"] = True
        elif choices and is_followed and not rules.has_single_path:
            node["cost"] = choices[0].move_cost
        return node

    def _whose_turn(self, player: int) -> str:
        if self._graph.follower == 1:
            return "rival moves"
        return f"{ORDINALS[player]} player moves" if self._rules.has_rival else "any move"

    def edges(self, place: int) -> list[Data]:
        """Those that leave a place, in the order of its successors."""
        rules, (state, player), edges = self._rules, self._graph.places[place], []
        choices, is_whole_game = self._graph.choices(place), self._graph.follower == NOBODY
        ratings = self._ratings(state, player, choices) if is_whole_game and choices else repeat({})
        for choice, rating in zip(choices, ratings, strict=False):
            chances, named = rules.chances(state, choice), {}
            if player != self._graph.follower:
                named = {"move": choice.move, "label": self._narrator.move(state, choice.move)}
            for branch in choice.branches or [Branch("", 0, state)] * is_whole_game:
                cost = branch.cost if rules.has_single_path or not named else choice.move_cost
                edge = {"answer": branch.answer, "cost": rules.for_first_player(cost, player)}
                edge["worst"] = False
                if chances:
                    edge["probability"] = chances[branch.answer]
                if branch.again:
                    edge["again"] = True
                edges.append(edge | named | rating if named else edge)
        return edges

    def _ratings(self, state: AnyState, player: int, choices: Sequence[Choice]) -> list[Data]:
        """Each move's worth, and whether it is best; or if the policy isn't optimal, its own."""
        rules, policy = self._rules, self._subject.policy

        def value_after(branch: Branch) -> Number:
            return played_by(policy, rules.next_player(player, branch)).value_of(branch.after)

        def worth_of(choice: Choice) -> Number:
            worth = rules.worth(state, choice, value_after)
            if is_infinite(worth) or not any(
                rules.is_retry(state, b.after) for b in choice.branches
            ):
                return worth
            # The recurrence repeats such a move until it leaves. In a tree, best play follows it.
            chances = rules.chances(state, choice)
            return weighted_sum(
                chances, {b.answer: rules.total(b, value_after(b)) for b in choice.branches}
            )

        worths = list(map(worth_of, choices))
        if is_infinite(value := played_by(policy, player).value_of(state)):
            are_best = [False] * len(choices)
        elif not self._subject.is_optimal:
            own = played_by(policy, player).move(state)
            are_best = [choice.move == own for choice in choices]
        elif rules.counts_grundy:
            are_best = [worth == 0 or value == 0 for worth in worths]
        else:
            best = (max if rules.maximize else min)(worths)
            are_best = [ties(worth, best) for worth in worths]
        return [
            {"worth": rules.for_first_player(worth, player)} | ({"best": True} if is_best else {})
            for worth, is_best in zip(worths, are_best, strict=True)
        ]

    def whole(self, values: Sequence[Number], costs: Iterable[Number]) -> Data:
        """The attributes of the graph itself, from its nodes' values and its edges' costs."""
        rules = self._rules
        whole: Data = {"value": values[0], "objective": str(rules.objective), "name": rules.title}
        if rules.maximize:
            whole["maximize"] = True
        if self._subject.voice.is_timed:
            whole["unit"] = SECONDS
        elif self._subject.voice.is_chance:
            whole["unit"] = CHANCE
        if rules.has_rival:
            whole["stakes"] = str(self._stakes(values, costs))
        if self._subject.merge:
            whole["merged"] = True
        if self._subject.every_move:
            whole["every_move"] = True
        if self._subject.player == 2:
            whole["player"] = 2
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

    def _stakes(self, values: Iterable[Number], costs: Iterable[Number]) -> Stakes | None:
        """What is played for. A win-or-lose game turns out to keep a score if its tree has costs.

        Outcomes can name costs of their own, which the rules don't declare.
        """
        may_keep_score = self._rules.stakes is Stakes.WIN and not self._rules.value_range
        if may_keep_score and (any(costs) or any(not -SURE <= value <= SURE for value in values)):
            return Stakes.MARGIN
        return self._rules.stakes


def ties(a: Number, b: Number) -> bool:
    """Whether two worths are equal, or floats that only rounding may have set apart."""
    return a == b or (isinstance(a, float) and math.isclose(a, b, rel_tol=1e-12))


def follower_in(tree: Tree) -> int:
    """The player whose nodes have one move each. Below all others, the edges name the moves."""
    return NOBODY if "every_move" in tree.graph else int(tree.graph.get("player", 1))


def maximises(tree: Tree, node: int) -> bool:
    """Whether the player to move wants a high value. Under `LastMoveWins` the first is said to."""
    gains = "maximize" in tree.graph or tree.graph.get("stakes") == Stakes.LAST_MOVE
    return bool(gains == (tree.nodes[node].get("player", 1) == 1))


def moves_below(tree: Tree, node: int) -> list[list[tuple[int, Data]]]:
    """For each move that a node's edges name, its edges with the nodes that they lead to."""
    by_move: dict[object, list[tuple[int, Data]]] = {}
    for _, child, edge in tree.out_edges(node, data=True):
        by_move.setdefault(edge["move"], []).append((child, edge))
    return list(by_move.values())


def state_of(node: Data) -> AnyState:
    return node["state"] if "state" in node else State(node["lo"], node["hi"], node.get("extra"))


def is_cut(tree: Tree) -> bool:
    return any("truncated" in data for _, data in tree.nodes(data=True))


def has_parts(tree: Tree) -> bool:
    """Whether every part is played. A move is then paid at its node, and no path is singled out."""
    is_paid_at_nodes = any("cost" in data for data in tree.nodes.values())
    return tree.graph.get("objective") == "all parts" or is_paid_at_nodes


def has_cycles(tree: Tree) -> bool:
    """Whether play returns to a state in the tree, other than by a retry shown as a leaf."""
    labels = (data["label"] for data in tree.nodes.values() if "repeats" in data)
    return WAY_BACK in labels or bool(back_edges(tree))
