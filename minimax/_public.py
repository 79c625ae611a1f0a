"""The public names, which ``minimax`` loads when one of them is first used."""

from minimax.api.checking import check
from minimax.api.equilibria import Equilibrium, equilibrium
from minimax.api.mixed import MixedSolution
from minimax.api.picture import Picture
from minimax.api.playthrough import Playthrough
from minimax.api.proof import Proof, verify
from minimax.api.randomized import solve_randomized
from minimax.api.registry import make, register, registered
from minimax.api.solution import Solution, Solved
from minimax.api.solving import evaluate, explain, solve
from minimax.api.strategy import Strategy
from minimax.errors import InputError, MinimaxError, ProofError, RuleError, TooLarge, Unwinnable
from minimax.formats.dot import to_graphviz
from minimax.formats.images import draw_graphviz
from minimax.formats.json import read_tree
from minimax.model.amounts import Number
from minimax.model.arguments import as_number, as_table
from minimax.model.both import Both
from minimax.model.game import Game
from minimax.model.labels import Labels
from minimax.model.objectives import (
    AllParts,
    Chance,
    Expected,
    LastMoveWins,
    Objective,
    WinLose,
    Worst,
)
from minimax.model.outcomes import Next, Parts
from minimax.model.own_words import Words
from minimax.model.per_position import Prices
from minimax.model.price import Price
from minimax.model.secrets.any_of import AnyOf
from minimax.model.split import Alternating, Split
from minimax.model.state import State, Step
from minimax.solvers.base import Work
from minimax.splits.higher_lower import HigherLower
from minimax.splits.lives import Lives
from minimax.splits.threshold import Threshold
from minimax.tables import read_answers, read_matrix, read_table

__all__ = [
    "AllParts",
    "Alternating",
    "AnyOf",
    "Both",
    "Chance",
    "Equilibrium",
    "Expected",
    "Game",
    "HigherLower",
    "InputError",
    "Labels",
    "LastMoveWins",
    "Lives",
    "MinimaxError",
    "MixedSolution",
    "Next",
    "Number",
    "Objective",
    "Parts",
    "Picture",
    "Playthrough",
    "Price",
    "Prices",
    "Proof",
    "ProofError",
    "RuleError",
    "Solution",
    "Solved",
    "Split",
    "State",
    "Step",
    "Strategy",
    "Threshold",
    "TooLarge",
    "Unwinnable",
    "WinLose",
    "Words",
    "Work",
    "Worst",
    "as_number",
    "as_table",
    "check",
    "draw_graphviz",
    "equilibrium",
    "evaluate",
    "explain",
    "make",
    "read_answers",
    "read_matrix",
    "read_table",
    "read_tree",
    "register",
    "registered",
    "solve",
    "solve_randomized",
    "to_graphviz",
    "verify",
]
