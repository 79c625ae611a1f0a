"""All that the explorer's script shows, worked out and worded here: it solves nothing."""

import functools
from typing import Any

from minimax.model.amounts import Number, add, is_infinite
from minimax.model.narrator import Narrator
from minimax.model.options import weigh_options
from minimax.model.partition import partition_flaw
from minimax.model.policy import played_by
from minimax.model.referee import Referee
from minimax.model.state import State, size
from minimax.views.diagram import Diagram
from minimax.views.options import some_moves
from minimax.views.profile import why_no_profile
from minimax.views.subject import Subject
from minimax.views.tree import Tree, state_of
from minimax.views.wording import PAID, WIN_SCALE, visible

MOST_NODES, MAX_NODES = 25_000, 200_000  # without a depth, and with one
MOVES_IN_ALL, FEWEST_MOVES, MOST_MOVES = 100_000, 8, 200  # that are listed, and those of one node
MOST_NAMED = 25_000  # positions


def explorer_data(subject: Subject) -> dict[str, Any]:
    """A node is a list, in the order that the script's ``readNodes`` names. Texts are shared."""
    diagram = subject._replace(compact=False).diagram_within(MOST_NODES, MAX_NODES)
    tree, game, root = diagram.tree, subject.game, subject.root
    numbers: dict[str, int] = {}

    def shared(texts: list[str]) -> list[int]:
        return [numbers.setdefault(text, len(numbers)) for text in texts]

    has_secret = not why_no_profile(Referee(game)) and _is_partitioned(tree)
    arrows = {arrow.child: arrow for arrow in diagram.arrows()}
    alternatives = _Alternatives(subject, diagram)
    nodes = []
    for box in diagram.boxes():
        data, arrow = tree.nodes[box.node], arrows.get(box.node)
        count, chosen, listed = alternatives.at(box.node)
        way, paid = arrow.lines if arrow else [], diagram.amount(data["paid"])
        texts = [box.kind.name, paid, f"{count:,}"], box.heading, box.details, way, listed
        node = [arrow.parent if arrow else -1, int(box.is_marked), chosen, *map(shared, texts)]
        if has_secret:
            total = add(data["paid"], data["value"])
            node += [
                *shared([str(data["lo"]), str(data["hi"])]),
                *map(_rough, (data["paid"], total)),
            ]
        nodes.append(node)
    is_named = has_secret and game.labels is not None and size(root) <= MOST_NAMED
    names = [visible(game.label(k)) for k in range(root.lo, root.hi + 1)] if is_named else []
    return {
        "title": diagram.title(),
        "captions": diagram.captions()[: -1 if diagram.is_cut else None]
        + [WIN_SCALE] * diagram.is_for_chances,
        "isCut": diagram.is_cut,
        "hasSecret": has_secret,
        "paidWord": PAID[game.maximize] if Referee(game).has_single_path else "",
        "value": diagram.amount(tree.graph["value"]),
        "names": shared(names),
        "nodes": nodes,
        "texts": list(numbers),
    }


class _Alternatives:
    """The moves of a node and their worths, to whoever moves there."""

    def __init__(self, subject: Subject, diagram: Diagram) -> None:
        self._subject, self._diagram, self._referee = subject, diagram, Referee(subject.game)
        self._narrator = Narrator(self._referee)
        inner = sum(1 for node in diagram.tree if diagram.tree.out_degree(node))
        self._most = min(MOST_MOVES, max(FEWEST_MOVES, MOVES_IN_ALL // max(1, inner)))
        self._value_of = functools.cache(played_by(subject.policy, 2).value_of)
        self._listed = functools.cache(self._list)

    def at(self, node: int) -> tuple[int, int, list[str]]:
        """How many there are, the place of the strategy's own, and names and worths in turn."""
        data = self._diagram.tree.nodes[node]
        if "move" not in data or "truncated" in data:
            return 0, -1, []
        return self._listed(state_of(data), data["move"])

    def _list(self, state: State, chosen: object) -> tuple[int, int, list[str]]:
        moves, count = some_moves(self._referee, state, chosen, self._most, self._most)
        if not self._subject.is_optimal:  # the others' values could take longer than the solving
            moves = [chosen]
        options = list(weigh_options(self._referee, state, moves, self._value_of))
        texts = []
        for move, worth, _ in options:
            name = visible(self._narrator.move(state, move))
            texts += [name, "can't finish" if is_infinite(worth) else self._diagram.amount(worth)]
        count -= len(moves) - len(options)
        return count, [option.move for option in options].index(chosen), texts


def _is_partitioned(tree: Tree) -> bool:
    states = {node: state_of(data) for node, data in tree.nodes(data=True)}
    return not any(
        partition_flaw(states[node], [("", 0, states[child]) for child in tree[node]])
        for node in tree
        if tree[node]
    )


def _rough(number: Number) -> float:
    """Only for placing things."""
    return float(f"{float(max(-1e300, min(1e300, number))):.7g}")
