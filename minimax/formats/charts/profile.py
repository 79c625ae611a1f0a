"""A chart of a strategy's profile, or of several strategies' profiles on one scale."""

from typing import TYPE_CHECKING

from minimax.errors import InputError, quoted
from minimax.formats.charts.canvas import (
    HEIGHT,
    WIDTH,
    chart,
    mark_amounts,
    mark_positions,
    plotted,
)
from minimax.model.state import State, is_position, size
from minimax.views.look import ACCENT, INK, LIKELY, LINE, PALE
from minimax.views.profile import Profile, Slab, build_profile
from minimax.views.subject import Subject
from minimax.views.tests_as_interval import lined_up
from minimax.words.lines import shortened, visible
from minimax.words.numbers import brief

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

PANEL_HEIGHT = 2.9  # inches, where there are several
ACROSS = 640  # points, roughly
THINNEST = 1.5  # points; a smaller box has no border of its own
MOST_NAMED, MOST_TRIED = 150, 1_500
MOST_OUTLINED = 250  # steps; more would run together
MAX_COMPARED = 8
PRIOR_BARS = 500


def plot_profile(form: str, subject: Subject) -> bytes:
    if subject.others and subject.rules.form.has_tests:
        raise InputError(
            "Each strategy for a game from tests puts the secrets in an order of its own, so they "
            "can't be compared in one profile."
        )
    title = visible(subject.name()) if subject.others else subject.title()
    subject = lined_up(subject)
    rules, root = subject.rules, subject.root
    if len(subject.others) > MAX_COMPARED:
        raise InputError(f"At most {MAX_COMPARED} strategies can be compared with this one.")
    for name, other in subject.others:
        if other.root[:2] != root[:2]:
            raise InputError(f"{quoted(name)} is a strategy for {other.root}, not for {root}.")
    named = [("optimal" if subject.is_optimal else "this strategy", subject), *subject.others]
    profiles = [build_profile(strategy) for _, strategy in named]
    depths = [plotted(total) for profile in profiles for _, total in profile.outline]
    depths += [plotted(slab.bottom) for profile in profiles for slab in profile.slabs]
    depths += [plotted(profile.value) for profile in profiles]
    top, bottom = min(depths), max(depths)
    bottom += 0.08 * (bottom - top) or 1
    prior = rules.prior
    has_prior = bool(prior and not prior.is_uniform)
    height = 1.3 + PANEL_HEIGHT * len(named) if subject.others else HEIGHT

    def paint(figure: "Figure") -> None:
        ratios = ([0.16] if has_prior else []) + [1.0] * len(named)
        panels = list(figure.subplots(len(ratios), height_ratios=ratios, squeeze=False)[:, 0])
        if has_prior:
            _paint_prior(panels.pop(0), subject)
        down = 72 * (height - 1.6) / sum(ratios) * (0.8 if subject.others else 1)
        for axes, profile, (name, _) in zip(panels, profiles, named, strict=True):
            axes.set(xlim=(0, 1), ylim=(bottom, top), ylabel=subject.voice.paid)
            _Panel(axes, profile, down / (bottom - top)).paint()
            if subject.others:
                axes.set_title(profile.subject.voice.title(name, profile.value), weight="bold")
        panels[-1].set_xlabel("secret")

    return chart(form, subject.style, title, _caption(profiles), paint, (WIDTH, height))


def _caption(profiles: list[Profile]) -> str:
    voice = profiles[0].subject.voice
    text = "A box is an answer: as wide as the secrets that give it, and as deep as "
    text += f"its {voice.price}. The labels are the moves."
    if profiles[0].costliest:
        text += f" Dark boxes are the {voice.costliest} path."
    if any(profile.is_coarse for profile in profiles):
        text += " What is finer than a pixel shows only as its value."
    return text


