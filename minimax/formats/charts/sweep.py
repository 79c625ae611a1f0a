"""The value of a game against one or two of its parameters."""

import itertools
from typing import TYPE_CHECKING

from minimax.formats.charts.canvas import chart, mark_amounts, plotted, round_steps
from minimax.formats.charts.table import draw_table
from minimax.model.amounts import is_infinite
from minimax.views.look import ACCENT, DISTINCT, Style
from minimax.views.subject import Layout
from minimax.views.swept import SweptCells
from minimax.views.table import Table
from minimax.words.lines import visible
from minimax.words.numbers import brief

if TYPE_CHECKING:
    from matplotlib.figure import Figure

MOST_DOTTED = 60
MARKERS = "os^Dv*"  # one for each line, for grey print


def plot_sweep(form: str, sweep: SweptCells, note: str, style: Style) -> bytes:
    """The longer range runs across. The other gives a line for each number, or if long, a map.

    Who wins is always a map, since no line lies between a win and a loss.
    """
    across, *others = sorted(sweep.ranges, key=lambda name: -len(sweep.ranges[name]))
    numbers, values = sweep.ranges[across], sweep.values(range(sweep.count))
    if sweep.voice.has_results or any(len(sweep.ranges[name]) > len(DISTINCT) for name in others):
        table = Table(sweep, Layout(x=across, show="value"))
        table.remarks.append(visible(note))
        return draw_table(form, table, style)
    lines = {"": values}
    for other in others:
        are_in = {k: [key == k for key in sweep.fields[other]] for k in sweep.ranges[other]}
        lines = {f"{other} = {brief(k)}": [*itertools.compress(values, are_in[k])] for k in are_in}

    def paint(figure: "Figure") -> None:
        axes = figure.subplots()
        looks = zip(DISTINCT if others else [ACCENT], MARKERS, strict=False)
        is_long = len(numbers) > MOST_DOTTED
        for line, (colour, marker) in zip(lines.values(), looks, strict=False):
            (drawn,) = axes.plot(list(map(plotted, line)), color=colour, linewidth=1.8)
            if others or not is_long:
                drawn.set(marker=marker, markersize=5, markevery=len(line) // 20 if is_long else 1)
        if others:
            axes.legend(axes.lines, list(lines))
        axes.set(xlabel=across, ylabel=sweep.measure)
        axes.grid(axis="y")
        are_whole = all(type(value) is int or is_infinite(value) for value in values)
        mark_amounts(axes.yaxis, sweep.voice, are_whole)
        most = min(12, 100 // (len(brief(numbers[-1])) + 3))
        ticks = list(map(int, round_steps(numbers[0], numbers[-1], most, least=1)))
        axes.set_xticks([tick - numbers[0] for tick in ticks], list(map(brief, ticks)))

    if lost := sum(map(is_infinite, values)):
        note += f" Games that no strategy is sure to finish have no value: {lost:,} here."
    return chart(form, style, sweep.title, visible(note.strip()), paint)
