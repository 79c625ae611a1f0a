"""A policy's values as fractions."""

from fractions import Fraction
from typing import Any

import numpy as np

from minimax import clock
from minimax.solvers.cycles.dice.block import Block
from minimax.solvers.cycles.graphs import Array
from minimax.solvers.linear import solve_exactly

ANSWERS_BETWEEN_CHECKS = 64


class ExactValuation:
    def __init__(self, block: Block, policy: Array, is_closed: Array) -> None:
        self._block, self.policy = block, policy
        is_chosen = block.flags(policy)
        rows, constants = _equations(block, is_chosen & ~is_closed[block.owner])
        for node in np.flatnonzero(is_closed):
            assert block.endless is not None
            constants[node] = block.endless[node]
        self.values = np.array(_solved(rows, constants), dtype=object)
        self._rests = block.rests(self.values, block.exit_value)
        self.advantages = np.where(is_chosen, 0, -self.values[block.owner])
        # A Python loop, so that the deadline can be checked: long fractions may take very long.
        for count, answer in enumerate(np.flatnonzero(~is_chosen[block.move_of])):
            if not count % ANSWERS_BETWEEN_CHECKS:
                clock.check_deadline()
            total = block.gain[answer] + self._rests[answer]
            self.advantages[block.move_of[answer]] += block.chance[answer] * total

    def keeps_value(self) -> Array:
        block = self._block
        return block.is_free & ~block.any_answer(self._rests != self.values[block.source])

    def leads(self) -> Array:
        endless: Any = self._block.endless
        return (self.values > endless).astype(int) - (self.values < endless)


def _equations(block: Block, moves: Array) -> tuple[list[dict[int, Fraction]], list[Fraction]]:
    rows: list[dict[int, Fraction]] = [{} for _ in range(block.size)]
    constants = [Fraction(0)] * block.size
    answers = moves[block.move_of]
    columns = block.source, block.target, block.chance, block.gain, block.passes_turn
    for node, target, chance, gain, passes_turn, exit_value in zip(
        *(column[answers].tolist() for column in (*columns, block.exit_value)), strict=True
    ):
        factor = -chance if passes_turn else chance
        if gain:
            constants[node] += chance * gain
        if target < block.size:
            rows[node][target] = rows[node].get(target, 0) + factor
        else:
            constants[node] += factor * exit_value
    return rows, constants


def _solved(rows: list[dict[int, Fraction]], constants: list[Fraction]) -> list[Fraction]:
    """Solve ``x[i] = constants[i] + sum(rows[i][j] * x[j])``."""
    for node, row in enumerate(rows):
        row[node] = row.get(node, Fraction(0)) - 1
    found = solve_exactly((row, -constant) for row, constant in zip(rows, constants, strict=True))
    return [Fraction(found.get(node, 0)) for node in range(len(rows))]
