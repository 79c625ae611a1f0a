"""Fills a table of mean costs tile by tile, so that it stays in cache and every core has work."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from minimax import clock
from minimax.jit.kernels import Backend
from minimax.jit.threads import thread_pool
from minimax.model.per_position import as_list
from minimax.solvers.priced.expected import kernel

TILE = 32
ONE_CALL = 400  # up to this many positions, one compiled call beats handing tiles to threads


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
    def __init__(self, weighted: WeightedGame, backend: Backend) -> None:
        self.weighted, self.backend = weighted, backend

    def best_probe(self, i: int, j: int) -> tuple[Any, int]:
        """The least weighted cost of ``i..j`` (None if it is lost), and a probe with that cost."""
        return self._unless_lost(*self._best_probe(self.terms, i, j))

    def best_probes(self, i: int, count: int) -> Iterator[tuple[Any, int]]:
        """The results of ``best_probe`` for the ``count`` shortest intervals from ``i``."""
        arguments = self.terms, i, self.backend.numbers(count), self.backend.indices(count)
        self.backend.prepare(kernel.best_probes, *arguments)(*arguments)
        return map(self._unless_lost, *map(as_list, arguments[2:]))

    def _unless_lost(self, cost: Any, probe: Any) -> tuple[Any, int]:
        # Negative prices may have taken a little off a lost interval's cost.
        return None if 2 * cost >= self.weighted.lost else cost, probe

    @cached_property
    def terms(self) -> kernel.Terms:
        terms, n = empty_terms(self.weighted, self.backend), len(self.weighted.weights)
        knuth = self.weighted.uses_knuth
        fill_tile = self.backend.prepare(kernel.fill_tile, terms, (0, 0), (0, 0), knuth)
        if self.backend.is_compiled and n <= ONE_CALL:
            fill_tile(terms, (0, n), (0, n), knuth)
            return terms
        width = TILE * 8 if knuth else TILE
        bands = [(first, min(n, first + width)) for first in range(0, n, width)]
        with thread_pool() as pool:
            run = pool.map if self.backend.is_compiled else map  # plain Python holds the GIL
            # Tiles equally far from the diagonal share no start and no end, so they can be filled
            # in parallel.
            for distance in range(len(bands)):
                status = f"intervals of up to {distance * width:,} of {n:,} solved"
                for _ in run(lambda i, j: fill_tile(terms, i, j, knuth), bands, bands[distance:]):
                    clock.check_deadline(status)
        return terms

    @cached_property
    def _best_probe(self) -> Any:
        return self.backend.prepare(kernel.best_probe, self.terms, 0, 0)


def empty_terms(weighted: WeightedGame, backend: Backend) -> kernel.Terms:
    n = len(weighted.weights)
    below, above, hit = map(backend.numbers, weighted.prices)
    return kernel.Terms(
        gap=weighted.gap,
        lost=weighted.lost,
        below=below,
        above=above,
        hit=hit,
        forbidden=backend.indices(weighted.forbidden),
        weight=backend.numbers(weighted.weights),
        free_until=backend.indices(weighted.free_until),
        start_row=backend.indices(i * n - i * (i + 1) // 2 for i in range(n)),
        by_start=backend.numbers(n * (n + 1) // 2),
        end_row=backend.indices(j * (j + 1) // 2 for j in range(n)),
        by_end=backend.numbers(n * (n + 1) // 2),
        row_weight=backend.numbers(n),
        row_probe=backend.indices(n),
        column_probe=backend.indices(n),
    )
