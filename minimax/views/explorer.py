"""The data for the HTML explorer. All is computed and worded here; its script solves nothing."""

import math
import zlib
from collections.abc import Iterable
from fractions import Fraction
from typing import Any

from minimax.model.amounts import Number, add, show
from minimax.model.policy import Place
from minimax.model.split import partition_flaw
from minimax.model.state import Branch, size
from minimax.tuning import tuning
from minimax.views.diagram import HEADING_WIDTH, Diagram
from minimax.views.fitting import tree_within
from minimax.views.guidance import Guide, Prompt
from minimax.views.profile import why_no_profile
from minimax.views.subject import Subject
from minimax.views.tree import Data, Tree, state_of
from minimax.views.worths import Worths
from minimax.words.lines import LINE_WIDTH, visible, wrap
from minimax.words.numbers import in_decimals

MAX_NODES = 200_000  # even with a depth
MOST_NAMED = 25_000  # positions


class _WholeTexts(Diagram):
    """A diagram whose texts are not wrapped, as the page's panel and search need them whole."""

    notation = staticmethod(in_decimals)

    def lines_of(self, text: str, width: int = LINE_WIDTH) -> list[str]:
        return ["\n".join(map(visible, text.split("\n")))]

    def _lines(self, edge: Data) -> list[str]:
        ratings = {"best": "a best move", "pruned": "cut off by alpha-beta"}
        return super()._lines(edge) + [words for name, words in ratings.items() if name in edge]

    def board_of(self, text: str) -> list[str]:
        return []  # the page keeps a text's columns itself


class _Texts:
    """Gives each distinct text an index, so that the file stores it only once."""

    def __init__(self) -> None:
        self.numbers: dict[str, int] = {}

    def one(self, text: str) -> int:
        return self.numbers.setdefault(text, len(self.numbers))

    def each(self, texts: Iterable[str]) -> list[int]:
        return [self.one(text) for text in texts]


def explorer_data(subject: Subject) -> dict[str, Any]:
    """The data for the page.

    Nodes are in preorder, each a list of the values named in ``fields``.
    """
    texts = _Texts()
    tree = tree_within(subject, tuning().explorer_nodes, MAX_NODES, may_fold=True)
    targets = _targets(tree)
    diagram = _WholeTexts(tree, False, subject.style, is_picture=False)
    has_secret = not (subject.every_move or why_no_profile(subject.rules)) and _is_partitioned(tree)
    guide, worths = Guide(subject, diagram, has_secret), Worths(subject, diagram)
    boxes, arrows = list(diagram.boxes()), {arrow.child: arrow for arrow in diagram.arrows()}
    prompts: dict[Prompt, int] = {}
    nodes: list[dict[str, Any]] = []
    for box in boxes:
        data, arrow, listing = tree.nodes[box.node], arrows.get(box.node), worths.at(box.node)
        kind = "repeats" if "repeats" in data else box.kind.name
        node = {
            "parent": arrow.parent if arrow else -1,
            "target": targets.get(box.node, -1),
            "kind": texts.one("pruned " * ("pruned" in data) + kind),
            "marked": int(box.is_marked),
            "chance": round(arrow.chance or 0, 4) if arrow else 0,
            "heading": texts.one(box.heading[0]),
            "details": texts.each(box.details),
            "way": texts.each(arrow.lines if arrow else []),
            "wayWords": sum(arrow.data.get(k, "") != "" for k in ("label", "answer"))
            if arrow
            else 0,
            "prompt": prompts.setdefault(guide.prompt(box.node), len(prompts)),
            "facts": texts.each(text for fact in guide.facts(box) for text in fact),
            "paidText": texts.one(diagram.voice.amount(guide.paid(box.node))),
            "moves": listing and texts.each(text for row in listing.rows for text in row),
            "listing": listing and [texts.one(listing.title), listing.chosen, *listing.ties],
        }
        if has_secret:
            node["lo"], node["hi"] = texts.each([str(data["lo"]), str(data["hi"])])
            node["paid"] = _rough(data["paid"])
            node["total"] = _rough(add(data["paid"], data["value"]))
        nodes.append(node)
    return {
        "title": diagram.title(),
        # This tells a URL for this game from one for another game drawn to the same file.
        "name": f"play-{zlib.crc32(_identity(subject).encode()):08x}",
        "key": guide.key(boxes),
        "cutNotice": _cut_notice(tree) if diagram.is_cut else "",
        "worthCaption": worths.caption(),
        "hasChances": diagram.has_chances,
        "secrets": _secrets(subject, diagram, guide) if has_secret else None,
        "exact": _exact(diagram, guide) if diagram.has_retries else None,
        "prompts": [prompt._asdict() for prompt in prompts],
        "headingLines": _broken((box.heading[0] for box in boxes), HEADING_WIDTH),
        "detailLines": _broken(
            [text for box in boxes for text in box.details]
            + [text for arrow in arrows.values() for text in arrow.lines],
            LINE_WIDTH,
        ),
        "fields": list(nodes[0]),
        "nodes": [list(node.values()) for node in nodes],
        "texts": list(texts.numbers),
    }


