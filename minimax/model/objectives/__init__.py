"""What a move is worth. Each objective has its own arithmetic, and says which games suit it."""

from minimax.model.objectives.all_parts import AllParts
from minimax.model.objectives.base import Objective
from minimax.model.objectives.chance import Chance
from minimax.model.objectives.expected import Expected
from minimax.model.objectives.last_move_wins import LastMoveWins
from minimax.model.objectives.win_lose import WinLose
from minimax.model.objectives.worst import Worst

__all__ = ["AllParts", "Chance", "Expected", "LastMoveWins", "Objective", "WinLose", "Worst"]
