"""The one recurrence, a step at a time. The general methods only choose the order of the steps."""

from collections.abc import Callable, Iterable
from typing import TypeAlias

from minimax.model.amounts import Number, add, checked, is_infinite
from minimax.model.referee import Referee, fault
from minimax.model.state import (
    Branch,
    Choice,
    Decision,
    Move,
    RawChoice,
    State,
    is_position,
    off_centre,
    size,
)

Values: TypeAlias = Callable[[State], Number]


def worth(referee: Referee, state: State, choice: RawChoice, value_of: Values) -> Number:
    """The value of making a move, given the values of the states that it leads to."""
    move, fee, branches = choice
    totals: dict[str, Number] = {}
    can_lose = False
    for answer, cost, after in branches:
        rest = value_of(after)
        if type(rest) is int and type(cost) is int:
            totals[answer] = cost + rest
        else:
            totals[answer] = add(cost, rest)
            can_lose |= is_infinite(rest)
    if can_lose:
        return referee.lost
    try:
        amount = referee.objective.worth(state, move, totals)
        if type(amount) is int and type(fee) is int:
            return fee + amount
        amount = checked(amount, "the objective's worth")
    except Exception as error:
        raise fault(error, state, move) from error
    return referee.lost if is_infinite(amount) else add(fee, amount)


def best(referee: Referee, state: State, worths: Iterable[tuple[Number, Move]]) -> Decision:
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
    if referee.is_over(state):
        return Decision(referee.final(state), None)
    choices = referee.raw_choices(state)
    return best(referee, state, ((worth(referee, state, c, value_of), c[0]) for c in choices))


def worst_branch(referee: Referee, choice: Choice, value_of: Values) -> Branch:
    """The adversary's answer. Of equally bad ones, that which leaves most open."""
    widest_first = sorted(choice.branches, key=lambda branch: -size(branch.after))
    worst = min if referee.game.maximize else max
    return worst(widest_first, key=lambda branch: add(branch.cost, value_of(branch.after)))
