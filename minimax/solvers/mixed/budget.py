"""The size of a game, counted as it is listed."""

from minimax import clock
from minimax.errors import TooLarge
from minimax.tuning import tuning

MOVES_BETWEEN_CHECKS = 500


class Budget:
    def __init__(self, max_states: int | None) -> None:
        self._max_states, self._states, self._moves, self._next_check = max_states, 0, 0, 0

    def spend(self, moves: int) -> None:
        """Count a state with the outcomes of its moves. Raises `TooLarge` past a limit."""
        self._states += 1
        self._moves += moves + 1
        if self._max_states and self._states > self._max_states:
            raise TooLarge(f"The game has more than {self._max_states:,} states. Raise max_states.")
        if self._moves > self._next_check:
            self._next_check = self._moves + MOVES_BETWEEN_CHECKS
            clock.check_deadline(f"{self._states:,} states listed")
            if not self._max_states and self._moves > (most := tuning().max_mixed_moves):
                raise TooLarge(
                    f"The game has more than {most:,} states and moves. Use a smaller one, or to "
                    "go on regardless, give max_states."
                )
