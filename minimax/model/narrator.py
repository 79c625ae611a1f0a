"""States, moves and outcomes in the game's own words, wherever people read them."""

import itertools
from functools import cached_property

from minimax.errors import RuleError
from minimax.model.game import has_interval, start_state
from minimax.model.labels import name_move
from minimax.model.referee import Referee, ask
from minimax.model.split import Split, shape_of
from minimax.model.state import Move, State, is_position

GAME_OVER = "game over"
MOVES_SAMPLED = 20


class Narrator:
    def __init__(self, referee: Referee) -> None:
        self._referee, self._names, self._split = referee, referee.names, referee.game.split
        self._has_interval = has_interval(referee.game)
        self._has_own_words = type(self._split).describe is not Split.describe
        # Whether the ends of an interval, as numbers, are all that there is to say of it.
        is_plain = self._names.labels is None and not referee.has_rival
        self.has_plain_spans = self._has_interval and is_plain

    def span(self, state: State) -> str:
        """The interval; nothing if there is none, or two players' rules describe it better."""
        is_described = self._referee.has_rival and self._has_own_words and self.note(state)
        is_shown = self._has_interval and state.lo <= state.hi and not is_described
        return self._names.span(state) if is_shown else ""

    def note(self, state: State) -> str:
        return _text(ask(self._split.describe, state))

    def state(self, state: State) -> str:
        return ", ".join(filter(None, (self.span(state), self.note(state))))

    def move(self, state: State, move: Move) -> str:
        return _text(ask(self._split.describe_move, state, move)) or self.label(move)

    def label(self, move: Move) -> str:
        is_labelled = self._names.labels is not None and self.moves_are_positions
        return name_move(move, self._names.position if is_labelled else str)

    def outcome(self, state: State) -> tuple[str, str]:
        """A finished state's name, and what more there is to say of it."""
        if words := _text(ask(self._split.describe_outcome, state)):
            return words, ""
        game, is_one = self._referee.game, state.lo == state.hi and self._has_interval
        # A user's words for a state may assume that it holds a position.
        is_told = state.lo <= state.hi and (self._has_own_words or not is_one)
        try:
            note = self.note(state) if is_told else ""
        except RuleError:  # they may assume that play goes on, too
            note = ""
        if self._referee.has_rival:
            return GAME_OVER, note
        if not self._has_interval or (note and not is_one and state[:2] == (game.lo, game.hi)):
            return note or GAME_OVER, ""
        return self._names.outcome(state), note

    @cached_property
    def moves_are_positions(self) -> bool:
        """A number that narrows an interval in which it doesn't lie is a count."""
        referee, game = self._referee, self._referee.game
        if shape_of(self._split):
            return True
        slack = 0 if referee.has_rival else 1  # a cut may be named by the position before it
        for lo in range(game.hi, max(game.lo, game.hi - 3), -1):
            try:
                state = start_state(self._split, lo, game.hi)
                moves = () if referee.is_declared_over(state) else referee.moves(state)
                for move in itertools.islice(moves, MOVES_SAMPLED):
                    numbers = filter(is_position, move if type(move) is tuple else [move])
                    if any(not lo - slack <= k <= game.hi + slack for k in numbers):
                        choice = referee.choice(state, move)
                        if choice and any(b.after[:2] != state[:2] for b in choice.branches):
                            return False
            except RuleError:  # play may never reach that state
                continue
        return self._has_interval

    @cached_property
    def is_search(self) -> bool:
        """Whether answers are clues to a secret position, as far as the first moves show."""
        referee, start = self._referee, self._referee.game.start
        if shape_of(self._split) or referee.is_over(start):
            return self._has_interval and not referee.has_rival
        if not self._has_interval or referee.has_rival or referee.solves_retries:
            return False
        choices = list(itertools.islice(referee.choices(start), MOVES_SAMPLED))
        parts = (sorted(branch.after[:2] for branch in choice.branches) for choice in choices)
        overlaps = any(b[0] <= a[1] for ends in parts for a, b in itertools.pairwise(ends))
        return not overlaps and any(len(choice.branches) > 1 for choice in choices)


def _text(words: object) -> str:
    return "" if words is None else str(words)
