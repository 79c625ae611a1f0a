"""The whole game tree as a textbook draws it: values in the nodes, and the best moves marked."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from minimax.model.amounts import Number
from minimax.model.definition import Stakes
from minimax.views import look
from minimax.views.diagram import Arrow, Box, Diagram, still_possible
from minimax.views.limits import watched
from minimax.views.tree import NOTHING_LEFT, STUCK, Data, Tree, maximises, moves_below
from minimax.words.narrator import GAME_OVER

# By whether a side maximises. Each is the kind for a node that is expanded, and one that is cut.
KINDS = {True: (look.MOVE, look.CUT), False: (look.RIVAL, look.RIVAL_CUT)}
NAMES, SHAPES = {True: "MAX", False: "MIN"}, {True: "triangle", False: "invtriangle"}
LONGEST_IN_A_TRIANGLE = 4  # characters


def diagram_of(
    tree: Tree, compact: bool, style: look.Style = look.PLAIN, is_picture: bool = True
) -> Diagram:
    kind = GameTree if "every_move" in tree.graph else Diagram
    return kind(tree, compact and kind is Diagram, style, is_picture)


class Junction(NamedTuple):
    """A box between a move and its answers, if it has several. The tree has no node for it."""

    parent: int
    answers: list[tuple[int, Data]]


class GameTree(Diagram):
    def __init__(self, tree: Tree, compact: bool, style: look.Style, is_picture: bool) -> None:
        super().__init__(tree, compact, style, is_picture)
        self.marked_path = "the best moves"
        self._moves = {node: moves_below(tree, node) for node in tree}
        # Where some moves have answers all do, so that the two sides keep to their own levels.
        has_answers = any(len(way) > 1 for ways in self._moves.values() for way in ways)
        junctions = (
            Junction(node, answers)
            for node, ways in self._moves.items()
            for answers in ways
            if answers[1:] or (has_answers and answers[0][1]["answer"] != "")
        )
        self._junctions = dict(enumerate(junctions, len(tree)))
        self._number_of = {id(j.answers): number for number, j in self._junctions.items()}

    @cached_property
    def _has_shapes(self) -> bool:
        """Whether the nodes hold so little that they can be triangles."""
        if not self.is_picture or self.is_cut or self.voice.stakes is Stakes.LAST_MOVE:
            return False
        return not any(
            any(self._state_at(node))
            or len(self.voice.amount(data["value"])) > LONGEST_IN_A_TRIANGLE
            for node, data in watched(self.tree.nodes.items())
            if self.tree.out_degree(node)
        )

    def _key(self) -> list[str]:
        voice = self.voice
        if voice.stakes is Stakes.LAST_MOVE:
            first = "Light boxes are the first player's. Each has its Grundy number: 0 loses."
        else:
            values = "as the first player sees them" if self.has_rival else voice.what_is_left
            first = f"{self._sides()}. Values are {values}."
        second = "Heavy arrows are the best moves."
        if self._junctions and self.has_chances:
            second += " An oval is a move's mean over its answers."
        if "cutoffs" in self.tree.graph:
            second += " Alpha-beta, from left to right, never looks at what is grey."
        return [first, second]

    def _sides(self) -> str:
        def side(is_max: bool) -> str:
            shape = f" ({'upward' if is_max else 'downward'} triangles)" if self._has_shapes else ""
            return NAMES[is_max] + shape

        is_max = maximises(self.tree, 0)
        if self.has_rival:
            return f"The first player is {side(is_max)}, and the second {side(not is_max)}"
        answers = f", and {side(not is_max)} the answer" * (
            bool(self._junctions) and self._has_adversary
        )
        return f"{side(is_max)} picks the move{answers}"

    @property
    def _has_adversary(self) -> bool:
        return self.tree.graph["objective"] in ("worst", "win or lose")

    def boxes(self) -> Iterator[Box]:
        return map(self.box, watched([*self.tree, *self._junctions]))

    def rows(self) -> list[list[Box]]:
        if "merged" in self.tree.graph:
            return super().rows()
        return [[self.box(node) for node in self.tree if not self._moves[node]]]

    def box(self, node: int) -> Box:
        junction = self._junctions.get(node)
        data = junction.answers[0][1] if junction else self.tree.nodes[node]
        if junction and self._has_adversary:
            box = self._side(
                node, not maximises(self.tree, junction.parent), data["worth"], is_cut=False
            )
        elif junction:
            box = Box(node, look.CHANCE, [self.voice.amount(data["worth"])], [], False, [])
        elif self.is_outcome(node):
            box = self._leaf(node, data)
        else:
            span, notes, rows = self._state_at(node)
            box = self._side(node, maximises(self.tree, node), data["value"], "truncated" in data)
            box = box._replace(details=span + notes, board=rows)
        return box._replace(kind=look.greyed(box.kind)) if "pruned" in data else box

    def _leaf(self, node: int, data: Data) -> Box:
        label, (span, notes, rows) = data["label"], self._state_at(node)
        words = f"ends in {label}" if label == still_possible(data) else label
        details = [] if label == GAME_OVER else self.lines_of(words)
        if label == NOTHING_LEFT:  # its state is that of the move
            return Box(node, look.OUTCOME, ["0"], details, False, [])
        details += span + notes if "repeats" in data or label == STUCK else notes
        return Box(node, look.OUTCOME, [self.voice.amount(data["value"])], details, False, rows)

    def _side(self, node: int, is_max: bool, value: Number, is_cut: bool) -> Box:
        kind, text = KINDS[is_max][is_cut], self.voice.amount(value)
        if self._has_shapes:
            kind = kind._replace(shape=SHAPES[is_max])
        elif self.voice.stakes is not Stakes.LAST_MOVE:
            text = f"{NAMES[is_max]} {text}"
        return Box(node, kind, [text], [], False, [])

    def arrows(self) -> Iterator[Arrow]:
        for node, ways in watched(self._moves.items()):
            for answers in ways:
                child, edge = answers[0]
                is_best = "best" in edge and "pruned" not in edge
                if (junction := self._number_of.get(id(answers))) is None:
                    yield self._arrow(node, child, edge, is_best)
                    continue
                # The answers pay for a move, unless they are parts, which share one payment.
                cost = edge["cost"] if self._has_parts else 0
                move = {k: edge[k] for k in edge.keys() - {"probability"}} | {"answer": ""}
                yield self._arrow(node, junction, move | {"cost": cost}, is_best)
                for child, edge in answers:
                    answer = edge | {"label": ""} | ({"cost": 0} if self._has_parts else {})
                    yield self._arrow(junction, child, answer, False)._replace(
                        is_back_edge=(node, child) in self._back_edges
                    )

    def _arrow(self, parent: int, child: int, edge: Data, is_best: bool) -> Arrow:
        is_back_edge = (parent, child) in self._back_edges
        return Arrow(parent, child, self._lines(edge), is_best, None, edge, is_back_edge)
