"""The tree as a Mermaid flowchart, which Markdown sites show in place."""

import json
import re

from minimax.views import look
from minimax.views.subject import Subject


def write_mermaid(subject: Subject) -> bytes:
    diagram, lines = subject.diagram(), []
    for node, kind, heading, details, is_marked in diagram.boxes():
        text = _text(heading + details + ["⋮ give a larger depth to see more"] * kind.is_dashed)
        shown = look.DEAREST if is_marked and not diagram.has_rival else kind
        box = f"({text})" if kind.is_rounded else f"[{text}]"
        lines.append(f"n{node}{box}:::{shown.name}")
    for arrow in diagram.arrows():
        shaft = "==>" if arrow.is_marked else "-->"
        lines.append(f"n{arrow.parent} {shaft}|{_text(arrow.lines or [' '])}| n{arrow.child}")
    for kind in look.KINDS + (look.RIVAL, look.RIVAL_CUT) * diagram.has_rival:
        more = ",color:#fff" * (kind.ink != look.INK) + ",stroke-dasharray:4 3" * kind.is_dashed
        lines.append(f"classDef {kind.name} fill:{kind.fill},stroke:{kind.border}{more}")
    title = json.dumps(diagram.title(), ensure_ascii=False)
    body = "".join(f"    {line}\n" for line in lines)
    return f"---\ntitle: {title}\n---\nflowchart TD\n{body}".encode()


def _text(lines: list[str]) -> str:
    """Quoted, with an entity for each character that Mermaid, Markdown or HTML would act on."""
    active = re.compile(r"""["#$%&'*:;<>@\[\\\]_`{|}~]""")
    return '"' + "<br/>".join(active.sub(lambda c: f"#{ord(c[0])};", x) for x in lines) + '"'
