"""Games in which play can come back to a state."""

import heapq
import itertools
from collections import ChainMap, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from minimax import runtime
from minimax.errors import RuleError
from minimax.model.amounts import Number
from minimax.model.objectives import Worst
from minimax.model.referee import Choice, Referee, Verdict
from minimax.model.state import State

MOST_SHOWN = 8


class Cycle(RuleError):
    """Play can come back to a state."""

    @classmethod
    def through(cls, path: list[State]) -> "Cycle":
        shown = list(map(str, path))
        if len(shown) > MOST_SHOWN:
            shown[MOST_SHOWN - 2 : -1] = ["…"]
        return cls(
            f"Play can go round for ever: {' → '.join(shown)}.\nOnly the method 'table' solves "
            "cycles, and only when minimising Worst with no negative cost."
        )


def can_solve_cycles(referee: Referee, states: Iterable[State]) -> bool:
    """Whether endless play simply loses: going round can then never pay."""
    if referee.game.maximize or not isinstance(referee.game.objective, Worst):
        return False
    return all(
        cost >= 0
        for state in states
        if not referee.is_over(state)
        for _, _, branches in referee.choices(state)
        for _, cost, _ in branches
    )


@dataclass(slots=True)
class _Pending:
    """A move that waits for the values of the states that it leads to."""

    state: State
    choice: Choice
    unknown: int


def settle_cheapest_first(
    referee: Referee, states: list[State], known: dict[State, Number]
) -> dict[State, Verdict]:
    """Solve states that depend on each other, by Knuth's generalisation of Dijkstra's method.

    No cost is negative, so the cheapest move whose next states are all settled can't be beaten by
    way of an unsettled one. A move always leads to states settled earlier, so play ends.
    """
    values = ChainMap[State, Number]({}, known)
    verdicts: dict[State, Verdict] = {}
    moves: dict[State, list[_Pending]] = defaultdict(list)
    waiting_for: dict[State, list[_Pending]] = defaultdict(list)
    offers: list[tuple[Number, int, State]] = []
    arrival = itertools.count()

    def worth(move: _Pending) -> Number:
        return referee.worth(move.state, move.choice, values.__getitem__)

    def offer_if_ready(move: _Pending) -> None:
        if move.unknown == 0 and move.state not in verdicts:
            heapq.heappush(offers, (worth(move), next(arrival), move.state))

    for state in states:
        for choice in referee.choices(state):
            unknown = [after for _, _, after in choice[2] if after not in known]
            move = _Pending(state, choice, len(unknown))
            moves[state].append(move)
            for after in unknown:
                waiting_for[after].append(move)
            offer_if_ready(move)
    while offers:
        state = heapq.heappop(offers)[2]
        if state in verdicts:
            continue
        runtime.check_deadline(f"{len(verdicts):,} of {len(states):,} states in cycles settled")
        ready = ((worth(move), move.choice[0]) for move in moves[state] if move.unknown == 0)
        verdicts[state] = referee.best(state, ready)
        values[state] = verdicts[state][0]
        for move in waiting_for[state]:
            move.unknown -= 1
            offer_if_ready(move)
    return {state: verdicts.get(state, (referee.lost, None)) for state in states}
