"""What a game calls its secrets, its players and its answers."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias, get_args

from minimax.errors import RuleError, quoted
from minimax.model.per_position import takes

Colour: TypeAlias = Literal["green", "yellow", "red", "blue", "grey", "black", "white"]
COLOURS = get_args(Colour)


@dataclass(frozen=True, kw_only=True)
class Words:
    """A game's own words, for the explorer and the view ``steps``. They change no value.

    Parameters
    ----------
    secret
        What a search finds, such as ``"fault"``.
    players
        The names of the player who moves first, and of the other.
    sides
        A function of the state that gives two texts: what the player to move has, and what the
        other has. Each is shown beside its player's name, in place of ``describe``.
    answer
        A function ``answer(move, answer)`` that puts an answer into words.
    tiles
        A function ``tiles(move, answer)`` that gives (text, colour) pairs for the answer's button.
        The colours are green, yellow, red, blue, grey, black and white.
    legend
        A sentence or two on how to read the moves and answers.

    Examples
    --------
    >>> Words(players=("white", "black")).players
    ('white', 'black')
    """

    secret: str | None = None
    players: tuple[str, str] | None = None
    sides: Callable[[Any], Sequence[object]] | None = None
    answer: Callable[[Any, Any], object] | None = None
    tiles: Callable[[Any, Any], Iterable[tuple[str, str]]] | None = None
    legend: str | None = None

    def __post_init__(self) -> None:
        for name, text in ("secret", self.secret), ("legend", self.legend):
            if not isinstance(text, str | None):
                raise RuleError(f"{name} must be text, not {quoted(text)}.")
        if self.players is not None and not _are_two_names(self.players):
            raise RuleError(f"players must be two different names, not {quoted(self.players)}.")
        if self.sides is not None and not (callable(self.sides) and takes(self.sides, 1)):
            raise RuleError("sides must be a function of one argument, the state.")
        for name, rule in ("answer", self.answer), ("tiles", self.tiles):
            if rule is not None and not (callable(rule) and takes(rule, 2)):
                raise RuleError(f"{name} must be a function: {name}(move, answer).")


def checked_words(given: object) -> Words:
    if not isinstance(given, Words | None):
        raise RuleError(f"words must be Words, such as Words(secret='fault'), not {quoted(given)}.")
    return given or Words()


def _are_two_names(names: object) -> bool:
    is_pair = isinstance(names, tuple | list) and len(names) == 2 and names[0] != names[1]
    return is_pair and all(isinstance(name, str) and name for name in names)  # type: ignore[attr-defined]
