"""A diagram or the table as a TikZ picture, in a LaTeX document that needs no other package."""

import itertools
import json
import re

from minimax import notices
from minimax.errors import TooLarge
from minimax.formats.dot import arrow_width, digraph
from minimax.formats.images import render
from minimax.formats.tex_text import CHOOSER, CHOOSER_DEFINITION, TexText
from minimax.model.state import State, size
from minimax.views import look
from minimax.views.diagram import Arrow, Box
from minimax.views.fitting import limited_diagram
from minimax.views.subject import Subject
from minimax.views.table import IntervalTable
from minimax.words.lines import told_apart

MAX_NODES, MAX_CELLS = 2_000, 2_000  # TeX's memory holds some thousands
MAX_POINTS = 14_000  # a side; TeX's lengths end at 16,383
SHRINK = 0.72  # scales Graphviz's font sizes to those of a printed paper
LETTER, CELL_HEIGHT = 5.2, 24  # points
MOST_SHOWN = 5

# Only LuaLaTeX and XeLaTeX can use the machine's fonts, so pdfLaTeX skips this.
FONT = r"""\ifdefined\Umathcode
\usepackage{fontspec}
\setsansfont{%s}
\fi
"""
DOCUMENT = r"""\documentclass{article}
\usepackage{tikz}
%(preamble)s\begin{document}
\setbox0=\hbox{%%
%% To use it in a paper, load tikz and copy from here ...
\begin{tikzpicture}[x=1bp, y=1bp, every node/.style={font=\sffamily\footnotesize, align=center}]
%(picture)s
\end{tikzpicture}%%
%% ... to here. The rest makes a page of the picture's size.
}
\setbox0=\vbox{\kern8pt\hbox{\kern8pt\box0\kern8pt}\kern8pt}
\ifdefined\pdfpagewidth \pdfpagewidth=\wd0 \pdfpageheight=\ht0
\else \pagewidth=\wd0 \pageheight=\ht0 \fi
\hoffset=-1in \voffset=-1in
\shipout\box0
\end{document}
"""


def write_tikz(subject: Subject) -> bytes:
    """Graphviz places the boxes and arrows, and TeX sets them."""
    diagram, picture = limited_diagram(subject, MAX_NODES), _Picture(subject.font)
    numbers = itertools.count()
    graph = digraph(diagram, None, edge_attrs=lambda _: {"id": next(numbers)})
    graph.attr(label="")
    source = re.sub("[^\0-\x7f]+", lambda run: picture.words.as_wide(run[0]), graph.source)
    layout = json.loads(render(source, "json0"))
    width, height = (SHRINK * float(side) for side in layout["bb"].split(",")[2:])
    routes = {int(edge["id"]): edge for edge in layout.get("edges", [])}
    for number, arrow in enumerate(diagram.arrows()):
        _draw_arrow(picture, arrow, routes[number])
    for node in layout["objects"]:
        _draw_box(picture, diagram.box(int(node["name"])), node)
    picture.head(diagram.title(), diagram.captions(), width / 2, height + 8)
    return picture.document(max(width, height))


def _draw_box(picture: "_Picture", box: Box, node: dict[str, str]) -> None:
    kind, large = box.kind, r"\normalsize" if box.kind is look.OUTCOME else r"\large"
    ink = look.ACCENT if box.is_marked and kind.ink == look.INK else kind.ink
    style = [
        f"draw={picture.color(look.ACCENT if box.is_marked else kind.border)}",
        f"fill={picture.color(kind.fill)}, text={picture.color(ink)}, inner sep=1bp",
        f"minimum width={72 * SHRINK * float(node['width']):.1f}bp",
        f"minimum height={72 * SHRINK * float(node['height']):.1f}bp",
    ]
    flags = {"very thick": box.is_marked, "rounded corners": kind.is_rounded}
    style += [name for name, is_on in (flags | {"dashed": kind.is_dashed}).items() if is_on]
    lines = [rf"{{{large}\bfseries {picture.text(line)}}}" for line in box.heading]
    rows = ("~".join(map(picture.text, line.split(" "))) for line in box.board)
    lines += [rf"{{\normalsize\ttfamily\mbox{{{row}}}}}" for row in rows]
    lines += [*map(picture.text, box.details), *([r"\dots"] if kind.is_dashed else [])]
    picture.node(", ".join(style), _point(node["pos"]), lines)


def _draw_arrow(picture: "_Picture", arrow: Arrow, route: dict[str, str]) -> None:
    tip, start, *rest = map(_point, route["pos"].removeprefix("e,").split())
    curves = (
        " .. controls {} and {} .. {}".format(*rest[k : k + 3]) for k in range(0, len(rest), 3)
    )
    color = look.ACCENT if arrow.is_marked else look.LINE if arrow.chance is None else look.LIKELY
    style = f"{picture.color(color)}, line width={SHRINK * 0.8 * arrow_width(arrow):.2f}bp"
    style += ", dashed" if arrow.is_back_edge else ""
    tips = "-stealth, " if arrow_width(arrow) <= 3 or arrow.is_back_edge else ""
    picture.lines.append(rf"\draw[{tips}{style}] {start}{''.join(curves)} -- {tip};")
    if arrow.lines:
        ink = picture.color(look.ACCENT if arrow.is_marked else look.MUTED)
        picture.node(f"text={ink}", _point(route["lp"]), list(map(picture.text, arrow.lines)))


