"""The loop for a game in which an adversary picks the answers, or there is only ever one."""

from typing import Any

from minimax.model.both import Both
from minimax.model.outcomes import Next, Parts
from minimax.solvers.general.loops.context import INFINITY, LARGEST_FLOAT, Context, Unusual, amount
from minimax.solvers.general.loops.work import Settle, Task


def against_adversary(context: Context) -> Settle:
    rules, values, key, listed = context.rules, context.values, context.key, context.listed
    claim, known = values.setdefault, values.get
    usual, cost_of, has_rival = context.usual_cost, context.cost_of, rules.has_rival
    gains, lost, top = rules.maximize, rules.lost, rules.top
    last: Any = None  # the value of the state that was settled last

    def settle(state: Any, own_name: Any) -> Task:
        nonlocal last
        if type(state) is Parts:
            raise Unusual
        best: Any = lost
        mark: Any = []
        outcome = mark  # still `mark` after the loop if there are no moves
        for move, outcome in listed(state):
            if type(move) is Both:
                raise Unusual
            if type(outcome) is dict:
                # Known answers may show that the move is no better, so none is solved until
                # all have been looked at.
                while type(worth := by_known_answers(state, move, outcome, best)) is tuple:
                    values[worth[1]] = mark
                    yield settle(*worth)
            else:
                after, cost, again = outcome, usual, False
                if type(outcome) is Next:
                    after, cost, again = outcome.state, outcome.cost, outcome.again
                    if outcome.weight != 1 or (again and not has_rival):
                        raise Unusual
                    if cost is None:
                        cost = usual
                if cost is None:
                    cost = cost_of(state, move, "")
                if type(cost) is not int and (cost := amount(cost)) == INFINITY:
                    continue
                if type(rest := claim(name := key(after) if key else after, mark)) is list:
                    if rest is not mark:
                        if after == state and rules.choice_from(state, move, outcome) is None:
                            continue  # a useless move
                        raise Unusual  # a cycle
                    yield settle(after, name)
                    rest = last
                worth = cost - rest if has_rival and not again else cost + rest
                if top and cost:
                    raise Unusual
            if worth > best if gains else worth < best:
                best = worth
                if best == top:
                    break
        if best is lost and (has_rival or outcome is mark):
            best = context.final(state)
        elif type(best) is float and LARGEST_FLOAT < abs(best) < INFINITY:
            raise Unusual
        last = values[own_name] = best

    def by_known_answers(state: Any, move: Any, answers: dict[Any, Any], best: Any) -> Any:
        """A move's worth from the values known so far, or ``lost`` if it can't beat ``best``.

        If an unsolved state is needed first, return the tuple of that state and its name.
        """
        worst = needed = None
        goes_round = False
        for answer, after in answers.items():
            cost, again = usual, False
            if type(after) is Next:
                if after.weight != 1 or (after.again and not has_rival):
                    raise Unusual
                after, cost, again = after.state, after.cost, after.again
                if cost is None:
                    cost = usual
            if cost is None:
                cost = cost_of(state, move, answer)
            if type(cost) is not int and (cost := amount(cost)) == INFINITY:
                return lost
            if top and cost:
                raise Unusual
            if (rest := known(name := key(after) if key else after)) is None:
                needed = needed or (after, name)
            elif type(rest) is list:
                if after == state and rules.drops_useless and cost >= 0:
                    return lost
                goes_round = True
            else:
                total = cost - rest if has_rival and not again else cost + rest
                if total <= best if gains else total >= best:
                    return lost
                if worst is None or (total < worst if gains else total > worst):
                    worst = total
        if goes_round or (needed is None and worst is None):
            if rules.choice_from(state, move, answers) is None:
                return lost  # its only answer changes nothing
            raise Unusual
        return needed or worst

    return settle
