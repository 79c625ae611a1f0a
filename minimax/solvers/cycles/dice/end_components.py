"""Where play can stay in a block for ever. That depends on the answers, not on their odds."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from minimax import clock
from minimax.solvers.cycles import graphs
from minimax.solvers.cycles.dice.block import Block
from minimax.solvers.cycles.graphs import Array


class Escape(NamedTuple):
    is_out: Array  # by node
    gets_out: Array  # by move
    way_out: Array  # by node: the first escaping move found, where the player wants to escape


def escape(block: Block, allowed: Array, leaves: Array, wants_out: Array | None = None) -> Escape:
    """Find the nodes from which ``allowed`` moves have a chance to reach a move that ``leaves``.

    At a node that ``wants_out``, one move with such a chance is enough. At any other, the player
    tries to stay, so every allowed move must have it.
    """
    gets_out, stays = allowed & leaves, allowed & ~leaves
    way_out = block.first_move(gets_out)
    # By node: how many more of its moves must escape before the node does.
    needed = np.bincount(block.owner[stays], minlength=block.size)
    if wants_out is not None:
        needed = np.where(wants_out, way_out == len(block.moves), needed)
    answers = np.flatnonzero(stays[block.move_of])
    leading_to: dict[int, list[tuple[int, int]]] = defaultdict(list)
    columns = (column[answers].tolist() for column in (block.target, block.move_of, block.source))
    for target, move, owner in zip(*columns, strict=True):
        leading_to[target].append((move, owner))
    out = [node for node in leading_to if node < block.size and not needed[node]]
    for node in out:  # the list grows during the loop
        for move, owner in leading_to.get(node, ()):
            if not gets_out[move]:
                gets_out[move] = True
                needed[owner] -= 1
                if needed[owner] == 0:
                    way_out[owner] = move
                    out.append(owner)
    return Escape(needed <= 0, gets_out, way_out)


def staying_moves(block: Block, allowed: Array) -> Array:
    """The allowed moves after which play can be kept in the block for ever, by allowed moves."""
    return allowed & ~escape(block, allowed, block.may_leave).gets_out


def repeatable_moves(block: Block, allowed: Array) -> Array:
    """The allowed moves that can be made again and again for ever: the *end components*."""
    while (allowed := staying_moves(block, allowed)).any():
        clock.check_deadline()
        labels = block.components(allowed)
        has_no_return = allowed & block.any_answer(labels[block.source] != labels[block.target])
        if not has_no_return.any():
            break
        allowed = allowed & ~has_no_return
    return allowed


def closed_nodes(block: Block, policy: Array) -> Array:
    """The nodes to which play by a policy is sure to come back for ever."""
    sources, targets = block.edges(block.flags(policy))
    labels = graphs.components(block.size + 1, sources, targets)
    is_closed = np.ones(block.size + 1, dtype=bool)
    is_closed[labels[sources[labels[sources] != labels[targets]]]] = False
    return is_closed[labels[:-1]]


def finishing_moves(block: Block, loses: Array) -> Array:
    """For one player: the moves after which some strategy is still sure not to lose.

    Play must leave the block without making a move that ``loses``. If endless play has a value,
    play may instead stay in the block by free moves.
    """
    allowed = np.ones(len(block.moves), dtype=bool)
    while True:
        clock.check_deadline()
        if loses.any():
            allowed &= ~escape(block, allowed, loses).gets_out
        steps = _steps_to_safety(block, allowed, _free_for_ever(block, allowed))
        if not (loses := allowed & np.isinf(steps[block.owner])).any():
            return allowed


def first_policy(block: Block) -> Array:
    """A policy that is sure to leave the block where that is possible, or to stay in it for free.

    It heads straight for the nearest way out, since a policy that takes very long to leave has
    values that floats can't work out.
    """
    every = np.ones(len(block.moves), dtype=bool)
    steps = _steps_to_safety(block, every, ~every)
    stays = ~every
    if np.isinf(steps).any():
        stays = _free_for_ever(block, np.isinf(steps[block.owner]))
        steps = _steps_to_safety(block, every, stays)
    steps = np.minimum(steps, block.size + 1)
    comes_nearer = block.any_answer(steps[block.target] < steps[block.source])
    mean_steps = block.sum_of_answers(block.chance.astype(float) * steps[block.target])
    return block.best_move(np.where(stays, 1, np.where(comes_nearer, -mean_steps, -np.inf)))


def _free_for_ever(block: Block, allowed: Array) -> Array:
    if block.endless is None:
        return np.zeros_like(allowed)
    return staying_moves(block, allowed & block.is_free)


def _steps_to_safety(block: Block, allowed: Array, is_safe: Array) -> Array:
    """By node: the fewest allowed moves that can reach an exit, or a move that ``is_safe``."""
    sources, targets = block.edges(allowed)
    sources = np.concatenate([sources, block.owner[is_safe]])
    targets = np.concatenate([targets, np.full(is_safe.sum(), block.size)])
    return graphs.steps_to(block.size, block.size + 1, sources, targets)
