"""Policy iteration, for one player or two."""

import contextlib
import hashlib
from collections.abc import Callable
from typing import NamedTuple, Protocol, TypeVar

import numpy as np

from minimax import clock
from minimax.solvers.cycles.dice.block import Block
from minimax.solvers.cycles.dice.end_components import Escape, closed_nodes, escape
from minimax.solvers.cycles.dice.spreading import spread
from minimax.solvers.cycles.graphs import Array
from minimax.tuning import tuning

MOST_SWEEPS = 500


class Valuation(Protocol):
    """A policy's values, and what they say about each move."""

    policy: Array
    values: Array
    advantages: Array  # by how much each move is better than the policy's; 0 for a tie

    def keeps_value(self) -> Array:
        """Whether a move is free, and every answer leaves the value as it is."""

    def leads(self) -> Array:
        """1 at a node that is worth more than endless play, −1 at one worth less, and else 0."""


V = TypeVar("V", bound=Valuation)
Evaluate = Callable[[Block, Array, Array], V]  # from a block, a policy and its closed nodes


class NeverFree(Exception):
    """An improved policy loops for ever and not for free, which means that the loop gains."""

    def __init__(self, block: Block, moves: Array) -> None:
        self.block, self.moves = block, moves


class _Turn(NamedTuple):
    """One stage of improvement, as two flags for each node.

    ``changing`` marks the nodes whose moves may be improved. ``unfixed`` marks those at which any
    tying move is allowed while looking for a free loop.
    """

    changing: Array
    unfixed: Array


def optimise(block: Block, policy: Array, evaluate: Evaluate[V]) -> V:
    """The valuation of an optimal policy. With one player, the first policy must not lose.

    Both players first improve their moves at once. That is quick, but may not converge. The
    fallback is Hoffman and Karp's order, which always does: one player's best reply is found in
    full before the other player changes.
    """
    size, everyone = block.size, np.ones(block.size, dtype=bool)
    together = [_Turn(everyone, everyone)]
    most_rounds = tuning().max_rounds_together if block.has_rival else None
    valuation, is_optimal = _iterate(block, policy, evaluate, together, most_rounds)
    if is_optimal or not block.has_rival:
        return valuation
    first = np.arange(2 * size) < size
    in_turns = [_Turn(~first, ~first), _Turn(first, first | ~first)]
    with contextlib.suppress(OverflowError), np.errstate(all="ignore"):
        policy = _guessed_policy(block.in_floats())
    both = np.concatenate([policy, policy + len(block.moves)])
    policy = _iterate(block.for_each_player(), both, evaluate, in_turns, None)[0].policy[:size]
    return _evaluated(block, policy, evaluate)


def _guessed_policy(block: Block) -> Array:
    """Guess a policy by value iteration, which proves nothing but saves rounds for two players."""
    values = block.endless
    for _ in range(min(MOST_SWEEPS, block.size)):
        clock.check_deadline()
        worths = np.nan_to_num(block.mean(block.gain + block.rests(values, block.exit_value)))
        values = worths[policy := block.best_move(worths)]
    return policy


def _iterate(
    block: Block, policy: Array, evaluate: Evaluate[V], turns: list[_Turn], most_rounds: int | None
) -> tuple[V, bool]:
    """Improve a policy, and return the last valuation and whether it is optimal.

    Stop early if a policy repeats, or after ``most_rounds``.
    """
    tried: set[bytes] = set()
    while True:
        clock.check_deadline()
        tried.add(_fingerprint(policy))
        valuation = _evaluated(block, policy, evaluate)
        for turn in turns:
            if (better := _improved(block, valuation, turn)) is not None:
                break
        else:
            return valuation, True
        is_due = len(tried) % tuning().rounds_between_spreads == 0
        is_crawling = is_due and valuation.advantages.max() > 0
        if is_crawling and not block.has_rival and block.chance.dtype == float:
            better = spread(block, policy, valuation.advantages)
        if _fingerprint(better) in tried or len(tried) == most_rounds:
            return valuation, False
        policy = better


def _fingerprint(policy: Array) -> bytes:
    return hashlib.blake2b(policy.tobytes()).digest()


def _evaluated(block: Block, policy: Array, evaluate: Evaluate[V]) -> V:
    is_closed = closed_nodes(block, policy)
    repeated = policy[is_closed]
    if len(repeated) and (block.endless is None or not block.is_free[repeated].all()):
        raise NeverFree(block, block.flags(policy) & is_closed[block.owner])
    return evaluate(block, policy, is_closed)


def _improved(block: Block, valuation: Valuation, turn: _Turn) -> Array | None:
    policy, best = valuation.policy, block.best_move(valuation.advantages)
    if (changes := turn.changing & (valuation.advantages[best] > 0)).any():
        return np.where(changes, best, policy)
    if block.endless is None:
        return None
    # No single move is better. But a player who trails may be able to go round for ever.
    allowed = block.flags(policy) | ((valuation.advantages == 0) & turn.unfixed[block.owner])
    ways = _way_out(block, valuation, allowed)
    if (changes := turn.changing & ~ways.is_out & (valuation.leads() < 0)).any():
        return np.where(changes, block.first_move(allowed & ~ways.gets_out), policy)
    return None


def _way_out(block: Block, valuation: Valuation, allowed: Array) -> Escape:
    """Find where the player who leads can't be kept looping among nodes of equal value."""
    leads = valuation.leads()
    leaves = block.may_leave | ~valuation.keeps_value() | (leads == 0)[block.owner]
    return escape(block, allowed, leaves, wants_out=leads > 0)


def making_progress(block: Block, valuation: Valuation) -> Array:
    """An optimal policy that also holds against a rival who would rather go round than lose."""
    if not block.has_rival:
        return valuation.policy
    ways = _way_out(block, valuation, allowed=valuation.advantages == 0)
    return np.where((valuation.leads() > 0) & ways.is_out, ways.way_out, valuation.policy)
