"""The states of a large game in bulk, from the arrays of its whole graph."""

import dataclasses
import math
from collections.abc import Sequence
from functools import cached_property

from minimax.derived.sums import as_defined, parts_of
from minimax.errors import TooLarge
from minimax.model.amounts import Number
from minimax.model.census import Census, listed_census, one_node_a_state, reporting, too_many_states
from minimax.model.policy import Policy
from minimax.model.rules import Rules
from minimax.model.state import AnyState, Move
from minimax.solvers.auto import MethodPolicy, Schedule
from minimax.solvers.base import Settings, Solver
from minimax.solvers.cycles.best_moves import UNSURE, best_moves
from minimax.solvers.cycles.components import has_a_cycle
from minimax.solvers.cycles.solver import Cycles
from minimax.solvers.methods import FOR_CYCLES
from minimax.tuning import tuning

FOR_A_LARGE_GRAPH = Schedule("auto", FOR_CYCLES[1:], on_cycle=())


def take_census(rules: Rules, policy: Policy, root: AnyState) -> Census:
    """Of a game of parts, it lists the single parts."""
    rules = as_defined(rules).with_exactness(not rules.in_floats)
    optimal = policy if isinstance(policy, MethodPolicy) else None
    if optimal and isinstance(own := optimal.solver, Cycles) and own.has_whole_graph(root):
        return _FromArena(rules, optimal, own, is_own=True)
    may_use_arena = optimal and rules.may_have_cycles and rules.has_plain_edges
    most_answers = tuning().listed_before_compiling if may_use_arena else math.inf
    if census := listed_census(rules, policy, parts_of(root), most_answers):
        return census
    assert optimal
    return _FromArena(rules, optimal, _solved_anew(rules, optimal.settings, root), is_own=False)


def _solved_anew(rules: Rules, settings: Settings, root: AnyState) -> Cycles:
    """A depth-first method leaves states out. Solving all in arrays is quicker than asking it."""

    def solved(solver: Solver) -> Cycles:
        assert isinstance(solver, Cycles)
        solver.value_of(root)
        return solver

    most = tuning().max_listed_states
    settings = dataclasses.replace(
        settings, max_states=most, seconds=math.inf, uses_key=False, is_whole_game=False
    )
    try:
        return MethodPolicy(rules, FOR_A_LARGE_GRAPH, settings).ask(solved)
    except TooLarge as error:
        raise too_many_states() if f"{most:,} states" in str(error) else error from None


class _FromArena(Census):
    def __init__(self, rules: Rules, policy: Policy, solver: Cycles, is_own: bool) -> None:
        """``is_own`` says that the solver is the one that answers for the policy."""
        assert solver.explorer
        self._explorer, self._arena, self._is_own = solver.explorer, solver.first_arena, is_own
        self._solver, states = solver, self._explorer.states(self._arena.size)
        self._nodes: Sequence[int] = range(len(states))  # by index
        of_second = set()
        if is_second := self._arena.listing.is_second:
            players = [1 if side == is_second[0] else 2 for side in is_second]
            self._nodes = one_node_a_state(list(zip(states, players, strict=True)))
            states = [states[node] for node in self._nodes]
            of_second = {at for at, node in enumerate(self._nodes) if players[node] == 2}
        super().__init__(rules, policy, states, of_second)

    def values(self, indices: Sequence[int]) -> list[Number]:
        return self._arena.values_of(self._nodes_of(indices))

    def moves(self, indices: Sequence[int]) -> list[Move]:
        if (best := self._best_moves) is None:
            return super().moves(indices)
        numbers = list(map(best.__getitem__, self._nodes_of(indices)))
        names = len(indices) > tuning().named_in_python and self._solver.move_names(numbers)
        if not names:
            pairs = zip(reporting(indices, "moves"), numbers, strict=True)
            names = [self._name_by_rules(*pair) if pair[1] >= 0 else None for pair in pairs]
        for at in reporting([at for at, n in enumerate(numbers) if n == UNSURE], "tied moves"):
            names[at] = self.move(indices[at])
        return names

    def _nodes_of(self, indices: Sequence[int]) -> Sequence[int]:
        return indices if isinstance(self._nodes, range) else [self._nodes[at] for at in indices]

    @cached_property
    def _best_moves(self) -> list[int] | None:
        """None if only the policy can tell: with cycles, two solvers may make progress apart."""
        if not self._is_own and has_a_cycle(self._arena):
            return None
        best = best_moves(self._arena, keeps_to_safe=self._is_own)
        return best if isinstance(best, list) else best.tolist()

    def _name_by_rules(self, index: int, number: int) -> Move:
        state, numbers = self.states[index], self._arena.moves_of(self._nodes[index])
        listed = list(self.rules.listed(state))
        if len(listed) != len(numbers):  # the graph leaves out forbidden and useless moves
            listed = [pair for pair in listed if self.rules.edges(state, *pair)]
        return listed[number - numbers.start][0]
