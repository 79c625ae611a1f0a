"""The values and moves of a game with cycles, each found when it is first asked for."""

from collections.abc import Callable, Hashable, Iterable
from typing import Any

from minimax import clock, notices, resources
from minimax.model.amounts import Number
from minimax.model.forms.base import Listed
from minimax.model.rules import Rules
from minimax.model.state import AnyState, Branch, Move
from minimax.model.ties import choose
from minimax.solvers.cycles.arena import Arena
from minimax.solvers.cycles.one_player import CheapestFirst
from minimax.solvers.cycles.refusals import COST_FOR_TWO, GAIN_AGAINST_ADVERSARY
from minimax.solvers.cycles.two_players import Retrograde

PATIENCE = 1.5  # seconds of work in fractions, after which floats are suggested
FLOATS_ARE_QUICKER = (
    "This game has cycles, and its exact fractions may take very long. It would be far quicker "
    "with exact=False, or --no-exact on the command line, but a proof needs fractions."
)


class CyclicPolicy:
    """The optimal policy of a game with cycles.

    ``listed`` gives the moves that a player may make in a state.

    With ``has_sides``, the two players' values of a state are kept apart. ``on_progress`` is told
    how many states are held, and may raise.
    """

    def __init__(
        self,
        rules: Rules,
        listed: Callable[[AnyState, int], Iterable[Listed]],
        has_sides: bool,
        on_progress: Callable[[int], None],
    ) -> None:
        self._rules, self._listed, self._has_sides = rules, listed, has_sides
        self._on_progress = on_progress
        self.values: dict[Any, Number] = {}  # by place
        self._safe_moves: dict[Hashable, tuple[Move, ...]] = {}
        self._may_suggest_floats = rules.is_mean

    def value_of(self, state: AnyState, player: int) -> Number:
        if (place := self._place(state, player)) not in self.values:
            self._solve(place)
        return self.values[place]

    def holds(self, state: AnyState, player: int) -> bool:
        return self._place(state, player) in self.values

    def move(self, state: AnyState, player: int) -> Move:
        """The best of all the state's moves."""
        rules = self._rules

        def value_after(branch: Branch) -> Number:
            return self.value_of(branch.after, rules.next_player(player, branch))

        value = self.value_of(state, player)
        if not (safe := self.safe_moves(state, player)):
            value = rules.value(state, value_after)  # rounded as the moves' worths will be
        return choose(rules, state, value, value_after, among=safe)

    def safe_moves(self, state: AnyState, player: int) -> tuple[Move, ...] | None:
        """Best moves that are sure to make progress; or None if any best move will do."""
        self.value_of(state, player)
        return self._safe_moves.get(self._place(state, player))

    def _place(self, state: AnyState, player: int) -> Hashable:
        return (state, player) if self._has_sides else state

    @resources.collector_paused()
    def _solve(self, root: Hashable) -> None:
        arena, began = Arena(self._rules, self._has_sides), clock.now()

        def suggest_floats() -> None:
            if self._may_suggest_floats and clock.now() > began + PATIENCE:
                self._may_suggest_floats = False
                if not arena.has_floats():
                    notices.warn(FLOATS_ARE_QUICKER)

        with clock.also_alongside(suggest_floats):
            held = len(self.values)
            arena.explore(
                root, self._listed, self.values, lambda new: self._on_progress(held + new)
            )
            if None in arena.values:
                _solve_arena(arena)
        self._safe_moves.update(arena.safe_moves_by_place())
        self.values.update(zip(arena.places, arena.values, strict=True))


def _solve_arena(arena: Arena) -> None:
    """Fill in ``arena.values`` and ``arena.safe_moves``."""
    rules = arena.rules
    if rules.has_rival and rules.has_adversary and not any(arena.costs):
        return Retrograde(arena).solve(arena.unsolved())

    # These load scipy, which takes a moment.
    from minimax.solvers.cycles.components import Components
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
