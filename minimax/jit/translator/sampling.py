"""Samples states and moves by running the rules in Python, before they are translated."""

import contextlib
import itertools

from minimax.errors import RuleError
from minimax.model.outcomes import states_in
from minimax.model.rules import Rules
from minimax.model.state import AnyState, State, is_position, size

MOVES_TRIED, MOVES_A_STATE = 400, 8


def some_states(rules: Rules) -> list[AnyState]:
    """The start, and states from along a few lines of play."""
    seen = dict.fromkeys(waiting := states_in(rules.start))
    is_plain = rules.form.has_split and rules.start.extra is None and not rules.key_rule
    budget = MOVES_TRIED // 10 if is_plain else MOVES_TRIED  # most such states are two ends only
    if is_plain and size(start := rules.start) > 2:
        # An extra may appear only near the end of play, which the sample may not reach. So add
        # a state with two positions.
        waiting.append(State(start.lo, start.lo + 1))
    with contextlib.suppress(RuleError):  # memo will raise it, if the state matters
        while waiting and budget > 0:
            if not rules.is_declared_over(state := waiting.pop()):
                for pair in itertools.islice(rules.listed(state), MOVES_A_STATE):
                    budget -= 1
                    choice = rules.choice_from(state, *pair)
                    new = (
                        [b.after for b in choice.branches if b.after not in seen] if choice else []
                    )
                    seen.update(dict.fromkeys(new))
                    waiting += new
    return list(seen)


def offered_positions(rules: Rules) -> set[int]:
    """The positions that are on offer at the start, and along one line of play from it."""
    state, offered = rules.start, set[int]()
    budget = 3 * size(state)
    with contextlib.suppress(RuleError):
        while budget > 0 and not rules.is_over(state):
            moves = list(itertools.islice(rules.moves(state), budget))
            offered.update(filter(is_position, moves))
            budget -= len(moves) + 1
            following = [b.after for c in rules.choices(state, moves[:1]) for b in c.branches]
            state = max(following, key=size, default=state)
    return offered
