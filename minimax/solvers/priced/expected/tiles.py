"""Fills a table of mean costs tile by tile, so that it stays in cache and every core has work."""

import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from typing import Any, NamedTuple

from minimax import runtime
from minimax.jit.kernels import Backend
from minimax.solvers.priced.expected import kernel

TILE = 32
ONE_CALL = 400  # up to here the compiled table is filled sooner than tiles are handed out


class WeightedGame(NamedTuple):
    """A game in the kernel's numbers: all floats, or all whole multiples of a unit."""

    gap: int
    lost: Any
    prices: list[list[Any]]
    forbidden: list[bool]
    weights: Sequence[Any]
    free_until: list[int]
    uses_knuth: bool


class TiledTable:
    def __init__(self, line: WeightedGame, backend: Backend) -> None:
        self.line, self.backend = line, backend

    def best_probe(self, i: int, j: int) -> tuple[Any, int]:
        """The least weighted cost of ``i..j``, None if it is lost, and the probe that has it."""
        cost, probe = self._best_probe(self.terms, i, j)
        # Negative prices may have taken a little off a lost interval's cost.
        return None if 2 * cost >= self.line.lost else cost, probe

    @cached_property
    def terms(self) -> kernel.Terms:
        terms, n = empty_terms(self.line, self.backend), len(self.line.weights)
        knuth = self.line.uses_knuth
        fill_tile = self.backend.prepare(kernel.fill_tile, terms, (0, 0), (0, 0), knuth)
        if self.backend.is_compiled and n <= ONE_CALL:
            fill_tile(terms, (0, n), (0, n), knuth)
            return terms
        width = TILE * 8 if knuth else TILE
        bands = [(first, min(n, first + width)) for first in range(0, n, width)]
        cores = os.cpu_count() or 1 if self.backend.is_compiled else 1
        pool = ThreadPoolExecutor(cores)
        try:
            # Tiles equally far from the diagonal share no start and no end.
            for distance in range(len(bands)):
                tiles = zip(bands, bands[distance:], strict=False)
                for job in [pool.submit(fill_tile, terms, *tile, knuth) for tile in tiles]:
                    job.result()
                    runtime.check_deadline(f"lengths up to {distance * width:,} of {n:,} solved")
        finally:
            pool.shutdown(cancel_futures=True)
        return terms

    @cached_property
    def _best_probe(self) -> Any:
        return self.backend.prepare(kernel.best_probe, self.terms, 0, 0)


def empty_terms(line: WeightedGame, backend: Backend) -> kernel.Terms:
    n = len(line.weights)
    below, above, hit = map(backend.numbers, line.prices)
    return kernel.Terms(
        gap=line.gap,
        lost=line.lost,
        below=below,
        above=above,
        hit=hit,
        forbidden=backend.indices(line.forbidden),
        weight=backend.numbers(line.weights),
        free_until=backend.indices(line.free_until),
        start_row=backend.indices(i * n - i * (i + 1) // 2 for i in range(n)),
        by_start=backend.numbers(n * (n + 1) // 2),
        end_row=backend.indices(j * (j + 1) // 2 for j in range(n)),
        by_end=backend.numbers(n * (n + 1) // 2),
        row_weight=backend.numbers(n),
        row_probe=backend.indices(n),
        column_probe=backend.indices(n),
    )
