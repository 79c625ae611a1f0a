"""The loop for two players, whole numbers and one outcome a move, with alpha-beta cut-offs.

A state is searched only to tell whether its value lies between ``alpha`` and ``beta``. If it
doesn't, the table keeps two bounds in place of the value, and the state may be searched again.
"""

from typing import Any

from minimax.model.both import Both
from minimax.model.outcomes import Next, Parts
from minimax.solvers.general.loops.context import INFINITY, Context, Unusual
from minimax.solvers.general.loops.work import Settle, Task

# Where values vary widely and many lines of play meet, states are searched again and again, and
# it is quicker to solve each once and for all. With win, draw or loss that can't happen.
# The loop bails out once the repeated searches exceed this share of the states, plus this many.
MOST_REPEATS, FREE_REPEATS = 0.5, 4


def alpha_beta(context: Context) -> Settle:
    rules, values, key, listed = context.rules, context.values, context.key, context.listed
    claim = values.setdefault
    usual, cost_of = context.usual_cost, context.cost_of
    has_range = rules.value_range is not None
    unknown: tuple[Any, Any] = rules.value_range or (-INFINITY, INFINITY)
    last: Any = None  # what the last search gave: the value, or a bound outside its window
    repeats = 0

    def search(state: Any, own_name: Any, alpha: Any, beta: Any, bounds: tuple[Any, Any]) -> Task:
        nonlocal last, repeats
        low, high = bounds
        floor = alpha = low if alpha < low else alpha
        beta = high if beta > high else beta
        best: Any = None
        mark: Any = []
        if type(state) is Parts:
            raise Unusual
        for move, after in listed(state):
            if type(move) is Both:
                raise Unusual
            cost, again = usual, False
            if type(after) is Next:
                if after.weight != 1:
                    raise Unusual
                after, cost, again = after.state, after.cost, after.again
                if cost is None:
                    cost = usual
            if usual != 0 or cost is not usual:
                if cost is None:
                    cost = cost_of(state, move, "")
                if type(cost) is not int or (has_range and cost):
                    raise Unusual
            if type(rest := claim(name := key(after) if key else after, mark)) is not int:
                least, most = (alpha - cost, beta - cost) if again else (cost - beta, cost - alpha)
                if rest is mark:
                    yield search(after, name, least, most, unknown)
                    rest = last
                elif type(rest) is not tuple:
                    raise Unusual  # a cycle
                elif rest[0] >= most or rest[1] <= least:
                    rest = rest[0] if rest[0] >= most else rest[1]
                else:
                    repeats += 1
                    if not has_range and repeats > MOST_REPEATS * len(values) + FREE_REPEATS:
                        raise Unusual
                    values[name] = mark
                    yield search(after, name, least, most, rest)
                    rest = last
            worth = cost + rest if again else cost - rest
            if best is None or worth > best:
                best = worth
                if worth > alpha:
                    if worth >= beta:
                        break
                    alpha = worth
        if best is None:
            if type(best := context.final(state)) is not int:
                raise Unusual
            low = high = best
        else:
            low, high = low if best <= floor else best, high if best >= beta else best
        last, values[own_name] = best, low if low == high else (low, high)

    return lambda state, name: search(state, name, *unknown, unknown)
