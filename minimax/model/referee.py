"""Every call to a game's rules is made and checked here."""

import math
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any, TypeVar

from minimax import runtime
from minimax.errors import RuleError, describe_failure
from minimax.model.amounts import Number, checked, is_infinite, negate
from minimax.model.arguments import plain
from minimax.model.game import Game, require_hashable
from minimax.model.key import has_key
from minimax.model.objectives.base import Objective, author_of
from minimax.model.partition import require_partition
from minimax.model.price import CostRule
from minimax.model.split import by_name, possible_answers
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

MOVES_BETWEEN_CHECKS = 64


class Referee:
    """Reads a game's rules for solvers and views, so that all of them see the same game."""

    def __init__(self, game: Game) -> None:
        self.game, self.names, self.objective = game, game._names, game._objective
        self.arithmetic = author_of(self.objective)
        self.lost = -math.inf if game.maximize else math.inf
        self.has_single_path = self.objective._why_no_single_path() is None
        self.has_rival = game.split._has_rival
        self.has_key = has_key(game.split, game.cost, game.final)
        self.is_margin = self.has_rival and self.objective._is_margin
        self.solves_retries = not self.has_rival and self.objective._solves_retries()
        self.moves_tried = 0
        # The objective's own part in the recurrence, for a compiler to read.
        objective = self.objective
        self.can_happen, self.chances_of = objective._can_happen(), objective._chances
        self.fee, self.as_value = objective._fee, objective._final

    def answer_cost(self) -> CostRule:
        return self.objective._answer_cost(self.game.cost)

    def require_single_path(self, consequence: str) -> None:
        if reason := self.objective._why_no_single_path():
            raise RuleError(f"{reason}, so {consequence}.")

    def is_over(self, state: State) -> bool:
        return self.is_declared_over(state) or (self.has_rival and not any(self.raw_choices(state)))

    def is_declared_over(self, state: State) -> bool:
        try:
            return self.game.split.is_over(state)
        except Exception as error:
            raise fault(error, state) from error

    def final(self, state: State) -> Number:
        """The value of a state that is over."""
        rule = self.game.final
        amount = ask(lambda end: checked(rule(end), "final"), state) if callable(rule) else rule
        return self.loss(state, "final") if is_infinite(amount) else self.as_value(amount)

    def loss(self, state: State, cause: str) -> Number:
        """What an infinite amount means."""
        if self.has_rival:
            problem = f"{cause} is infinite, which no margin can be. Give a large number."
            raise fault(RuleError(problem), state)
        return self.lost

    def for_first_player(self, amount: Number, player: int) -> Number:
        """A cost or a value of the player to move, as player 1 sees it."""
        return negate(amount) if player == 2 and self.is_margin else amount

    def next_player(self, player: int) -> int:
        return 3 - player if self.has_rival else player

    def key(self, state: State) -> Hashable:
        if not self.has_key:
            return state
        try:
            hash(key := self.game.split.key(state))
        except Exception as error:
            raise fault(error, state) from error
        return key

    def is_retry(self, state: State, after: State) -> bool:
        """Whether an answer only brings the player back, in a game where that is solved."""
        return self.solves_retries and after == state

    def successors(self, state: State) -> Iterator[State]:
        """The states on whose values this one's depends."""
        for _, _, branches in () if self.is_declared_over(state) else self.raw_choices(state):
            yield from (after for _, _, after in branches if not self.is_retry(state, after))

    def moves(self, state: State) -> Iterable[Move]:
        moves = ask(self.game.split.moves, state)
        return moves if type(moves) is range else _tidy_moves(state, moves)

    def offers(self, state: State, move: Move) -> bool:
        """Whether ``move`` is one of the state's moves."""
        return ask(lambda state: holds(self.game.split.moves(state), move), state)

    def answers_within(self, state: State, move: Move) -> dict[str, State]:
        return ask(partial(possible_answers, self.game.split), state, move)

    def chances(self, state: State, choice: RawChoice) -> Mapping[str, Number]:
        """Each answer's probability; nothing where chance doesn't pick it."""
        move, _, branches = choice
        return self.chances_of(state, move, (answer for answer, _, _ in branches))

    def changes_nothing(self, state: State, move: Move) -> bool:
        following = list(self.answers_within(state, move).values())
        return not self.has_rival and self._stands_still(state, following)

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
        cost_of = self.answer_cost()
        can_happen, keeps_empty = self.can_happen, self.has_rival
        has_no_demands = type(self.objective)._fee is Objective._fee and not self.solves_retries
        usual = 0 if self.has_rival else 1  # with more answers than this, a move does something
        for move in self.moves(state) if moves is None else moves:
            self.moves_tried += 1
            if not self.moves_tried % MOVES_BETWEEN_CHECKS:
                runtime.check_deadline(f"{self.moves_tried:,} moves tried")
            branches = []
            try:
                if type(answers := answers_to(state, move)) is not dict:
                    answers = by_name(answers)
                for answer in answers:
                    after = answers[answer]
                    if type(after) is not State or type(answer) is not str:
                        after = _tidy_branch(answer, after)
                    lo, hi = after.lo, after.hi
                    if type(lo) is not int or type(hi) is not int:
                        after = _tidy_branch(answer, after)
                    if lo > hi and not keeps_empty:
                        continue
                    if can_happen and not can_happen(state, move, answer):
                        continue
                    if (lo < first or hi > last) and lo <= hi:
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
                    if has_no_demands and len(branches) > usual:
                        yield move, 0, branches
                    elif (fee := self._fee(state, move, branches)) is not None:
                        yield move, fee, branches
            except Exception as error:
                raise fault(error, state, move) from error

    def _fee(self, state: State, move: Move, branches: Sequence[RawBranch]) -> Number | None:
        """What the move itself costs, apart from its answers; None if it is not to be made."""
        if not self.has_rival and self._stands_still(state, [after for _, _, after in branches]):
            return None
        fee = self.fee(self.game.cost, state, move, branches)
        return None if is_infinite(fee) else fee

    def _stands_still(self, state: State, following: list[State]) -> bool:
        if self.solves_retries and following:
            return all(self.is_retry(state, after) for after in following)
        return following == [state]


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


def _tidy_branch(answer: object, after: object) -> State:
    if not isinstance(answer, str):
        raise RuleError(f"an answer must be a string, not {answer!r}.")
    if not isinstance(after, State):
        raise RuleError(f"the answer {answer!r} must lead to a State, not {after!r}.")
    if not (hasattr(after.lo, "__index__") and hasattr(after.hi, "__index__")):
        raise RuleError(f"the answer {answer!r} leads to {after}, whose ends are not integers.")
    return State(int(after.lo), int(after.hi), after.extra)
