"""The one recurrence, a step at a time. The general methods only choose the order of the steps."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeAlias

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
Worths: TypeAlias = list[tuple[Number, Move]]


def weigh(
    referee: Referee,
    state: State,
    choices: Iterable[RawChoice],
    value_of: Callable[[State], Any],
    worths: Worths,
) -> Iterator[State]:
    """Append each move's worth. It pauses to yield a next state whose value is still None."""
    worth_of, lost = referee.objective.worth, referee.lost
    for move, fee, branches in choices:
        totals: dict[str, Number] = {}
        for answer, cost, after in branches:
            while (rest := value_of(after)) is None:
                yield after
            if type(rest) is int and type(cost) is int:
                totals[answer] = cost + rest
            elif not is_infinite(rest):
                totals[answer] = add(cost, rest)
        try:
            amount = worth_of(state, move, totals) if len(totals) == len(branches) else lost
            if type(amount) is int and type(fee) is int:
                amount += fee
            elif amount is not lost:
                amount = checked(amount, "the objective's worth")
                amount = lost if is_infinite(amount) else add(fee, amount)
        except Exception as error:
            raise fault(error, state, move) from error
        worths.append((amount, move))


def worth(referee: Referee, state: State, choice: RawChoice, value_of: Values) -> Number:
    """The value of making a move, given the values of the states that it leads to."""
    worths: Worths = []
    next(weigh(referee, state, [choice], value_of, worths), None)
    return worths[0][0]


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
    worths: Worths = []
    next(weigh(referee, state, referee.raw_choices(state), value_of, worths), None)
    return best(referee, state, worths)


def worst_branch(referee: Referee, choice: Choice, value_of: Values) -> Branch:
    """The adversary's answer. Of equally bad ones, that which leaves most open."""
    widest_first = sorted(choice.branches, key=lambda branch: -size(branch.after))
    worst = min if referee.game.maximize else max
    return worst(widest_first, key=lambda branch: add(branch.cost, value_of(branch.after)))
