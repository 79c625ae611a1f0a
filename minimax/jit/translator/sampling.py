"""Samples states and moves by running the rules in Python, before they are translated."""

import contextlib
import itertools
from operator import length_hint

from minimax.errors import RuleError
from minimax.model.objectives import WinLose
from minimax.model.outcomes import states_in
from minimax.model.rules import Rules, ask
from minimax.model.sampling import sample
from minimax.model.state import AnyState, State, is_position, size
from minimax.model.ties import wins_at_once

MOVES_TRIED, MOVES_A_STATE = 600, 8
# A rule that returns a list makes all its moves, however few are tried. So many may be made.
MOVES_MADE, FEWEST_TRIED = 60_000, 30
STATES_LOOKED_AT, OFTEN = 100, 0.05


def some_states(rules: Rules) -> list[AnyState]:
    """The start, and states from along a few lines of play."""
    states, start = states_in(rules.start), rules.start
    is_plain = rules.form.has_split and start.extra is None and not rules.key_rule
    budget = MOVES_TRIED // 10 if is_plain else MOVES_TRIED  # most such states are two ends only
    # An extra may appear only near the end of play, which the sample may not reach.
    near_end = [State(start.lo, start.lo + 1)] if is_plain and size(start) > 2 else []
    with contextlib.suppress(RuleError):  # memo will raise it, if the state matters
        if states and not rules.form.has_split:
            made = length_hint(ask(rules.form.as_moves_rule(has_parts=False), states[0]))
            budget = min(budget, FEWEST_TRIED + MOVES_MADE // (1 + made))
        for state, _ in sample(rules, states + near_end, budget, MOVES_A_STATE):
            states.append(state)
    return list(dict.fromkeys(states))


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


def often_wins_at_once(rules: Rules, states: list[AnyState]) -> bool:
    """Whether it pays to look for a win at once, before searching the moves that come before it."""
    if not isinstance(rules.objective, WinLose):
        return False
    found = 0
    with contextlib.suppress(RuleError):
        for state in states[:: 1 + len(states) // STATES_LOOKED_AT]:
            choices = () if rules.is_declared_over(state) else rules.choices(state)
            later = itertools.islice(choices, 1, MOVES_A_STATE)
            found += any(wins_at_once(rules, state, choice) for choice in later)
    return found > min(len(states), STATES_LOOKED_AT) * OFTEN
