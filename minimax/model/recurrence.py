"""The rules of play: what a move leads to, what it is worth, and what a state is worth.

This code both runs as Python and is compiled by the translator, so it must use only the subset of
Python that the translator supports. None stands for a move that is forbidden or useless, and for
the value of a lost state.
"""

from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Any, Literal, TypeAlias

from minimax.errors import RuleError, TooLarge, describe_failure, quoted
from minimax.model.amounts import (
    OVERFLOW,
    Number,
    add,
    as_float,
    averageable,
    checked,
    finite,
    finite_cost,
    is_infinite,
    negate,
)
from minimax.model.definition import Definition
from minimax.model.forms.base import Form, Listed
from minimax.model.objectives import Chance, Objective
from minimax.model.objectives.chance import weighted_sum
from minimax.model.objectives.last_move_wins import NOTHING_IS_PAID, least_missing
from minimax.model.outcomes import NO_PARTS, details, is_parts, named_parts
from minimax.model.state import Answer, AnyState, Branch, Choice, Move, State
from minimax.model.terms import Terms

WorthOf: TypeAlias = Callable[[AnyState, Move, Any, Number | None], Number | None]
"""The worth of a listed move in a state, given the best worth so far."""

NO_ANSWER = (
    "the move has no possible answer. If it ends the game, lead to a state that is over, and give "
    "what that pays as final=."
)
GAINS_IN_PLACE = (
    "the move gains and leaves the state as it is, so play can go round for ever and gain without "
    "end. Leave the move out, or count the turns in the state and end the game at a limit."
)


