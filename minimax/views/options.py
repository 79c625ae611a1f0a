"""The options view, which shows why a move is best: each move's worth and its answers' totals."""

from collections.abc import Sequence
from typing import NamedTuple

from minimax.errors import InputError
from minimax.model.options import Option, listed_moves, weigh_options
from minimax.model.recurrence import name_state
from minimax.model.rules import Rules, ask
from minimax.model.state import AnyState, Move
from minimax.views.subject import Subject

MOST_WEIGHED = 5_000
SAMPLED = 120


class Options(NamedTuple):
    weighed: list[Option]  # in the game's order
    chosen: Move
    offered: int  # how many moves there are
    is_sampled: bool


def build_options(subject: Subject) -> Options:
    rules, root = subject.rules, subject.root
    if rules.is_over(root):
        raise InputError(
            f"The game is over in {name_state(root)}, so it has no options. Try the view tree."
        )
    subject.require_winnable()
    chosen = subject.policy.move(root)
    moves, count = some_moves(rules, root, chosen, MOST_WEIGHED, SAMPLED)
    weighed = list(weigh_options(rules, root, moves, subject.policy))
    return Options(weighed, chosen, count, len(moves) < count)


def some_moves(
    rules: Rules, state: AnyState, chosen: Move, most: int, sampled: int
) -> tuple[Sequence[Move], int]:
    """The moves to show, and how many moves there are in all.

    If there are more than ``most``, give an evenly spaced sample of up to ``sampled`` moves that
    includes the chosen move and its neighbours.
    """
    moves = ask(rules.moves, state)
    if not isinstance(moves, range):
        moves = listed_moves(rules, state)
    # len() overflows on a range of 2**63 items or more.
    count = moves.index(moves[-1]) + 1 if isinstance(moves, range) else len(moves)
    if count <= most:
        return moves, count
    at, spread = moves.index(chosen), sampled - 3
    places = {k * (count - 1) // (spread - 1) for k in range(spread)} | {at - 1, at, at + 1}
    return [moves[place] for place in sorted(places) if 0 <= place < count], count
