"""A program as machine code, and the memory and threads that it runs on."""

import contextlib
import ctypes
import decimal
import mmap
import struct
from array import array
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, wait
from decimal import Decimal
from fractions import Fraction
from typing import Any

from minimax.errors import TooLarge
from minimax.jit.threads import thread_pool
from minimax.jit.translator import layout
from minimax.jit.translator.program import Program
from minimax.tuning import tuning

TICK = 0.05  # seconds between checks of the limits
MOST_FULL = 0.7  # the share of a hash table's slots that may be in use
SMALL_TABLE = 1 << 19  # words; a smaller table grows in longer leaps, and is kept emptier
MOVED_AT_ONCE = 1 << 18  # slots, a whole number of pages


class BailedOut(Exception):
    """Compiled code met what only Python can handle: an error, a cycle or a number past 64 bits."""


class Cramped(BailedOut):
    """A number outgrew the bits allotted to it. Compile again with ``is_roomy`` to allow more."""


class Machine:
    def __init__(self, program: Program) -> None:
        import llvmlite.binding as llvm

        llvm.initialize_native_target()
        llvm.initialize_native_asmprinter()
        target = llvm.Target.from_triple(llvm.get_process_triple())
        processor = target.create_target_machine(opt=2, jit=True)
        module = llvm.parse_assembly(program.text)
        module.triple, module.data_layout = target.triple, str(processor.target_data)
        module.verify()
        options = llvm.create_pipeline_tuning_options(speed_level=2)
        options.loop_unrolling = options.loop_vectorization = options.slp_vectorization = False
        passes = llvm.create_pass_builder(processor, options)
        manager = passes.getModulePassManager()
        try:
            manager.run(module, passes)
        finally:  # llvmlite's own close() finds a base class's empty method first, and leaks it
            llvm.NewPassManager._dispose(manager)  # noqa: SLF001
            manager.detach()
        self._engine = llvm.create_mcjit_compiler(module, processor)
        self._engine.finalize_object()
        self.program = program  # keeps alive the tables whose addresses are in the code

    def function(self, name: str, arguments: int) -> Callable[..., int]:
        """The compiled function of this name, as a callable that releases the GIL."""
        signature = ctypes.CFUNCTYPE(ctypes.c_int64, *[ctypes.c_int64] * arguments)
        return signature(self._engine.get_function_address(name))


class Words:
    """Zeroed memory, which takes no room until it is touched."""

    def __init__(self, count: int, dense: int = 0) -> None:
        """The first ``dense`` words will all be used, so ask for huge pages for them."""
        try:
            self._map = mmap.mmap(-1, 8 * count + 8, access=mmap.ACCESS_COPY)
        except OSError as error:
            raise MemoryError from error
        with contextlib.suppress(AttributeError, OSError):
            self._map.madvise(mmap.MADV_HUGEPAGE, 0, 8 * dense)
        self.address = ctypes.addressof(ctypes.c_char.from_buffer(self._map))

    def release(self, first: int, count: int) -> None:
        """Give the memory of some words back, where the system can. They begin at a page."""
        with contextlib.suppress(AttributeError, OSError):
            self._map.madvise(mmap.MADV_DONTNEED, 8 * first, 8 * count)


class Context:
    """The fields through which Python and one thread of compiled code communicate."""

    def __init__(self, more_fields: int = 0) -> None:
        # Padded, so that two threads' fields don't share a cache line.
        self.fields = array("q", [0] * (layout.FIELDS + more_fields + 16))
        self.address = self.fields.buffer_info()[0]


class HashTable:
    """The memory of a `Hashed` table, which a context's fields point to."""

    def __init__(self, context: Context, width: int, move_all: Callable[..., int]) -> None:
        self._context, self._width, self._move_all = context, width, move_all
        self._words, self._slots, self._room = Words(0), 0, 0

    def room_for_more(self) -> int:
        """Grow the table if it is full, and return how many keys it may now hold."""
        fields, old, old_slots, width = self._context.fields, self._words, self._slots, self._width
        if fields[layout.COUNT] < self._room:
            return self._room
        is_small = old_slots * width < SMALL_TABLE
        self._slots = max(tuning().first_slots, 4 * old_slots if is_small else old_slots * 3 // 2)
        if self._slots >= 2**32:
            raise TooLarge(f"The game has more than {self._room:,} states, which is the limit.")
        self._words = Words(self._slots * width, self._slots * width)
        self._room = int(self._slots * (0.5 if is_small else MOST_FULL))
        fields[layout.TABLE], fields[layout.SLOTS] = self._words.address, self._slots
        # The new table fills from its start, so the old one is given back as it is read.
        for first in range(0, old_slots, MOVED_AT_ONCE):
            count = min(MOVED_AT_ONCE, old_slots - first)
            self._move_all(self._context.address, old.address + 8 * first * width, count)
            old.release(first * width, count * width)
        return self._room


def in_threads(
    contexts: Sequence[Context], work: Callable[[Any], int], check: Callable[[], object]
) -> list[int]:
    """Run ``work`` on each context in a pool, while this thread checks limits and Ctrl-C."""
    for context in contexts:
        context.fields[layout.STOP] = False
    with thread_pool() as pool:
        try:
            jobs: list[Future[int]] = [pool.submit(work, context) for context in contexts]
            while wait(jobs, TICK).not_done:
                check()
        finally:
            for context in contexts:
                context.fields[layout.STOP] = True
    return [job.result() for job in jobs]


def require_resumable(status: int) -> None:
    """Raise for a status from which the code can't go on."""
    if status not in (layout.STOPPED, layout.FULL):
        raise Cramped if status == layout.CRAMPED else BailedOut


def number_from(kind: type, words: Iterator[int]) -> Any:
    """Read a number of some kind from the words that compiled code has stored."""
    if kind is Fraction:
        return Fraction(next(words), next(words))
    if kind is Decimal:
        return decimal.Context(prec=40).divide(Decimal(next(words)), next(words))
    word = next(words)
    return kind(struct.unpack("d", struct.pack("q", word))[0] if issubclass(kind, float) else word)
