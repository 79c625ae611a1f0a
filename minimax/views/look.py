"""The font, the heading, the colours and the kinds of box that all pictures share."""

import re
from typing import NamedTuple

from minimax.errors import InputError, quoted
from minimax.words.lines import visible, wrap

FONT = "Helvetica,Arial,sans-serif"
MONOSPACE = "DejaVu Sans Mono,Menlo,Consolas,monospace"
GENERIC = ("serif", "sans-serif", "monospace")
INK, MUTED, LINE, ACCENT, LIKELY = "#1f2933", "#52606d", "#9aa5b1", "#9b1c1c", "#5b84b1"


class Kind(NamedTuple):
    name: str
    fill: str
    border: str
    ink: str = INK
    is_rounded: bool = False
    is_dashed: bool = False
    shape: str = "box"  # as Graphviz calls it


MOVE = Kind("move", "#e8eff8", MUTED)
OUTCOME = Kind("outcome", "#ffffff", LINE, is_rounded=True)
COSTLIEST = Kind("costliest", ACCENT, ACCENT, ink="white")
CUT = MOVE._replace(name="cut", is_dashed=True)
RIVAL = Kind("rival", "#3e4c59", INK, ink="white")
RIVAL_CUT = Kind("rivalcut", MUTED, "#ffffff", ink="white", is_dashed=True)
CHANCE = Kind("chance", "#ffffff", MUTED, shape="ellipse")
KINDS = (MOVE, OUTCOME, COSTLIEST, CUT, RIVAL, RIVAL_CUT)
PALE, GRID = "#c9d9ed", "#e4e7eb"
HEAT = ("#e8eff8", "#aec5e2", LIKELY, "#1d3557")  # from light to dark, so it reads in greyscale
# Paul Tol's scheme of medium contrast, which holds for the colour-blind and in grey print. The
# order sets the first colours furthest apart.
DISTINCT = ("#eecc66", "#004488", "#6699cc", "#994455", "#ee99aa", "#997700")
FADED = "#8d96a0"
CAPTION_WIDTH = 110  # characters


def greyed(kind: Kind) -> Kind:
    """For what alpha-beta never looks at."""
    return kind._replace(name=f"pruned {kind.name}", fill="#f6f7f8", border="#c8cdd2", ink=FADED)


class Style(NamedTuple):
    """What the user may ask of any picture."""

    font: str | None = None
    title: str | None = None  # None for the picture's own
    caption: str | bool = True  # True for the picture's own

    def title_or(self, own: str) -> str:
        return own if self.title is None else visible(self.title)

    def captions_or(self, own: list[str]) -> list[str]:
        if isinstance(self.caption, bool):
            return own if self.caption else []
        return list(filter(None, wrap(self.caption, CAPTION_WIDTH)))


PLAIN = Style()


def checked_style(font: object, title: object = None, caption: object = True) -> Style:
    if not isinstance(title, str | None):
        raise InputError(f"title must be text, not {quoted(title)}.")
    if not isinstance(caption, str | bool):
        raise InputError(f"caption must be True, False or text, not {quoted(caption)}.")
    # A font's name goes into styles and source text, so it may hold no markup.
    if font is not None and not (isinstance(font, str) and re.fullmatch(r"\w[\w .+-]*", font)):
        raise InputError(
            f"A font is one family's name, such as 'DejaVu Serif', not {quoted(font)}."
        )
    return Style(font, title, caption)


def font_list(font: str | None) -> str:
    return f"{font},{FONT}" if font else FONT
