"""The most that play can still cost where a tree ends, which decides its dearest path."""

from collections.abc import Iterable, Mapping
from typing import Any

from minimax import runtime
from minimax.model.amounts import Number, add
from minimax.model.objectives import Worst
from minimax.model.policy import Policy
from minimax.model.referee import Referee
from minimax.model.split import fewest_outcomes
from minimax.model.state import Branch, State

MOST_FOLLOWED = 20_000  # states below a cut; past that, a picture would take too long


def dearest_rests(
    referee: Referee, policy: Policy, ends: Mapping[int, tuple[State, Mapping[str, Any]]]
) -> dict[int, Number]:
    """What the dearest play still pays after each leaf, given the leaf's state and attributes.

    A leaf that only leads back is left out, since play can pass it any number of times. The
    result is empty if too much lies below the cut to tell.
    """
    rests = {node: data["value"] for node, (_, data) in ends.items() if "repeats" not in data}
    if referee.arithmetic is Worst or not referee.has_single_path:
        return rests
    # Any other value, such as a mean, doesn't tell how costly the worst play is.
    cut = {node: state for node, (state, data) in ends.items() if "truncated" in data}
    if (below := _followed(referee, policy, cut.values())) is None:
        return {}
    return rests | {node: below[state] for node, state in cut.items()}


def _followed(
    referee: Referee, policy: Policy, starts: Iterable[State]
) -> dict[State, Number] | None:
    waiting = list(starts)
    if sum(fewest_outcomes(referee.game.split, state) for state in set(waiting)) > MOST_FOLLOWED:
        return None
    worst = min if referee.game.maximize else max
    rests: dict[State, Number] = {}
    onward: dict[State, list[Branch]] = {}
    while waiting:
        state = waiting.pop()
        if state in rests:
            continue
        if state in onward:  # the second visit, after all that follows it
            rests[state] = worst(add(cost, rests[after]) for _, cost, after in onward[state])
        elif referee.is_over(state):
            rests[state] = referee.final(state)
        elif len(onward) >= MOST_FOLLOWED:
            return None
        else:
            runtime.check_deadline(f"{len(onward):,} states followed below the cut")
            branches = referee.allowed_choice(state, policy.move(state)).branches
            onward[state] = [b for b in branches if not referee.is_retry(state, b.after)]
            waiting += [state, *(branch.after for branch in onward[state])]
    return rests
