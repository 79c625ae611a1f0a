"""Solving a state, with or without a time limit."""

import math
from collections.abc import Callable
from typing import NamedTuple

from minimax import clock, notices
from minimax.derived.sums import NimSum, as_played
from minimax.errors import TooLarge
from minimax.model.amounts import Number, is_infinite
from minimax.model.policy import Policy
from minimax.model.rules import Rules
from minimax.model.stack import Cycle
from minimax.model.state import AnyState
from minimax.solvers.auto import MethodPolicy
from minimax.solvers.base import Settings, Work, no_way_to_finish
from minimax.solvers.first_fit import FirstFit
from minimax.solvers.methods import schedule_of
from minimax.solvers.shortest import Shortest
from minimax.tuning import tuning

LATE = "The time limit has passed, but there is no whole strategy yet. Still working on one."
NOT_SHORTEST = (
    "Time ran out before the shortest play was found. The strategy is optimal, but its ties are "
    "broken in the usual way."
)
SMALL_SHARE = 0.1  # a large fallback's time, as a share of the search's time


class Plan(NamedTuple):
    """How to play from a state, what that costs, and how much is proved of the optimum."""

    policy: Policy
    method: str
    value: Number
    lower: Number
    is_optimal: bool
    work: Work


def make_plan(rules: Rules, state: AnyState, method: str, settings: Settings) -> Plan:
    """The optimal policy from ``state``; or, out of time, a valid one and a bound."""
    optimal = MethodPolicy(rules, schedule_of(method), settings)
    deadline = clock.now() + settings.seconds
    policy = _solve_or_draft(optimal, rules, state, settings)
    work = optimal.solver.work()
    if is_infinite(value := policy.value_of(state)):
        raise no_way_to_finish(state)
    is_optimal, lower = policy is optimal, value
    if not (is_optimal or rules.maximize):
        lower = min(value, optimal.solver.lower_bound(state))
    plan = Plan(policy, optimal.solver.name, value, lower, is_optimal, work)
    played = as_played(rules)
    if played is not rules:
        plan = plan._replace(policy=NimSum(played, policy))
    if settings.shortest and is_optimal:
        shortest = Shortest(played, plan.policy, settings)
        root = played.start if state == rules.start else state
        if deadline == math.inf or _is_done_within(deadline - clock.now(), shortest.solve, root):
            return plan._replace(policy=shortest)
        notices.warn(NOT_SHORTEST)
    return plan


def _solve_or_draft(
    optimal: MethodPolicy, rules: Rules, state: AnyState, settings: Settings
) -> Policy:
    """Past the time limit, a method is stopped as soon as there is a whole strategy to give.

    That is the method's own draft if it keeps one, and otherwise the fallback.
    """
    if (seconds := settings.seconds) == math.inf:
        optimal.solve(state)
        return optimal
    with notices.warning_after(seconds + tuning().grace, LATE) as call_off:
        fallback = _Fallback(rules.with_exactness(settings.exact), state, seconds, call_off)
        has_draft = optimal.solver.drafts_strategies
        with clock.alongside(None if has_draft else fallback.take_turn):
            if _is_done_within(seconds if has_draft else math.inf, optimal.solve, state):
                return optimal
        draft = optimal.solver.draft(state) or fallback.policy
        draft.value_of(state)  # which may take long enough to be late
        return draft


def _is_done_within(seconds: float, solve: Callable[[AnyState], object], state: AnyState) -> bool:
    try:
        with clock.limited_to(seconds):
            solve(state)
    except clock.OutOfTime:
        if clock.time_left() < 0:
            raise  # an outer time limit has run out, not this one
        return False
    return True


class _Fallback:
    """Past the time limit, it takes turns with the search, and the first to finish wins.

    The search is not stopped, since building even a rough strategy in Python can take far longer
    than what is left of a compiled search.
    """

    def __init__(
        self, rules: Rules, state: AnyState, seconds: float, call_off: Callable[[], None]
    ) -> None:
        self._rules, self._state, self._call_off = rules, state, call_off
        self._next_turn = clock.now() + seconds
        self._last_turn: float | None = None
        self.policy, self._is_given_up = FirstFit(rules), False

    def take_turn(self) -> None:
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
        fallback, state = self.policy, self._state
        if self._last_turn is None:
            return fallback.advance(state, tuning().first_turn)
        share = 1 if fallback.is_small() else SMALL_SHARE
        until = clock.now() + share * (clock.now() - self._last_turn)
        while not fallback.advance(state, steps=1):
            if clock.now() >= until:
                return False
        return True

    def _give_up(self, obstacle: str) -> None:
        self._is_given_up, self.policy = True, FirstFit(self._rules)
        self._call_off()
        notices.warn(f"A game with {obstacle} has no quick strategy, so the time limit is overrun.")
