"""An arena's strongly connected components: the sets of nodes that can all reach each other."""

import graphlib
from collections.abc import Callable, Iterator, Sequence

import numpy as np

from minimax.errors import RuleError
from minimax.model.amounts import Number
from minimax.model.stack import COUNT_TURNS, Cycle
from minimax.solvers.cycles import graphs
from minimax.solvers.cycles.arena import Arena

# Why a cycle can't be solved, and what would work.
COST_FOR_TWO = (
    "A move on this cycle scores, so endless play has no margin. Keep the score in the state and "
    f"pay it as final=, or {COUNT_TURNS}"
)
GAIN_AGAINST_ADVERSARY = (
    "A move on this cycle gains, which is not solved where an adversary picks the answers. Let no "
    f"move on a cycle gain, or {COUNT_TURNS}"
)
GAINS_FOR_EVER = (
    "Going round gains more than it costs, so there is no best value. Let the cycle cost at least "
    f"what it gains, or {COUNT_TURNS}"
)


class Components:
    def __init__(self, arena: Arena) -> None:
        self._arena, size = arena, len(arena.places)
        self.first_move, self.first_answer = (
            np.array(arena.first_move),
            np.array(arena.first_answer),
        )
        self.targets = np.array(arena.targets, dtype=np.int32)
        answer_counts = np.diff(self.first_answer[self.first_move])
        self._sources = np.repeat(np.arange(size, dtype=np.int32), answer_counts)
        self._labels = graphs.components(size, self._sources, self.targets)
        self._is_inner = self._labels[self._sources] == self._labels[self.targets]  # by answer
        self.is_on_cycle = np.zeros(size, dtype=bool)  # by node
        self.is_on_cycle[self._sources[self._is_inner]] = True

    def in_order(self) -> Iterator[list[int]]:
        """The nodes of each unsolved component. A component comes after all that it leads to."""
        return (nodes for layer in self.layers() for nodes in layer)

    def layers(self) -> Iterator[list[list[int]]]:
        """Like ``in_order``, but in groups whose components don't lead to each other."""
        labels, is_outer = self._labels.astype(np.int64), ~self._is_inner
        members: dict[int, list[int]] = {}
        unsolved = self._arena.unsolved()
        for node, label in zip(unsolved, labels[unsolved].tolist(), strict=True):
            members.setdefault(label, []).append(node)
        count = len(labels)
        # Each edge between components is packed into one integer, so that duplicates can be
        # dropped.
        links = np.unique(labels[self._sources[is_outer]] * count + labels[self.targets[is_outer]])
        order = graphlib.TopologicalSorter[int]()
        for label in members:
            order.add(label)
        for link in links.tolist():
            if link % count in members:
                order.add(*divmod(link, count))
        order.prepare()
        while ready := order.get_ready():
            yield [members[label] for label in ready]
            order.done(*ready)

    def first_on_cycle(self, has_cost: Callable[[Number], bool]) -> int | None:
        """An answer that lies on a cycle, and whose cost passes a test."""
        inner = np.flatnonzero(self._is_inner).tolist()
        return next((answer for answer in inner if has_cost(self._arena.costs[answer])), None)

    def refusal(self, answer: int, reason: str) -> RuleError:
        """An error that shows a cycle through an answer."""
        edge = int(self._sources[answer]), int(self.targets[answer])
        cycle = graphs.shortest_cycle(edge, len(self._labels), self._sources, self.targets)
        return refusal_of(self._arena, cycle, reason)


def refusal_of(arena: Arena, cycle: Sequence[int], reason: str) -> RuleError:
    shown = Cycle(*(arena.state_and_player(node)[0] for node in cycle)).shown
    return RuleError(f"{shown}\n{reason}")
