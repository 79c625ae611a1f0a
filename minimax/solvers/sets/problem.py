"""A game from tests in the numbers that the kernel works with."""

import math
from collections.abc import Hashable, Iterable
from fractions import Fraction
from typing import Any

from minimax.errors import RuleError
from minimax.jit.kernels import Backend
from minimax.model.amounts import OVERFLOW, Number, as_float, is_infinite
from minimax.model.secrets.rules import TestsForm
from minimax.model.units import FLOATS, Unit, common_unit
from minimax.solvers.sets.layout import NONE, Problem
from minimax.solvers.sets.symmetry import symmetries


class Numbering:
    """Numbers a game for the kernel.

    Secrets that no test tells apart are merged. Costs and weights become whole numbers, or floats
    if the game is inexact and whole numbers would not fit 64 bits.

    The numbering serves the subsets of ``secrets``. With ``is_uniform``, every secret has weight 1.
    """

    def __init__(
        self, form: TestsForm, secrets: frozenset[Any], is_uniform: bool, is_exact: bool
    ) -> None:
        self.form, self.is_mean = form, form.weights is not None
        self.possible_tests = [k for k, cost in enumerate(form.costs) if not is_infinite(cost)]
        given = form.weights or [1] * len(form.secrets)
        self._cost_unit, weight_unit = common_unit(form.costs), common_unit(given)
        self.has_floats = not is_exact or float in (self._cost_unit.kind, weight_unit.kind)
        weights = [1] * len(given) if is_uniform else weight_unit.counts(given)
        groups: dict[int, list[int]] = {}
        for secret in form.numbers_in(secrets):
            groups.setdefault(form.lookalikes[secret], []).append(secret)
        merged = {
            first: sum(weights[secret] for secret in group) if self.is_mean else 1
            for first, group in groups.items()
        }
        self.firsts = sorted(merged, key=lambda first: -merged[first])
        self._groups = [groups[first] for first in self.firsts]
        self._numbers = {form.secrets[s]: k for k, group in enumerate(self._groups) for s in group}
        shared = math.gcd(*merged.values())
        self.weights: list[Any] = [merged[first] // shared for first in self.firsts]
        self.costs = self._cost_unit.counts(form.costs, forbidden=0)
        self.number: type = int
        if self.has_floats and not self.fits_64_bits:
            self._use_floats()

    def _use_floats(self) -> None:
        self._cost_unit, self.number = FLOATS, float
        self.costs = FLOATS.counts(self.form.costs, forbidden=0.0)
        self.weights = [weight / self.weights[0] for weight in self.weights]
        if not self.unlimited < math.inf:
            raise RuleError(OVERFLOW)

    @property
    def unlimited(self) -> Any:
        """More than any total, since no play makes more tests than there are secrets."""
        return 2 * sum(self.weights) * max([1, *self.costs]) * len(self.weights) + 1

    @property
    def fits_64_bits(self) -> bool:
        return self.number is float or bool(self.unlimited < 1 << 61)

    def set_of(self, state: frozenset[Any]) -> list[int]:
        return sorted({self._numbers[secret] for secret in state})

    def is_whole(self, state: frozenset[Any]) -> bool:
        """Whether ``state`` holds each group of merged secrets either whole or not at all."""
        return len(state) == sum(len(self._groups[member]) for member in self.set_of(state))

    def value_of(self, total: Any, members: Iterable[int]) -> Number:
        """A set's total as a value of the game."""
        unit: Unit = self._cost_unit
        value = unit.amount(total)
        if self.is_mean:
            value = Fraction(value) / Fraction(sum(self.weights[member] for member in members))
        return as_float(value) if self.has_floats else value

    def problem(self, backend: Backend) -> Problem:
        form, firsts, width = self.form, self.firsts, len(self.form.tests)
        own_tests = [form.own_tests[s] if form.must_guess else NONE for s in firsts]
        codes: Any = form.table.codes
        secret_images, test_images = backend.indices(0), backend.indices(0)
        if backend.is_compiled:
            import numpy as np

            codes = np.asarray(codes)
            if len(self._numbers) == len(form.secrets):
                secret_images, test_images = self._images()
        answer_count = 1 + int(codes.max() if backend.is_compiled else max(codes))
        return Problem(
            secret_count=len(firsts),
            test_count=width,
            answer_count=answer_count,
            is_mean=self.is_mean,
            must_guess=form.must_guess,
            has_goals=form.goals is not None,
            has_equal_costs=len({self.costs[test] for test in self.possible_tests}) == 1,
            branching=max(2, answer_count),
            unlimited=self.unlimited,
            codes=codes,
            costs=backend.numbers(self.costs),
            row=backend.counters(first * width for first in firsts),
            weights=backend.numbers(self.weights),
            goals=backend.indices(self._goals()),
            own_test=backend.indices(own_tests),
            last_cost=backend.numbers(
                0 if test == NONE else self.costs[test] for test in own_tests
            ),
            symmetry_count=len(test_images) // width,
            secret_images=secret_images,
            test_images=test_images,
        )

    def _goals(self) -> list[int]:
        """Merged secrets whose goals differ must be singled out, so they get a new goal."""
        given = self.form.goals or self.form.lookalikes
        goals = [{given[secret] for secret in group} for group in self._groups]
        first_with: dict[Hashable, int] = {}
        return [
            first_with.setdefault(own.pop(), number) if len(own) == 1 else number
            for number, own in enumerate(goals)
        ]

    def _images(self) -> tuple[Any, Any]:
        import numpy as np

        count = len(self.form.secrets)
        images = np.array(symmetries(self.form), dtype=np.int32).reshape(
            -1, count + len(self.form.tests)
        )
        numbers = np.array([self._numbers[secret] for secret in self.form.secrets], dtype=np.int32)
        return numbers[images[:, self.firsts]].ravel(), (images[:, count:] - count).ravel()
