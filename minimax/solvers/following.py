"""The value of playing by a given rule, which need not be optimal."""

from collections.abc import Iterator

from minimax import clock, resources
from minimax.errors import RuleError, TooLarge
from minimax.model.amounts import Number, is_infinite
from minimax.model.arguments import plain_move
from minimax.model.forms.base import Listed
from minimax.model.forms.of_moves import EACH_PART
from minimax.model.outcomes import is_parts
from minimax.model.policy import Place, Rule
from minimax.model.recurrence import fault, name_state
from minimax.model.rules import Rules, ask
from minimax.model.split import fewest_outcomes
from minimax.model.stack import Cycle, Stack, refusing_cycles
from minimax.model.state import AnyState, Branch, Move
from minimax.model.ties import decide
from minimax.solvers.cycles.policy import CyclicPolicy
from minimax.solvers.general.steps import settle_value

MAX_STATES = 5_000_000


class Following:
    """The recurrence with the rule's one move in each of player 1's states.

    A rival makes the best replies to it.
    """

    def __init__(self, rules: Rules, rule: Rule, max_states: int) -> None:
        self._rules, self._rule, self._max_states = rules, rule, max_states
        self.values: dict[Place, Number] = {}
        self._moves: dict[AnyState, Move] = {}
        self._cyclic: CyclicPolicy | None = None  # takes over all the work once a cycle is met
        self.rival = _Replies(self) if self._rules.has_rival else self
        require_few_states(fewest_outcomes(self._rules.line_search, rules.start), max_states)

    def value_of(self, state: AnyState, player: int = 1) -> Number:
        if (state, player) not in self.values:
            with resources.MemoryWatch().watching("The strategy"):
                if not self._cyclic:
                    self._solve((state, player))
                if self._cyclic:
                    self._cyclic.value_of(state, player)
        return self.values[state, player]

    def holds(self, state: AnyState) -> bool:
        return (state, 1) in self.values

    def move(self, state: AnyState) -> Move:
        self.value_of(state)
        return self._moves[state]

    def reply(self, state: AnyState) -> Move:
        """The rival's best move."""

        def value_after(branch: Branch) -> Number:
            return self.value_of(branch.after, self._rules.next_player(2, branch))

        move = decide(self._rules, state, value_after).move
        return self._cyclic.move(state, player=2) if self._cyclic else move

    def why_lost(self) -> str:
        """Explain why the rule loses, by following it until it is stuck or repeats a state."""
        rules, path = self._rules, {self._rules.start: None}
        while not rules.is_over(state := next(reversed(path))) and state in self._moves:
            choice = rules.choice(state, self._moves[state])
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

    @refusing_cycles()
    @resources.collector_paused()
    def _solve(self, place: Place) -> None:
        stack, is_done = Stack(place, self._settle), False
        try:
            while not is_done:
                is_done = stack.run(64)
                self._count(len(self.values) + len(stack))
        except Cycle as cycle:
            if not self._rules.may_have_cycles:
                raise Cycle(*(state for state, _ in cycle.args)) from None
            self._cyclic = CyclicPolicy(self._rules, self._listed, True, self._count)
            self.values = self._cyclic.values

    def _count(self, states: int) -> None:
        require_few_states(states, self._max_states)
        clock.check_deadline(f"{states:,} states played")

    def _listed(self, state: AnyState, player: int) -> Iterator[Listed]:
        return self._own_move(state) if player == 1 else self._rules.listed(state)

    def _settle(self, place: Place) -> Iterator[Place]:
        (state, player), rules = place, self._rules

        def following(branch: Branch) -> Place:
            return branch.after, rules.next_player(player, branch)

        if rules.is_over(state):
            self.values[place] = rules.final_value(state)
            return
        self.values[place] = yield from settle_value(
            rules, state, self._listed(state, player), self.values.get, following
        )

    def _own_move(self, state: AnyState) -> Iterator[Listed]:
        rules = self._rules
        if not any(rules.listed(state)):
            return iter(())
        if is_parts(state):  # a start that only says which parts there are
            self._moves[state] = EACH_PART
            return rules.listed(state)
        move = self._moves[state] = ask(lambda state: plain_move(self._rule(state)), state)
        is_offered = rules.offers(state, move)
        if not is_offered or (rules.has_rival and not rules.choice(state, move)):
            raise fault(RuleError("the strategy's move is not on offer."), state, move)
        return rules.listed(state, [move])


class _Replies:
    """The rival's best policy against a rule."""

    def __init__(self, following: Following) -> None:
        self._following = following

    def value_of(self, state: AnyState) -> Number:
        return self._following.value_of(state, player=2)

    def move(self, state: AnyState) -> Move:
        return self._following.reply(state)


def require_few_states(count: int, most: int) -> None:
    if count > most:
        raise TooLarge(f"The strategy has more than {most:,} states. Raise max_states.")
