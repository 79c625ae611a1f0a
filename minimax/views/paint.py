"""The colours of a table's cells, and the legend or the scale that explains them."""

import contextlib
import math
from collections import Counter
from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Any, NamedTuple

from minimax.errors import TooLarge
from minimax.model.amounts import Number, is_infinite
from minimax.model.labels import natural_order
from minimax.model.state import Move
from minimax.views.look import DISTINCT, HEAT, LINE
from minimax.words.lines import told_apart

Array = Any  # of numpy
NO_MOVE = "no move", "#f0f1f3"  # where the game is over or lost
LONGEST_IN_A_LEGEND = 24
LARGEST_PLOTTED = 1e300
TOO_LARGE_TO_PLOT = "Amounts past 1e300 can't be plotted. The view tree shows them."
RESULTS = {
    1: ("the player to move wins (1)", "#cfe0f3"),
    0: ("a draw (0)", "#ddaa33"),
    -1: ("the player to move loses (-1)", DISTINCT[1]),
}


class Scale(NamedTuple):
    """From the lightest colour to the darkest."""

    name: str
    low: float
    high: float
    are_whole: bool


class Paint(NamedTuple):
    colours: Array  # by cell: red, green and blue, from 0 to 255
    legend: Sequence[tuple[str, str]] = ()  # meanings, each with its colour
    scale: Scale | None = None

    def fill(self, cell: int) -> str:
        return "#{:02x}{:02x}{:02x}".format(*self.colours[cell])

    def is_dark(self, cell: int) -> bool:
        return bool(self.colours[cell] @ (0.3, 0.59, 0.11) < 135)


def by_category(keys: Sequence[Hashable], meanings: Mapping[Any, tuple[str, str]]) -> Paint:
    """``meanings`` has each key's name and colour. The legend shows those that occur."""
    import numpy as np

    numbers = {key: number for number, key in enumerate(meanings)}
    codes = np.fromiter(map(numbers.__getitem__, keys), np.intp, len(keys))
    entries = list(meanings.values())
    used = (entries[code] for code in np.flatnonzero(np.bincount(codes)))
    palette = np.array([_channels(colour) for _, colour in entries], np.uint8)
    return Paint(palette[codes], list(dict.fromkeys(used)))


def by_moves(moves: Sequence[Move], name_of: Callable[[Move], str]) -> Paint:
    """Few moves get a colour each, and many numbers a scale."""
    counts = Counter(moves)
    counts.pop(None, None)
    are_many = len(counts) > len(DISTINCT)
    if are_many and all(isinstance(move, Number) for move in counts):
        amounts: list[Any] = [math.inf if move is None else move for move in moves]
        return by_scale("move", levels_of(amounts), gap=NO_MOVE)
    commonest = (move for move, _ in counts.most_common(len(DISTINCT) - are_many))
    shown = sorted(commonest, key=natural_order)
    names = told_apart(list(map(name_of, shown)), LONGEST_IN_A_LEGEND)
    meanings = dict(zip(shown, zip(names, DISTINCT, strict=False), strict=True))
    others = {move: ("other moves", DISTINCT[-1]) for move in counts if move not in meanings}
    return by_category(moves, meanings | others | {None: NO_MOVE})


def by_scale(
    name: str,
    levels: Array,
    gap: tuple[str, str] = ("lost", LINE),
    ends: tuple[float, float] | None = None,
) -> Paint:
    """``gap`` is the meaning and the colour of a level that is not finite."""
    import numpy as np

    is_known = np.isfinite(levels)
    known = levels[is_known]
    low, high = ends or ((known.min(), known.max()) if known.size else (0, 1))
    high = high if high > low else low + max(1, abs(low))
    steps, stops = np.linspace(0, 1, 256), np.linspace(0, 1, len(HEAT))
    ramp = [np.interp(steps, stops, channel) for channel in zip(*map(_channels, HEAT), strict=True)]
    palette = np.vstack([np.transpose(ramp).round(), _channels(gap[1])]).astype(np.uint8)
    codes = np.full(len(levels), len(steps))
    codes[is_known] = ((known - low) / (high - low) * 255).round()
    scale = Scale(name, float(low), float(high), bool((known == known.round()).all()))
    return Paint(palette[codes], [] if is_known.all() else [gap], scale)


def levels_of(amounts: Sequence[Number]) -> Array:
    import numpy as np

    with contextlib.suppress(OverflowError):
        levels = np.array(amounts, float)
        beyond = np.flatnonzero(abs(levels) >= LARGEST_PLOTTED).tolist()
        if all(is_infinite(amounts[at]) for at in beyond):
            return levels
    raise TooLarge(TOO_LARGE_TO_PLOT)


def _channels(colour: str) -> list[int]:
    return list(bytes.fromhex(colour[1:]))
