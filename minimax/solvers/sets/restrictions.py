"""A game's ``allowed``, as the rows of flags that the kernel reads."""

import itertools
import random
from collections.abc import Hashable
from typing import Any

from minimax.errors import RuleError, quoted
from minimax.jit.kernels import Backend
from minimax.model.secrets.form import TestsForm
from minimax.model.secrets.states import Heard
from minimax.solvers.sets.layout import NONE, Restrictions

TRIED = 200  # calls of ``allowed`` that are compared with its traits


class Permits:
    """Each row flags some tests. After an answer, a test must be flagged in that answer's rows.

    With traits, the rows are known in advance. Otherwise each is made when it is first needed.
    """

    def __init__(self, form: TestsForm) -> None:
        self._form = form
        self.has_traits = form.must_guess and hasattr(form.allowed, "traits")
        self._flags, self._copied = bytearray(), 0  # and how many of them the kernel has
        self._rows: dict[bytes, int] = {}
        self._rule_of: dict[tuple[int, int], int] = {}
        self._traits: list[list[int]] = []  # by test: the rows of its traits
        if self.has_traits:
            self._read_traits()

    def marks(self, heard: Heard, secret: int) -> set[int]:
        """The rows that hold after some answers, which ``secret`` may have given."""
        form, rows = self._form, set[int]()
        for test, answer in heard if form.allowed else ():
            number = form.test_numbers[test]
            if self.has_traits:
                rows.update(set(self._traits[number]) & set(self._traits[form.own_tests[secret]]))
            else:
                rows.add(self.row_after(number, form.table.names[number].index(answer)))
        return rows - {NONE}

    def row_after(self, earlier: int, answer: int) -> int:
        """The row that says what an answer allows; or NONE if it allows every test."""
        form = self._form
        if (earlier, answer) not in self._rule_of:
            given = form.tests[earlier], form.table.names[earlier][answer]
            flags = bytes(form.may_follow(test, *given) for test in form.tests)
            if not all(flags) and flags not in self._rows:
                self._rows[flags] = len(self._rows)
                self._flags += flags
            self._rule_of[earlier, answer] = self._rows.get(flags, NONE)
        return self._rule_of[earlier, answer]

    def vectors(self, backend: Backend, answer_count: int) -> Restrictions:
        is_asked = self._form.allowed is not None and not self.has_traits
        self._copied = len(self._flags)
        starts = itertools.accumulate(map(len, self._traits), initial=0)
        return Restrictions(
            permits=backend.bytes(self._flags),
            rule_of=backend.indices(is_asked * len(self._form.tests) * answer_count),
            trait_starts=backend.indices(starts),
            traits=backend.indices(itertools.chain.from_iterable(self._traits)),
        )

    def answer(self, rules: Restrictions, pair: int, answer_count: int) -> None:
        """Give the kernel the rule for the test and answer that it has asked about."""
        row = self.row_after(*divmod(pair, answer_count))
        rules.rule_of[pair] = NONE if row == NONE else row + 1

    def with_new_rows(self, rules: Restrictions, backend: Backend) -> Restrictions:
        copied, self._copied = self._copied, len(self._flags)
        if len(self._flags) > len(rules.permits):
            return rules._replace(permits=backend.bytes(self._flags + bytes(len(self._flags))))
        if copied < len(self._flags):
            rules.permits[copied : len(self._flags)] = backend.bytes(self._flags[copied:])
        return rules

    def _read_traits(self) -> None:
        form, numbers = self._form, dict[Hashable, int]()
        traits_of: Any = getattr(form.allowed, "traits")  # noqa: B009 (not every function has it)
        for test in form.tests:
            self._traits.append(
                [numbers.setdefault(each, len(numbers)) for each in traits_of(test)]
            )
        self._flags = bytearray(len(numbers) * len(form.tests))
        for test, rows in enumerate(self._traits):
            for row in rows:
                self._flags[row * len(form.tests) + test] = 1
        dice = random.Random(0)
        for _ in range(TRIED):
            self._compare(
                dice.randrange(len(form.secrets)), *dice.choices(form.possible_tests, k=2)
            )

    def _compare(self, secret: int, earlier: int, test: int) -> None:
        form, own = self._form, self._form.own_tests[secret]
        shared = set(self._traits[earlier]) & set(self._traits[own])
        for code in form.table.answers(earlier, form.table.code(secret, earlier)):
            call = form.tests[test], form.tests[earlier], form.table.names[earlier][code]
            if earlier != own and form.may_follow(*call) != shared.issubset(self._traits[test]):
                raise RuleError(
                    f"allowed{quoted(call)} disagrees with allowed.traits, for the secret "
                    f"{quoted(form.secrets[secret])}."
                )
