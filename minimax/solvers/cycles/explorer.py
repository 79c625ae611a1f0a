"""Lists a game with cycles by calling its rules as Python."""

from array import array
from collections.abc import Callable, Hashable, Iterable
from typing import Any

from minimax.model.amounts import Number
from minimax.model.forms.base import Listed
from minimax.model.graph import Graph
from minimax.model.listing import OPEN, Listing
from minimax.model.objectives.base import Picker
from minimax.model.rules import Edge, Rules
from minimax.model.state import AnyState, Move
from minimax.solvers.base import Unfit

NODES_BETWEEN_CHECKS = 64


class PythonExplorer(Graph):
    def __init__(
        self,
        rules: Rules,
        key: Callable[[AnyState], Hashable] | None,
        listed: Callable[[AnyState, int], Iterable[Listed]] | None,
    ) -> None:
        super().__init__(rules, rules.value_depends_on_player, key)
        self._listed = listed
        if rules.picker is Picker.PRIOR:
            self._edges = self._edges_by_prior

    def state_of(self, node: int) -> AnyState:
        return self.state_and_player(node)[0]

    def states(self, count: int) -> list[AnyState]:
        places = self.places[:count]
        return [state for state, _ in places] if self.has_sides else places

    def list_from(self, root: Hashable, on_progress: Callable[[int, int], int]) -> Listing:
        try:
            for node in self.explore([root], self._listed):
                if not node % NODES_BETWEEN_CHECKS:
                    on_progress(len(self.places), len(self.targets))
            on_progress(len(self.places), len(self.targets))
            listing = self._listing()
        except Unfit:  # a trial run has stopped between two nodes, and may be resumed
            raise
        except BaseException:
            self.forget(self.first)
            raise
        self.start_again()
        return listing

    def _listing(self) -> Listing:
        rules, first_move = self.rules, self.first_move
        ends = array("i", [OPEN]) * (len(first_move) - 1)
        numbers: dict[tuple[Number, type], int] = {}
        for at in [at for at in range(len(ends)) if first_move[at] == first_move[at + 1]]:
            state = self.state_of(self.first + at)
            value = rules.final_value(state) if rules.is_over(state) else rules.lost
            ends[at] = numbers.setdefault((value, type(value)), len(numbers))
        sides = (player - 1 for _, player in self.places[self.first :]) if self.has_sides else ()
        return Listing(
            self.first,
            first_move,
            self.first_answer,
            self.targets,
            self.labels,
            self.label_table,
            ends,
            [value for value, _ in numbers],
            bytearray(sides),
        )

    def _edges_by_prior(self, state: AnyState, move: Move, outcome: Any) -> list[Edge]:
        if not (choice := self.rules.choice_from(state, move, outcome)):
            return []
        chances = self.rules.chances(state, choice)
        return [(b.after, b.cost, chances[b.answer], b.again) for b in choice.branches]
