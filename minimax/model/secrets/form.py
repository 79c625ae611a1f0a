"""The form of ``Game.from_tests``."""

import math
from collections.abc import (
    Callable,
    Container,
    Hashable,
    Iterable,
    Iterator,
    Mapping,
    Sequence,
    Set,
    Sized,
)
from functools import cached_property
from typing import Any, Self

from minimax.errors import (
    InputError,
    RuleError,
    describe_failure,
    nearest_name,
    quoted,
    truth,
    whole_number,
)
from minimax.model.amounts import Number, is_infinite
from minimax.model.forms.base import Form, Listed, MovesRule
from minimax.model.labels import natural_order
from minimax.model.matching import folded
from minimax.model.per_position import takes
from minimax.model.price import price_of_moves
from minimax.model.secrets import wording
from minimax.model.secrets.answers import AnswerTable, tabulate, with_hits_apart
from minimax.model.secrets.arguments import amounts_for, goals_for, names_in, weights_for
from minimax.model.secrets.lookalikes import Lookalikes
from minimax.model.secrets.objective import cost_rule, objective_of
from minimax.model.secrets.states import Found, Heard, SecretsLeft, past_of, with_past
from minimax.model.state import Answer, Branch, Move
from minimax.model.terms import Terms


class TestsForm(Form):
    """The rules of a game from tests. Each list is in the order of the secrets or of the tests."""

    start: frozenset[Any]
    has_tests = True
    term_names = ("name", "words")

    def __init__(self, given: Mapping[str, Any], table: AnswerTable | None = None) -> None:
        self.secrets = names_in(given["secrets"], "secret")
        self.tests = names_in(given["tests"], "test")
        if not self.secrets:
            raise InputError("A game from tests needs at least one secret.")
        self.secret_numbers = {secret: number for number, secret in enumerate(self.secrets)}
        self.test_numbers = {test: number for number, test in enumerate(self.tests)}
        self.start = frozenset(self.secrets)
        self.costs = amounts_for(given["costs"], self.tests, "cost", "test")
        self.possible_tests = [k for k, cost in enumerate(self.costs) if not is_infinite(cost)]
        self.is_timed = getattr(given["costs"], "is_timed", False)
        self.weights = weights_for(given["prior"], self.secrets)
        self.goals = goals_for(given["goal"], self.secrets)
        self.goal_of: Sequence[Hashable] = self.goals or range(len(self.secrets))
        self.must_guess = truth("must_guess", given["must_guess"])
        self.own_tests = self._own_tests() if self.must_guess else []  # by secret
        most = given["at_most"]
        self.at_most = None if most is None else whole_number("at_most", most, 0)
        self.allowed: Callable[[Move, Move, Answer], object] | None = given["allowed"]
        if self.allowed is not None and not (callable(self.allowed) and takes(self.allowed, 3)):
            raise RuleError("allowed must be a function: allowed(test, earlier, answer).")
        names = None if given["answer_names"] is None else tuple(given["answer_names"])
        self.table = table or tabulate(self.secrets, self.tests, given["answer"], names)
        if self.must_guess and not table:
            self.table = with_hits_apart(self.table, self.own_tests)
        self._given = dict(given) | {
            "secrets": self.secrets,
            "tests": self.tests,
            "answer_names": names,
        }
        # Keep copies for `replace`: the caller may change a list, and a generator is read only
        # once.
        for name, copied in ("costs", self.costs), ("prior", self.weights), ("goal", self.goals):
            if isinstance(given[name], Iterable) and not isinstance(
                given[name], str | tuple | Mapping
            ):
                self._given[name] = copied
        self.first: Move = given["first"]
        if self.first is not None:
            self._check_first()

    def arguments(self) -> dict[str, Any]:
        return dict(self._given)

    def changed(self, changes: Mapping[str, Any]) -> Self:
        is_same_table = changes.keys().isdisjoint(
            ["secrets", "tests", "answer", "answer_names", "must_guess"]
        )
        return type(self)(self._given | dict(changes), self.table if is_same_table else None)

    def completed(self, terms: Terms) -> Terms:
        return terms._replace(cost=price_of_moves(cost_rule(self)), objective=objective_of(self))

    def title(self, name: str | None) -> str:
        return name or f"{len(self.start):,} secrets"

    def users_rules(self) -> object:
        return self.listed

    def _own_tests(self) -> list[int]:
        if self.goals is not None:
            raise InputError("With must_guess the secret itself must be named, so leave goal out.")
        for secret in self.secrets:
            if secret not in self.test_numbers or is_infinite(self.cost_of(secret)):
                raise InputError(
                    "With must_guess each secret must be a test that can be made, but "
                    f"{quoted(secret)} is none."
                )
        return [self.test_numbers[secret] for secret in self.secrets]

    def _check_first(self) -> None:
        first, given = self.first, f"first={quoted(self.first)}"
        if not isinstance(first, Hashable) or first not in self.test_numbers:
            raise InputError(f"{given} is not a test.{nearest_name(first, self.tests)}")
        if is_infinite(self.cost_of(first)):
            raise InputError(f"{given} can't be made: its cost is infinite.")
        by_answer = self._split(self.start, self.test_numbers[first])
        if not (self.is_over(self.start) or self._is_telling(self.start, first, by_answer)):
            tells = "is not sure to tell any" if self.table.varies else "tells no"
            raise InputError(f"{given} {tells} secrets apart.")

    def without(self, tests: Set[Move]) -> "TestsForm":
        """The same rules, once some tests have turned out to be impossible."""
        for test in tests & self.start if self.must_guess else ():
            raise InputError(f"{quoted(test)} is one of the secrets, so it can't be skipped.")
        pairs = zip(self.tests, self.costs, strict=True)
        costs = [math.inf if test in tests else cost for test, cost in pairs]
        first = None if self.first in tests else self.first
        form = TestsForm(self._given | {"costs": costs, "first": first}, self.table)
        form.is_timed = self.is_timed
        return form

    # ---- Moves

    def cost_of(self, test: Move) -> Number:
        return self.costs[self.test_numbers[test]]

    @cached_property
    def lookalikes(self) -> Lookalikes:
        return Lookalikes(self.table, self.possible_tests, self.goal_of)

    def numbers_in(self, state: Iterable[Any]) -> list[int]:
        return sorted(map(self.secret_numbers.__getitem__, state))

    def is_over(self, state: frozenset[Any]) -> bool:
        if self.must_guess:
            return type(state) is Found
        return self.lookalikes.are_inseparable([*map(self.secret_numbers.__getitem__, state)])

    def moves(self, state: frozenset[Any]) -> Sequence[Move]:
        """The tests. Guesses that may be right come first, and so win ties."""
        if self.is_over(state):
            return ()
        if self.is_opening(state):
            return (self.first,)
        return (
            sorted(self.tests, key=state.__contains__, reverse=True)
            if self.must_guess
            else self.tests
        )

    def is_opening(self, state: frozenset[Any]) -> bool:
        """Whether ``first`` must be made in a state."""
        return self.first is not None and state == self.start

    def offers(self, state: frozenset[Any], move: Move) -> bool:
        return move in self._offered(state)

    def look_up(self, state: frozenset[Any], moves: Iterable[Move]) -> Iterator[Listed]:
        offered = self._offered(state)
        return ((test, self.parts(state, test)) for test in moves if test in offered)

    def _offered(self, state: frozenset[Any]) -> Container[Move]:
        if self.is_over(state):
            return ()
        return (self.first,) if self.is_opening(state) else self.test_numbers

    def listed(self, state: frozenset[Any]) -> Iterator[Listed]:
        return ((test, self.parts(state, test)) for test in self.moves(state))

    def as_moves_rule(self, has_parts: bool) -> MovesRule:
        return self.listed

    def may_follow(self, test: Move, earlier: Move, answer: Answer) -> bool:
        try:
            return self.allowed is None or bool(self.allowed(test, earlier, answer))
        except Exception as error:
            call = f"allowed({quoted(test)}, {quoted(earlier)}, {quoted(answer)})"
            raise RuleError(f"{call} failed: {describe_failure(error)}") from error

    # ---- Where a test leads

    def parts(self, state: frozenset[Any], test: Move) -> dict[Answer, frozenset[Any]]:
        """The state after each answer, with the answers in the same order in every state.

        A test that is of no use, or may not be made, leaves the state as it is.
        """
        heard, made = past_of(state)
        if made == self.at_most or not all(
            test != earlier and self.may_follow(test, earlier, answer) for earlier, answer in heard
        ):
            return {"": state}
        number, names = self.test_numbers[test], self.table.names[self.test_numbers[test]]
        by_answer = self._split(state, number)
        if not self._is_telling(state, test, by_answer):
            return {"": state}
        parts = {names[answer]: frozenset(by_answer[answer]) for answer in sorted(by_answer)}
        if self.table.varies or self.allowed or self.at_most:
            parts = {a: self._after(part, heard | {(test, a)}, made) for a, part in parts.items()}
        if self.must_guess and test in state:
            parts[names[self.table.code(self.secret_numbers[test], number)]] = Found([test])
        return parts

    def _split(self, state: frozenset[Any], test: int) -> dict[int, list[Hashable]]:
        """The secrets that may give each answer."""
        table, width, by_code = self.table, len(self.tests), dict[int, list[Hashable]]()
        for secret in state:
            code = table.codes[self.secret_numbers[secret] * width + test]
            by_code.setdefault(code, []).append(secret)
        for code in by_code.keys() & table.varying[test].keys():
            secrets = by_code.pop(code)
            for answer in table.varying[test][code]:
                by_code.setdefault(answer, []).extend(secrets)
        return by_code

    def _is_telling(
        self, state: frozenset[Any], test: Move, by_answer: Mapping[int, Sized]
    ) -> bool:
        """Whether a test may rule out a secret; or against an adversary, is sure to."""
        rules_out = (len(part) < len(state) for part in by_answer.values())
        return (self.must_guess and test in state) or (any if self.weights else all)(rules_out)

    def _after(self, part: frozenset[Any], heard: Heard, made: int) -> frozenset[Any]:
        """The next state. It keeps only that of the past which can still make a difference."""
        is_over = self.is_over(part)
        made = made + 1 if self.at_most and not is_over else 0
        if self.allowed and not is_over:
            return with_past(part, heard, made)
        # A varying answer that was heard changes the odds of a mean. Otherwise it matters only in
        # that a leaf must not advise the same test again.
        secrets = self.numbers_in(part) if self.table.varies else []
        if secrets and (is_over or not self.weights):
            secrets = [] if self.must_guess else self.lookalikes.having_one(secrets)
        kept = ((t, a) for t, a in heard if any(self.spread(s, t) > 1 for s in secrets))
        return with_past(part, frozenset(kept), made)

    def spread(self, secret: int, test: Move) -> int:
        """How many answers a secret may give to a test."""
        number = self.test_numbers[test]
        return len(self.table.answers(number, self.table.code(secret, number)))

    def odds_against(self, secret: int, heard: Heard) -> int:
        """One over the chance that a secret, which is still possible, gives the answers heard."""
        return math.prod(self.spread(secret, test) for test, _ in heard) if self.table.varies else 1

    # ---- What users give and see

    def checked_state(self, given: Any) -> frozenset[Any]:
        """Check a user's collection of secrets, and convert it to a state."""
        if not isinstance(given, Set | list | tuple) or not given:
            raise InputError(f"A state is a set of one or more secrets, not {quoted(given)}.")
        secrets = frozenset(map(self.checked_secret, given))
        if type(given) is SecretsLeft:
            return SecretsLeft(secrets, given.heard, given.made)
        return Found(secrets) if type(given) is Found else secrets

    def checked_secret(self, given: Any) -> Hashable:
        """The secret that a user means. Capitals matter only where they tell secrets apart."""
        if isinstance(given, Hashable) and given in self.secret_numbers:
            return given
        texts = (secret for secret in self.secrets if isinstance(secret, str))
        alike = [text for text in texts if isinstance(given, str) and folded(text) == folded(given)]
        if len(alike) != 1:
            raise InputError(f"{quoted(given)} is not a secret.{nearest_name(given, self.secrets)}")
        return alike[0]

    def in_order(self, branches: Iterable[Branch]) -> list[Branch]:
        """By the answers alone, so that they keep one order whatever secrets are left."""
        return sorted(branches, key=lambda branch: natural_order(branch.answer))

    def describe(self, state: frozenset[Any]) -> str:
        return wording.secrets_left(self, state)

    def describe_outcome(self, state: frozenset[Any]) -> str:
        return wording.outcome(self, state)

    def note_on_outcome(self, state: frozenset[Any]) -> str:
        return wording.note_on_outcome(self, state)

    def remark(self) -> str:
        return wording.remark_on_lookalikes(self)
