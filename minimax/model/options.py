"""What each move of a state is worth, and why."""

import itertools
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from minimax import clock
from minimax.errors import TooLarge, quoted
from minimax.model.amounts import Number, is_infinite
from minimax.model.policy import Policy, played_by
from minimax.model.rules import Rules
from minimax.model.state import Answer, AnyState, Branch, Move

MAX_OPTIONS = 1_000_000
BATCH = 10_000  # moves held at once


class Option(NamedTuple):
    move: Move
    worth: Number  # infinite if the move is forbidden or can lose
    totals: dict[Answer, Number]  # as the player to move sees them


def listed_moves(rules: Rules, state: AnyState) -> list[Move]:
    moves = list(itertools.islice(rules.moves(state), MAX_OPTIONS + 1))
    if len(moves) > MAX_OPTIONS:
        raise TooLarge(f"{quoted(state)} has more than {MAX_OPTIONS:,} moves, too many to list.")
    return moves


def weigh_options(
    rules: Rules, state: AnyState, moves: Sequence[Move], policy: Policy
) -> Iterator[Option]:
    """Yield the worth of each of player 1's ``moves``, leaving out the useless ones."""
    listed = rules.listed(state, moves)
    values: dict[tuple[AnyState, bool], Number] = {}

    def value_after(branch: Branch) -> Number:
        return values[branch.after, branch.again]

    for first in range(0, len(moves), BATCH):
        pairs = list(itertools.islice(listed, BATCH))
        choices = [rules.choice_from(state, *pair) for pair in pairs]
        following = {(b.after, b.again): b for made in choices if made for b in made.branches}
        values.clear()
        # Solve the smallest states first: a lazy method can use the value of a smaller interval as
        # a starting bound for a larger one.
        for place in sorted(following, key=lambda place: rules.form.size(place[0])):
            done = first + len(pairs) * len(values) // len(following)
            clock.check_deadline(f"{done:,} of {len(moves):,} moves weighed")
            player = rules.next_player(1, following[place])
            values[place] = played_by(policy, player).value_of(place[0])
        for (move, outcome), choice in zip(pairs, choices, strict=True):
            if choice:
                rests = ((b, value_after(b)) for b in rules.in_order(choice).branches)
                totals = {
                    branch.answer: rest if is_infinite(rest) else rules.total(branch, rest)
                    for branch, rest in rests
                }
                yield Option(move, rules.worth(state, choice, value_after), totals)
            elif rules.is_forbidden(state, move, outcome):
                yield Option(move, rules.lost, {})
