"""The facts that classify a game. They are recorded once, when the game is made."""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto

from minimax.model.split import LineSearch


class Picker(Enum):
    """Who picks the answer to a move."""

    ADVERSARY = auto()
    PRIOR = auto()  # a secret was drawn at the start, and the answers tell the truth about it
    DICE = auto()
    NOBODY = auto()  # the answers are parts, which all stay in play
    OBJECTIVE = auto()  # a user's own objective, which may combine the answers in any way


class Stakes(StrEnum):
    """What two players play for. The values are the strings that stored trees use."""

    MARGIN = "margin"
    WIN = "win"
    LAST_MOVE = "last move"


@dataclass(frozen=True)
class Kind:
    players: int
    picker: Picker
    stakes: Stakes | None  # None with one player
    has_parts: bool  # whether a move's answers are all played, and not just one of them
    has_ends: bool  # whether every state is a State, with the ends lo and hi
    has_interval: bool  # whether lo and hi mean anything; in ``Game(0, 0, ...)`` they don't
    has_tests: bool  # whether every state is a set of secrets
    line_search: LineSearch | None  # None unless the split is a ready-made search on a line
    value_range: tuple[int, int] | None  # the least and the most that a state can be worth

    @property
    def has_rival(self) -> bool:
        return self.players == 2

    @property
    def is_margin(self) -> bool:
        """Whether the rival's value counts against the player to move."""
        return self.stakes in (Stakes.MARGIN, Stakes.WIN)

    @property
    def has_single_path(self) -> bool:
        """Whether play is one sequence of moves. Two players take turns even among parts."""
        return self.has_rival or not self.has_parts

    @property
    def is_mean(self) -> bool:
        return self.picker in (Picker.PRIOR, Picker.DICE)

    @property
    def may_have_cycles(self) -> bool:
        """Whether the objective gives a value to play that comes back to a state."""
        return self.picker is Picker.ADVERSARY or self.is_mean

    @property
    def has_retries(self) -> bool:
        """Whether an answer that leads back to the same state means that the move is made again."""
        return self.players == 1 and self.picker is Picker.DICE
