"""The recurrence, one step at a time. Every call to a game's rules is made and checked here."""

import math
import reprlib
from collections.abc import Callable, Container, Iterable, Iterator, Mapping
from fractions import Fraction
from typing import Any, TypeAlias

from minimax import runtime
from minimax.errors import RuleError, describe_failure
from minimax.model.amounts import Number, add, checked, is_infinite
from minimax.model.game import Game, require_hashable
from minimax.model.objectives import AllParts
from minimax.model.state import Move, State, is_position, off_centre

# Plain tuples, as millions are made.
Branch: TypeAlias = tuple[str, Number, State]  # an answer, its cost and the state that follows
Choice: TypeAlias = tuple[Move, Number, list[Branch]]  # a move, its AllParts fee, its branches
Verdict: TypeAlias = tuple[Number, Move]  # a state's value and its best move

MOVES_BETWEEN_REPORTS = 4096


class Referee:
    """Reads a game's rules for the solvers, so that all of them solve the same game."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.lost = -math.inf if game.maximize else math.inf
        self.sums_parts = isinstance(game.objective, AllParts)
        self._moves_tried = 0

    # ---- What the rules say

    def is_over(self, state: State) -> bool:
        try:
            return self.game.split.is_over(state)
        except Exception as error:
            raise fault(error, state) from error

    def final(self, state: State) -> Number:
        """The value of a state that is over."""
        amount = self.game.final
        if callable(amount):
            try:
                amount = checked(amount(state), "final")
            except Exception as error:
                raise fault(error, state) from error
        if is_infinite(amount):
            return self.lost
        return amount if self.game._prior is None else _averageable(amount)

    def note(self, state: State) -> str | None:
        try:
            words = self.game.split.describe(state)
        except Exception as error:
            raise fault(error, state) from error
        return None if words is None else str(words)

    def moves(self, state: State) -> Iterable[Move]:
        try:
            moves = self.game.split.moves(state)
        except Exception as error:
            raise fault(error, state) from error
        return moves if type(moves) is range else _tidy_moves(state, moves)

    def offers(self, state: State, move: Move) -> bool:
        """Whether ``move`` is one of the state's moves."""
        try:
            moves = self.game.split.moves(state)
            if isinstance(moves, range) and not is_position(move):
                return False  # a range would compare it with each of its numbers
            return move in (moves if isinstance(moves, Container) else iter(moves))
        except Exception as error:
            raise fault(error, state) from error

    def answers_within(self, state: State, move: Move) -> dict[str, State]:
        """The possible answers to any move, even one off the state's list, cut to its interval."""
        try:
            answers = self.game.split.answers(state, move).items()
            cut = {a: State(max(s.lo, state.lo), min(s.hi, state.hi), s.extra) for a, s in answers}
        except Exception as error:
            raise fault(error, state, move) from error
        return {answer: after for answer, after in cut.items() if after.lo <= after.hi}

    def changes_nothing(self, state: State, move: Move) -> bool:
        return list(self.answers_within(state, move).values()) == [state]

    def cost(self, state: State, move: Move, answer: str) -> Number:
        try:
            return checked(self.game.cost(state, move, answer), "the cost")
        except Exception as error:
            raise fault(error, state, move) from error

    def choice(self, state: State, move: Move) -> Choice | None:
        """What a move leads to, or None if it is forbidden or changes nothing."""
        return next(self.choices(state, [move]), None)

    def chosen(self, state: State, move: Move) -> Choice:
        """What a policy's own move leads to."""
        choice = self.choice(state, move)
        if choice is None:
            raise fault(RuleError("the rules allowed this move before, but not now."), state, move)
        return choice

    def choices(self, state: State, moves: Iterable[Move] | None = None) -> Iterator[Choice]:
        """What each move leads to, leaving out those that are forbidden or change nothing.

        The generic solvers spend their time here, so the usual case calls no helper.
        """
        answers_to, first, last = self.game.split.answers, state.lo, state.hi
        cost_of = _free if self.sums_parts else self.game.cost
        is_plain = not self.sums_parts and self.game._prior is None
        for move in self.moves(state) if moves is None else moves:
            self._moves_tried += 1
            if not self._moves_tried % MOVES_BETWEEN_REPORTS:
                runtime.check_deadline(f"{self._moves_tried:,} moves tried")
            branches = []
            try:
                answers = answers_to(state, move)
                for answer, after in (
                    answers if type(answers) is dict else _mapping(answers)
                ).items():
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
                    is_usual = is_plain and len(branches) > 1
                    fee = 0 if is_usual else self._fee(state, move, branches)
                    if fee is not None:
                        yield move, fee, branches
            except Exception as error:
                raise fault(error, state, move) from error

    def _fee(self, state: State, move: Move, branches: list[Branch]) -> Number | None:
        """What the move itself costs, apart from its answers; None if it is not to be made."""
        if len(branches) == 1 and branches[0][2] == state:
            return None
        if self.sums_parts:
            fee = checked(self.game.cost(state, move, None), "the cost")
            return None if is_infinite(fee) else fee
        if not branches:
            raise RuleError(
                "the move has no possible answer. If it ends the game, lead to a state "
                "that is over, and give what that pays as final=."
            )
        if self.game._prior and (flaw := partition_flaw(state, branches)):
            raise _needs_partition(flaw, "a mean over secrets")
        return 0

    # ---- What that is worth

    def worth(self, state: State, choice: Choice, value_of: Callable[[State], Number]) -> Number:
        """The value of making a move, given the values of the states that it leads to."""
        _, total, branches = choice
        if self.sums_parts:
            for _, _, part in branches:
                total = add(total, value_of(part))
            return total
        if prior := self.game._prior:
            for _, cost, after in branches:
                if is_infinite(rest := add(cost, value_of(after))):
                    return self.lost  # even an answer of no weight has to be survived
                total = add(total, prior.chance(after, state) * _averageable(rest))
            return total
        maximize = self.game.maximize
        worst: Number | None = None
        for _, cost, after in branches:
            rest = value_of(after)
            total = cost + rest if type(cost) is int and type(rest) is int else add(cost, rest)
            if worst is None or (total < worst if maximize else total > worst):
                worst = total
        return self.lost if worst is None else worst

    def best(self, state: State, candidates: Iterable[Verdict]) -> Verdict:
        """The best (value, move). Of equals, the position nearest the middle, or else the first."""
        maximize = self.game.maximize
        best_value: Number = self.lost
        best_move = None
        for value, move in candidates:
            if value == best_value:
                comparable = is_position(move) and is_position(best_move)
                if comparable and off_centre(state, move) < off_centre(state, best_move):  # type: ignore[arg-type]
                    best_value, best_move = value, move
            elif value > best_value if maximize else value < best_value:
                best_value, best_move = value, move
        return best_value, best_move

    def judge(self, state: State, value_of: Callable[[State], Number]) -> Verdict:
        """The recurrence itself: a state's value and best move, from those that follow it."""
        if self.is_over(state):
            return self.final(state), None
        choices = self.choices(state)
        return self.best(state, ((self.worth(state, c, value_of), c[0]) for c in choices))


