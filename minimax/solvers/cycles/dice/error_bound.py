"""Proving how far values in floats can be from the true ones. docs/theory.md has the argument."""

import dataclasses
from typing import NamedTuple

import numpy as np

from minimax.solvers.cycles import graphs
from minimax.solvers.cycles.dice.block import Block
from minimax.solvers.cycles.dice.floats import EPSILON, Floats, FloatValuation, Imprecise
from minimax.solvers.cycles.dice.iteration import making_progress, optimise, way_out
from minimax.solvers.cycles.graphs import Array

NEGLIGIBLE = 1e-290  # an error that underflow may cause


class Bounded(NamedTuple):
    values: Array
    policy: Array  # which achieves them, within the same error
    error: float  # as a share of the size of the values


def bounded(valuation: FloatValuation, floats: Floats) -> Bounded:
    """Raise `Imprecise` if no bound can be shown."""
    block = valuation.block
    groups, valuation = _levelled(valuation, floats)
    in_group = np.append(groups, -1)[block.target] == groups[block.source]
    keeps_value = ~block.any_answer((block.gain != 0) | (valuation.changes != 0))
    is_exact = keeps_value & ~block.any_answer(block.is_inside & ~in_group)
    policy = valuation.policy
    if block.endless is not None:
        allowed = (valuation.advantages == 0) | valuation.keeps_value()
        ways = way_out(block, valuation, allowed)
        if (~ways.is_out & (valuation.leads() < 0)).any() or (
            block.has_rival and not ways.is_out.all()
        ):
            raise Imprecise
        policy = making_progress(block, valuation, ways)
    advantages = valuation.computed_advantages
    defects = np.where(block.flags(policy), np.abs(advantages), advantages) + valuation.rounding
    margins = np.abs(advantages) / 2 + valuation.rounding
    errors = _most_collected(block, groups, ~is_exact, defects, margins, floats)[groups]
    is_counted = errors > NEGLIGIBLE
    error = (errors[is_counted] / valuation.sizes[is_counted]).max(initial=0)
    # A value may also be taken for that of endless play, and it is rounded to one float.
    return Bounded(valuation.values, policy, float(error) + 66 * EPSILON)


def _levelled(valuation: FloatValuation, floats: Floats) -> tuple[Array, FloatValuation]:
    """Group the nodes that are joined by moves that keep the value, and give a group one value.

    Such moves can be made any number of times, so their errors would add up. Now they have none.
    """
    block = valuation.block
    joins = valuation.keeps_value()[block.move_of] & block.is_inside
    if not joins.any():
        return np.arange(block.size), valuation
    groups = graphs.components(block.size, block.source[joins], block.target[joins], False)
    firsts = np.unique(groups, return_index=True)[1][groups]
    values = valuation.values
    # Two players see one value with opposite signs. Near 0 the sign is noise.
    is_zero = np.abs(values[firsts]) <= valuation.tolerances[firsts]
    signs = np.where(is_zero, 0, np.sign(values) * np.sign(values[firsts]))
    values, corrections = signs * values[firsts], signs * valuation.corrections[firsts]
    return groups, FloatValuation(block, valuation.policy, values, corrections, floats)


def _most_collected(
    block: Block, groups: Array, moves: Array, defects: Array, margins: Array, floats: Floats
) -> Array:
    """For each group, a bound on the mean sum of the defects that any play from it can collect.

    That is itself a game of one player, who may stop at any time. It is solved with a margin added
    to each defect, so that the result is a true bound although it is rounded too.
    """
    count = groups.max() + 1
    collecting = dataclasses.replace(
        block,
        nodes=np.arange(count),
        moves=np.arange(len(block.moves)),
        owner=groups[block.owner],
        target=np.append(groups, count)[block.target],
        gain=(defects + margins)[block.move_of],
        passes_turn=np.zeros_like(block.passes_turn),
        exit_value=np.zeros_like(block.exit_value),
    ).with_stops(moves)
    greedy = collecting.best_move(collecting.mean(collecting.gain))
    found = optimise(collecting, greedy, Floats(None, floats.may_iterate))
    excess = found.computed_advantages + found.rounding - margins[collecting.moves]
    if (excess[collecting.moves >= 0] > NEGLIGIBLE / 1e9).any() or (
        found.values < -NEGLIGIBLE
    ).any():
        raise Imprecise
    return found.values
