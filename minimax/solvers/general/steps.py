"""Steps of the recurrence that pause for values that are not yet known, as a ``Stack`` needs."""

from collections.abc import Callable, Generator, Iterable
from operator import attrgetter
from typing import Any, TypeAlias

from minimax.model.amounts import Number, is_infinite
from minimax.model.forms.base import Listed, MovesRule
from minimax.model.rules import Rules
from minimax.model.state import AnyState, Branch, Choice

Known: TypeAlias = Callable[[Any], Number | None]
PlaceOf: TypeAlias = Callable[[Branch], Any]  # gives the table key of a branch's value

NEXT_STATE: PlaceOf = attrgetter("after")


def settle_worth(
    rules: Rules, state: AnyState, choice: Choice, known: Known, place_of: PlaceOf = NEXT_STATE
) -> Generator[Any, None, Number | None]:
    """A move's worth, or None if it can lose."""
    for branch in choice.branches:
        if not rules.is_retry(state, branch.after):
            while (rest := known(place := place_of(branch))) is None:
                yield place
            if is_infinite(rest):
                return None
    return rules.worth_from(state, choice, lambda branch: known(place_of(branch)))


def settle_value(
    rules: Rules,
    state: AnyState,
    listed: Iterable[Listed],
    known: Known,
    place_of: PlaceOf = NEXT_STATE,
) -> Generator[Any, None, Number]:
    """The value of a state in which the ``listed`` moves may be made."""
    worths: list[Listed] = []
    for move, outcome in listed:
        choice = rules.choice_from(state, move, outcome)
        worth = choice and (yield from settle_worth(rules, state, choice, known, place_of))
        worths.append((move, worth))
        if worth is not None and worth == rules.top:
            break
    return rules.or_lost(rules.best_of(state, worths, _as_listed))


def settle_state(
    rules: Rules, state: AnyState, listed: MovesRule, known: Known
) -> Generator[AnyState, None, Number]:
    """The value of any state. ``listed`` is asked for its moves only if the game goes on."""
    if rules.is_declared_over(state):
        return rules.final_value(state)
    return (yield from settle_value(rules, state, listed(state), known))


def _as_listed(state: AnyState, move: object, worth: Number | None, best: object) -> Number | None:
    return worth
