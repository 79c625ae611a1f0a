"""The solver class of ``heaps``, which fills the kernel's table as far as it is needed."""

import itertools
import math
import sys
from functools import cached_property
from typing import Any

from minimax import clock
from minimax.errors import TooLarge
from minimax.jit.kernels import Backend
from minimax.model.amounts import Number
from minimax.model.per_position import as_list
from minimax.model.rules import Rules
from minimax.model.state import Move, Row, State, size
from minimax.solvers.base import Settings
from minimax.solvers.priced.base import PricedSolver
from minimax.solvers.priced.heaps import kernel
from minimax.tuning import tuning

MAX_POSITIONS = 10_000
MAX_BYTES = 2 << 30


class Heaps(PricedSolver):
    name = "heaps"
    how = "a table of every interval, filled in O(n² log n)"
    fills_whole_table = True

    def __init__(self, rules: Rules, settings: Settings) -> None:
        super().__init__(rules, settings)
        self.check_positions(MAX_POSITIONS)
        self._prices = self.in_units(self.listed_prices(), keep_floats=True)
        fits = self.lost == math.inf or self.lost < 1 << 62
        if not fits and self.positions**2 * (sys.getsizeof(self.lost) + 24) > MAX_BYTES:
            raise TooLarge(f"would need over {MAX_BYTES >> 30} GB for numbers this long")
        is_small = self.positions <= tuning().small_for_heaps
        self._backend = Backend(self.name, type(self.lost), fits_64_bits=fits, is_small=is_small)
        self._unfilled = self.positions  # the rows before this index are not filled yet
        self._heaps: kernel.HeapStore | None = None

    def move(self, state: State) -> Move:
        self.open_value(state)
        lo = self.lo
        return self._best_probe(self._grid, state.lo - lo, state.hi - lo) + lo

    def open_value(self, state: State) -> Number:
        i, j = state.lo - self.lo, state.hi - self.lo
        if i < self._unfilled:
            self._fill_down_to(i)
        return self._value(i, j)

    def row(self, state: State) -> Row:
        self.open_value(state)
        grid, lo, probes = self._grid, self.lo, self._backend.indices(size(state))
        i = state.lo - lo
        self._backend.prepare(kernel.best_probes, grid, i, probes)(grid, i, probes)
        first = grid.row_start[i] + i
        values = map(self.amount_of, as_list(grid.values[first : first + size(state)]))
        return Row(list(values), [None if k < 0 else k + lo for k in as_list(probes)])

    def lower_bound(self, state: State) -> Number:
        i, j = max(self._unfilled, state.lo - self.lo), state.hi - self.lo
        # A part costs no more than the whole, so the part that is already solved gives a bound.
        return self._value(i, j) if i <= j else self.final

    def _value(self, i: int, j: int) -> Number:
        return self.amount_of(self._grid.values[self._grid.row_start[i] + j])

    def _fill_down_to(self, row: int) -> None:
        backend, n = self._backend, self.positions
        heaps = self._heaps = self._heaps or self._empty_heaps()
        fill_rows = backend.prepare(kernel.fill_rows, self._grid, heaps, 0, 0)
        while (stop := self._unfilled) > row:
            clock.check_deadline(f"{(1 - stop / n) ** 2:.0%} of the table filled")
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
        return kernel.Grid(self.gap, self.lost, below, above, hit, free_until, row_start, values)

    @cached_property
    def _best_probe(self) -> Any:
        return self._backend.prepare(kernel.best_probe, self._grid, 0, 0)
