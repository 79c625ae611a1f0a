"""The moves that a .efg file lists in each state, and the count of the nodes that they make."""

import functools
from collections.abc import Callable, Iterator
from typing import TypeAlias

from minimax.errors import RuleError
from minimax.formats.efg.notation import too_many_nodes
from minimax.model.amounts import is_infinite
from minimax.model.graph import Graph
from minimax.model.recurrence import name_state
from minimax.model.rules import Rules
from minimax.model.stack import Cycle, Stack
from minimax.model.state import AnyState, Choice
from minimax.tuning import tuning

ChoicesIn: TypeAlias = Callable[[AnyState], list[Choice]]


def all_choices(rules: Rules) -> ChoicesIn:
    return functools.cache(lambda s: _choices(rules, s))


def safe_choices(rules: Rules, root: AnyState) -> dict[AnyState, list[Choice]]:
    """The moves of a one-player game in each state, without those that can lose.

    They are left out because the format has no infinite payoff.
    """
    graph = Graph(rules)
    for _ in graph.explore([root]):
        if len(graph.first_answer) > 5 * tuning().max_efg_nodes:
            raise too_many_nodes()
    choices = {state: _choices(rules, state) for state in graph.places}
    # Here a move that leads to a cycle need not lose, so it can't be left out. count_nodes raises
    # an error if there is a cycle.
    if rules.is_mean or not rules.must_end:
        count_nodes(root, choices.__getitem__, lambda state: 0)
    ends = (state for state in choices if rules.is_over(state))
    safe: dict[AnyState, list[Choice]]
    safe = {state: [] for state in ends if not is_infinite(rules.final_value(state))}
    last_first = list(reversed(choices))
    while True:
        before = len(safe)
        for state in sorted(last_first, key=rules.form.size):
            if found := [c for c in choices[state] if all(b.after in safe for b in c.branches)]:
                safe[state] = found
        if len(safe) == before:
            return safe


def count_nodes(root: AnyState, choices_in: ChoicesIn, own_nodes: Callable[[AnyState], int]) -> int:
    """The size of the tree, from one visit to each state. It stops once the limit is passed.

    ``own_nodes`` gives the nodes that a state makes, without those of the states after it.
    """
    counts: dict[AnyState, int] = {}
    moves = 0

    def count(state: AnyState) -> Iterator[AnyState]:
        nonlocal moves
        choices = choices_in(state)
        moves += len(choices)  # each of which leads to a node
        if moves > tuning().max_efg_nodes:
            raise too_many_nodes()
        following = [branch.after for choice in choices for branch in choice.branches]
        yield from (after for after in reversed(following) if after not in counts)
        counts[state] = own_nodes(state) + sum(counts[after] for after in following)
        if counts[state] > tuning().max_efg_nodes:
            raise too_many_nodes()

    stack = Stack(root, count)
    try:
        while not stack.run(tuning().max_efg_nodes):
            pass
    except Cycle as cycle:
        raise _endless(cycle.args[-1]) from None
    return counts[root]


def _choices(rules: Rules, state: AnyState) -> list[Choice]:
    return [] if rules.is_over(state) else list(map(rules.in_order, rules.choices(state)))


def _endless(state: AnyState) -> RuleError:
    place = name_state(state)
    return RuleError(f"A .efg file is a finite tree, but play can come back to {place}.")
