"""The tree as a Mermaid flowchart, which Markdown sites show in place."""

import json
import re
from collections.abc import Iterable

from minimax import notices
from minimax.views import look
from minimax.views.fitting import readable_diagram
from minimax.views.subject import Subject
from minimax.words.lines import LINE_WIDTH

MAX_EDGES, MAX_CHARACTERS = 500, 50_000  # Mermaid's default limits, which a page may change
JOINER = "#8288;"  # it has no width, and keeps Mermaid 13 from trimming a row's spaces
SHAPES = {"box": "[{}]", "ellipse": "([{}])", "triangle": "[/{}\\]", "invtriangle": "[\\{}/]"}
PIXELS_A_COLUMN = 20  # enough for a wide character


def write_mermaid(subject: Subject) -> bytes:
    diagram, lines, widest_board = readable_diagram(subject), [], 0
    kinds = {kind.name: kind for kind in look.KINDS}
    for node, kind, heading, details, is_marked, board in diagram.boxes():
        rows = [f"{JOINER}{_escaped(row).replace(' ', '#160;')}{JOINER}" for row in board]
        widest_board = max([widest_board, *map(len, board)])
        below = [*details, "⋮ give a larger depth to see more"] if kind.is_dashed else details
        text = _quoted([*map(_escaped, heading), *rows, *map(_escaped, below)])
        shown = look.COSTLIEST if is_marked and not diagram.has_rival else kind
        box = f"({text})" if kind.is_rounded else SHAPES[kind.shape].format(text)
        lines.append(f"n{node}{box}:::{(name := shown.name.replace(' ', '_'))}")
        kinds.setdefault(name, shown)
    for arrow in diagram.arrows():
        is_dotted = arrow.is_back_edge or arrow.is_pruned
        shaft = "==>" if arrow.is_marked else "-.->" if is_dotted else "-->"
        label = _quoted(map(_escaped, arrow.lines or [" "]))
        lines.append(f"n{arrow.parent} {shaft}|{label}| n{arrow.child}")
    if isinstance(subject.style.caption, str):  # a flowchart has no caption, so this is a node
        lines.append(f"caption[{_quoted(map(_escaped, diagram.captions()))}]")
        lines.append("style caption fill:none,stroke:none")
    for name, kind in kinds.items():
        more = "" if kind.ink == look.INK else f",color:{kind.ink.replace('white', '#fff')}"
        if kind.is_dashed:
            more += ",stroke-dasharray:4 3"
        lines.append(f"classDef {name} fill:{kind.fill},stroke:{kind.border}{more}")
    # Mermaid decodes no entities in a title, and drops whatever looks like a tag.
    title = json.dumps(diagram.title().replace("<", "＜"), ensure_ascii=False)
    body = "".join(f"    {line}\n" for line in lines)
    text = (
        f"---\ntitle: {title}\n{_config(subject.style.font, widest_board)}---\nflowchart TD\n{body}"
    )
    edges, length = sum(1 for _ in diagram.arrows()), len(text.encode("utf-16-le")) // 2
    if edges > MAX_EDGES or length > MAX_CHARACTERS:
        notices.warn(
            f"Mermaid shows at most {MAX_EDGES} edges and {MAX_CHARACTERS:,} characters, and this "
            f"has {edges:,} and {length:,}. Give a smaller depth, or write .svg.",
        )
    return text.encode()


def _config(font: str | None, widest_board: int) -> str:
    """The settings. Mermaid 13 sizes every box by one font, so a board makes all text monospace."""
    if widest_board:
        width = PIXELS_A_COLUMN * max(widest_board, LINE_WIDTH)
        return f"config:\n  fontFamily: monospace\n  flowchart:\n    wrappingWidth: {width}\n"
    return f'config:\n  fontFamily: "{look.font_list(font)}"\n' if font else ""


def _quoted(lines: Iterable[str]) -> str:
    return f'"{"<br/>".join(lines)}"'


def _escaped(line: str) -> str:
    """With an entity for each character that Mermaid, Markdown or HTML would act on."""
    active = re.compile(r"""["#$%&'*:;<>@\[\\\]_`{|}~]""")
    text = active.sub(lambda c: f"#{ord(c[0])};", line)
    # Mermaid looks for \n, $$ and icons after it has decoded entities, so an empty tag parts them.
    return re.sub("#92;(?=n)|#36;(?=#36;)|#58;(?=fa-)", r"\g<0><b></b>", text)
