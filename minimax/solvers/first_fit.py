"""Strategies that take no search: the fallback for when time runs out, and midpoints."""

from collections.abc import Iterator
from itertools import chain, islice

from minimax import clock, resources
from minimax.model.amounts import Number
from minimax.model.forms.base import Listed
from minimax.model.rules import Rules
from minimax.model.stack import Stack, refusing_cycles
from minimax.model.state import AnyState, Move, State, is_position, off_centre
from minimax.solvers.base import no_way_to_finish
from minimax.solvers.evaluator import Evaluator
from minimax.solvers.following import MAX_STATES, require_few_states

STATES_A_POSITION, ALWAYS_SMALL = 4, 5_000
MOST_SORTED = 1_000_000  # moves


class FirstFit:
    """A valid strategy for one player: a move near the middle that is sure to finish the game."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._values: dict[AnyState, Number] = {}
        self._moves: dict[AnyState, Move] = {}
        self._evaluator = Evaluator(rules, self._values, self._noting_moves, takes_first=True)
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
        stack, self._stack = self._stack or Stack(state, self._evaluator.settle), None
        if not stack.run(steps):
            require_few_states(len(self._values) + len(stack), MAX_STATES)
            self._stack = stack
        return state in self._values

    def is_small(self) -> bool:
        """Whether the strategy so far has about as few states as a search's decision tree."""
        positions = self._rules.form.size(self._rules.start)
        return len(self._values) <= max(ALWAYS_SMALL, STATES_A_POSITION * positions)

    def _noting_moves(self, state: AnyState) -> Iterator[Listed]:
        """The moves to try. The last that is read is the one that is taken."""
        rules, has_split = self._rules, self._rules.form.has_split
        for pair in rules.listed(state, _likeliest_first(rules, state) if has_split else None):
            self._moves[state] = pair[0]
            yield pair


def _likeliest_first(rules: Rules, state: State) -> Iterator[Move]:
    central = _from_the_middle(rules, state)
    for move in central:
        yield move
        if rules.choice(state, move):
            break
    # Where the middle is allowed but loses, as with one egg, an end is the likeliest to be safe.
    yield from (end for end in (state.lo, state.hi - 1, state.hi) if rules.offers(state, end))
    yield from central


def _from_the_middle(rules: Rules, state: State) -> Iterator[Move]:
    """The state's moves, from the middle outwards where they are positions."""
    middle = (state.lo + state.hi) // 2
    if rules.offers(state, middle):
        yield middle  # usually enough, and quick to find
    others = (move for move in rules.moves(state) if move != middle)
    first = list(islice(others, MOST_SORTED))
    if all(map(is_position, first)):
        first.sort(key=lambda move: off_centre(state, move))
    yield from chain(first, others)


class Midpoints:
    """The rule that people use: probe the middle, or the nearest position that can be probed."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules

    def __call__(self, state: State) -> Move:
        for choice in self._rules.choices(state, _from_the_middle(self._rules, state)):
            return choice.move
        for move in self._rules.moves(state):
            return move  # all are forbidden, so any one loses
        raise no_way_to_finish(state)
