"""Solving a state, with or without a time limit."""

import math
from collections.abc import Callable

from minimax import clock, notices
from minimax.derived.sums import NimSum, as_played
from minimax.errors import TooLarge
from minimax.model.amounts import is_infinite
from minimax.model.rules import Rules
from minimax.model.stack import Cycle
from minimax.model.state import AnyState
from minimax.solvers.auto import MethodPolicy
from minimax.solvers.base import Plan, Settings, no_way_to_finish
from minimax.solvers.first_fit import FirstFit
from minimax.solvers.shortest import Shortest

GRACE = 1.5  # seconds by which a time limit may be overrun without a warning
LATE = "The time limit has passed, but there is no whole strategy yet. Still working on one."
NOT_SHORTEST = (
    "Time ran out before the shortest play was found. The strategy is optimal, but its ties are "
    "broken in the usual way."
)
FIRST_TURN = 2_000  # steps of the fallback, which is all that a small game needs
SMALL_SHARE = 0.1  # a large fallback's time, as a share of the search's time


def make_plan(rules: Rules, state: AnyState, method: str, settings: Settings) -> Plan:
    """The optimal policy from ``state``; or, out of time, a valid one and a bound."""
    optimal, deadline = MethodPolicy(rules, method, settings), clock.now() + settings.seconds
    if settings.seconds == math.inf:
        plan = optimal.plan(state)
    else:
        with notices.warning_after(settings.seconds + GRACE, LATE) as call_off:
            plan = _Race(optimal, rules, state, settings, call_off).run()
    played = as_played(rules)
    if played is not rules:
        plan = plan._replace(policy=NimSum(played, plan.policy))
    if settings.shortest and plan.is_optimal:
        shortest = Shortest(played, plan.policy, settings)
        root = played.start if state == rules.start else state
        if deadline == math.inf or _is_solved_by(deadline, shortest, root):
            return plan._replace(policy=shortest)
        notices.warn(NOT_SHORTEST)
    return plan


def _is_solved_by(deadline: float, shortest: Shortest, state: AnyState) -> bool:
    try:
        with clock.limited_to(deadline - clock.now()):
            shortest.solve(state)
    except clock.OutOfTime:
        if clock.time_left() < 0:
            raise  # an outer time limit has run out, not this one
        return False
    return True


class _Race:
    """Past the time limit, a fallback takes turns with the search, and the first to finish wins.

    The search is not stopped, since building even a rough strategy in Python can take far longer
    than what is left of a compiled search.
    """

    def __init__(
        self,
        optimal: MethodPolicy,
        rules: Rules,
        state: AnyState,
        settings: Settings,
        call_off: Callable[[], None],
    ) -> None:
        self._optimal, self._rules, self._state, self._call_off = optimal, rules, state, call_off
        self._seconds, self._next_turn = settings.seconds, clock.now() + settings.seconds
        self._last_turn: float | None = None
        self._fallback = FirstFit(rules.with_exactness(settings.exact))
        self._is_given_up = False

    def run(self) -> Plan:
        optimal, state = self._optimal, self._state
        is_strict = optimal.solver.drafts_strategies
        try:
            with clock.limited_to(self._seconds) if is_strict else clock.alongside(self._turn):
                return optimal.plan(state)
        except clock.OutOfTime:
            if clock.time_left() < 0:
                raise  # an outer time limit has run out, not this one
        if is_infinite(value := self._fallback.value_of(state)):
            raise no_way_to_finish(state)
        lower = value if self._rules.maximize else min(value, optimal.solver.lower_bound(state))
        return Plan(self._fallback, optimal.solver.name, value, lower, is_optimal=False)

    def _turn(self) -> None:
        if self._is_given_up or clock.now() < self._next_turn:
            return None
        # A strategy must cover every reply of the rival, which is most of the game.
        if self._rules.has_rival:
            return self._give_up("two players")
        try:
            if self._advance():
                raise clock.OutOfTime
        except Cycle:
            self._give_up("cycles")
        except TooLarge:
            self._give_up("so many states")
        self._last_turn = clock.now()
        return None

    def _advance(self) -> bool:
        """Give the fallback a turn, and return True if its strategy is complete.

        The turn lasts as long as the search has run since the last turn, or a small share of that
        if the fallback has grown large.
        """
        fallback, state = self._fallback, self._state
        if self._last_turn is None:
            return fallback.advance(state, FIRST_TURN)
        share = 1 if fallback.is_small() else SMALL_SHARE
        until = clock.now() + share * (clock.now() - self._last_turn)
        while not fallback.advance(state, steps=1):
            if clock.now() >= until:
                return False
        return True

    def _give_up(self, obstacle: str) -> None:
        self._is_given_up, self._fallback = True, FirstFit(self._rules)
        self._call_off()
        notices.warn(f"A game with {obstacle} has no quick strategy, so the time limit is overrun.")
