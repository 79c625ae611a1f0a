"""The one sampler: some states from all over a game that is too large to list."""

import itertools
import random
from collections import deque
from collections.abc import Iterable, Iterator

from minimax.model.forms.base import Listed
from minimax.model.rules import Rules
from minimax.model.state import AnyState

NARROW = 4  # a state with no more moves than this has all of them followed
CHANCE_TO_JUMP = 0.02  # the chance to jump to an older state, which spreads the sample


def sample(
    rules: Rules, roots: Iterable[AnyState], budget: int, most_moves: int
) -> Iterator[tuple[AnyState, int]]:
    """States that play can reach, each with its number of moves, counted up to ``most_moves``.

    About ``budget`` moves are tried in all, and every run takes the same sample. From a state with
    many moves the walk follows one at random, and puts the state back in the queue. So it goes down
    random strategies, and meets small states from all over the game.
    """
    dice, seen = random.Random(0), dict.fromkeys(roots)
    waiting: deque[tuple[AnyState, list[Listed] | None]] = deque((root, None) for root in seen)
    while waiting and budget > 0:
        state, untried = waiting.popleft() if dice.random() < CHANCE_TO_JUMP else waiting.pop()
        if untried is None:
            listed = () if rules.is_declared_over(state) else rules.listed(state)
            untried = list(itertools.islice(listed, most_moves))
            yield state, len(untried)
            # Listing a move is much cheaper than following it.
            budget -= len(untried) if len(untried) <= NARROW else 1 + len(untried) // 8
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
