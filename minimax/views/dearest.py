"""The most that play can still cost after each leaf of a tree, to find its dearest path."""

from collections.abc import Iterator, Mapping
from typing import Any

from minimax import clock
from minimax.model.amounts import Number, add
from minimax.model.policy import Policy
from minimax.model.rules import Rules
from minimax.model.split import fewest_outcomes
from minimax.model.stack import Cycle, Stack
from minimax.model.state import AnyState

MOST_FOLLOWED = 20_000  # states below the cut-off; more would make a picture too slow


def dearest_rests(
    rules: Rules, policy: Policy, ends: Mapping[int, tuple[AnyState, Mapping[str, Any]]]
) -> dict[int, Number]:
    """What the costliest play still pays after each leaf, given the leaf's state and attributes.

    A leaf that only leads back to another node is left out, since play can pass it any number of
    times. The result is empty if play below the depth cut-off has a cycle, or too many states to
    follow.
    """
    rests = {node: data["value"] for node, (_, data) in ends.items() if "repeats" not in data}
    if rules.has_adversary or not rules.has_single_path:
        return rests
    # Any other value, such as a mean, doesn't tell how costly the worst play is.
    cut = {node: state for node, (state, data) in ends.items() if "truncated" in data}
    if (below := _followed(rules, policy, set(cut.values()))) is None:
        return {}
    return rests | {node: below[state] for node, state in cut.items()}


def _followed(rules: Rules, policy: Policy, starts: set[AnyState]) -> dict[AnyState, Number] | None:
    if sum(fewest_outcomes(rules.line_search, state) for state in starts) > MOST_FOLLOWED:
        return None
    worst = min if rules.maximize else max
    rests: dict[AnyState, Number] = {}

    def settle(state: AnyState) -> Iterator[AnyState]:
        if rules.is_over(state):
            rests[state] = rules.final_value(state)
            return
        branches = rules.allowed_choice(state, policy.move(state)).branches
        onward = [branch for branch in branches if not rules.is_retry(state, branch.after)]
        yield from (branch.after for branch in onward if branch.after not in rests)
        rests[state] = worst(add(branch.cost, rests[branch.after]) for branch in onward)

    for start in starts:
        stack, is_done = Stack(start, settle), False
        while not is_done:
            try:
                is_done = stack.run(64)
            except Cycle:
                return None
            clock.check_deadline(f"{len(rests):,} states followed below the cut")
            if len(rests) + len(stack) > MOST_FOLLOWED:
                return None
    return rests
