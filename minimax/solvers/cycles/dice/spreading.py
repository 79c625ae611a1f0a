"""Carrying one player's improvement far back in a single round.

A round of policy iteration tells only a node's neighbours that it has become better. On a long
corridor with a prize at the end, that would take a round for each step.
"""

import heapq

import numpy as np

from minimax.solvers.cycles.dice.block import Block
from minimax.solvers.cycles.graphs import Array

SURELY = 1 - 1e-9  # the share of a rise that counts, so rounding can't make a tie look like a gain


def spread(block: Block, policy: Array, advantages: Array) -> Array:
    """A better policy. Each node's value rises once, the largest rises first, by its best move."""
    by_target = np.argsort(block.target, kind="stable")
    firsts = np.searchsorted(block.target[by_target], np.arange(block.size + 1))
    gains, better, has_risen = advantages.copy(), policy.copy(), set()
    rises = [(-gains[move], move) for move in np.flatnonzero(gains > 0)]
    heapq.heapify(rises)
    while rises:
        negated_rise, move = heapq.heappop(rises)
        if (node := block.owner[move]) not in has_risen:
            has_risen.add(node)
            better[node] = move
            for answer in by_target[firsts[node] : firsts[node + 1]]:
                leading = block.move_of[answer]
                gains[leading] -= SURELY * block.chance[answer] * negated_rise
                if gains[leading] > 0:
                    heapq.heappush(rises, (-gains[leading], leading))
    return better
