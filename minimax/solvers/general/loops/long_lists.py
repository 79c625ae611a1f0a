"""Bounds the memory that lists of moves take while their states wait on the stack."""

from collections.abc import Iterable, Iterator
from typing import Any

from minimax.model.forms.base import MovesRule
from minimax.model.state import AnyState
from minimax.tuning import tuning

LONG_LIST = 64  # moves


def sparing_memory(rule: MovesRule) -> MovesRule:
    """Once many moves are held, keep only the beginning of a long list, and ask again for the rest.

    That is seldom needed, since play often goes deep by the first moves. Like a loop, the result
    bails out by raising.
    """
    held, most_held = 0, tuning().max_held_moves

    def listed(state: AnyState) -> Iterable[Any]:
        moves = rule(state)
        if isinstance(moves, dict):
            raise TypeError("the moves are a dict")
        if type(moves) is not list or len(moves) <= LONG_LIST:
            return moves
        return holding(moves) if held < most_held else asking_again(state, moves[: LONG_LIST // 8])

    def holding(moves: list[Any]) -> Iterator[Any]:
        nonlocal held
        held += len(moves)
        try:
            yield from moves
        finally:
            held -= len(moves)

    def asking_again(state: AnyState, first: list[Any]) -> Iterator[Any]:
        yield from first
        if (moves := list(rule(state)))[: len(first)] != first:
            raise ValueError("the moves come in another order each time")
        yield from moves[len(first) :]

    return listed
