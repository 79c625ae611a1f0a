"""What a move is worth. Each objective owns its arithmetic, its demands and its words."""

from minimax.model.objectives.all_parts import AllParts
from minimax.model.objectives.base import Objective, Words
from minimax.model.objectives.chance import Chance
from minimax.model.objectives.expected import Expected
from minimax.model.objectives.last_move_wins import LastMoveWins
from minimax.model.objectives.worst import Worst

__all__ = ["AllParts", "Chance", "Expected", "LastMoveWins", "Objective", "Worst", "words_for"]

READY_MADE = (Worst, Expected, Chance, AllParts, LastMoveWins)


def words_for(name: str) -> Words:
    """The words of the objective whose ``str`` this is, which is all that a stored tree keeps."""
    known = {objective._words.name: objective._words for objective in READY_MADE}
    return known.get(name, Words(name, (f"{name} value", f"{name} gain")))
