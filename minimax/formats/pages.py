"""The numbered steps as a PDF of ordinary pages, or for a notebook as one long sheet."""

import functools
import io
import math
from collections.abc import Iterator
from typing import Any, NamedTuple

from minimax.formats.charts.canvas import families_for, lettering
from minimax.views.limits import watched
from minimax.views.look import INK, MUTED
from minimax.views.steps import NumberedStep, Procedure, build_procedure
from minimax.views.subject import Subject
from minimax.words.lines import broken

# In points. The page is A4, and its margins keep the text within Letter, which is 50 points lower.
WIDTH, HEIGHT, SIDE, TOP, BOTTOM = 595.28, 841.89, 56, 62, 84
FOOT, INDENT, GAP, WIDEST_ANSWER = 64, 14, 7, 170
LEADING = 1.35
ROOM = HEIGHT - TOP - BOTTOM


class Pen(NamedTuple):
    size: float = 10.5
    weight: str = "normal"
    color: str = INK
    is_monospace: bool = False


TITLE, PLAIN, BOLD = Pen(16, "bold"), Pen(), Pen(weight="bold")
REMARK, SMALL, BOARD = Pen(color=MUTED), Pen(9, color=MUTED), Pen(is_monospace=True)


class Run(NamedTuple):
    left: float
    text: str
    pen: Pen


Line = list[Run]


def write_steps_pdf(subject: Subject) -> bytes:
    procedure, file = build_procedure(subject), io.BytesIO()
    with lettering(subject.style.font) as usual:
        from matplotlib.backends.backend_pdf import PdfPages

        setter = _Typesetter(families_for(_all_text(procedure), subject.style.font, usual))
        pages = list(_paginated(setter.blocks(procedure), ROOM))
        with PdfPages(file, metadata={"Title": procedure.title, "CreationDate": None}) as pdf:
            for number, page in enumerate(watched(pages), 1):
                foot = setter.foot(procedure.title, f"page {number} of {len(pages)}")
                pdf.savefig(setter.figure([*page, (HEIGHT - FOOT, foot)], HEIGHT))
    return file.getvalue()


def write_steps_svg(subject: Subject) -> bytes:
    procedure, file = build_procedure(subject), io.BytesIO()
    with lettering(subject.style.font) as usual:
        setter = _Typesetter(usual)
        (sheet,) = _paginated(setter.blocks(procedure), math.inf)
        height = TOP + max((down for down, _ in sheet), default=0)
        setter.figure(sheet, height).savefig(file, format="svg", metadata={"Date": None})
    return file.getvalue()


def _all_text(procedure: Procedure) -> str:
    texts = [procedure.title, *procedure.captions]
    for step in procedure.steps:
        texts += [step.action, step.remark, *step.board]
        texts += (way.answer + way.leads_to for way in step.exits)
    return "".join(texts)


def _paginated(blocks: Iterator[list[Line]], room: float) -> Iterator[list[tuple[float, Line]]]:
    """Each page's lines, with their distances from the top. A block is split only if it must be."""
    page: list[tuple[float, Line]] = []
    used = 0.0
    for block in blocks:
        heights = [LEADING * line[0].pen.size for line in block]
        needed = sum(heights) if sum(heights) <= room else sum(heights[:3])
        for line, height in zip(block, heights, strict=True):
            if used + max(needed, height) > room:
                yield page
                page, used = [], 0.0
            used, needed = used + height, 0
            page.append((TOP + used, line))
        used += GAP
    yield page


class _Typesetter:
    def __init__(self, families: list[str]) -> None:
        self._families = families
        self._font = functools.cache(self._font_of)
        self._advance = functools.cache(self._advance_of)

    def blocks(self, procedure: Procedure) -> Iterator[list[Line]]:
        yield self._flow(SIDE, procedure.title, TITLE)
        yield [line for text in procedure.captions for line in self._flow(SIDE, text, REMARK)]
        left = SIDE + self._width(f"{len(procedure.steps)}.  ", BOLD)
        for step in watched(procedure.steps):
            yield self._step(step, left, BOARD if procedure.has_codes else PLAIN)

    def foot(self, title: str, place: str) -> Line:
        right = WIDTH - SIDE - self._width(place, SMALL)
        name, *rest = broken(title, right - SIDE - 30, lambda text: self._width(text, SMALL))
        return [Run(SIDE, name + "…" * bool(rest), SMALL), Run(right, place, SMALL)]

    def _step(self, step: NumberedStep, left: float, answer_pen: Pen) -> list[Line]:
        lines = self._flow(left, step.action, BOLD)
        lines[0].insert(0, Run(SIDE, f"{step.number}.", BOLD))
        remark, end = f"({step.remark})", left + self._width(f"{lines[-1][-1].text} ", BOLD)
        if step.remark and end + self._width(remark, REMARK) <= WIDTH - SIDE:
            lines[-1].append(Run(end, remark, REMARK))
        elif step.remark:
            lines += self._flow(left, remark, REMARK)
        left += INDENT
        lines += (line for row in step.board for line in self._flow(left, row, BOARD))
        answers = [self._flow(left, way.answer, answer_pen, WIDEST_ANSWER) for way in step.exits]
        texts = (run.text for answer in answers for (run,) in answer)
        arrow = left + max((self._width(f"{text}  ", answer_pen) for text in texts), default=0)
        for answer, (_, leads_to, is_end) in zip(answers, step.exits, strict=True):
            first, *rest = self._flow(arrow + INDENT, leads_to, BOLD if is_end else PLAIN)
            last = answer.pop() if answer else []
            lines += [*answer, [*last, Run(arrow, "→", PLAIN), *first], *rest]
        return lines

    def _flow(self, left: float, text: str, pen: Pen, room: float | None = None) -> list[Line]:
        lines = broken(text, room or WIDTH - SIDE - left, lambda line: self._width(line, pen))
        return [[Run(left, line, pen)] for line in lines] if text else []

    def _width(self, text: str, pen: Pen) -> float:
        return sum(self._advance(character, pen) for character in text)

    def _advance_of(self, character: str, pen: Pen) -> float:
        from matplotlib.textpath import text_to_path

        def measured(text: str) -> float:
            return text_to_path.get_text_width_height_descent(text, self._font(pen), False)[0]

        return measured(f"|{character}|") - measured("||")  # alone, only its ink would count

    def _font_of(self, pen: Pen) -> Any:
        from matplotlib.font_manager import FontProperties

        families = ["DejaVu Sans Mono"] * pen.is_monospace + self._families
        return FontProperties(family=families, weight=pen.weight, size=pen.size)

    def figure(self, lines: list[tuple[float, Line]], height: float) -> Any:
        from matplotlib.artist import Artist
        from matplotlib.figure import Figure

        font = self._font

        class Page(Artist):
            """Draws its texts directly. A `Text` for each would measure them all again."""

            def draw(self, renderer: Any) -> None:
                context = renderer.new_gc()
                for down, line in lines:
                    up = down if renderer.flipy() else height - down
                    for left, text, pen in line:
                        context.set_foreground(pen.color)
                        renderer.draw_text(context, left, up, text, font(pen), 0)

        figure = Figure(figsize=(WIDTH / 72, height / 72))
        figure.add_artist(Page())
        return figure
