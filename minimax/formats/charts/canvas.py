"""What all charts share: fonts, colours, headings, axes of positions and of amounts."""

import contextlib
import io
import math
import textwrap
import warnings
from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from minimax.errors import TooLarge
from minimax.formats.fonts import fonts_for
from minimax.formats.matplotlib_access import matplotlib_in_use
from minimax.model.amounts import Number, is_infinite
from minimax.model.rules import Rules
from minimax.model.state import State, size
from minimax.views.look import FONT, GENERIC, GRID, INK, LINE, MUTED, Style
from minimax.views.paint import LARGEST_PLOTTED, TOO_LARGE_TO_PLOT
from minimax.words.lines import told_apart
from minimax.words.numbers import brief
from minimax.words.voice import Voice

if TYPE_CHECKING:
    from matplotlib.axis import Axis
    from matplotlib.figure import Figure

WIDTH, HEIGHT, DPI = 10.0, 5.6, 144  # a slide's shape, in inches
LONGEST_TICK = 20
TIME_STEPS = (1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 10800, 21600, 43200)
DAY = 86_400
STYLE = {
    "text.parse_math": False,
    "svg.fonttype": "none",
    "svg.hashsalt": "minimax",
    "pdf.fonttype": 42,
    "font.size": 11,
    "text.color": INK,
    "axes.labelcolor": MUTED,
    "axes.edgecolor": LINE,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "axes.titlelocation": "left",
    "axes.titlesize": 12,
    "grid.color": GRID,
    "legend.frameon": False,
    "xtick.color": LINE,
    "ytick.color": LINE,
    "xtick.labelcolor": MUTED,
    "ytick.labelcolor": MUTED,
}


def chart(
    form: str,
    asked: Style,
    title: str,
    caption: str,
    paint: Callable[["Figure"], None],
    inches: tuple[float, float] = (WIDTH, HEIGHT),
) -> bytes:
    """A figure under a title and a caption, whatever the user's own matplotlib settings are."""
    file = io.BytesIO()
    with lettering(asked.font) as families:
        from matplotlib.figure import Figure

        figure = Figure(figsize=inches, dpi=DPI, layout="constrained")
        _head(figure, asked.title_or(title), " ".join(asked.captions_or([caption])))
        paint(figure)
        if form != "svg":  # an SVG's text is drawn with the viewer's fonts
            _add_fonts(figure, asked.font, families)
        figure.savefig(file, format=form, metadata={"Date": None} if form == "svg" else None)
    return file.getvalue()


@contextlib.contextmanager
def lettering(font: str | None) -> Iterator[list[str]]:
    """Put our own style in force, and give its font families."""
    # Matplotlib draws each character in the first of these families that has it.
    families = ["sans-serif", "DejaVu Sans"]
    usual = [*FONT.split(",")[:-1], "DejaVu Sans"]
    style = STYLE | {"font.family": families, "font.sans-serif": usual}
    if font in GENERIC:
        families[0] = font
    elif font:
        style["font.sans-serif"] = [font, *usual]
    with matplotlib_in_use():
        import matplotlib.style

        with matplotlib.style.context(["default", style]), warnings.catch_warnings():
            # `fonts_for` gives one warning for all missing glyphs, and says what to do.
            warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not supp")
            yield families


