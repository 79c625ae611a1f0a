"""``table``: bottom-up from the finished states."""

from minimax.model.graph import Graph
from minimax.model.rules import after
from minimax.model.state import AnyState
from minimax.solvers.general.base import STEPS_BETWEEN_CHECKS, InterpretedSolver

FIRST_LOOK = 512  # nodes


class Table(InterpretedSolver):
    name = "table"
    how = "bottom-up from the finished states"

    def fill(self, state: AnyState) -> None:
        rules, values, held = self.rules, self.values, len(self.values)
        graph = Graph(rules, key=rules.key if self.uses_key else None)
        look_at = FIRST_LOOK
        for node in graph.explore([state], stops_at=self.holds if held else None):
            self._count(node, held + len(graph.places))
            if node == look_at:  # so that a large graph isn't listed only to find a cycle
                graph.ends_first()
                look_at *= 8
        for count, node in enumerate(graph.ends_first()):
            if values.get(settled := graph.places[node]) is None:
                values[settled] = rules.value(settled, after(self.value_of), self.tried.counted)
                self._count(count, len(values))

    def _count(self, step: int, states: int) -> None:
        if step % STEPS_BETWEEN_CHECKS:
            self.limit.room(states)
        else:
            self.check_progress(states)
