"""The tree as a Graphviz diagram."""

import html
import math
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, TypeAlias

from minimax.errors import InputError
from minimax.views import look
from minimax.views.diagram import Arrow, Box, Diagram
from minimax.views.fitting import readable_diagram
from minimax.views.game_tree import diagram_of
from minimax.views.limits import of_any_size
from minimax.views.look import ACCENT, INK, LIKELY, LINE, MUTED
from minimax.views.subject import Subject
from minimax.views.tree import Data, Tree

if TYPE_CHECKING:
    import graphviz

Restyle: TypeAlias = Callable[[Data], Mapping[str, Any] | None]

# Graphviz would make a triangle large enough for a rectangle around its text.
TRIANGLE = {"fixedsize": "shape", "width": "0.85", "height": "0.7"}
SHAPES = {
    "box": {},
    "ellipse": {"shape": "ellipse", "margin": "0.02"},
    "triangle": {"shape": "triangle", **TRIANGLE},
    "invtriangle": {"shape": "invtriangle", **TRIANGLE},
}
WIDEST_WITH_A_HEAD = 3  # points; a head grows with its line, and would cover the label


@of_any_size
def to_graphviz(
    tree: Tree,
    compact: bool = False,
    node_attrs: Restyle | None = None,
    edge_attrs: Restyle | None = None,
    *,
    font: str | None = None,
    title: str | None = None,
    caption: bool | str = True,
) -> "graphviz.Digraph":
    """Draw a strategy's tree, all of it, with nodes named by the tree's integers.

    Parameters
    ----------
    tree
        From `Strategy.to_networkx` or `read_tree`.
    compact
        Fold the leaves of a hit, such as ``correct``, into their parents.
    node_attrs, edge_attrs
        Functions of a node's or an edge's data. They give Graphviz attributes, which override ours.
    font, title, caption
        As for `Strategy.draw`.

    Examples
    --------
    >>> import games, minimax
    >>> tree = minimax.solve(games.guess(n=3)).to_networkx()
    >>> "gold" in to_graphviz(tree, node_attrs=lambda node: {"fillcolor": "gold"}).source
    True
    """
    if "value" not in getattr(tree, "graph", ()):
        raise InputError("to_graphviz takes a tree from to_networkx or read_tree.")
    diagram = diagram_of(tree, compact, look.checked_style(font, title, caption))
    return digraph(diagram, node_attrs, edge_attrs)


def write_dot(subject: Subject) -> bytes:
    return str(digraph(readable_diagram(subject)).source).encode()


def digraph(
    diagram: Diagram, node_attrs: Restyle | None = None, edge_attrs: Restyle | None = None
) -> "graphviz.Digraph":
    from minimax.formats.digraph import Digraph

    graph, tree, font = Digraph("strategy"), diagram.tree, look.font_list(diagram.style.font)
    add_head(graph, diagram.title(), diagram.captions(), font)
    # `ordering=out` keeps children in the order of their edges, which is from low to high.
    # Where paths meet again, that order would only make edges cross.
    ordering = "out" if tree.number_of_edges() < len(tree) else None
    graph.attr(ordering=ordering, nodesep="0.18", ranksep="0.3", tooltip=" ")
    boxes = list(diagram.boxes())
    if ordering and any(box.kind.shape == "triangle" for box in boxes):
        graph.attr(splines="line")  # which would cut through larger boxes
    graph.attr("node", shape="box", fontname=font, margin="0.12,0.06", width="0.5")
    graph.attr("edge", fontname=font, fontsize="11", arrowsize="0.6")
    for box in boxes:
        overrides = _overrides(node_attrs, tree.nodes[box.node]) if box.node in tree else {}
        graph.node(str(box.node), **box_style(box) | overrides)
    for arrow in diagram.arrows():
        overrides = _overrides(edge_attrs, arrow.data)
        graph.edge(str(arrow.parent), str(arrow.child), **_arrow_style(arrow) | overrides)
    return graph


