"""A limit on how often an answer may be heard."""

import dataclasses
from collections.abc import Hashable, Iterable

from minimax.errors import RuleError, did_you_mean, whole_number
from minimax.model.key import has_key
from minimax.model.split import Shape, Split, by_name, shape_of
from minimax.model.state import Move, State
from minimax.rules.wrapper import Wrapper


class Lives(Wrapper):
    """Another split, in which some answers cost a life.

    A state's ``extra`` is ``(lives, inner_extra)``. With no lives there are no moves, but a
    finished state stands.

    Parameters
    ----------
    split
        The rule to play by.
    lives
        How many there are at the start.
    lose_on
        The answer, or the answers, that cost one.

    Examples
    --------
    >>> from minimax import Threshold
    >>> two_eggs = Lives(Threshold(), 2, lose_on="bad")
    >>> two_eggs.answers(two_eggs.start(1, 101), 14)
    {'bad': State(1, 14, (1, None)), 'good': State(15, 101, (2, None))}
    """

    def __init__(self, split: Split, lives: int, lose_on: str | Iterable[str]) -> None:
        if not isinstance(split, Split):
            raise RuleError(f"Lives wraps a Split, such as Threshold(), not {split!r}.")
        super().__init__(split)
        self.lives = whole_number("lives", lives, least=0)
        self.lose_on = frozenset([lose_on] if isinstance(lose_on, str) else lose_on)
        for answer in self.lose_on:
            if split.answer_names and answer not in split.answer_names:
                hint = did_you_mean(answer, split.answer_names)
                raise RuleError(f"lose_on names an answer {answer!r} that never occurs. {hint}")

    def start(self, lo: int, hi: int) -> State:
        return _wrap(self.split.start(lo, hi), self.lives)

    def answers(self, state: State, move: Move) -> dict[str, State]:
        inner, lives = unwrap(state)
        return {
            answer: _wrap(after, lives - (answer in self.lose_on))
            for answer, after in by_name(self.split.answers(inner, move)).items()
        }

    def moves(self, state: State) -> Iterable[Move]:
        inner, lives = unwrap(state)
        return self.split.moves(inner) if lives > 0 else ()

    def describe(self, state: State) -> str | None:
        inner, lives = unwrap(state)
        if self.is_over(state):
            return self.split.describe(inner)
        notes = (f"{lives} {'life' if lives == 1 else 'lives'} left", self.split.describe(inner))
        return ", ".join(filter(None, notes))

    def key(self, state: State) -> Hashable:
        inner, lives = unwrap(state)
        return self.split.key(inner), lives

    def _trusts_key(self) -> bool:
        return type(self).key is not Lives.key or has_key(self.split)

    def _inner(self, state: State) -> State:
        return unwrap(state)[0]

    def _shape(self) -> Shape | None:
        inner = shape_of(self.split)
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
