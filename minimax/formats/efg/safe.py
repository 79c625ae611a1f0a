"""The format has no infinite payoff, so moves that can lose the game are left out."""

from collections.abc import Callable

from minimax.formats.efg.notation import MAX_NODES, too_large
from minimax.model.amounts import is_infinite
from minimax.model.referee import Referee
from minimax.model.state import Choice, State, size


def safe_choices(
    referee: Referee, root: State, require: Callable[[State, Choice], None]
) -> dict[State, list[Choice]]:
    choices: dict[State, list[Choice]] = {}
    waiting, count = [root], 0
    while waiting:
        if (state := waiting.pop()) not in choices:
            choices[state] = [] if referee.is_over(state) else list(referee.choices(state))
            for choice in choices[state]:
                require(state, choice)
                waiting += [branch.after for branch in choice.branches]
            if (count := count + len(choices[state])) > 5 * MAX_NODES:
                raise too_large()
    ends = (state for state in choices if referee.is_over(state))
    safe: dict[State, list[Choice]]
    safe = {state: [] for state in ends if not is_infinite(referee.final(state))}
    while True:
        before = len(safe)
        for state in sorted(choices, key=size):
            if found := [c for c in choices[state] if all(b.after in safe for b in c.branches)]:
                safe[state] = found
        if len(safe) == before:
            return safe
