"""The font, the colours and the kinds of box that all pictures share."""

from typing import NamedTuple

FONT = "Helvetica,Arial,sans-serif"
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
DEAREST = Kind("dearest", ACCENT, ACCENT, ink="white")
CUT = MOVE._replace(name="cut", is_dashed=True)
RIVAL = Kind("rival", "#3e4c59", INK, ink="white")
RIVAL_CUT = Kind("rivalcut", MUTED, "#ffffff", ink="white", is_dashed=True)
KINDS = (MOVE, OUTCOME, DEAREST, CUT)  # of a game with one player
