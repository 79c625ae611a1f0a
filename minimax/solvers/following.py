"""The value of playing by a given rule: the solution of the game that is restricted to it."""

import copy

from minimax import resources
from minimax.derived.restricted import restricted
from minimax.errors import TooLarge
from minimax.model.amounts import Number, is_infinite
from minimax.model.policy import Rule
from minimax.model.recurrence import name_state
from minimax.model.rules import Rules
from minimax.model.split import fewest_outcomes
from minimax.model.stack import Cycle
from minimax.model.state import AnyState, Move
from minimax.solvers.auto import Attempt, MethodPolicy, Schedule
from minimax.solvers.base import Settings
from minimax.solvers.cycles.solver import Cycles
from minimax.solvers.general.memo import Memo

MAX_STATES = 5_000_000
SCHEDULE = Schedule("auto", (Attempt(Memo),), on_cycle=(Attempt(Cycles),))


class Following:
    """The policy of player 1, who follows the rule. Its ``rival`` makes the best replies."""

    def __init__(self, rules: Rules, rule: Rule, max_states: int) -> None:
        require_few_states(fewest_outcomes(rules.line_search, rules.start), max_states)
        self._rules, self._player = restricted(rules, rule), 1
        self._optimal = MethodPolicy(self._rules, SCHEDULE, Settings(max_states))
        if rules.has_rival:
            self.rival = copy.copy(self)
            vars(self.rival).update(_player=2, _optimal=self._optimal.rival)

    def value_of(self, state: AnyState) -> Number:
        own = self._rules.state_for(state, self._player)
        if self._optimal.holds(own):
            return self._optimal.value_of(own)
        with resources.MemoryWatch().watching("The strategy"):
            return self._optimal.value_of(own)

    def holds(self, state: AnyState) -> bool:
        return self._optimal.holds(self._rules.state_for(state, self._player))

    def move(self, state: AnyState) -> Move:
        if self._player == 2:
            return self._optimal.move(self._rules.state_for(state, 2))
        if state not in self._rules.chosen:
            self.value_of(state)
        return self._rules.chosen[state]

    def why_lost(self) -> str:
        """Explain why the rule loses, by following it until it is stuck or repeats a state."""
        rules, chosen = self._rules.whole, self._rules.chosen
        path = {rules.start: None}
        while not rules.is_over(state := next(reversed(path))) and state in chosen:
            choice = rules.choice(state, chosen[state])
            following = (branch.after for branch in (choice.branches if choice else ()))
            lost = [s for s in following if s != state and is_infinite(self.value_of(s))]
            if not lost:
                break
            if (new := next((s for s in lost if s not in path), state)) == state:
                return Cycle(*[*path][[*path].index(lost[0]) :], lost[0]).shown
            path[new] = None
        return (
            f"In {name_state(state)} there is no move, or the rule's move is forbidden or may "
            "change nothing."
        )


def require_few_states(count: int, most: int) -> None:
    if count > most:
        raise TooLarge(f"The strategy has more than {most:,} states. Raise max_states.")
