"""``memo``: top-down over the states reached, on an explicit stack."""

from collections.abc import Iterable, Iterator

from minimax.model.amounts import Number
from minimax.model.game import Game
from minimax.model.referee import Choice, Verdict
from minimax.model.state import Move, State
from minimax.solvers.base import MAX_STATES, Solver
from minimax.solvers.general.cycles import Cycle


class Memo(Solver):
    name = "memo"
    how = "top-down over the states reached, remembering each value"

    def __init__(self, game: Game, max_states: int = MAX_STATES) -> None:
        super().__init__(game, max_states)
        self.values: dict[State, Number] = {}
        self.moves: dict[State, Move] = {}
        self._check_size()

    def verdict(self, state: State) -> Verdict:
        # The stack is a dict, whose keys are the path from the first state to the current one.
        stack = {} if state in self.values else {state: self._settle(state)}
        while stack:
            needed = next(stack[next(reversed(stack))], None)
            if needed is None:
                stack.popitem()
            elif needed in stack:
                path = list(stack)
                raise Cycle.through([*path[path.index(needed) :], needed])
            else:
                self.check_states(len(self.values) + len(stack) + 1)
                stack[needed] = self._settle(needed)
        return self.values[state], self.moves.get(state)

    def _settle(self, state: State) -> Iterator[State]:
        """Work out one state, pausing to yield each next state whose value is not yet known."""
        referee, values = self.referee, self.values
        if referee.is_over(state):
            values[state] = referee.final(state)
            return
        candidates = []
        value_of = values.__getitem__
        for choice in self._choices(state):
            try:
                worth = referee.worth(state, choice, value_of)
            except KeyError:  # rare, so cheaper than looking first
                yield from (after for _, _, after in choice[2] if after not in values)
                worth = referee.worth(state, choice, value_of)
            candidates.append((worth, choice[0]))
        values[state], self.moves[state] = referee.best(state, candidates)

    def _choices(self, state: State) -> Iterable[Choice]:
        return self.referee.choices(state)

    def _check_size(self) -> None:
        self.check_every_interval_fits()
