"""Whether a move's answers hold each position exactly once, as a secret needs."""

from collections.abc import Sequence

from minimax.errors import RuleError
from minimax.model.state import RawBranch, State


def require_partition(state: State, branches: Sequence[RawBranch], purpose: str) -> None:
    if flaw := partition_flaw(state, branches):
        raise RuleError(f"{flaw}, but {purpose} needs answers that partition the interval.")


def partition_flaw(state: State, branches: Sequence[RawBranch]) -> str | None:
    expected = state.lo
    for lo, hi in sorted(part[:2] for _, _, part in branches if part.lo <= part.hi):
        if lo < expected:
            return f"the answers overlap at position {lo}"
        if lo > expected:
            break
        expected = hi + 1
    return f"the answers lose position {expected}" if expected <= state.hi else None
