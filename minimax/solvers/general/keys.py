"""Solving only one of the states that share a key, and testing that the key is valid.

A state passes the test if its own moves give the value that its key stands for. If every state
passes, the key is true. A large game has too many states for that, so a sample is tested.
"""

import contextlib
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import Any

from minimax import clock
from minimax.errors import RuleError, quoted
from minimax.model.amounts import Number, agree, show
from minimax.model.graph import Graph
from minimax.model.recurrence import name_state
from minimax.model.rules import Rules, after
from minimax.model.sampling import NARROW, sample
from minimax.model.stack import Cycle, Stack
from minimax.model.state import AnyState
from minimax.solvers.evaluator import Evaluator

FEWEST_TRIED, MOST_TRIED, TRIED_A_KEY = 6_000, 20_000, 12  # moves
# Limits on the steps spent on states that the solver skipped: in all, and for one tested state.
MOST_SOLVED, MOST_SOLVED_AT_ONCE = 5_000, 500


class KeyedValues:
    """A minimal dict of values, in which states with equal keys share an entry."""

    def __init__(self, key: Callable[[AnyState], Hashable], by_key: dict[Hashable, Number]) -> None:
        self._key, self._by_key = key, by_key

    def get(self, state: AnyState) -> Number | None:
        return self._by_key.get(self._key(state))

    def __setitem__(self, state: AnyState, value: Number) -> None:
        self._by_key[self._key(state)] = value

    def __len__(self) -> int:
        return len(self._by_key)


class KeyTest:
    """Tests a key on a sample of the states.

    ``stored`` gives what a method holds for a state's key: a value, two bounds, or None.

    What a method has cut off can be far larger than what it has solved. So the test never asks it
    to solve more, and works out the few values that are missing by itself.
    """

    def __init__(self, rules: Rules, stored: Callable[[AnyState], Any], keys: int) -> None:
        self._rules, self._stored = rules, stored
        self._budget = max(FEWEST_TRIED, min(MOST_TRIED, TRIED_A_KEY * keys))
        self._values, self._steps_left = KeyedValues(rules.key, {}), MOST_SOLVED

    def run(self, root: AnyState, value_of: Callable[[AnyState], Number]) -> None:
        """Raise if a sampled state fails. Every run takes the same sample."""
        for_wide = self._budget // 2  # the moves that may be spent on states with many
        for state, moves in sample(self._rules, [root], self._budget, MOST_TRIED):
            if moves > NARROW:
                if moves > for_wide:
                    continue
                for_wide -= moves
            if not self._passes(state):
                blame_key(self._rules, state, value_of)
                raise RuleError(
                    f"The moves of {name_state(state)} give another value than the one that was "
                    f"found for its key, {quoted(self._rules.key(state))}. "
                    "The key is false, or the rules are not pure."
                )

    def _passes(self, state: AnyState) -> bool:
        if (own := self._by_own_moves(state)) is None:
            return True
        if (value := self.get(state)) is not None:
            return agree(own, value)
        low, high = self._stored(state) or (own, own)
        self[state] = own
        return bool(low <= own <= high)

    def __setitem__(self, state: AnyState, value: Number) -> None:
        self._values[state] = value

    def get(self, state: AnyState) -> Number | None:
        """The value that the method or the test has found for a state's key."""
        if (value := self._values.get(state)) is None:
            if (value := self._stored(state)) is None or type(value) is tuple:
                return None
            self._values[state] = value  # cached, since calls into machine code are slow
        return value

    def _by_own_moves(self, root: AnyState) -> Number | None:
        """The value by the state's own moves; None if that needs too many unsolved states."""
        evaluator, found = Evaluator(self._rules, self), []

        def own_value() -> Iterator[AnyState]:
            found.append((yield from evaluator.value(root)))

        stack = Stack(
            root, lambda s: own_value() if s is root else evaluator.settle(s), self._rules.key
        )
        with contextlib.suppress(Cycle):
            for steps in range(1 + min(self._steps_left, MOST_SOLVED_AT_ONCE)):
                self._steps_left -= bool(steps)
                if stack.run(1):
                    return found[0]
        return None


def blame_key(rules: Rules, state: AnyState, value_of: Callable[[AnyState], Number]) -> None:
    """Raise if two states can be found that have one key but different values."""
    with contextlib.suppress(Cycle):
        _compare_without_key(rules, [rules.start, state])
    key, value = rules.key(state), rules.value(state, after(value_of))
    graph = Graph(rules, key=rules.key)
    for node in graph.explore([rules.start]):
        for other in graph.places[node], *rules.successors(graph.places[node]):
            if rules.key(other) == key:
                other_value = rules.value(other, after(value_of))
                if not agree(other_value, value):
                    raise _false_key(rules, {other: other_value, state: value})


def _compare_without_key(rules: Rules, roots: list[AnyState]) -> None:
    """Solve a few thousand states without the key, and raise if two that share a key differ."""
    values: dict[AnyState, Number] = {}
    first_with: dict[Hashable, AnyState] = {}
    evaluator = Evaluator(rules, values)

    def settle(state: AnyState) -> Iterator[AnyState]:
        yield from evaluator.settle(state)
        compare_with_first(rules, state, values, first_with)

    for state, _ in sample(rules, roots, MOST_TRIED, MOST_TRIED):
        if len(values) > MOST_SOLVED:
            return
        if state not in values and not Stack(state, settle).run(MOST_SOLVED):
            return


def compare_with_first(
    rules: Rules,
    state: AnyState,
    values: dict[AnyState, Number],
    first_with: dict[Hashable, AnyState],
) -> None:
    """Raise if a state's value is not that of the first state that was met with its key."""
    other = first_with.setdefault(rules.key(state), state)
    if not agree(values[other], values[state]):
        raise _false_key(rules, {other: values[other], state: values[state]})


def _false_key(rules: Rules, values: dict[AnyState, Number]) -> RuleError:
    (first, first_value), (second, second_value) = values.items()
    return RuleError(
        f"{quoted(first)} and {quoted(second)} have the same key, {quoted(rules.key(first))}, "
        f"but the values {show(first_value)} and {show(second_value)}. A key must hold all that "
        "the rules and the costs depend on."
    )


def have_like_moves(rules: Rules, states: Iterable[AnyState]) -> bool:
    """Whether, of the states, those with one key have moves that lead to the same keys alike."""
    first_with: dict[Hashable, object] = {}

    def outline(state: AnyState) -> object:
        clock.check_deadline()
        if rules.is_over(state):
            return rules.final_value(state)
        return {
            frozenset(
                Counter((rules.key(b.after), b.cost, b.weight, b.again) for b in c.branches).items()
            )
            for c in rules.choices(state)
        }

    return all(first_with.setdefault(rules.key(s), own := outline(s)) == own for s in states)
