"""What users may give as a strategy's rule, made into a function from a state to a move."""

from collections.abc import Container, Iterable
from typing import Any

from minimax.errors import InputError, RuleError, nearest_name, quoted
from minimax.model.arguments import in_order, is_ordered
from minimax.model.policy import Rule
from minimax.model.rules import Rules
from minimax.model.secrets.form import TestsForm
from minimax.model.state import AnyState, Move, State


def as_rule(rules: Rules, given: Any) -> Rule:
    if callable(given):
        rule: Rule = given
        return rule
    # A pandas Series has items, but a column of tests is numbered by rows, which are no states.
    is_column = (
        rules.form.has_tests and getattr(getattr(given, "index", None), "dtype", "") == "int64"
    )
    if hasattr(given, "items") and not is_column:
        return _LookedUp(rules, given.items())
    if isinstance(rules.form, TestsForm) and is_ordered(given):
        return _InOrder(rules, rules.form, in_order(iter(given), "test"))
    kinds = "a function or a mapping from states to moves"
    kinds += ", or a list of tests" if rules.form.has_tests else ""
    raise InputError(f"A strategy's rule is {kinds}, not {quoted(given)}.")


class _LookedUp:
    def __init__(self, rules: Rules, moves: Iterable[tuple[Any, Move]]) -> None:
        self._form, self._moves = rules.form, dict[AnyState, Move]()
        for given, move in moves:
            is_pair = self._form.has_split and type(given) is tuple and len(given) in (2, 3)
            state = rules.checked_state(State(*given) if is_pair else given)
            if self._moves.setdefault(state, move) != move:
                raise InputError(f"The strategy has two moves for the state {quoted(state)}.")

    def __call__(self, state: AnyState) -> Move:
        if state not in self._moves and self._form.has_tests:
            state = frozenset(state)  # a plain set serves for every past
        if state not in self._moves:
            raise RuleError("play gets here, but the strategy has no move for this state.")
        return self._moves[state]


class _InOrder:
    """The first test of a list that may be made, and can tell something."""

    def __init__(self, rules: Rules, form: TestsForm, tests: Iterable[Move]) -> None:
        self._rules, self._form, self._tests = rules, form, list(tests)
        for test in self._tests:
            if not _is_among(test, form.test_numbers):
                raise InputError(f"{quoted(test)} is not a test.{nearest_name(test, form.tests)}")

    def __call__(self, state: AnyState) -> Move:
        tests = [self._form.first] if self._form.is_opening(state) else self._tests
        for choice in self._rules.choices(state, tests):
            return choice.move
        if not any(self._rules.choices(state)):  # the game's own limits leave no test
            return self._form.tests[0]
        raise RuleError("no test of the list can tell these apart. Add one that does.")


def _is_among(test: object, tests: Container[Move]) -> bool:
    try:
        return test in tests
    except TypeError:  # it is unhashable
        return False
