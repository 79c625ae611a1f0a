"""A program as machine code, and the memory in which it solves states."""

import contextlib
import ctypes
import mmap
import struct
from array import array
from collections.abc import Callable, Sequence
from concurrent.futures import Future, wait
from decimal import Context, Decimal
from fractions import Fraction
from typing import Any

from minimax import resources
from minimax.jit.threads import thread_pool
from minimax.jit.translator import layout, tables
from minimax.jit.translator import values as v
from minimax.jit.translator.program import FULL, STOPPED, Program
from minimax.model.amounts import Number
from minimax.model.state import AnyState, State, size
from minimax.tuning import tuning

TICK = 0.05  # seconds between checks of the limits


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


class _Words:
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


class _Context:
    """The fields through which Python and one thread of compiled code communicate."""

    def __init__(self, state_width: int, square: _Words) -> None:
        self.fields = array("q", [0] * (layout.FIELDS + 16))  # padded against false sharing
        self.address, self._width = self.fields.buffer_info()[0], state_width
        self.fields[layout.SQUARE], self.fields[layout.ROOM] = square.address, v.MOST
        self.path = array("q")
        self.deepen(tuning().first_depth)

    def deepen(self, depth: int) -> None:
        self.path.frombytes(bytes(8 * (depth + 1) * self._width - 8 * len(self.path)))
        self.fields[layout.PATH], self.fields[layout.PATH_ROOM] = self.path.buffer_info()[0], depth


class Memory:
    """The states solved so far. After any exception it is half written, and must be dropped."""

    def __init__(self, machine: Machine, limit: Callable[[int], int], is_dense: bool) -> None:
        """``limit`` takes the number of states so far, and raises or returns the most allowed."""
        self._machine, self._program, self._limit = machine, (program := machine.program), limit
        self._run, square = machine.function("run", 1), program.square
        self._square = _Words(square.words, is_dense * square.plane_words) if square else _Words(0)
        self._table, self._slots = _Words(0), 0
        self._context = _Context(program.state_width, self._square)
        self._fields = self._context.fields
        self._make_room()

    @property
    def count(self) -> int:
        return self._fields[layout.COUNT]

    def value_of(self, state: AnyState) -> Number:
        return self._read(self._solved_slot(self._program.boxed(state)))

    def stored(self, state: AnyState) -> Number | None:
        """The state's value if it has been solved."""
        with contextlib.suppress(BailedOut):
            if (slot := self._look_up(self._program.boxed(state))) > layout.LAST_CODE:
                return self._read(slot)
        return None

    def row(self, state: State) -> list[Number]:
        """The values of ``lo..k`` for each ``k`` in the state, read from a square with no keys."""
        first, width = self._solved_slot(state._replace(hi=state.lo)), self._program.value_width
        heads = (ctypes.c_int64 * (size(state) * width)).from_address(first)[::width]
        return [
            head - layout.BIAS
            if head > layout.LAST_CODE
            else self.value_of(state._replace(hi=state.lo + k))
            for k, head in enumerate(heads)
        ]

    def _look_up(self, state: State) -> int:
        """The address of the state's slot if the state is solved, and otherwise a status.

        It also puts the state at the start of the path, so that the next ``run`` solves it.
        """
        words: list[Any] = []
        shape, program = v.flatten(state.extra, words), self._program
        if shape not in program.shapes or not program.lo <= state.lo <= state.hi <= program.hi:
            raise BailedOut
        bits = [self._program.shapes.index(shape), state.lo, state.hi, *tables.bits_of(words)]
        bits += [0] * (self._program.state_width - len(bits))
        if not all(v.LEAST <= word <= v.MOST for word in bits):
            raise BailedOut
        self._context.path[: len(bits)], self._fields[layout.TOP] = array("q", bits), 0
        self._fields[layout.STOP] = True  # only look up, which needs no worker thread
        return self._run(self._context.address)

    def _solved_slot(self, state: State) -> int:
        result = self._look_up(state)
        while result in (STOPPED, FULL):
            self._make_room()
            (result,) = self._in_threads(
                [self._context], lambda context: self._run(context.address)
            )
        if result <= layout.LAST_CODE:
            raise Cramped if result == layout.CRAMPED else BailedOut
        return result

    def fill(self) -> None:
        """Solve every interval, tile by tile on every core.

        Tiles at the same distance from the diagonal don't read each other, so they run in parallel.
        """
        rules, fill = self._program.rules, self._machine.function("fill", 5)
        width = tuning().tile_sides[self._program.has_many_moves]
        bands = [
            (lo, min(rules.split_form.hi + 1, lo + width))
            for lo in range(rules.split_form.lo, rules.split_form.hi + 1, width)
        ]
        contexts = [_Context(3, self._square) for _ in range(resources.core_count())]
        for distance in range(len(bands)):
            tiles = iter(list(zip(bands, bands[distance:], strict=False)))

            def work(context: _Context, tiles: Any = tiles) -> int:
                return any(fill(context.address, *starts, *ends) for starts, ends in tiles)

            if any(self._in_threads(contexts, work)):
                raise BailedOut
            self._fields[layout.COUNT] = sum(context.fields[layout.COUNT] for context in contexts)
            self._limit(self.count)

    def _in_threads(self, contexts: Sequence[_Context], work: Callable[[Any], int]) -> list[int]:
        """Run ``work`` on each context in a pool, while this thread checks limits and Ctrl-C."""
        for context in contexts:
            context.fields[layout.STOP] = False
        with thread_pool() as pool:
            try:
                jobs: list[Future[int]] = [pool.submit(work, context) for context in contexts]
                while wait(jobs, TICK).not_done:
                    self._limit(self.count)
            finally:
                for context in contexts:
                    context.fields[layout.STOP] = True
        return [job.result() for job in jobs]

    def _make_room(self) -> None:
        fields, table = self._fields, self._program.hashed
        fields[layout.ROOM] = min(v.MOST, self._limit(self.count + 1))
        if fields[layout.TOP] >= fields[layout.PATH_ROOM]:
            self._context.deepen(4 * fields[layout.TOP])
        if not table:
            return
        old, old_slots = self._table, self._slots
        if 2 * self.count >= old_slots:
            self._slots = max(
                tuning().first_slots, old_slots * (4 if old_slots * table.width < 1 << 21 else 2)
            )
            self._table = _Words(words := self._slots * table.width, words)
        fields[layout.TABLE], fields[layout.MASK] = self._table.address, self._slots - 1
        fields[layout.SHIFT] = 65 - self._slots.bit_length()
        fields[layout.ROOM] = min(fields[layout.ROOM], self._slots // 2)
        if self._table is not old:
            self._machine.function("move_all", 3)(self._context.address, old.address, old_slots)

    def _read(self, slot: int) -> Number:
        head, *words = (ctypes.c_int64 * self._program.value_width).from_address(slot)
        if head > layout.LAST_CODE:
            return int(head - layout.BIAS)
        if head == layout.LOST:
            return self._program.rules.lost
        if head == layout.CODES[float]:
            return float(struct.unpack("d", struct.pack("q", words[0]))[0])
        if head == layout.CODES[Fraction]:
            return Fraction(words[0], words[1])
        return Context(prec=40).divide(Decimal(words[0]), words[1])