def fault(error: Exception, state: State, *move: Move) -> RuleError:
    """An error from a rule, with the place where it was met."""
    where = f"In {state}" + (f", with the move {move[0]!r}" if move else "")
    return RuleError(f"{where}: {describe_failure(error)}")


def low_to_high(branches: list[Branch]) -> list[Branch]:
    return sorted(branches, key=lambda branch: branch[2][:2])


def branch_holding(secret: int, branches: list[Branch]) -> Branch:
    """The true answer, among answers that partition the interval."""
    return next(branch for branch in branches if branch[2].lo <= secret <= branch[2].hi)


def partition_flaw(state: State, branches: list[Branch]) -> str | None:
    """How the answers fail to hold each position exactly once, if they do."""
    expected = state.lo
    for _, _, after in low_to_high(branches):
        if after.lo < expected:
            return f"the answers overlap at position {after.lo}"
        if after.lo > expected:
            break
        expected = after.hi + 1
    return f"the answers lose position {expected}" if expected <= state.hi else None


def require_partition(state: State, choice: Choice, purpose: str) -> None:
    if flaw := partition_flaw(state, choice[2]):
        raise fault(_needs_partition(flaw, purpose), state, choice[0])


def _needs_partition(flaw: str, purpose: str) -> RuleError:
    return RuleError(f"{flaw}, but {purpose} needs answers that partition the interval.")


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
    return move.item() if getattr(move, "shape", None) == () else move


def _mapping(answers: object) -> Mapping[str, State]:
    if not isinstance(answers, Mapping):
        raise RuleError(f"answers must give {{answer: State}}, not {reprlib.repr(answers)}.")
    return answers


def _free(state: State, move: Move, answer: str) -> Number:
    return 0


def _tidy_branch(answer: object, after: object) -> State:
    if not isinstance(answer, str):
        raise RuleError(f"an answer must be a string, not {answer!r}.")
    if not isinstance(after, State):
        raise RuleError(f"the answer {answer!r} must lead to a State, not {after!r}.")
    if not (hasattr(after.lo, "__index__") and hasattr(after.hi, "__index__")):
        raise RuleError(f"the answer {answer!r} leads to {after}, whose ends are not integers.")
    return State(int(after.lo), int(after.hi), after.extra)


def _averageable(amount: Number) -> Fraction | float:
    return amount if isinstance(amount, float) else Fraction(amount)
