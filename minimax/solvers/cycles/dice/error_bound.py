"""Proving how far values in floats can be from the true ones. docs/theory.md has the argument.

One player keeps to the policy, and the other may *deviate* from it. Take an estimate of each node's
value. If no move of the deviator improves on the estimates, they are upper bounds on the values.
The computed values nearly have this property, and this module finds how much must be added to them.
One player's lower bounds are the other player's upper bounds.
"""

import dataclasses
from typing import NamedTuple

import numpy as np

from minimax.solvers.cycles import graphs
from minimax.solvers.cycles.dice.end_components import repeatable_moves
from minimax.solvers.cycles.dice.floats import EPSILON, FloatValuation, Imprecise
from minimax.solvers.cycles.dice.iteration import making_progress, optimise
from minimax.solvers.cycles.graphs import Array

MARGIN = 1e-24  # a share of a value's size that is added for each move, to outweigh later rounding
LEAST_MARGIN, NEGLIGIBLE = 1e-305, 1e-290  # near where floats underflow


class Bounded(NamedTuple):
    values: Array
    policy: Array  # achieves the values, within the same error
    error: float  # as a share of the size of the values


def bounded(valuation: FloatValuation) -> Bounded:
    """Bound the error of the values. Raise `Imprecise` or `NeverFree` if no bound can be shown."""
    policy = making_progress(valuation.block, valuation)
    computed = _for_deviator(valuation, policy)
    groups, raised = _raised_in_groups(computed)
    errors = (raised.values - computed.values) + (raised.corrections - computed.corrections)
    errors += _most_collected(raised, groups)[groups]
    is_counted = errors > NEGLIGIBLE
    error = (errors[is_counted] / computed.sizes[is_counted]).max(initial=0)
    return Bounded(valuation.values, policy, float(error) + EPSILON)


def _for_deviator(valuation: FloatValuation, policy: Array) -> FloatValuation:
    """Build the game in which only the deviator chooses.

    Each node has two copies. In the first the deviator is to move. In the second the other player
    is, and must follow the policy.

    If there is no rival, the second copies are the policy's own play, with every amount negated.
    """
    block, size = valuation.block, valuation.block.size
    every = np.ones(len(block.moves), dtype=bool)
    both = block.for_each_player().only(np.concatenate([every, block.flags(policy)]))
    signs = np.repeat([1, -1], size)
    of_movers = signs[both.source]
    deviating = dataclasses.replace(
        both,
        endless=None if both.endless is None else signs * both.endless,
        gain=of_movers * both.gain,
        exit_value=np.where(both.passes_turn, -of_movers, of_movers) * both.exit_value,
        passes_turn=np.zeros_like(both.passes_turn),
    )
    moves = np.concatenate([policy, len(every) + np.arange(size)])
    values, corrections = (signs * np.tile(x, 2) for x in (valuation.values, valuation.corrections))
    return FloatValuation(deviating, moves, values, corrections, valuation.floats)


def _raised_in_groups(computed: FloatValuation) -> tuple[Array, FloatValuation]:
    """Group nodes among which play can wander at one value, and give each group its highest value.

    The moves within a group may be made very often. With equal values at both ends, they have no
    rounding errors to add up.
    """
    block, keeps_value = computed.block, computed.keeps_value()
    if not keeps_value.any():
        return np.arange(block.size), computed
    repeatable = repeatable_moves(block, keeps_value)
    values, corrections = computed.values.copy(), computed.corrections.copy()
    if block.endless is not None:  # by going round for ever, the deviator gets `endless`
        nodes = block.owner[repeatable]
        nodes = nodes[(values[nodes] - block.endless[nodes]) + corrections[nodes] < 0]
        values[nodes], corrections[nodes] = block.endless[nodes], 0

    def grouped(moves: Array) -> tuple[Array, FloatValuation]:
        joins = moves[block.move_of] & block.is_inside
        groups = graphs.components(block.size, block.source[joins], block.target[joins], False)
        in_order = np.lexsort((corrections, values, groups))
        highest = in_order[np.cumsum(np.bincount(groups)) - 1][groups]
        raised = values[highest], corrections[highest]
        return groups, FloatValuation(block, computed.policy, *raised, computed.floats)

    # A group lets the deviator jump to its best way out. Where that gains, the group is too wide.
    groups, raised = grouped(keeps_value)
    gains = ~keeps_value & (raised.computed_advantages > 2 * raised.rounding)
    is_too_wide = np.isin(groups, groups[block.owner[gains]])
    return grouped(repeatable | (keeps_value & ~is_too_wide[block.owner]))


def _most_collected(raised: FloatValuation, groups: Array) -> Array:
    """For each group, bound the mean total advantage of the moves that are played from there.

    A move's advantage is its worth minus its node's value. Collecting advantages is a game of one
    player, who may stop at any time. It is solved with a margin added to each advantage, so that
    the result is a true bound although it is rounded too.
    """
    block, count = raised.block, groups.max() + 1
    target = np.append(groups, count)[block.target]
    changes_group = block.is_inside & (target != groups[block.source])
    is_exact = ~block.any_answer((block.gain != 0) | (raised.changes != 0) | changes_group)
    margins = MARGIN * raised.sizes[block.owner] + LEAST_MARGIN
    collecting = dataclasses.replace(
        block,
        nodes=np.arange(count),
        moves=np.arange(len(block.moves)),
        owner=groups[block.owner],
        target=target,
        gain=(raised.computed_advantages + raised.rounding + margins)[block.move_of],
        exit_value=np.zeros_like(block.exit_value),
    ).with_stops(~is_exact)
    greedy = collecting.best_move(collecting.mean(collecting.gain))
    found = optimise(collecting, greedy, dataclasses.replace(raised.floats, size_of_values=None))
    excess = found.computed_advantages + found.rounding - margins[collecting.moves]
    if (excess[collecting.moves >= 0] > 0).any() or (found.values < -NEGLIGIBLE).any():
        raise Imprecise
    return found.values
