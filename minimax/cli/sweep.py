"""``n=1..200``: a game for each number, or each pair of two ranges, as text or as a file."""

import itertools
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from minimax.api.sweeping import EQUILIBRIUM, Result, Solver, sweep
from minimax.cli import report
from minimax.cli.parameters import Family
from minimax.cli.terminal import say, tell, working
from minimax.formats.charts.sweep import plot_sweep
from minimax.formats.csv import cells_as_csv
from minimax.formats.files import IMAGES, write_whole
from minimax.model.amounts import is_infinite
from minimax.model.game import rules_of
from minimax.views.look import Style
from minimax.views.swept import Point, SweptCells

SUFFIXES = (*IMAGES, ".csv")


class Sweep:
    def __init__(self, family: Family, solve: Solver, is_hurried: bool) -> None:
        self._family, self._ranges = family, family.swept
        self._solve, self._is_hurried = solve, is_hurried

    def print_table(self) -> None:
        """Print each row as soon as it is solved, so that Ctrl-C loses no results."""
        widths = [max(map(len, (k, str(r[0]), str(r[-1])))) for k, r in self._ranges.items()]
        row = "  ".join([*(f"{{:>{width}}}" for width in widths), "{:>12}", "{}"]).format
        for done, (numbers, (game, value, move, method, _, is_optimal)) in enumerate(
            self._solved()
        ):
            if not done:
                say(row(*self._ranges, "value", "first move"))
            shown = "unwinnable" if is_infinite(value) else report.voice_of(game).for_scripts(value)
            name = "none" if move is None else report.name_first_move(game, move)
            name = "by chance" if method == EQUILIBRIUM else name
            say(row(*numbers, shown, name + " (not optimal: time ran out)" * (not is_optimal)))

    def print_json(self, name: str) -> None:
        for numbers, result in self._solved():
            parameters = dict(zip(self._ranges, numbers, strict=True))
            # A parameter is also a top-level key, unless a field already has that name.
            named = {"game": name, **parameters} | report.result_fields(name, result)
            report.print_json(**named, parameters=parameters)

    def write(self, output: Path, style: Style) -> None:
        points, hurried = [], 0
        for numbers, result in self._solved():
            points.append(Point(numbers, result.value, result.move))
            hurried += not result.is_optimal
        cells = SweptCells(rules_of(result.game), self._ranges, points)
        late = f"Time ran out for {hurried:,}, which may not be optimal." if hurried else ""
        if (form := output.suffix[1:].lower()) == "csv":
            write_whole(output, cells_as_csv(cells, range(cells.count)))
            if late:
                tell(late)
            return
        fixed = ", ".join(self._family.fixed_words)
        note = f"With {fixed}. {late}" if 0 < len(fixed) <= 200 else late
        write_whole(output, plot_sweep(form, cells, note.strip(), style))

    def _solved(self) -> Iterator[tuple[tuple[int, ...], Result]]:
        """The last range runs fastest."""
        *outer, inner = self._ranges.values()
        if outer:
            self._family.member(outer[0][-1], inner[0])  # so that a bad last number fails early
        for first in itertools.product(*outer):
            make = partial(self._family.member, *first)
            results = sweep(make, inner, self._solve, may_share=not self._is_hurried)
            for number in inner:
                with working():
                    result = next(results)
                yield (*first, number), result
