"""Strategies that take no search: the fallback for when time runs out, and midpoints."""

from collections.abc import Iterator
from itertools import chain, islice

from minimax import clock, resources
from minimax.model.amounts import Number
from minimax.model.rules import Rules
from minimax.model.stack import Stack, refusing_cycles
from minimax.model.state import AnyState, Choice, Move, State, is_position, off_centre
from minimax.solvers.base import no_way_to_finish
from minimax.solvers.following import MAX_STATES, require_few_states
from minimax.solvers.general.steps import settle_worth

STATES_A_POSITION, ALWAYS_SMALL = 4, 5_000
MOST_SORTED = 1_000_000  # moves


class FirstFit:
    """A valid strategy for one player: a move near the middle that is sure to finish the game."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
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
        positions = self._rules.form.size(self._rules.start)
        return len(self._values) <= max(ALWAYS_SMALL, STATES_A_POSITION * positions)

    def _settle(self, state: AnyState) -> Iterator[AnyState]:
        rules = self._rules
        if rules.is_over(state):
            self._values[state] = rules.final_value(state)
            return
        for choice in self._likeliest_first(state):
            worth = yield from settle_worth(rules, state, choice, self._values.get)
            if worth is not None:
                self._values[state], self._moves[state] = worth, choice.move
                return
        self._values[state] = rules.lost

    def _likeliest_first(self, state: AnyState) -> Iterator[Choice]:
        rules = self._rules
        if not rules.form.has_split:
            return rules.choices(state)
        # Where the middle loses, as with one egg, an end is the likeliest to be safe.
        ends = (end for end in (state.lo, state.hi - 1, state.hi) if rules.offers(state, end))
        central = central_choices(rules, state)
        return chain(islice(central, 1), rules.choices(state, ends), central)


def central_choices(rules: Rules, state: State) -> Iterator[Choice]:
    """The state's choices, from the middle outwards where they are positions."""
    middle = (state.lo + state.hi) // 2
    if rules.offers(state, middle):
        yield from rules.choices(state, [middle])  # usually enough, and quick to find
    others = (move for move in rules.moves(state) if move != middle)
    first = list(islice(others, MOST_SORTED))
    if all(map(is_position, first)):
        first.sort(key=lambda move: off_centre(state, move))
    yield from rules.choices(state, chain(first, others))


class Midpoints:
    """The rule that people use: probe the middle, or the nearest position that can be probed."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules

    def __call__(self, state: State) -> Move:
        for choice in central_choices(self._rules, state):
            return choice.move
        for move in self._rules.moves(state):
            return move  # all are forbidden, so any one loses
        raise no_way_to_finish(state)
