"""Find values and moves by asking a series of yes-or-no questions about budgets."""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeAlias

import numpy as np

from minimax import clock
from minimax.jit.kernels import compiled
from minimax.solvers.base import Unfit
from minimax.solvers.priced.reach.bounds import (
    UNKNOWN,
    build_bounds,
    least_depth,
    span,
    upper_bound,
)
from minimax.solvers.priced.reach.frame import FRAME
from minimax.solvers.priced.reach.probes import LOST, Probes
from minimax.solvers.priced.reach.replies import IS_FULL, empty_memo, with_more_room
from minimax.solvers.priced.reach.search import FRESH, Knowledge, Question, search
from minimax.solvers.priced.reach.short import NO_TABLE, build_short
from minimax.solvers.priced.reach.sweep import solve_by_sweep, suits_sweep
from minimax.solvers.priced.reach.tiny import solve_tiny
from minimax.tuning import tuning

MAX_SHORT_ENTRIES = 1 << 28  # 1 GB

Interval: TypeAlias = tuple[int, int]


class Searcher:
    """Solves intervals of one game in whole units, and keeps what it learns."""

    def __init__(self, probes: Probes, show: Callable[[int], str]) -> None:
        self.probes = probes
        self.positions = len(probes.hit) + 1 - probes.gap
        self.patience = math.inf  # the number of steps at which to give up and fall back to heaps
        self.steps = 0
        self.grows_short_table = True
        self._next_pause = tuning().steps_between_reports
        self._show = show
        self._known = Knowledge(probes, build_bounds(probes), NO_TABLE, empty_memo(self.positions))
        self._stack = np.empty(self.positions + 1, FRAME)  # untouched frames take no memory
        self._search = compiled(search, self._known, self._stack, Question(0, 0, 0), FRESH, 0)
        self._tiny_game = probes.below.of, probes.above.of, probes.hit, probes.gap, probes.free
        self._tiny = tuning().tiny_interval
        self._tiny_table = np.zeros((self._tiny + 2, self._tiny), np.int64)
        self._solve_tiny = compiled(solve_tiny, *self._tiny_game, 0, 0, self._tiny_table)
        self._last_tiny: tuple[Interval | None, int] = None, 0
        self._brackets: dict[Interval, tuple[int, int]] = {}
        self._swept: dict[Interval, list[int]] = {}
        self._status = "searching"

    def bracket(self, lo: int, hi: int) -> tuple[int, int]:
        """The closest bounds on an interval's cost that are proved so far."""
        if hi - lo < self._tiny:
            cost = self._tiny_cost(lo, hi)
            return cost, cost
        if hi - lo < self.probes.free:
            return 0, 0
        if (lo, hi) not in self._brackets:
            probes, bounds = self.probes, self._known.bounds
            h = least_depth(probes, lo, hi)
            lower = max(bounds.lower[h, lo], bounds.lower[h, hi - span(probes, h - 1)])
            self._brackets[lo, hi] = int(lower), int(upper_bound(probes, bounds, lo, hi))
        return self._brackets[lo, hi]

    def cap(self, lo: int, hi: int, cost: int) -> None:
        """Lower the interval's upper bound to ``cost``, the cost of a known strategy."""
        lower, upper = self.bracket(lo, hi)
        self._brackets[lo, hi] = lower, min(upper, cost)

    def cost(self, lo: int, hi: int) -> int:
        lower, upper = self.bracket(lo, hi)
        is_whole = hi - lo + 1 == self.positions
        if is_whole and lower < upper and suits_sweep(self.probes, lower):
            lower, self._swept[lo, hi] = solve_by_sweep(self.probes, self.positions)
            upper = lower
            self._brackets[lo, hi] = lower, upper
        if lower < upper and (part := self._costliest_solved_part(lo, hi)) >= lower:
            # One more position seldom adds to the cost, and one question shows that it doesn't.
            amount = self.ask(Question(lo, hi, part))[0] if part < upper else upper
            lower, upper = (part, part) if amount <= part else (amount, upper)
            self._brackets[lo, hi] = lower, upper
        while lower < upper:
            if is_whole:
                self._status = f"the value is between {self._show(lower)} and {self._show(upper)}"
            # Climb from below: a budget far too small is refuted quickly.
            budget = LOST - 1 if upper == LOST else lower + min((upper - lower) // 3, lower // 256)
            amount, _ = self.ask(Question(lo, hi, budget))
            lower, upper = (lower, amount) if amount <= budget else (amount, upper)
            self._brackets[lo, hi] = lower, upper
        return upper

    def blurred_cost(self, lo: int, hi: int, upper: int, blur: int) -> int:
        """Roughly the least budget that an approximate ("blurred") search can meet.

        The result is a true upper bound on the interval's cost.
        """
        lower = self.bracket(lo, hi)[0]
        while upper - lower > upper >> (blur + 4):
            budget = upper - 1 - (upper - lower) // 3
            amount, _ = self.ask(Question(lo, hi, budget, blur=blur))
            lower, upper = (lower, amount) if amount <= budget else (amount, upper)
        return upper

    @contextmanager
    def blurring(self) -> Iterator[None]:
        """Use a separate memo for approximate ("blurred") questions, whose noes prove nothing."""
        exact_memo = self._known.memo
        self._known = self._known._replace(memo=empty_memo(self.positions))
        try:
            yield
        finally:
            self._known = self._known._replace(memo=exact_memo)

    def optimal_probes(self, lo: int, hi: int) -> list[int] | None:
        """Every optimal probe, if the interval is tiny or was solved by a sweep. Otherwise None."""
        if hi - lo >= self._tiny:
            self.cost(lo, hi)
            return self._swept.get((lo, hi))
        cost = self._tiny_cost(lo, hi)
        costs = self._tiny_table[-1, : hi - lo + self.probes.gap].tolist()
        return [probe for probe, its_cost in enumerate(costs, lo) if its_cost == cost]

    def optimal_probe_among(self, lo: int, hi: int, probes: range | None) -> int | None:
        """An optimal probe within ``probes``, or None. If ``probes`` is None, any probe may do."""
        if probes is not None and not probes:
            return None
        budget = self.cost(lo, hi)
        window = () if probes is None else (probes[0], probes[-1])
        amount, probe = self.ask(Question(lo, hi, budget, *window))
        return probe if amount <= budget else None

    def witness(self, lo: int, hi: int, cost: int) -> Interval | None:
        """A part of the interval, or all of it, that costs at least ``cost``; or else None."""
        if hi - lo < self._tiny:
            return (lo, hi) if self._tiny_cost(lo, hi) >= cost else None
        if hi - lo < self.probes.free or self.ask(Question(lo, hi, cost - 1))[0] < cost:
            return None
        return int(self._stack[0]["hull_lo"]), int(self._stack[0]["hull_hi"])

    def ask(self, question: Question) -> tuple[int, int]:
        """The amount of the reply, and a probe that fits if it is a yes."""
        amount, depth = UNKNOWN, FRESH
        while amount == UNKNOWN:
            if depth != FRESH or self.steps >= self._next_pause:
                self._pause()
            most = int(min(self._next_pause, self.patience) - self.steps)
            amount, probe, depth, steps = self._search(
                self._known, self._stack, question, depth, most
            )
            self.steps += steps
        return amount, probe

    def _costliest_solved_part(self, lo: int, hi: int) -> int:
        """The larger known cost of ``lo..hi - 1`` and ``lo + 1..hi``, or -1 if neither is known."""
        known = (self._brackets.get(part, (-1, 0)) for part in ((lo, hi - 1), (lo + 1, hi)))
        return max((lower for lower, upper in known if lower == upper), default=-1)

    def _tiny_cost(self, lo: int, hi: int) -> int:
        if self._last_tiny[0] != (lo, hi):  # a move and its value are asked for together
            self._last_tiny = (lo, hi), self._solve_tiny(*self._tiny_game, lo, hi, self._tiny_table)
        return self._last_tiny[1]

    def _pause(self) -> None:
        if self.steps >= self.patience:
            raise Unfit("has searched for as long as the table of heaps would take")
        self._next_pause = self.steps + tuning().steps_between_reports
        clock.check_deadline(self._status)
        self._make_room()

    def _make_room(self) -> None:
        known = self._known
        if known.memo.usage[IS_FULL]:
            self._known = known._replace(memo=with_more_room(known.memo))
        for longest, steps in tuning().short_table_after:
            is_due = self.steps > steps * self.positions and longest > known.short.costs.shape[1]
            if is_due and self.grows_short_table and longest * self.positions <= MAX_SHORT_ENTRIES:
                self._known = known = self._known._replace(short=NO_TABLE)  # free the old one first
                self._known = self._known._replace(short=build_short(self.probes, longest))
                return
