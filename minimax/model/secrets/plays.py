"""The costliest play of a strategy for a game from tests."""

from collections.abc import Hashable, Iterator
from typing import Any

from minimax import clock
from minimax.model.amounts import Number, add
from minimax.model.policy import Rule
from minimax.model.rules import Rules
from minimax.model.stack import Stack
from minimax.model.state import AnyState, Branch, Move, Step


def costliest_play(rules: Rules, rule: Rule, secrets: frozenset[Hashable]) -> list[Step]:
    """Of the plays that end with one of ``secrets`` still possible, the first that costs most."""
    costs: dict[AnyState, Number] = {}
    ways: dict[AnyState, tuple[Move, Branch]] = {}

    def settle(state: frozenset[Any]) -> Iterator[AnyState]:
        if rules.is_over(state):
            costs[state] = 0
            return
        test, _, branches = rules.allowed_choice(state, rule(state))
        possible = [branch for branch in branches if not secrets.isdisjoint(branch.after)]
        yield from (branch.after for branch in possible if branch.after not in costs)
        worst = max(possible, key=lambda branch: costs[branch.after])
        costs[state], ways[state] = add(worst.cost, costs[worst.after]), (test, worst)

    stack, steps = Stack(state := rules.start, settle), []
    while not stack.run(64):
        clock.check_deadline()
    while state in ways:
        test, branch = ways[state]
        steps.append(Step(state, test, branch.answer, branch.cost))
        state = branch.after
    return steps
