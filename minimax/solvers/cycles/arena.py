"""The whole graph of a game, in flat lists."""

import math
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from fractions import Fraction
from functools import cached_property
from typing import Any, TypeAlias

from minimax.model.amounts import Number, is_infinite, negate
from minimax.model.forms.base import Listed
from minimax.model.objectives.base import Picker
from minimax.model.outcomes import Next
from minimax.model.price import constant_cost
from minimax.model.rules import Rules
from minimax.model.state import AnyState, Move

Row: TypeAlias = tuple[AnyState, Number, Number, bool]  # an answer's state, cost, weight and again

NODES_BETWEEN_CHECKS = 64
PLAIN_STATES = frozenset({int, tuple, str, bytes, frozenset})


class Arena:
    """Nodes, moves and answers are each numbered from 0. Those numbers index the lists.

    A node stands for a *place*. That is a state; or with ``has_sides``, where it matters which
    player is to move, a pair of the state and that player.
    """

    def __init__(self, rules: Rules, has_sides: bool) -> None:
        self.rules, self.has_sides = rules, has_sides
        # By node. A node's moves are numbered from its first_move up to that of the next node.
        self.places: list[Hashable] = []
        self.values: list[Any] = []  # for the player to move; None until it is solved
        self.first_move = [0]
        # By move.
        self.moves: list[Move] = []
        self.first_answer = [0]
        # By answer.
        self.targets: list[int] = []
        self.costs: list[Number] = []
        self.weights: list[Number] = []
        self.passes_turn: list[bool] = []
        # By node, where some best moves might only loop: the best moves that are sure to make
        # progress.
        self.safe_moves: dict[int, list[int]] = {}
        self._numbers: dict[Hashable, int] = {}
        cost = constant_cost(rules.cost)
        has_own_rules = rules.form.has_split or getattr(rules.objective, "weight", None)
        self._usual_cost = cost if _is_plain(cost) and not has_own_rules else None

    def explore(
        self,
        root: Hashable,
        listed: Callable[[AnyState, int], Iterable[Listed]],
        known: Mapping[Hashable, Number],
        on_progress: Callable[[int], None],
    ) -> None:
        """List all that play can reach, but don't go on from a place whose value is ``known``."""
        rules = self.rules
        self._numbers[root] = 0
        self.places.append(root)
        for node, place in enumerate(self.places):  # the list grows during the loop
            if not node % NODES_BETWEEN_CHECKS:
                on_progress(len(self.places))
            if (value := known.get(place)) is None:
                state, player = self.state_and_player(node)
                if not rules.is_declared_over(state):
                    self._add_moves(state, player, listed(state, player))
                if len(self.moves) == self.first_move[-1]:
                    value = rules.final_value(state) if rules.is_over(state) else rules.lost
            self.values.append(value)
            self.first_move.append(len(self.moves))
        on_progress(len(self.places))
        self._numbers.clear()

    def _add_moves(self, state: AnyState, player: int, listed: Iterable[Listed]) -> None:
        numbers, places, has_rival = self._numbers, self.places, self.rules.has_rival
        for move, outcome in listed:
            answers = self._usual_answers(state, outcome) or self._answers(state, move, outcome)
            for place, cost, weight, again in answers:
                passes_turn = has_rival and not again
                if self.has_sides:
                    place = place, 3 - player if passes_turn else player
                try:
                    target = numbers.setdefault(place, len(places))
                except TypeError:
                    self._answers(state, move, outcome)  # raises an error that names the culprit
                    raise
                if target == len(places):
                    places.append(place)
                self.targets.append(target)
                self.costs.append(cost)
                self.weights.append(weight)
                self.passes_turn.append(passes_turn)
            if answers:
                self.moves.append(move)
                self.first_answer.append(len(self.targets))

    def _answers(self, state: AnyState, move: Move, outcome: Any) -> list[Row]:
        """A move's answers, fully checked by the rules. A forbidden or useless move has none."""
        rules = self.rules
        if not (choice := rules.choice_from(state, move, outcome)):
            return []
        has_prior = rules.picker is Picker.PRIOR
        chances = rules.chances(state, choice) if has_prior else {}
        return [
            (b.after, b.cost, chances.get(b.answer, b.weight), b.again) for b in choice.branches
        ]

    def _usual_answers(self, state: AnyState, outcome: Any) -> list[Row]:
        """A fast path for ``_answers``. It returns [] if the outcome needs the full checks."""
        if (usual_cost := self._usual_cost) is None:
            return []
        rules, rows = self.rules, []
        for after in outcome.values() if type(outcome) is dict else (outcome,):
            row: Row = after, usual_cost, 1, False
            if type(after) is Next:
                after, cost, weight, again = after.state, after.cost, after.weight, after.again
                if cost is None:
                    cost = usual_cost
                elif rules.value_range or not _is_plain(cost):
                    return []
                if not (type(weight) is int and weight == 1):  # noqa: SIM102
                    if not (rules.rolls_dice and _is_plain(weight) and weight > 0):
                        return []
                if again and not rules.has_rival:
                    return []
                row = after, cost, weight, again
            if type(after) not in PLAIN_STATES or after == state:
                return []
            rows.append(row)
        return rows

    # ---- Reading the graph

    def state_and_player(self, node: int) -> tuple[AnyState, int]:
        place: Any = self.places[node]
        return place if self.has_sides else (place, 1)

    def unsolved(self) -> list[int]:
        return [node for node, value in enumerate(self.values) if value is None]

    def moves_of(self, node: int) -> range:
        return range(self.first_move[node], self.first_move[node + 1])

    def answers_of(self, move: int) -> range:
        return range(self.first_answer[move], self.first_answer[move + 1])

    @cached_property
    def owners(self) -> list[int]:
        """The node of each move."""
        return [node for node in range(len(self.places)) for _ in self.moves_of(node)]

    def endless(self, node: int) -> Number:
        """What endless play is worth to the player who moves at a node."""
        return self._endless_by_player[self.state_and_player(node)[1]]

    @cached_property
    def _endless_by_player(self) -> dict[int, Number]:
        return {player: self.rules.endless_value(player) for player in (1, 2)}

    def rest(self, answer: int) -> Number:
        """The value that follows an answer, as the player who moved sees it."""
        value: Number = self.values[self.targets[answer]]
        return negate(value) if self.passes_turn[answer] else value

    def amounts(self) -> Iterator[Number]:
        """Every cost, and every finite value known before solving, including ``endless``."""
        yield from self.costs
        ends = [*self.values, self.rules.endless_value(1)]
        yield from (value for value in ends if value is not None and not is_infinite(value))

    def has_floats(self) -> bool:
        kinds = {*map(type, self.weights), *map(type, self.amounts())}
        return self.rules.in_floats or float in kinds

    def safe_moves_by_place(self) -> Iterator[tuple[Hashable, tuple[Move, ...]]]:
        for node, moves in self.safe_moves.items():
            yield self.places[node], tuple([self.moves[move] for move in sorted(moves)])


def _is_plain(number: Any) -> bool:
    return type(number) in (int, Fraction) or (type(number) is float and math.isfinite(number))
