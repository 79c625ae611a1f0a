"""The tree as a Graphviz diagram."""

import html
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, TypeAlias

from minimax.errors import InputError
from minimax.views.tree import Data, Tree
from minimax.views.wording import Wording, visible

if TYPE_CHECKING:
    import graphviz

Restyle: TypeAlias = Callable[[Data], Mapping[str, Any] | None]

FONT = "Helvetica,Arial,sans-serif"
INK, MUTED, LINE, ACCENT = "#1f2933", "#52606d", "#9aa5b1", "#9b1c1c"
MOVE_FILL, OUTCOME_FILL, LIKELY = "#e8eff8", "#ffffff", "#5b84b1"


def to_graphviz(
    tree: Tree,
    compact: bool = False,
    node_attrs: Restyle | None = None,
    edge_attrs: Restyle | None = None,
) -> "graphviz.Digraph":
    """Draw a strategy's tree, all of it, with nodes named by the tree's integers.

    Parameters
    ----------
    tree
        From `Strategy.to_networkx` or `read_tree`.
    compact
        Fold the ``correct`` leaves into their parents.
    node_attrs, edge_attrs
        Functions of a node's or an edge's data. They give Graphviz attributes, which override ours.

    Examples
    --------
    >>> import games, minimax
    >>> tree = minimax.solve(games.guess(n=3)).to_networkx()
    >>> "gold" in to_graphviz(tree, node_attrs=lambda node: {"fillcolor": "gold"}).source
    True
    """
    import graphviz

    if "value" not in getattr(tree, "graph", ()):
        raise InputError("to_graphviz takes a tree from to_networkx or read_tree.")
    wording = Wording(tree, compact)
    diagram = graphviz.Digraph("strategy")
    diagram.attr(label=_title(wording), labelloc="t", fontname=FONT, fontcolor=INK, pad="0.3")
    diagram.attr(ordering="out", nodesep="0.18", ranksep="0.3", tooltip=" ")
    diagram.attr("node", shape="box", fontname=FONT, margin="0.12,0.06", width="0.5")
    diagram.attr("edge", fontname=FONT, fontsize="11", arrowsize="0.6")

    dearest = [(u, v) for u, v, edge in tree.edges(data=True) if wording.is_highlighted(edge)]
    on_dearest_path = {node for edge in dearest for node in edge}
    for node, data in tree.nodes(data=True):
        if node not in wording.folded:
            attrs = _node_style(wording, node, node in on_dearest_path)
            diagram.node(str(node), **attrs | _overrides(node_attrs, data))
    reached: dict[int, float] = {}
    # `ordering=out` keeps children in the order of their edges, which is from low to high.
    for parent, child, data in tree.edges(data=True):
        reached[child] = reached.get(parent, 1) * float(data.get("probability", 1))
        if child not in wording.folded:
            attrs = _edge_style(wording, data, reached[child])
            diagram.edge(str(parent), str(child), **attrs | _overrides(edge_attrs, data))
    return diagram


def _title(wording: Wording) -> str:
    rows = [_row(visible(wording.title()), 20, bold=True)]
    rows += [_row(line, 11, MUTED) for line in wording.captions()]
    return _table([*rows, _row("", 8)], spacing=2)


def _node_style(wording: Wording, node: int, is_dearest: bool) -> dict[str, str]:
    text, is_outcome = wording.node(node), wording.is_outcome(node)
    is_cut = bool(wording.tree.nodes[node].get("truncated"))
    is_dark = is_dearest and not is_outcome and not is_cut and wording.objective == "worst"
    rows = [_row(line, 14 if is_outcome else 18, bold=True) for line in text.heading]
    rows += [_row(line, 11) for line in text.details + ["⋮"] * is_cut]
    return {
        "label": _table(rows),
        "style": "filled" + ",rounded" * is_outcome + ",dashed" * is_cut,
        "fillcolor": ACCENT if is_dark else OUTCOME_FILL if is_outcome else MOVE_FILL,
        "fontcolor": "white" if is_dark else ACCENT if is_dearest else INK,
        "color": ACCENT if is_dearest else LINE if is_outcome else MUTED,
        "penwidth": "2.5" if is_dearest else "1",
    }


def _edge_style(wording: Wording, data: Data, chance: float) -> dict[str, str]:
    is_dearest = wording.is_highlighted(data)
    color, width = (ACCENT, 3.0) if is_dearest else (LINE, 1.0)
    if "probability" in data:
        color, width = ACCENT if is_dearest else LIKELY, 0.5 + 12 * chance
    rows = [_row(f" {line} ", 11, bold=is_dearest) for line in wording.edge(data)]
    return {
        "label": _table(rows),
        "color": color,
        "fontcolor": ACCENT if is_dearest else MUTED,
        "penwidth": f"{width:.3g}",
    }


def _overrides(restyle: Restyle | None, data: Data) -> dict[str, str]:
    attrs = restyle(data) if restyle else None
    return {
        name: value if isinstance(value, str) else str(value)
        for name, value in (attrs or {}).items()
    }


def _table(rows: list[str], spacing: int = 0) -> str:
    return f'<<table border="0" cellspacing="{spacing}" cellpadding="1">{"".join(rows)}</table>>'


def _row(text: str, points: int, color: str = "", bold: bool = False) -> str:
    # Graphviz reads backslash escapes such as \N even in HTML labels.
    markup = html.escape(text).replace("\\", "\\\\").replace("]", "&#93;") or " "
    markup = f"<b>{markup}</b>" if bold else markup
    paint = f' color="{color}"' if color else ""
    return f'<tr><td><font point-size="{points}"{paint}>{markup}</font></td></tr>'
