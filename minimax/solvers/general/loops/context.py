"""What the quick loops share: the user's rules with no wrapping, and the table of values."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any, TypeAlias

from minimax.model.amounts import checked
from minimax.model.forms.base import MovesRule
from minimax.model.outcomes import Parts
from minimax.model.price import constant_cost
from minimax.model.rules import Rules
from minimax.model.state import AnyState
from minimax.solvers.general.loops.work import Settle

Loop: TypeAlias = Callable[["Context"], Settle]

INFINITY = float("inf")
# A sum that overflowed would look like a lost state, so the loops bail out above this size.
LARGEST_FLOAT = 1e280


class Unusual(Exception):
    """Raised by a loop to bail out of a case that it doesn't handle."""


class Context:
    """The user's rules and the table of values, in the form that the loops use.

    While a state is being solved, its entry in ``values`` is a list, which can't be mistaken for a
    value. The list is the ``mark`` that the parent state made. So a single look-up,
    ``values.setdefault(name, mark)``, tells whether a state is known (a value), is new (this
    ``mark``), or lies on the path that led here (another list).
    """

    def __init__(
        self, rules: Rules, values: dict[Any, Any], uses_key: bool, listed: MovesRule
    ) -> None:
        self.rules, self.values = rules, values
        self.key = _of_states_only(rules.key_rule) if uses_key else None
        self.cost_of: Callable[..., Any] = rules.cost
        usual = constant_cost(self.cost_of)
        self.usual_cost: Any = None if usual is None else amount(usual)
        self.listed = listed
        self.final = _final(rules)


def amount(given: Any) -> Any:
    """Return ``given`` as infinity or a number that ``+`` adds as the general recurrence does.

    Bail out if there is no such number.
    """
    if type(given) is float and -LARGEST_FLOAT < given < LARGEST_FLOAT:
        return given
    number = checked(given, "")
    if type(number) in (int, Fraction) or number == INFINITY:
        return number
    if type(number) is float and abs(number) < LARGEST_FLOAT:
        return number
    raise Unusual  # a Decimal, whose sums Python would round


def _of_states_only(key: Any) -> Callable[[AnyState], Any]:
    """Wrap a key so that it raises on an outcome that is not a state.

    A loop normally detects such an outcome when the table look-up fails, which a key would hide.
    """

    def key_of(state: AnyState) -> Any:
        hash(state)
        if type(state) is Parts:
            raise Unusual
        return key(state)

    return key_of


def _final(rules: Rules) -> Callable[[AnyState], Any]:
    rule: Any = rules.final

    def by_rules_of_play(state: AnyState) -> Any:
        value = rules.final_value(state)
        return value if value == rules.lost else amount(value)

    if not callable(rule):
        value = by_rules_of_play(None)
        return lambda state: value
    if type(rules.zero) is not int:
        return by_rules_of_play
    least, most = rules.value_range or (-INFINITY, INFINITY)

    def as_given(state: AnyState) -> Any:
        value = rule(state)
        return value if type(value) is int and least <= value <= most else by_rules_of_play(state)

    return as_given
