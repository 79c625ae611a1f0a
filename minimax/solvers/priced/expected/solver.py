"""The solver classes of ``knuth`` and ``cubic``, which turn a game into the kernel's table."""

import itertools
import math
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from minimax.jit.kernels import Backend
from minimax.model.amounts import Number, add, as_float, is_infinite
from minimax.model.objectives.base import Picker
from minimax.model.rules import Rules
from minimax.model.state import Decision, Row, State, size
from minimax.model.units import FLOATS, common_unit, type_of_sums
from minimax.solvers.base import Settings, Unfit
from minimax.solvers.priced.base import PricedSolver
from minimax.solvers.priced.expected.tiles import TiledTable, WeightedGame
from minimax.tuning import tuning

MAX_POSITIONS = 15_000  # the table takes 8 n² bytes


class Cubic(PricedSolver):
    name = "cubic"
    how = "a table of mean costs, filled in O(n³) with vector instructions on every core"
    objective, picker = "Expected", Picker.PRIOR
    fills_whole_table = True
    uses_knuth = False
    max_uncompiled = 1_000

    def __init__(self, rules: Rules, settings: Settings) -> None:
        super().__init__(rules, settings)
        self.check_positions(MAX_POSITIONS)
        prior = self.rules.prior
        assert prior is not None
        self._prior = prior
        self._prices = prices = self.listed_prices()
        self._check_prices()
        self._forbidden = [False] * len(self.probes)
        if any(math.inf in column for column in prices):
            self._forbidden = [self._is_forbidden(*probe) for probe in zip(*prices, strict=True)]
            self._prices = [[0 if is_infinite(x) else x for x in column] for column in prices]
        self._free_until = self.free_until()
        self._weights = self._prior.weights(self.rules.start)
        every_price = list(itertools.chain(*self._prices))
        has_floats = type_of_sums([*self._weights, *every_price]) is float
        self._inexact = has_floats or not self.settings.exact
        self.unit = FLOATS if self._inexact else common_unit(every_price)
        self.table = self._new_table(self._weights, 0)
        self._weightless: dict[int, TiledTable] = {}

    def decide(self, state: State) -> Decision:
        i, j = state.lo - self.lo, state.hi - self.lo
        table, first = (self.table, 0) if self._prior.has_weight(state) else self._uniform_over(i)
        cost, probe = table.best_probe(i - first, j - first)
        weights = table.weighted.weights[i - first : j - first + 1]
        return self._decision(cost, (math.fsum if self._inexact else sum)(weights), probe + first)

    def row(self, state: State) -> Row:
        i, row = state.lo - self.lo, Row([], [])
        weights = itertools.accumulate(self.table.weighted.weights[i : i + size(state)])
        found = zip(self.table.best_probes(i, size(state)), weights, strict=True)
        for j, ((cost, probe), weight) in enumerate(found, i):
            if j <= self._free_until[i]:
                value, move = self.rules.final_value(state), None
            elif weight:
                value, move = self._decision(cost, weight, probe)
            else:
                value, move = self.decide(state._replace(hi=j + self.lo))
            row.values.append(value)
            row.moves.append(move)
        return row

    def _decision(self, cost: Any, weight: Any, probe: int) -> Decision:
        if cost is None:
            return Decision(math.inf, None)
        paid = self.unit.amount(cost)
        # A shortcut for whole numbers, since a table of values may need a million decisions.
        if type(paid) is int and type(self.final) is int:
            return Decision(Fraction(paid + self.final * weight, weight), probe + self.lo)
        mean = float(paid) / weight if self._inexact else Fraction(paid) / weight
        return Decision(add(mean, self.final), probe + self.lo)

    def lower_bound(self, state: State) -> Number:
        return self.final if min(itertools.chain(*self._prices), default=0) >= 0 else -math.inf

    def _check_prices(self) -> None:
        """``cubic`` accepts any prices. ``knuth`` overrides this to refuse some."""

    def _is_forbidden(self, below: Number, above: Number, hit: Number) -> bool:
        sides = is_infinite(below) + is_infinite(above)
        if is_infinite(hit) or (sides > self.gap and self.line_search.free):
            return True
        if sides:
            raise Unfit("can't take a probe that is forbidden in some intervals only")
        return False

    def _uniform_over(self, position: int) -> tuple[TiledTable, int]:
        """A table for the run of zero-weight positions around ``position``, and the run's start.

        The prior gives no mean there, so the table treats those positions as equally likely.
        """
        first, stop = position, position + 1
        while first > 0 and not self._weights[first - 1]:
            first -= 1
        if first not in self._weightless:
            while stop < self.positions and not self._weights[stop]:
                stop += 1
            self._weightless[first] = self._new_table([1] * (stop - first), first)
        return self._weightless[first], first

    def _new_table(self, weights: Sequence[Number], first: int) -> TiledTable:
        count = len(weights)
        probes = slice(first, first + count - 1 + self.gap)
        prices = [self.unit.counts(column[probes]) for column in self._prices]
        scaled = (
            _as_floats(weights, prices) if self._inexact else common_unit(weights).counts(weights)
        )
        costliest = max(map(abs, itertools.chain(*prices)), default=0)
        lost = math.inf if self._inexact else 4 * costliest * sum(scaled) * (count + 1) + 1
        fits = self._inexact or max(lost, sum(scaled)) < 1 << 60
        if self._inexact:
            as_float(costliest * count)  # raises if a sum could overflow
        elif not fits:
            self.check_positions(self.max_uncompiled, " when sums pass 64 bits: give fewer digits")
        weighted = WeightedGame(
            gap=self.gap,
            lost=lost,
            prices=prices,
            forbidden=self._forbidden[probes],
            weights=scaled,
            free_until=[end - first for end in self._free_until[first : first + count]],
            uses_knuth=self.uses_knuth,
        )
        small = count <= (tuning().small_for_knuth if self.uses_knuth else tuning().small_for_cubic)
        return TiledTable(
            weighted, Backend("expected", type(lost), fits_64_bits=fits, is_small=small)
        )


def _as_floats(weights: Sequence[Number], prices: list[list[float]]) -> list[float]:
    """The weights times a power of two, such that no weighted price overflows or underflows."""
    sizes = [abs(price) for price in itertools.chain(*prices) if price] or [1.0]
    heaviest = Fraction(max(weights) or 1)
    exponent = heaviest.numerator.bit_length() - heaviest.denominator.bit_length()
    factor = Fraction(2) ** (900 - max(0, math.frexp(max(sizes))[1]) - exponent)
    lightest = min((w for w in weights if w), default=heaviest)
    if float(Fraction(lightest) * factor) * min(1, *sizes) < 1e-290:
        raise Unfit("needs weights and prices that span less than a float's range")
    return [float(Fraction(weight) * factor) for weight in weights]


class Knuth(Cubic):
    """Valid where a probe costs the same for every secret, as docs/theory.md proves."""

    name = "knuth"
    how = "a table of mean costs, filled in O(n²) by Knuth's speed-up"
    uses_knuth = True
    max_uncompiled = 3_000

    def _check_prices(self) -> None:
        below, above, hit = self._prices
        misses, hits = {*below, *above}, set(hit)
        if math.inf in misses | hits or self.line_search.free > 1:
            raise Unfit("needs every probe to be allowed, and no tolerance")
        if len(misses) > 1 or len(hits) > 1 or min(misses, default=0) < 0:
            raise Unfit("needs one price, not negative, for every probe and either side")
        if self.line_search.free and hits - {0}:
            raise Unfit("needs a hit to be free, unless the secret must be named")
