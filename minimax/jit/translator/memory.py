"""The memory in which the depth-first program solves states."""

import ctypes
from array import array
from collections.abc import Callable
from typing import Any

from minimax import resources
from minimax.jit.translator import layout
from minimax.jit.translator import values as v
from minimax.jit.translator.machine import (
    BailedOut,
    Context,
    HashTable,
    Machine,
    Words,
    in_threads,
    number_from,
    require_resumable,
)
from minimax.jit.translator.solving import SolvingProgram
from minimax.model.amounts import Number
from minimax.model.state import AnyState, State, size
from minimax.tuning import tuning

# The states and the turns of long loops for which a question runs in the caller's thread, where
# Ctrl-C can't reach it. Starting another thread takes about as long.
FUEL_IN_PLACE = 5_000


class _Thread(Context):
    def __init__(self, path_width: int, square: Words) -> None:
        super().__init__()
        self._width = path_width
        self.fields[layout.SQUARE] = square.address
        self.fields[layout.ROOM] = self.fields[layout.FUEL] = v.MOST
        self.path = array("q")
        self.deepen(tuning().first_depth)

    def deepen(self, depth: int) -> None:
        self.path.frombytes(bytes(8 * (depth + 1) * self._width - 8 * len(self.path)))
        self.fields[layout.PATH], self.fields[layout.PATH_ROOM] = self.path.buffer_info()[0], depth


class Memory:
    """The states solved so far. After any exception it is half written, and must be dropped."""

    def __init__(
        self, machine: Machine, program: SolvingProgram, limit: Callable[[int], int], is_dense: bool
    ) -> None:
        """``limit`` takes the number of states so far, and raises or returns the most allowed."""
        self._machine, self._program, self._limit = machine, program, limit
        self._run, square = machine.function("run", 1), program.square
        self._square = Words(square.words, is_dense * square.plane_words) if square else Words(0)
        self._context = _Thread(program.path_width, self._square)
        self._fields = self._context.fields
        self._table = program.hashed and HashTable(
            self._context, program.hashed.width, machine.function("move_all", 3)
        )
        widest = [-layout.WIDEST, layout.WIDEST, layout.no_bounds(program.rules.value_range)]
        self._window = widest if program.has_bounds else []
        self._make_room()

    @property
    def count(self) -> int:
        return self._fields[layout.COUNT]

    def value_of(self, state: AnyState) -> Number:
        return self._read(self._solved_slot(self._program.boxed(state)))

    def stored(self, state: AnyState) -> Number | tuple[float, float] | None:
        """The state's value if it has been solved, or else any bounds that are known."""
        try:
            if (slot := self._look_up(self._program.boxed(state))) > layout.LAST_CODE:
                return self._read(slot)
        except BailedOut:
            return None
        if slot != layout.STOPPED or not self._program.has_bounds:
            return None
        head = ctypes.c_int64.from_address(self._fields[layout.SLOT]).value
        return layout.known_bounds(head) if head < 0 else None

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
        if (words := self._program.known_words(state)) is None:
            raise BailedOut
        words += self._window
        self._context.path[: len(words)], self._fields[layout.TOP] = array("q", words), 0
        self._fields[layout.STOP] = True  # only look up
        return self._run(self._context.address)

    def _solved_slot(self, state: State) -> int:
        result, fields = self._look_up(state), self._fields
        # A state with many moves takes long enough to repay a thread.
        if result == layout.STOPPED and not self._program.has_many_moves:
            fields[layout.STOP], fields[layout.FUEL] = False, FUEL_IN_PLACE
            result, fields[layout.FUEL] = self._run(self._context.address), v.MOST
        while result <= layout.LAST_CODE:
            require_resumable(result)
            self._make_room()
            (result,) = in_threads([self._context], lambda c: self._run(c.address), self._check)
        return result

    def _check(self) -> None:
        self._limit(self.count)

    def fill(self) -> None:
        """Solve every interval, tile by tile on every core.

        Tiles at the same distance from the diagonal don't read each other, so they run in parallel.
        """
        program, fill = self._program, self._machine.function("fill", 5)
        width, stop = tuning().tile_sides[program.has_many_moves], program.hi + 1
        bands = [(lo, min(stop, lo + width)) for lo in range(program.lo, stop, width)]
        contexts = [_Thread(3, self._square) for _ in range(resources.core_count())]
        for distance in range(len(bands)):
            tiles = iter(list(zip(bands, bands[distance:], strict=False)))

            def work(context: Context, tiles: Any = tiles) -> int:
                return any(fill(context.address, *starts, *ends) for starts, ends in tiles)

            if any(in_threads(contexts, work, self._check)):
                raise BailedOut
            self._fields[layout.COUNT] = sum(context.fields[layout.COUNT] for context in contexts)
            self._check()

    def _make_room(self) -> None:
        fields = self._fields
        most = min(v.MOST, self._limit(self.count + 1))
        fields[layout.ROOM] = min(most, self._table.room_for_more()) if self._table else most
        if fields[layout.TOP] >= fields[layout.PATH_ROOM]:
            self._context.deepen(4 * fields[layout.TOP])

    def _read(self, slot: int) -> Number:
        head, *words = (ctypes.c_int64 * self._program.value_width).from_address(slot)
        if head > layout.LAST_CODE:
            return int(head - layout.BIAS)
        if head == layout.LOST:
            return self._program.rules.lost
        kind = next(kind for kind, code in layout.CODES.items() if code == head)
        number: Number = number_from(kind, iter(words))
        return number
