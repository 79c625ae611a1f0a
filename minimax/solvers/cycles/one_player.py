"""One player and no chance, where no move on a cycle gains."""

import heapq
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from minimax import clock
from minimax.model.amounts import Number, add, is_infinite, negate
from minimax.solvers.cycles.arena import NODES_BETWEEN_CHECKS, Arena


@dataclass(slots=True)
class _Pending:
    """What is known of a move while it waits for the values of the nodes that it leads to."""

    price: Any = None  # the worst total so far, as a cost
    unknown: int = 0  # how many answers lead to unsettled nodes
    costly_unknown: int = 0  # how many of those answers are not free


class CheapestFirst:
    """Knuth's generalisation of Dijkstra's method.

    No move gains, so the cheapest move whose next nodes are all settled can't be beaten by way of
    an unsettled one. Such a move leads only to nodes that were settled earlier, so play ends.

    If endless play has a value, a set of nodes may also be settled together, at a cost no lower
    than that value. Each node of the set needs a move whose answers either stay in the set for
    free, or leave it with a total of at most that cost.
    """

    def __init__(self, arena: Arena) -> None:
        self._arena = arena
        self._endless = self._as_cost(arena.rules.endless_value(1))
        self._pending: dict[int, _Pending] = {}
        self._leading_to: dict[int, list[tuple[int, int]]] = defaultdict(list)  # moves and answers
        # A heap of (worth as a cost, whether the move may loop, move).
        self._offers: list[tuple[Number, bool, int]] = []
        self._solved = 0

    def solve(self, nodes: Sequence[int]) -> None:
        """Solve ``nodes``. Every other node that they lead to must be solved already."""
        arena, offers = self._arena, self._offers
        for node in nodes:
            for move in arena.moves_of(node):
                self._begin(move)
        while offers:
            price, goes_round, move = heapq.heappop(offers)
            if goes_round:
                starts = {arena.owners[move]}
                while offers and offers[0][0] == price:
                    starts.add(arena.owners[heapq.heappop(offers)[2]])
                self._settle(self._able_to_stay(starts, price), price)
            elif arena.values[node := arena.owners[move]] is None:
                self._note_safe_moves(node, price)
                self._settle([node], price)
        for node in nodes:
            if arena.values[node] is None:
                arena.values[node] = arena.rules.lost
        self._pending.clear()
        self._leading_to.clear()

    def _begin(self, move: int) -> None:
        arena = self._arena
        pending = self._pending[move] = _Pending()
        for answer in arena.answers_of(move):
            if arena.values[target := arena.targets[answer]] is None:
                self._leading_to[target].append((move, answer))
                pending.unknown += 1
                pending.costly_unknown += bool(arena.costs[answer])
            else:
                self._count_in(pending, answer)
        self._offer(move, pending)

    def _count_in(self, pending: _Pending, answer: int) -> None:
        total = self._as_cost(add(self._arena.costs[answer], self._arena.rest(answer)))
        if pending.price is None or total > pending.price:
            pending.price = total

    def _offer(self, move: int, pending: _Pending) -> None:
        price = self._price_of_staying(pending) if pending.unknown else pending.price
        if not (pending.costly_unknown or is_infinite(price)):
            heapq.heappush(self._offers, (price, bool(pending.unknown), move))

    def _price_of_staying(self, pending: _Pending) -> Number:
        return self._endless if pending.price is None else max(self._endless, pending.price)

    def _note_safe_moves(self, node: int, price: Number) -> None:
        moves = {move: self._pending[move] for move in self._arena.moves_of(node)}
        if any(pending.unknown for pending in moves.values()):
            safe = [
                m for m, pending in moves.items() if not pending.unknown and pending.price == price
            ]
            self._arena.safe_moves[node] = safe

    def _settle(self, nodes: Iterable[int], price: Number) -> None:
        arena = self._arena
        for node in nodes:
            arena.values[node] = self._as_cost(price)
        for node in nodes:
            self._solved += 1
            if not self._solved % NODES_BETWEEN_CHECKS:
                clock.check_deadline(f"{self._solved:,} of {len(arena.places):,} states solved")
            for move, answer in self._leading_to.get(node, ()):
                if arena.values[arena.owners[move]] is None:
                    pending = self._pending[move]
                    pending.unknown -= 1
                    pending.costly_unknown -= bool(arena.costs[answer])
                    self._count_in(pending, answer)
                    self._offer(move, pending)

    def _able_to_stay(self, starts: set[int], price: Number) -> list[int]:
        """The largest set of unsettled nodes, near ``starts``, for which ``price`` is enough.

        Each has a move whose answers stay in the set for free, or leave it for at most ``price``.
        """
        clock.check_deadline()
        arena = self._arena
        staying: dict[int, set[int]] = {}  # the moves of each node that may yet keep to the set
        waiting = list(starts)
        while waiting:
            if (node := waiting.pop()) not in staying and arena.values[node] is None:
                staying[node] = {m for m in arena.moves_of(node) if self._may_stay(m, price)}
                waiting += (arena.targets[a] for m in staying[node] for a in arena.answers_of(m))
        forced_out = [node for node, moves in staying.items() if not moves]
        while forced_out:
            for move, _ in self._leading_to.get(forced_out.pop(), ()):
                if move in (moves := staying.get(arena.owners[move], set())):
                    moves.remove(move)
                    if not moves:
                        forced_out.append(arena.owners[move])
        return [node for node, moves in staying.items() if moves]

    def _may_stay(self, move: int, price: Number) -> bool:
        pending = self._pending[move]
        return not pending.costly_unknown and self._price_of_staying(pending) <= price

    def _as_cost(self, amount: Number) -> Number:
        """Turn a gain into a cost, so that less is always better. This is its own inverse."""
        return negate(amount) if self._arena.rules.maximize else amount
