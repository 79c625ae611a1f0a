"""Solving a state, with or without a time limit."""

from dataclasses import dataclass

from minimax import runtime
from minimax.model.amounts import is_infinite
from minimax.model.game import Game
from minimax.model.state import State
from minimax.solvers.auto import MethodPolicy
from minimax.solvers.base import MAX_STATES, Plan, no_way_to_finish
from minimax.solvers.general import following
from minimax.solvers.general.cycles import Cycle


@dataclass(frozen=True)
class Limits:
    max_states: int = MAX_STATES
    seconds: float = float("inf")


def make_plan(game: Game, state: State, method: str, limits: Limits) -> Plan:
    """The optimal policy from ``state``; or, out of time, a valid one and a bound."""
    optimal = MethodPolicy(game, method, limits.max_states)
    try:
        with runtime.limited_to(limits.seconds):
            return optimal.plan(state)
    except runtime.OutOfTime:
        if runtime.time_left() < 0:
            raise  # the limit was a caller's
    quick = following.FirstFit(game, following.MAX_STATES)
    try:
        value = quick.value_of(state)
    except Cycle:
        runtime.notice("A game with cycles has no quick strategy, so the time limit is overrun.")
        return optimal.plan(state)
    if is_infinite(value):
        raise no_way_to_finish(state)
    lower = value if game.maximize else min(value, optimal.solver.lower_bound(state))
    return Plan(quick, optimal.solver.name, value, lower, is_optimal=False)
