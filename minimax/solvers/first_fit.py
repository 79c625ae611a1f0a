"""Strategies that take no search: the fallback for when time runs out, and midpoints."""

from collections.abc import Iterator
from itertools import chain, islice

from minimax import clock, resources
from minimax.model.amounts import Number
from minimax.model.game import Game
from minimax.model.referee import Referee
from minimax.model.stack import Stack, refusing_cycles
from minimax.model.state import AnyState, Choice, Move, State, is_position, off_centre
from minimax.solvers.base import no_way_to_finish
from minimax.solvers.following import MAX_STATES, require_few_states
from minimax.solvers.general.steps import settle_worth

STATES_A_POSITION, ALWAYS_SMALL = 4, 5_000
MOST_SORTED = 1_000_000  # moves


class FirstFit:
    """A valid strategy for one player: a move near the middle that is sure to finish the game."""

    def __init__(self, game: Game, in_floats: bool) -> None:
        self._referee = Referee(game, in_floats)
        self._values: dict[AnyState, Number] = {}
        self._moves: dict[AnyState, Move] = {}
        self._stack: Stack | None = None

    @refusing_cycles()
    def value_of(self, state: AnyState) -> Number:
        if state in self._values:
            return self._values[state]
        with resources.collector_paused(), resources.MemoryWatch().watching("The strategy"):
            while not self.advance(state, steps=64):
                clock.check_deadline(f"{len(self._values):,} states of a quick strategy")
        return self._values[state]

    def move(self, state: AnyState) -> Move:
        self.value_of(state)
        return self._moves[state]

    def advance(self, state: AnyState, steps: int) -> bool:
        """Build the strategy from ``state`` for up to ``steps`` more steps. Return True if done."""
        if state in self._values:
            return True
        stack, self._stack = self._stack or Stack(state, self._settle), None
        if not stack.run(steps):
            require_few_states(len(self._values) + len(stack), MAX_STATES)
            self._stack = stack
        return state in self._values

    def is_small(self) -> bool:
        """Whether the strategy so far has about as few states as a search's decision tree."""
        positions = self._referee.size(self._referee.game.start)
        return len(self._values) <= max(ALWAYS_SMALL, STATES_A_POSITION * positions)

    def _settle(self, state: AnyState) -> Iterator[AnyState]:
        referee = self._referee
        if referee.is_over(state):
            self._values[state] = referee.final(state)
            return
        for choice in self._likeliest_first(state):
            worth = yield from settle_worth(referee, state, choice, self._values.get)
            if worth is not None:
                self._values[state], self._moves[state] = worth, choice.move
                return
        self._values[state] = referee.lost

    def _likeliest_first(self, state: AnyState) -> Iterator[Choice]:
        referee = self._referee
        if not referee.kind.has_ends:
            return referee.choices(state)
        # Where the middle loses, as with one egg, an end is the likeliest to be safe.
        ends = (end for end in (state.lo, state.hi - 1, state.hi) if referee.offers(state, end))
        central = central_choices(referee, state)
        return chain(islice(central, 1), referee.choices(state, ends), central)


def central_choices(referee: Referee, state: State) -> Iterator[Choice]:
    """The state's choices, from the middle outwards where they are positions."""
    middle = (state.lo + state.hi) // 2
    if referee.offers(state, middle):
        yield from referee.choices(state, [middle])  # usually enough, and quick to find
    others = (move for move in referee.moves(state) if move != middle)
    first = list(islice(others, MOST_SORTED))
    if all(map(is_position, first)):
        first.sort(key=lambda move: off_centre(state, move))
    yield from referee.choices(state, chain(first, others))


class Midpoints:
    """The rule that people use: probe the middle, or the nearest position that can be probed."""

    def __init__(self, game: Game) -> None:
        self._referee = Referee(game)

    def __call__(self, state: State) -> Move:
        for choice in central_choices(self._referee, state):
            return choice.move
        for move in self._referee.moves(state):
            return move  # all are forbidden, so any one loses
        raise no_way_to_finish(state)
