"""The plays of a one-player strategy: all those of a search, that of a secret, the costliest."""

import math
from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import NamedTuple

from minimax import clock
from minimax.errors import Unwinnable, quoted
from minimax.model.amounts import Number, add
from minimax.model.policy import Rule
from minimax.model.rules import Rules
from minimax.model.stack import Cycle, Stack
from minimax.model.state import AnyState, Branch, Choice, State, Step
from minimax.model.strategy_graph import StrategyGraph


class Visit(NamedTuple):
    """A state that a search reaches."""

    state: AnyState
    paid: Number  # since the root
    parent: int  # the index of the parent among the visits
    choice: Choice | None  # None at a leaf


def walk_search(
    rules: Rules, rule: Rule, root: AnyState, stops_at: Callable[[AnyState], bool] | None = None
) -> Iterator[Visit]:
    """The tree of a search, lazily and in preorder. ``rule`` is not asked where ``stops_at`` holds.

    The answers must partition the secrets. Then no two plays meet, so there is no graph to keep,
    and a state is seen again only if play goes round for ever.
    """
    waiting: list[tuple[AnyState, Number, int]] = [(root, 0, 0)]
    expanded, index = set(), 0
    while waiting:
        state, paid, parent = waiting.pop()
        if rules.is_over(state) or state in expanded or (stops_at and stops_at(state)):
            yield Visit(state, paid, parent, None)
        else:
            expanded.add(state)
            yield Visit(state, paid, parent, choice := rules.allowed_choice(state, rule(state)))
            waiting += [(b.after, add(paid, b.cost), index) for b in choice.branches][::-1]
        index += 1


def play_for(rules: Rules, rule: Rule, state: State, secret: int) -> Iterator[Step]:
    """The steps that find a secret in an interval."""
    passed = set()
    while not rules.is_over(state):
        if state in passed:
            raise Unwinnable(
                f"This strategy goes round for ever, and never finds {quoted(secret)}."
            )
        passed.add(state)
        choice = rules.allowed_choice(state, rule(state))
        rules.require_partition(state, choice, "play")
        branch = choice.holding(secret)
        yield Step(state, choice.move, branch.answer, branch.cost)
        state = branch.after


def cost_of(steps: Iterable[Step]) -> Number:
    total: Number = 0
    for step in steps:
        total = add(total, step.cost)
    return total


class Rest(NamedTuple):
    """The costliest play from a place: what it costs, and how it begins unless the game is over."""

    cost: Number
    branch: Branch | None = None
    after: int = 0


def costliest_rests(
    graph: StrategyGraph,
    starts: Iterable[int],
    follows: Callable[[AnyState, Branch], bool],
    most_places: float = math.inf,
) -> dict[int, Rest] | None:
    """For each place from ``starts`` on, the first costliest play by branches that it ``follows``.

    With gains, that is the least favourable play. The result is None if those branches form a
    cycle, or reach more than ``most_places``.
    """
    rules, worst = graph.rules, min if graph.rules.maximize else max
    rests: dict[int, Rest] = {}

    def settle(place: int) -> Iterator[int]:
        state, choices = graph.places[place][0], graph.choices(place)
        if not choices:
            rests[place] = Rest(rules.final_value(state))
            return
        edges = zip(choices[0].branches, graph.successors(place), strict=True)
        onward = [(branch, after) for branch, after in edges if follows(state, branch)]
        yield from (after for _, after in onward if after not in rests)
        ways = (Rest(add(b.cost, rests[after].cost), b, after) for b, after in onward)
        rests[place] = worst(ways, key=lambda way: way.cost)

    for start in starts:
        stack, is_done = Stack(start, settle), False
        while not is_done:
            try:
                is_done = stack.run(64)
            except Cycle:
                return None
            clock.check_deadline(f"{len(rests):,} states followed")
            if len(rests) + len(stack) > most_places:
                return None
    return rests


def costliest_play(rules: Rules, rule: Rule, secrets: frozenset[Hashable]) -> list[Step]:
    """In a game from tests, the costliest play that ends with one of ``secrets`` still possible."""
    graph = StrategyGraph(rules, rule, rules.start)
    rests = costliest_rests(graph, [0], lambda _, branch: not secrets.isdisjoint(branch.after))
    assert rests  # no test is made twice, so there is no cycle
    place, steps = 0, []
    while branch := rests[place].branch:
        state, test = graph.places[place][0], graph.choices(place)[0].move
        steps.append(Step(state, test, branch.answer, branch.cost))
        place = rests[place].after
    return steps