def _identity(subject: Subject) -> str:
    is_usual = subject.player == 1 and not subject.every_move
    return subject.title() + ("" if is_usual else f"{subject.player}{subject.every_move}")


def _broken(texts: Iterable[str], width: int) -> list[tuple[str, list[str]]]:
    """Each long text with its wrapped lines.

    Texts with line breaks, such as boards, are left out.
    """
    long = dict.fromkeys(text for text in texts if len(text) > width and "\n" not in text)
    return [(text, wrap(text, width)) for text in long]


def _targets(tree: Tree) -> dict[int, int]:
    """Map each leaf that repeats a state to the node where play goes on.

    That node has the same state and player. In a full tree it is an ancestor, and so the last such
    node before the leaf. In a folded tree there is only one such node.
    """
    nodes: dict[Place, int] = {}
    targets: dict[int, tuple[Place, int | None]] = {}
    for node, data in tree.nodes.items():
        place = state_of(data), data.get("player", 1)
        if "repeats" in data:
            targets[node] = place, nodes.get(place)
        else:
            nodes[place] = node
    return {leaf: nodes[place] if node is None else node for leaf, (place, node) in targets.items()}


def _exact(diagram: Diagram, guide: Guide) -> dict[str, Any]:
    """What is paid at each node, scaled to integers so that the script adds retries exactly."""
    amounts = (guide.paid(node) for node in diagram.tree)
    paid = [Fraction(show(amount) if isinstance(amount, float) else amount) for amount in amounts]
    scale = math.lcm(*(amount.denominator for amount in paid))
    return {
        "scale": show(scale),
        "paid": [show(p * scale) for p in paid],
        "isTimed": diagram.voice.is_timed,
    }


def _secrets(subject: Subject, diagram: Diagram, guide: Guide) -> dict[str, Any]:
    """What the profile and the search need in a game with a secret."""
    rules, root, nodes = subject.rules, subject.root, diagram.tree.nodes.values()
    amounts = [n for data in nodes for n in (data["paid"], add(data["paid"], data["value"]))]
    extremes = min(amounts), max(amounts)
    has_labels = rules.form.names.labels is not None
    named = range(root.lo, root.hi + 1) if has_labels and size(root) <= MOST_NAMED else ()
    return {
        "hasLabels": has_labels,
        "names": [diagram.lines_of(rules.label(k))[0] for k in named],
        "ends": [visible(rules.label(k)) for k in (root.lo, root.hi)],
        "gains": rules.maximize,
        "axis": diagram.voice.paid,
        "extremes": [_rough(amount) for amount in extremes],
        "ticks": [diagram.voice.amount(amount) for amount in extremes],
        "caption": guide.profile_caption(),
    }


def _cut_notice(tree: Tree) -> str:
    node, depth = next(node for node, data in tree.nodes.items() if "truncated" in data), 0
    while node:
        (node,), depth = tree.pred[node], depth + 1
    return (
        f"This file is cut at depth {depth:,}. Play goes on below the dashed boxes: "
        "draw it with a larger depth, or from a later state."
    )


def _is_partitioned(tree: Tree) -> bool:
    states = {node: state_of(data) for node, data in tree.nodes(data=True)}
    return not any(
        partition_flaw(states[node], [Branch("", 0, states[child]) for child in tree[node]])
        for node in tree
        if tree[node]
    )


def _rough(number: Number) -> float:
    """A float of seven digits, clamped to ±1e300. It is for layout only, not for showing."""
    return float(f"{float(max(-1e300, min(1e300, number))):.7g}")
