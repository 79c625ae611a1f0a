"""The tree as a Mermaid flowchart, which Markdown sites show in place."""

import json
import re
from collections.abc import Iterable

from minimax import runtime
from minimax.views import look
from minimax.views.subject import Subject

MAX_EDGES, MAX_CHARACTERS = 500, 50_000  # Mermaid's default limits, which a page may change


def write_mermaid(subject: Subject) -> bytes:
    diagram, lines = subject.diagram(), []
    for node, kind, heading, details, is_marked, board in diagram.boxes():
        rows = [f"<tt>{_escaped(row)}</tt>".replace(" ", "#160;") for row in board]
        below = [*details, "⋮ give a larger depth to see more"] if kind.is_dashed else details
        text = _quoted([*map(_escaped, heading), *rows, *map(_escaped, below)])
        shown = look.DEAREST if is_marked and not diagram.has_rival else kind
        box = f"({text})" if kind.is_rounded else f"[{text}]"
        lines.append(f"n{node}{box}:::{shown.name}")
    for arrow in diagram.arrows():
        shaft = "==>" if arrow.is_marked else "-.->" if arrow.goes_back else "-->"
        label = _quoted(map(_escaped, arrow.lines or [" "]))
        lines.append(f"n{arrow.parent} {shaft}|{label}| n{arrow.child}")
    for kind in look.KINDS + ((look.RIVAL, look.RIVAL_CUT) if diagram.has_rival else ()):
        more = "" if kind.ink == look.INK else ",color:#fff"
        if kind.is_dashed:
            more += ",stroke-dasharray:4 3"
        lines.append(f"classDef {kind.name} fill:{kind.fill},stroke:{kind.border}{more}")
    # Mermaid decodes no entities in a title, and drops whatever looks like a tag.
    title = json.dumps(diagram.title().replace("<", "＜"), ensure_ascii=False)
    body = "".join(f"    {line}\n" for line in lines)
    config = f'config:\n  fontFamily: "{look.font_list(subject.font)}"\n' if subject.font else ""
    text = f"---\ntitle: {title}\n{config}---\nflowchart TD\n{body}"
    edges, length = sum(1 for _ in diagram.arrows()), len(text.encode("utf-16-le")) // 2
    if edges > MAX_EDGES or length > MAX_CHARACTERS:
        runtime.warn(
            f"Mermaid shows at most {MAX_EDGES} edges and {MAX_CHARACTERS:,} characters, and this "
            f"has {edges:,} and {length:,}. Give a smaller depth, or write .svg.",
        )
    return text.encode()


def _quoted(lines: Iterable[str]) -> str:
    return f'"{"<br/>".join(lines)}"'


def _escaped(line: str) -> str:
    """With an entity for each character that Mermaid, Markdown or HTML would act on."""
    active = re.compile(r"""["#$%&'*:;<>@\[\\\]_`{|}~]""")
    text = active.sub(lambda c: f"#{ord(c[0])};", line)
    # Mermaid looks for \n, $$ and icons after it has decoded entities, so an empty tag parts them.
    return re.sub("#92;(?=n)|#36;(?=#36;)|#58;(?=fa-)", r"\g<0><b></b>", text)
