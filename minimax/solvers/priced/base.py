"""What the fast methods share: checking that a game suits them, and reading its prices."""

import dataclasses
import itertools
import math
from collections.abc import Sequence
from functools import cached_property
from typing import Any

from minimax.errors import TooLarge
from minimax.model.amounts import Number, add, as_float, is_infinite
from minimax.model.objectives.base import Picker
from minimax.model.per_position import Constant, PerPosition, as_list
from minimax.model.price import price_tables
from minimax.model.rules import Rules
from minimax.model.state import State, size
from minimax.model.units import FLOATS, Unit, common_unit, type_of_sums
from minimax.solvers.base import OtherKind, Settings, Solver, Unfit, Work
from minimax.splits.higher_lower import HigherLower
from minimax.splits.lives import Lives
from minimax.splits.threshold import Threshold

FREE = Constant(0, "price", lo=0)


class PricedSolver(Solver):
    """The base class of the methods for ``HigherLower`` and ``Threshold``.

    A method's *kernels* are its inner loops, which numba can compile. They count positions from 0.
    Probe ``k`` of ``i..j`` leaves ``i..k - gap`` below it and ``k + 1..j`` above it. ``gap`` is 1
    in a three-way search, where a probe can hit the secret, and 0 in a two-way search.
    """

    objective, picker = "Worst", Picker.ADVERSARY
    takes_lives, reads_rules_once = False, True
    unit: Unit  # the unit in which kernels count prices
    lost: Any  # what kernels use for an infinite price or value; no value is higher

    @classmethod
    def can_run(cls, rules: Rules) -> None:
        search = rules.line_search
        if rules.picker is not cls.picker:
            raise OtherKind(f"needs the objective {cls.objective}")
        if search is None:
            is_ready_made = isinstance(rules.form.users_rules(), HigherLower | Threshold | Lives)
            refusal = Unfit if is_ready_made else OtherKind
            raise refusal("needs HigherLower or Threshold with their own rules")
        if search.lives is not None and not cls.takes_lives:
            raise Unfit("can't count lives")
        if not price_tables(rules.cost):
            raise Unfit("needs a Price as the cost rule")
        if rules.maximize:
            raise Unfit("can't maximize")
        if callable(rules.final):
            raise Unfit("needs a constant final")

    def __init__(self, rules: Rules, settings: Settings) -> None:
        super().__init__(rules, settings)
        search, table_of = rules.line_search, price_tables(rules.cost)
        assert search and table_of and not callable(rules.final)  # noqa: PT018 (can_run saw to it)
        self.line_search = dataclasses.replace(search, free=min(search.free, size(rules.start)))
        self.final: Number = rules.final
        if not (self.settings.exact or is_infinite(self.final)):
            self.final = as_float(self.final)  # which makes every value a float
        self.lo, self.positions = rules.start.lo, size(rules.start)
        self.gap = 0 if search.hit is None else 1
        self.probes = range(self.lo, self.lo + self.positions - 1 + self.gap)
        self.untestable = sorted(k for k in search.untestable if k in self.probes)
        self.tables: tuple[PerPosition, ...] = (
            table_of(search.below),
            table_of(search.above),
            FREE if search.hit is None else table_of(search.hit),
        )

    def work(self) -> Work:
        return Work(self.positions * (self.positions + 1) // 2 if self.fills_whole_table else None)

    def lower_bound(self, state: State) -> Number:
        return self.final

    def in_units(self, columns: list[list[Number]], keep_floats: bool) -> list[list[Any]]:
        """Convert the prices to the numbers that kernels add up, and set ``unit`` and ``lost``."""
        prices = list(itertools.chain(*columns))
        require_not_negative(min(prices, default=0))
        self.unit = FLOATS if keep_floats and type_of_sums(prices) is float else common_unit(prices)
        (costliest,) = self.unit.counts([max((x for x in prices if not is_infinite(x)), default=0)])
        self.lost = costliest * self.positions + 1
        if self.unit is FLOATS:
            as_float(self.lost)  # raises if a sum could overflow
            self.lost = math.inf
        return [self.unit.counts(column, self.lost) for column in columns]

    def amount_of(self, count: Any) -> Number:
        """Convert a kernel's count of units to a state's value, which includes ``final``."""
        return math.inf if count >= self.lost else add(self.unit.amount(count), self.final)

    def check_positions(self, most: int, condition: str = "") -> None:
        if self.positions > most:
            raise TooLarge(f"takes at most {most:,} positions{condition}")

    @cached_property
    def columns(self) -> list[Sequence[Number]]:
        """Each probe's price for the answers below, above and hit. Equal tables share a column."""
        distinct = {t: t.column(self.probes, self.line_search.untestable) for t in set(self.tables)}
        if not self.settings.exact:
            distinct = {table: _as_floats(column) for table, column in distinct.items()}
        return [distinct[table] for table in self.tables]

    def listed_prices(self) -> list[list[Number]]:
        """The columns as plain lists, infinite where a probe is untestable."""
        lists = list(map(as_list, self.columns))
        for prices in lists:
            for position in self.untestable:
                prices[position - self.lo] = math.inf
        return lists

    def free_until(self) -> list[int]:
        """For each ``i``, the last ``j`` such that the game is over in ``i..j``."""
        if not self.untestable:
            return list(
                range(self.line_search.free - 1, self.line_search.free - 1 + self.positions)
            )
        ends, next_testable = [], len(self.probes)
        for i in reversed(range(self.positions)):
            if i < len(self.probes) and i + self.lo not in self.line_search.untestable:
                next_testable = i
            ends.append(max(i + self.line_search.free - 1, next_testable - self.gap))
        return ends[::-1]


def require_not_negative(least: Number) -> None:
    if least < 0:
        raise Unfit("needs prices that are not negative")


def _as_floats(column: Sequence[Number]) -> Sequence[Number]:
    """Convert to floats, but keep ints that a float holds exactly: they add up as quickly."""
    if not isinstance(column, tuple):
        return column
    is_kept = (type(x) is float or (type(x) is int and abs(x) < 2**53) for x in column)
    return tuple(x if kept else as_float(x) for x, kept in zip(column, is_kept, strict=True))
