"""Whether a move's answers hold each position exactly once, as a secret needs."""

from collections.abc import Sequence
from typing import NamedTuple

from minimax.errors import RuleError
from minimax.model.state import RawBranch, State


class Flaw(NamedTuple):
    position: int
    is_lost: bool  # in no answer, rather than in two

    def __str__(self) -> str:
        return f"the answers {'lose' if self.is_lost else 'overlap at'} position {self.position}"


def partition_flaw(state: State, branches: Sequence[RawBranch]) -> Flaw | None:
    expected = state.lo
    for lo, hi in sorted(after[:2] for _, _, after in branches):
        if lo < expected:
            return Flaw(lo, is_lost=False)
        if lo > expected:
            break
        expected = hi + 1
    return Flaw(expected, is_lost=True) if expected <= state.hi else None


def require_partition(state: State, branches: Sequence[RawBranch], purpose: str) -> None:
    if flaw := partition_flaw(state, branches):
        raise RuleError(f"{flaw}, but {purpose} needs answers that partition the interval.")
