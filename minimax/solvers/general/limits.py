"""How many states a general method may hold."""

import math
import sys
from contextlib import AbstractContextManager
from functools import cached_property

from minimax import resources
from minimax.errors import TooLarge
from minimax.model.rules import Rules
from minimax.model.state import size

SURELY_FIT = 100_000  # no game is refused in advance if it seems to have at most this many states
TOO_MANY = "The game has more than {:,} states."
ADVICE = "Raise max_states, or use a smaller game."
ENDLESS = " If it should be small, its moves may lead to new states for ever."
# With max_states, the search may take this many times the usual half of the free memory.
RAISED_ALLOWANCE = 1.7


class StateLimit:
    def __init__(self, rules: Rules, max_states: int | None, bytes_a_state: int) -> None:
        self._rules, self._max_states = rules, max_states
        self.bytes_a_state = bytes_a_state  # roughly, for refusing a game in advance
        self._advice = ADVICE + ("" if rules.form.has_split else ENDLESS)
        self.uncounted = 0  # states that were solved only to find moves

    def most(self, wanted: float = math.inf) -> int:
        """The limit on states: ``max_states`` if given, or else what fits in memory.

        Free memory is looked up only if more than ``SURELY_FIT`` states are ``wanted``.
        """
        if self._max_states is None and wanted > SURELY_FIT:
            return self._states_in_memory
        return self._max_states or SURELY_FIT

    @cached_property
    def _states_in_memory(self) -> int:
        return max(SURELY_FIT, resources.spare_memory() // self.bytes_a_state)

    def check(self, count: int) -> None:
        if count > (most := self.most(count)):
            raise TooLarge(f"{TOO_MANY.format(most)} {self._advice}")

    def check_start(self, uses_key: bool) -> None:
        """Refuse at once a game whose intervals, or first moves, alone would pass the limit."""
        search, start = self._rules.line_search, self._rules.start
        if search and search.lives != 0 and not uses_key:
            probes = max(0, size(start) - len(search.untestable) - search.free)
            self.check(probes if search.lives == 1 else probes * probes // 2)
        elif not self._rules.is_declared_over(start):
            moves = self._rules.moves(start)
            if isinstance(moves, range) and moves[SURELY_FIT:]:
                self.check(moves.index(moves[-1]))

    def room(self, count: int) -> int:
        """How many states may be held, when ``count`` are. By default only memory limits that."""
        most = self._max_states
        if most and count - self.uncounted > most:
            self.check(count)
        return most + self.uncounted if most else sys.maxsize

    def watching_memory(self) -> AbstractContextManager[None]:
        allowance = RAISED_ALLOWANCE if self._max_states else 1
        return resources.MemoryWatch(allowance).watching("The game", self._advice)
