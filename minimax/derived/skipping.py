"""A game without the moves that turned out to be impossible during play."""

import copy
import dataclasses
import math
from collections.abc import Iterable, Iterator

from minimax.model.forms import Listed, MovesForm
from minimax.model.game import Game, game_of_tests, kind_of, with_form
from minimax.model.guesses import is_search, moves_are_positions
from minimax.model.outcomes import Next
from minimax.model.referee import Referee
from minimax.model.secrets.rules import TestsForm
from minimax.model.split import LineSearch, Split, line_search_of
from minimax.model.state import AnyState, Move, State
from minimax.splits.lives import Lives
from minimax.splits.wrapper import Without, Wrapper


def skipping(game: Game, skipped: frozenset[Move]) -> Game:
    """``game`` without the ``skipped`` moves.

    Where only skipped moves are left, a search ends with a range of possible secrets. In any other
    game, the player is left with no move.
    """
    if not skipped:
        return game
    if isinstance(form := Referee(game).form, TestsForm):
        return game_of_tests(form.without(skipped), game.name)
    if not kind_of(game).has_ends:
        return with_form(game, _Forbidding(game, skipped), game.start)
    return game.replace(split=_skipping_split(game.split, skipped, ends_on_range(game)))


def ends_on_range(game: Game) -> bool:
    """Whether the game is a search, including one whose probes may have to be retried."""
    return (
        kind_of(game).has_tests
        or is_search(game)
        or (kind_of(game).has_retries and moves_are_positions(game))
    )


class _Forbidding(MovesForm):
    def __init__(self, game: Game, skipped: frozenset[Move]) -> None:
        self._whole, self._skipped = Referee(game).form, skipped
        super().__init__(self._with_skips, self._whole.describe)

    def _with_skips(self, state: AnyState) -> Iterator[Listed]:
        for move, outcome in self._whole.listed(state):
            yield move, Next(state, cost=math.inf) if move in self._skipped else outcome


class Skipping(Wrapper):
    """``split`` without some moves."""

    def __init__(self, split: Split, skipped: frozenset[Move], may_end: bool = True) -> None:
        super().__init__(split)
        self.skipped, self.may_end = skipped, may_end

    def moves(self, state: State) -> Iterable[Move]:
        return Without(self.split.moves(state), self.skipped)

    def is_over(self, state: State) -> bool:
        if self.split.is_over(state):
            return True
        if not self.may_end:
            return False
        had_moves = False
        for move in self.split.moves(state):
            if move not in self.skipped:
                return False
            had_moves = True
        return had_moves

    def _line_search(self) -> LineSearch | None:
        inner = line_search_of(self.split)
        return inner and dataclasses.replace(inner, untestable=inner.untestable | self.skipped)


def _skipping_split(split: Split, skipped: frozenset[Move], may_end: bool) -> Split:
    if isinstance(split, Lives) and type(split).moves is Lives.moves:
        # Wrap the inner split, so that a range of skipped positions ends the search even when no
        # life is left.
        split = copy.copy(split)
        split.split = _skipping_split(split.split, skipped, may_end)
        return split
    return Skipping(split, skipped, may_end)
