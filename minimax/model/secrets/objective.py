"""The cost rule and the objective of a game from tests."""

from collections.abc import Iterable
from fractions import Fraction
from typing import TYPE_CHECKING, Any, Self

from minimax.model.amounts import Number
from minimax.model.objectives import Expected, Objective, Worst
from minimax.model.price import Price
from minimax.model.secrets.states import past_of
from minimax.model.state import Answer, Move
from minimax.model.units import common_unit

if TYPE_CHECKING:
    from minimax.model.definition import Definition
    from minimax.model.secrets.form import TestsForm


class _CostOfTest:
    def __init__(self, form: "TestsForm") -> None:
        self._form, self.is_timed = form, form.is_timed

    def __call__(self, test: Move) -> Number:
        return self._form.cost_of(test)


class _ExpectedOfSets(Expected):
    """`Expected` for sets of secrets. If those left all have weight 0, they are equally likely."""

    _form: "TestsForm"
    _weights: dict[Any, int]  # as whole numbers, whose sums don't depend on their order
    _has_floats: bool

    def _bound(self, game: "Definition") -> Self:
        return self

    def _check_answers(self, state: Any, branches: object) -> None:
        """The answers of a test always cover the secrets."""

    def _chances_of(self, state: Any, move: Move, answers: Iterable[Answer]) -> dict[Answer, Any]:
        form, heard = self._form, past_of(state)[0]
        is_weightless = not any(map(self._weights.__getitem__, state))

        def share(secret: Any) -> int | Fraction:
            """The secret's weight, times its chance to give the answers so far and the next."""
            weight, number = (
                1 if is_weightless else self._weights[secret],
                form.secret_numbers[secret],
            )
            if not form.table.varies:
                return weight
            return Fraction(weight, form.odds_against(number, heard) * form.spread(number, move))

        shares = {answer: sum(map(share, part)) for answer, part in form.parts(state, move).items()}
        total = sum(shares.values())
        chances = {answer: Fraction(shares[answer], total) for answer in answers}
        return {a: float(chance) for a, chance in chances.items()} if self._has_floats else chances


def cost_rule(form: "TestsForm") -> Price:
    return Price(_CostOfTest(form))


def objective_of(form: "TestsForm") -> Objective:
    if form.weights is None:
        return Worst()
    unit = common_unit(form.weights)
    weights = dict(zip(form.secrets, unit.counts(form.weights), strict=True))
    objective = _ExpectedOfSets(tuple(form.weights))
    return objective._with(_form=form, _weights=weights, _has_floats=unit.kind is float)
