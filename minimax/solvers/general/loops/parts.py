"""The loop for a game of parts: their sum under AllParts, or Grundy numbers under LastMoveWins."""

from typing import Any

from minimax.model.both import Both
from minimax.model.objectives.last_move_wins import least_missing
from minimax.model.outcomes import Next, Parts
from minimax.solvers.general.loops.context import INFINITY, LARGEST_FLOAT, Context, Unusual, amount
from minimax.solvers.general.loops.work import Settle, Task


def of_parts(context: Context) -> Settle:
    rules, values, key, listed = context.rules, context.values, context.key, context.listed
    claim = values.setdefault
    usual, cost_of = context.usual_cost, context.cost_of
    gains, lost, counts_grundy = rules.maximize, rules.lost, rules.counts_grundy
    is_plain_nim = counts_grundy and not key
    zero: Any = rules.zero
    last: Any = None  # the value of the state that was settled last
    if counts_grundy and usual != 0:
        raise Unusual

    def settle(state: Any, own_name: Any) -> Task:
        nonlocal last
        if type(state) is Parts:
            raise Unusual
        best: Any = lost
        left: Any = set() if counts_grundy else None
        mark: Any = []
        outcome = mark  # still `mark` after the loop if there are no moves
        for move, outcome in listed(state):
            if type(move) is Both:
                raise Unusual
            if is_plain_nim and type(outcome) is Parts:
                try:  # nearly always there are two parts, and both are known
                    one, other = outcome.states
                    left.add(values[one] ^ values[other])
                    continue
                except (KeyError, TypeError, ValueError):
                    pass
            move_cost = usual
            if type(outcome) is Next:
                if outcome.weight != 1 or outcome.again:
                    raise Unusual
                outcome, move_cost = outcome.state, outcome.cost
                if (counts_grundy and move_cost) or type(outcome) is dict:
                    raise Unusual
                if move_cost is None:
                    move_cost = usual
            if type(outcome) is Parts:
                parts: Any = outcome.states
            else:
                parts = outcome.values() if type(outcome) is dict else (outcome,)
            if move_cost is None:
                if len(parts) == 1 and state in parts:
                    continue  # the cost rule need not handle a move that changes nothing
                move_cost = cost_of(state, move, None)
            if type(move_cost) is not int and (move_cost := amount(move_cost)) == INFINITY:
                if type(outcome) is dict and any(type(part) is Next for part in parts):
                    raise Unusual  # the parts may have costs of their own
                continue
            total = zero
            for after in parts:
                if type(rest := claim(name := key(after) if key else after, mark)) is list:
                    if rest is not mark:
                        if rules.choice_from(state, move, outcome) is None:
                            break  # its only part is the state itself
                        raise Unusual  # a cycle
                    yield settle(after, name)
                    rest = last
                total = total ^ rest if counts_grundy else total + rest
            else:
                if counts_grundy:
                    left.add(total)
                elif move_cost + total > best if gains else move_cost + total < best:
                    best = move_cost + total
        if counts_grundy:
            best = least_missing(left)
        elif LARGEST_FLOAT < abs(best) < INFINITY:
            raise Unusual
        elif outcome is mark:
            best = context.final(state)
        last = values[own_name] = best

    return settle
