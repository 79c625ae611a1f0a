"""``n=1..200``: one game for each number, as a table, JSON lines or a plot."""

from collections.abc import Callable, Iterator
from pathlib import Path

from minimax.api.solution import Solution
from minimax.api.sweeping import Result, sweep
from minimax.cli import report
from minimax.cli.parameters import Family
from minimax.cli.terminal import say, working
from minimax.formats.charts.sweep import plot_sweep
from minimax.formats.files import write_whole
from minimax.model.amounts import is_infinite
from minimax.model.game import Game, rules_of


class Sweep:
    def __init__(self, family: Family, solve: Callable[[Game], Solution], is_hurried: bool) -> None:
        assert family.swept is not None
        self._family, (self._parameter, self._numbers) = family, family.swept
        self._results = sweep(family.member, self._numbers, solve, may_share=not is_hurried)

    def print_table(self) -> None:
        """Print each row as soon as it is solved, so that Ctrl-C loses no results."""
        ends = self._parameter, str(self._numbers[0]), str(self._numbers[-1])
        row = f"{{:>{max(map(len, ends))}}}  {{:>12}}  {{}}".format
        for number, (game, value, move, _, _, is_optimal) in self._solved():
            if number == self._numbers[0]:
                say(row(self._parameter, "value", "first move"))
            shown = "unwinnable" if is_infinite(value) else report.voice_of(game).for_scripts(value)
            name = "none" if move is None else report.name_first_move(game, move)
            say(
                row(
                    number, shown, name + (" (not optimal: time ran out)" if not is_optimal else "")
                )
            )

    def print_json(self, name: str) -> None:
        for number, result in self._solved():
            fields = report.result_fields(name, result)
            # The parameter is also a top-level key, unless a field already has that name.
            named = {"game": name, self._parameter: number} | fields
            report.print_json(**named, parameters={self._parameter: number})

    def draw(self, output: Path, font: str | None) -> None:
        values, hurried = {}, 0
        for number, result in self._solved():
            values[number], hurried = result.value, hurried + (not result.is_optimal)
        fixed = ", ".join(self._family.fixed_words)
        note = f"With {fixed}." if 0 < len(fixed) <= 200 else ""
        note += f" Time ran out for {hurried:,}, which may not be optimal." if hurried else ""
        form = output.suffix[1:].lower()
        write_whole(
            output, plot_sweep(rules_of(result.game), self._parameter, values, note, form, font)
        )

    def _solved(self) -> Iterator[tuple[int, Result]]:
        for number in self._numbers:
            with working():
                result = next(self._results)
            yield number, result
