"""Whether a tree that was read from a file is one that `draw` could have written."""

import math
from collections import defaultdict
from collections.abc import Collection
from decimal import Decimal
from fractions import Fraction

from minimax.errors import quoted
from minimax.model.amounts import Number, add, is_infinite
from minimax.model.definition import Stakes
from minimax.views.tree import Data, Tree, follower_in, is_cut
from minimax.words.voice import Voice

AMOUNTS = frozenset({"value", "paid", "cost", "probability", "worth"})
TYPES: dict[str, tuple[type, ...]] = {
    **dict.fromkeys(["lo", "hi", "player"], (int,)),
    **dict.fromkeys(["name", "objective", "unit", "label", "possible", "note"], (str,)),
    **dict.fromkeys(AMOUNTS, (int, float, Fraction, Decimal)),
    "worst": (bool,),
    "stakes": (str,),
}
ROUNDING = 1e-9  # how far floats may miss a bound
# Each is true, or absent.
FLAGS = (
    "maximize",
    "merged",
    "every_move",
    "cutoffs",
    "truncated",
    "repeats",
    "again",
    "best",
    "pruned",
)


class Damage(ValueError):
    """Says what is wrong, in words that follow "The file is damaged:"."""


def require_intact(tree: Tree) -> None:
    """Raise `Damage` if the tree is inconsistent.

    The game is not solved again, so values below the root are taken on trust.
    """
    _require_fields("the graph", tree.graph, ["value", "name", "objective"])
    if tree.graph.get("stakes", Stakes.MARGIN) not in list(Stakes):
        raise Damage(f"the graph has the unknown stakes {quoted(tree.graph['stakes'])}")
    if "player" in tree.graph and (tree.graph["player"] != 2 or "stakes" not in tree.graph):
        raise Damage(f"the graph has the player {quoted(tree.graph['player'])}")
    _require_shape(tree)
    required = ["value", "label", *(["state"] if "state" in tree.nodes[0] else ["lo", "hi"])]
    required += [] if "merged" in tree.graph else ["paid"]
    required += ["player"] if "stakes" in tree.graph else []
    for node, data in tree.nodes(data=True):
        _require_fields(f"node {node}", data, required)
        if ("state" in data) == ("lo" in data or "hi" in data):
            raise Damage(f"node {node} has both a state and an interval")
    root = tree.nodes[0]
    if tree.graph["value"] != root["value"]:
        raise Damage("the graph and its root disagree on the value")
    if root.get("paid", 0) != 0 or root.get("player", 1) != 1:
        raise Damage("the root is not where play starts")
    has_chances = any("probability" in edge for *_, edge in tree.edges(data=True))
    for node in tree:
        _require_node(tree, node, has_chances)
    _require_one_marked_path(tree)


def _require_fields(owner: str, data: Data, required: Collection[str]) -> None:
    for name in required:
        if name not in data:
            raise Damage(f"{owner} has no {name}")
    for name, value in data.items():
        is_mistyped = name in TYPES and type(value) not in TYPES[name]
        if is_mistyped or (name in FLAGS and value is not True):
            raise Damage(f"{owner} has the {name} {quoted(value)}")


def _require_shape(tree: Tree) -> None:
    import networkx as nx

    is_shaped = "merged" in tree.graph or tree.number_of_edges() == len(tree) - 1
    if not (is_shaped and 0 in tree and len(nx.descendants(tree, 0) | {0}) == len(tree)):
        raise Damage("its nodes and edges form no tree")


def _require_node(tree: Tree, node: int, has_chances: bool) -> None:
    data, links = tree.nodes[node], list(tree.out_edges(node, data=True))
    is_open = data.get("player", 1) != follower_in(tree)  # so that its edges name the moves
    if "stakes" not in tree.graph and ("player" in data or data.get("lo", 0) > data.get("hi", 0)):
        raise Damage(f"node {node} belongs to a game of two players, but the graph has no stakes")
    if "stakes" in tree.graph and not _is_at_stake(tree.graph, data["value"]):
        raise Damage(f"node {node} has a value that two players can't play for")
    if links and ("truncated" in data or "repeats" in data):
        raise Damage(f"node {node} is marked as an end, but has edges")
    leaves_no_part = "cost" in data and data["cost"] == data["value"]
    if not is_open and ("move" in data) != bool(links or "truncated" in data or leaves_no_part):
        raise Damage(f"node {node} has {'no move' if 'move' not in data else 'a move but no edge'}")
    required = ["answer", "cost", "worst"]
    required += ["probability"] if has_chances else []
    required += ["move", "label"] if is_open else []
    required += ["worth"] if "every_move" in tree.graph else []
    chances: dict[object, list[Number]] = defaultdict(list)  # by move
    for _, child, edge in links:
        owner = f"the edge from {node} to {child}"
        _require_fields(owner, edge, required)
        if flaw := _flaw_in_step(data, edge, tree.nodes[child]):
            raise Damage(f"{owner} {flaw}")
        if has_chances:
            chances[edge.get("move")].append(edge["probability"])
    for shares in chances.values():
        are_shares = all(0 <= share <= 1 + ROUNDING for share in shares)
        if not are_shares or abs(math.fsum(map(float, shares)) - 1) > ROUNDING:
            raise Damage(f"the probabilities below node {node} don't add up to 1")


def _is_at_stake(graph: Data, value: Number) -> bool:
    if graph["stakes"] == Stakes.WIN and Voice.of_tree(graph).is_mean:
        return -1 - ROUNDING <= value <= 1 + ROUNDING
    return not is_infinite(value)


def _flaw_in_step(parent: Data, edge: Data, child: Data) -> str | None:
    if "player" in parent and child["player"] != 3 - parent["player"] and "again" not in edge:
        return "does not pass the turn to the other player"
    if "again" in edge and ("player" not in parent or child["player"] != parent["player"]):
        return "does not keep the turn"
    if "lo" in child:
        lo, hi = child["lo"], child["hi"]
        if lo <= hi and not parent["lo"] <= lo <= hi <= parent["hi"]:
            return "leads outside its interval"
    if "paid" in parent and "paid" in child:
        before = add(parent["paid"], parent["cost"]) if "cost" in parent else parent["paid"]
        if add(before, edge["cost"]) != child["paid"]:
            return "has a cost that disagrees with what is paid"
    return None


def _require_one_marked_path(tree: Tree) -> None:
    marked = [(parent, child) for parent, child, edge in tree.edges(data=True) if edge["worst"]]
    onward, node, passed = dict(marked), 0, set()
    while node in onward and node not in passed:
        passed.add(node)
        node = onward[node]
    has_end = node in passed or not tree.out_degree(node)  # the path ends in a cycle or at a leaf
    # A tree may have no marked path if every leaf leads back, or if too much lies below the
    # cut to find the path.
    ends = [data for node, data in tree.nodes.items() if not tree.out_degree(node)]
    may_mark_none = is_cut(tree) or all("repeats" in data for data in ends)
    if len(passed) < len(marked) or not (has_end or (may_mark_none and not marked)):
        raise Damage("the edges marked worst form no path from the root to a leaf")
