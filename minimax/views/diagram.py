"""The boxes, arrows and captions of a picture, read from the tree and shared by all formats."""

import operator
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from minimax.model.amounts import Number, add
from minimax.model.definition import Stakes
from minimax.model.labels import join_ends, text_of
from minimax.splits.higher_lower import HIT
from minimax.views import look
from minimax.views.back_edges import back_edges, top_down
from minimax.views.limits import watched
from minimax.views.tree import (
    ORDINALS,
    WAY_BACK,
    Data,
    Link,
    Tree,
    follower_in,
    has_cycles,
    has_parts,
    is_cut,
)
from minimax.words.lines import LINE_WIDTH, board, visible, wrap
from minimax.words.numbers import percent
from minimax.words.voice import EITHER_WINS, Voice

HEADING_WIDTH = 24
BEST_PLAY = "the rival's best play"
WIDTHS = "Likelier paths are wider."


class Box(NamedTuple):
    node: int
    kind: look.Kind
    heading: list[str]
    details: list[str]
    is_marked: bool  # whether it is on the marked path, such as the costliest path
    board: list[str]  # a description of several lines, to be set in a monospace font


class Arrow(NamedTuple):
    parent: int
    child: int
    lines: list[str]
    is_marked: bool
    chance: float | None  # the probability that play from the root takes this arrow
    data: Data
    is_back_edge: bool  # whether it closes a cycle of a merged graph

    @property
    def is_pruned(self) -> bool:
        return "pruned" in self.data


def still_possible(node: Data) -> str:
    """What is still possible at a node, such as its interval, in words; empty if unknown.

    A tree stored by an earlier release has no ``possible`` where that is just the two ends.
    """
    if "possible" in node or "lo" not in node:
        return str(node.get("possible", ""))
    lo, hi = str(node["lo"]), str(node["hi"])
    return lo if lo == hi else join_ends(lo, hi)


