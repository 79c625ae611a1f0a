"""Games in which play can come back to a state."""

import heapq
import itertools
from collections import ChainMap, defaultdict
from collections.abc import Hashable, Iterable
from dataclasses import dataclass

from minimax import runtime
from minimax.errors import RuleError
from minimax.model import recurrence
from minimax.model.amounts import Number
from minimax.model.objectives import Worst
from minimax.model.referee import Referee
from minimax.model.state import Choice, Decision, State
from minimax.solvers.base import GivingUp

MOST_SHOWN = 8


class Cycle(RuleError, GivingUp):
    """Play can come back to a state, by way of the states given."""

    @property
    def shown(self) -> str:
        states = list(map(str, self.args))
        if len(states) > MOST_SHOWN:
            states[MOST_SHOWN - 2 : -1] = ["…"]
        return f"Play can go round for ever: {' → '.join(states)}."

    def __str__(self) -> str:
        return (
            f"{self.shown}\nOnly the method 'table' solves cycles, and only when minimising Worst "
            "with one player and no negative cost."
        )


def can_solve_cycles(referee: Referee, states: Iterable[State]) -> bool:
    """Whether endless play simply loses: going round can then never pay."""
    if referee.game.maximize or referee.has_rival or referee.arithmetic is not Worst:
        return False
    return all(
        cost >= 0
        for state in states
        if not referee.is_over(state)
        for _, _, branches in referee.raw_choices(state)
        for _, cost, _ in branches
    )


@dataclass(slots=True)
class _Pending:
    """A move that waits for the values of the states that it leads to."""

    state: State
    choice: Choice
    unknown: int


def settle_cheapest_first(
    referee: Referee, states: list[State], known: dict[Hashable, Number]
) -> dict[State, Decision]:
    """Solve states that depend on each other, by Knuth's generalisation of Dijkstra's method.

    No cost is negative, so the cheapest move whose next states are all settled can't be beaten by
    way of an unsettled one. A move always leads to states settled earlier, so play ends.
    """
    values = ChainMap[Hashable, Number]({}, known)
    decisions: dict[State, Decision] = {}
    moves: dict[State, list[_Pending]] = defaultdict(list)
    waiting_for: dict[State, list[_Pending]] = defaultdict(list)
    offers: list[tuple[Number, int, State]] = []
    arrival = itertools.count()

    def worth(move: _Pending) -> Number:
        return recurrence.worth(referee, move.state, move.choice, values.__getitem__)

    def offer_if_ready(move: _Pending) -> None:
        if move.unknown == 0 and move.state not in decisions:
            heapq.heappush(offers, (worth(move), next(arrival), move.state))

    for state in states:
        for choice in referee.choices(state):
            unknown = [branch.after for branch in choice.branches if branch.after not in known]
            move = _Pending(state, choice, len(unknown))
            moves[state].append(move)
            for after in unknown:
                waiting_for[after].append(move)
            offer_if_ready(move)
    while offers:
        state = heapq.heappop(offers)[2]
        if state in decisions:
            continue
        runtime.check_deadline(f"{len(decisions):,} of {len(states):,} states in cycles settled")
        ready = [(worth(move), move.choice.move) for move in moves[state] if move.unknown == 0]
        decisions[state] = recurrence.best(referee, state, ready)
        values[state] = decisions[state].value
        for move in waiting_for[state]:
            move.unknown -= 1
            offer_if_ready(move)
    return {state: decisions.get(state, Decision(referee.lost, None)) for state in states}
