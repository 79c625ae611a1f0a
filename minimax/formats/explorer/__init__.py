"""The explorer: one HTML file that holds the strategy, with its own script and style."""

import html
import json
import re
from importlib.resources import files

from minimax.formats.steps import steps_html
from minimax.tuning import tuning
from minimax.views import look
from minimax.views.explorer import explorer_data
from minimax.views.outline import Outline
from minimax.views.steps import procedure_of
from minimax.views.subject import Subject

# The scripts share one scope. Only the last one acts; the others just declare things.
SCRIPTS = (
    *("elements", "amounts", "nodes", "table", "line", "detours", "play", "address"),
    *("tree", "view", "boards", "answers", "panel", "profile", "search", "controls"),
)


def write_explorer(subject: Subject) -> bytes:
    outline = Outline(subject, cut_to=tuning().explorer_states)
    data = explorer_data(outline)
    text = json.dumps(data, ensure_ascii=False, separators=(",", ":"))
    colors = {name: getattr(look, name.upper()) for name in ("ink", "muted", "line", "accent")}
    colors |= {"likely": look.LIKELY, "pale": look.PALE, "grid": look.GRID}
    colors |= {"move": look.MOVE.fill, "rival": look.RIVAL.fill}
    fonts = (
        f if f in look.GENERIC else f'"{f}"' for f in look.font_list(subject.style.font).split(",")
    )
    parts = {
        "title": html.escape(data["title"]),
        "look": "".join(f"--{name}: {color}; " for name, color in colors.items())
        + f"font-family: {', '.join(fonts)};",
        "paper": _for_printing(outline),
        "style": _own("explorer.css"),
        "script": "\n".join(_own(f"{name}.js") for name in SCRIPTS),
        "data": text.replace("<", "\\u003c"),  # so that no label can close the script element
    }
    page = re.sub(r"{{(\w+)}}", lambda slot: parts[slot[1]], _own("page.html"))
    return page.encode(errors="backslashreplace")


def _for_printing(outline: Outline) -> str:
    if outline.subject.every_move or not outline.subject.rules.has_single_path:
        return "<p>To print this tree, draw it as a .pdf file.</p>"
    if sum(1 for stop in outline.stops if stop.ways) > tuning().max_printed_steps:
        return "<p>This plan is too long to print from here. Draw it with the view steps.</p>"
    return steps_html(procedure_of(outline))


def _own(name: str) -> str:
    return files(__name__).joinpath(name).read_text("utf-8")
