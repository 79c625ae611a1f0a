"""An optimal strategy."""

from minimax.api.strategy import START, Strategy
from minimax.errors import InputError
from minimax.model.amounts import Result
from minimax.model.arguments import plain_move
from minimax.model.game import Game
from minimax.model.options import listed_moves, weigh_options
from minimax.model.recurrence import name_state
from minimax.model.referee import after
from minimax.model.state import Answer, AnyState, Move
from minimax.model.ties import worst_branch
from minimax.solvers.base import Plan, Settings


class Solution(Strategy):
    """A `Strategy` that is optimal from every state, as `solve` gives it.

    Attributes
    ----------
    method : str
        The method that ran.
    is_optimal : bool
        False only if a ``time_limit`` ran out. ``value`` is then what this strategy really costs.
    lower : Number
        A proved lower bound on the optimum; equal to ``value`` if that is optimal.
    """

    def __init__(self, game: Game, plan: Plan, settings: Settings) -> None:
        super().__init__(game, plan.policy, settings)
        self.value = plan.value
        self.method = plan.method
        self.lower: Result = plan.lower
        self.is_optimal = plan.is_optimal

    def options(self, state: AnyState = START) -> dict[Move, Result]:
        """Each move with its value, so that ties show. A forbidden or losing one is infinite.

        Raises
        ------
        TooLarge
            If there are more than a million moves.

        Examples
        --------
        >>> import games, minimax
        >>> minimax.solve(games.guess(n=3)).options()
        {1: 3, 2: 2, 3: 4}
        """
        referee, state = self._referee, self._checked(state)
        if referee.is_over(state):
            return {}
        moves = listed_moves(referee, state)
        options = weigh_options(referee, state, moves, self._policy)
        return {option.move: option.worth for option in options}

    def worst_answer(self, move: Move, state: AnyState = START) -> Answer:
        """The adversary's best answer to any move. Of equals, the one that leaves most open.

        Raises
        ------
        InputError
            If the move is not on offer, is forbidden or changes nothing.

        Examples
        --------
        >>> import games, minimax
        >>> minimax.solve(games.guess(n=10)).worst_answer(5)
        'higher'
        """
        referee, state, move = self._referee, self._checked(state), plain_move(move)
        referee.require_single_path("there is no answer to pick")
        if referee.is_over(state) or not referee.offers(state, move):
            raise InputError(f"{move!r} is not a move in {name_state(state)}.")
        if not (choice := referee.choice(state, move)):
            raise InputError("That move is forbidden, or could tell you nothing.")
        return worst_branch(referee, choice, after(self._policy.value_of)).answer
