"""An optimal strategy."""

from collections.abc import Sequence
from functools import cached_property, partial
from typing import NamedTuple

from minimax import resources
from minimax.api.proof import Proof
from minimax.api.strategy import START, Strategy, subject_of
from minimax.errors import InputError, ProofError, quoted
from minimax.model.amounts import Result
from minimax.model.arguments import plain_move
from minimax.model.game import Game, rules_of
from minimax.model.graph import Graph
from minimax.model.options import listed_moves, weigh_options
from minimax.model.outside import Outside
from minimax.model.policy import Policy, played_by, tying_moves
from minimax.model.recurrence import name_state
from minimax.model.state import Answer, AnyState, Branch, Move
from minimax.model.ties import worst_branch
from minimax.solvers.base import Settings
from minimax.solvers.following import MAX_STATES, require_few_states
from minimax.solvers.plan import Plan
from minimax.solvers.proving import checked_proof
from minimax.views.limits import of_any_size


class Solved(NamedTuple):
    """A state with its value and its best move, which is None where the game is over or lost."""

    state: AnyState
    value: Result
    move: Move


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
    work : Work
        The ``states`` that the method solved to find the value, and the ``moves`` that it tried.
    """

    def __init__(self, game: Game, plan: Plan, settings: Settings, outside: Outside) -> None:
        super().__init__(game, plan.policy, settings, outside)
        self.value = plan.value
        self.method = plan.method
        self.lower: Result = plan.lower
        self.is_optimal = plan.is_optimal
        self.work = plan.work

    @of_any_size
    @resources.collector_paused()
    def states(self) -> list[Solved]:
        """Every state that play can reach, whatever is played, with its value and its best move.

        The start comes first. Of a game of parts, the single parts are listed.

        Raises
        ------
        TooLarge
            Past 5,000,000 states, unless the method holds them all already.

        Examples
        --------
        >>> import games, minimax
        >>> minimax.solve(games.guess(n=3)).states()[0]
        Solved(state=State(1, 3), value=2, move=2)
        """
        census = subject_of(self).census()
        indices = range(len(census.states))
        rows = zip(census.states, census.values(indices), census.moves(indices), strict=True)
        return list(map(partial(tuple.__new__, Solved), rows))  # twice as quick as `Solved._make`

    def options(self, state: AnyState = START) -> dict[Move, Result]:
        """Each move's worth, so that ties show. It is infinite for a forbidden or losing move.

        In a game with cycles, a move may tie with the best and yet only go round without finishing.
        `move` never gives such a move.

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
        self._outside.require_unchanged()
        rules, state = self._rules, self._checked(state)
        if rules.is_over(state):
            return {}
        moves = listed_moves(rules, state)
        options = weigh_options(rules, state, moves, self._policy_in(state))
        return {option.move: option.worth for option in options}

    def worst_answer(self, move: Move, state: AnyState = START) -> Answer:
        """The adversary's best answer to any move. A tie goes to the answer that leaves most open.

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
        self._outside.require_unchanged()
        rules, state, move = self._rules, self._checked(state), plain_move(move)
        rules.require_single_path("there is no answer to pick")
        if rules.is_over(state) or not rules.offers(state, move):
            raise InputError(f"{quoted(move)} is not a move in {name_state(state)}.")
        if not (choice := rules.choice(state, move)):
            raise InputError("That move is forbidden, or could tell you nothing.")
        policy = self._policy_in(state)

        def value_after(branch: Branch) -> Result:
            return played_by(policy, rules.next_player(1, branch)).value_of(branch.after)

        return worst_branch(rules, choice, value_after).answer

    def proof(self) -> Proof:
        """A proof that the value is right, which `verify` can check without solving anything.

        Raises
        ------
        ProofError
            If no proof is possible: for floats, an objective of your own, or a search that ran out
            of time.
        TooLarge
            Past 5,000,000 positions of a search on a line; for any other game, past 500,000 claims
            or 5,000,000 answers to check.

        Examples
        --------
        >>> import games, minimax
        >>> minimax.solve(games.guess(n=10)).proof()
        <Proof for guess on 1–10: 16, by 3 claims>
        """
        if not self.is_optimal:
            raise ProofError(
                "Time ran out, so this strategy may not be optimal. Solve with no limit."
            )
        if not self._settings.exact:
            raise ProofError("A proof needs exact numbers. Solve without exact=False.")
        self._outside.require_unchanged()
        with resources.collector_paused():
            return Proof(self.game, checked_proof(rules_of(self.game), self._policy))

    def _policy_in(self, state: AnyState) -> Policy:
        if not self._rules.value_depends_on_player or state == self.game.start:
            return self._policy
        return played_by(self._policy, 2 if state in self._states_of_second_player else 1)

    @cached_property
    def _states_of_second_player(self) -> set[AnyState]:
        """The states that play from the start reaches only with the second player to move."""
        rules, most = self._rules, self._settings.max_states or MAX_STATES
        graph = Graph(rules, has_sides=True)
        for _ in graph.explore([(rules.start, 1)]):
            require_few_states(len(graph.places), 2 * most)
        of_first = {state for state, player in graph.places if player == 1}
        return {state for state, _ in graph.places} - of_first


def best_first_moves(solution: Solution) -> Sequence[Move]:
    if ties := tying_moves(subject_of(solution).policy, solution.game.start):
        return ties
    options = solution.options()
    return [move for move, worth in options.items() if worth == options[solution.move()]]
