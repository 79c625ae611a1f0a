"""The results of a sweep, as the cells of a table."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from minimax.model.amounts import Number
from minimax.model.rules import Rules
from minimax.model.state import AnyState, Move
from minimax.views.cells import Cells
from minimax.words.lines import visible
from minimax.words.numbers import brief
from minimax.words.voice import Voice


class Point(NamedTuple):
    numbers: tuple[int, ...]  # one for each parameter
    value: Number
    move: Move


class SweptCells(Cells):
    noun = "game"

    def __init__(self, rules: Rules, ranges: dict[str, range], points: list[Point]) -> None:
        """The name and the wording come from any one game's ``rules``."""
        self.ranges, self.points, self.count = ranges, points, len(points)
        self.voice = Voice.of_rules(rules, max(point.value for point in points))
        self.measure = (
            "first player's margin"
            if rules.is_margin and not self.voice.has_results
            else self.voice.measure
        )
        columns: Any = zip(*(point.numbers for point in points), strict=True)
        self.fields = dict(zip(ranges, columns, strict=True))
        spans = (f"{name} = {brief(r[0])} to {brief(r[-1])}" for name, r in ranges.items())
        self.title = visible(f"{rules.terms.name}: {self.measure} for {' and '.join(spans)}")

    def state(self, index: int) -> AnyState:
        return self.points[index].numbers

    def values(self, indices: Sequence[int]) -> list[Number]:
        return [self.points[index].value for index in indices]

    def moves(self, indices: Sequence[int]) -> list[Move]:
        return [self.points[index].move for index in indices]
