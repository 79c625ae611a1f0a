"""What ``table`` does once play can come back. A schedule turns to it at a cycle."""

import random
from bisect import bisect_right
from collections import Counter
from collections.abc import Hashable, Iterable, Mapping
from itertools import chain

from minimax import clock, notices, resources
from minimax.errors import RuleError
from minimax.jit.kernels import Vector
from minimax.model.amounts import Number
from minimax.model.forms.base import Listed
from minimax.model.graph import Label
from minimax.model.listing import Explorer, Listing
from minimax.model.objectives.base import Picker
from minimax.model.recurrence import fault
from minimax.model.rules import Edge, Rules
from minimax.model.stack import Cycle
from minimax.model.state import AnyState, Branch, Move
from minimax.model.ties import choose
from minimax.solvers.base import Settings, Unfit, Work
from minimax.solvers.cycles.arena import Arena
from minimax.solvers.cycles.chance import solve_by_chance
from minimax.solvers.cycles.components import (
    GAIN_AGAINST_ADVERSARY,
    components_of,
    edge_on_cycle,
    refuse_cycles_with,
)
from minimax.solvers.cycles.explorer import PythonExplorer
from minimax.solvers.cycles.lengths import shortest_moves
from minimax.solvers.cycles.one_player import cheapest_first
from minimax.solvers.cycles.two_players import work_back
from minimax.solvers.general.base import GeneralSolver
from minimax.solvers.general.keys import have_like_moves
from minimax.tuning import tuning

SUGGEST_FLOATS_AFTER = 1.5  # seconds of work in fractions
NODES_SAMPLED, ANSWERS_SAMPLED, FEWEST_MERGED = 400, 16, 10  # in the test of a key
FLOATS_ARE_QUICKER = (
    "This game has cycles, and its exact fractions may take very long. It would be far quicker "
    "with exact=False, or --no-exact on the command line, but a proof needs fractions."
)


