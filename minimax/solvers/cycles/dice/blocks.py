"""Solving some components of an arena together, as one block, by policy iteration."""

import contextlib
import dataclasses
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np

from minimax import notices
from minimax.errors import RuleError
from minimax.model.amounts import OVERFLOW, as_float
from minimax.model.listing import OPEN
from minimax.solvers.cycles import graphs
from minimax.solvers.cycles.arena import Arena
from minimax.solvers.cycles.components import COST_FOR_TWO, GAINS_FOR_EVER, refusal_of
from minimax.solvers.cycles.dice import end_components
from minimax.solvers.cycles.dice.block import Block
from minimax.solvers.cycles.dice.error_bound import Bounded, bounded
from minimax.solvers.cycles.dice.exact import ExactValuation
from minimax.solvers.cycles.dice.floats import UNDERFLOW, Floats, Imprecise
from minimax.solvers.cycles.dice.iteration import NeverFree, making_progress, optimise
from minimax.solvers.cycles.graphs import Array
from minimax.solvers.cycles.vectors import PROMISED_ERROR
from minimax.tuning import tuning

FLOATS_FAIL = (
    "Floats can't be shown to be within 1e-9 on a cycle of {:,} states, so it is solved in "
    "fractions. That may take very long."
)


class Blocks:
    def __init__(self, arena: Arena, may_cancel: bool) -> None:
        self._arena, self._may_cancel, self._in_floats = arena, may_cancel, arena.has_floats
        self._error_left = PROMISED_ERROR / 2

    @np.errstate(all="ignore")
    def solve(self, nodes: Any, largest_component: int, blocks_left: int) -> None:
        """Solve some nodes. All others that they lead to must be solved already."""
        arena, nodes = self._arena, np.sort(nodes)
        nodes = nodes[np.asarray(arena.listing.ends)[nodes] == OPEN]
        whole, loses = self._block(nodes, self._in_floats)
        if arena.rules.has_rival:
            self._refuse_endless_scoring(whole)
            kept = ~loses
        else:
            kept = end_components.finishing_moves(whole, loses)
            self._refuse_gains_where_lost(whole, kept)
        for node in nodes.tolist():
            arena.values[node] = arena.amounts.lost
        if not kept.any():
            return None
        block = whole if kept.all() else whole.only(kept)
        policy = end_components.first_policy(block)
        may_iterate = largest_component > tuning().max_factored
        if self._in_floats:
            allowed_error = self._error_left / blocks_left
            policy, result = self._solve_in_floats(block, policy, may_iterate, allowed_error)
            if result:
                self._error_left -= result.error
                return self._store(block, result.values, policy, np.ones(block.size, dtype=bool))
            if block.size > tuning().max_factored / 4:
                notices.warn(FLOATS_FAIL.format(block.size))
            block = self._block(nodes, in_floats=False)[0].only(kept)
        elif block.size >= tuning().floats_first_from:
            # Floats find the best policy, or nearly, so fractions need only confirm it.
            with contextlib.suppress(OverflowError, Imprecise, NeverFree):
                floats = self._floats(rounded := block.in_floats(), may_iterate)
                policy = optimise(rounded, policy, floats).policy
        return self._solve_exactly(block, policy)

    def _solve_in_floats(
        self, block: Block, policy: Array, may_iterate: bool, allowed_error: float
    ) -> tuple[Array, Bounded | None]:
        """The best policy found, and its values if their error is shown to be small enough."""
        for iterates in [True, False] if may_iterate else [False]:
            floats = self._floats(block, iterates)
            try:
                valuation = optimise(block, policy, floats)
            except Imprecise:
                continue
            except NeverFree as cycle:
                gains = block.mean(block.gain)[cycle.moves] if cycle.block is block else np.zeros(1)
                if gains.min() >= 0 and gains.max() > 0:  # a real gain, not a rounding error
                    raise self._gains_for_ever(cycle) from None
                continue
            policy = valuation.policy
            with contextlib.suppress(Imprecise, NeverFree):
                if (result := bounded(valuation)).error <= allowed_error:
                    return result.policy, result
        return policy, None

    def _floats(self, block: Block, may_iterate: bool) -> Floats:
        largest = max(np.abs(block.gain).max(), np.abs(block.exit_value).max())
        return Floats(largest if self._may_cancel else None, may_iterate)

    def _solve_exactly(self, block: Block, policy: Array) -> None:
        try:
            valuation = optimise(block, policy, ExactValuation)
        except NeverFree as cycle:
            raise self._gains_for_ever(cycle) from None
        policy, ties = making_progress(block, valuation), valuation.advantages == 0
        # Where no tie can be repeated for ever, any best move will do, so the usual one is taken.
        is_fixed = np.full(block.size, self._in_floats)
        is_fixed[block.owner[end_components.repeatable_moves(block, ties)]] = True
        self._store(block, valuation.values, policy, is_fixed)

    def _store(self, block: Block, values: Array, policy: Array, is_fixed: Array) -> None:
        arena = self._arena
        for node, value in zip(block.nodes.tolist(), values.tolist(), strict=True):
            if self._in_floats:  # near underflow even the sign is noise
                value = as_float(value) if abs(value) > UNDERFLOW else 0.0
            arena.values[node] = value
        for move in block.moves[policy[is_fixed]].tolist():
            arena.is_safe[move] = 1

    def _block(self, nodes: Array, in_floats: bool) -> tuple[Block, Array]:
        """The block of these nodes, and whether each of its moves may lead to a lost state."""
        arena, rules = self._arena, self._arena.rules
        first_move, first_answer, targets, labels = map(np.asarray, arena.edges)
        move_counts = first_move[nodes + 1] - first_move[nodes]
        moves = graphs.spans(first_move[nodes], move_counts)
        answer_counts = first_answer[moves + 1] - first_answer[moves]
        answers = graphs.spans(first_answer[moves], answer_counts)
        self._numbers[nodes] = np.arange(len(nodes))
        target = np.minimum(self._numbers[targets[answers]], len(nodes))
        self._numbers[nodes] = arena.size
        numbers = _floats if in_floats else _fractions
        leaves = target == len(nodes)
        exits = [arena.values[node] for node in targets[answers[leaves]].tolist()]
        if any(value != value for value in exits):
            raise RuleError(OVERFLOW)
        is_lost = np.zeros(len(answers), dtype=bool)
        is_lost[leaves] = [value == arena.amounts.lost for value in exits]
        exit_value = np.zeros(len(answers), dtype=float if in_floats else object)
        exit_value[leaves & ~is_lost] = numbers([v for v in exits if v != arena.amounts.lost])
        # In fractions, the labels are read as they were given, even if the arena has floats.
        used, label = np.unique(labels[answers], return_inverse=True)
        costs, weights, passes_turn = zip(
            *map(arena.listing.label_table.__getitem__, used), strict=True
        )
        sign, endless = 1 if rules.maximize else -1, None
        if not rules.must_end:
            of_players = sign * numbers([rules.endless_value(1), rules.endless_value(2)])
            endless = of_players[np.asarray(arena.amounts.is_second)[nodes]]
        block = Block(
            nodes,
            endless,
            moves,
            np.repeat(np.arange(len(nodes)), move_counts),
            np.repeat(np.arange(len(moves)), answer_counts),
            target,
            numbers(weights)[label],
            (sign * numbers(costs))[label],
            np.array(passes_turn, dtype=bool)[label],
            exit_value,
        )
        totals = block.sum_of_answers(block.chance)
        if in_floats and np.isinf(totals).any():
            raise RuleError(OVERFLOW)
        chance = block.chance / totals[block.move_of]
        return dataclasses.replace(block, chance=chance), block.any_answer(is_lost)

    @cached_property
    def _numbers(self) -> Array:
        """A scratch array from a node's number in the arena to its number in the current block.

        The entry of a node outside the block is the size of the arena.
        """
        return np.full(self._arena.size, self._arena.size)

    # ---- Cycles that have no value

    def _refuse_endless_scoring(self, block: Block) -> None:
        if not block.is_free.all():
            repeatable = end_components.repeatable_moves(
                block, np.ones(len(block.moves), dtype=bool)
            )
            if (repeatable & ~block.is_free).any():
                raise self._refusal(block, repeatable, block.gain != 0, COST_FOR_TWO)

    def _refuse_gains_where_lost(self, block: Block, kept: Array) -> None:
        """Raise if a cycle gains among the moves that were dropped because they lose.

        Policy iteration finds any other cycle that gains, but never tries those moves.
        """
        if kept.all() or not (block.gain > 0).any():
            return
        exact = self._block(block.nodes, in_floats=False)[0]
        may_stop = exact.with_stops(end_components.repeatable_moves(block, ~kept))
        try:
            optimise(may_stop, may_stop.best_move(may_stop.moves < 0), ExactValuation)
        except NeverFree as cycle:
            raise self._gains_for_ever(cycle) from None

    def _gains_for_ever(self, cycle: NeverFree) -> RuleError:
        return self._refusal(cycle.block, cycle.moves, cycle.block.gain > 0, GAINS_FOR_EVER)

    def _refusal(self, block: Block, moves: Array, at_fault: Array, reason: str) -> RuleError:
        """Show a cycle of the flagged moves, through an answer that is at fault."""
        answer = np.flatnonzero(moves[block.move_of] & at_fault)[0]
        edge = int(block.source[answer]), int(block.target[answer])
        cycle = graphs.shortest_cycle(edge, block.size + 1, *block.edges(moves))
        return refusal_of(self._arena, block.nodes[cycle].tolist(), reason)


def _floats(amounts: Any) -> Array:
    try:
        return np.array(amounts, dtype=float)
    except OverflowError:
        raise RuleError(OVERFLOW) from None


def _fractions(amounts: Any) -> Array:
    return np.array([Fraction(amount) for amount in amounts], dtype=object)
