"""A game without the moves that turned out to be impossible during play."""

import copy
import dataclasses
import math
from collections.abc import Iterable, Iterator

from minimax.model.forms.base import Form, Listed
from minimax.model.forms.of_moves import MovesForm
from minimax.model.forms.of_split import SplitForm
from minimax.model.guesses import is_search, moves_are_positions
from minimax.model.outcomes import Next
from minimax.model.rules import Rules
from minimax.model.secrets.form import TestsForm
from minimax.model.split import LineSearch, Split, line_search_of
from minimax.model.state import AnyState, Move, State
from minimax.splits.lives import Lives
from minimax.splits.wrapper import Without, Wrapper


def skipping(rules: Rules, skipped: frozenset[Move]) -> Rules:
    """The game without the ``skipped`` moves.

    Where only skipped moves are left, a search ends with a range of possible secrets. In any other
    game, the player is left with no move.
    """
    if not skipped:
        return rules
    form = rules.form
    if isinstance(form, SplitForm):
        return rules.replace(split=_skipping_split(form.split, skipped, ends_on_range(rules)))
    without = form.without(skipped) if isinstance(form, TestsForm) else _Forbidding(form, skipped)
    return rules.with_form(without)


def not_forcing(rules: Rules, skipped: frozenset[Move]) -> Rules:
    """The whole game, except that an opening test which was skipped is forced no longer."""
    first = rules.form.first if isinstance(rules.form, TestsForm) else None
    return rules.replace(first=None) if first is not None and first in skipped else rules


def ends_on_range(rules: Rules) -> bool:
    """Whether the game is a search, including one whose probes may have to be retried."""
    return (
        rules.form.has_tests
        or is_search(rules)
        or (rules.has_retries and moves_are_positions(rules))
    )


class _Forbidding(MovesForm):
    def __init__(self, whole: Form, skipped: frozenset[Move]) -> None:
        self._whole, self._skipped = whole, skipped
        super().__init__(whole.start, self._with_skips, 1 + whole.has_rival, whole.describe)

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
