"""The one recurrence, a step at a time. The general methods only choose the order of the steps."""

import functools
from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeAlias

from minimax.model.amounts import Number, add, averageable, checked, is_infinite, negate
from minimax.model.referee import Referee, fault
from minimax.model.state import (
    Branch,
    Choice,
    Decision,
    Move,
    RawChoice,
    State,
    Worths,
    is_position,
    off_centre,
    size,
)

Values: TypeAlias = Callable[[State], Number]


def weigh(
    referee: Referee,
    state: State,
    choices: Iterable[RawChoice],
    value_of: Callable[[State], Any],
    worths: Worths,
) -> Iterator[State]:
    """Append each move's worth. It pauses to yield a next state whose value is still None."""
    worth_of, lost, is_margin = referee.objective.worth, referee.lost, referee.is_margin
    amount: Number
    if retries := referee.solves_retries:
        value_of = functools.partial(_zero_if_retry, referee, state, value_of)
    for move, fee, branches in choices:
        totals: dict[str, Number] = {}
        for answer, cost, after in branches:
            while (rest := value_of(after)) is None:
                yield after
            if type(rest) is int and type(cost) is int:
                totals[answer] = cost - rest if is_margin else cost + rest
            elif is_infinite(rest):
                amount = lost
                break
            else:
                totals[answer] = add(cost, negate(rest) if is_margin else rest)
        else:
            try:
                amount = worth_of(state, move, totals)
                if type(amount) is int and type(fee) is int and not retries:
                    amount += fee
                else:
                    amount = _checked_worth(referee, state, (move, fee, branches), amount)
            except Exception as error:
                raise fault(error, state, move) from error
        worths.append((amount, move))


def _zero_if_retry(referee: Referee, state: State, value_of: Values, after: State) -> Number:
    return 0 if referee.is_retry(state, after) else value_of(after)


def _checked_worth(referee: Referee, state: State, choice: RawChoice, amount: Number) -> Number:
    _, fee, branches = choice
    if is_infinite(amount := checked(amount, "the objective's worth")):
        return referee.loss(state, "the objective's worth")
    if referee.solves_retries:
        # The worth w is the amount plus w times the chance of a retry, so solve for it.
        onward = [answer for answer, _, after in branches if not referee.is_retry(state, after)]
        if len(onward) < len(branches):
            chances = referee.chances(state, choice)
            share = functools.reduce(add, (chances[answer] for answer in onward))
            amount = averageable(amount) / averageable(share)
    return add(fee, amount)


def worth(referee: Referee, state: State, choice: RawChoice, value_of: Values) -> Number:
    """The value of making a move, given the values of the states that it leads to."""
    worths: Worths = []
    next(weigh(referee, state, [choice], value_of, worths), None)
    return worths[0][0]


def best(referee: Referee, state: State, worths: Worths) -> Decision:
    if referee.has_rival and not worths:
        return Decision(referee.final(state), None)
    return referee.objective._decide(worths, functools.partial(_first_best, referee, state))


def _first_best(referee: Referee, state: State, worths: Worths) -> Decision:
    """Of equally good moves, the position nearest the middle, or else the first."""
    maximize = referee.game.maximize
    best_value: Number = referee.lost
    best_move: Move = None
    for value, move in worths:
        if value == best_value:
            comparable = is_position(move) and is_position(best_move)
            if comparable and off_centre(state, move) < off_centre(state, best_move):
                best_value, best_move = value, move
        elif value > best_value if maximize else value < best_value:
            best_value, best_move = value, move
    return Decision(best_value, best_move)


def decide(referee: Referee, state: State, value_of: Values) -> Decision:
    """A state's value and best move, from the values of those that follow it."""
    if referee.is_declared_over(state):
        return Decision(referee.final(state), None)
    worths: Worths = []
    next(weigh(referee, state, referee.raw_choices(state), value_of, worths), None)
    return best(referee, state, worths)


def worst_branch(referee: Referee, choice: Choice, value_of: Values) -> Branch:
    """The adversary's answer. Of equally bad ones, that which leaves most open."""
    widest_first = sorted(choice.branches, key=lambda branch: -size(branch.after))
    worst = min if referee.game.maximize else max
    after = 2 if referee.has_rival else 1  # whose value follows, if player 1 moves

    def total(branch: Branch) -> Number:
        return add(branch.cost, referee.for_first_player(value_of(branch.after), after))

    return worst(widest_first, key=total)
