"""A diagram or the table as a TikZ picture, in a LaTeX document that needs no other package."""

import itertools
import json
import re

from minimax import notices
from minimax.errors import TooLarge
from minimax.formats.dot import arrow_colors, arrow_width, digraph
from minimax.formats.images import render
from minimax.formats.tex_text import CHOOSER, CHOOSER_DEFINITION, TexText
from minimax.model.labels import text_of
from minimax.views import look
from minimax.views.diagram import Arrow, Box
from minimax.views.fitting import limited_diagram
from minimax.views.subject import Subject
from minimax.views.table import table_of
from minimax.words.lines import told_apart

MAX_NODES, MAX_CELLS = 2_000, 2_000  # TeX's memory holds some thousands
MAX_POINTS = 14_000  # a side; TeX's lengths end at 16,383
SHRINK = 0.72  # scales Graphviz's font sizes to those of a printed paper
LETTER, CELL_HEIGHT = 5.2, 24  # points
MOST_SHOWN = 5
# From a node's centre, as Graphviz has them.
OUTLINES = {
    "ellipse": "ellipse ({x:.1f}bp and {y:.1f}bp)",
    "triangle": "+(0, {y:.1f}) -- +({x:.1f}, -{low:.1f}) -- +(-{x:.1f}, -{low:.1f}) -- cycle",
    "invtriangle": "+(0, -{y:.1f}) -- +({x:.1f}, {low:.1f}) -- +(-{x:.1f}, {low:.1f}) -- cycle",
}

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
    diagram, picture = limited_diagram(subject, MAX_NODES), _Picture(subject.style.font)
    numbers = itertools.count()
    diagram.style = diagram.style._replace(font=None)  # TeX's fonts are not Graphviz's
    graph = digraph(diagram, edge_attrs=lambda _: {"id": next(numbers)})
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
    kind, large = (
        box.kind,
        r"\large" if box.kind.shape == "box" and not box.kind.is_rounded else r"\normalsize",
    )
    ink = look.ACCENT if box.is_marked and kind.ink == look.INK else kind.ink
    width, height = (72 * SHRINK * float(node[side]) for side in ("width", "height"))
    outline = f"draw={picture.color(look.ACCENT if box.is_marked else kind.border)}"
    outline += f", fill={picture.color(kind.fill)}"
    style = [f"text={picture.color(ink)}, inner sep=1bp"]
    if kind.shape == "box":
        style.insert(0, f"{outline}, minimum width={width:.1f}bp, minimum height={height:.1f}bp")
    else:  # TikZ has these shapes only in a library
        path = OUTLINES[kind.shape].format(x=width / 2, y=height / 2, low=height / 4)
        picture.lines.append(rf"\path[{outline}] {_point(node['pos'])} {path};")
    flags = {"very thick": box.is_marked, "rounded corners": kind.is_rounded}
    style += [name for name, is_on in (flags | {"dashed": kind.is_dashed}).items() if is_on]
    lines = [rf"{{{large}\bfseries {picture.text(line)}}}" for line in box.heading]
    rows = ("~".join(map(picture.text, line.split(" "))) for line in box.board)
    lines += [rf"{{\normalsize\ttfamily\mbox{{{row}}}}}" for row in rows]
    lines += [*map(picture.text, box.details), *([r"\dots"] if kind.is_dashed else [])]
    picture.node(", ".join(style), _point(node["pos"]), lines)


def _draw_arrow(picture: "_Picture", arrow: Arrow, route: dict[str, str]) -> None:
    points = list(map(_point, route["pos"].removeprefix("e,").split()))
    has_head = route["pos"].startswith("e,")  # whose tip comes first
    tip, (start, *rest) = points[0 if has_head else -1], points[has_head:]
    curves = (
        " .. controls {} and {} .. {}".format(*rest[k : k + 3]) for k in range(0, len(rest), 3)
    )
    color, ink = arrow_colors(arrow)
    style = f"{picture.color(color)}, line width={SHRINK * 0.8 * arrow_width(arrow):.2f}bp"
    style += ", dashed" if arrow.is_back_edge else ""
    style += ", dotted" if arrow.is_pruned else ""
    tips = "-stealth, " if has_head else ""
    picture.lines.append(rf"\draw[{tips}{style}] {start}{''.join(curves)} -- {tip};")
    if arrow.lines:
        lines = list(map(picture.text, arrow.lines))
        picture.node(f"text={picture.color(ink)}", _point(route["lp"]), lines)


def write_table_tikz(subject: Subject) -> bytes:
    table, picture = table_of(subject), _Picture(subject.style.font)
    across, down, panels = len(table.x.keys), len(table.y.keys), len(table.panel.keys)
    if max(len(table.indices), panels * (across + down)) > MAX_CELLS:
        raise TooLarge(f"A table in .tex has at most {MAX_CELLS:,} cells. Write .pdf or .csv.")
    texts, (paint,) = table.texts(), table.paints(has_texts=True)
    name_of = table.triangle.rules.label if table.triangle else text_of
    tops, sides = (told_apart(list(map(name_of, axis.keys)), 12) for axis in (table.x, table.y))  # type: ignore[arg-type]
    longest = max(len(picture.words.as_wide(text)) for text in itertools.chain(tops, sides, *texts))
    width = max(CELL_HEIGHT, LETTER * (longest + 1))
    shape = f"minimum width={width - 1}bp, minimum height={CELL_HEIGHT - 1}bp, inner sep=0bp"
    muted, stride = f"text={picture.color(look.MUTED)}", down + 2 + bool(table.panel.name)
    rows = range(down) if table.triangle else range(down)[::-1]  # by place: a map's y runs upwards

    def at(panel: int, row: int, column: float) -> str:
        return f"({width * column:.0f}, {-CELL_HEIGHT * (stride * panel + row)})"

    for panel in range(panels):
        if name := table.panel_name(panel):
            picture.node("right", at(panel, -2, -1), [rf"\small\bfseries {picture.text(name)}"])
        corner = " \\ ".join(filter(None, (table.y.name, table.x.name)))
        picture.node(f"left, {muted}", at(panel, -1, -0.5), [picture.text(corner)])
        for column, name in enumerate(tops):
            picture.node(muted, at(panel, -1, column), [picture.text(name)])
        for row, name in zip(rows, sides, strict=True) if table.y.name or down > 1 else ():
            picture.node(muted, at(panel, row, -1), [picture.text(name)])
    for cell, (text, below) in enumerate(texts):
        lines = [rf"{{\small\bfseries {picture.text(text)}}}"]
        lines += [rf"{{\scriptsize {picture.text(below)}}}"] if below else []
        ink = picture.color("white" if paint.is_dark(cell) else look.INK)
        place = at(table.panel.places[cell], rows[table.y.places[cell]], table.x.places[cell])
        picture.node(f"fill={picture.color(paint.fill(cell))}, text={ink}, {shape}", place, lines)
    for row, (meaning, colour) in enumerate(paint.legend, 1 - stride + down):
        picture.node(f"fill={picture.color(colour)}, inner sep=5bp", at(panels, row, 0), [])
        picture.node("right=8bp", at(panels, row, 0), [picture.text(meaning)])
    title = subject.style.title_or(table.cells.title)
    captions = subject.style.captions_or(table.captions(True, [paint]))
    picture.head(title, captions, width * (across - 2) / 2, (stride - down - 0.4) * CELL_HEIGHT)
    return picture.document(max(width * across, CELL_HEIGHT * stride * panels))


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
        lines = [rf"{{\large\bfseries {self.text(title)}}}"] if title else []
        lines += map(self.text, captions)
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
