"""Best play where the players move at once or keep secrets."""

import os
from collections.abc import Hashable

from minimax import resources
from minimax.api.picture import Picture, ShownAsPicture
from minimax.api.strategy import START
from minimax.errors import InputError, RuleError, quoted, truth, whole_number
from minimax.formats import given_among
from minimax.formats.files import write_whole
from minimax.formats.mixed import MixedView, mixed_writer, mixed_writer_of
from minimax.model.amounts import OVERFLOW, Result, show
from minimax.model.game import Game, rules_of
from minimax.model.mixed import MixedPolicy, MixedRules
from minimax.model.outside import Outside
from minimax.model.state import Move
from minimax.solvers.mixed.at_once import AtOncePolicy
from minimax.solvers.mixed.hidden import HiddenPolicy
from minimax.views.limits import MAX_NODES, of_any_size
from minimax.views.look import PLAIN, Style, checked_style
from minimax.views.mixed.shown import Shown
from minimax.views.mixed.tree import build_tree
from minimax.views.tree import Tree

TOO_LARGE = "Use a smaller game."


class Equilibrium(ShownAsPicture):
    """A strategy for each player, against which the other can do no better than ``value``.

    Attributes
    ----------
    game : Game
        The game that it plays.
    value : Fraction | float
        What the first player gains on average; or where the game has costs, what that player pays.
    """

    def __init__(
        self, game: Game, rules: MixedRules, policy: MixedPolicy, outside: Outside
    ) -> None:
        self.game, self._rules, self._policy, self._outside = game, rules, policy, outside
        self.value: Result = policy.value

    def chances(self, seen: Hashable = START, player: int = 1) -> dict[Move, Result]:
        """The chance with which a player makes each move, without those that are never made.

        Parameters
        ----------
        seen
            What ``sees`` gives, and by default the player's first choice, if there is just one. In
            a game without ``sees`` it is the state, and by default the start.
        player
            1 or 2, counted from the start. With `Both`, player 2 is ``theirs`` unless the turn has
            passed. If either may be to move in a state with `Both`, player 1 is taken for ``mine``.

        Raises
        ------
        InputError
            If the player never has to choose on seeing that.
        """
        if whole_number("player", player) not in (1, 1 + self._rules.has_rival):
            kinds = "1 or 2" if self._rules.has_rival else "1 in a game of one player"
            raise InputError(f"player must be {kinds}, not {quoted(player)}.")
        self._outside.require_unchanged()
        if seen is START and not self._rules.sees:
            seen = self._rules.start
        if seen is not START:
            if not isinstance(seen, Hashable) and self._rules.sees:
                raise InputError(f"seen must be what sees gives, a hashable, not {quoted(seen)}.")
            return self._policy.chances_on(seen, player)
        if (opening := self._policy.opening(player)) is None:
            example = next(self._policy.advice(player)).seen
            raise InputError(
                f"Player {player}'s first choice depends on what happens before it. Say what is "
                f"seen, as in chances({quoted(example)}, player={player})."
            )
        return opening

    @of_any_size
    def to_networkx(self, *, depth: int | None = None, max_nodes: int = MAX_NODES) -> Tree:
        """The whole game tree, with chances on its edges, cut after ``depth`` edges if given.

        Raises
        ------
        TooLarge
            If it has more than ``max_nodes`` nodes.
        """
        return build_tree(shown_as(self), depth, whole_number("max_nodes", max_nodes, least=1))

    def draw(
        self,
        path: str | os.PathLike[str],
        *,
        view: MixedView | None = None,
        depth: int | None = None,
        title: str | None = None,
        caption: bool | str = True,
        font: str | None = None,
    ) -> None:
        """Write a file atomically, in the format that its suffix names.

        Parameters
        ----------
        view
            ``table`` says what to do on seeing what, and ``matrix`` shows the start's matrix with
            the chances in its margins. Both are written as .txt, .csv or a picture. ``tree`` is a
            picture, .dot or .efg. By default a game that starts with `Both` gives its matrix, and
            any other its table.
        depth
            How many levels of the tree to show. Without it, a picture is cut to fit.
        title, caption, font
            As for `Strategy.draw`.
        """
        given = given_among(depth=depth, title=title, caption=caption, font=font)
        write = mixed_writer(view, path, given)
        write_whole(path, write(shown_as(self, checked_style(font, title, caption), depth)))

    def picture(
        self,
        view: MixedView | None = None,
        *,
        depth: int | None = None,
        title: str | None = None,
        caption: bool | str = True,
        font: str | None = None,
    ) -> Picture:
        """What `draw` would write, as an object that a notebook shows."""
        write = mixed_writer_of(view, ".svg", given_among(depth=depth))
        return Picture(write(shown_as(self, checked_style(font, title, caption), depth)).decode())

    def _shown(self, style: Style, depth: int | None) -> Shown:
        self._outside.require_unchanged()
        return Shown(self._rules, self._policy, style, depth)

    def __repr__(self) -> str:
        return f"<Equilibrium for {self._rules.title}: {show(self.value)}>"


def shown_as(found: Equilibrium, style: Style = PLAIN, depth: int | None = None) -> Shown:
    return found._shown(style, depth)  # noqa: SLF001 (for the library's own use)


def equilibrium(game: Game, *, exact: bool = True, max_states: int | None = None) -> Equilibrium:
    """Find best play in a game with `Both` or ``sees``, or in any other without cycles or parts.

    The result is confirmed before it is returned: neither player's best response gains anything
    against the other's strategy.

    Parameters
    ----------
    exact
        If false, or if the game has floats, work in floats. The error is then below 1e-9 of the
        largest amount that a play can gain or lose.
    max_states
        How many states may be listed. With ``sees``, a state counts once for each line of play
        that leads to it. By default the limit is 50 million states and moves, or half of the free
        memory.

    Raises
    ------
    RuleError
        If a rule is faulty, a player forgets, states that look alike have different moves, or play
        can come back.
    InputError
        For a game of parts, or one with both ``sees`` and a ``key``.
    TooLarge
        Past a limit.

    Examples
    --------
    Matching pennies:

    >>> from minimax import Both, Next
    >>> def show(state):
    ...     for mine in "HT" if state == "start" else ():
    ...         for theirs in "HT":
    ...             yield Both(mine, theirs), Next("end", cost=1 if mine == theirs else -1)
    >>> found = equilibrium(Game.from_moves("start", show, players=2))
    >>> found.value, found.chances()
    (Fraction(0, 1), {'H': Fraction(1, 2), 'T': Fraction(1, 2)})
    """
    most = None if max_states is None else whole_number("max_states", max_states, 1)
    outside = Outside(rules := MixedRules(rules_of(game)))
    solve = HiddenPolicy if rules.sees else AtOncePolicy
    try:
        with resources.collector_paused(), resources.MemoryWatch().watching("The game", TOO_LARGE):
            policy: MixedPolicy = solve(rules, truth("exact", exact), most)
    except OverflowError:
        raise RuleError(OVERFLOW) from None
    outside.ignore_own_changes()
    return Equilibrium(game, rules, policy, outside)
