"""The checker's own reading of a game. Amounts are gains to the player to move: more is better."""

import math
from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from typing import Any, NamedTuple

from minimax.errors import ProofError, quoted
from minimax.model.amounts import checked
from minimax.model.both import Both
from minimax.model.definition import Definition, Stakes
from minimax.model.objectives.base import Picker
from minimax.model.outcomes import details, is_parts, named_parts
from minimax.model.state import Answer, AnyState, Branch, Move

LOST = -math.inf

MIXED = "Mixed play has no proof file: the two strategies that equilibrium gives are the proof."


class Outcome(NamedTuple):
    answer: Answer
    gain: Any
    after: AnyState
    passes_turn: bool
    share: Any  # its chance; or 1, where outcomes are not averaged


class Option(NamedTuple):
    move: Move
    gain: Any  # whatever the outcome
    outcomes: list[Outcome]


def exactly(amount: Any) -> Any:
    """An int or a Fraction; or infinity, which forbids a move or loses the game."""
    number = amount if type(amount) is int else checked(amount, "an amount")
    if isinstance(number, float) and number != math.inf:
        raise ProofError(f"A proof needs exact numbers, but {quoted(number)} is a float.")
    return number if isinstance(number, int | float) else Fraction(number)


def _breaks_rules(state: AnyState, move: Move) -> ProofError:
    return ProofError(
        f"The move {quoted(move)} in {quoted(state)} breaks the rules. minimax.check says how."
    )


class CheckerRules:
    def __init__(self, game: Definition) -> None:
        self.game, self._form = game, game.form
        if self.game.picker is Picker.OBJECTIVE:
            raise ProofError("An objective of your own can't be proved: no bound on it is known.")
        if game.form.sees:
            raise ProofError(MIXED)
        self.sign = 1 if game.maximize else -1
        self.endless = LOST if game.endless is None else self.sign * exactly(game.endless)
        # The least and the most that any state can be worth. No test has a negative cost.
        self.range = self.game.value_range or (LOST, 0 if self._form.has_tests else math.inf)
        self.end = cache(self._end)

    def _end(self, state: AnyState) -> Any:
        """The value of a terminal or stuck state; None if a move can be made."""
        if not self._form.is_over(state):
            if any(self.options(state)):
                return None
            is_stuck = self._form.has_split or any(self._form.listed(state))
            if is_stuck and not self.game.has_rival:
                return LOST
        objective, rule = self.game.objective, self.game.final
        final = exactly(objective._checked_final(rule(state)) if callable(rule) else rule)
        return LOST if final == math.inf else self.sign * exactly(objective._final(final))

    def options(self, state: AnyState) -> Iterator[Option]:
        """The moves of a state in which the game goes on, but for the forbidden and idle ones."""
        for move, given in self._form.listed(state):
            if type(move) is Both:
                raise ProofError(MIXED)
            answers = self._form.answers(state, move, given)
            read = self._parts if self.game.has_parts else self._answers
            answers = {answer: details(outcome) for answer, outcome in answers.items()}
            if not self.game.is_margin and any(again for *_, again in answers.values()):
                raise _breaks_rules(state, move)
            cost, outcomes = read(state, move, answers)
            if cost != math.inf and not self._is_idle(state, move, outcomes):
                yield Option(move, self.sign * cost, outcomes)

    def _is_idle(self, state: AnyState, move: Move, outcomes: list[Outcome]) -> bool:
        """Whether a move surely leaves the state as it is, in a game that endless play loses."""
        can_be_idle = len(outcomes) == 1 or (outcomes and self.game.picker is Picker.DICE)
        if self.endless != LOST or not can_be_idle or any(o.after != state for o in outcomes):
            return False
        if not self._form.has_split and sum(o.share * o.gain for o in outcomes) > 0:
            raise _breaks_rules(state, move)  # it could be made again and again, for any gain
        return True

    def _answers(self, state: AnyState, move: Move, answers: Any) -> tuple[Any, list[Outcome]]:
        objective, branches = self.game.objective, []
        for answer, (after, cost, weight, again) in answers.items():
            if is_parts(after):
                raise _breaks_rules(state, move)
            weight = self._is_possible(after) and objective._weight(state, move, answer, weight)
            if weight:
                cost = exactly(self.game.cost(state, move, answer) if cost is None else cost)
                if cost == math.inf:
                    return cost, []
                branches.append(Branch(answer, cost, after, weight, again))
        if not branches or (self.game.value_range and any(branch.cost for branch in branches)):
            raise _breaks_rules(state, move)
        objective._check_answers(state, branches)
        chances = objective._chances(state, move, branches)
        has_rival = self.game.has_rival
        return 0, [
            Outcome(a, self.sign * cost, after, has_rival and not again, exactly(chances.get(a, 1)))
            for a, cost, after, _, again in branches
        ]

    def _parts(self, state: AnyState, move: Move, answers: Any) -> tuple[Any, list[Outcome]]:
        """A move is paid once. It pays the game's cost, unless all its answers name their own."""
        outcomes = [
            Outcome(name, 0, part, False, 1)
            for answer, (left, *_) in answers.items()
            for name, part in named_parts(answer, left).items()
            if self._is_possible(part)
        ]
        costs = [cost for _, cost, _, _ in answers.values() if cost is not None]
        is_idle = [outcome.after for outcome in outcomes] == [state]
        if self.game.stakes is Stakes.LAST_MOVE:
            costs += (self.game.cost(state, move, a) for a in answers if answers[a][1] is None)
            if any(costs):
                raise _breaks_rules(state, move)
        elif not is_idle and len(costs) < max(1, len(answers)):
            costs.append(self.game.cost(state, move, None))
        amounts = list(map(exactly, costs))
        return math.inf if math.inf in amounts else sum(amounts), outcomes

    def _is_possible(self, after: AnyState) -> bool:
        """For one player, an empty interval can't happen."""
        return not self._form.has_split or self.game.has_rival or after.lo <= after.hi
