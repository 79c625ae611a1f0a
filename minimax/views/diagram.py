"""What a picture of a tree shows and says, whatever draws it. It is all read from the tree."""

from collections.abc import Iterator
from typing import NamedTuple

from minimax.model.amounts import add
from minimax.model.labels import join_ends
from minimax.model.objectives import words_for
from minimax.rules.higher_lower import HIT
from minimax.views import look
from minimax.views.tree import Data, Tree, is_cut
from minimax.views.wording import (
    COSTS,
    LAST_MOVE,
    LONGEST_DRAWN,
    PAID,
    TO_PAY,
    brief,
    describe,
    outlook,
    visible,
    wrap,
)

HEADING_WIDTH = 24
DEAREST_PATH = "the dearest path", "the poorest path"


class Box(NamedTuple):
    node: int
    kind: look.Kind
    heading: list[str]
    details: list[str]
    is_marked: bool  # as on the dearest path


class Arrow(NamedTuple):
    parent: int
    child: int
    lines: list[str]
    is_marked: bool
    chance: float | None  # that play from the root comes this way


class Diagram:
    def __init__(self, tree: Tree, compact: bool) -> None:
        self.tree = tree
        self._words = words_for(tree.graph.get("objective", "worst"))
        self._gains = bool(tree.graph.get("maximize"))
        # Where every part is played, a move is paid at its node and no path is singled out.
        self._has_parts = not self._words.path or any("cost" in d for d in tree.nodes.values())
        self._stakes = tree.graph.get("stakes")
        self.has_rival = bool(self._stakes)
        self._folded = self._hits() if compact and not self._stakes else {}
        edges = () if self._has_parts else tree.edges(data=True)
        self._marked = {node for *ends, edge in edges if edge["worst"] for node in ends}

    def title(self) -> str:
        name, measure = self.tree.graph.get("name", "Strategy"), self._words.measure[self._gains]
        if self._stakes:
            number = f" ({measure} {self.tree.graph['value']})" * (self._stakes == LAST_MOVE)
            return visible(f"{name}: {self._outlook(0)}{number}")
        value = describe(exact := self.tree.graph["value"])
        return visible(f"{name}: {measure} {brief(exact) if value[LONGEST_DRAWN:] else value}")

    def captions(self) -> list[str]:
        lines = self._key() if self.tree.number_of_edges() else []
        if is_cut(self.tree):
            lines.append("Play goes on below the dashed boxes: give a larger depth to see more.")
        return lines

    def _key(self) -> list[str]:
        if self._stakes:
            edges = self.tree.edges.values()
            amounts = " Amounts are the first player's." * any(edge["cost"] for edge in edges)
            return [
                "Light boxes show the first player's move. Below a dark one is every reply.",
                f"The heavy line is best play by both.{amounts}",
            ]
        has_span = self.tree.nodes[0].get("possible") != ""
        where = "what is still possible" if has_span else "where the game stands"
        lines = [f"A box shows the move, {where} and what is still {TO_PAY[self._gains]}."]
        if not self._has_parts:
            lines.append(self._words.path.format(DEAREST_PATH[self._gains]))
        return lines

    def boxes(self) -> Iterator[Box]:
        return (self.box(node) for node in self.tree if node not in self._folded)

    def ends(self) -> Iterator[Box]:
        """The boxes that have none below them."""
        return (box for box in self.boxes() if self._folded.keys() >= set(self.tree[box.node]))

    def box(self, node: int) -> Box:
        data, is_marked = self.tree.nodes[node], node in self._marked
        heading = wrap(data["label"], HEADING_WIDTH)
        notes = wrap(data["note"]) if "note" in data else []
        if self._is_outcome(node):
            return Box(node, look.OUTCOME, heading, notes + self._total(node), is_marked)
        lo, hi = str(data["lo"]), str(data["hi"])
        possible = data.get("possible", lo if lo == hi else join_ends(lo, hi))
        details = (wrap(possible) if possible else []) + notes
        if self._stakes:
            kinds = (look.MOVE, look.CUT) if data["player"] == 1 else (look.RIVAL, look.RIVAL_CUT)
            kind = kinds["truncated" in data]
            return Box(node, kind, heading, [*details, self._outlook(node)], is_marked)
        if "cost" in data:
            details.append(f"{COSTS[self._gains]} {brief(data['cost'])}")
        details.append(f"{brief(data['value'])} {TO_PAY[self._gains]}{self._words.qualifier}")
        for child in filter(self._folded.__contains__, self.tree[node]):
            totals = self._total(child)
            details += [f"if {visible(self._folded[child])}: {total}" for total in totals]
        is_sure = not any("probability" in edge for edge in self.tree[node].values())
        kind = look.DEAREST if is_marked and is_sure else look.MOVE
        return Box(node, look.CUT if data.get("truncated") else kind, heading, details, is_marked)

    def arrows(self) -> Iterator[Arrow]:
        """From low to high below each box."""
        reached: dict[int, float] = {}
        for parent, child, data in self.tree.edges(data=True):
            if "probability" in data:
                reached[child] = reached.get(parent, 1) * float(data["probability"])
            if child not in self._folded:
                is_marked = data["worst"] and not self._has_parts
                yield Arrow(parent, child, self._lines(data), is_marked, reached.get(child))

    def _lines(self, edge: Data) -> list[str]:
        words = (edge.get("label"), edge["answer"])
        lines = [line for text in filter(None, words) for line in wrap(text)]
        if self._has_parts:
            return lines
        price = brief(edge["cost"])
        figures = [price if price.startswith(("-", "≈")) else f"+{price}"]
        if self._stakes and not edge["cost"]:
            figures = []
        if "probability" in edge:
            figures.append(f"{100 * float(edge['probability']):.3g}%")
        return [*lines, " · ".join(figures)] if figures else lines

    def _total(self, node: int) -> list[str]:
        data = self.tree.nodes[node]
        if self._stakes:
            return [self._outlook(node)]
        if self._has_parts:
            return [f"+{brief(data['value'])}"] if data["value"] else []
        if "repeats" in data:
            return [f"{brief(data['value'])} {TO_PAY[self._gains]}{self._words.qualifier}"]
        return [f"{PAID[self._gains]} {brief(add(data['paid'], data['value']))}"]

    def _outlook(self, node: int) -> str:
        data = self.tree.nodes[node]
        is_mean = self._words.is_mean and not self._is_outcome(node)
        total = add(data["paid"], data["value"])
        return outlook(str(self._stakes), total, data["player"], self._gains, is_mean)

    def _is_outcome(self, node: int) -> bool:
        return not self.tree.out_degree(node) and not self.tree.nodes[node].get("truncated")

    def _hits(self) -> dict[int, str]:
        """The leaves of any answer that singles out a probe between two sides, and that answer."""
        nodes = self.tree.nodes
        edges = [(u, v, edge["answer"]) for u, v, edge in self.tree.edges(data=True)]
        hits = {HIT}  # in a tree that probes only ends, its shape alone would not tell
        for parent, child, answer in edges:
            probe, whole, part = nodes[parent].get("move"), nodes[parent], nodes[child]
            if part["lo"] == probe == part["hi"] and whole["lo"] < probe < whole["hi"]:
                hits.add(answer)
        return {end: answer for _, end, answer in edges if answer in hits and self._is_outcome(end)}
