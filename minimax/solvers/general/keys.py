"""Solving only one of the states that share a key, and testing that the key is valid.

A state passes the test if its own moves give the value that its key stands for. If every state
passes, the key is true. A large game has too many states for that, so a sample is tested.
"""

import contextlib
import itertools
import random
from collections import deque
from collections.abc import Callable, Hashable, Iterator
from typing import Any

from minimax.errors import RuleError, quoted
from minimax.model.amounts import Number, agree, show
from minimax.model.forms.base import Listed
from minimax.model.rules import Rules, after
from minimax.model.stack import Cycle, Stack
from minimax.model.state import AnyState
from minimax.solvers.general.steps import settle_state

FEWEST_TRIED, MOST_TRIED, TRIED_A_KEY = 6_000, 20_000, 12  # moves
# Limits on the steps spent on states that the solver skipped: in all, and for one tested state.
MOST_SOLVED, MOST_SOLVED_AT_ONCE = 5_000, 500
NARROW = 4  # a state with no more moves than this is small, and all that follows it is tested
CHANCE_TO_JUMP = 0.02  # the chance to jump to an older state, which spreads the sample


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

    def first_failure(self, root: AnyState) -> list[AnyState]:
        """A list of the first sampled state that fails, if any. Every run takes the same sample."""
        for state in self._sample(root):
            if (own := self._by_own_moves(state)) is None:
                continue
            if (value := self._known(state)) is None:
                low, high = self._stored(state) or (own, own)
                if not low <= own <= high:
                    return [state]
                self._values[state] = own
            elif not agree(own, value):
                return [state]
        return []

    def _known(self, state: AnyState) -> Number | None:
        if (value := self._values.get(state)) is None:
            if (value := self._stored(state)) is None or type(value) is tuple:
                return None
            self._values[state] = value  # cached, since calls into machine code are slow
        return value

    def _by_own_moves(self, root: AnyState) -> Number | None:
        """The value by the state's own moves; None if that needs too many unsolved states."""
        rules, found = self._rules, []

        def settle(state: AnyState) -> Iterator[AnyState]:
            value = yield from settle_state(rules, state, rules.listed, self._known)
            if state is root:
                found.append(value)
            else:
                self._values[state] = value

        stack = Stack(root, settle, rules.key)
        with contextlib.suppress(Cycle):
            for steps in range(1 + min(self._steps_left, MOST_SOLVED_AT_ONCE)):
                self._steps_left -= bool(steps)
                if stack.run(1):
                    return found[0]
        return None

    def _sample(self, root: AnyState) -> Iterator[AnyState]:
        """States that play can reach, with about as many moves in all as the budget allows.

        From a state with many moves the walk follows one random move, and puts the state back in
        the queue. So the walk goes down random strategies, and meets small states from all over the
        game.
        """
        rules, budget = self._rules, self._budget
        dice, seen, for_large = random.Random(0), {root}, budget // 2
        waiting: deque[tuple[AnyState, list[Listed] | None]] = deque([(root, None)])
        while waiting and budget > 0:
            state, untried = waiting.popleft() if dice.random() < CHANCE_TO_JUMP else waiting.pop()
            if untried is None:
                listed = () if rules.is_declared_over(state) else rules.listed(state)
                untried = list(itertools.islice(listed, MOST_TRIED))
                is_small = len(untried) <= NARROW
                if is_small or len(untried) <= for_large:
                    yield state
                    for_large -= 0 if is_small else len(untried)
                else:
                    self._is_whole = False
                budget -= len(untried) if is_small else 1 + len(untried) // 8  # listing is cheap
            if len(untried) > NARROW:
                tried = [untried.pop(dice.randrange(len(untried)))]
                waiting.appendleft((state, untried))
            else:
                tried = untried
            budget -= 1
            for choice in filter(None, (rules.choice_from(state, *pair) for pair in tried)):
                new = dict.fromkeys(b.after for b in choice.branches if b.after not in seen)
                seen.update(new)
                waiting.extend((following, None) for following in new)


def blame_key(rules: Rules, state: AnyState, value_of: Callable[[AnyState], Number]) -> None:
    """Raise if two states can be found that have one key but different values."""
    roots = [state, rules.start]
    with contextlib.suppress(Cycle):
        _compare_without_key(rules, roots)
    key, value = rules.key(state), rules.value(state, after(value_of))
    for other in _reached(rules, roots[::-1], rules.key):  # in the order of a solve
        if rules.key(other) == key:
            other_value = rules.value(other, after(value_of))
            if not agree(other_value, value):
                raise _false_key(rules, {other: other_value, state: value})


def _compare_without_key(rules: Rules, roots: list[AnyState]) -> None:
    """Solve a few thousand states without the key, and raise if two that share a key differ."""
    values: dict[AnyState, Number] = {}
    first_with: dict[Hashable, AnyState] = {}

    def settle(state: AnyState) -> Iterator[AnyState]:
        values[state] = yield from settle_state(rules, state, rules.listed, values.get)
        compare_with_first(rules, state, values, first_with)

    for state in itertools.islice(_reached(rules, roots, lambda state: state), MOST_TRIED):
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


def _reached(
    rules: Rules, roots: list[AnyState], key_of: Callable[[AnyState], Hashable]
) -> Iterator[AnyState]:
    """Walk depth-first from ``roots``, expanding only the first state met with each key."""
    keys: set[Hashable] = set()
    path, done = [iter(roots)], object()
    while path:
        if (state := next(path[-1], done)) is done:
            path.pop()
            continue
        yield state
        if (key := key_of(state)) not in keys:
            keys.add(key)
            path.append(rules.successors(state))
