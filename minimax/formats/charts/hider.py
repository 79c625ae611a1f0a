"""The hider's distribution as a bar chart."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from minimax.formats.charts.canvas import WIDTH, chart, mark_positions
from minimax.model.rules import Rules
from minimax.views.look import LIKELY, MUTED, Style
from minimax.words.lines import visible

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def plot_hider(
    rules: Rules, hider: Mapping[int, float], verdict: str, form: str, style: Style
) -> bytes:
    def paint(figure: "Figure") -> None:
        from matplotlib.ticker import PercentFormatter

        axes, width = figure.subplots(), 0.8 if len(hider) <= 128 else 1
        axes.bar(
            [k - rules.split_form.lo for k in hider],
            list(hider.values()),
            width=width,
            color=LIKELY,
        )
        axes.axhline(1 / len(hider), color=MUTED, linestyle="--", linewidth=1, label="uniform")
        axes.set(
            xlabel="secret",
            ylabel="probability",
            xlim=(-1, rules.split_form.hi - rules.split_form.lo + 1),
        )
        axes.margins(y=0.15)
        mark_positions(axes.xaxis, rules, rules.start, lambda secret: secret - rules.split_form.lo)
        axes.yaxis.set_major_formatter(PercentFormatter(1))
        axes.legend(loc="upper center")

    return chart(form, style, f"Where to hide: {visible(rules.title)}", verdict, paint, (WIDTH, 5))
