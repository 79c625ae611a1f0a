"""The font, the colours and the kinds of box that all pictures share."""

import re
from typing import NamedTuple

from minimax.errors import InputError, quoted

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


MOVE = Kind("move", "#e8eff8", MUTED)
OUTCOME = Kind("outcome", "#ffffff", LINE, is_rounded=True)
COSTLIEST = Kind("costliest", ACCENT, ACCENT, ink="white")
CUT = MOVE._replace(name="cut", is_dashed=True)
RIVAL = Kind("rival", "#3e4c59", INK, ink="white")
RIVAL_CUT = Kind("rivalcut", MUTED, "#ffffff", ink="white", is_dashed=True)
KINDS = (MOVE, OUTCOME, COSTLIEST, CUT, RIVAL, RIVAL_CUT)
PALE, GRID = "#c9d9ed", "#e4e7eb"
HEAT = ("#e8eff8", "#aec5e2", LIKELY, "#1d3557")  # from light to dark, so it reads in greyscale


def checked_font(font: object) -> str | None:
    """Check a font family's name. It goes into styles and source text, so it may hold no markup."""
    if font is not None and not (isinstance(font, str) and re.fullmatch(r"\w[\w .+-]*", font)):
        raise InputError(
            f"A font is one family's name, such as 'DejaVu Serif', not {quoted(font)}."
        )
    return font


def font_list(font: str | None) -> str:
    return f"{font},{FONT}" if font else FONT
