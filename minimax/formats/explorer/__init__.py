"""The explorer: one HTML file that holds the tree, with its own script and style."""

import html
import json
import re
from importlib.resources import files

from minimax.views import look
from minimax.views.explorer import explorer_data
from minimax.views.subject import Subject

# The scripts share one scope. Only the last one acts; the others just declare things.
SCRIPTS = ("nodes", "amounts", "place", "tree", "view", "panel", "profile", "search", "controls")


def write_explorer(subject: Subject) -> bytes:
    data = explorer_data(subject)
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
        "style": _own("explorer.css"),
        "script": "\n".join(_own(f"{name}.js") for name in SCRIPTS),
        "data": text.replace("<", "\\u003c"),  # so that no label can close the script element
    }
    page = re.sub(r"{{(\w+)}}", lambda slot: parts[slot[1]], _own("page.html"))
    return page.encode(errors="backslashreplace")


def _own(name: str) -> str:
    return files(__name__).joinpath(name).read_text("utf-8")
