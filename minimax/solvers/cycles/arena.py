"""The graph of a game with cycles, and what has been found of its values and moves."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from functools import cached_property
from typing import Any

from minimax.model.amounts import Number, is_infinite, negate
from minimax.model.forms.base import Listed
from minimax.model.graph import Graph
from minimax.model.objectives.base import Picker
from minimax.model.rules import Edge, Rules
from minimax.model.state import AnyState, Move

NODES_BETWEEN_CHECKS = 64


class Arena(Graph):
    def __init__(self, rules: Rules, has_sides: bool) -> None:
        super().__init__(rules, has_sides)
        if rules.picker is Picker.PRIOR:
            self._edges = self._edges_by_prior
        self.values: list[Any] = []  # by node, for the player to move; None until it is solved
        # By node, where some best moves might only loop: the best moves that are sure to make
        # progress.
        self.safe_moves: dict[int, list[int]] = {}

    def fill(
        self,
        root: Hashable,
        listed: Callable[[AnyState, int], Iterable[Listed]],
        known: Mapping[Hashable, Number],
        on_progress: Callable[[int], None],
    ) -> None:
        """List all that play can reach, but don't go on from a place whose value is ``known``."""
        rules = self.rules
        for node in self.explore([root], listed, known.__contains__ if known else None):
            if not node % NODES_BETWEEN_CHECKS:
                on_progress(len(self.places))
            value = None
            if not self.moves_of(node) and (value := known.get(self.places[node])) is None:
                state, _ = self.state_and_player(node)
                value = rules.final_value(state) if rules.is_over(state) else rules.lost
            self.values.append(value)
        on_progress(len(self.places))

    def _edges_by_prior(self, state: AnyState, move: Move, outcome: Any) -> list[Edge]:
        if not (choice := self.rules.choice_from(state, move, outcome)):
            return []
        chances = self.rules.chances(state, choice)
        return [(b.after, b.cost, chances[b.answer], b.again) for b in choice.branches]

    def unsolved(self) -> list[int]:
        return [node for node, value in enumerate(self.values) if value is None]

    @cached_property
    def owners(self) -> list[int]:
        """The node of each move."""
        return [node for node in range(len(self.places)) for _ in self.moves_of(node)]

    def endless(self, node: int) -> Number:
        """What endless play is worth to the player who moves at a node."""
        return self._endless_by_player[self.state_and_player(node)[1]]

    @cached_property
    def _endless_by_player(self) -> dict[int, Number]:
        return {player: self.rules.endless_value(player) for player in (1, 2)}

    def rest(self, answer: int) -> Number:
        """The value that follows an answer, as the player who moved sees it."""
        value: Number = self.values[self.targets[answer]]
        return negate(value) if self.passes_turn[answer] else value

    def amounts(self) -> Iterator[Number]:
        """Every cost, and every finite value known before solving, including ``endless``."""
        yield from self.costs
        ends = [*self.values, self.rules.endless_value(1)]
        yield from (value for value in ends if value is not None and not is_infinite(value))

    def has_floats(self) -> bool:
        kinds = {*map(type, self.weights), *map(type, self.amounts())}
        return self.rules.in_floats or float in kinds

    def safe_moves_by_place(self) -> Iterator[tuple[Hashable, tuple[Move, ...]]]:
        for node, moves in self.safe_moves.items():
            yield self.places[node], tuple([self.moves[move] for move in sorted(moves)])
