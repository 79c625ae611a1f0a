"""Every call to a game's rules is made and checked here."""

import itertools
import math
import reprlib
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any, TypeVar

from minimax import runtime
from minimax.errors import RuleError, describe_failure
from minimax.model.amounts import Number, checked, is_infinite
from minimax.model.arguments import plain
from minimax.model.game import Game, require_hashable
from minimax.model.objectives.base import Objective, author_of
from minimax.model.partition import require_partition
from minimax.model.split import possible_answers
from minimax.model.state import (
    Branch,
    Choice,
    Move,
    RawBranch,
    RawChoice,
    State,
    holds,
)

T = TypeVar("T")

MOVES_BETWEEN_CHECKS = 4096


class Referee:
    """Reads a game's rules for solvers and views, so that all of them see the same game."""

    def __init__(self, game: Game) -> None:
        self.game, self.names, self.objective = game, game._names, game._objective
        self.arithmetic = author_of(self.objective)
        self.lost = -math.inf if game.maximize else math.inf
        self.has_single_path = self.objective._why_no_single_path() is None
        self._moves_tried = itertools.count(1)

    def require_single_path(self, consequence: str) -> None:
        if reason := self.objective._why_no_single_path():
            raise RuleError(f"{reason}, so {consequence}.")

    def is_over(self, state: State) -> bool:
        try:
            return self.game.split.is_over(state)
        except Exception as error:
            raise fault(error, state) from error

    def final(self, state: State) -> Number:
        """The value of a state that is over."""
        rule = self.game.final
        amount = ask(lambda end: checked(rule(end), "final"), state) if callable(rule) else rule
        return self.lost if is_infinite(amount) else self.objective._final(amount)

    def note(self, state: State) -> str | None:
        words = ask(self.game.split.describe, state)
        return None if words is None else str(words)

    def moves(self, state: State) -> Iterable[Move]:
        moves = ask(self.game.split.moves, state)
        return moves if type(moves) is range else _tidy_moves(state, moves)

    def offers(self, state: State, move: Move) -> bool:
        """Whether ``move`` is one of the state's moves."""
        return ask(lambda state: holds(self.game.split.moves(state), move), state)

    def answers_within(self, state: State, move: Move) -> dict[str, State]:
        return ask(partial(possible_answers, self.game.split), state, move)

    def chances(self, state: State, move: Move) -> Mapping[str, Number]:
        """Each answer's probability; nothing where chance doesn't pick it."""
        return self.objective._chances(state, move)

    def changes_nothing(self, state: State, move: Move) -> bool:
        return list(self.answers_within(state, move).values()) == [state]

    def cost(self, state: State, move: Move, answer: str) -> Number:
        return ask(lambda s, m: checked(self.game.cost(s, m, answer), "the cost"), state, move)

    def choice(self, state: State, move: Move) -> Choice | None:
        """What a move leads to, or None if it is forbidden or changes nothing."""
        for _, fee, branches in self.raw_choices(state, [move]):
            return Choice(move, fee, [Branch(*raw) for raw in sorted(branches, key=_low_to_high)])
        return None

    def allowed_choice(self, state: State, move: Move) -> Choice:
        """What a policy's own move leads to."""
        if choice := self.choice(state, move):
            return choice
        raise fault(RuleError("the rules allowed this move before, but not now."), state, move)

    def require_partition(self, state: State, choice: Choice, purpose: str) -> None:
        ask(lambda *_: require_partition(state, choice.branches, purpose), state, choice.move)

    def choices(self, state: State) -> Iterator[Choice]:
        """What each move leads to, leaving out those that are forbidden or change nothing."""
        return filter(None, (self.choice(state, move) for move in self.moves(state)))

    def raw_choices(self, state: State, moves: Iterable[Move] | None = None) -> Iterator[RawChoice]:
        """The general methods spend their time here, so the usual case calls no helper."""
        answers_to, first, last = self.game.split.answers, state.lo, state.hi
        cost_of = self.objective._answer_cost(self.game.cost)
        has_no_demands = type(self.objective)._fee is Objective._fee
        tried = self._moves_tried
        for move in self.moves(state) if moves is None else moves:
            if not next(tried) % MOVES_BETWEEN_CHECKS:
                runtime.check_deadline(f"{next(tried):,} moves tried")
            branches = []
            try:
                if type(answers := answers_to(state, move)) is not dict:
                    answers = _mapping(answers)
                for answer in answers:
                    after = answers[answer]
                    if type(after) is not State or type(answer) is not str:
                        after = _tidy_branch(answer, after)
                    lo, hi = after.lo, after.hi
                    if type(lo) is not int or type(hi) is not int:
                        after = _tidy_branch(answer, after)
                    if lo > hi:
                        continue
                    if lo < first or hi > last:
                        raise RuleError(
                            f"the answer {answer!r} leads to {after}, outside its interval."
                        )
                    if after.extra is not None:
                        require_hashable(after)
                    cost = cost_of(state, move, answer)
                    if type(cost) is not int and (cost := checked(cost, "the cost")) == math.inf:
                        break
                    branches.append((answer, cost, after))
                else:
                    if has_no_demands and len(branches) > 1:
                        yield move, 0, branches
                    elif (fee := self._fee(state, move, branches)) is not None:
                        yield move, fee, branches
            except Exception as error:
                raise fault(error, state, move) from error

    def _fee(self, state: State, move: Move, branches: Sequence[RawBranch]) -> Number | None:
        """What the move itself costs, apart from its answers; None if it is not to be made."""
        if len(branches) == 1 and branches[0][2] == state:
            return None
        fee = self.objective._fee(self.game.cost, state, move, branches)
        return None if is_infinite(fee) else fee


def ask(rule: Callable[..., T], state: State, *move: Move) -> T:
    try:
        return rule(state, *move)
    except Exception as error:
        raise fault(error, state, *move) from error


def fault(error: Exception, state: State, *move: Move) -> RuleError:
    """An error from a rule, with the place where it was met."""
    where = f"In {state}" + (f", with the move {move[0]!r}" if move else "")
    return RuleError(f"{where}: {describe_failure(error)}")


def _low_to_high(branch: RawBranch) -> tuple[int, int]:
    return branch[2][:2]


def _tidy_moves(state: State, moves: Iterable[Move]) -> Iterator[Move]:
    try:
        for move in moves:
            yield move if type(move) is int else tidy_move(move)
    except Exception as error:
        raise fault(error, state) from error


def tidy_move(move: Any) -> Move:
    """A hashable move, with numpy's integers as ints so that they count as positions."""
    try:
        hash(move)
    except TypeError:
        raise RuleError(f"the move {move!r} is unhashable. Use a tuple.") from None
    return move if type(move) is tuple else plain(move)


def _mapping(answers: object) -> Mapping[str, State]:
    if not isinstance(answers, Mapping):
        raise RuleError(f"answers must give {{answer: State}}, not {reprlib.repr(answers)}.")
    return answers


def _tidy_branch(answer: object, after: object) -> State:
    if not isinstance(answer, str):
        raise RuleError(f"an answer must be a string, not {answer!r}.")
    if not isinstance(after, State):
        raise RuleError(f"the answer {answer!r} must lead to a State, not {after!r}.")
    if not (hasattr(after.lo, "__index__") and hasattr(after.hi, "__index__")):
        raise RuleError(f"the answer {answer!r} leads to {after}, whose ends are not integers.")
    return State(int(after.lo), int(after.hi), after.extra)
