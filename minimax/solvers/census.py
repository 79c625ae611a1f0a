"""The states of a large game in bulk, from the arrays of its whole graph."""

import dataclasses
import math
from collections.abc import Sequence
from functools import cached_property

from minimax.derived.sums import as_defined, parts_of
from minimax.errors import TooLarge
from minimax.model.amounts import Number
from minimax.model.census import (
    Census,
    EveryInterval,
    PolicyIn,
    listed_census,
    reporting,
    too_many_states,
)
from minimax.model.rules import Rules
from minimax.model.state import AnyState, Move
from minimax.solvers.auto import MethodPolicy, Schedule
from minimax.solvers.base import Settings, Solver
from minimax.solvers.cycles.best_moves import UNSURE, best_moves
from minimax.solvers.cycles.components import has_a_cycle
from minimax.solvers.cycles.solver import Cycles
from minimax.solvers.general.limits import TOO_MANY
from minimax.solvers.methods import FOR_CYCLES
from minimax.tuning import tuning

FOR_A_LARGE_GRAPH = Schedule("auto", FOR_CYCLES[1:], on_cycle=())


def take_census(rules: Rules, policy_in: PolicyIn, root: AnyState) -> Census:
    """Of a game of parts, it lists the single parts."""
    rules, policy = as_defined(rules).with_exactness(not rules.in_floats), policy_in(root)
    if EveryInterval.suits(rules, root):
        return EveryInterval(rules, policy_in, root)
    # Which player is taken to move in a state depends on the play from the start.
    knows_sides = root == rules.start or not rules.value_depends_on_player
    optimal = policy if isinstance(policy, MethodPolicy) and knows_sides else None
    if optimal and isinstance(own := optimal.solver, Cycles) and own.has_whole_graph(root):
        return _FromArena(rules, policy_in, own, is_own=True)
    may_use_arena = optimal and rules.may_have_cycles and rules.has_plain_edges
    most_answers = tuning().listed_before_compiling if may_use_arena else math.inf
    if census := listed_census(rules, policy_in, parts_of(root), most_answers):
        return census
    assert optimal
    return _FromArena(rules, policy_in, _solved_anew(rules, optimal.settings, root), is_own=False)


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
        if not str(error).startswith(TOO_MANY.format(most)):
            raise
        raise too_many_states() from None  # since max_states would not help


class _FromArena(Census):
    def __init__(self, rules: Rules, policy_in: PolicyIn, solver: Cycles, is_own: bool) -> None:
        """``is_own`` says that the solver is the one that answers for the policy."""
        assert solver.explorer
        self._explorer, self._arena, self._is_own = solver.explorer, solver.first_arena, is_own
        self._solver, states = solver, self._explorer.states(self._arena.size)
        self._nodes: Sequence[int] = range(len(states))  # by index
        if is_second := self._arena.listing.is_second:
            # A state's node is that of player 1, unless only player 2 moves there.
            node_of: dict[AnyState, int] = {}
            for node, state in enumerate(states):
                if state not in node_of or not is_second[node]:
                    node_of[state] = node
            states, self._nodes = list(node_of), list(node_of.values())
        super().__init__(rules, policy_in, states)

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
