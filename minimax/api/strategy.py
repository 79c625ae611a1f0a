"""A way to play a game, to be questioned, played and drawn."""

import os
from functools import cached_property
from typing import TYPE_CHECKING

from minimax import runtime
from minimax.api.playthrough import Playthrough
from minimax.errors import InputError, RuleError, TooLarge, Unwinnable, whole_number
from minimax.formats.dot import to_graphviz
from minimax.formats.files import checked_suffix, export, write_whole
from minimax.model.amounts import Number, is_infinite, show
from minimax.model.game import Game, require_hashable, title
from minimax.model.policy import Policy
from minimax.model.referee import Referee, branch_holding, require_partition
from minimax.model.state import Move, State, Step
from minimax.solvers.plan import Limits
from minimax.views.fit import tree_to_show
from minimax.views.tree import MAX_NODES, Tree, build_tree

if TYPE_CHECKING:
    import graphviz

MAX_STEPS = 200_000


class Strategy:
    """A way to play, as `evaluate` gives it. Moves are found when they are asked for.

    Wherever a method takes a ``state``, None means the start.

    Attributes
    ----------
    game : Game
        The game that it plays.
    """

    def __init__(self, game: Game, policy: Policy, limits: Limits) -> None:
        self.game = game
        self._policy, self._limits = policy, limits
        self._referee = Referee(game)

    @cached_property
    def value(self) -> Number:
        """What the strategy costs, under the game's objective."""
        return self._policy.value_of(self.game.start)

    def move(self, state: State | None = None) -> Move:
        """The move to make, or None where the game is over.

        Raises
        ------
        Unwinnable
            If the game is lost in that state.
        """
        state = self._checked(state)
        if self._referee.is_over(state):
            return None
        if is_infinite(self._policy.value_of(state)):
            raise Unwinnable(f"The game is lost in {state}: no move is sure to finish it.")
        return self._policy.move(state)

    def value_of(self, state: State | None = None) -> Number:
        """What is still to pay in a state; infinite where the game is lost."""
        return self._policy.value_of(self._checked(state))

    def play(self, secret: int) -> list[Step]:
        """The steps that find a secret.

        Raises
        ------
        RuleError
            If the answers don't partition the interval.
        TooLarge
            After 200,000 steps.
        """
        referee, state = self._referee, self.game.start
        if not state.lo <= whole_number("The secret", secret) <= state.hi:
            raise InputError(f"The secret must be in {state.lo}..{state.hi}, not {secret}.")
        if referee.sums_parts:
            raise RuleError("Under AllParts every part is played, so there is no secret to find.")
        steps: list[Step] = []
        while not referee.is_over(state):
            if len(steps) == MAX_STEPS:
                raise TooLarge(f"Finding {secret} takes more than {MAX_STEPS:,} moves.")
            choice = referee.chosen(state, self._policy.move(state))
            require_partition(state, choice, "play")
            answer, cost, after = branch_holding(secret, choice[2])
            steps.append(Step(state, choice[0], answer, cost))
            state = after
        return steps

    def playthrough(self) -> Playthrough:
        """A game at its start, to be stepped through one answer at a time."""
        return Playthrough._begin(self.game, self._policy, self._limits)

    def to_networkx(
        self, *, state: State | None = None, depth: int | None = None, max_nodes: int = MAX_NODES
    ) -> Tree:
        """The strategy as a ``networkx.DiGraph``, cut after ``depth`` moves if that is given.

        Raises
        ------
        TooLarge
            If it has more than ``max_nodes`` nodes.
        """
        return build_tree(self.game, self._policy, self._checked(state), depth, max_nodes)

    def to_graphviz(
        self, *, state: State | None = None, depth: int | None = None, compact: bool = False
    ) -> "graphviz.Digraph":
        """The diagram. Without a ``depth``, one too big to read is cut to fit."""
        tree = tree_to_show(self.game, self._policy, self._checked(state), depth, compact)
        return to_graphviz(tree, compact)

    def draw(
        self,
        path: str | os.PathLike[str],
        *,
        state: State | None = None,
        depth: int | None = None,
        compact: bool = False,
    ) -> None:
        """Write a file, whole or not at all: .svg .png .pdf .dot .mmd .json .graphml or .efg.

        Parameters
        ----------
        depth
            How many moves to show. Without it a picture is cut to fit, but data never is.
        compact
            In a picture, fold the ``correct`` leaves into their parents.
        """
        suffix, root = checked_suffix(path), self._checked(state)
        write_whole(path, export(self.game, self._policy, root, suffix, depth, compact))

    def _repr_svg_(self) -> str:
        with runtime.listening(runtime.Listener()):
            return export(self.game, self._policy, self.game.start, ".svg", None, False).decode()

    def __repr__(self) -> str:
        return f"<{type(self).__name__} for {title(self.game)}: {show(self.value)}>"

    def _checked(self, state: State | None) -> State:
        game = self.game
        if state is None:
            return game.start
        if not isinstance(state, State):
            raise InputError(f"Expected a State, such as {game.start}, not {state!r}.")
        state = State(whole_number("lo", state.lo), whole_number("hi", state.hi), state.extra)
        if not game.lo <= state.lo <= state.hi <= game.hi:
            raise InputError(f"{state} is not an interval within {game.lo}..{game.hi}.")
        require_hashable(state)
        return state