class _Panel:
    def __init__(self, axes: "Axes", profile: Profile, points_a_unit: float) -> None:
        self._axes, self._profile, self._down = axes, profile, points_a_unit
        self._rules, self._root = profile.subject.rules, profile.subject.root

    def paint(self) -> None:
        from matplotlib.collections import PolyCollection

        axes, profile, rules = self._axes, self._profile, self._rules
        edges = [*(self._span(run)[0] for run, _ in profile.outline), 1]
        totals = [plotted(total) for _, total in profile.outline]
        axes.stairs(totals, edges, fill=True, color=PALE, linewidth=0)
        self._paint_costliest_path()
        boxes = [self._corners(slab) for slab in profile.slabs if self._is_seen(slab)]
        stroke = 1.4 if len(boxes) < 80 else 0.8 if len(boxes) < 400 else 0.5
        borders = PolyCollection(boxes, facecolors="none", edgecolors="white", linewidths=stroke)
        borders.set_rasterized(len(boxes) > 3_000)
        axes.add_collection(borders, autolim=False)
        if len(totals) <= MOST_OUTLINED:
            axes.stairs(totals, edges, baseline=None, color=LIKELY, linewidth=0.8, zorder=2)
        self._name_moves()
        voice, value = profile.subject.voice, plotted(profile.value)
        axes.axhline(value, color=ACCENT, linestyle=(0, (5, 3)), linewidth=1.3)
        axes.annotate(
            f"{voice.measure}\n{voice.amount(profile.value)}",
            (1, value),
            (5, 0),
            textcoords="offset points",
            va="center",
            color=ACCENT,
            weight="bold",
            size=10,
        )
        mark_amounts(axes.yaxis, voice, all(total.is_integer() for total in totals))
        mark_positions(axes.xaxis, rules, self._root, lambda k: sum(self._span(State(k, k))) / 2)

    def _paint_costliest_path(self) -> None:
        """Draw the path as one polygon, since it may have more steps than the page has pixels."""
        steps: list[list[tuple[float, float]]] = []
        for corners in map(self._corners, self._profile.costliest):
            if steps and abs(steps[-1][2][1] - steps[-1][0][1]) * self._down < 0.5:
                steps[-1][2:] = corners[2:]
            else:
                steps.append(corners)
        right = [corner for step in steps for corner in step[1:3]]
        left = [corner for step in reversed(steps) for corner in (step[3], step[0])]
        if steps:
            self._axes.fill(*zip(*right, *left, strict=True), color=ACCENT, linewidth=0.6)

    def _name_moves(self) -> None:
        """Label the moves, those of the widest states first, wherever a label has room."""
        slabs, narrator = self._profile.slabs, self._profile.subject.narrator
        points = 11 if size(self._root) <= 32 else 8.5
        taken: list[tuple[float, float, float]] = []
        widest = sorted(self._profile.probes, key=lambda probe: -size(slabs[probe.slab].state))
        for slab, move, bottom in widest[:MOST_TRIED]:
            state, top = slabs[slab].state, plotted(slabs[slab].bottom)
            left, right = self._span(state)
            name = shortened(narrator.move(state, move), 24)
            x, y = (left + right) / 2, (top + plotted(bottom)) / 2
            if is_position(move) and narrator.moves_are_positions and state.lo <= move <= state.hi:
                x = sum(self._span(State(move, move))) / 2
                name = brief(move) if name == str(move) else name
            half = (0.32 * points * len(name) + 2) / ACROSS
            x = min(max(x, half), 1 - half)
            y = max(y, self._axes.get_ylim()[1] + 0.7 * points / self._down)
            is_clear = all(
                abs(x - u) > half + other or abs(y - v) * self._down > 1.35 * points
                for u, v, other in taken
            )
            if is_clear and right - left > 1.1 * half and len(taken) < MOST_NAMED:
                taken.append((x, y, half))
                plate = {"boxstyle": "round,pad=0.15", "fc": "white", "ec": LINE, "lw": 0.4}
                text = self._axes.text(x, y, name, size=points, color=INK, bbox=plate)
                text.set(ha="center", va="center_baseline", in_layout=False)

    def _is_seen(self, slab: Slab) -> bool:
        left, right = self._span(slab.state)
        height = abs(plotted(slab.bottom) - plotted(slab.top)) * self._down
        return min((right - left) * ACROSS, height) >= THINNEST

    def _corners(self, slab: Slab) -> list[tuple[float, float]]:
        (left, right), top, bottom = self._span(slab.state), plotted(slab.top), plotted(slab.bottom)
        return [(left, top), (right, top), (right, bottom), (left, bottom)]

    def _span(self, state: State) -> tuple[float, float]:
        lo, count = self._root.lo, size(self._root)
        return (state.lo - lo) / count, (state.hi + 1 - lo) / count


def _paint_prior(axes: "Axes", subject: Subject) -> None:
    root, prior = subject.root, subject.rules.prior
    assert prior is not None
    bars = min(size(root), PRIOR_BARS)
    cuts = [root.lo + size(root) * bar // bars for bar in range(bars + 1)]
    runs = [State(cuts[bar], cuts[bar + 1] - 1) for bar in range(bars)]
    heights = [float(prior.chance(run, root)) / size(run) for run in runs]
    axes.stairs(heights, [(cut - root.lo) / size(root) for cut in cuts], fill=True, color=LIKELY)
    axes.set(xlim=(0, 1), xticks=[], yticks=[], ylabel="prior")
    axes.spines["left"].set_visible(False)
