"""Each move's worth and its answers' totals: curves over positions, or else a column a move."""

import itertools
import math
from typing import TYPE_CHECKING

from minimax.formats.charts.canvas import (
    chart,
    legend_beside,
    mark_amounts,
    mark_positions,
    name_ticks,
    plotted,
)
from minimax.model.amounts import is_infinite
from minimax.model.narrator import Narrator
from minimax.model.price import is_timed
from minimax.model.referee import Referee
from minimax.model.state import State, is_position
from minimax.views.heading import heading
from minimax.views.look import ACCENT, HEAT, INK, LIKELY, LINE, MUTED
from minimax.views.options import Options, build_options
from minimax.views.subject import Subject
from minimax.views.wording import amount, shortened

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

MOST_DOTTED, MOST_NAMED = 40, 24
# Each answer has its own mark and dashes too, for greyscale.
ANSWERS = (
    (LIKELY, "v", (0, (5, 2))),
    (HEAT[-1], "^", (0, (1, 1.5))),
    (MUTED, "s", (0, (6, 2, 1, 2))),
    (LIKELY, "D", "-"),
    (HEAT[-1], "<", (0, (3, 3))),
    (MUTED, ">", (0, (1, 3))),
)


def plot_options(form: str, subject: Subject) -> bytes:
    options = build_options(subject)

    def paint(figure: "Figure") -> None:
        _paint(figure.subplots(), subject, options)

    return chart(form, subject.font, heading(subject), _caption(subject, options), paint)


def _caption(subject: Subject, options: Options) -> str:
    referee = Referee(subject.game)
    if referee.has_rival and not referee.is_margin:
        text = "A move's worth is the Grundy number that it leaves. Those worth 0 win."
    elif not referee.has_single_path:
        text = "A move's worth is its own cost plus the values of its parts."
    else:
        price = "gain" if subject.game.maximize else "price"
        rest = "less the rival's value" if referee.has_rival else "plus the value of what is left"
        text = f"An answer's total is its {price} {rest}. The totals give the move's worth."
    if lost := sum(is_infinite(option.worth) for option in options.weighed):
        text += f" No worth is shown for {lost:,} that are forbidden or can lose."
    if options.is_sampled:
        text += f" This is a sample of {len(options.weighed)} of the {options.offered:,} moves."
    return text


def _paint(axes: "Axes", subject: Subject, options: Options) -> None:
    narrator, weighed = Narrator(Referee(subject.game)), options.weighed
    are_numbers = all(is_position(option.move) for option in weighed)
    if are_numbers:
        weighed = sorted(weighed, key=lambda option: option.move)
    moves = [option.move for option in weighed]
    is_curve = are_numbers and len(moves) > 2
    if is_curve:
        span = State(moves[0], moves[-1])
        places = [(move - span.lo) / (span.hi - span.lo) for move in moves]
    else:
        places = [float(place) for place in range(len(moves))]
        axes.set_xlim(-0.6, len(moves) - 0.4)
    is_dotted = len(moves) <= MOST_DOTTED
    worths = [plotted(option.worth) for option in weighed]
    style = "-" if is_curve or not is_dotted else ""
    lone = [
        is_dotted or all(map(math.isnan, worths[max(0, k - 1) : k] + worths[k + 1 : k + 2]))
        for k in range(len(moves))
    ]
    axes.plot(
        places, worths, "o" + style, color=INK, lw=2.6, markevery=lone, label="worth", zorder=3
    )
    answers = list(dict.fromkeys(answer for option in weighed for answer in option.totals))
    if any(list(option.totals.values()) != [option.worth] for option in weighed if option.totals):
        for place, (answer, look) in enumerate(zip(answers, itertools.cycle(ANSWERS))):
            color, mark, dashes = look if place < len(ANSWERS) else (LINE, ".", "-")
            totals = [plotted(option.totals.get(answer, math.inf)) for option in weighed]
            name = f"if {shortened(answer, 20)}" if place < len(ANSWERS) else "other answers"
            (line,) = axes.plot(places, totals, color=color, linewidth=1.4, markerfacecolor="none")
            line.set(linestyle=dashes if style else "", marker=mark * is_dotted, markersize=10)
            line.set_label(name if place <= len(ANSWERS) else "_")
    at = moves.index(options.chosen)
    value, timed = weighed[at].worth, is_timed(subject.game.cost)
    name = shortened(narrator.move(subject.root, options.chosen), 20)
    name = amount(options.chosen) if are_numbers and name == str(options.chosen) else name
    label = f"{'best' if subject.is_optimal else 'chosen'}: {name}\nworth {amount(value, timed)}"
    axes.plot(places[at], worths[at], "*", color=ACCENT, ms=20, mec="white", zorder=5, label=label)
    if ties := [k for k, option in enumerate(weighed) if option.worth == value and k != at]:
        label = f"{len(ties):,} as good" + " in the sample" * options.is_sampled
        heights = [worths[at]] * len(ties)
        axes.plot(
            [places[k] for k in ties], heights, "D", color=ACCENT, ms=7, zorder=4, label=label
        )
    axes.axhline(worths[at], color=ACCENT, linestyle=(0, (5, 3)), linewidth=0.9, zorder=1)
    axes.set(xlabel="move", ylabel="total")
    axes.margins(y=0.08)
    axes.grid(axis="y")
    mark_amounts(
        axes.yaxis, timed, all(type(o.worth) is int or is_infinite(o.worth) for o in weighed)
    )
    if is_curve and narrator.moves_are_positions:
        mark_positions(
            axes.xaxis, subject.game, span, lambda k: (k - span.lo) / (span.hi - span.lo), 16
        )
    else:
        every = -(-len(moves) // MOST_NAMED)
        names = (narrator.move(subject.root, move) for move in moves[::every])
        name_ticks(axes.xaxis, places[::every], names, room=80)
    legend_beside(axes)
