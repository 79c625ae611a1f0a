"""The value of a game against one of its parameters."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from minimax.formats.charts.canvas import chart, mark_amounts, plotted, round_steps
from minimax.model.amounts import Number, is_infinite
from minimax.model.price import is_timed
from minimax.model.rules import Rules
from minimax.views.look import ACCENT
from minimax.views.wording import amount, visible
from minimax.words.objectives import words_of

if TYPE_CHECKING:
    from matplotlib.figure import Figure

MOST_DOTTED = 60


def plot_sweep(
    rules: Rules,
    parameter: str,
    values: Mapping[int, Number],
    note: str,
    form: str,
    font: str | None,
) -> bytes:
    """Plot the values of a sweep. ``game`` is any of its games, and gives the name and wording."""
    first, last, rules = min(values), max(values), rules
    measure = words_of(rules).measure[rules.maximize]
    if rules.is_margin:
        measure = "first player's margin"

    def paint(figure: "Figure") -> None:
        axes, timed = figure.subplots(), is_timed(rules.cost)
        places, heights = [k - first for k in values], list(map(plotted, values.values()))
        style = "o-" if len(values) <= MOST_DOTTED else "-"
        axes.plot(places, heights, style, color=ACCENT, linewidth=1.8, markersize=5)
        axes.set(xlabel=parameter, ylabel=measure)
        axes.grid(axis="y")
        are_whole = all(type(value) is int or is_infinite(value) for value in values.values())
        mark_amounts(axes.yaxis, timed, are_whole)
        most = min(12, 100 // (len(amount(last)) + 3))
        ticks = list(map(int, round_steps(first, last, most, least=1)))
        axes.set_xticks([tick - first for tick in ticks], list(map(amount, ticks)))

    if lost := sum(map(is_infinite, values.values())):
        note += f" Games that no strategy is sure to finish have no value: {lost:,} here."
    title = visible(
        f"{rules.terms.name}: {measure} for {parameter} = {amount(first)} to {amount(last)}"
    )
    return chart(form, font, title, visible(note.strip()), paint)
