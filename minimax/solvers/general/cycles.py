"""Games in which play can come back to a state."""

import heapq
import itertools
from collections import ChainMap, defaultdict
from collections.abc import Hashable, Iterable
from dataclasses import dataclass

from minimax import runtime
from minimax.model.amounts import Number
from minimax.model.referee import Referee, after
from minimax.model.state import AnyState, Choice, Decision
from minimax.model.ties import preferred


def can_solve_cycles(referee: Referee, states: Iterable[AnyState]) -> bool:
    """Whether endless play simply loses: going round can then never pay."""
    return referee.drops_useless and all(
        branch.cost >= 0
        for state in states
        if not referee.is_over(state)
        for choice in referee.choices(state)
        for branch in choice.branches
    )


@dataclass(slots=True)
class _Pending:
    """A move that waits for the values of the states that it leads to."""

    state: AnyState
    choice: Choice
    unknown: int


def settle_cheapest_first(
    referee: Referee, states: list[AnyState], known: dict[Hashable, Number]
) -> dict[AnyState, Decision]:
    """Solve states that depend on each other, by Knuth's generalisation of Dijkstra's method.

    No cost is negative, so the cheapest move whose next states are all settled can't be beaten by
    way of an unsettled one. A move always leads to states settled earlier, so play ends.
    """
    values = ChainMap[Hashable, Number]({}, known)
    decisions: dict[AnyState, Decision] = {}
    moves: dict[AnyState, list[_Pending]] = defaultdict(list)
    waiting_for: dict[AnyState, list[_Pending]] = defaultdict(list)
    offers: list[tuple[Number, int, AnyState]] = []
    arrival = itertools.count()

    def worth(move: _Pending) -> Number:
        return referee.worth(move.state, move.choice, after(values.__getitem__))

    def offer_if_ready(move: _Pending) -> None:
        if move.unknown == 0 and move.state not in decisions:
            heapq.heappush(offers, (worth(move), next(arrival), move.state))

    for state in states:
        for choice in referee.choices(state):
            unknown = [branch.after for branch in choice.branches if branch.after not in known]
            move = _Pending(state, choice, len(unknown))
            moves[state].append(move)
            for needed in unknown:
                waiting_for[needed].append(move)
            offer_if_ready(move)
    while offers:
        value, _, state = heapq.heappop(offers)
        if state in decisions:
            continue
        runtime.check_deadline(f"{len(decisions):,} of {len(states):,} states in cycles settled")
        ties = (m.choice.move for m in moves[state] if m.unknown == 0 and worth(m) == value)
        decisions[state], values[state] = Decision(value, preferred(referee, state, ties)), value
        for move in waiting_for[state]:
            move.unknown -= 1
            offer_if_ready(move)
    return {state: decisions.get(state, Decision(referee.lost, None)) for state in states}