def add_head(graph: "graphviz.Digraph", title: str, captions: list[str], font: str) -> None:
    rows = [row(title, 20, bold=True)] if title else []
    rows += [row(line, 11, MUTED) for line in captions]
    label = table([*rows, row("", 8)], spacing=2) if rows else ""
    graph.attr(label=label, labelloc="t", fontname=font, fontcolor=INK, pad="0.3")


def box_style(box: Box) -> dict[str, str]:
    kind = box.kind
    rows = [
        row(line, 14 if kind.is_rounded or kind.shape != "box" else 18, bold=True)
        for line in box.heading
    ]
    rows += [row(line.replace(" ", "\xa0"), 13, face=look.MONOSPACE) for line in box.board]
    rows += [row(line, 11) for line in box.details + (["⋮"] if kind.is_dashed else [])]
    return {
        "label": table(rows),
        "style": "filled"
        + (",rounded" if kind.is_rounded else "")
        + (",dashed" if kind.is_dashed else ""),
        "fillcolor": kind.fill,
        "fontcolor": ACCENT if box.is_marked and kind.ink == INK else kind.ink,
        "color": ACCENT if box.is_marked else kind.border,
        "penwidth": "2.5" if box.is_marked else "1",
    } | SHAPES[kind.shape]


def arrow_width(arrow: Arrow) -> float:
    if arrow.chance is None:
        return 3.0 if arrow.is_marked else 1.0
    width = 0.5 + 12 * arrow.chance
    return min(width, WIDEST_WITH_A_HEAD) if arrow.is_back_edge else width  # which needs its head


def arrow_colors(arrow: Arrow) -> tuple[str, str]:
    """Of its line and of its label."""
    if arrow.is_pruned:
        return LINE, look.FADED
    if arrow.is_marked:
        return ACCENT, ACCENT
    return LINE if arrow.chance is None else LIKELY, MUTED


def _arrow_style(arrow: Arrow) -> dict[str, str]:
    style = dict(zip(("color", "fontcolor"), arrow_colors(arrow), strict=True))
    style["label"] = table([row(f" {line} ", 11, bold=arrow.is_marked) for line in _spaced(arrow)])
    style["penwidth"] = f"{arrow_width(arrow):.3g}"
    if arrow_width(arrow) > WIDEST_WITH_A_HEAD:
        style["arrowhead"] = "none"
    if arrow.is_back_edge:
        style.update(style="dashed", constraint="false")
    return style | ({"style": "dotted"} if arrow.is_pruned else {})


def _spaced(arrow: Arrow) -> list[str]:
    """The label's lines, with room between them and a wide arrow, or a minus sign and any.

    Graphviz sets a label against the middle of the line, whatever the width of the line.
    """
    has_minus = arrow.data["cost"] < 0 and len(arrow.lines[-1]) + 2 > max(map(len, arrow.lines))
    margin = " " * (
        math.ceil(arrow_width(arrow) / 6) - 1 + (arrow_width(arrow) > 2) + 2 * has_minus
    )
    return [f"{margin}{line}{margin}" for line in arrow.lines or [""]]


def _overrides(restyle: Restyle | None, data: Data) -> dict[str, str]:
    attrs = restyle(data) if restyle else None
    return {
        name: value if isinstance(value, str) else str(value)
        for name, value in (attrs or {}).items()
    }


def table(rows: list[str], spacing: int = 0) -> str:
    return f'<<table border="0" cellspacing="{spacing}" cellpadding="1">{"".join(rows)}</table>>'


def row(text: str, points: int, color: str = "", bold: bool = False, face: str = "") -> str:
    # Graphviz reads backslash escapes such as \N even in HTML labels.
    markup = html.escape(text).replace("\\", "\\\\").replace("]", "&#93;") or " "
    markup = f"<b>{markup}</b>" if bold else markup
    paint = f' color="{color}"' if color else ""
    paint += f' face="{face}"' if face else ""
    return f'<tr><td><font point-size="{points}"{paint}>{markup}</font></td></tr>'
