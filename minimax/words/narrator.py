"""Describes states, moves and outcomes for people, in the game's own words where it has them."""

from collections.abc import Iterable, Sequence
from typing import TypeAlias

from minimax.errors import RuleError, did_you_mean, quoted, with_all_digits
from minimax.model import guesses
from minimax.model.labels import name_move, text_of
from minimax.model.own_words import COLOURS
from minimax.model.rules import Rules, ask
from minimax.model.split import Split
from minimax.model.state import Answer, AnyState, Move

Tiles: TypeAlias = tuple[tuple[str, str], ...]  # each a text and a colour

GAME_OVER = "game over"


class Narrator:
    def __init__(self, rules: Rules) -> None:
        self._rules, self._names, self._form = rules, rules.form.names, rules.form
        self._words, is_split = rules.words, rules.form.has_split
        self._has_own_words = (
            not is_split or type(rules.split_form.split).describe is not Split.describe
        )

    @property
    def moves_are_positions(self) -> bool:
        return guesses.moves_are_positions(self._rules)

    @property
    def is_search(self) -> bool:
        return guesses.is_search(self._rules)

    def span(self, state: AnyState) -> str:
        """The text for a state's interval.

        It is empty if there is no interval, or if a split for two players has its own description.
        """
        if not self._rules.form.has_interval or state.lo > state.hi:
            return ""
        is_described = self._rules.has_rival and self._has_own_words and self.note(state)
        return "" if is_described else self._names.span(state)

    def note(self, state: AnyState) -> str:
        return _text(ask(self._form.describe, state))

    def state(self, state: AnyState) -> str:
        span, note = self.span(state), self.note(state)
        return ("\n" if "\n" in note else ", ").join(filter(None, (span, note)))

    def move(self, state: AnyState, move: Move) -> str:
        return _text(ask(self._form.describe_move, state, move)) or self.label(move)

    def label(self, move: Move) -> str:
        is_labelled = self._names.labels is not None and self.moves_are_positions
        return name_move(move, self._names.position if is_labelled else text_of, text_of)

    def outcome(self, state: AnyState) -> tuple[str, str]:
        """A finished state's name, and an extra note on it, which may be empty."""
        if words := _text(ask(self._form.describe_outcome, state)):
            return words, self._form.note_on_outcome(state)
        note = self._last_note(state)
        if self._rules.has_rival or "\n" in note:
            return GAME_OVER, note
        if not self._rules.form.has_interval:
            return note or GAME_OVER, ""
        is_whole = state.lo < state.hi and state[:2] == (
            self._rules.split_form.lo,
            self._rules.split_form.hi,
        )
        return (note, "") if note and is_whole else (self._names.outcome(state), note)

    def answer(self, state: AnyState, move: Move, answer: Answer) -> str:
        own = self._words.answer
        return (own and _text(ask(lambda *_: own(move, answer), state, move))) or text_of(answer)

    def tiles(self, state: AnyState, move: Move, answer: Answer) -> Tiles:
        """The coloured tiles that show an answer, if the game has any."""
        own = self._words.tiles
        return ask(lambda *_: _checked_tiles(own(move, answer)), state, move) if own else ()

    def sides(self, state: AnyState, player: int, names: Sequence[str]) -> list[str]:
        """What each player has, the first player first; or nothing, if the game doesn't say."""
        if not (self._words.sides and self._rules.has_rival):
            return []
        own = self._words.sides
        sides = ask(lambda state: _checked_sides(own(state)), state)
        pairs = zip(names, sides[:: 1 if player == 1 else -1], strict=True)
        return [f"{name}: {side}" for name, side in pairs]

    def _last_note(self, state: AnyState) -> str:
        if not self._rules.form.has_split:
            return self.note(state)
        # A split's `describe` may assume a non-empty interval and an unfinished game, so it is not
        # called on an empty interval, and its errors are ignored.
        is_one = state.lo == state.hi and self._rules.form.has_interval
        if state.lo > state.hi or (is_one and not self._has_own_words):
            return ""
        try:
            return self.note(state)
        except RuleError:
            return ""


@with_all_digits
def _text(words: object) -> str:
    return "" if words is None else str(words)


def _checked_tiles(given: Iterable[tuple[str, str]]) -> Tiles:
    tiles = tuple((_text(text), colour) for text, colour in given)
    for _, colour in tiles:
        if colour not in COLOURS:
            raise RuleError(f"a tile can't be {quoted(colour)}. {did_you_mean(colour, COLOURS)}")
    return tiles


def _checked_sides(given: Sequence[object]) -> list[str]:
    if not (isinstance(given, tuple | list) and len(given) == 2):
        raise RuleError(f"sides must give two texts, not {quoted(given)}.")
    return list(map(_text, given))
