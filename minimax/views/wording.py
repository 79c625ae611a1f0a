"""What a picture says, whatever draws it. It is all read from the tree."""

import textwrap
import unicodedata
from fractions import Fraction
from typing import NamedTuple

from minimax.model.amounts import Number, add, rounded, show
from minimax.model.labels import join_ends
from minimax.views.tree import Data, Tree, is_cut

HEADING_WIDTH, LINE_WIDTH = 24, 36
LONGEST_FRACTION, LONGEST_DESCRIBED = 7, 24
BETWEEN_WORDS: Data = {"break_long_words": False, "break_on_hyphens": False}


class NodeText(NamedTuple):
    heading: list[str]
    details: list[str]


class Wording:
    def __init__(self, tree: Tree, compact: bool) -> None:
        self.tree = tree
        self.objective = tree.graph.get("objective", "worst")
        self._gains = bool(tree.graph.get("maximize"))
        self.folded = {
            child
            for _, child, edge in tree.edges(data=True)
            if compact and edge["answer"] == "correct" and self.is_outcome(child)
        }

    def is_outcome(self, node: int) -> bool:
        return not self.tree.out_degree(node) and not self.tree.nodes[node].get("truncated")

    def is_highlighted(self, edge: Data) -> bool:
        """Under AllParts every path is paid for, so none is singled out."""
        return bool(edge["worst"]) and self.objective != "all parts"

    def title(self) -> str:
        value, measure = describe(self.tree.graph["value"]), measure_of(self.objective, self._gains)
        return f"{self.tree.graph.get('name', 'Strategy')}: {measure} {value}"

    def captions(self) -> list[str]:
        key = "A box shows the move, what is still possible and what is still "
        key += "to gain." if self._gains else "to pay."
        path = "the poorest path" if self._gains else "the dearest path"
        lines = [key] if self.tree.number_of_edges() else []
        if lines and self.objective == "worst":
            lines.append(f"The heavy line is {path}.")
        elif lines and self.objective == "expected":
            lines.append(f"Likelier paths are wider. Heavy borders mark {path}.")
        if is_cut(self.tree):
            lines.append("Play goes on below the dashed boxes: give a larger depth to see more.")
        return lines

    def node(self, node: int) -> NodeText:
        data = self.tree.nodes[node]
        heading = wrap(data["label"], HEADING_WIDTH)
        if self.is_outcome(node):
            return NodeText(heading, self._total(data))
        lo, hi = str(data["lo"]), str(data["hi"])
        possible = data.get("possible", lo if lo == hi else join_ends(lo, hi))
        details = wrap(possible) + (wrap(data["note"]) if "note" in data else [])
        if "cost" in data:
            details.append(f"{'gains' if self._gains else 'costs'} {brief(data['cost'])}")
        still = f"{brief(data['value'])} to {'gain' if self._gains else 'pay'}"
        details.append(still + (" on average" if self.objective == "expected" else ""))
        for child in self.folded.intersection(self.tree.successors(node)):
            details += [f"if correct: {total}" for total in self._total(self.tree.nodes[child])]
        return NodeText(heading, details)

    def edge(self, data: Data) -> list[str]:
        if self.objective == "all parts":
            return wrap(data["answer"])
        price = brief(data["cost"])
        price = price if price.startswith(("-", "≈")) else f"+{price}"
        if "probability" in data:
            price += f" · {100 * float(data['probability']):.3g}%"
        return [*wrap(data["answer"]), price]

    def _total(self, data: Data) -> list[str]:
        if self.objective == "all parts":
            return [f"+{brief(data['value'])}"] if data["value"] else []
        return [f"{'gained' if self._gains else 'paid'} {brief(add(data['paid'], data['value']))}"]


def measure_of(objective: str, gains: bool) -> str:
    """What a game's value is a measure of."""
    measure = {"worst": "worst case", "expected": "mean", "all parts": "total"}[objective]
    return f"{'sure' if objective == 'worst' else measure} gain" if gains else measure


def describe(number: Number) -> str:
    """An amount in full; a fraction also, or if it is long only, in decimals."""
    text = show(number)
    if not isinstance(number, Fraction) or number.denominator == 1:
        return text
    decimals = f"{'=' if Fraction(digits := rounded(number, 6)) == number else '≈'} {digits}"
    return f"{text} {decimals}" if len(text) <= LONGEST_DESCRIBED else decimals.lstrip("= ")


def brief(number: Number) -> str:
    text = show(number)
    if isinstance(number, Fraction) and "/" in text and len(text) > LONGEST_FRACTION:
        return f"≈{rounded(number, 6)}"
    return f"≈{number:.6g}" if isinstance(number, float) and text != f"{number:.6g}" else text


def wrap(text: str, width: int = LINE_WIDTH) -> list[str]:
    """Lines that break only between words, with control characters made visible."""
    lines: list[str] = []
    for line in map(visible, text.split("\n")):
        first, dots, last = line.partition(" … ")
        for part in (f"{first} …", last) if dots and len(line) > width else (line,):
            fits = len(part) <= width or " " not in part.removesuffix(" …")
            lines += [part] if fits else textwrap.wrap(part, width, **BETWEEN_WORDS)
    return lines


def visible(text: str) -> str:
    return "".join(
        ascii(c)[1:-1] if unicodedata.category(c) in ("Cc", "Cs") or c in "\ufffe\uffff" else c
        for c in text
    )
