"""Every state that play can reach, whatever is played, with what a policy does in it."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import Any, TypeAlias

from minimax import clock
from minimax.errors import TooLarge
from minimax.model.amounts import Number, is_infinite
from minimax.model.graph import Graph
from minimax.model.policy import Policy, row_in_bulk
from minimax.model.price import price_tables
from minimax.model.rules import Rules
from minimax.model.state import AnyState, Move, State, size
from minimax.tuning import tuning

PolicyIn: TypeAlias = Callable[[AnyState], Policy]
"""Gives the policy of the player who is taken to move in a state."""

BETWEEN_CHECKS = 256  # states


class Census:
    """States go by their indices in ``states``. This base class asks the policy about each."""

    def __init__(self, rules: Rules, policy_in: PolicyIn, states: list[AnyState]) -> None:
        self.rules, self.states, self.policy_in = rules, states, policy_in

    def values(self, indices: Sequence[int]) -> list[Number]:
        # A lazy method does best from the ends upwards.
        asked = map(self.states.__getitem__, reporting(indices[::-1], "values"))
        return [self.policy_in(state).value_of(state) for state in asked][::-1]

    def moves(self, indices: Sequence[int]) -> list[Move]:
        """None where the game is over or lost."""
        return list(map(self.move, reporting(indices, "moves")))

    def move(self, index: int) -> Move:
        state = self.states[index]
        return move_if_any(self.rules, self.policy_in(state), state)


def move_if_any(rules: Rules, policy: Policy, state: AnyState) -> Move:
    """None where the game is over or lost."""
    has_none = rules.is_over(state) or is_infinite(policy.value_of(state))
    return None if has_none else policy.move(state)


def listed_census(
    rules: Rules, policy_in: PolicyIn, roots: list[AnyState], most_answers: float
) -> Census | None:
    """The states as `Graph` lists them; or None if they have more than so many answers."""
    graph = Graph(rules)
    for node in graph.explore(roots):
        clock.check_deadline(None if node % BETWEEN_CHECKS else f"{node:,} states listed")
        if len(graph.targets) > most_answers:
            return None
        if len(graph.places) > tuning().max_listed_states:
            raise too_many_states()
    return Census(rules, policy_in, graph.places)


class EveryInterval(Census):
    """For a search on a line that can leave any interval, so that no move need be listed."""

    def __init__(self, rules: Rules, policy_in: PolicyIn, root: State) -> None:
        if size(root) * (size(root) + 1) // 2 > tuning().max_listed_states:
            raise too_many_states()
        los = range(root.lo, root.hi + 1)
        states = [State(lo, hi) for lo in los for hi in range(root.hi, lo - 1, -1)]
        super().__init__(rules, policy_in, states)
        self._row = cache(lambda lo: row_in_bulk(policy_in(root), State(lo, root.hi)))

    @staticmethod
    def suits(rules: Rules, root: AnyState) -> bool:
        search = rules.line_search
        if not search or search.lives is not None or search.free > 1 or rules.final == math.inf:
            return False
        if size(root) > tuning().max_listed_states:
            raise too_many_states()
        probes, prior = size(root) - (search.hit is None), rules.prior
        allows_all = sum(1 for _ in rules.choices(root)) == probes and price_tables(rules.cost)
        return bool(allows_all) and (prior is None or all(prior.weights(root)))

    def values(self, indices: Sequence[int]) -> list[Number]:
        return self._from_rows(indices, "values") or super().values(indices)

    def moves(self, indices: Sequence[int]) -> list[Move]:
        return self._from_rows(indices, "moves") or super().moves(indices)

    def _from_rows(self, indices: Sequence[int], field: str) -> list[Any] | None:
        if not getattr(self._row(self.states[0].lo), field, None):
            return None
        states = map(self.states.__getitem__, reporting(indices, field))
        return [getattr(self._row(lo), field)[hi - lo] for lo, hi, _ in states]


def too_many_states() -> TooLarge:
    return TooLarge(
        f"Play can reach more than {tuning().max_listed_states:,} states, too many to list. "
        "Use a smaller game, or start from a later state."
    )


def reporting(indices: Sequence[int], what: str) -> Iterator[int]:
    for done in range(0, len(indices), BETWEEN_CHECKS):
        clock.check_deadline(f"{done:,} of {len(indices):,} {what} found")
        yield from indices[done : done + BETWEEN_CHECKS]
