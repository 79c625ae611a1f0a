"""A way to play a game, to be questioned, played and drawn."""

import itertools
import os
from collections.abc import Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any

from minimax import notices
from minimax.api.playthrough import Playthrough, begin, lost_in
from minimax.derived.sums import as_played
from minimax.errors import InputError, RuleError, TooLarge, quoted, truth
from minimax.formats import ViewName, writer_for
from minimax.formats.dot import digraph
from minimax.formats.files import write_whole
from minimax.formats.images import write_image
from minimax.model.amounts import Result, is_infinite, show
from minimax.model.game import Game, rules_of
from minimax.model.outside import Outside
from minimax.model.plays import costliest_play, play_for
from minimax.model.policy import Policy, holds, holds_move
from minimax.model.signatures import Default
from minimax.model.state import AnyState, Move, Step
from minimax.solvers.base import Settings
from minimax.tuning import tuning
from minimax.views.building import build
from minimax.views.fitting import readable_diagram
from minimax.views.limits import MAX_NODES, of_any_size
from minimax.views.look import checked_font
from minimax.views.subject import Subject
from minimax.views.tree import Tree

if TYPE_CHECKING:
    import graphviz

START: Any = Default("the start")


class Strategy:
    """A way to play, as `evaluate` gives it. Moves are found when they are asked for.

    Wherever a method takes a ``state``, the default is the start. With two players, the move and
    the value in a state are those of the player to move there. If something that the rules read has
    changed since, a question that needs the rules raises `RuleError`.

    Attributes
    ----------
    game : Game
        The game that it plays.
    """

    def __init__(self, game: Game, policy: Policy, settings: Settings, outside: Outside) -> None:
        self.game = game
        self._policy, self._settings, self._outside = policy, settings, outside
        self._rules = as_played(rules_of(game)).with_exactness(settings.exact)

    @cached_property
    def value(self) -> Result:
        """What the strategy costs, under the game's objective."""
        return self.value_of()

    def move(self, state: AnyState = START) -> Move:
        """The move to make, or None where the game is over.

        Raises
        ------
        Unwinnable
            If the game is lost in that state.
        """
        state = self._checked(state)
        if not holds_move(self._policy, state):
            self._outside.require_unchanged()
        if self._rules.is_over(state):
            return None
        if is_infinite((policy := self._policy_in(state)).value_of(state)):
            raise lost_in(state)
        return policy.move(state)

    def value_of(self, state: AnyState = START) -> Result:
        """What is still to pay in a state; infinite where the game is lost."""
        state = self._checked(state)
        if not holds(self._policy, state):
            self._outside.require_unchanged()
        return self._policy_in(state).value_of(state)

    def play(self, secret: Any) -> list[Step]:
        """The steps that find a secret. Where its answers vary, those that cost most.

        Raises
        ------
        RuleError
            If the answers don't partition the interval.
        TooLarge
            After 200,000 steps.
        """
        self._outside.require_unchanged()
        rules, state = self._rules, self.game.start
        secret = rules.form.checked_secret(secret)
        if rules.form.has_tests:
            return costliest_play(rules, self._policy.move, frozenset([secret]))
        rules.require_single_path("there is no secret to find")
        if rules.has_rival:
            raise RuleError("Two players have no secret to find. Use playthrough to play them.")
        play = play_for(rules, self._policy.move, state, secret)
        most = tuning().max_play_length
        steps = list(itertools.islice(play, most + 1))
        if len(steps) > most:
            raise TooLarge(f"Finding {quoted(secret)} takes more than {most:,} moves.")
        return steps

    def playthrough(self) -> Playthrough:
        """A game at its start, to be stepped through one answer at a time."""
        return begin(self._rules, self._policy, self._settings, self._outside)

    @of_any_size
    def to_networkx(
        self,
        *,
        state: AnyState = START,
        depth: int | None = None,
        max_nodes: int = MAX_NODES,
        merge: bool = False,
    ) -> Tree:
        """The strategy as a ``networkx.DiGraph``, cut after ``depth`` moves if that is given.

        With ``merge``, each state is there once for each player who moves in it, and has no
        ``paid``. The result is then a ``MultiDiGraph`` if two edges join the same nodes.

        Raises
        ------
        TooLarge
            If it has more than ``max_nodes`` nodes.
        """
        return build(self._subject(state, depth=depth, merge=truth("merge", merge)), max_nodes)

    @of_any_size
    def to_graphviz(
        self,
        *,
        state: AnyState = START,
        depth: int | None = None,
        compact: bool = False,
        font: str | None = None,
    ) -> "graphviz.Digraph":
        """The diagram. Without a ``depth``, one too big to read is cut to fit."""
        subject = self._subject(state, depth=depth, compact=compact)
        return digraph(readable_diagram(subject), checked_font(font))

    def draw(
        self,
        path: str | os.PathLike[str],
        *,
        state: AnyState = START,
        depth: int | None = None,
        compact: bool = False,
        view: ViewName = "tree",
        font: str | None = None,
        compare: "Mapping[str, Strategy] | None" = None,
    ) -> None:
        """Write a file atomically, in the format that its suffix names.

        Parameters
        ----------
        depth
            How many moves of a tree or graph to show. Without it a picture is cut to fit, but
            data never is.
        compact
            In a diagram, fold the leaves of a hit, such as ``correct``, into their parents.
        view
            ``tree``, ``graph``, ``profile``, ``table`` or ``options``.
        font
            The name of a font family.
        compare
            Strategies by name, whose profiles are drawn below this one's on the same scale.

        Raises
        ------
        InputError
            If the view doesn't fit the game, the format or another argument.
        """
        given = {"depth": depth is not None, "compact": compact, "compare": compare is not None}
        write = writer_for(view, path, **given)
        others = () if compare is None else self._others(compare, state)
        wishes = {"depth": depth, "compact": compact, "font": checked_font(font), "others": others}
        write_whole(path, write(self._subject(state, **wishes)))

    @of_any_size
    def _repr_svg_(self) -> str:
        with notices.listening(notices.Listener()):
            return write_image("svg", self._subject(START)).decode()

    def __repr__(self) -> str:
        return f"<{type(self).__name__} for {rules_of(self.game).title}: {show(self.value)}>"

    def _policy_in(self, state: AnyState) -> Policy:
        """The policy of the player who is taken to move in a state."""
        return self._policy

    def _subject(self, state: AnyState, **wishes: Any) -> Subject:
        self._outside.require_unchanged()
        root = self._checked(state)
        is_optimal = getattr(self, "is_optimal", False)
        means_start = state is START or (state is None and root is not None)
        wishes.update(is_optimal=is_optimal, is_root_given=not means_start)
        return Subject(self._rules, self._policy_in(root), root, **wishes)

    def _others(self, compare: object, state: AnyState) -> tuple[tuple[str, Subject], ...]:
        if not isinstance(compare, Mapping) or not all(
            isinstance(other, Strategy) for other in compare.values()
        ):
            raise InputError(f"compare takes {{name: Strategy}}, not {quoted(compare)}.")
        return tuple((str(name), subject_of(other, state)) for name, other in compare.items())

    def _checked(self, state: AnyState) -> AnyState:
        return self._rules.start if state is START else self._rules.checked_state(state)


def subject_of(strategy: Strategy, state: AnyState = START, **wishes: Any) -> Subject:
    return strategy._subject(state, **wishes)  # noqa: SLF001 (for the library's own use)
