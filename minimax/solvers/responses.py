"""The searcher's best response to a known distribution of the secret, found again and again."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from minimax.model.amounts import Number, add, as_float
from minimax.model.errors import TooLarge
from minimax.model.game import Game
from minimax.model.objectives import Expected
from minimax.model.referee import Referee, low_to_high
from minimax.model.state import Move, State, size
from minimax.solvers import mean_kernel
from minimax.solvers.compiler import Backend, Vector
from minimax.solvers.mean import Cubic, Knuth
from minimax.solvers.mean_table import empty_terms
from minimax.solvers.memo import Memo
from minimax.solvers.solver import MAX_STATES, Unfit

SMALL = 24  # up to here plain Python is done before numba has loaded


class Response(NamedTuple):
    costs: Vector  # what each secret costs
    moves: list[Move]  # the strategy's tree, in preorder


def responder(game: Game) -> Callable[[Vector], Response]:
    """A function from the secrets' weights to a best response. The game must be winnable."""
    in_floats = game.replace(objective=Expected([1.0] * size(game.start)))
    for method in Knuth, Cubic:
        try:
            return _LineResponder(method(in_floats, MAX_STATES))
        except (Unfit, TooLarge):
            continue
    return lambda weights: _respond_by_memo(game, weights)


class _LineResponder:
    """Refills one table of the mean's kernel."""

    def __init__(self, solver: Cubic) -> None:
        line, n = solver.table.line, solver.positions
        backend = Backend("response", float, fits_64_bits=True, is_small=n <= SMALL)
        self._lo, self._final = solver.game.lo, as_float(solver.final)
        self._terms = empty_terms(line, backend)
        self._tile = (0, n), (0, n), line.uses_knuth
        self._tree = backend.indices(n), backend.indices(n), backend.numbers(n)
        self._fill = backend.prepare(mean_kernel.fill_tile, self._terms, *self._tile)
        self._trace = backend.prepare(mean_kernel.trace_tree, self._terms, *self._tree)

    def __call__(self, weights: Vector) -> Response:
        terms, (_, probes, paid) = self._terms, self._tree
        terms.weight[:], terms.row_weight[:] = weights.tolist(), [0.0] * len(weights)
        self._fill(terms, *self._tile)
        count = self._trace(terms, *self._tree)
        return Response(np.add(paid, self._final), [int(k) + self._lo for k in probes[:count]])


def _respond_by_memo(game: Game, weights: Vector) -> Response:
    memo = Memo(game.replace(objective=Expected(weights)))
    costs, moves = np.zeros(len(weights)), []
    for state, move, paid in follow(memo.referee, memo.move):
        if memo.referee.is_over(state):
            total = add(paid, memo.referee.final(state))
            costs[state.lo - game.lo : state.hi - game.lo + 1] = as_float(total)
        else:
            moves.append(move)
    return Response(costs, moves)


def follow(referee: Referee, rule: Callable[[State], Move]) -> Iterator[tuple[State, Move, Number]]:
    """Each state that a rule reaches, in preorder, with its move and what was paid to get there."""
    waiting: list[tuple[State, Number]] = [(referee.game.start, 0)]
    while waiting:
        state, paid = waiting.pop()
        if referee.is_over(state):
            yield state, None, paid
            continue
        move = rule(state)
        yield state, move, paid
        branches = reversed(low_to_high(referee.chosen(state, move)[2]))
        waiting += [(after, add(paid, cost)) for _, cost, after in branches]
