"""Solving an arena of chance from its ends upwards, a block of nodes at a time."""

import contextlib
import dataclasses
from collections.abc import Iterator
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from typing import Any, TypeAlias

import numpy as np

from minimax import clock, notices
from minimax.errors import RuleError
from minimax.model.amounts import EXACT, OVERFLOW, Number, as_float, is_infinite
from minimax.solvers.cycles import graphs
from minimax.solvers.cycles.arena import NODES_BETWEEN_CHECKS, Arena
from minimax.solvers.cycles.components import COST_FOR_TWO, GAINS_FOR_EVER, Components, refusal_of
from minimax.solvers.cycles.dice import end_components
from minimax.solvers.cycles.dice.block import Block
from minimax.solvers.cycles.dice.error_bound import Bounded, bounded
from minimax.solvers.cycles.dice.exact import ExactValuation
from minimax.solvers.cycles.dice.floats import UNDERFLOW, Floats, Imprecise
from minimax.solvers.cycles.dice.iteration import NeverFree, making_progress, optimise
from minimax.solvers.cycles.graphs import Array
from minimax.tuning import tuning

MOST_ERROR = 1e-9
Layer: TypeAlias = list[list[int]]

FLOATS_FAIL = (
    "Floats can't be shown to be within 1e-9 on a cycle of {:,} states, so it is solved in "
    "fractions. That may take very long."
)


class Batches:
    def __init__(self, arena: Arena, components: Components) -> None:
        self._arena, self._components = arena, components
        # Multiplying by this turns costs into gains.
        self._sign = 1 if arena.rules.maximize else -1
        self._in_floats = arena.has_floats()
        self._kinds = set(map(type, arena.amounts()))
        amounts = set(arena.amounts())
        # Where amounts can cancel, a value may be 0 although its terms are rounded.
        self._may_cancel = arena.rules.has_rival or min(amounts) < 0 < max(amounts)
        self._error_left, self._solved = MOST_ERROR / 2, 0

    def solve(self) -> None:
        arena = self._arena
        batches = list(self._batches())
        blocks_left = sum(has_cycle for _, has_cycle in batches)
        for layer, has_cycle in batches:
            nodes = [node for component in layer for node in component]
            if has_cycle:
                self._report(0)
                with np.errstate(all="ignore"):
                    self._solve_block(np.array(nodes), max(map(len, layer)), blocks_left)
                blocks_left -= 1
                self._solved += len(nodes)
            else:
                for node in nodes:
                    self._report(1)
                    arena.values[node] = self._by_one_step(node)
        if not arena.rules.is_mean and not self._in_floats:
            arena.values = [_in_kind(value, self._kinds) for value in arena.values]

    def _batches(self) -> Iterator[tuple[Layer, bool]]:
        """Yield components to solve together, and whether any of them has a cycle.

        Only a batch with a cycle is made into a ``Block``.
        """
        is_on_cycle = self._components.is_on_cycle.tolist()
        joined: Layer = []
        above: Layer = []  # components without a cycle, which come after all that are joined
        count = 0
        for layer in self._components.layers():
            if cyclic := [nodes for nodes in layer if is_on_cycle[nodes[0]]]:
                if not joined:
                    yield above, False
                    above, count = [], 0
                joined += above + cyclic
                above = []
            above += (nodes for nodes in layer if not is_on_cycle[nodes[0]])
            count += sum(map(len, layer))
            if joined and count >= tuning().min_block:
                yield joined, True
                joined = []
        if joined:
            yield joined, True
        yield above, False

    def _report(self, newly_solved: int) -> None:
        self._solved += newly_solved
        if not (newly_solved and self._solved % NODES_BETWEEN_CHECKS):
            clock.check_deadline(f"{self._solved:,} of {len(self._arena.places):,} states solved")

    def _by_one_step(self, node: int) -> Number:
        """The value of a node on no cycle."""
        arena, worths = self._arena, []
        number: Any = as_float if self._in_floats else Fraction
        for answers in map(arena.answers_of, arena.moves_of(node)):
            total = weights = 0
            for answer in answers:
                if is_infinite(rest := arena.rest(answer)):
                    break
                weight = number(arena.weights[answer])
                total += weight * (number(arena.costs[answer]) + number(rest))
                weights += weight
            else:
                worths.append(number(total / weights))
        best = max if self._sign > 0 else min
        return best(worths, default=arena.rules.lost)

    # ---- One block

    def _solve_block(self, nodes: Array, largest_component: int, blocks_left: int) -> None:
        arena = self._arena
        whole, loses = self._block(nodes, self._in_floats)
        if arena.rules.has_rival:
            self._refuse_endless_scoring(whole)
            kept = ~loses
        else:
            kept = end_components.finishing_moves(whole, loses)
            self._refuse_gains_where_lost(whole, kept)
        for node in nodes.tolist():
            arena.values[node] = arena.rules.lost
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
        for node, value in zip(block.nodes.tolist(), (self._sign * values).tolist(), strict=True):
            if self._in_floats:  # near underflow even the sign is noise
                value = as_float(value) if abs(value) > UNDERFLOW else 0.0
            arena.values[node] = value
        moves = block.moves[policy[is_fixed], np.newaxis].tolist()
        arena.safe_moves.update(zip(block.nodes[is_fixed].tolist(), moves, strict=True))

    def _block(self, nodes: Array, in_floats: bool) -> tuple[Block, Array]:
        """The block of these nodes, and whether each of its moves may lead to a lost state."""
        arena, graph = self._arena, self._components
        move_counts = graph.first_move[nodes + 1] - graph.first_move[nodes]
        moves = graphs.spans(graph.first_move[nodes], move_counts)
        answer_counts = graph.first_answer[moves + 1] - graph.first_answer[moves]
        answers = graphs.spans(graph.first_answer[moves], answer_counts)
        self._numbers[nodes] = np.arange(len(nodes))
        target = np.minimum(self._numbers[graph.targets[answers]], len(nodes))
        self._numbers[nodes] = len(arena.places)
        numbers = _floats if in_floats else _fractions
        leaves = target == len(nodes)
        exits = [arena.values[node] for node in graph.targets[answers[leaves]].tolist()]
        is_lost = np.zeros(len(answers), dtype=bool)
        is_lost[leaves] = [value == arena.rules.lost for value in exits]
        exit_value = np.zeros(len(answers), dtype=float if in_floats else object)
        exit_value[leaves & ~is_lost] = numbers([v for v in exits if v != arena.rules.lost])
        weights, costs, passes_turn = (column[answers] for column in self._columns)
        endless = None
        if not arena.rules.must_end:
            endless = self._sign * numbers([arena.endless(node) for node in nodes.tolist()])
        block = Block(
            nodes,
            endless,
            moves,
            np.repeat(np.arange(len(nodes)), move_counts),
            np.repeat(np.arange(len(moves)), answer_counts),
            target,
            numbers(weights),
            self._sign * numbers(costs),
            passes_turn,
            self._sign * exit_value,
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
        return np.full(len(self._arena.places), len(self._arena.places))

    @cached_property
    def _columns(self) -> list[Array]:
        arena = self._arena
        amounts = [np.array(column, dtype=object) for column in (arena.weights, arena.costs)]
        return [*amounts, np.frombuffer(arena.passes_turn, dtype=bool)]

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


def _in_kind(value: Number, kinds: set[type]) -> Number:
    """Convert a value back to the number type of the costs, in a game with no chance."""
    if not isinstance(value, Fraction) or Fraction in kinds:
        return value
    return EXACT.divide(value.numerator, value.denominator) if Decimal in kinds else int(value)
