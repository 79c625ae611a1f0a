"""``count``: where prices ignore the position, count how many positions a budget covers.

The best tree for a budget makes every probe that it can afford. A node reached by ``u`` answers
"below" and ``v`` answers "above" has spent ``u * below + v * above``, and there are
``C(u + v, u)`` such nodes, so the tree's size is a short sum of binomials.
"""

import math
from bisect import bisect_left, bisect_right
from functools import lru_cache

from minimax.model.amounts import Number, is_infinite
from minimax.model.per_position import Constant
from minimax.model.rules import Rules
from minimax.model.state import Row, State, off_centre, size
from minimax.solvers.base import Settings, Unfit
from minimax.solvers.priced.base import PricedSolver
from minimax.splits.lives import unwrap


class Count(PricedSolver):
    name = "count"
    how = "counts how many positions a budget covers, for any number of them"
    takes_lives = True

    def __init__(self, rules: Rules, settings: Settings) -> None:
        super().__init__(rules, settings)
        if not all(isinstance(table, Constant) for table in self.tables):
            raise Unfit("needs prices that ignore the position")
        if self.untestable and (self.gap or self.line_search.free > 1):
            raise Unfit("takes untestable positions only in a two-way search with no tolerance")
        prices = [table.at(self.lo) for table in self.tables]
        self._below, self._above, self._hit = self.in_units([prices], keep_floats=False)[0]
        self._below_loses = self.line_search.below in self.line_search.lose_on
        self._above_loses = self.line_search.above in self.line_search.lose_on
        self._last_budget = 0
        # For each number of lives, the value and move of each length. Moves are offsets from lo.
        self._by_length: dict[int, Row] = {}
        self._least_budget = lru_cache(maxsize=1 << 16)(self._search_budget)

    def open_value(self, state: State) -> Number:
        lo, hi = self._merged(state.lo), self._merged(state.hi)
        return self.amount_of(self._least_budget(hi - lo + 1, self._lives(state)))

    def move(self, state: State) -> int:
        lo, hi, lives = self._merged(state.lo), self._merged(state.hi), self._lives(state)
        budget = self._least_budget(hi - lo + 1, lives)
        room_below = self._covered(budget - self._below, lives - self._below_loses)
        room_above = self._covered(budget - self._above, lives - self._above_loses)
        # The probes first..last leave no more on either side than the budget can cover.
        first, last = max(lo, hi - room_above), min(hi, lo + room_below) - 1 + self.gap
        middle = self._merged((state.lo + state.hi) // 2)
        nearest = (self._position(max(first, min(last, middle + step))) for step in (-1, 0, 1))
        return min(nearest, key=lambda move: off_centre(state, move))

    def row(self, state: State) -> Row | None:
        if self.untestable:
            return None
        values, moves = self._by_length.setdefault(self._lives(state), Row([], []))
        for hi in range(state.lo + len(values), state.hi + 1):
            value = self.value_of(part := state._replace(hi=hi))
            has_move = not (is_infinite(value) or self.rules.is_over(part))
            moves.append(self.move(part) - state.lo if has_move else None)
            values.append(value)
        shifted = [None if move is None else move + state.lo for move in moves[: size(state)]]
        return Row(values[: size(state)], shifted)

    def _merged(self, position: int) -> int:
        """A position's number, once positions that no probe tells apart are merged into one."""
        return position - bisect_left(self.untestable, position)

    def _position(self, merged: int) -> int:
        """The inverse of ``_merged``: the testable position that has this merged number."""
        gaps = range(len(self.untestable))
        return merged + bisect_right(gaps, merged, key=lambda i: self.untestable[i] - i)

    def _lives(self, state: State) -> int:
        # No strategy makes more probes than there are positions, so one more life means no limit.
        return self.positions + 1 if self.line_search.lives is None else unwrap(state)[1]

    def _search_budget(self, positions: int, lives: int) -> int:
        """The least budget that covers that many positions, or ``lost``."""

        def enough(budget: int) -> bool:
            return budget >= self.lost or self._covered(budget, lives) >= positions

        # Search in doubling strides from the last result, and then bisect. The states of one game's
        # play have values that are close together.
        low, high, stride = self._last_budget - 1, self._last_budget, 1
        while not enough(high):
            low, high, stride = high, high + stride, 2 * stride
        while enough(low):
            low, high, stride = low - stride, low, 2 * stride
        while high - low > 1:
            middle = (low + high) // 2
            low, high = (low, middle) if enough(middle) else (middle, high)
        self._last_budget = high
        return high

    def _covered(self, budget: int, lives: int) -> int:
        """The most positions that can be searched with this budget and these lives.

        Counting stops early once it passes the game's own number of positions, so a result above
        that number may be too low.
        """
        below, above, hit, free = self._below, self._above, self._hit, self.line_search.free
        if budget < 0:
            return 0
        if not self.gap:  # each probe adds one leaf
            return free * (1 + self._nodes(budget - max(below, above), lives))
        if not free:  # each position needs a probe of its own
            return self._nodes(budget - hit, lives)
        # The root holds a position, and so does each child of a probe, if its answer is affordable.
        return 1 + sum(self._nodes(budget - max(price, hit), lives) for price in (below, above))

    def _nodes(self, spent: int, lives: int) -> int:
        """How many nodes are reached with at most ``spent`` paid and a life left."""
        if spent < 0 or lives <= 0:
            return 0

        def most(answer: tuple[int, bool], money: int, lives_left: int) -> int:
            """The most times that this answer can be heard with the money and lives left."""
            price, loses = answer
            affordable = money // price if price else self.positions
            return min(affordable, lives_left - 1) if loses else affordable

        # Loop over the rarer answer: if both are frequent, the sum is huge within a few terms.
        answers = (self._below, self._below_loses), (self._above, self._above_loses)
        (price, loses), common = sorted(answers, key=lambda answer: most(answer, spent, lives))
        nodes = 0
        for rare in range(most((price, loses), spent, lives) + 1):
            others = most(common, spent - rare * price, lives - rare * loses)
            nodes += math.comb(others + rare + 1, rare + 1)
            if nodes > self.positions:
                break
        return nodes
