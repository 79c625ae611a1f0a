"""Two-way search."""

from collections.abc import Iterable

from minimax.errors import InputError, quoted, whole_number
from minimax.model.signatures import by_position
from minimax.model.split import LineSearch, Split
from minimax.model.state import State
from minimax.splits.wrapper import Without


class Threshold(Split):
    """Probe k and hear ``bad`` if the secret is at most k, or ``good`` if it is above.

    The last position is never probed, so its price may be left out.

    Parameters
    ----------
    untestable
        Positions that can't be probed. With nothing testable left, the result is a range.
    tolerance
        The game is over when ``hi - lo <= tolerance``.
    names
        Other words for ``bad`` and ``good``, in that order.

    Examples
    --------
    >>> Threshold().answers(State(1, 8), 3)
    {'bad': State(1, 3), 'good': State(4, 8)}
    >>> Threshold(untestable=[3, 4]).is_over(State(3, 5))
    True
    """

    answer_names: tuple[str, str] = ("bad", "good")
    untestable: frozenset[int] = frozenset()
    tolerance = 0
    _probes_last = False

    def __init__(
        self,
        untestable: Iterable[int] = (),
        tolerance: int = 0,
        *,
        names: tuple[str, str] = ("bad", "good"),
    ) -> None:
        if not isinstance(untestable, Iterable):
            raise InputError(f"untestable must be a list of positions, not {quoted(untestable)}.")
        if isinstance(names, str) or len(names) != 2 or names[0] == names[1]:
            raise InputError(f"names must be two different answers, not {quoted(names)}.")
        self.untestable = frozenset(whole_number("An untestable position", k) for k in untestable)
        self.tolerance = whole_number("tolerance", tolerance, least=0)
        self.answer_names = (names[0], names[1])

    @by_position
    def answers(self, state: State, move: int) -> dict[str, State]:
        bad, good = self.answer_names
        return {bad: State(state.lo, move), good: State(move + 1, state.hi)}

    @by_position
    def moves(self, state: State) -> Iterable[int]:
        probes = range(state.lo, state.hi)
        return Without(probes, self.untestable) if self.untestable else probes

    @by_position
    def is_over(self, state: State) -> bool:
        close_enough = state.hi - state.lo <= self.tolerance
        return close_enough or all(k in self.untestable for k in range(state.lo, state.hi))

    def _line_search(self) -> LineSearch:
        return LineSearch(*self.answer_names, None, self.tolerance + 1, self.untestable)
