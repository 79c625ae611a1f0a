"""The tree as a Mermaid flowchart, which Markdown sites show in place."""

import json
import re

from minimax.formats.dot import ACCENT, LINE, MOVE_FILL, MUTED, OUTCOME_FILL
from minimax.views.tree import Tree
from minimax.views.wording import Wording, visible


def to_mermaid(tree: Tree, compact: bool) -> str:
    wording = Wording(tree, compact)
    title = json.dumps(visible(wording.title()), ensure_ascii=False)
    lines = []
    edges = [edge for edge in tree.edges(data=True) if edge[1] not in wording.folded]
    dearest = {node for *ends, data in edges if wording.is_highlighted(data) for node in ends}
    for node, data in tree.nodes(data=True):
        if node not in wording.folded:
            heading, details = wording.node(node)
            kind = "outcome" if wording.is_outcome(node) else "move"
            if "truncated" in data:
                kind, details = "cut", [*details, "⋮ give a larger depth to see more"]
            text = _text(heading + details)
            box = f"({text})" if kind == "outcome" else f"[{text}]"
            lines.append(f"n{node}{box}:::{'dearest' if node in dearest else kind}")
    for parent, child, data in edges:
        arrow = "==>" if wording.is_highlighted(data) else "-->"
        lines.append(f"n{parent} {arrow}|{_text(wording.edge(data))}| n{child}")
    lines += [
        f"classDef move fill:{MOVE_FILL},stroke:{MUTED}",
        f"classDef outcome fill:{OUTCOME_FILL},stroke:{LINE}",
        f"classDef dearest fill:{ACCENT},stroke:{ACCENT},color:#fff",
        f"classDef cut fill:{MOVE_FILL},stroke:{MUTED},stroke-dasharray:4 3",
    ]
    return f"---\ntitle: {title}\n---\nflowchart TD\n" + "".join(f"    {line}\n" for line in lines)


def _text(lines: list[str]) -> str:
    """Quoted, with an entity for each character that Mermaid, Markdown or HTML would act on."""
    active = re.compile(r"""["#$%&'*:;<>@\[\\\]_`{|}~]""")
    return '"' + "<br/>".join(active.sub(lambda c: f"#{ord(c[0])};", x) for x in lines) + '"'
