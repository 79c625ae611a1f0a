"""An equilibrium's tree as a Graphviz diagram, and the game for Gambit, with information sets."""

import itertools
from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction

from minimax import notices
from minimax.errors import InputError, TooLarge
from minimax.formats.dot import add_head, box_style, row, table
from minimax.formats.efg import as_efg
from minimax.formats.efg.notation import actions, quoted, terminal, too_many_nodes
from minimax.formats.images import MAX_LAID_OUT, image_of
from minimax.model.amounts import is_infinite
from minimax.model.objectives.base import Picker
from minimax.tuning import tuning
from minimax.views import look
from minimax.views.diagram import HEADING_WIDTH, Box
from minimax.views.limits import TOO_MANY_NODES
from minimax.views.mixed.shown import Shown, chance
from minimax.views.mixed.tree import CHANCE, END, build_tree, information_sets
from minimax.views.tree import Data, Tree, is_cut
from minimax.words.guide import in_a_sentence
from minimax.words.lines import wrap

MOST_LEAVES, DEEPEST = 40, 12  # of a picture that is cut to fit
JOIN = "#d9a04f"


def write_image(form: str, shown: Shown) -> bytes:
    return image_of(write_dot(shown).decode(), form, shown.style.font)


def write_dot(shown: Shown) -> bytes:
    from minimax.formats.digraph import Digraph

    tree, font = _readable_tree(shown), look.font_list(shown.style.font)
    graph, sets = Digraph("equilibrium"), list(information_sets(tree))
    add_head(
        graph, shown.title(), shown.style.captions_or(_captions(shown, tree, bool(sets))), font
    )
    graph.attr(ordering="out", nodesep="0.14", ranksep="0.35", tooltip=" ")
    graph.attr("node", shape="box", fontname=font, margin="0.08,0.05", width="0.3")
    graph.attr("edge", fontname=font, arrowhead="none")
    for node, data in tree.nodes.items():
        graph.node(str(node), **box_style(_box(shown, node, data)))
    for parent, child, edge in tree.edges(data=True):
        graph.edge(
            str(parent), str(child), **_edge_style(shown, edge, tree.nodes[child]["kind"] == END)
        )
    for one, other in (pair for nodes in sets for pair in itertools.pairwise(nodes)):
        graph.edge(str(one), str(other), style="dashed", color=JOIN, constraint="false")
    return str(graph.source).encode()


def _readable_tree(shown: Shown) -> Tree:
    tree = _within(shown, 1 if shown.depth is None else shown.depth, MAX_LAID_OUT)
    if tree is None:
        raise TooLarge(f"The picture would have over {MAX_LAID_OUT:,} nodes. Take the view table.")
    depth = 1
    while shown.depth is None and is_cut(tree):
        deeper = _within(shown, depth + 1, DEEPEST * MOST_LEAVES) if depth < DEEPEST else None
        if deeper is None or sum(not deeper[node] for node in deeper) > MOST_LEAVES:
            notices.notice(
                f"The picture is cut after {depth} level{'s' * (depth > 1)} to stay readable. To "
                f"see more, use --depth {depth + 1}, or --view table."
            )
            break
        tree, depth = deeper, depth + 1
    return tree


def _within(shown: Shown, depth: int | None, most: int) -> "Tree | None":
    try:
        return build_tree(shown, depth, most)
    except TooLarge as error:
        if str(error) != TOO_MANY_NODES.format(most):
            raise
        return None


def _captions(shown: Shown, tree: Tree, has_sets: bool) -> list[str]:
    first, *second = map(in_a_sentence, shown.players)
    boxes = f"Light boxes are for {first}, and dark ones for {second[0]}. " if second else ""
    ends = f"An end has what {first if second else 'the player'} {shown.voice.pay}s in all."
    lines = [
        f"{boxes}A box says what is seen. {ends}",
        "Each line has its chance, and is dotted if that is 0.",
    ]
    if has_sets:
        lines[-1] += " Dashed lines join what looks alike."
    return lines + ["Play goes on below the dashed boxes."] * is_cut(tree)


def _box(shown: Shown, node: int, data: Data) -> Box:
    if data["kind"] == END:
        return Box(node, look.OUTCOME, [shown.voice.amount(data["value"])], [], False, [])
    kind = look.CHANCE if data["kind"] == CHANCE else (look.MOVE, look.RIVAL)[data["player"] - 1]
    lines = [line for part in data["label"].split(", ") for line in wrap(part, HEADING_WIDTH)]
    return Box(node, kind._replace(is_dashed="truncated" in data), [], lines, False, [])


def _edge_style(shown: Shown, edge: Data, is_last: bool) -> dict[str, str]:
    share, cost = edge["probability"], 0 if is_last else edge["cost"]  # an end has the total
    figures = " · ".join([chance(share)] + [shown.voice.signed(cost)] * bool(cost))
    ink = look.INK if share else look.FADED
    lines = [*wrap(edge["label"], HEADING_WIDTH), figures]
    return {
        "label": table([row(f"  {line} ", 11, ink) for line in lines]),
        "color": look.LIKELY if share else look.LINE,
        "penwidth": f"{1 + 3 * float(share):.3g}",
        "style": "solid" if share else "dotted",
    }


def write_efg(shown: Shown) -> bytes:
    rules = shown.rules
    if rules.picker is Picker.OBJECTIVE:
        raise InputError("A .efg file can't say how an objective of your own picks an answer.")
    if (tree := _within(shown, None, tuning().max_efg_nodes)) is None:
        raise too_many_nodes()
    names = ["First", "Second"] if rules.has_rival else ["Player", "Adversary"]
    has_two = rules.has_rival or any(data.get("player") == 2 for data in tree.nodes.values())
    names = list(rules.words.players or names)[: 1 + has_two]
    lines = _efg_nodes(tree, 1 if rules.maximize else -1, len(names))
    return as_efg(rules.title, " ".join(map(quoted, names)), lines)


def _efg_nodes(tree: Tree, sign: int, players: int) -> Iterator[str]:
    """Gambit numbers the information sets of each player, whose nodes list their moves alike."""
    numbers: dict[object, dict[int, int]] = defaultdict(dict)
    orders: dict[int, list[object]] = {}
    waiting = [0]
    while waiting:
        data, below = tree.nodes[node := waiting.pop()], list(tree[node])
        if len(below) == 1:  # as an information set of its own, it would seem to be forgotten later
            waiting += below
            continue
        own = numbers[data.get("player", data["kind"])]
        number = own.setdefault(name := data.get("information_set", node), len(own) + 1)
        if data["kind"] == END:
            if is_infinite(data["value"]):
                raise InputError("A .efg file has no infinite payoff, and this game can be lost.")
            gain = sign * Fraction(data["value"])
            yield terminal(number, *(gain, -gain)[:players])
            continue
        if "move" in tree[node][below[0]]:
            child_of = {tree[node][child]["move"]: child for child in below}
            below = [child_of[move] for move in orders.setdefault(name, list(child_of))]
        labels = [tree[node][child]["label"] for child in below]
        if data["kind"] == CHANCE:
            chances = [tree[node][child]["probability"] for child in below]
            yield f'c "" {number} "" {actions(labels, chances)}'
        else:
            yield f'p "" {data["player"]} {number} "" {actions(labels)}'
        waiting += reversed(below)
