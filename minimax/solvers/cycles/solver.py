"""What ``table`` does once play can come back. A schedule turns to it at a cycle."""

import dataclasses
from collections.abc import Hashable, Iterable, Mapping
from typing import Any

from minimax import clock, notices, resources
from minimax.model.amounts import Number
from minimax.model.forms.base import Listed
from minimax.model.rules import Rules
from minimax.model.state import AnyState, Branch, Move
from minimax.model.ties import choose
from minimax.solvers.base import Settings
from minimax.solvers.cycles.arena import Arena
from minimax.solvers.cycles.one_player import CheapestFirst
from minimax.solvers.cycles.two_players import Retrograde
from minimax.solvers.general.base import GeneralSolver

PATIENCE = 1.5  # seconds of work in fractions, after which floats are suggested
FLOATS_ARE_QUICKER = (
    "This game has cycles, and its exact fractions may take very long. It would be far quicker "
    "with exact=False, or --no-exact on the command line, but a proof needs fractions."
)


class Cycles(GeneralSolver):
    name = "table"
    how = "lists every state, and works back from the ends, cycles included"

    def __init__(self, rules: Rules, settings: Settings) -> None:
        # Finding the moves that lead out of a cycle needs real states, not keys.
        super().__init__(rules, dataclasses.replace(settings, uses_key=False))
        self._has_sides = rules.value_depends_on_player
        self._values: dict[Any, Number] = {}  # by place
        self._safe_moves: dict[Hashable, tuple[Move, ...]] = {}
        self._binding: dict[AnyState, Move] = {}
        self._may_suggest_floats = rules.is_mean
        self.check_size()

    def take_over(self, binding: Mapping[AnyState, Move]) -> None:
        self._binding = dict(binding)

    @property
    def state_count(self) -> int:
        return len(self._values)

    def stored(self, state: AnyState) -> Number | None:
        return self._values.get(self._place(state, self.settings.player))

    def open_value(self, state: AnyState) -> Number:
        return self._value_for(state, self.settings.player)

    def move(self, state: AnyState) -> Move:
        rules, player = self.rules, self.settings.player

        def value_after(branch: Branch) -> Number:
            return self._value_for(branch.after, rules.next_player(player, branch))

        value = self.value_of(state)
        if not (safe := self.tying_moves(state)):
            value = rules.value(state, value_after)  # rounded as the moves' worths will be
        return choose(rules, state, value, value_after, among=safe)

    def tying_moves(self, state: AnyState) -> tuple[Move, ...] | None:
        """Best moves that are sure to make progress; or None if any best move will do."""
        self.value_of(state)
        return self._safe_moves.get(self._place(state, self.settings.player))

    def _value_for(self, state: AnyState, player: int) -> Number:
        if (place := self._place(state, player)) not in self._values:
            with self.limit.watching_memory():
                self._solve(place)
        return self._values[place]

    def _place(self, state: AnyState, player: int) -> Hashable:
        return (state, player) if self._has_sides else state

    def _listed(self, state: AnyState, player: int) -> Iterable[Listed]:
        is_own = player == self.settings.player or not self._has_sides
        is_bound = is_own and state in self._binding
        return self.rules.listed(state, [self._binding[state]] if is_bound else None)

    @resources.collector_paused()
    def _solve(self, root: Hashable) -> None:
        arena, began = Arena(self.rules, self._has_sides), clock.now()

        def suggest_floats() -> None:
            if self._may_suggest_floats and clock.now() > began + PATIENCE:
                self._may_suggest_floats = False
                if not arena.has_floats():
                    notices.warn(FLOATS_ARE_QUICKER)

        with clock.also_alongside(suggest_floats):
            held = len(self._values)
            arena.fill(
                root, self._listed, self._values, lambda new: self.check_progress(held + new)
            )
            if None in arena.values:
                _solve_arena(arena)
        self._safe_moves.update(arena.safe_moves_by_place())
        self._values.update(zip(arena.places, arena.values, strict=True))


def _solve_arena(arena: Arena) -> None:
    """Fill in ``arena.values`` and ``arena.safe_moves``."""
    rules = arena.rules
    if rules.has_rival and rules.has_adversary and not any(arena.costs):
        return Retrograde(arena).solve(arena.unsolved())

    # These load scipy, which takes a moment.
    from minimax.solvers.cycles.components import COST_FOR_TWO, GAIN_AGAINST_ADVERSARY, Components
    from minimax.solvers.cycles.dice.batches import Batches

    components = Components(arena)
    if rules.is_mean:
        return Batches(arena, components).solve()
    method: Retrograde | CheapestFirst
    if rules.has_rival:
        method = Retrograde(arena)
        if (answer := components.first_on_cycle(bool)) is not None:
            raise components.refusal(answer, COST_FOR_TWO)
    else:
        method = CheapestFirst(arena)
        answer = components.first_on_cycle(lambda cost: rules.is_better(cost, 0))
        if answer is not None and len(arena.targets) > len(arena.moves):
            raise components.refusal(answer, GAIN_AGAINST_ADVERSARY)
        if answer is not None:  # a move with one outcome is like the roll of a die with one face
            return Batches(arena, components).solve()
    for nodes in components.in_order():
        method.solve(nodes)
    return None
