"""The value of playing by a given rule, which need not be optimal."""

from collections.abc import Iterator
from typing import TypeAlias

from minimax import runtime
from minimax.errors import RuleError, TooLarge
from minimax.model.amounts import Number
from minimax.model.arguments import plain_move
from minimax.model.forms import EACH_PART, Listed
from minimax.model.game import Game
from minimax.model.outcomes import is_parts
from minimax.model.policy import Rule
from minimax.model.recurrence import fault
from minimax.model.referee import Referee, ask
from minimax.model.split import fewest_outcomes
from minimax.model.stack import Cycle, Stack
from minimax.model.state import AnyState, Branch, Move
from minimax.model.ties import decide
from minimax.solvers.general.steps import settle_value

Place: TypeAlias = tuple[AnyState, int]  # a state, and the player who moves in it

MAX_STATES = 5_000_000


class Following:
    """The recurrence with the rule's one move in each of player 1's states.

    A rival makes the best replies to it.
    """

    def __init__(self, game: Game, rule: Rule, max_states: int) -> None:
        self._referee, self._rule, self._max_states = Referee(game), rule, max_states
        self.values: dict[Place, Number] = {}
        self._moves: dict[AnyState, Move] = {}
        self.rival = _Replies(self, self._referee) if self._referee.has_rival else self
        require_few_states(fewest_outcomes(self._referee.kind.shape, game.start), max_states)

    def value_of(self, state: AnyState, player: int = 1) -> Number:
        if (state, player) not in self.values:
            self._solve((state, player))
        return self.values[state, player]

    def move(self, state: AnyState) -> Move:
        self.value_of(state)
        return self._moves[state]

    @runtime.collector_paused()
    def _solve(self, place: Place) -> None:
        stack, is_done = Stack(place, self._settle), False
        while not is_done:
            try:
                is_done = stack.run(64)
            except Cycle as cycle:
                raise Cycle(*(state for state, _ in cycle.args)) from None
            require_few_states(count := len(self.values) + len(stack), self._max_states)
            runtime.check_deadline(f"{count:,} states played")

    def _settle(self, place: Place) -> Iterator[Place]:
        (state, player), referee = place, self._referee

        def following(branch: Branch) -> Place:
            return branch.after, referee.next_player(player, branch)

        if referee.is_over(state):
            self.values[place] = referee.final(state)
            return
        listed = self._own_move(state) if player == 1 else referee.listed(state)
        self.values[place] = yield from settle_value(
            referee, state, listed, self.values.get, following
        )

    def _own_move(self, state: AnyState) -> Iterator[Listed]:
        referee = self._referee
        if not any(referee.listed(state)):
            return iter(())
        if is_parts(state):  # a start that only says which parts there are
            self._moves[state] = EACH_PART
            return referee.listed(state)
        move = self._moves[state] = ask(lambda state: plain_move(self._rule(state)), state)
        is_offered = referee.offers(state, move)
        if not is_offered or (referee.has_rival and not referee.choice(state, move)):
            raise fault(RuleError("the strategy's move is not on offer."), state, move)
        return referee.listed(state, [move])


class _Replies:
    """The rival's best policy against a rule."""

    def __init__(self, following: Following, referee: Referee) -> None:
        self._following, self._referee = following, referee

    def value_of(self, state: AnyState) -> Number:
        return self._following.value_of(state, player=2)

    def move(self, state: AnyState) -> Move:
        def value_after(branch: Branch) -> Number:
            return self._following.value_of(branch.after, self._referee.next_player(2, branch))

        return decide(self._referee, state, value_after).move


def require_few_states(count: int, most: int) -> None:
    if count > most:
        raise TooLarge(f"The strategy has more than {most:,} states. Raise max_states.")
