"""Three-way search."""

from minimax.errors import truth
from minimax.model.signatures import by_position
from minimax.model.split import LineSearch, Split
from minimax.model.state import State

HIT, NAMED = "correct", "named"


class HigherLower(Split):
    """Guess a position and hear that the secret is ``lower``, ``correct`` or ``higher``.

    Parameters
    ----------
    must_name
        Knowing the secret is not enough: the game ends only on ``correct``.

    Examples
    --------
    >>> HigherLower().answers(State(1, 10), 7)
    {'lower': State(1, 6), 'correct': State(7, 7), 'higher': State(8, 10)}
    """

    answer_names = ("lower", HIT, "higher")
    must_name = False

    def __init__(self, must_name: bool = False) -> None:
        self.must_name = truth("must_name", must_name)

    @by_position
    def answers(self, state: State, move: int) -> dict[str, State]:
        return {
            "lower": State(state.lo, move - 1),
            HIT: State(move, move, NAMED if self.must_name else None),
            "higher": State(move + 1, state.hi),
        }

    @by_position
    def is_over(self, state: State) -> bool:
        return bool(state.extra == NAMED) if self.must_name else state.lo >= state.hi

    @by_position
    def describe(self, state: State) -> str | None:
        return None if state.extra == NAMED else super().describe(state)

    def _line_search(self) -> LineSearch:
        return LineSearch("lower", "higher", hit=HIT, free=0 if self.must_name else 1)
