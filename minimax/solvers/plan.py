"""Solving a state, with or without a time limit."""

from dataclasses import dataclass

from minimax import runtime
from minimax.model.amounts import Number, is_infinite
from minimax.model.game import Game
from minimax.model.policy import Policy
from minimax.model.state import State
from minimax.solvers.auto import Chosen
from minimax.solvers.base import MAX_STATES, no_way_to_finish
from minimax.solvers.general import following
from minimax.solvers.general.cycles import Cycle


@dataclass(frozen=True)
class Limits:
    max_states: int = MAX_STATES
    seconds: float = float("inf")


@dataclass(frozen=True)
class Plan:
    policy: Policy
    method: str
    value: Number
    lower: Number
    is_optimal: bool


def make_plan(game: Game, state: State, method: str, limits: Limits) -> Plan:
    """The optimal policy from ``state``; or, out of time, a valid one and a bound."""
    chosen = Chosen(game, method, limits.max_states)
    try:
        with runtime.limited_to(limits.seconds):
            policy = chosen.solve_within(state)
    except runtime.OutOfTime:
        if runtime.time_left() < 0:
            raise  # the limit was a caller's
        policy = _first_fit(game, state) or chosen
    value = policy.value_of(state)
    if is_infinite(value):
        raise no_way_to_finish(state)
    if policy is chosen:
        if not chosen.solver.referee.is_over(state):
            chosen.move(state)  # so that a pickle has it
        return Plan(policy, chosen.solver.name, value, value, is_optimal=True)
    lower = value if game.maximize else min(value, chosen.solver.lower_bound(state))
    return Plan(policy, chosen.solver.name, value, lower, is_optimal=False)


def _first_fit(game: Game, state: State) -> Policy | None:
    policy = following.FirstFit(game, following.MAX_STATES)
    try:
        policy.value_of(state)
    except Cycle:
        runtime.notice("A game with cycles has no quick strategy, so the time limit is overrun.")
        return None
    return policy
