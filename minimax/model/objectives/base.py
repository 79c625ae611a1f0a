"""The base class of objectives. Members with a leading underscore are only for ``model``."""

import copy
from collections.abc import Collection, Mapping
from enum import Enum, auto
from typing import TYPE_CHECKING, ClassVar, Self

from minimax.errors import RuleError, quoted
from minimax.model.amounts import Number, Result, checked
from minimax.model.signatures import by_position
from minimax.model.state import Answer, AnyState, Branch, Move

if TYPE_CHECKING:
    from minimax.model.definition import Definition


class Picker(Enum):
    """Who picks the answer to a move."""

    ADVERSARY = auto()
    PRIOR = auto()  # a secret was drawn at the start, and the answers tell the truth about it
    DICE = auto()
    NOBODY = auto()  # the answers are parts, which all stay in play
    OBJECTIVE = auto()  # a user's own objective, which may combine the answers in any way


class Objective:
    """What a move is worth, given its answers. A subclass writes ``worth``.

    Examples
    --------
    >>> import games, minimax
    >>> class Halfway(Objective):
    ...     def worth(self, state, move, totals):
    ...         return (max(totals.values()) + min(totals.values())) / 2
    >>> minimax.solve(games.guess(n=3).replace(objective=Halfway())).value
    1.0
    """

    _name: ClassVar[str]  # the objective's name in stored trees and journals
    _picker: ClassVar[Picker]

    @by_position
    def worth(self, state: AnyState, move: Move, totals: Mapping[Answer, Result]) -> Result:
        """A move's worth, from each answer's total: its cost plus the value that follows.

        This method must be pure. It is never called for a move that may lead to a lost state.
        """
        raise NotImplementedError(f"{type(self).__name__} must define worth(state, move, totals)")

    def __str__(self) -> str:
        name: str = vars(_author_of(self)).get("_name", type(self).__name__)
        return name

    def _bound(self, game: "Definition") -> Self:
        """This objective, bound to one game. Raises `RuleError` if the game doesn't suit it."""
        return self

    def _with(self, **attributes: object) -> Self:
        twin = copy.copy(self)
        vars(twin).update(attributes)
        return twin

    def _check_answers(self, state: AnyState, branches: Collection[Branch]) -> None:
        """Raise if a move's answers don't suit the objective."""

    def _checked_final(self, given: object) -> Number:
        return checked(given, "final")

    def _final(self, amount: Number) -> Number:
        """The value of a state that is over, from what is paid there."""
        return amount

    def _weight(self, state: AnyState, move: Move, answer: Answer, given: Number) -> Number:
        """An answer's weight. ``given`` is the weight that its outcome states, 1 by default."""
        if given != 1:
            raise RuleError(
                f"an outcome has the weight {quoted(given)}, which needs objective=Chance()."
            )
        return 1

    def _chances(
        self, state: AnyState, move: Move, branches: Collection[Branch]
    ) -> Mapping[Answer, Number]:
        """Each answer's probability, where chance picks it."""
        return {}


def picker_of(objective: Objective) -> Picker:
    picker: Picker = vars(_author_of(objective)).get("_picker", Picker.OBJECTIVE)
    return picker


def _author_of(objective: Objective) -> type[Objective]:
    """The class that defines this objective's ``worth``.

    A subclass that overrides ``worth`` counts as a new objective, so it inherits neither the name
    nor the picker of its base.
    """
    return next(base for base in type(objective).__mro__ if "worth" in vars(base))