class Diagram:
    def __init__(
        self, tree: Tree, compact: bool, style: look.Style = look.PLAIN, is_picture: bool = True
    ) -> None:
        """Only in a picture are texts wrapped."""
        self.tree, self.style, self.is_picture = tree, style, is_picture
        self.follower = follower_in(tree)
        self.has_chances = any("probability" in edge for *_, edge in tree.out_edges(0, data=True))
        self.voice = voice = Voice.of_tree(tree.graph, self.has_chances)
        self._has_parts = has_parts(tree)
        self._is_merged = bool(tree.graph.get("merged"))
        self.has_rival = bool(voice.stakes)
        self.is_cut = is_cut(tree)
        self.has_retries = any("repeats" in data for data in tree.nodes.values())
        self.marked_path = BEST_PLAY if self.has_rival else f"the {voice.costliest} path"
        if self.follower != 1:
            self.marked_path = "the line of best play"
        if self.has_rival and self.has_chances:
            self.marked_path += ", with the likeliest answers"
        self._back_edges = back_edges(tree)
        self.has_cycles = has_cycles(tree)
        if (self.has_cycles or self.has_retries) and not self.has_rival:
            self.marked_path += " that never goes back" if self.has_cycles else " without a retry"
        self._folded = self._hits() if compact and not self.has_rival else {}
        edges = () if self._has_parts else tree.edges(data=True)
        self._marked = {node for *ends, edge in edges if edge["worst"] for node in ends}

    def title(self) -> str:
        name, value = self.tree.graph.get("name", "Strategy"), self.tree.graph["value"]
        title = self.voice.title(name, value, is_over=self.is_outcome(0), player=self.follower)
        return self.style.title_or(title)

    def lines_of(self, text: str, width: int = LINE_WIDTH) -> list[str]:
        return wrap(text, width) if self.is_picture else list(map(visible, text.split("\n")))

    def captions(self) -> list[str]:
        lines = self._key() if self.tree.number_of_edges() else []
        if self._back_edges:
            lines.append("A dashed arrow leads back, so that play may go round.")
        if self.is_cut:
            lines.append(f"Play goes on below the dashed boxes: {self.how_to_see_more()}.")
        return self.style.captions_or(lines)

    def how_to_see_more(self) -> str:
        has_steps = self.follower and not self._has_parts
        return f"give a larger depth to see more{', or take the view steps' if has_steps else ''}"

    def _key(self) -> list[str]:
        if self.has_rival:
            edges = (edge for *_, edge in self.tree.edges(data=True))
            amounts = (
                " Amounts are the first player's." if any(edge["cost"] for edge in edges) else ""
            )
            return [
                f"A light box has the {ORDINALS[self.follower]} player's move in bold, then the "
                "state. Arrows from dark ones show all replies.",
                self._line_key() + amounts,
            ]
        return list(filter(None, [self._box_key(), self._line_key()]))

    def _box_key(self) -> str:
        has_span = bool(still_possible(self.tree.nodes[0]))
        where = "what is still possible" if has_span else "where the game stands"
        return f"A box has the move in bold, then {where}, and {self.voice.what_is_left}."

    def _line_key(self) -> str:
        """The caption for the lines. Where chance picks the answers, width shows probability."""
        if not self.has_chances:
            return f"The heavy line is {self.marked_path}." if self._marked else ""
        return f"{WIDTHS} Heavy borders mark {self.marked_path}." if self._marked else WIDTHS

    def boxes(self) -> Iterator[Box]:
        return (self.box(node) for node in watched(self.tree) if node not in self._folded)

    def rows(self) -> list[list[Box]]:
        """Boxes that stand side by side: each level of a merged graph, or the leaves of a tree."""
        boxes = {box.node: box for box in self.boxes()}
        if not self._is_merged:
            return [
                [box for node, box in boxes.items() if boxes.keys().isdisjoint(self.tree[node])]
            ]
        levels = top_down(self.tree, self._back_edges)
        return [[boxes[node] for node in level if node in boxes] for level in levels]

    def _state_at(self, node: int) -> tuple[list[str], list[str], list[str]]:
        """The lines for its interval, for its note, and for its board."""
        data = self.tree.nodes[node]
        note, possible = data.get("note", ""), still_possible(data)
        rows = board(note) if "\n" in note else []
        is_bare = "state" in data and isinstance(data["state"], Number | tuple)
        if self.is_picture and is_bare and note == text_of(data["state"]):
            note = f"state {note}"
        notes = self.lines_of(note) if note and not rows else []
        return self.lines_of(possible) if possible else [], notes, rows

    def box(self, node: int) -> Box:
        data, is_marked = self.tree.nodes[node], node in self._marked
        heading = self.lines_of(data["label"], HEADING_WIDTH)
        span, notes, rows = self._state_at(node)
        details = span + notes
        # Where a move and a state are bare numbers, only words can tell which is which.
        is_bare = "move" in data and not any(map(str.isalpha, data["label"]))
        if self.is_picture and is_bare and "state" in data:
            heading = self.lines_of(f"move {data['label']}", HEADING_WIDTH)
        if self.is_outcome(node):
            shown = details if "repeats" in data and data["label"] == WAY_BACK else notes
            return Box(node, look.OUTCOME, heading, shown + self._total(node), is_marked, rows)
        if self.has_rival:
            kinds = (look.MOVE, look.CUT) if self._is_light(data) else (look.RIVAL, look.RIVAL_CUT)
            kind = kinds["truncated" in data]
            return Box(node, kind, heading, details + self._total(node), is_marked, rows)
        if "cost" in data:
            details.append(f"{self.voice.costs} {self.voice.amount(data['cost'])}")
        details.append(self._left(node))
        for child in filter(self._folded.__contains__, self.tree[node]):
            totals = self._total(child)
            details += [f"if {visible(text_of(self._folded[child]))}: {total}" for total in totals]
        is_sure = not any(
            "probability" in edge for *_, edge in self.tree.out_edges(node, data=True)
        )
        kind = look.COSTLIEST if is_marked and is_sure else look.MOVE
        return Box(
            node, look.CUT if data.get("truncated") else kind, heading, details, is_marked, rows
        )

    def _is_light(self, node: Data) -> bool:
        return bool(node["player"] == (self.follower or 1))

    def arrows(self) -> Iterator[Arrow]:
        """The arrows to draw. Those that leave one box are ordered from low to high."""
        reached = self._reached()
        for parent, child, data in watched(self._edges()):
            if child not in self._folded:
                chance = reached[parent] * float(data["probability"]) if reached else None
                is_marked = data["worst"] and not self._has_parts
                is_back_edge = (parent, child) in self._back_edges
                yield Arrow(parent, child, self._lines(data), is_marked, chance, data, is_back_edge)

    def _edges(self) -> Iterator[Link]:
        """The edges. Answers to one move that cost the same and lead to the same box are joined."""
        if not self.tree.is_multigraph():
            return iter(self.tree.edges(data=True))
        joined: dict[tuple[int, int, object, Number], Data] = {}
        for parent, child, data in self.tree.edges(data=True):
            if earlier := joined.get(alike := (parent, child, data.get("move"), data["cost"])):
                earlier["answer"] = f"{text_of(earlier['answer'])}, {text_of(data['answer'])}"
                earlier["worst"] |= data["worst"]
                if "probability" in data:
                    earlier["probability"] += data["probability"]
            else:
                joined[alike] = dict(data)
        return ((parent, child, data) for (parent, child, _, _), data in joined.items())

    def _reached(self) -> dict[int, float]:
        """The probability that play reaches each node without going back.

        In a game of two players, the rival is taken to choose the moves that lead to the node.
        """
        if not self.has_chances:
            return {}
        reached = dict.fromkeys(self.tree, 0.0) | {0: 1.0}
        join = max if self.has_rival else operator.add
        for level in top_down(self.tree, self._back_edges):
            chances: dict[tuple[int, int, object], float] = defaultdict(float)
            for node, child, edge in self.tree.out_edges(level, data=True):
                chances[node, child, edge.get("move")] += float(edge["probability"])
            for (node, child, _), chance in chances.items():
                if (node, child) not in self._back_edges:
                    reached[child] = join(reached[child], reached[node] * chance)
        return reached

    def _lines(self, edge: Data) -> list[str]:
        words = edge.get("label"), text_of(edge["answer"])
        lines = [line for text in filter(None, words) for line in self.lines_of(text)]
        figures = [self.voice.signed(edge["cost"])] if edge["cost"] else []
        is_certain = edge.get("probability") == 1 and edge["answer"] == ""
        if "probability" in edge and not is_certain:
            figures.append(percent(edge["probability"]))
        return [*lines, " · ".join(figures)] if figures else lines

    def _total(self, node: int) -> list[str]:
        """The text for a node's total, or for who wins from there.

        A node of a merged graph doesn't know what was paid on the way, so it shows only its value.
        """
        data = self.tree.nodes[node]
        if self.has_rival and not (self._is_merged and self.voice.stakes is Stakes.MARGIN):
            return [self._outlook(node)]
        if self.has_rival and not self.is_outcome(node):
            return [f"{self.voice.signed(data['value'])} from here{self.voice.qualifier}"]
        if "repeats" in data:
            return [self._left(node)]
        if self.voice.is_chance:
            return ["success" if data["value"] else "failure"]
        if self._has_parts or self._is_merged:
            return [self.voice.signed(data["value"])] if data["value"] else []
        return [f"{self.voice.paid} {self.voice.amount(add(data['paid'], data['value']))}"]

    def _left(self, node: int) -> str:
        return self.voice.left(self.tree.nodes[node]["value"])

    def _outlook(self, node: int) -> str:
        data = self.tree.nodes[node]
        is_over = self.is_outcome(node) and "repeats" not in data
        total = add(data.get("paid", 0), data["value"])
        wins = EITHER_WINS if self.follower == 2 else None
        return self.voice.outlook(total, data["player"], is_over, wins)

    def is_outcome(self, node: int) -> bool:
        return not self.tree.out_degree(node) and not self.tree.nodes[node].get("truncated")

    def _hits(self) -> dict[int, str]:
        """Map each leaf that is reached by a hit, such as ``correct``, to that answer.

        An answer is also a hit if it somewhere leaves only the probe, from inside an interval.
        """
        nodes = self.tree.nodes
        edges = [(u, v, edge["answer"]) for u, v, edge in self.tree.edges(data=True)]
        hits = {HIT}  # if only ends are probed, the loop below can't recognise a hit
        for parent, child, answer in edges:
            probe, whole, part = nodes[parent].get("move"), nodes[parent], nodes[child]
            if (
                "lo" in part
                and part["lo"] == probe == part["hi"]
                and whole["lo"] < probe < whole["hi"]
            ):
                hits.add(answer)
        leaves = ((end, answer) for _, end, answer in edges if self.is_outcome(end))
        return {end: a for end, a in leaves if a in hits and self.tree.in_degree(end) == 1}
