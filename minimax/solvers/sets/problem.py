"""A game from tests in the numbers that the kernel works with."""

import itertools
import math
import operator
from collections.abc import Hashable
from fractions import Fraction
from typing import Any, NamedTuple

from minimax.errors import RuleError
from minimax.jit.kernels import Backend
from minimax.model.amounts import OVERFLOW, Number, as_float
from minimax.model.secrets.answers import require_room
from minimax.model.secrets.form import TestsForm
from minimax.model.secrets.states import past_of
from minimax.model.units import FLOATS, Unit, common_unit
from minimax.solvers.sets.layout import NONE, TESTS_A_WORD, Problem
from minimax.solvers.sets.restrictions import Permits
from minimax.solvers.sets.symmetry import symmetries
from minimax.tuning import tuning

NO_LIMIT = 1 << 30  # tests left, without at_most
# Words for a secret's masks, unless answers vary and so they are needed. Pairs are tried only
# within this, which also lets one word hold a bit for each answer.
MOST_MASKS = 62
LIGHTEST = 1e-150  # a float weight, as a share of the heaviest; a lighter one could become 0


class Top(NamedTuple):
    """A state as the kernel takes it: see ``layout``."""

    key: list[int]
    weights: list[Any]


class Numbering:
    """Numbers a game for the kernel.

    Secrets with equal rows are merged. Costs and weights become whole numbers, or floats if the
    game is inexact and whole numbers would not fit 64 bits.

    The numbering serves the subsets of ``secrets``. With ``is_uniform``, every secret has weight 1.
    """

    def __init__(
        self, form: TestsForm, secrets: frozenset[Any], is_uniform: bool, is_exact: bool
    ) -> None:
        self.form, self.is_mean, self.permits = form, form.weights is not None, Permits(form)
        given = form.weights or [1] * len(form.secrets)
        self._cost_unit, weight_unit = common_unit(form.costs), common_unit(given)
        self.has_floats = not is_exact or float in (self._cost_unit.kind, weight_unit.kind)
        weights = [1] * len(given) if is_uniform else weight_unit.counts(given)
        twins = range(len(given)) if form.must_guess else form.lookalikes.twins
        groups: dict[int, list[int]] = {}
        for secret in form.numbers_in(secrets):
            groups.setdefault(twins[secret], []).append(secret)
        merged = {
            first: sum(weights[secret] for secret in group) if self.is_mean else 1
            for first, group in groups.items()
        }
        variants = {first: self._variants(first) for first in groups}
        # Secrets with few varying answers have most rivals, and so make the best witnesses.
        order = sorted(
            merged, key=lambda first: -merged[first] if self.is_mean else variants[first]
        )
        goals = self._goals({first: groups[first] for first in order})
        self.firsts = sorted(order, key=goals.__getitem__)
        self._goal_numbers = [goals[first] for first in self.firsts]
        self._groups = [groups[first] for first in self.firsts]
        self._numbers = {form.secrets[s]: k for k, group in enumerate(self._groups) for s in group}
        # A weight is divided by the number of answers whenever one varies.
        scale, shared = (
            math.lcm(*variants.values()) if self.is_mean else 1,
            math.gcd(*merged.values()),
        )
        self.weights: list[Any] = [merged[first] // shared * scale for first in self.firsts]
        self.costs = self._cost_unit.counts(form.costs, forbidden=0)
        self.number: type = int
        self.unlimited = self._unlimited()
        if self.has_floats and not self.fits_64_bits:
            self._use_floats()

    def _variants(self, secret: int) -> int:
        """How many rows of fixed answers a secret stands for."""
        table = self.form.table
        tests = range(len(table.names) if table.varies else 0)  # a skipped one may yet be made
        return math.prod(len(table.answers(test, table.code(secret, test))) for test in tests)

    def _goals(self, groups: dict[int, list[int]]) -> dict[int, int]:
        """A number for the goal of each group. One of several goals must be singled out."""
        first_with: dict[Hashable, int] = {}
        goals = ({self.form.goal_of[secret] for secret in group} for group in groups.values())
        return {
            first: first_with.setdefault(own.pop(), place) if len(own) == 1 else place
            for place, (first, own) in enumerate(zip(groups, goals, strict=True))
        }

    def _use_floats(self) -> None:
        self._cost_unit, self.number = FLOATS, float
        self.costs, heaviest = FLOATS.counts(self.form.costs, forbidden=0.0), max(self.weights)
        self.weights = [max(w / heaviest, LIGHTEST) if w else 0.0 for w in self.weights]
        self.unlimited = self._unlimited()
        if not self.unlimited < math.inf:
            raise RuleError(OVERFLOW)

    def _unlimited(self) -> Any:
        """More than twice any total. Unless answers vary, each test rules out a secret."""
        steps = max(len(self.weights), len(self.costs) * self.form.table.varies)
        return 2 * sum(self.weights) * max([1, *self.costs]) * steps + 1

    @property
    def fits_64_bits(self) -> bool:
        return self.number is float or bool(self.unlimited < 1 << 61)

    def is_whole(self, state: frozenset[Any]) -> bool:
        """Whether ``state`` holds each group of merged secrets either whole or not at all."""
        members = {self._numbers[secret] for secret in state}
        return len(state) == sum(len(self._groups[member]) for member in members)

    def top(self, state: frozenset[Any]) -> Top:
        form, (heard, made) = self.form, past_of(state)
        members = sorted({self._numbers[secret] for secret in state})
        firsts, weights = [self.firsts[k] for k in members], [self.weights[k] for k in members]
        steps = NO_LIMIT if form.at_most is None else min(NO_LIMIT, max(0, form.at_most - made))
        marks = {len(form.tests) + row for row in self.permits.marks(heard, firsts[0])}
        if form.table.varies and self.is_mean:
            marks.update(
                form.test_numbers[t] for t, _ in heard if any(form.spread(s, t) > 1 for s in firsts)
            )
            divide = operator.truediv if self.number is float else operator.floordiv
            weights = [
                divide(w, form.odds_against(s, heard)) for s, w in zip(firsts, weights, strict=True)
            ]
        elif form.at_most is not None:
            steps = min(steps, len(members))
        return Top([*members, -1 - steps, *sorted(marks)], weights)

    def value_of(self, total: Any, top: Top) -> Number:
        """A set's total as a value of the game."""
        if total is None or total >= self.unlimited:
            return math.inf
        unit: Unit = self._cost_unit
        value = unit.amount(total)
        if self.is_mean:
            value = Fraction(value) / Fraction(sum(top.weights))
        return as_float(value) if self.has_floats else value

    def problem(self, backend: Backend) -> Problem:
        form, table, firsts, width = self.form, self.form.table, self.firsts, len(self.form.tests)
        own_tests = [form.own_tests[s] if form.must_guess else NONE for s in firsts]
        costs = [self.costs[test] for test in form.possible_tests] or [self.number(0)]
        answer_count = max(map(len, table.names), default=1)
        is_plain = not table.varies and len(set(self._goal_numbers)) == len(firsts)
        is_free = form.allowed is None or self.permits.has_traits
        words = 0 if form.must_guess else -(-width // TESTS_A_WORD)
        are_short = words * answer_count <= MOST_MASKS
        words = words if are_short or table.varies else 0
        require_room(len(firsts), 2 * words * answer_count)
        possible, bit_costs = [0] * words, [max(costs)] * TESTS_A_WORD
        for test in form.possible_tests if words else ():
            word, bit = divmod(test, TESTS_A_WORD)
            possible[word] |= 1 << bit
            bit_costs[bit] = min(bit_costs[bit], self.costs[test])
        secret_images, test_images = self._images(backend)
        has_many_tests = width >= tuning().wide_from
        is_wide = backend.is_compiled and form.must_guess and is_plain and has_many_tests
        return Problem(
            secret_count=len(firsts),
            test_count=width,
            answer_count=answer_count,
            is_mean=self.is_mean,
            is_float=self.number is float,
            must_guess=form.must_guess,
            varies=table.varies,
            is_plain=is_plain,
            is_capped=form.at_most is not None,
            is_restricted=form.allowed is not None,
            has_traits=self.permits.has_traits,
            has_easy_pairs=min(costs) == max(costs) and is_free,
            tries_pairs=bool(words) and are_short and not is_plain,
            is_wide=is_wide,
            cheapest=min(costs),
            costliest=max(costs),
            unlimited=self.unlimited,
            codes=backend.shared(table.codes),
            costs=backend.numbers(self.costs),
            **self._cells(backend, answer_count),
            row=backend.counters(first * width for first in firsts),
            goals=backend.indices(self._goal_numbers),
            own_test=backend.counters(own_tests),
            last_cost=backend.numbers(0 if t == NONE else self.costs[t] for t in own_tests),
            word_count=words,
            mask_words=words * answer_count,
            masks=backend.counters(len(firsts) * answer_count * words),
            possible=backend.counters(possible),
            bit_costs=backend.numbers(bit_costs),
            symmetry_count=len(test_images) // width,
            secret_images=secret_images,
            test_images=test_images,
        )

    def _cells(self, backend: Backend, answer_count: int) -> dict[str, Any]:
        table, answers = self.form.table, list(range(answer_count))
        first_cell, spans = [], list[int]()
        for names, varying in zip(table.names, table.varying, strict=True) if table.varies else ():
            first_cell.append(len(spans) // 2)
            spans += itertools.chain.from_iterable((code, code + 1) for code in range(len(names)))
            for _, own in sorted(varying.items()):
                spans += len(answers), len(answers) + len(own)
                answers += own
        vectors = map(backend.indices, (first_cell, spans, answers))
        return dict(zip(("first_cell", "cell_starts", "cell_answers"), vectors, strict=True))

    def _images(self, backend: Backend) -> tuple[Any, Any]:
        form, count = self.form, len(self.form.secrets)
        is_whole = len(self._numbers) == count
        if not (backend.is_compiled and is_whole) or form.table.varies or form.allowed:
            return backend.indices(0), backend.indices(0)
        import numpy as np

        images = np.array(symmetries(form), dtype=np.int32).reshape(-1, count + len(form.tests)).T
        numbers = np.array([self._numbers[secret] for secret in form.secrets], dtype=np.int32)
        return numbers[images[self.firsts]].ravel(), (images[count:] - count).ravel()
