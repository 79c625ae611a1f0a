"""Solving one state for all that share its key, and testing that this was right.

A state passes the test if its own moves give the value that its key stands for. If every state
passes, the key is true. A large game has too many states for that, so a sample is tested.
"""

import itertools
import random
from collections import deque
from collections.abc import Callable, Hashable, Iterator

from minimax.model.amounts import Number, agree, show
from minimax.model.forms import Listed
from minimax.model.referee import FaultyKey, Referee, after
from minimax.model.state import AnyState

FEWEST_TRIED, MOST_TRIED, TRIED_A_KEY = 6_000, 20_000, 20  # moves
NARROW = 4  # a state with no more moves than this is small, and all that follows it is tested
CHANCE_TO_JUMP = 0.02  # to an older state, so that the sample is not all from one corner


class KeyedValues:
    """As much of a dict as the methods use, in which states with equal keys share a value."""

    def __init__(self, key: Callable[[AnyState], Hashable], by_key: dict[Hashable, Number]) -> None:
        self._key, self._by_key = key, by_key

    def get(self, state: AnyState) -> Number | None:
        return self._by_key.get(self._key(state))

    def __setitem__(self, state: AnyState, value: Number) -> None:
        self._by_key[self._key(state)] = value

    def __len__(self) -> int:
        return len(self._by_key)


def check_key(
    referee: Referee, root: AnyState, value_of: Callable[[AnyState], Number], keys: int
) -> None:
    """Raise ``FaultyKey`` if a state of the sample fails. The sample is the same in every run."""
    budget = max(FEWEST_TRIED, min(MOST_TRIED, TRIED_A_KEY * keys))
    for state in _sample(referee, root, budget):
        if not agree(referee.value(state, after(value_of)), value_of(state)):
            blame_key(referee, state, value_of, root)


def blame_key(
    referee: Referee,
    state: AnyState,
    value_of: Callable[[AnyState], Number],
    *roots: AnyState,
) -> None:
    """Raise if another state with this one's key has another value by its own moves."""
    key, value = referee.key(state), referee.value(state, after(value_of))
    for other in _one_state_a_key(referee, [*roots, referee.game.start]):
        if referee.key(other) == key:
            other_value = referee.value(other, after(value_of))
            if not agree(other_value, value):
                raise false_key(referee, {other: other_value, state: value})


def false_key(referee: Referee, values: dict[AnyState, Number]) -> FaultyKey:
    (first, first_value), (second, second_value) = values.items()
    return FaultyKey(
        f"{first!r} and {second!r} have the same key, {referee.key(first)!r}, but the values "
        f"{show(first_value)} and {show(second_value)}. A key must hold all that the rules and the "
        "costs depend on."
    )


def _sample(referee: Referee, root: AnyState, budget: int) -> Iterator[AnyState]:
    """States that play can reach, with about ``budget`` moves in all.

    A state with many moves is left by a random one, and then waits for another turn. So the walk
    goes down random strategies, and meets small states from all over the game.
    """
    dice, seen, for_large = random.Random(0), {root}, budget // 2
    waiting: deque[tuple[AnyState, list[Listed] | None]] = deque([(root, None)])
    while waiting and budget > 0:
        state, untried = waiting.popleft() if dice.random() < CHANCE_TO_JUMP else waiting.pop()
        if untried is None:
            is_over = referee.is_declared_over(state)
            untried = [] if is_over else list(itertools.islice(referee.listed(state), MOST_TRIED))
            is_small = len(untried) <= NARROW
            if is_small or len(untried) <= for_large:
                yield state
                for_large -= 0 if is_small else len(untried)
            budget -= len(untried) if is_small else 1 + len(untried) // 8  # listing is cheap
        if len(untried) > NARROW:
            tried = [untried.pop(dice.randrange(len(untried)))]
            waiting.appendleft((state, untried))
        else:
            tried = untried
        budget -= 1
        for choice in filter(None, (referee.choice_from(state, *pair) for pair in tried)):
            new = dict.fromkeys(b.after for b in choice.branches if b.after not in seen)
            seen.update(new)
            waiting.extend((following, None) for following in new)


def _one_state_a_key(referee: Referee, roots: list[AnyState]) -> Iterator[AnyState]:
    """The states that a solve meets: it goes on only from the first with each key."""
    keys: set[Hashable] = set()
    path, done = [iter(roots)], object()
    while path:
        if (state := next(path[-1], done)) is done:
            path.pop()
            continue
        yield state
        if (key := referee.key(state)) not in keys:
            keys.add(key)
            path.append(referee.successors(state))
