"""The loop for a game in which dice pick the answers."""

from fractions import Fraction
from math import gcd
from typing import Any

from minimax.model.outcomes import Next, Parts
from minimax.solvers.general.loops.context import INFINITY, LARGEST_FLOAT, Context, Unusual, amount
from minimax.solvers.general.loops.work import Settle, Task


def by_chance(context: Context) -> Settle:
    rules, values, key, listed = context.rules, context.values, context.key, context.listed
    claim = values.setdefault
    usual, cost_of = context.usual_cost, context.cost_of
    gains, lost, has_rival, top = rules.maximize, rules.lost, rules.has_rival, rules.top
    weight_of: Any = getattr(rules.objective, "weight", None)
    last: Any = None  # the value of the state that was settled last

    def settle(state: Any, own_name: Any) -> Task:
        nonlocal last
        if type(state) is Parts:
            raise Unusual
        best: Any = lost
        mark: Any = []
        outcome = mark  # still `mark` after the loop if there are no moves
        for move, outcome in listed(state):
            answers = outcome if type(outcome) is dict else {"": outcome}
            # Fraction reduces after every addition, which is slow. So terms with fractions are
            # summed as a separate numerator and denominator. `onward` is the weight of the answers
            # that are not retries.
            total: Any = 0
            numerator, denominator, onward = 0, 1, 0
            for answer, after in answers.items():
                weight: Any = 1
                cost, again = usual, False
                if type(after) is Next:
                    cost, weight, again = after.cost, after.weight, after.again
                    after = after.state
                    if again and not has_rival:
                        raise Unusual
                    if cost is None:
                        cost = usual
                if weight_of:
                    if weight != 1:
                        raise Unusual
                    weight = weight_of(state, move, answer)
                if type(weight) is not int:
                    weight = amount(weight)
                if not 0 < weight < INFINITY:
                    if weight:
                        raise Unusual
                    continue
                if cost is None:
                    cost = cost_of(state, move, answer)
                if type(cost) is not int and (cost := amount(cost)) == INFINITY:
                    break
                if top and cost:
                    raise Unusual
                if type(rest := claim(name := key(after) if key else after, mark)) is list:
                    if rest is not mark:
                        if not rules.is_retry(state, after):
                            raise Unusual  # a cycle
                        total += weight * cost  # a retry, which is paid for
                        continue
                    if is_forbidden(state, move, answers):
                        del values[name]
                        break
                    yield settle(after, name)
                    rest = last
                onward += weight
                if type(rest) is Fraction and type(weight) is int and type(cost) is int:
                    over, under = rest.as_integer_ratio()
                    over = weight * (cost * under + (-over if has_rival and not again else over))
                    if under != denominator:
                        shared = gcd(under, denominator)
                        numerator, over = (
                            numerator * (under // shared),
                            over * (denominator // shared),
                        )
                        denominator *= under // shared
                    numerator += over
                elif rest == lost:
                    break
                else:
                    total += weight * (cost - rest if has_rival and not again else cost + rest)
            else:
                if not onward:
                    if rules.choice_from(state, move, outcome) is None:
                        continue  # every answer is a retry
                    raise Unusual
                if type(total) is int and type(onward) is int:
                    worth: Any = Fraction(numerator + total * denominator, denominator * onward)
                else:
                    worth = (
                        total + Fraction(numerator, denominator) if numerator else total
                    ) / onward
                    if type(worth) is float and not abs(worth) + onward < LARGEST_FLOAT:
                        raise Unusual
                if best is lost or (worth > best if gains else worth < best):
                    best = worth
                    if top and best == top:
                        break
        if best is lost and (has_rival or outcome is mark):
            best = context.final(state)
        last = values[own_name] = best

    def is_forbidden(state: Any, move: Any, answers: dict[Any, Any]) -> bool:
        """Whether a move is forbidden.

        This is asked before solving any answer's state, since a later answer may have infinite
        cost.
        """
        if len(answers) == 1:
            return False
        if usual is not None:
            for given in answers.values():
                if type(given) is Next and given.cost == INFINITY:
                    break
            else:
                return False
        return rules.choice_from(state, move, answers) is None

    return settle
