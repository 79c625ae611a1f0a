"""The searcher's best response to a known distribution of the secret, built for repeated use."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from minimax.errors import TooLarge
from minimax.jit.kernels import Backend, Vector
from minimax.model.amounts import add, as_float, is_infinite
from minimax.model.objectives import Expected
from minimax.model.plays import walk_search
from minimax.model.rules import Rules
from minimax.model.state import Move, size
from minimax.solvers.base import Settings, Unfit, no_way_to_finish
from minimax.solvers.general.memo import Memo
from minimax.solvers.priced.expected import kernel
from minimax.solvers.priced.expected.solver import Cubic, Knuth
from minimax.solvers.priced.expected.tiles import empty_terms

SMALL = 24  # up to this many positions, plain Python finishes before numba has loaded


class Response(NamedTuple):
    costs: Vector  # what each secret costs
    moves: list[Move]  # the strategy's tree, in preorder


def responder(rules: Rules) -> Callable[[Vector], Response]:
    """A function from the secrets' weights to a best response."""
    in_floats = rules.replace(objective=Expected([1.0] * size(rules.start)))
    for method in Knuth, Cubic:
        try:
            solver = method(in_floats, Settings())
        except (Unfit, TooLarge):
            continue
        return _KernelResponder(solver)
    return lambda weights: _respond_by_memo(rules, weights)


class _KernelResponder:
    """Finds best responses with the kernel of ``knuth`` and ``cubic``, reusing a single table."""

    def __init__(self, solver: Cubic) -> None:
        weighted, n = solver.table.weighted, solver.positions
        backend = Backend("response", float, fits_64_bits=True, is_small=n <= SMALL)
        self._start, self._final = solver.rules.start, as_float(solver.final)
        self._terms = empty_terms(weighted, backend)
        self._tile = (0, n), (0, n), weighted.uses_knuth
        self._tree = backend.indices(n), backend.indices(n), backend.numbers(n)
        self._fill = backend.prepare(kernel.fill_tile, self._terms, *self._tile)
        self._trace = backend.prepare(kernel.trace_tree, self._terms, *self._tree)

    def __call__(self, weights: Vector) -> Response:
        terms, (_, probes, paid) = self._terms, self._tree
        terms.weight[:], terms.row_weight[:] = weights.tolist(), [0.0] * len(weights)
        self._fill(terms, *self._tile)
        count = self._trace(terms, *self._tree)
        if count < 0:
            raise no_way_to_finish(self._start)
        return Response(
            np.add(paid, self._final), [int(k) + self._start.lo for k in probes[:count]]
        )


def _respond_by_memo(rules: Rules, weights: Vector) -> Response:
    # Ignore the game's key: states that it treats as equal may differ under these weights.
    memo = Memo(rules.replace(objective=Expected(weights)), Settings(uses_key=False))
    if is_infinite(memo.value_of(rules.start)):
        raise no_way_to_finish(rules.start)
    costs, moves = np.zeros(len(weights)), []
    for visit in walk_search(memo.rules, memo.move, rules.start):
        if visit.choice:
            moves.append(visit.choice.move)
        else:
            lo, hi, _ = visit.state
            total = add(visit.paid, memo.rules.final_value(visit.state))
            costs[lo - rules.split_form.lo : hi - rules.split_form.lo + 1] = as_float(total)
    return Response(costs, moves)