class Recurrence(Definition):
    def __init__(self, form: Form, terms: Terms) -> None:
        super().__init__(form, terms)
        # If endless play has a value, a move that leaves the state unchanged may be best. It is
        # then treated as a cycle like any other, and neither dropped nor solved as a retry.
        self.solves_retries = self.has_retries and self.must_end
        self.drops_useless = self.has_adversary and self.must_end and not self.maximize
        # The best possible worth, if known. Once a move reaches it, the rest need not be tried.
        self.top = self.value_range[self.maximize] if self.value_range else None
        self.in_floats, self.zero = False, self.objective._final(0)
        # The translator reads these as constants, and leaves out the code that they rule out.
        self._has_weights = isinstance(self.objective, Chance)
        self._checks_answers = type(self.objective)._check_answers is not Objective._check_answers
        self._has_final_rule = callable(self.final)

    # ---- What a move leads to

    def choice_from(self, state: AnyState, move: Move, outcome: Any) -> Choice | None:
        """What a listed move leads to, or None if it is forbidden or useless."""
        try:
            answers = self.form.answers(state, move, outcome)
            if self.has_parts:
                choice = self._parts(state, move, answers)
            else:
                choice = self._answers(state, move, answers)
            if choice is not None and self._checks_answers:
                self.objective._check_answers(state, choice.branches)
            return choice
        except Exception as error:
            raise fault(error, state, move) from error

    def _answers(self, state: AnyState, move: Move, answers: Mapping[Answer, Any]) -> Choice | None:
        branches = {}
        may_stay = False
        for answer, given in answers.items():
            branch = self.branch_from(state, move, answer, given)
            if branch is False:
                return None
            if branch is not None:
                branches[answer] = branch
                may_stay |= self.must_end and branch.after == state
        if not branches:
            raise RuleError(NO_ANSWER + self.form.advice_on_no_answer)
        if may_stay and self._is_useless(state, branches.values()):
            return None
        return Choice(move, 0, branches.values())

    def branch_from(
        self, state: AnyState, move: Move, answer: Answer, after: Any
    ) -> Branch | Literal[False] | None:
        """An answer's branch; None if it can't happen; False if its cost forbids the move."""
        cost: Any = None
        weight: Any = 1
        again = False
        if type(after) is not State:
            after, cost, weight, again = details(after)
            if is_parts(after):
                raise RuleError(f"the outcome is {quoted(after)}, but {NO_PARTS}")
        after = self.form.next_state(answer, after)
        if not self.form.is_possible(after):
            return None
        if self._has_weights or weight != 1:
            weight = self.objective._weight(state, move, answer, weight)
            if weight == 0:
                return None
        self._check_step(state, answer, after, again)
        if cost is None:
            cost = self.cost(state, move, answer)
        cost = finite_cost(cost)
        if cost is None:
            return False
        if self.value_range and cost != 0:
            raise RuleError(f"the move costs {cost}, but this game is only won or lost.")
        return Branch(answer, cost, after, weight, bool(again))

    def _parts(self, state: AnyState, move: Move, answers: Mapping[Answer, Any]) -> Choice | None:
        """The choice for a move that leaves parts, or None if it is forbidden or useless.

        The move is paid once: the sum of its answers' own costs, plus the game's cost unless every
        answer has its own.
        """
        branches = {}
        move_cost: Number = 0
        count, is_priced = 0, bool(answers)
        for answer, given in answers.items():
            left, cost, weight, again = details(given)
            self.objective._weight(state, move, answer, weight)
            if cost is None and self.counts_grundy:
                cost = self.cost(state, move, answer)
            if cost is None:
                is_priced = False
            else:
                move_cost = add(move_cost, checked(cost, "the cost"))
            for name, part in named_parts(answer, left).items():
                if is_parts(part):
                    raise RuleError(f"{left} holds other Parts. List all the states in one.")
                after = self.form.next_state(name, part)
                if self.form.is_possible(after):
                    self._check_step(state, name, after, again)
                    branches[name] = Branch(name, 0, after)
                    count += 1
        if count != len(branches):
            raise RuleError("two parts have the same name. Give all the states in one Parts.")
        if self.counts_grundy and move_cost != 0:
            raise RuleError(NOTHING_IS_PAID)
        if self._stands_still(state, branches.values()):
            return None  # checked first, since the cost rule need not handle such a move
        if not (is_priced or self.counts_grundy):
            move_cost = add(move_cost, checked(self.cost(state, move, None), "the cost"))
        total = finite(move_cost)
        return None if total is None else Choice(move, total, branches.values())

    def _check_step(self, state: AnyState, answer: Answer, after: AnyState, again: bool) -> None:
        self.form.check_step(state, answer, after)
        if again and not self.is_margin:
            problem = "LastMoveWins has no second move" if self.has_rival else "there is one player"
            raise RuleError(f"an outcome has again=True, but {problem}.")

    def _is_useless(self, state: AnyState, branches: Collection[Branch]) -> bool:
        """Whether a move that may leave the state unchanged can be dropped in a one-player game."""
        if self.drops_useless and any(b.after == state and b.cost >= 0 for b in branches):
            return True  # the adversary would give that answer for ever
        if not self._stands_still(state, branches):
            return False
        # A split may offer probes that reveal nothing, and these are ignored even if they gain. In
        # a game from moves, such a gain is an error.
        if not self.form.has_split and self._gains(branches):
            raise RuleError(GAINS_IN_PLACE)
        return True

    def _gains(self, branches: Collection[Branch]) -> bool:
        if not self.rolls_dice:
            return any(self.is_better(branch.cost, 0) for branch in branches)
        weights = {branch.answer: branch.weight for branch in branches}
        return self.is_better(weighted_sum(weights, {b.answer: b.cost for b in branches}), 0)

    def _stands_still(self, state: AnyState, branches: Collection[Branch]) -> bool:
        if self.has_rival or not (len(branches) == 1 or (self.solves_retries and branches)):
            return False
        return all(branch.after == state for branch in branches)

    # ---- What a move is worth

    def worth_from(
        self,
        state: AnyState,
        choice: Choice,
        value_after: Callable[[Branch], Number | None],
        to_beat: Number | None = None,
    ) -> Number | None:
        """A move's worth, or None if the move may lead to a lost state.

        Against an adversary there is a cut-off: the result is also None as soon as one answer shows
        that the move is no better than ``to_beat``.
        """
        totals = {}
        for branch in choice.branches:
            is_retry = self.solves_retries and branch.after == state
            rest = 0 if is_retry else finite(value_after(branch))
            if rest is None:
                return None
            total = add(branch.cost, negate(rest) if self.is_margin and not branch.again else rest)
            if self.has_adversary and to_beat is not None and not self.is_better(total, to_beat):
                return None
            totals[branch.answer] = total
        try:
            if self.rolls_dice:
                return self._mean(state, choice, totals)
            amount = self.objective.worth(state, choice.move, totals)
            amount = self._unless_lost(checked(amount, "the objective's worth"), "the worth")
            return None if amount is None else self._in_kind(add(choice.move_cost, amount))
        except Exception as error:
            raise fault(error, state, choice.move) from error

    def _mean(self, state: AnyState, choice: Choice, totals: Mapping[Answer, Number]) -> Number:
        """The weighted mean of the totals, with retries solved in closed form.

        A retry is paid for and the move is made again. So its cost counts in the sum, but its
        weight is left out of the divisor.
        """
        onward: Number = 0
        for branch in choice.branches:
            if not (self.solves_retries and branch.after == state):
                onward = add(onward, branch.weight)
        weights = {branch.answer: branch.weight for branch in choice.branches}
        mean = weighted_sum(weights, totals) / averageable(onward)
        if is_infinite(mean):
            raise RuleError(OVERFLOW)
        return mean

    def is_better(self, worth: Number, other: Number) -> bool:
        return worth > other if self.maximize else worth < other

    # ---- What a state is worth

    def value_from(
        self, state: AnyState, worth_of: WorthOf, enough: Number | None = None
    ) -> Number | None:
        if self.form.is_over(state):
            return self.paid_at_end(state)
        return self.best_of(state, self.form.listed(state), worth_of, enough)

    def best_of(
        self,
        state: AnyState,
        listed: Iterable[Listed],
        worth_of: WorthOf,
        enough: Number | None = None,
    ) -> Number | None:
        """The value of a state that the rules don't declare over, from the worths of its moves.

        For alpha-beta, it stops at the first move that gains ``enough``.
        """
        if self.counts_grundy:
            return least_missing(worth_of(state, pair[0], pair[1], None) for pair in listed)
        best, has_best, has_moves = self.zero, False, False
        for move, outcome in listed:
            has_moves = True
            worth = worth_of(state, move, outcome, best if has_best else None)
            if worth is not None and (not has_best or self.is_better(worth, best)):
                best, has_best = worth, True
                if best == self.top or (enough is not None and best >= enough):
                    break
        return best if has_best else self.without_choice(state, has_moves)

    def without_choice(self, state: AnyState, has_moves: bool) -> Number | None:
        """The value of a state in which no move has a worth.

        That ends a game of two players, and a game from moves that lists no move there. Any other
        state is lost.
        """
        is_over = self.has_rival or not (has_moves or self.form.has_split)
        return self.paid_at_end(state) if is_over else None

    def paid_at_end(self, state: AnyState) -> Number | None:
        final: Any = self.final
        try:
            amount = self.objective._checked_final(final(state)) if self._has_final_rule else final
            amount = self._unless_lost(amount, "final")
            return None if amount is None else self._in_kind(self.objective._final(amount))
        except Exception as error:
            raise fault(error, state) from error

    def _unless_lost(self, amount: Number, cause: str) -> Number | None:
        kept = finite(amount)
        if kept is None and self.has_rival:
            raise RuleError(f"{cause} is infinite, which no margin can be. Give a large number.")
        return kept

    def _in_kind(self, amount: Number) -> Number:
        return as_float(amount) if self.in_floats else amount


def fault(error: Exception, state: AnyState, *move: Move) -> Exception:
    """The error to raise for one from a rule. It names the state, unless that is done already."""
    if isinstance(error, TooLarge | MemoryError) or hasattr(error, "names_state"):
        return error
    where = f"In {name_state(state)}" + (f", with the move {quoted(move[0])}" if move else "")
    placed = RuleError(f"{where}: {describe_failure(error)}")
    vars(placed)["names_state"] = True  # a subclass would show in users' tracebacks
    return placed


def name_state(state: AnyState) -> str:
    """Name a state in a message. A bare number or word gets "the state" in front of it."""
    text = quoted(state)
    return text if text.startswith(("State(", "Parts(")) else f"the state {text}"
