"""``heaps``: O(n² log n) on every input, in any kind of number."""

import itertools
import math
import sys
from functools import cached_property
from typing import Any

from minimax import runtime
from minimax.errors import TooLarge
from minimax.jit.kernels import Backend
from minimax.model.amounts import Number, as_float, is_infinite
from minimax.model.game import Game
from minimax.model.referee import Verdict
from minimax.model.state import State
from minimax.model.units import Unit, common_unit, kind_of
from minimax.solvers.priced.base import PricedSolver, require_not_negative
from minimax.solvers.priced.heaps import kernel

SMALL = 300  # up to here plain Python is done before numba has loaded
MAX_POSITIONS = 10_000
MAX_BYTES = 2 << 30


class Heaps(PricedSolver):
    name = "heaps"
    how = "a table of every interval, filled in O(n² log n)"
    fills_whole_table = True

    def __init__(self, game: Game, max_states: int) -> None:
        super().__init__(game, max_states)
        self.check_positions(MAX_POSITIONS)
        prices = self.listed_prices()
        every_price = list(itertools.chain(*prices))
        require_not_negative(min(every_price, default=0))
        dearest = max((x for x in every_price if not is_infinite(x)), default=0)
        self._unit: Unit | None = None
        self._prices: list[list[Any]]
        if kind_of(every_price) is float:
            as_float(as_float(dearest) * self.positions)  # raises if a sum could overflow
            self._lost: Any = math.inf
            self._prices = [list(map(float, column)) for column in prices]
        else:
            unit = self._unit = common_unit(every_price)
            self._lost = unit.count(dearest) * self.positions + 1
            self._prices = [
                [self._lost if is_infinite(x) else unit.count(x) for x in column]
                for column in prices
            ]
        fits = self._unit is None or self._lost < 1 << 62
        if not fits and self.positions**2 * (sys.getsizeof(self._lost) + 24) > MAX_BYTES:
            raise TooLarge(f"would need over {MAX_BYTES >> 30} GB for numbers this long")
        self._backend = Backend(
            self.name, type(self._lost), fits_64_bits=fits, is_small=self.positions <= SMALL
        )
        self._unfilled = self.positions  # the rows before this one
        self._heaps: kernel.HeapStore | None = None

    def verdict(self, state: State) -> Verdict:
        value = self.open_value(state)
        i, j = state.lo - self.game.lo, state.hi - self.game.lo
        return value, self._best_probe(self._grid, i, j) + self.game.lo

    def open_value(self, state: State) -> Number:
        i, j = state.lo - self.game.lo, state.hi - self.game.lo
        if i < self._unfilled:
            self._fill_down_to(i)
        return self._value(i, j)

    def lower_bound(self, state: State) -> Number:
        i, j = max(self._unfilled, state.lo - self.game.lo), state.hi - self.game.lo
        return self._value(i, j) if i <= j else self.final  # a part costs no more than the whole

    def _value(self, i: int, j: int) -> Number:
        count = self._grid.values[self._grid.row_start[i] + j]
        if count >= self._lost:
            return math.inf
        return self.total(self._unit.amount(int(count)) if self._unit else float(count))

    def _fill_down_to(self, row: int) -> None:
        backend, n = self._backend, self.positions
        heaps = self._heaps = self._heaps or self._empty_heaps()
        fill_rows = backend.prepare(kernel.fill_rows, self._grid, heaps, 0, 0)
        while (stop := self._unfilled) > row:
            runtime.check_deadline(f"{(1 - stop / n) ** 2:.0%} of the table filled")
            first = max(0, stop - kernel.BAND)
            fill_rows(self._grid, heaps, first, stop)
            self._unfilled = first
        if self._unfilled == 0:
            self._heaps = None

    def _empty_heaps(self) -> kernel.HeapStore:
        backend, n = self._backend, self.positions
        rooms = [*range(1, n + 1), *[n] * kernel.BAND]
        *roots, room = itertools.accumulate(rooms, initial=0)
        vectors = map(backend.indices, (room, len(rooms), roots))
        return kernel.HeapStore(backend.numbers(room), *vectors)

    @cached_property
    def _grid(self) -> kernel.Grid:
        backend, n = self._backend, self.positions
        below, above, hit = map(backend.numbers, self._prices)
        row_start = backend.indices(i * n - i * (i + 1) // 2 for i in range(n))
        free_until, values = backend.indices(self.free_until()), backend.numbers(n * (n + 1) // 2)
        return kernel.Grid(self.gap, self._lost, below, above, hit, free_until, row_start, values)

    @cached_property
    def _best_probe(self) -> Any:
        return self._backend.prepare(kernel.best_probe, self._grid, 0, 0)
