"""Recast a strategy for a game from tests as a search on an interval, so that it has a profile.

The secrets are put in the order of the tree's leaves. Each state that the strategy reaches is then
a range of consecutive positions.
"""

from dataclasses import dataclass, replace
from typing import Any

from minimax.errors import InputError
from minimax.model.amounts import Number
from minimax.model.game import Game, rules_of
from minimax.model.labels import text_of
from minimax.model.objectives import Expected, Worst
from minimax.model.plays import walk_search
from minimax.model.policy import Policy
from minimax.model.price import Price
from minimax.model.secrets.form import TestsForm
from minimax.model.split import Split
from minimax.model.state import Answer, Move, State
from minimax.views.subject import Subject


def lined_up(subject: Subject) -> Subject:
    """The subject recast on an interval if its game is from tests, and otherwise unchanged."""
    rules = subject.rules
    if not isinstance(form := rules.form, TestsForm):
        return subject
    if form.table.varies:
        raise InputError("A profile has one place for each secret, so no answer may vary.")
    visits = walk_search(rules, subject.policy.move, subject.root)
    order = [
        secret for visit in visits if not visit.choice for secret in form.numbers_in(visit.state)
    ]
    weights = [form.weights[secret] for secret in order] if form.weights else None
    runs = _Runs(form, subject.policy, subject.root)
    game = Game(
        1,
        len(order),
        runs,
        Price(_CostOf(form, form.is_timed)),
        objective=Worst() if weights is None else Expected(weights if any(weights) else None),
        labels=[text_of(form.secrets[secret]) for secret in order],
    )
    return replace(subject, rules=rules_of(game), policy=runs, root=game.start)


@dataclass(frozen=True)
class _Test:
    """Wraps a test's name, so that a name that is an integer is not mistaken for a position."""

    name: Move


@dataclass
class _CostOf:
    form: TestsForm
    is_timed: bool

    def __call__(self, test: Move) -> Number:
        return self.form.cost_of(test.name)


class _Runs(Split):
    """Both the split and the policy of the recast game. A state's extra is its set of secrets."""

    def __init__(self, form: TestsForm, policy: Policy, root: frozenset[Any]) -> None:
        self._form, self._policy, self._root = form, policy, root

    def start(self, lo: int, hi: int) -> State:
        return State(lo, hi, self._root)

    def is_over(self, state: State) -> bool:
        return self._form.is_over(state.extra)

    def moves(self, state: State) -> list[_Test]:
        return [self.move(state)]

    def answers(self, state: State, test: _Test) -> dict[Answer, State]:
        answers, lo = {}, state.lo
        for answer, part in self._form.parts(state.extra, test.name).items():
            answers[answer], lo = State(lo, lo + len(part) - 1, part), lo + len(part)
        return answers

    def describe_move(self, state: State, test: _Test) -> str:
        return text_of(test.name)

    def value_of(self, state: State) -> Number:
        return self._policy.value_of(state.extra)

    def move(self, state: State) -> _Test:
        return _Test(self._policy.move(state.extra))
