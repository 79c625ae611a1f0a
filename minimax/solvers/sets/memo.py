"""Finding and adding sets in the kernel's hash table."""

from minimax.jit.kernels import inlined, kernel
from minimax.solvers.sets.layout import ENTRIES, LINKED, NONE, Memo, Scratch, Stack

HASH_MASK = (1 << 31) - 1


@inlined
def _hash_of(stack: Stack, start: int, size: int) -> int:
    mixed = size
    for k in range(size):
        mixed = (mixed * 1_000_003 + stack.secrets[start + k]) & HASH_MASK
    return mixed ^ (mixed >> 15)


@inlined
def find(memo: Memo, stack: Stack, start: int, size: int) -> int:
    """The entry of the set at ``start`` in the stack's secrets, or NONE."""
    wanted = _hash_of(stack, start, size)
    entry: int = memo.buckets[wanted & (len(memo.buckets) - 1)] - 1
    while entry != NONE:
        own = memo.starts[entry]
        if memo.hashes[entry] == wanted and memo.starts[entry + 1] - own == size:
            same = 0
            while same < size and memo.secrets[own + same] == stack.secrets[start + same]:
                same += 1
            if same == size:
                break
        entry = memo.following[entry] - 1
    return entry


@kernel
def add(memo: Memo, stack: Stack, scratch: Scratch, start: int, size: int) -> int:
    entry: int = scratch.counters[ENTRIES]
    own = memo.starts[entry]
    for k in range(size):
        memo.secrets[own + k] = stack.secrets[start + k]
    memo.starts[entry + 1], memo.hashes[entry] = own + size, _hash_of(stack, start, size)
    memo.lower[entry], memo.best_test[entry] = 0, NONE
    scratch.counters[ENTRIES] += 1
    link(memo, scratch)
    return entry


@kernel
def link(memo: Memo, scratch: Scratch) -> None:
    """Put each unlinked entry into its bucket. After the table has grown, all are unlinked."""
    for entry in range(scratch.counters[LINKED], scratch.counters[ENTRIES]):
        bucket = memo.hashes[entry] & (len(memo.buckets) - 1)
        memo.following[entry], memo.buckets[bucket] = memo.buckets[bucket], entry + 1
    scratch.counters[LINKED] = scratch.counters[ENTRIES]
