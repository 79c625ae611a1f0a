"""The value of playing by a given rule, which need not be optimal."""

from collections.abc import Callable, Iterator
from functools import cached_property

from minimax.errors import RuleError
from minimax.model.amounts import Number, add
from minimax.model.game import Game
from minimax.model.referee import Choice, Referee, fault, low_to_high, tidy_move
from minimax.model.split import shape_of
from minimax.model.state import Move, State, is_position, off_centre, size
from minimax.solvers.auto import Chosen
from minimax.solvers.general.memo import Memo

MAX_STATES = 5_000_000


class _OneTree(Memo):
    """Visits the states of one strategy, far fewer than a search for the best does."""

    def _check_size(self) -> None:
        self.check_states(fewest_outcomes(self.game, self.game.start))


class Following(_OneTree):
    """The recurrence with one move a state."""

    def __init__(self, game: Game, rule: Callable[[State], Move], max_states: int) -> None:
        super().__init__(game, max_states)
        self.rule = rule

    def _choices(self, state: State) -> Iterator[Choice]:
        if not any(True for _ in self.referee.moves(state)):
            return
        try:
            move = tidy_move(self.rule(state))
        except Exception as error:
            raise fault(error, state) from error
        if not self.referee.offers(state, move):
            raise fault(RuleError("the strategy's move is not on offer."), state, move)
        yield from self.referee.choices(state, [move])


class FirstFit(_OneTree):
    """A quick valid strategy: the move nearest the middle that is sure to finish the game."""

    def _choices(self, state: State) -> Iterator[Choice]:
        for choice in central_choices(self.referee, state):
            yield choice
            if self.referee.worth(state, choice, self.values.__getitem__) != self.referee.lost:
                return


def fewest_outcomes(game: Game, state: State) -> int:
    """A lower bound on the leaves of any strategy from ``state``."""
    shape = shape_of(game.split)
    return max(0, size(state) // max(1, shape.free) - len(shape.untestable)) if shape else 1


def central_choices(referee: Referee, state: State) -> Iterator[Choice]:
    """The state's choices, from the middle outwards where they are positions."""
    middle = (state.lo + state.hi) // 2
    if referee.offers(state, middle) and (choice := referee.choice(state, middle)):
        yield choice  # usually enough, and found without listing the others
    others = [move for move in referee.moves(state) if move != middle]
    if all(map(is_position, others)):
        others.sort(key=lambda move: off_centre(state, move))
    yield from referee.choices(state, others)


class Midpoints:
    """The rule that people use: probe the middle, or the nearest position that can be probed."""

    def __init__(self, game: Game) -> None:
        self._referee = Referee(game)

    def __call__(self, state: State) -> Move:
        for move, _, _ in central_choices(self._referee, state):
            return move
        return next(iter(self._referee.moves(state)))  # all are forbidden, so any one loses


class Preorder:
    """The rule of a tree whose moves are listed in preorder. Off the tree it plays optimally."""

    def __init__(self, game: Game, moves: list[Move]) -> None:
        self._game, self._listed = game, moves
        self._elsewhere = Chosen(game, "auto", MAX_STATES)

    @cached_property
    def _moves(self) -> dict[State, Move]:
        listed = iter(self._listed)
        played = follow(Referee(self._game), lambda state: next(listed))
        return {state: move for state, move, _ in played}

    def __call__(self, state: State) -> Move:
        return self._moves[state] if state in self._moves else self._elsewhere.move(state)


def follow(referee: Referee, rule: Callable[[State], Move]) -> Iterator[tuple[State, Move, Number]]:
    """Each state that a rule reaches, in preorder, with its move and what was paid to get there."""
    waiting: list[tuple[State, Number]] = [(referee.game.start, 0)]
    while waiting:
        state, paid = waiting.pop()
        if referee.is_over(state):
            yield state, None, paid
            continue
        move = rule(state)
        yield state, move, paid
        branches = reversed(low_to_high(referee.chosen(state, move)[2]))
        waiting += [(after, add(paid, cost)) for _, cost, after in branches]
