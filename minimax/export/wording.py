"""What a picture says, whatever draws it. It is all read from the tree."""

import textwrap
import unicodedata
from fractions import Fraction
from typing import NamedTuple

from minimax.export.tree import Data, Tree, is_cut
from minimax.model.amounts import Number, add, show
from minimax.model.labels import join_ends

LINE_WIDTH = 24
LONGEST_FRACTION = 7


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
        value = self.tree.graph["value"]
        amount = show(value)
        if isinstance(value, Fraction) and value.denominator > 1:
            amount = (
                f"{amount} {approximately(value)}" if len(amount) < 16 else approximately(value)
            )
        measure = {"worst": "worst case", "expected": "mean", "all parts": "total"}[self.objective]
        if self._gains:
            measure = f"{'sure' if self.objective == 'worst' else measure} gain"
        return f"{self.tree.graph.get('name', 'Strategy')}: {measure} {amount}"

    def captions(self) -> list[str]:
        key = "A box shows the move, what is still possible and what is still "
        key += "to gain." if self._gains else "to pay."
        path = "the poorest path" if self._gains else "the dearest path"
        lines = [key] if self.tree.number_of_edges() else []
        if lines and self.objective == "worst":
            lines.append(f"The heavy line is {path}.")
        elif lines and self.objective == "expected":
            lines.append(f"Likelier paths are wider. The dark boxes are on {path}.")
        if is_cut(self.tree):
            lines.append("Play goes on below the dashed boxes: give a larger depth to see more.")
        return lines

    def node(self, node: int) -> NodeText:
        data = self.tree.nodes[node]
        heading = wrap(data["label"])
        if self.is_outcome(node):
            return NodeText(heading, self._total(data))
        ends = dict.fromkeys((str(data["lo"]), str(data["hi"])))
        possible = data.get("possible", join_ends(*ends) if len(ends) > 1 else str(data["lo"]))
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


def brief(number: Number) -> str:
    text = show(number)
    is_long = isinstance(number, Fraction) and "/" in text and len(text) > LONGEST_FRACTION
    if is_long or (isinstance(number, float) and text != f"{number:.6g}"):
        return f"≈{float(number):.6g}"
    return text


def approximately(value: Fraction) -> str:
    digits = f"{float(value):.6g}"
    return f"{'=' if Fraction(digits) == value else '≈'} {digits}"


def wrap(text: str) -> list[str]:
    """Lines that break only between words, with control characters made visible."""
    lines: list[str] = []
    for line in map(visible, text.split("\n")):
        first, dots, last = line.partition(" … ")
        if len(line) <= LINE_WIDTH:
            lines.append(line)
            continue
        for part in (first, f"… {last}") if dots else (line,):
            fits = len(part) <= LINE_WIDTH + 2 or part.count(" ") <= bool(dots)
            lines += [part] if fits else _break_between_words(part)
    return lines


def _break_between_words(text: str) -> list[str]:
    return textwrap.wrap(text, LINE_WIDTH, break_long_words=False, break_on_hyphens=False)


def visible(text: str) -> str:
    return "".join(
        ascii(c)[1:-1] if unicodedata.category(c) in ("Cc", "Cs") or c in "\ufffe\uffff" else c
        for c in text
    )
