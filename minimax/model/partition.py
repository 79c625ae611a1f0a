"""Checks that a move's answers cover each position exactly once, as a search for a secret needs."""

from collections.abc import Iterable

from minimax.errors import RuleError
from minimax.model.state import Branch, State


def require_partition(state: State, branches: Iterable[Branch], purpose: str) -> None:
    if flaw := partition_flaw(state, branches):
        raise RuleError(f"{flaw}, but {purpose} needs answers that partition the interval.")


def partition_flaw(state: State, branches: Iterable[Branch]) -> str | None:
    expected = state.lo
    for lo, hi in sorted(b.after[:2] for b in branches if b.after.lo <= b.after.hi):
        if lo < expected:
            return f"the answers overlap at position {lo}"
        if lo > expected:
            break
        expected = hi + 1
    return f"the answers lose position {expected}" if expected <= state.hi else None
