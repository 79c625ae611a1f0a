"""Two players and no chance: working back from the ends, which is called retrograde analysis."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise
from typing import TypeAlias

from minimax import clock
from minimax.model.amounts import Number, add, negate
from minimax.solvers.cycles.arena import NODES_BETWEEN_CHECKS, Arena

News: TypeAlias = list[tuple[int, Number]]  # moves, each with the total of one of its answers


class Retrograde:
    """Retrograde analysis, where to *win* is to beat endless play and to *lose* is to do worse.

    The results that lie furthest from the value of endless play are propagated first. So the first
    win that reaches a node is its best, and the last loss is its mildest. A node that is never
    settled gets the value of endless play.
    """

    def __init__(self, arena: Arena) -> None:
        self._arena = arena
        self._moves_not_lost = [last - first for first, last in pairwise(arena.first_move)]
        self._open_answers = [last - first for first, last in pairwise(arena.first_answer)]
        self._solved = 0

    def solve(self, nodes: Sequence[int]) -> None:
        """Every move among these nodes must be free, and all that follows them must be solved."""
        arena, values = self._arena, self._arena.values
        leading_to: dict[int, list[tuple[int, int]]] = defaultdict(list)
        by_distance: dict[Number, News] = defaultdict(list)
        for node in nodes:
            if not node % NODES_BETWEEN_CHECKS:
                clock.check_deadline()
            for move in arena.moves_of(node):
                for answer in arena.answers_of(move):
                    if values[target := arena.targets[answer]] is None:
                        leading_to[target].append((move, arena.passes_turn[answer]))
                    else:
                        total = add(arena.costs[answer], arena.rest(answer))
                        by_distance[_distance(total, arena.endless(node))].append((move, total))
        for distance in sorted(filter(None, by_distance), reverse=True):
            news = by_distance[distance]
            while news:
                news = [
                    (move, negate(value) if passes_turn else value)
                    for node, value in self._settle(news).items()
                    for move, passes_turn in leading_to.get(node, ())
                ]
        for node in nodes:
            if values[node] is None:
                values[node] = arena.endless(node)

    def _settle(self, news: News) -> dict[int, Number]:
        """Settle and return the nodes that ``news`` decides. Record winning moves as safe."""
        arena, open_answers = self._arena, self._open_answers
        settled: dict[int, Number] = {}
        for move, total in news:
            node = arena.owners[move]
            if not open_answers[move] or arena.values[node] is not None:
                continue
            if arena.rules.is_better(total, arena.endless(node)):
                open_answers[move] -= 1
                if not open_answers[move]:
                    settled[node] = total
                    arena.safe_moves.setdefault(node, []).append(move)
            else:  # the rival picks the answer, so one that loses is enough
                open_answers[move] = 0
                self._moves_not_lost[node] -= 1
                if not self._moves_not_lost[node]:
                    settled[node] = total
        for node, value in settled.items():
            arena.values[node] = value
        self._solved += len(settled)
        clock.check_deadline(f"{self._solved:,} of {len(arena.places):,} states won or lost")
        return settled


def _distance(total: Number, endless: Number) -> Number:
    """How far a total is from ``endless``. It is exact, so distinct totals keep their order."""
    return abs(Fraction(total) - Fraction(endless)) if endless else max(total, negate(total))
