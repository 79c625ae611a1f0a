"""Builds the proof of a search on a line: a strategy, and lower bounds on intervals.

An interval costs at least as much as any part of it. So a probe is refuted by a *witness*: a costly
subinterval that lies wholly on one side of it. One witness refutes many probes at once.
"""

import contextlib
import heapq
from collections.abc import Callable, Iterator
from typing import Any, TypeAlias

from minimax import clock
from minimax.checker.line import Line
from minimax.checker.rules import exactly
from minimax.errors import TooLarge
from minimax.model.amounts import is_infinite
from minimax.model.policy import Policy
from minimax.model.proofs import IntervalClaim, LineProof
from minimax.model.rules import Rules
from minimax.model.state import State
from minimax.solvers.base import Settings, Unfit
from minimax.solvers.priced.reach.solver import Reach

Interval: TypeAlias = tuple[int, int]
FindPart: TypeAlias = Callable[[int, int, Any], Interval | None]
"""A part of ``lo..hi``, or all of it, that costs at least an amount; None if there is none."""


def line_proof(rules: Rules, line: Line, policy: Policy) -> LineProof:
    value = policy.value_of(rules.start)
    claims = _Claims(line, _part_finder(rules, policy))
    return LineProof(
        value, list(_probes(line, policy)), claims.proving(exactly(value) - exactly(rules.final))
    )


def _probes(line: Line, policy: Policy) -> Iterator[int]:
    split, waiting = line.form.split, [line.game.start]
    while waiting:
        if (state := waiting.pop()).lo <= state.hi and not split.is_over(state):
            clock.check_deadline(
                f"the strategy is listed up to {state.lo:,}" if not state.lo % 256 else None
            )
            yield (probe := policy.move(state))
            waiting += State(probe + 1, state.hi), State(state.lo, probe - line.gap)


def _part_finder(rules: Rules, policy: Policy) -> FindPart:
    with contextlib.suppress(Unfit, TooLarge):
        Reach.should_run(rules)
        return Reach(rules, Settings()).costly_part
    final = exactly(rules.final)

    def by_value(lo: int, hi: int, amount: Any) -> Interval | None:
        value = policy.value_of(State(lo, hi))
        return (lo, hi) if is_infinite(value) or exactly(value) - final >= amount else None

    return by_value


class _Claims:
    def __init__(self, line: Line, find_part: FindPart) -> None:
        self._line, self._find_part = line, find_part
        self._amounts: dict[Interval, Any] = {}
        self._parts: dict[Interval, list[Interval]] = {}
        self._waiting: list[tuple[int, int, Interval]] = []

    def proving(self, amount: Any) -> list[IntervalClaim]:
        """The claims that the game costs ``amount``, each after those that it rests on."""
        lo, hi, _ = self._line.game.start
        if amount > 0:
            self._claim(
                self._least_part(lo, hi, amount, is_below=False),
                amount,
            )
        # Longest first: by an interval's turn, every claim that needs it has raised its amount.
        while self._waiting:
            *_, interval = heapq.heappop(self._waiting)
            clock.check_deadline(f"{len(self._amounts):,} claims made")
            self._parts[interval] = list(self._rule_out_probes(*interval, self._amounts[interval]))
        numbers = {interval: k for k, interval in enumerate(reversed(self._parts), 1)}
        return [
            IntervalClaim(
                *interval,
                self._amounts[interval],
                sorted({numbers[p] for p in self._parts[interval]}),
            )
            for interval in numbers
        ]

    def _claim(self, interval: Interval | None, amount: Any) -> None:
        assert interval, "the solver's value has no witness"
        if interval not in self._amounts:
            heapq.heappush(self._waiting, (interval[0] - interval[1], -interval[0], interval))
        self._amounts[interval] = max(amount, self._amounts.get(interval, 0))

    def _rule_out_probes(self, lo: int, hi: int, amount: Any) -> Iterator[Interval]:
        """Yield witnesses that refute every probe of ``lo..hi``.

        The cheapest probe goes first, since its witness refutes the costlier ones on its side too.
        """
        line, offset = self._line, self._line.form.lo
        probes: Any = range(lo, hi + line.gap)
        while probes:
            clock.check_deadline()
            probe = min(probes, key=lambda k: self._least_price(k - offset))
            sides = []
            if probe - line.gap >= lo:
                sides.append((line.below, lo, probe - line.gap, True))
            if probe < hi:
                sides.append((line.above, probe + 1, hi, False))
            if self._price_suffices(probe, lo, hi, amount):
                if self._least_price(probe - offset) >= amount and lo < hi:
                    return  # every other probe costs as much
                probes = [k for k in probes if not self._price_suffices(k, lo, hi, amount)]
                continue
            found = []
            for prices, first, last, is_below in sides:
                need = amount - prices[probe - offset]
                if part := self._least_part(first, last, need, is_below):
                    found.append(
                        (part not in self._amounts, part[1] - part[0], part, prices, need, is_below)
                    )
            *_, part, prices, need, is_below = min(found)
            self._claim(part, need)
            yield part
            price = prices[probe - offset]
            first, last = (part[1] + line.gap, hi) if is_below else (lo, part[0] - 1)
            probes = [k for k in probes if not first <= k <= last or prices[k - offset] < price]

    def _price_suffices(self, probe: int, lo: int, hi: int, amount: Any) -> bool:
        """Whether some answer to the probe costs the amount by itself."""
        line, index = self._line, probe - self._line.form.lo
        return bool(
            line.hit[index] >= amount
            or (probe - line.gap >= lo and line.below[index] >= amount)
            or (probe < hi and line.above[index] >= amount)
        )

    def _least_price(self, index: int) -> Any:
        return min(self._line.below[index], self._line.above[index])

    def _least_part(self, lo: int, hi: int, amount: Any, is_below: bool) -> Interval | None:
        """A minimal witness, as far from the probe as possible so that it refutes the most."""
        if part := self._find_part(lo, hi, amount):
            if is_below:
                return self._cut_start(self._cut_end((lo, part[1]), amount), amount)
            return self._cut_end(self._cut_start((part[0], hi), amount), amount)
        return None

    def _cut_end(self, part: Interval, amount: Any) -> Interval:
        """Shorten a witness from above, by a galloping search since little is usually cut."""
        (lo, hi), too_short, step = part, part[0] - 1, 1
        while hi - too_short > 1:
            tried = max(hi - step, (hi + too_short) // 2)
            found = self._find_part(lo, tried, amount)
            hi, too_short, step = (found[1], too_short, 2 * step) if found else (hi, tried, step)
        return lo, hi

    def _cut_start(self, part: Interval, amount: Any) -> Interval:
        (lo, hi), too_short, step = part, part[1] + 1, 1
        while too_short - lo > 1:
            tried = min(lo + step, (lo + too_short + 1) // 2)
            found = self._find_part(tried, hi, amount)
            lo, too_short, step = (found[0], too_short, 2 * step) if found else (lo, tried, step)
        return lo, hi
