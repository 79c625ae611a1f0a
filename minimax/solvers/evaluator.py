"""The one evaluator: the recurrence in plain Python, depth first and without recursion."""

from collections.abc import Generator, Iterator
from typing import Any, Protocol

from minimax.model.amounts import Number, is_infinite
from minimax.model.forms.base import Listed, MovesRule
from minimax.model.rules import Rules
from minimax.model.state import AnyState, Choice


class Values(Protocol):
    def get(self, state: AnyState, /) -> Number | None: ...

    def __setitem__(self, state: AnyState, value: Number, /) -> None: ...


class Evaluator:
    """Its generators yield each state whose value they wait for, so a `Stack` can run them.

    ``listed`` gives the moves that count, by default all. With ``takes_first``, the first of them
    that doesn't lose is taken, and the rest are not read.
    """

    def __init__(
        self,
        rules: Rules,
        values: Values,
        listed: MovesRule | None = None,
        takes_first: bool = False,
    ) -> None:
        self._rules, self._values, self._takes_first = rules, values, takes_first
        self._listed = listed or rules.listed

    def settle(self, state: AnyState) -> Iterator[AnyState]:
        """Find a state's value, and store it."""
        self._values[state] = yield from self.value(state)

    def value(self, state: AnyState) -> Generator[AnyState, None, Number]:
        rules = self._rules
        if rules.is_declared_over(state):
            return rules.final_value(state)
        worths: list[Listed] = []
        for move, outcome in self._listed(state):
            choice = rules.choice_from(state, move, outcome)
            worth = choice and (yield from self._worth(state, choice))
            worths.append((move, worth))
            if worth is not None and (self._takes_first or worth == rules.top):
                break
        return rules.or_lost(rules.best_of(state, worths, _as_listed))

    def _worth(self, state: AnyState, choice: Choice) -> Generator[AnyState, None, Number | None]:
        """A move's worth, or None if it can lose."""
        known = self._values.get
        for branch in choice.branches:
            if not self._rules.is_retry(state, branch.after):
                while (rest := known(branch.after)) is None:
                    yield branch.after
                if is_infinite(rest):
                    return None
        return self._rules.worth_from(state, choice, lambda branch: known(branch.after))


def _as_listed(state: AnyState, move: object, worth: Any, best: object) -> Any:
    return worth
