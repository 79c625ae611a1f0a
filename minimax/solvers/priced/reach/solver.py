"""The solver class of ``reach``. Modules that need numpy are imported only when it runs."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from minimax import clock, resources
from minimax.model.amounts import Number, show
from minimax.model.rules import Rules
from minimax.model.state import Move, Row, State, off_centre, size
from minimax.solvers.base import NO_MACHINE_CODE, PicklableLock, Settings, Unfit
from minimax.solvers.priced.base import PricedSolver
from minimax.solvers.priced.heaps import solver as heaps
from minimax.tuning import tuning

if TYPE_CHECKING:
    from minimax.solvers.priced.reach.drafting import Outline
    from minimax.solvers.priced.reach.searcher import Interval, Searcher

MAX_POSITIONS = 5_000_000
TABLE_FOR_ROWS = 2_000  # up to this many positions, the table of heaps takes under a second
STEPS_A_CELL = 0.25  # search steps that take as long as one cell of the table of heaps


class Reach(PricedSolver):
    name = "reach"
    how = "a compiled, lazy search that asks which intervals fit a budget"
    drafts_strategies = True

    @classmethod
    def should_run(cls, rules: Rules) -> None:
        if size(rules.start) <= (small := tuning().small_for_heaps):
            raise Unfit(f"isn't worth loading for {small} positions or fewer")

    def __init__(self, rules: Rules, settings: Settings) -> None:
        super().__init__(rules, settings)
        self.check_positions(MAX_POSITIONS)
        self._check_untestable()
        if not resources.can_run_machine_code():
            raise Unfit(NO_MACHINE_CODE)
        import numpy as np

        from minimax.solvers.priced.reach.probes import LOST
        from minimax.solvers.priced.reach.scaling import scale

        testable = np.ones(len(self.probes), bool)
        testable[[position - self.lo for position in self.untestable]] = False
        self._prices, self.unit = scale(self.columns, testable)
        del self.columns
        self.lost = LOST
        self._moves: dict[State, int] = {}
        self._draft: Outlined | None = None
        # A two-way search merges the positions that no probe tells apart. A three-way search can't,
        # so its untestable probes get the price LOST.
        self.probed: Sequence[int] = self.probes
        if self.untestable and self.gap:
            for column, prices in enumerate(self._prices):
                self._prices[column] = np.full(len(testable), LOST)
                self._prices[column][testable] = prices
        elif self.untestable:
            self.probed = [self.lo + k for k in np.flatnonzero(testable).tolist()]

    def when_replaced(self) -> str:
        if self.positions > heaps.MAX_POSITIONS:
            return ""
        return "heaps takes over if the search takes longer than its table would."

    def open_value(self, state: State) -> Number:
        return self.amount_of(self.searcher.cost(*self.interval_of(state)))

    def move(self, state: State) -> Move:
        """The optimal probe nearest the middle, which is how every method breaks ties."""
        if probes := self.searcher.optimal_probes(*self.interval_of(state)):
            positions = (self.probed[probe] for probe in probes)
            return min(positions, key=lambda position: off_centre(state, position))
        if state not in self._moves:
            self._moves[state] = self._nearest_optimal(state)
        return self._moves[state]

    def row(self, state: State) -> Row | None:
        """When every interval is wanted, the table of ``heaps`` beats a search for each of them."""
        if self.is_trial_run and self.positions <= TABLE_FOR_ROWS:
            raise Unfit("is slower than a table when every interval is wanted")
        return None

    def costly_part(self, lo: int, hi: int, amount: Number) -> "Interval | None":
        """For a proof: positions within ``lo..hi`` whose search costs at least ``amount``."""
        (cost,) = self.unit.counts([int(amount) if self.unit.kind is int else amount])
        if not (part := self.searcher.witness(*self.interval_of(State(lo, hi)), int(cost))):
            return None
        first, last = part
        return self.probed[first], self.probed[last] if self.gap else self.probed[last - 1] + 1

    def lower_bound(self, state: State) -> Number:
        return self.amount_of(self.searcher.bracket(*self.interval_of(state))[0])

    def solve(self, state: State) -> Number:
        """Under a time limit, search exactly for half the time.

        If that is not enough, draft a good strategy, and then resume the exact search.
        """
        if self.settings.seconds == math.inf or self.rules.is_over(state):
            return super().solve(state)
        from minimax.solvers.priced.reach.drafting import best_draft

        searcher, interval = self.searcher, self.interval_of(state)
        try:
            with clock.limited_to(clock.time_left() / 2):
                return super().solve(state)
        except clock.OutOfTime:
            patience, searcher.patience = searcher.patience, math.inf
            cost, outline = best_draft(searcher, *interval, seconds=clock.time_left() * 0.8)
            searcher.patience = patience + searcher.steps
        self._draft = Outlined(self, outline, {state: self.amount_of(cost)})
        searcher.cap(*interval, cost)
        clock.check_deadline("searching on")
        return super().solve(state)

    def draft(self, state: State) -> "Outlined | None":
        # Never fall back to heaps from here on, since it can't follow the drafted strategy.
        self.is_trial_run, self.searcher.patience = False, math.inf
        return self._draft

    @cached_property
    def searcher(self) -> "Searcher":
        from minimax.solvers.priced.reach.probes import index_probes
        from minimax.solvers.priced.reach.searcher import Searcher

        probes = index_probes(self.gap, self.line_search.free, *self._prices)
        unit, lost = self.unit, self.lost
        searcher = Searcher(probes, lambda cost: show(unit.amount(cost)) if cost < lost else "∞")
        if self.is_trial_run and self.positions <= heaps.MAX_POSITIONS:
            searcher.patience = int(STEPS_A_CELL * self.positions**2 / 2)
        return searcher

    def __getstate__(self) -> dict[str, object]:
        return {name: value for name, value in vars(self).items() if name != "searcher"}

    def _nearest_optimal(self, state: State) -> int:
        """Find any optimal probe, then bisect on the distance from the middle."""
        lo, hi = self.interval_of(state)
        twice_middle = state.lo + state.hi

        # Order probes by their distance from the middle, and put the lower of a pair first.
        def rank(position: int) -> int:
            return 2 * abs(2 * position - twice_middle) + (2 * position > twice_middle)

        def ranked_up_to(most: int) -> range:
            first = bisect_left(self.probed, (twice_middle - most // 2 + 1) // 2)
            stop = bisect_right(self.probed, (twice_middle + max(0, most - 1) // 2) // 2)
            return range(max(lo, first), min(hi + self.gap, stop))

        probe = self.searcher.optimal_probe_among(lo, hi, None)
        assert probe is not None
        best, cleared = self.probed[probe], -1
        most = rank(best) - 1  # usually no optimal probe is nearer, which one question shows
        while cleared < rank(best) - 1:
            probe = self.searcher.optimal_probe_among(lo, hi, ranked_up_to(most))
            if probe is None:
                cleared = most
            else:
                best = self.probed[probe]
            most = (cleared + rank(best)) // 2
        return best

    def interval_of(self, state: State) -> "Interval":
        return bisect_left(self.probed, state.lo), bisect_left(self.probed, state.hi)

    def _check_untestable(self) -> None:
        if self.untestable and self.line_search.free > 1:
            raise Unfit("can't take untestable positions together with a tolerance")
        if self.gap and any(
            k + self.line_search.free in self.line_search.untestable for k in self.untestable
        ):
            raise Unfit("can't end a three-way search on skipped positions")


class Outlined:
    """A policy that plays a draft's probes for long intervals, and optimally elsewhere."""

    def __init__(self, reach: Reach, outline: "Outline", values: dict[State, Number]) -> None:
        self._reach, self._outline, self._values = reach, outline, values
        self._guard = PicklableLock()

    def value_of(self, state: State) -> Number:
        from minimax.solvers.priced.reach.drafting import cost_of

        reach, outline = self._reach, self._outline
        with self._guard.lock:
            if (interval := reach.interval_of(state)) not in outline:
                return reach.value_of(state)
            if state not in self._values:
                self._values[state] = reach.amount_of(cost_of(reach.searcher, outline, *interval))
            return self._values[state]

    def move(self, state: State) -> Move:
        probe = self._outline.get(self._reach.interval_of(state))
        with self._guard.lock:
            return self._reach.move(state) if probe is None else self._reach.probed[probe]
