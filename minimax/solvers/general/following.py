"""The value of playing by a given rule, which need not be optimal."""

from collections.abc import Callable, Iterator
from itertools import chain, islice

from minimax.errors import RuleError
from minimax.model.game import Game
from minimax.model.recurrence import worth
from minimax.model.referee import Referee, ask, fault, tidy_move
from minimax.model.split import fewest_outcomes
from minimax.model.state import Move, RawChoice, State, is_position, off_centre
from minimax.solvers.base import no_way_to_finish
from minimax.solvers.general.memo import Unkeyed

MAX_STATES = 5_000_000


class _OneTree(Unkeyed):
    """Visits the states of one strategy, far fewer than a search for the best does."""

    def check_size(self) -> None:
        self.check_states(fewest_outcomes(self.game.split, self.game.start))


class Following(_OneTree):
    """The recurrence with one move a state. A rival makes the best replies to it."""

    def __init__(self, game: Game, rule: Callable[[State], Move], max_states: int) -> None:
        super().__init__(game, max_states)
        self.rule = rule
        if self.referee.has_rival:
            self.rival = _OneTree(game, max_states)
            self.rival.rival = self

    def _choices(self, state: State) -> Iterator[RawChoice]:
        referee = self.referee
        if referee.is_over(state) or not any(True for _ in referee.moves(state)):
            return
        move = ask(lambda state: tidy_move(self.rule(state)), state)
        is_offered = referee.offers(state, move)
        if not is_offered or (referee.has_rival and not referee.choice(state, move)):
            raise fault(RuleError("the strategy's move is not on offer."), state, move)
        yield from referee.raw_choices(state, [move])


class FirstFit(_OneTree):
    """A quick valid strategy: a move near the middle that is sure to finish the game."""

    def _choices(self, state: State) -> Iterator[RawChoice]:
        referee = self.referee
        # Where the middle loses, as with one egg, an end is the likeliest to be safe.
        ends = (end for end in (state.lo, state.hi - 1, state.hi) if referee.offers(state, end))
        central = central_choices(referee, state)
        for choice in chain(islice(central, 1), referee.raw_choices(state, ends), central):
            yield choice
            if worth(referee, state, choice, self.values.__getitem__) != referee.lost:
                return


def central_choices(referee: Referee, state: State) -> Iterator[RawChoice]:
    """The state's choices, from the middle outwards where they are positions."""
    middle = (state.lo + state.hi) // 2
    if referee.offers(state, middle):
        yield from referee.raw_choices(state, [middle])  # usually enough, and quick to find
    others = [move for move in referee.moves(state) if move != middle]
    if all(map(is_position, others)):
        others.sort(key=lambda move: off_centre(state, move))
    yield from referee.raw_choices(state, others)


class Midpoints:
    """The rule that people use: probe the middle, or the nearest position that can be probed."""

    def __init__(self, game: Game) -> None:
        self._referee = Referee(game)

    def __call__(self, state: State) -> Move:
        for move, _, _ in central_choices(self._referee, state):
            return move
        for move in self._referee.moves(state):
            return move  # all are forbidden, so any one loses
        raise no_way_to_finish(state)
