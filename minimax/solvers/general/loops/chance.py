"""The loop for a game in which dice pick the answers.

A value is a Fraction until a float is met, so even a game of floats has Fractions where play ends.
Any operation on a Fraction takes as long as dozens on floats, and longer still if the other operand
is a float. So the loop takes each Fraction apart, and makes one only for a move that may be best.
"""

from collections.abc import Callable
from fractions import Fraction
from math import gcd
from typing import Any

from minimax.model.both import Both
from minimax.model.outcomes import Next, Parts
from minimax.solvers.general.loops.context import INFINITY, LARGEST_FLOAT, Context, Unusual, amount
from minimax.solvers.general.loops.work import Settle, Task


def by_chance(context: Context) -> Settle:
    rules, values, key, listed = context.rules, context.values, context.key, context.listed
    claim = values.setdefault
    usual, cost_of = context.usual_cost, context.cost_of
    gains, lost, has_rival, top = rules.maximize, rules.lost, rules.has_rival, rules.top
    weight_of: Any = getattr(rules.objective, "weight", None)
    number, final = _as_float if rules.in_floats else _as_number, _final(context)
    if usual is not None:
        usual = number(usual)
    last: Any = None  # the value of the state that was settled last

    def settle(state: Any, own_name: Any) -> Task:
        nonlocal last
        if type(state) is Parts:
            raise Unusual
        best: Any = lost
        best_rounded = 0.0
        mark: Any = []
        outcome = mark  # still `mark` after the loop if there are no moves
        for move, outcome in listed(state):
            if type(move) is Both:
                raise Unusual
            answers = outcome if type(outcome) is dict else {"": outcome}
            # Fraction reduces after every addition, which is slow. So terms with fractions are
            # summed as a separate numerator and denominator. `onward` is the weight of the answers
            # that are not retries.
            total: Any = 0
            numerator, denominator, onward = 0, 1, 0
            is_allowed = len(answers) == 1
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
                    given, weight = weight, weight_of(state, move, answer)
                    if given != 1:
                        weight = _as_weight(number(weight)) * _as_weight(number(given))
                if type(weight) is float:
                    is_usual = 0.0 < weight < LARGEST_FLOAT
                else:
                    is_usual = type(weight) is int and weight > 0
                if not is_usual and not (weight := _as_weight(number(weight))):
                    continue
                if cost is None:
                    cost = cost_of(state, move, answer)
                if type(cost) is not int and not (
                    type(cost) is float and -LARGEST_FLOAT < cost < LARGEST_FLOAT
                ):
                    cost = number(cost)
                    if type(cost) is float and cost == INFINITY:
                        break
                if top and cost:
                    raise Unusual
                if type(rest := claim(name := key(after) if key else after, mark)) is list:
                    if rest is not mark:
                        if not rules.is_retry(state, after):
                            raise Unusual  # a cycle
                        total += weight * cost  # a retry, which is paid for
                        continue
                    if not (is_allowed := is_allowed or not is_forbidden(state, move, answers)):
                        del values[name]
                        break
                    yield settle(after, name)
                    rest = last
                onward += weight
                if type(rest) is Fraction:
                    over, under = rest.as_integer_ratio()
                    if type(cost) is float:
                        rest = over / under
                    elif type(cost) is int and type(weight) is not Fraction:
                        over = cost * under + (-over if has_rival and not again else over)
                        if type(weight) is float:
                            total += weight * (over / under)
                            continue
                        if under != denominator:
                            shared = gcd(under, denominator)
                            numerator *= under // shared
                            over *= denominator // shared
                            denominator *= under // shared
                        numerator += weight * over
                        continue
                elif rest == lost:
                    break
                total += weight * (cost - rest if has_rival and not again else cost + rest)
            else:
                if not onward:
                    if rules.choice_from(state, move, outcome) is None:
                        continue  # every answer is a retry
                    raise Unusual
                worth: Any = None
                if type(total) is float:
                    worth = rounded = (total + numerator / denominator) / onward
                    if not abs(worth) + onward < LARGEST_FLOAT:
                        raise Unusual
                elif type(total) is int:
                    numerator, denominator = numerator + total * denominator, denominator * onward
                    rounded = numerator / denominator
                else:
                    total = total + Fraction(numerator, denominator) if numerator else total
                    rounded = float(worth := total / onward)
                # Rounding can't reverse an order, so only a tie needs the exact numbers.
                if best is not lost and (
                    rounded < best_rounded if gains else rounded > best_rounded
                ):
                    continue
                is_tied = best is not lost and rounded == best_rounded
                if worth is None:
                    if is_tied:
                        over, under = best.as_integer_ratio()
                        if numerator * under == over * denominator:
                            continue
                    worth = Fraction(numerator, denominator)
                if not is_tied or (worth > best if gains else worth < best):
                    best, best_rounded = worth, rounded
                    if top and best == top:
                        break
        if best is lost and (has_rival or outcome is mark):
            best = final(state)
        last = values[own_name] = best

    def is_forbidden(state: Any, move: Any, answers: dict[Any, Any]) -> bool:
        """Whether a move is forbidden.

        This is asked before solving any answer's state, since a later answer may have infinite
        cost.
        """
        for answer, given in answers.items():
            cost = given.cost if type(given) is Next else None
            if cost is None and usual is None:
                # The cost rule need not handle an answer that can't happen.
                has_weight = type(given) is not Next or given.weight
                if has_weight and (not weight_of or weight_of(state, move, answer)):
                    cost = cost_of(state, move, answer)
            if cost is not None and type(cost) is not Fraction and cost == INFINITY:
                return rules.choice_from(state, move, answers) is None
        return False

    return settle


def _as_number(given: Any) -> Any:
    """Like ``amount``, but quick for numpy's floats too."""
    return amount(float(given) if isinstance(given, float) else given)


def _as_float(given: Any) -> Any:
    """An amount in a game that is solved in floats."""
    if type(given) is not Fraction:
        return _as_number(given)
    over, under = given.as_integer_ratio()
    if over and not 1 / LARGEST_FLOAT < abs(over / under) < LARGEST_FLOAT:
        raise Unusual
    return over / under


def _as_weight(number: Any) -> Any:
    if number < 0 or (type(number) is float and number == INFINITY):
        raise Unusual
    return number


def _final(context: Context) -> Callable[[Any], Any]:
    """The value of a state that is over. The rules of play check each distinct integer once."""
    rules = context.rules
    rule: Any = rules.final
    if not callable(rule) or rules.value_range:
        return context.final
    of_integer: dict[int, Any] = {}

    def final(state: Any) -> Any:
        given = rule(state)
        if isinstance(given, float) and -LARGEST_FLOAT < given < LARGEST_FLOAT:
            return float(given)
        if type(given) is not int:
            return context.final(state)
        if rules.in_floats and -LARGEST_FLOAT < given < LARGEST_FLOAT:
            return float(given)
        if given not in of_integer:
            of_integer[given] = context.final(state)
        return of_integer[given]

    return final
