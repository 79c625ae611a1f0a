"""A chart of each move's worth and its answers' totals, as curves or as one bar for each move."""

import math
from typing import TYPE_CHECKING

from minimax.formats.charts.canvas import (
    chart,
    mark_amounts,
    mark_positions,
    name_ticks,
    plotted,
)
from minimax.model.amounts import is_infinite
from minimax.model.labels import text_of
from minimax.model.state import Move, State, is_position
from minimax.views.look import ACCENT, HEAT, INK, LIKELY, MUTED, PALE
from minimax.views.options import Options, build_options
from minimax.views.subject import Subject
from minimax.words.lines import shortened
from minimax.words.numbers import brief
from minimax.words.voice import RESULTS

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

MOST_DOTTED, MOST_BARS, MOST_NAMED = 40, 200, 24
# Each answer has its own mark and dashes too, for greyscale.
ANSWERS = (
    (INK, "v", "-"),
    (MUTED, "s", (0, (1, 1.5))),
    (HEAT[-1], "^", (0, (4, 2))),
    (LIKELY, "P", (0, (6, 2, 1, 2))),
    (INK, "<", (0, (2, 3))),
    (MUTED, ">", (0, (8, 2))),
)


def plot_options(form: str, subject: Subject) -> bytes:
    options = build_options(subject)

    def paint(figure: "Figure") -> None:
        _Plot(figure.subplots(), subject, options).paint()

    return chart(form, subject.style, subject.title(), _caption(subject, options), paint)


def _caption(subject: Subject, options: Options) -> str:
    rules, voice = subject.rules, subject.voice
    if scale := voice.worth_scale():
        text = scale
    elif not rules.has_single_path:
        text = "A move's worth is its own cost plus the values of its parts."
    else:
        rest = "less the rival's value" if rules.has_rival else "plus the value of what is left"
        text = f"An answer's total is its {voice.price} {rest}. The totals give the move's worth."
    if lost := sum(is_infinite(option.worth) for option in options.weighed):
        text += f" Moves that are forbidden or can lose have no worth: {lost:,} here."
    if options.is_sampled:
        text += f" This is a sample of {len(options.weighed)} of the {options.offered:,} moves."
    return text


class _Plot:
    def __init__(self, axes: "Axes", subject: Subject, options: Options) -> None:
        self._axes, self._subject, self._options = axes, subject, options
        self._narrator, self._voice = subject.narrator, subject.voice
        self._weighed = options.weighed
        are_numbers = all(is_position(option.move) for option in self._weighed)
        is_scale = subject.rules.form.has_split or len(self._weighed) > MOST_NAMED
        self._is_curve = len(self._weighed) > 2 and are_numbers and is_scale
        if self._is_curve:
            self._weighed = sorted(self._weighed, key=lambda option: option.move)
        self._moves = [option.move for option in self._weighed]
        self._worths = [plotted(option.worth) for option in self._weighed]
        self._is_dotted = len(self._moves) <= MOST_DOTTED
        self._places = [float(place) for place in range(len(self._moves))]
        if self._is_curve:
            self._places = list(map(self._place, self._moves))

    def paint(self) -> None:
        axes = self._axes
        self._paint_worths()
        if any(list(o.totals.values()) != [o.worth] for o in self._weighed if o.totals):
            self._paint_totals()
        self._mark_best()
        axes.set(xlabel="move", ylabel="total")
        axes.use_sticky_edges = False
        axes.margins(y=0.07)
        axes.grid(axis="y")
        are_whole = all(worth.is_integer() or math.isnan(worth) for worth in self._worths)
        mark_amounts(axes.yaxis, self._voice, are_whole, most=8)
        if self._voice.has_results:
            axes.set(ylabel="result", ylim=(-1.2, 1.2), yticks=[*RESULTS])
            axes.set_yticklabels(RESULTS.values())
        if self._is_curve and self._narrator.moves_are_positions:
            span = State(self._moves[0], self._moves[-1])
            mark_positions(axes.xaxis, self._subject.rules, span, self._place, most=16)
        else:
            every = -(-len(self._moves) // MOST_NAMED)
            names = map(self._name, self._moves[::every])
            name_ticks(axes.xaxis, self._places[::every], names, room=80)
        axes.legend(loc="upper left", bbox_to_anchor=(1, 1), handlelength=2.6)

    def _paint_worths(self) -> None:
        """Draw the worths broad and pale, so that the answers' totals can be seen on top."""
        places, worths = self._places, self._worths
        if not self._is_curve and len(places) <= MOST_BARS:
            self._axes.bar(places, worths, width=0.7, color=PALE, label="worth")
            return
        gaps = [True, *map(math.isnan, worths), True]
        # A worth between two gaps gets a dot, since no line would show it.
        dots = [self._is_dotted or (gaps[k] and gaps[k + 2]) for k in range(len(worths))]
        (line,) = self._axes.plot(places, worths, "o-", lw=7, ms=13, markevery=dots, label="worth")
        line.set(color=HEAT[1], solid_capstyle="round")

    def _paint_totals(self) -> None:
        fullest_first = sorted(self._weighed, key=lambda option: -len(option.totals))
        answers = list(dict.fromkeys(a for option in fullest_first for a in option.totals))
        for number, (answer, (color, mark, dashes)) in enumerate(
            zip(answers, ANSWERS, strict=False)
        ):
            shift = (
                0 if self._is_curve else 0.6 * ((number + 0.5) / len(answers[: len(ANSWERS)]) - 0.5)
            )
            totals = [plotted(option.totals.get(answer, math.inf)) for option in self._weighed]
            (line,) = self._axes.plot([x + shift for x in self._places], totals, color=color)
            line.set(
                linestyle=dashes if self._is_curve else "",
                label=f"if {shortened(text_of(answer), 20)}",
            )
            line.set(marker=mark * (self._is_dotted or not self._is_curve), ms=6, linewidth=1.5)
        others = set(answers[len(ANSWERS) :])
        pairs = zip(self._places, self._weighed, strict=True)
        if rest := [(x, plotted(t)) for x, o in pairs for a, t in o.totals.items() if a in others]:
            self._axes.plot(*zip(*rest, strict=True), ".", color=MUTED, label="other answers")

    def _mark_best(self) -> None:
        axes, at = self._axes, self._moves.index(self._options.chosen)
        value, height = self._weighed[at].worth, self._worths[at]
        word = "best" if self._subject.is_optimal else "chosen"
        name = shortened(self._name(self._options.chosen), 20)
        worth = ("" if self._voice.has_results else "worth ") + self._voice.worth(value)
        label = f"{word}: {name}\n{worth}"
        axes.plot(
            self._places[at], height, "*", c=ACCENT, ms=20, mec="white", zorder=5, label=label
        )
        pairs = enumerate(zip(self._places, self._weighed, strict=True))
        if ties := [x for k, (x, option) in pairs if option.worth == value and k != at]:
            label = "ties with it" if len(ties) == 1 else f"{len(ties):,} moves tie with it"
            label += "\nin the sample" if self._options.is_sampled else ""
            axes.plot(ties, [height] * len(ties), "D", color=ACCENT, ms=6, zorder=4, label=label)
        axes.axhline(height, color=ACCENT, linestyle=(0, (5, 3)), linewidth=0.9)

    def _name(self, move: Move) -> str:
        name = self._narrator.move(self._subject.root, move)
        return brief(move) if is_position(move) and name == str(move) else name

    def _place(self, move: int) -> float:
        first: int = self._moves[0]
        last: int = self._moves[-1]
        return (move - first) / (last - first)
