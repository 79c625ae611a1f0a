"""An equilibrium of a search in which both the hider and the searcher may randomise."""

import os
from dataclasses import dataclass, field

from minimax.api.picture import Picture, ShownAsPicture
from minimax.api.strategy import Strategy
from minimax.formats.charts.hider import plot_hider
from minimax.formats.files import IMAGES, checked_suffix, write_whole
from minimax.model.game import Game, rules_of
from minimax.views.look import Style, checked_style
from minimax.words.voice import Voice


@dataclass(frozen=True)
class MixedSolution(ShownAsPicture):
    """What `solve_randomized` gives.

    Attributes
    ----------
    value
        The mean cost when both sides play their best; the middle of the two bounds.
    lower, upper
        Bounds that the two mixed strategies prove. No search costs less than ``lower`` on average
        against ``hider``, and no secret costs ``strategies`` more than ``upper`` on average.
    is_optimal
        Whether the bounds agree to 1e-7 of the value. They may not after a time limit or Ctrl-C.
    hider
        The probability of each secret.
    strategies
        The searcher's mixed strategy, likeliest first: (probability, `Strategy`).
    """

    game: Game
    value: float
    lower: float
    upper: float
    is_optimal: bool
    hider: dict[int, float] = field(repr=False)
    strategies: list[tuple[float, Strategy]] = field(repr=False)

    def draw(
        self,
        path: str | os.PathLike[str],
        *,
        font: str | None = None,
        title: str | None = None,
        caption: bool | str = True,
    ) -> None:
        """Plot the hider's distribution, as .svg, .png or .pdf."""
        form = checked_suffix(path, IMAGES)[1:]
        write_whole(path, self._plot(form, checked_style(font, title, caption)))

    def picture(
        self, *, font: str | None = None, title: str | None = None, caption: bool | str = True
    ) -> Picture:
        """The same plot, for a notebook."""
        return Picture(self._plot("svg", checked_style(font, title, caption)).decode())

    def _plot(self, form: str, style: Style) -> bytes:
        rules = rules_of(self.game)
        written = Voice.of_rules(rules).writing("{:.7g}".format).amount
        verdict = f"value {written(self.value)} when both sides roll dice"
        if not self.is_optimal:
            bounds = f"{written(self.lower)} and {written(self.upper)}"
            verdict = f"not optimal: the value is between {bounds}"
        return plot_hider(rules, self.hider, verdict, form, style)
