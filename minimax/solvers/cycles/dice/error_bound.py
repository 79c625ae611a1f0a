"""A proved bound on the error of values in floats. docs/theory.md has the argument.

Fix one player's policy, and the other, the *deviator*, faces a Markov decision process. Any vector
that no move improves on (a pre-fixed point of the Bellman operator) bounds its values from above.
The computed values are one but for rounding, and this module finds how much must be added to make
them one exactly. Since the game is zero-sum, the other player's upper bounds are the lower bounds.
"""

import dataclasses
from typing import NamedTuple

import numpy as np

from minimax.solvers.cycles import graphs
from minimax.solvers.cycles.dice.end_components import repeatable_moves
from minimax.solvers.cycles.dice.floats import EPSILON, FloatValuation, Imprecise
from minimax.solvers.cycles.dice.iteration import making_progress, optimise
from minimax.solvers.cycles.graphs import Array

MARGIN = 1e-24  # relative slack on each move's advantage, which absorbs the bound's own rounding
LEAST_MARGIN, NEGLIGIBLE = 1e-305, 1e-290  # near where floats underflow


class Bounded(NamedTuple):
    values: Array
    policy: Array  # achieves the values, within the same error
    error: float  # relative to the size of the values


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
    """Build the decision process in which only the deviator chooses.

    Each node has two copies: in the first the deviator moves, and in the second the other player
    follows the policy. Without a rival, the second copies are the policy's own Markov chain with
    every amount negated, so their upper bounds are lower bounds on the values.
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
    """Merge nodes that are joined by free moves of equal value, at the group's highest value.

    Play may stay long in such a group, and for ever in an end component, so even a tiny advantage
    on an inner move would add up. Between equal values the advantage is exactly 0.
    """
    block, keeps_value = computed.block, computed.keeps_value()
    if not keeps_value.any():
        return np.arange(block.size), computed
    repeatable = repeatable_moves(block, keeps_value)
    values, corrections = computed.values.copy(), computed.corrections.copy()
    if block.endless is not None:  # the deviator can get `endless` by staying in an end component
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

    # Merged nodes share their best exit. Split any group in which that raises a value, keeping only
    # its end components merged.
    groups, raised = grouped(keeps_value)
    gains = ~keeps_value & (raised.computed_advantages > 2 * raised.rounding)
    is_too_wide = np.isin(groups, groups[block.owner[gains]])
    return grouped(repeatable | (keeps_value & ~is_too_wide[block.owner]))


def _most_collected(raised: FloatValuation, groups: Array) -> Array:
    """For each group, bound the expected sum of the advantages of the moves played from there.

    A move's advantage is its worth minus its node's value. The bound is the value of an optimal
    stopping problem whose rewards are those advantages. Each reward has a margin added, so that the
    solution is an upper bound although it is rounded too; the last test confirms that.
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