class Cycles(GeneralSolver):
    """Lists the whole graph, and solves it in arrays. A later question adds to the graph.

    A trial run uses no key, which is safest, and stops if the game is large.
    """

    name = "table"
    how = "lists every state, and works back from the ends, cycles included"
    patience: float = 3
    bytes_a_state = 400

    def __init__(self, rules: Rules, settings: Settings) -> None:
        super().__init__(rules, settings)
        self._has_key = self.uses_key and self.rules.picker is not Picker.PRIOR
        # The usual test of equal values is of no use here: see `_require_symmetry`.
        self.uses_key = False
        self._has_sides = rules.value_depends_on_player
        self._arenas: list[Arena] = []  # one for each question that needed new states
        self._binding: dict[AnyState, Move] = {}
        self.explorer: Explorer | None = None
        self.is_keyed = False  # whether the explorer merges states by their keys
        self._may_suggest_floats = rules.is_mean
        self.check_size()

    def take_over(self, binding: Mapping[AnyState, Move]) -> None:
        self._binding = dict(binding)
        if self._binding or (self.may_use_key and not self.is_keyed):
            self._arenas, self.explorer = [], None  # a trial run's work is of no use

    @property
    def may_use_key(self) -> bool:
        return self._has_key and not (self.is_trial_run or self._binding)

    def _require_symmetry(self, explorer: Explorer, listing: Listing) -> None:
        """Equal values are not enough with cycles: states with one key must have like moves.

        That is tried on a sample of the merges that were made. A key that makes few saves little,
        and the sample says nothing of it, so it is dropped too.
        """
        rules, nodes = self.rules, range(listing.first, listing.first + len(listing.ends))
        dice, merges = random.Random(0), dict[AnyState, AnyState]()
        for node in dice.sample(nodes, min(len(nodes), NODES_SAMPLED)):
            clock.check_deadline()
            following = list(rules.successors(explorer.state_of(node)))
            for after in dice.sample(following, min(len(following), ANSWERS_SAMPLED)):
                numbers = (explorer.number_of(self._place(after, player)) for player in (1, 2))
                for kept in (explorer.state_of(n) for n in numbers if n is not None):
                    merges |= {} if kept == after else {after: kept}
        pairs = dice.sample(list(merges.items()), min(len(merges), NODES_SAMPLED))
        is_tried = listing.first or len(pairs) >= FEWEST_MERGED
        if not (is_tried and have_like_moves(rules, chain.from_iterable(pairs))):
            raise Cycle(explorer.state_of(listing.first))  # the game is then solved without its key

    def when_replaced(self) -> str:
        if not self._has_key:
            return ""
        return "A large game keeps its key if that is a symmetry; a small one doesn't use it."

    def new_explorer(self) -> Explorer:
        key = self.rules.key if self.is_keyed else None
        return PythonExplorer(self.rules, key, self._listed if self._binding else None)

    def _listed(self, state: AnyState, player: int) -> Iterable[Listed]:
        is_own = player == self.settings.player or not self._has_sides
        is_bound = is_own and state in self._binding
        return self.rules.listed(state, [self._binding[state]] if is_bound else None)

    # ---- Values

    @property
    def state_count(self) -> int:
        return self._arenas[-1].first + self._arenas[-1].own_nodes if self._arenas else 0

    def work(self) -> Work:
        return Work(self.state_count, sum(arena.move_count for arena in self._arenas))

    def stored(self, state: AnyState) -> Number | None:
        node = self._solved_node(self._place(state, self.settings.player))
        return None if node is None else self._value_at(node)

    def open_value(self, state: AnyState) -> Number:
        return self._value_at(self._node(state, self.settings.player))

    def _place(self, state: AnyState, player: int) -> Hashable:
        return (state, player) if self._has_sides else state

    def _solved_node(self, place: Hashable) -> int | None:
        node = self.explorer.number_of(place) if self.explorer else None
        return node if node is not None and node < self.state_count else None

    def _node(self, state: AnyState, player: int) -> int:
        place = self._place(state, player)
        while (node := self._solved_node(place)) is None:
            with self.limit.watching_memory():
                self._solve(place)
        return node

    def _arena_of(self, node: int) -> Arena:
        return self._arenas[bisect_right(self._arenas, node, key=lambda arena: arena.first) - 1]

    def _value_at(self, node: int) -> Number:
        arena = self._arena_of(node)
        return arena.value(node - arena.first)

    def list_from(self, root: Hashable) -> tuple[Explorer, Listing]:
        if not self.explorer:
            self.is_keyed = self.may_use_key
            self.explorer = self.new_explorer()
        return self.explorer, self.explorer.list_from(root, self._on_progress)

    @resources.collector_paused()
    def _solve(self, root: Hashable) -> None:
        began = clock.now()
        explorer, listing = self.list_from(root)
        if self.is_keyed:
            self._require_symmetry(explorer, listing)
        arena = Arena(self.rules, listing, explorer.state_of, self._value_at)

        def suggest_floats() -> None:
            if (
                self._may_suggest_floats
                and not arena.has_floats
                and clock.now() > began + SUGGEST_FLOATS_AFTER
            ):
                self._may_suggest_floats = False
                notices.warn(FLOATS_ARE_QUICKER)

        try:
            with clock.also_alongside(suggest_floats):
                _solve_arena(arena)
        except BaseException:
            explorer.forget(listing.first)
            raise
        self._arenas.append(arena)

    def _on_progress(self, nodes: int, answers: int) -> int:
        self.check_progress(nodes)
        if self.is_trial_run and isinstance(graph := self.explorer, PythonExplorer):
            # Where few nodes wait for their moves, the end may be near, so listing goes on longer.
            is_spreading = 4 * len(graph.first_move) < 3 * (nodes - graph.first)
            if answers > tuning().listed_before_compiling * (1 if is_spreading else 3):
                raise Unfit("would take longer than compiling the rules")
        return self.limit.room(nodes)

    # ---- All states at once

    def has_whole_graph(self, root: AnyState) -> bool:
        """Whether the first arena holds every move of just the states that a root leads to."""
        is_root = self._solved_node(self._place(root, self.settings.player)) == 0
        return is_root and not (self.is_keyed or self._binding)

    @property
    def first_arena(self) -> Arena:
        return self._arenas[0]

    def move_names(self, numbers: list[int]) -> list[Move] | None:
        """The first arena's moves with these numbers, if that is quicker than asking the rules.

        A negative number gives None.
        """
        return None

    # ---- Moves

    def move(self, state: AnyState) -> Move:
        rules, player = self.rules, self.settings.player

        def value_after(branch: Branch) -> Number:
            return self._value_at(self._node(branch.after, rules.next_player(player, branch)))

        value = self.value_of(state)
        if not (safe := self.tying_moves(state)):
            value = rules.value(state, value_after)  # rounded as the moves' worths will be
        return choose(rules, state, value, value_after, among=safe)

    def tying_moves(self, state: AnyState) -> list[Move] | None:
        """Best moves that are sure to make progress; or None if any best move will do."""
        arena = self._arena_of(node := self._node(state, self.settings.player))
        return self._flagged_moves(state, arena, node - arena.first, arena.is_safe) or None

    def shortest_moves(self, state: AnyState) -> list[Move] | None:
        arena = self._arena_of(node := self._node(state, self.settings.player))
        if arena.first or self._binding:  # the arena lacks some of the best play
            return None
        if arena.is_shortest is None:
            arena.is_shortest = shortest_moves(arena)
        return self._flagged_moves(state, arena, node, arena.is_shortest)

    def _flagged_moves(self, state: AnyState, arena: Arena, node: int, flags: Vector) -> list[Move]:
        """The graph holds no moves, so the rules are asked for them again."""
        rules, numbers = self.rules, arena.moves_of(node)
        if not self.is_keyed and not any(flags[numbers.start : numbers.stop]):
            return []
        listed = () if rules.is_declared_over(state) else self._listed(state, self.settings.player)
        moves = [(pair[0], edges) for pair in listed if (edges := rules.edges(state, *pair))]
        if not self.is_keyed:
            if len(moves) != len(numbers):
                raise fault(RuleError("the rules now allow other moves than before."), state)
            return [move for (move, _), number in zip(moves, numbers, strict=True) if flags[number]]
        # The node has the moves of another state with the same key, which must be like these.
        is_flagged = {_likeness_in(arena, number): flags[number] for number in numbers}
        own = [(move, self._likeness(edges)) for move, edges in moves]
        if is_flagged.keys() != {likeness for _, likeness in own}:
            raise Cycle(state)  # the game is then solved without its key
        return [move for move, likeness in own if is_flagged[likeness]]

    def _likeness(self, edges: list[Edge]) -> Hashable:
        """Where a move leads and at what cost, whatever its answers are called."""
        player, has_rival = self.settings.player, self.rules.has_rival
        found: Counter[Hashable] = Counter()
        for after, cost, weight, again in edges:
            passes_turn = has_rival and not again
            node = self._solved_node(self._place(after, 3 - player if passes_turn else player))
            found[node, Label(cost, weight, passes_turn)] += 1
        return frozenset(found.items())


def _likeness_in(arena: Arena, move: int) -> Hashable:
    _, _, _, targets, labels, label_table, *_ = arena.listing
    answers = arena.answers_of(move)
    found = Counter((arena.in_whole_game(targets[a]), label_table[labels[a]]) for a in answers)
    return frozenset(found.items())


def _solve_arena(arena: Arena) -> None:
    """Fill in ``arena.values`` and ``arena.is_safe``."""
    rules = arena.rules
    if rules.is_mean:
        arena.count_means()
        return solve_by_chance(arena, components_of(arena))
    arena.count_sums()
    if rules.has_rival:
        return work_back(arena)
    components = components_of(arena)

    def gains(cost: Number) -> bool:
        return rules.is_better(cost, 0)

    if arena.answer_count > arena.move_count:
        refuse_cycles_with(arena, components, gains, GAIN_AGAINST_ADVERSARY)
    elif edge_on_cycle(arena, components, gains):
        arena.count_means()  # a move with one outcome is like the roll of a die with one face
        return solve_by_chance(arena, components_of(arena))
    return cheapest_first(arena, components)