def write_table_tikz(subject: Subject) -> bytes:
    table, picture = IntervalTable(subject), _Picture(subject.font)
    root, count, extras = table.root, size(table.root), table.panels_shown()
    if len(extras) * count * (count + 1) // 2 > MAX_CELLS:
        raise TooLarge(f"A table in .tex has at most {MAX_CELLS:,} cells. Write .pdf or .csv.")
    panels = [table.texts(extra) for extra in extras]
    names = told_apart([table.rules.label(k) for k in range(root.lo, root.hi + 1)], 12)
    texts = [text for panel in panels for pair in panel.values() for text in pair]
    longest = max(len(picture.words.as_wide(text)) for text in texts + names)
    width, top = max(CELL_HEIGHT, LETTER * (longest + 1)), 0
    shape = f"minimum width={width - 1}bp, minimum height={CELL_HEIGHT - 1}bp, inner sep=0bp"
    muted = f"text={picture.color(look.MUTED)}"

    def at(row: int, column: int) -> str:
        return f"({width * column:.0f}, {top - CELL_HEIGHT * row})"

    for extra, panel in zip(extras, panels, strict=True):
        if name := table.panel_name(extra):
            picture.node("right", at(-1, -1), [rf"\small\bfseries {picture.text(name)}"])
            top -= CELL_HEIGHT
        picture.node(muted, at(-1, -1), [picture.text("lo \\ hi")])
        for place, name in enumerate(names):
            for corner in at(-1, place), at(place, -1):
                picture.node(muted, corner, [picture.text(name)])
        for state, (value, move) in panel.items():
            lines = [rf"{{\small\bfseries {picture.text(value)}}}"]
            lines += [rf"{{\scriptsize {picture.text(move)}}}"] if move else []
            style = f"{_cell_colors(picture, table, state)}, {shape}"
            picture.node(style, at(state.lo - root.lo, state.hi - root.lo), lines)
        top -= CELL_HEIGHT * (count + 2)
    captions = [table.legend, table.marking.format("Dark cells")]
    picture.head(subject.title(), captions, width * (count - 2) / 2, 1.6 * CELL_HEIGHT)
    return picture.document(max(width * count, -top))


def _cell_colors(picture: "_Picture", table: IntervalTable, state: State) -> str:
    kind = look.COSTLIEST if state in table.visited else look.MOVE
    return f"fill={picture.color(kind.fill)}, text={picture.color(kind.ink)}"


def _point(pair: str) -> str:
    return "({:.1f}, {:.1f})".format(*(SHRINK * float(number) for number in pair.split(",")))


class _Picture:
    def __init__(self, font: str | None) -> None:
        self.lines: list[str] = []
        self._colors: dict[str, str] = {}
        self._font, self.words = font, TexText(has_font=bool(font))

    def color(self, code: str) -> str:
        if not code.startswith("#"):
            return code
        return self._colors.setdefault(code, f"minimax{len(self._colors) + 1}")

    def text(self, text: str) -> str:
        return self.words.source(text)

    def node(self, style: str, place: str, lines: list[str]) -> None:
        text = r" \\ ".join(lines)
        self.lines.append(rf"\node[{style}] at {place} {{{text}}};")

    def head(self, title: str, captions: list[str], x: float, y: float) -> None:
        lines = [rf"{{\large\bfseries {self.text(title)}}}", *map(self.text, captions)]
        self.node(f"above, text={self.color(look.INK)}", f"({x:.1f}, {y:.1f})", lines)

    def document(self, side: float) -> bytes:
        if side > MAX_POINTS:
            raise TooLarge(
                "The picture is larger than TeX can set. Give less depth, or write .pdf."
            )
        colors = [
            rf"\definecolor{{{n}}}{{HTML}}{{{c[1:].upper()}}}" for c, n in self._colors.items()
        ]
        chooser = [CHOOSER_DEFINITION] if any(CHOOSER in line for line in self.lines) else []
        if lacking := self.words.lacking:
            notices.warn(
                f"pdfLaTeX can't set {', '.join(sorted(lacking)[:MOST_SHOWN])}"
                f"{' and more' * (len(lacking) > MOST_SHOWN)}, and shows such a letter's "
                "code. Give a font that has them, and compile with LuaLaTeX or XeLaTeX."
            )
        preamble = FONT % self._font if self._font else ""
        picture = "\n".join(chooser + colors + self.lines)
        return (DOCUMENT % {"preamble": preamble, "picture": picture}).encode()
