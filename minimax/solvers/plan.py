"""Solving a state, with or without a time limit."""

from dataclasses import dataclass

from minimax import runtime
from minimax.model.amounts import is_infinite
from minimax.model.game import Game
from minimax.model.referee import Referee
from minimax.model.state import State
from minimax.solvers.auto import MethodPolicy
from minimax.solvers.base import Plan, no_way_to_finish
from minimax.solvers.general import following
from minimax.solvers.general.cycles import Cycle

GRACE = 1.5  # seconds past a limit that need no word
LATE = "The time limit has passed, but there is no whole strategy yet. Still working on one."


@dataclass(frozen=True)
class Limits:
    max_states: int | None = None
    seconds: float = float("inf")


def make_plan(game: Game, state: State, method: str, limits: Limits) -> Plan:
    """The optimal policy from ``state``; or, out of time, a valid one and a bound."""
    optimal, referee = MethodPolicy(game, method, limits.max_states), Referee(game)
    # A key can make a huge game quick to solve, but not to play in any other way.
    seconds = max(limits.seconds, GRACE / 2) if referee.has_key else limits.seconds
    with runtime.warning_after(limits.seconds + GRACE, LATE) as call_off:
        try:
            with runtime.limited_to(seconds):
                return optimal.plan(state)
        except runtime.OutOfTime:
            if runtime.time_left() < 0:
                raise  # the limit was a caller's
        obstacle = "two players"  # a strategy must meet every reply, which is most of the game
        if not referee.has_rival:
            try:
                return _first_fit(optimal, game, state)
            except Cycle:
                obstacle = "cycles"
        call_off()
        runtime.warn(f"A game with {obstacle} has no quick strategy, so the time limit is overrun.")
        return optimal.plan(state)


def _first_fit(optimal: MethodPolicy, game: Game, state: State) -> Plan:
    quick = following.FirstFit(game, following.MAX_STATES)
    if is_infinite(value := quick.value_of(state)):
        raise no_way_to_finish(state)
    lower = value if game.maximize else min(value, optimal.solver.lower_bound(state))
    return Plan(quick, optimal.solver.name, value, lower, is_optimal=False)
