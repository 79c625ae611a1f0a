"""A limit on how often an answer may be heard."""

import dataclasses
from collections.abc import Iterable
from typing import Any

from minimax.errors import RuleError, did_you_mean, quoted, whole_number
from minimax.model.outcomes import Next, is_parts
from minimax.model.signatures import by_position
from minimax.model.split import LineSearch, Split, line_search_of, named_answers
from minimax.model.state import Answer, Move, State
from minimax.splits.wrapper import Wrapper


class Lives(Wrapper):
    """Another split, in which some answers cost a life.

    A state's ``extra`` is ``(lives, inner_extra)``. With no lives left there are no moves, so the
    state is lost unless the game is already over.

    Parameters
    ----------
    split
        The rule to play by.
    lives
        How many lives there are at the start.
    lose_on
        The answer, or the answers, that cost a life.

    Examples
    --------
    >>> from minimax import Threshold
    >>> two_eggs = Lives(Threshold(), 2, lose_on="bad")
    >>> two_eggs.answers(two_eggs.start(1, 101), 14)
    {'bad': State(1, 14, (1, None)), 'good': State(15, 101, (2, None))}
    """

    def __init__(self, split: Split, lives: int, lose_on: Answer | Iterable[Answer]) -> None:
        if not isinstance(split, Split):
            raise RuleError(f"Lives wraps a Split, such as Threshold(), not {quoted(split)}.")
        super().__init__(split)
        self.lives = whole_number("lives", lives, least=0)
        is_one = isinstance(lose_on, str) or not isinstance(lose_on, Iterable)
        self.lose_on = frozenset([lose_on] if is_one else lose_on)
        for answer in self.lose_on:
            if split.answer_names and answer not in split.answer_names:
                hint = did_you_mean(answer, split.answer_names)
                raise RuleError(
                    f"lose_on names an answer {quoted(answer)} that never occurs. {hint}"
                )

    @by_position
    def start(self, lo: int, hi: int) -> State:
        return _wrap(self.split.start(lo, hi), self.lives)

    @by_position
    def answers(self, state: State, move: Move) -> dict[Answer, Any]:
        inner, lives = unwrap(state)
        return {
            answer: _wrap_outcome(after, lives - (answer in self.lose_on))
            for answer, after in named_answers(self.split.answers(inner, move)).items()
        }

    @by_position
    def moves(self, state: State) -> Iterable[Move]:
        inner, lives = unwrap(state)
        return self.split.moves(inner) if lives > 0 else ()

    @by_position
    def describe(self, state: State) -> str | None:
        inner, lives = unwrap(state)
        if self.is_over(state):
            return self.split.describe(inner)
        notes = (f"{lives} {'life' if lives == 1 else 'lives'} left", self.split.describe(inner))
        return ", ".join(filter(None, notes))

    def _inner(self, state: State) -> State:
        return unwrap(state)[0]

    def _line_search(self) -> LineSearch | None:
        inner = line_search_of(self.split)
        if inner is None or inner.lives is not None:
            return None
        return dataclasses.replace(inner, lives=self.lives, lose_on=self.lose_on)


def unwrap(state: State) -> tuple[State, int]:
    """The inner split's state, and the lives left."""
    if type(state.extra) is not tuple or len(state.extra) != 2:
        raise RuleError("under Lives a state is State(lo, hi, (lives, inner_extra)).")
    lives, extra = state.extra
    return State(state.lo, state.hi, extra), lives


def _wrap(inner: State, lives: int) -> State:
    return State(inner.lo, inner.hi, (lives, inner.extra))


def _wrap_outcome(after: Any, lives: int) -> Any:
    if is_parts(after):
        raise RuleError("under Lives each part must be an answer of its own, and not in Parts.")
    if type(after) is not Next:
        return _wrap(after, lives)
    return Next(_wrap(after.state, lives), cost=after.cost, weight=after.weight, again=after.again)
