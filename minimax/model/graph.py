"""The one explorer: it lists every state that play can reach, whatever is played."""

from array import array
from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import Any

from minimax import clock
from minimax.model.amounts import Number
from minimax.model.forms.base import Listed
from minimax.model.rules import Rules
from minimax.model.stack import Cycle, Stack
from minimax.model.state import AnyState, Move


class Graph:
    """Nodes, moves and answers are each numbered from 0, and those numbers index the arrays.

    A node stands for a *place*. That is a state; or with ``has_sides``, where it matters which
    player is to move, a pair of the state and that player. With a ``key``, one node stands for all
    the places that share it, and has the moves of the first that was met.
    """

    def __init__(
        self, rules: Rules, has_sides: bool = False, key: Callable[[Any], Hashable] | None = None
    ) -> None:
        self.rules, self.has_sides, self._key = rules, has_sides, key
        self._edges = rules.edges
        # By node. A node's moves are numbered from its first_move up to that of the next node.
        self.places: list[Any] = []
        self.first_move = array("q", [0])
        # By move. Those that are forbidden or useless are left out.
        self.moves: list[Move] = []
        self.first_answer = array("q", [0])
        # By answer. Amounts are in lists, since they may be exact numbers of any length.
        self.targets = array("i")
        self.passes_turn = bytearray()
        self.costs: list[Number] = []
        self.weights: list[Number] = []
        self._retries: set[int] = set()  # the answers after which the move is just made again

    def explore(
        self,
        roots: Iterable[Hashable],
        listed: Callable[[AnyState, int], Iterable[Listed]] | None = None,
        stops_at: Callable[[Any], bool] | None = None,
    ) -> Iterator[int]:
        """Fill the graph breadth first, and yield each node once its moves are in.

        ``listed`` gives the moves that count for a player in a state, by default all. A place that
        exploring ``stops_at`` gets no moves. The caller sets any limit, by leaving the loop.
        """
        rules, key = self.rules, self._key
        first_with = {key(root) if key else root: root for root in roots}
        numbers = {name: node for node, name in enumerate(first_with)}
        self.places += first_with.values()
        for node, place in enumerate(self.places):  # the list grows during the loop
            state, player = place if self.has_sides else (place, 1)
            if not ((stops_at and stops_at(place)) or rules.is_declared_over(state)):
                moves = listed(state, player) if listed else rules.listed(state)
                self._add_moves(node, state, player, moves, numbers)
            self.first_move.append(len(self.moves))
            yield node

    def _add_moves(
        self,
        node: int,
        state: AnyState,
        player: int,
        listed: Iterable[Listed],
        numbers: dict[Hashable, int],
    ) -> None:
        rules, key, places, targets = self.rules, self._key, self.places, self.targets
        for move, outcome in listed:
            edges = self._edges(state, move, outcome)
            for place, cost, weight, again in edges:
                passes_turn = rules.has_rival and not again
                if self.has_sides:
                    place = place, 3 - player if passes_turn else player
                try:
                    target = numbers.setdefault(key(place) if key else place, len(places))
                except TypeError:
                    rules.choice_from(state, move, outcome)  # whose error names the culprit
                    raise
                if target == len(places):
                    places.append(place)
                elif target == node and rules.is_retry(state, place):
                    self._retries.add(len(targets))
                targets.append(target)
                self.passes_turn.append(passes_turn)
                self.costs.append(cost)
                self.weights.append(weight)
            if edges:
                self.moves.append(move)
                self.first_answer.append(len(targets))

    # ---- Reading the graph

    def state_and_player(self, node: int) -> tuple[AnyState, int]:
        return self.places[node] if self.has_sides else (self.places[node], 1)

    def moves_of(self, node: int) -> range:
        return range(self.first_move[node], self.first_move[node + 1])

    def answers_of(self, move: int) -> range:
        return range(self.first_answer[move], self.first_answer[move + 1])

    def ends_first(self) -> list[int]:
        """The nodes that the first one reaches, each after all that follow it. Raises `Cycle`."""
        order: list[int] = []
        is_done, first_answer = bytearray(len(self.places)), self.first_answer

        def visit(node: int) -> Iterator[int]:
            moves = self.moves_of(node)
            for answer in range(first_answer[moves.start], first_answer[moves.stop]):
                if not (is_done[target := self.targets[answer]] or answer in self._retries):
                    yield target
            is_done[node] = True
            order.append(node)

        stack = Stack(0, visit)
        try:
            while not stack.run(256):
                clock.check_deadline()
        except Cycle as cycle:
            raise Cycle(*(self.state_and_player(node)[0] for node in cycle.args)) from None
        return order