def _head(figure: "Figure", title: str, caption: str) -> None:
    width, height = figure.get_size_inches()
    top = 0.15
    for text, points, color, weight in (title, 16, INK, "bold"), (caption, 10.5, MUTED, "normal"):
        # A character is about 0.54 of the font size wide, and 0.65 in the bold title.
        for line in textwrap.wrap(
            text, int((width - 0.3) * 72 / points / (0.54 + points // 16 / 9))
        ):
            place = 0.15 / width, 1 - top / height
            figure.text(*place, line, size=points, color=color, weight=weight, va="top")
            top += 1.45 * points / 72
    engine: Any = figure.get_layout_engine()
    engine.set(rect=(0, 0, 1, 1 - top / height), w_pad=0.15, h_pad=0.08)


def _add_fonts(figure: "Figure", font: str | None, usual: list[str]) -> None:
    from matplotlib.text import Text

    texts = figure.findobj(Text)
    families = families_for("".join(text.get_text() for text in texts), font, usual)
    for text in texts if families != usual else ():
        text.set_fontfamily(families)


def families_for(text: str, font: str | None, usual: list[str]) -> list[str]:
    """The usual font families, and any others that the text needs."""
    from matplotlib.font_manager import fontManager, get_font

    found = fonts_for(text, bitmaps=False, family=font)
    for file in found:
        fontManager.addfont(file)
    return [*usual, *dict.fromkeys(get_font(file).family_name for file in found)]


def plotted(number: Number) -> float:
    """An amount as a float. An infinite amount becomes NaN, which is not drawn."""
    if is_infinite(number):
        return math.nan
    with contextlib.suppress(OverflowError):
        if abs(rough := float(number)) < LARGEST_PLOTTED:
            return rough
    raise TooLarge(TOO_LARGE_TO_PLOT)


def round_steps(lo: Number, hi: Number, most: int, least: int = 0) -> list[Fraction]:
    """Round ticks from ``lo`` to ``hi``, in up to ``most`` steps.

    The step is 1, 2 or 5 times a power of ten, and no smaller than ``least``.
    """
    rough = max(Fraction(least), (Fraction(hi) - Fraction(lo)) / most) or Fraction(1)
    power = Fraction(10) ** math.floor(math.log10(rough.numerator) - math.log10(rough.denominator))
    return _multiples(next(k * power for k in (1, 2, 5, 10, 20) if k * power >= rough), lo, hi)


def _multiples(step: Fraction, lo: Number, hi: Number) -> list[Fraction]:
    first, last = math.ceil(Fraction(lo) / step), math.floor(Fraction(hi) / step)
    return [k * step for k in range(first, last + 1)]


def mark_amounts(axis: "Axis", voice: Voice, are_whole: bool, most: int = 7) -> None:
    """Put ticks at round amounts in the axis's current range, written as in all pictures."""
    lo, hi = sorted(map(float, axis.get_view_interval()))
    ticks = round_steps(lo, hi, most, least=are_whole)
    if voice.is_timed and hi - lo > most:
        step = next((step for step in TIME_STEPS if most * step >= hi - lo), None)
        days = [DAY * day for day in round_steps(lo / DAY, hi / DAY, most, least=1)]
        ticks = _multiples(Fraction(step), lo, hi) if step else days
    exact = (
        int(tick) if tick.denominator == 1 and abs(tick) < 1e15 else float(tick) for tick in ticks
    )
    axis.set_ticks(list(map(float, ticks)), list(map(voice.amount, exact)))


def mark_positions(
    axis: "Axis", rules: Rules, span: State, place: Callable[[int], float], most: int = 20
) -> None:
    """Label every position if there are few, and otherwise the first and the round numbers."""
    room = 5 * most
    if size(span) > most:
        most = max(2, min(most, room // (len(brief(span.hi)) + 3)))
    ticks = [int(tick) for tick in round_steps(span.lo, span.hi, most, least=1)]
    if not ticks or (ticks[0] - span.lo) * most * 4 > 3 * size(span):
        ticks.insert(0, span.lo)
    names = (brief(tick) if rules.label(tick) == str(tick) else rules.label(tick) for tick in ticks)
    name_ticks(axis, map(place, ticks), names, room=room)


def name_ticks(axis: "Axis", places: Iterable[float], names: Iterable[str], room: int) -> None:
    """Label the ticks.

    On an x axis, slant labels that need more than ``room`` characters in all.
    """
    texts = told_apart(list(names), LONGEST_TICK)
    axis.set_ticks(list(places), texts)
    if getattr(axis, "axis_name", "") == "x" and len(texts) * (max(map(len, texts)) + 1) > room:
        side = "left" if axis.get_label_position() == "top" else "right"
        for label in axis.get_ticklabels():
            label.set(rotation=40, horizontalalignment=side, rotation_mode="anchor")
