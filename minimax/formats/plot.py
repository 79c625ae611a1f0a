"""The hider's distribution as a bar chart."""

import io
import warnings
from collections.abc import Mapping

from minimax.formats.fonts import fonts_for
from minimax.model.game import Game, title
from minimax.views.look import LIKELY, MUTED
from minimax.views.wording import visible

MOST_NAMED = 20


def plot_hider(game: Game, hider: Mapping[int, float], verdict: str, form: str) -> bytes:
    import matplotlib
    from matplotlib.figure import Figure
    from matplotlib.font_manager import fontManager, get_font
    from matplotlib.ticker import FuncFormatter, MaxNLocator, PercentFormatter

    def name(position: float, _: object) -> str:
        return visible(game.label(int(position))) if position in hider else ""

    heading = f"Where to hide: {visible(title(game))}\n{verdict}"
    families = list(matplotlib.rcParams["font.family"])
    if form != "svg":  # whose text the viewer's fonts draw
        families.append("DejaVu Sans")
        text = heading + "".join(name(secret, None) for secret in hider)
        for font in fonts_for(text, bitmaps=False):
            fontManager.addfont(font)
            families.append(get_font(font).family_name)
    file = io.BytesIO()
    as_typed = {"text.parse_math": False, "svg.fonttype": "none", "svg.hashsalt": "minimax"}
    settings = {**as_typed, "font.family": families}
    with matplotlib.rc_context(settings), warnings.catch_warnings():  # type: ignore[arg-type]
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        figure = Figure(figsize=(9, 4.5), dpi=144, layout="constrained")
        axes = figure.subplots()
        width = 0.8 if len(hider) <= 128 else 1
        axes.bar(list(hider), list(hider.values()), width=width, color=LIKELY)
        axes.axhline(1 / len(hider), color=MUTED, linestyle="--", linewidth=1, label="uniform")
        axes.set_title(heading)
        axes.set(xlabel="secret", ylabel="probability", xlim=(game.lo - 1, game.hi + 1))
        axes.margins(y=0.15)
        axes.xaxis.set_major_locator(MaxNLocator(MOST_NAMED + 2, integer=True, steps=[1, 2, 5, 10]))
        axes.xaxis.set_major_formatter(FuncFormatter(name))
        axes.yaxis.set_major_formatter(PercentFormatter(1))
        if game.labels is not None:
            for label in axes.get_xticklabels():
                label.set(rotation=45, horizontalalignment="right")
        axes.spines[["top", "right"]].set_visible(False)
        axes.legend(frameon=False, loc="upper center")
        figure.savefig(file, format=form, metadata={"Date": None} if form == "svg" else None)
    return file.getvalue()
