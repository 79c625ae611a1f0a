"""The value of a game against one of its parameters."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from minimax.formats.charts.canvas import chart, mark_amounts, plotted, round_steps
from minimax.model.amounts import Number, is_infinite
from minimax.model.rules import Rules
from minimax.views.look import ACCENT
from minimax.words.lines import visible
from minimax.words.numbers import brief
from minimax.words.voice import Voice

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
    """Plot the values of a sweep. The name and the wording come from any game's ``rules``."""
    first, last, voice = min(values), max(values), Voice.of_rules(rules)
    measure = "first player's margin" if rules.is_margin else voice.measure

    def paint(figure: "Figure") -> None:
        axes = figure.subplots()
        places, heights = [k - first for k in values], list(map(plotted, values.values()))
        style = "o-" if len(values) <= MOST_DOTTED else "-"
        axes.plot(places, heights, style, color=ACCENT, linewidth=1.8, markersize=5)
        axes.set(xlabel=parameter, ylabel=measure)
        axes.grid(axis="y")
        are_whole = all(type(value) is int or is_infinite(value) for value in values.values())
        mark_amounts(axes.yaxis, voice, are_whole)
        most = min(12, 100 // (len(brief(last)) + 3))
        ticks = list(map(int, round_steps(first, last, most, least=1)))
        axes.set_xticks([tick - first for tick in ticks], list(map(brief, ticks)))

    if lost := sum(map(is_infinite, values.values())):
        note += f" Games that no strategy is sure to finish have no value: {lost:,} here."
    title = visible(
        f"{rules.terms.name}: {measure} for {parameter} = {brief(first)} to {brief(last)}"
    )
    return chart(form, font, title, visible(note.strip()), paint)
