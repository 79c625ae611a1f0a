"""The tree as a Graphviz diagram."""

import html
import math
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, TypeAlias

from minimax.errors import InputError
from minimax.views import look
from minimax.views.diagram import Arrow, Box, Diagram
from minimax.views.fitting import readable_diagram
from minimax.views.limits import of_any_size
from minimax.views.look import ACCENT, INK, LIKELY, LINE, MUTED
from minimax.views.subject import Subject
from minimax.views.tree import Data, Tree

if TYPE_CHECKING:
    import graphviz

Restyle: TypeAlias = Callable[[Data], Mapping[str, Any] | None]


@of_any_size
def to_graphviz(
    tree: Tree,
    compact: bool = False,
    node_attrs: Restyle | None = None,
    edge_attrs: Restyle | None = None,
    *,
    font: str | None = None,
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
    font
        The name of a font family.

    Examples
    --------
    >>> import games, minimax
    >>> tree = minimax.solve(games.guess(n=3)).to_networkx()
    >>> "gold" in to_graphviz(tree, node_attrs=lambda node: {"fillcolor": "gold"}).source
    True
    """
    if "value" not in getattr(tree, "graph", ()):
        raise InputError("to_graphviz takes a tree from to_networkx or read_tree.")
    return digraph(Diagram(tree, compact), look.checked_font(font), node_attrs, edge_attrs)


def write_dot(subject: Subject) -> bytes:
    return str(digraph(readable_diagram(subject), subject.font).source).encode()


def digraph(
    diagram: Diagram,
    font: str | None,
    node_attrs: Restyle | None = None,
    edge_attrs: Restyle | None = None,
) -> "graphviz.Digraph":
    import graphviz

    graph, tree, font = graphviz.Digraph("strategy"), diagram.tree, look.font_list(font)
    rows = [row(diagram.title(), 20, bold=True)]
    rows += [*(row(line, 11, MUTED) for line in diagram.captions()), row("", 8)]
    graph.attr(label=table(rows, spacing=2), labelloc="t", fontname=font, fontcolor=INK, pad="0.3")
    # `ordering=out` keeps children in the order of their edges, which is from low to high.
    # Where paths meet again, that order would only make edges cross.
    ordering = "out" if tree.number_of_edges() < len(tree) else None
    graph.attr(ordering=ordering, nodesep="0.18", ranksep="0.3", tooltip=" ")
    graph.attr("node", shape="box", fontname=font, margin="0.12,0.06", width="0.5")
    graph.attr("edge", fontname=font, fontsize="11", arrowsize="0.6")
    for box in diagram.boxes():
        graph.node(str(box.node), **_box_style(box) | _overrides(node_attrs, tree.nodes[box.node]))
    for arrow in diagram.arrows():
        overrides = _overrides(edge_attrs, arrow.data)
        graph.edge(str(arrow.parent), str(arrow.child), **_arrow_style(arrow) | overrides)
    return graph


def _box_style(box: Box) -> dict[str, str]:
    kind = box.kind
    rows = [row(line, 14 if kind is look.OUTCOME else 18, bold=True) for line in box.heading]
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
    }


def arrow_width(arrow: Arrow) -> float:
    if arrow.chance is None:
        return 3.0 if arrow.is_marked else 1.0
    return 0.5 + 12 * arrow.chance


def _arrow_style(arrow: Arrow) -> dict[str, str]:
    color = LINE if arrow.chance is None else LIKELY
    return {
        "label": table([row(f" {line} ", 11, bold=arrow.is_marked) for line in _spaced(arrow)]),
        "color": ACCENT if arrow.is_marked else color,
        "fontcolor": ACCENT if arrow.is_marked else MUTED,
        "penwidth": f"{arrow_width(arrow):.3g}",
    } | ({"style": "dashed", "constraint": "false"} if arrow.is_back_edge else {})


def _spaced(arrow: Arrow) -> list[str]:
    """The label's lines, with room between the arrow and a minus sign or a first digit.

    Graphviz sets a label against the middle of the line, whatever the width of the line and head.
    """
    *words, figures = arrow.lines or [""]
    is_bare_chance = arrow.chance is not None and figures[:1].isdigit()
    if arrow.data["cost"] >= 0 and not is_bare_chance:
        return [*words, figures]
    needed = 3 + math.ceil(arrow_width(arrow) / 2)  # spaces
    given = max(0, max(map(len, words), default=0) - len(figures))  # by longer words above it
    margin = " " * max(0, needed - given)
    return [*words, f"{margin}{figures}{margin}"]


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
