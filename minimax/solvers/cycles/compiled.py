"""``table`` on a game with cycles, whose graph the compiled rules list."""

import math
import sys
from collections.abc import Hashable, Mapping
from functools import partial

from minimax import clock
from minimax.model.listing import Explorer, Listing
from minimax.model.rules import Rules
from minimax.model.state import AnyState, Move
from minimax.solvers.base import Settings, Unfit
from minimax.solvers.cycles.solver import Cycles
from minimax.solvers.general.compiling import machine_for, running_machine_code, translated


class CompiledCycles(Cycles):
    how = "lists every state by the rules as machine code, and works back from the ends"
    patience = math.inf  # a game that is too large fills the memory sooner than it is forecast
    bytes_a_state = 150

    def __init__(self, rules: Rules, settings: Settings) -> None:
        if not rules.has_plain_edges:
            raise Unfit("lists a game with a prior in plain Python")
        super().__init__(rules, settings)
        self._translate(is_roomy=False)

    def _translate(self, is_roomy: bool) -> None:
        from minimax.jit.translator.listing import ListingProgram

        program = partial(ListingProgram, self.rules, self.may_use_key, is_roomy)
        self._program = translated(program, verb="compile")  # since it still takes them

    def take_over(self, binding: Mapping[AnyState, Move]) -> None:
        if binding:
            raise Unfit("keeps to the moves that were already given only in plain Python")

    def new_explorer(self) -> Explorer:
        from minimax.jit.translator.explorer import CompiledExplorer

        return CompiledExplorer(self._program, machine_for(self._program))

    def list_from(self, root: Hashable) -> tuple[Explorer, Listing]:
        from minimax.jit.translator.machine import Cramped

        with running_machine_code():
            try:
                return super().list_from(root)
            except Cramped:
                if self._program.is_roomy or self.state_count:
                    raise
            self._translate(is_roomy=True)
            self.explorer = None
            return super().list_from(root)

    def move_names(self, numbers: list[int]) -> list[Move] | None:
        """List the graph once more, which numbers it alike, with the moves in place of labels."""
        import numpy as np

        from minimax.jit.translator.explorer import CompiledExplorer
        from minimax.jit.translator.listing import ListingProgram

        def on_progress(nodes: int, _: int) -> int:
            clock.check_deadline(f"the moves of {nodes:,} states named")
            return sys.maxsize

        rules, is_roomy = self.rules, self._program.is_roomy
        root = self._place(self.first_arena.state_of(0), self.settings.player)
        try:
            program = translated(lambda: ListingProgram(rules, False, is_roomy, names_moves=True))
            explorer = CompiledExplorer(program, machine_for(program))
            with running_machine_code():
                listing = explorer.list_from(root, on_progress)
        except Unfit:  # such as for a move that is a long tuple, or a varying text
            return None
        moves = np.array(numbers)
        last_answers = np.asarray(listing.first_answer)[np.maximum(moves, -1) + 1] - 1
        labels = np.where(moves < 0, -1, np.append(listing.labels, 0)[last_answers])
        return list(map(explorer.move_names.get, labels.tolist()))
