"""The whole game as a tree, with an equilibrium's chances on its moves.

A node is a player's decision, a roll of dice or an end. Moves that are made at once become two
levels, in the second of which the nodes form one information set.
"""

import functools
from collections.abc import Hashable, Iterator
from typing import Any, NamedTuple, cast

from minimax import clock, resources
from minimax.errors import whole_number
from minimax.model.amounts import Number, add, is_infinite
from minimax.model.both import Both, half_of
from minimax.model.mixed import OpenPolicy
from minimax.model.state import AnyState, Branch, Choice, Move
from minimax.model.ties import worst_branch
from minimax.views.limits import require_room
from minimax.views.mixed.shown import Shown
from minimax.views.tree import Data, Tree
from minimax.words.lines import visible

DECISION, CHANCE, END = "decision", "chance", "end"
MOST_CACHED = 10_000  # states whose moves and chances are kept, since a tree may show each often


class _Point(NamedTuple):
    """Where play stands. ``half`` holds the mover's part of a `Both`, once that is chosen."""

    state: AnyState
    mover: int
    paid: Number
    half: tuple[Move] | None = None
    made: Choice | None = None  # the move whose answer is still to come


@resources.collector_paused()
def build_tree(shown: Shown, depth: int | None, max_nodes: int) -> Tree:
    """Numbered in preorder."""
    import networkx as nx

    if depth is not None:
        whole_number("depth", depth, least=0)
    tree: Tree = nx.DiGraph(name=shown.rules.title, value=shown.policy.value)
    expander, sets = _Expander(shown), dict[Hashable, int]()
    waiting: list[tuple[_Point, int, Data, int]] = [(_Point(shown.rules.start, 1, 0), -1, {}, 0)]
    while waiting:
        point, parent, edge, level = waiting.pop()
        node, (data, below) = len(tree), expander.expand(point)
        if data["kind"] == DECISION:
            name: Hashable = ("below", parent) if point.half else node
            if shown.rules.sees and below[1:]:
                name = data["player"], data["seen"]
            data["information_set"] = sets.setdefault(name, len(sets))
        if below and level == depth:
            data["truncated"], below = True, []
        tree.add_node(node, **data)
        if node:
            tree.add_edge(parent, node, **edge)
        waiting += ((after, node, own, level + 1) for own, after in reversed(below))
        if (count := len(tree) + len(waiting)) > max_nodes:
            require_room(count, max_nodes)
        clock.check_deadline(None if node % 1024 else f"{node:,} nodes built")
    return tree


class _Expander:
    def __init__(self, shown: Shown) -> None:
        self._shown, self._rules = shown, shown.rules
        self._choices = functools.lru_cache(MOST_CACHED)(shown.rules.every_choice)
        self._chances = functools.lru_cache(MOST_CACHED)(shown.policy.chances_in)
        self._zero, self._one = (type(shown.policy.value)(number) for number in (0, 1))

    def expand(self, point: _Point) -> tuple[Data, list[tuple[Data, _Point]]]:
        """A node's attributes; and for each edge from it, those of the edge and where it leads."""
        rules, state = self._rules, point.state
        data: Data = {"state": state, "paid": point.paid}
        choices = {} if point.made else self._choices(state)
        if len(choices) == 1 and self._is_a_roll(only := next(iter(choices.values()))):
            point = point._replace(made=only)  # a deal is no decision
        if point.made:
            return self._answers(point, point.made, data)
        if not choices:
            final = rules.final_value(state) if rules.is_over(state) else rules.lost
            total = add(point.paid, rules.for_first_player(final, point.mover))
            label = self._shown.narrator.note(state)
            return data | {"kind": END, "label": label, "value": total}, []
        return self._decision(point, choices, data)

    def _is_a_roll(self, choice: Choice) -> bool:
        first, *others = choice.branches
        return bool(others) or (self._rules.rolls_dice and first.answer != "")

    def _decision(
        self, point: _Point, choices: dict[Move, Choice], data: Data
    ) -> tuple[Data, list[tuple[Data, _Point]]]:
        shown, state, is_mover = self._shown, point.state, point.half is None
        player = point.mover if is_mover else 3 - point.mover
        # sees is not asked where there is no choice, and such a node is alone in its set.
        seen = self._rules.seen_in(state) if len(choices) > 1 else None
        label = shown.seen(seen, state) if len(choices) > 1 else ""
        data |= {"kind": DECISION, "player": player, "seen": seen, "label": label}
        is_lost = not self._rules.sees and is_infinite(self._open.value_of(state))
        chances, below = {} if is_lost else self._chances(state, point.mover, player), []
        for move in dict.fromkeys(half_of(whole, is_mover) for whole in choices):
            edge = {"move": move, "label": shown.move(state, move), "cost": 0}
            edge["probability"] = chances.get(move, self._zero)
            whole = Both(*point.half, move) if point.half else move
            if whole not in choices:
                below.append((edge, point._replace(half=(move,))))
            elif len(branches := list(choices[whole].branches)) > 1:
                below.append((edge, point._replace(half=None, made=choices[whole])))
            else:
                below.append(self._along(point, branches[0], edge))
        return data, below

    def _answers(
        self, point: _Point, made: Choice, data: Data
    ) -> tuple[Data, list[tuple[Data, _Point]]]:
        rules, state = self._rules, point.state
        chances: Any = rules.chances(state, made)
        data |= {"kind": CHANCE, "label": self._shown.move(state, made.move)}
        if not chances:  # the rival or an adversary picks the answer
            worst = worst_branch(rules, made, lambda branch: self._open.value_of(branch.after))
            chances = {worst.answer: self._one}
            data |= {"kind": DECISION, "player": 3 - point.mover, "seen": state}
        edges = []
        for branch in made.branches:
            label = visible(self._shown.narrator.answer(state, made.move, branch.answer))
            chance = chances.get(branch.answer, self._zero)
            edge = {"answer": branch.answer, "label": label, "probability": chance}
            edges.append(self._along(point, branch, edge))
        return data, edges

    def _along(self, point: _Point, branch: Branch, edge: Data) -> tuple[Data, _Point]:
        cost = self._rules.for_first_player(branch.cost, point.mover)
        mover = self._rules.next_player(point.mover, branch)
        return edge | {"cost": cost}, _Point(branch.after, mover, add(point.paid, cost))

    @property
    def _open(self) -> OpenPolicy:
        return cast(OpenPolicy, self._shown.policy)


def information_sets(tree: Tree) -> Iterator[list[int]]:
    """The nodes of each set that has several."""
    by_set: dict[int, list[int]] = {}
    for node, data in tree.nodes.items():
        if "information_set" in data:
            by_set.setdefault(data["information_set"], []).append(node)
    return (nodes for nodes in by_set.values() if nodes[1:])
