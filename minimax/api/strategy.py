"""A way to play a game, to be questioned, played and drawn."""

import itertools
import os
from collections.abc import Callable, Hashable, Mapping
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, Literal, TypedDict, Unpack

from minimax.api.picture import Picture, ShownAsPicture
from minimax.api.playthrough import Playthrough, begin, lost_in
from minimax.derived.sums import as_played
from minimax.errors import InputError, RuleError, TooLarge, did_you_mean, quoted, truth
from minimax.formats import ViewName, given_among, writer_for, writer_of
from minimax.formats.dot import digraph
from minimax.formats.files import write_whole
from minimax.model.amounts import Result, is_infinite, show
from minimax.model.game import Game, rules_of
from minimax.model.outside import Outside
from minimax.model.plays import costliest_play, play_for
from minimax.model.policy import Policy, holds, holds_move
from minimax.model.signatures import Default
from minimax.model.state import AnyState, Move, Step
from minimax.solvers.base import Settings
from minimax.solvers.census import take_census
from minimax.tuning import tuning
from minimax.views.building import build
from minimax.views.fitting import readable_diagram
from minimax.views.limits import MAX_NODES, of_any_size
from minimax.views.look import PLAIN, checked_style
from minimax.views.subject import Layout, Subject
from minimax.views.tree import Tree

if TYPE_CHECKING:
    import graphviz

START: Any = Default("the start")


class Drawing(TypedDict, total=False):
    """The options that `Strategy.draw` describes."""

    depth: int | None
    compact: bool
    player: int
    cutoffs: bool
    x: str | int | Callable[[Any], Hashable] | None
    y: str | int | Callable[[Any], Hashable] | None
    where: Mapping[Any, Any] | Callable[[Any], object] | None
    show: Literal["move", "value"] | None
    compare: "Mapping[str, Strategy] | None"
    title: str | None
    caption: bool | str
    font: str | None


class Strategy(ShownAsPicture):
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
        every_move: bool = False,
        cutoffs: bool = False,
        player: int = 1,
    ) -> Tree:
        """The strategy as a ``networkx.DiGraph``, cut after ``depth`` moves if that is given.

        With ``merge``, each state is there once for each player who moves in it, and has no
        ``paid``. The result is then a ``MultiDiGraph`` if two edges join the same nodes.

        With ``every_move`` it is the whole game tree, as in the view ``game``. ``cutoffs`` and
        ``player`` are as for `draw`.

        Raises
        ------
        TooLarge
            If it has more than ``max_nodes`` nodes.
        """
        shape = {"merge": merge, "every_move": every_move, "cutoffs": cutoffs, "player": player}
        return build(self._subject(state, depth=depth, **shape), max_nodes)

    @of_any_size
    def to_graphviz(
        self,
        *,
        state: AnyState = START,
        depth: int | None = None,
        compact: bool = False,
        font: str | None = None,
        every_move: bool = False,
        cutoffs: bool = False,
        player: int = 1,
        title: str | None = None,
        caption: bool | str = True,
    ) -> "graphviz.Digraph":
        """The diagram. Without a ``depth``, one too big to read is cut to fit."""
        shape = {"every_move": every_move, "cutoffs": cutoffs, "player": player}
        style = checked_style(font, title, caption)
        subject = self._subject(state, depth=depth, compact=compact, style=style, **shape)
        return digraph(readable_diagram(subject))

    def draw(
        self,
        path: str | os.PathLike[str],
        *,
        view: ViewName = "tree",
        state: AnyState = START,
        **options: Unpack[Drawing],
    ) -> None:
        """Write a file atomically, in the format that its suffix names.

        Parameters
        ----------
        view
            ``tree``, ``graph``, ``game``, ``steps``, ``profile``, ``table`` or ``options``.

        Other Parameters
        ----------------
        depth : int
            How many moves of a tree, a graph or steps to show. Without it a picture is cut to
            fit, but steps and data never are.
        compact : bool
            In a diagram, fold the leaves of a hit, such as ``correct``, into their parents.
        player : int
            With 2, a tree, a graph or steps show the second player's strategy, against every move
            of the first.
        cutoffs : bool
            In the view ``game``, grey what alpha-beta never looks at.
        x, y : str | int | Callable
            The axes of a table: each a field of the state, by name or index, or a function of it.
        where : Mapping | Callable
            The states of a table: a value for some fields, or a test of the state.
        show : str
            What a table's cells show: ``move`` or ``value``.
        compare : Mapping[str, Strategy]
            Strategies by name, whose profiles are drawn below this one's on the same scale.
        title : str
            In place of the picture's own. With ``""`` there is none.
        caption : bool | str
            False leaves out the lines below the title, and a text takes their place.
        font : str
            The name of a font family.

        Raises
        ------
        InputError
            If the view doesn't fit the game, the format or another argument.
        """
        write = writer_for(view, path, given_among(**options))
        write_whole(path, write(drawn_as(self, state, options)))

    def picture(
        self, view: ViewName = "tree", *, state: AnyState = START, **options: Unpack[Drawing]
    ) -> Picture:
        """What `draw` would write, as an object that a notebook shows."""
        write = writer_of(view, ".svg", given_among(**options))
        return Picture(write(drawn_as(self, state, options)).decode())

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
        for flag in {"merge", "every_move", "cutoffs"}.intersection(wishes):
            wishes[flag] = truth(flag, wishes[flag])
        census = partial(take_census, self._rules, self._policy_in, root)
        return Subject(self._rules, self._policy_in(root), root, census, **wishes)

    def _checked(self, state: AnyState) -> AnyState:
        return self._rules.start if state is START else self._rules.checked_state(state)


def subject_of(strategy: Strategy, state: AnyState = START, **wishes: Any) -> Subject:
    return strategy._subject(state, **wishes)  # noqa: SLF001 (for the library's own use)


def drawn_as(strategy: Strategy, state: AnyState, options: Drawing) -> Subject:
    wishes: dict[str, Any] = dict(options)
    for name in wishes.keys() - Drawing.__annotations__:
        raise TypeError(f"There is no option {name}. {did_you_mean(name, Drawing.__annotations__)}")
    style = checked_style(*(wishes.pop(name, usual) for name, usual in PLAIN._asdict().items()))
    layout = Layout(*(wishes.pop(name, None) for name in Layout._fields))
    compare = {} if (given := wishes.pop("compare", None)) is None else given
    if not (
        isinstance(compare, Mapping) and all(isinstance(s, Strategy) for s in compare.values())
    ):
        raise InputError(f"compare takes {{name: Strategy}}, not {quoted(compare)}.")
    others = tuple((str(name), subject_of(other, state)) for name, other in compare.items())
    return subject_of(strategy, state, style=style, layout=layout, others=others, **wishes)
