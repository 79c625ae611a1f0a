"""What each move of a state is worth, and why."""

import itertools
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from minimax import runtime
from minimax.errors import TooLarge
from minimax.model.amounts import Number, add, is_infinite
from minimax.model.recurrence import Values, worth
from minimax.model.referee import Referee
from minimax.model.state import Move, State, size

MAX_OPTIONS = 1_000_000
BATCH = 10_000  # moves held at once


class Option(NamedTuple):
    move: Move
    worth: Number  # infinite if the move is forbidden or can lose
    totals: dict[str, Number]  # by answer, as the player to move sees them


def listed_moves(referee: Referee, state: State) -> list[Move]:
    moves = list(itertools.islice(referee.moves(state), MAX_OPTIONS + 1))
    if len(moves) > MAX_OPTIONS:
        raise TooLarge(f"{state} has more than {MAX_OPTIONS:,} moves, too many to list.")
    return moves


def weigh_options(
    referee: Referee, state: State, moves: Sequence[Move], value_of: Values
) -> Iterator[Option]:
    """Each move in turn, but for those that change nothing."""
    follower = referee.next_player(1)
    for first in range(0, len(moves), BATCH):
        batch = [(move, referee.choice(state, move)) for move in moves[first : first + BATCH]]
        following = dict.fromkeys(b.after for _, made in batch if made for b in made.branches)
        values: dict[State, Number] = {}
        # Smallest first, since a part's value is a bound from which a lazy method can start.
        for after in sorted(following, key=size):
            done = first + len(batch) * len(values) // len(following)
            runtime.check_deadline(f"{done:,} of {len(moves):,} moves weighed")
            values[after] = value_of(after)
        for move, choice in batch:
            if choice:
                totals = {
                    answer: referee.lost
                    if is_infinite(values[after])
                    else add(cost, referee.for_first_player(values[after], follower))
                    for answer, cost, after in choice.branches
                }
                yield Option(move, worth(referee, state, choice, values.__getitem__), totals)
            elif not referee.changes_nothing(state, move):
                yield Option(move, referee.lost, {})
