"""A game in which both players see the whole state, solved from its ends backwards.

Where they choose at once, the state's value is that of the matrix of its moves' worths.
"""

import functools
import random
from collections import deque
from collections.abc import Hashable, Iterator
from fractions import Fraction
from operator import mul
from typing import Any

from minimax import clock, notices
from minimax.errors import InputError, RuleError, quoted
from minimax.model.amounts import OVERFLOW, Number, add, agree, as_float, is_infinite, show
from minimax.model.both import Both, half_of
from minimax.model.mixed import Advice, Chances, Matrix, MixedRules, Options, rational, refusal_of
from minimax.model.policy import Place
from minimax.model.recurrence import name_state
from minimax.model.rules import Edge
from minimax.model.stack import Cycle, Stack
from minimax.model.state import AnyState, Move
from minimax.solvers.base import no_way_to_finish
from minimax.solvers.mixed.budget import Budget
from minimax.solvers.mixed.matrices import solve_matrix
from minimax.solvers.mixed.sequence_form import Mixture, shares_of
from minimax.tuning import tuning

KEYS_TESTED = 300  # states that a key has merged with another, and that are then solved themselves
NO_AMOUNTS = (
    "No play of this game gains or loses anything. An outcome is the next state, so if its numbers "
    'are payoffs, write Next("end", cost=payoff).'
)


class AtOncePolicy:
    """Keeps only values. The chances of a state with a small matrix are found again when asked."""

    def __init__(self, rules: MixedRules, exact: bool, max_states: int | None) -> None:
        self._rules, self._budget, self._in_floats = rules, Budget(max_states), not exact
        self._values: dict[Hashable, Any] = {}  # by the state's key, if there is one
        self._large: dict[AnyState, tuple[Matrix, Mixture]] = {}
        self._kinds: set[type | None] = set()  # the types of the amounts, with None for 0
        self._passes_turn = False
        self._merged: dict[AnyState, None] = {}
        value = self.value_of(rules.start)
        self._test_key()
        if is_infinite(value):
            raise no_way_to_finish(rules.start)
        self.value: Number = self._in_kind(value)
        is_number = (isinstance(name, Number) for name in self._values if name != rules.start)
        if self._kinds == {None} and len(self._values) > 2 and all(is_number):
            notices.warn(NO_AMOUNTS)

    def _in_kind(self, number: Any) -> Any:
        return as_float(number) if self._in_floats or float in self._kinds else Fraction(number)

    # ---- Values

    def _name(self, state: AnyState) -> Hashable:
        return self._rules.key(state) if self._rules.key_rule else state

    def value_of(self, state: AnyState) -> Number:
        if self._name(state) not in self._values:
            stack = Stack(state, self._settle)
            try:
                while not stack.run(256):
                    pass
            except Cycle as cycle:
                raise refusal_of(cycle) from None
        value: Number = self._values[self._name(state)]
        return value

    def _settle(self, state: AnyState) -> Iterator[AnyState]:
        options, values = self._rules.options(state), self._values
        has_key = bool(self._rules.key_rule)
        self._budget.spend(sum(map(len, options.values())) if isinstance(options, dict) else 0)
        for edges in options.values() if isinstance(options, dict) else ():
            for after, _, _, _ in edges:
                if (self._rules.key(after) if has_key else after) not in values:
                    yield after
                elif has_key and len(self._merged) < 20 * KEYS_TESTED:
                    self._merged[after] = None
        values[self._name(state)] = value = self._value_from(state, options)
        self._kinds.add(type(value) if value and not is_infinite(value) else None)

    def _value_from(self, state: AnyState, options: Options | Number) -> Any:
        if not isinstance(options, dict):
            return rational(options)
        if solved := self._solved_matrix(state, options):
            return rational(solved[1].value)
        worths = self._worths_in_turn(state, options).values()
        return max(worths) if self._rules.maximize else min(worths)

    def _worths_in_turn(self, state: AnyState, options: Options) -> dict[Move, Any]:
        if not self._passes_turn and self._rules.has_rival:
            self._passes_turn = not all(edge[3] for edges in options.values() for edge in edges)
        return {move: self._worth(state, move, edges, False) for move, edges in options.items()}

    def _worth(self, state: AnyState, move: Move, edges: list[Edge], is_at_once: bool) -> Any:
        rules, totals = self._rules, []
        for after, cost, _, again in edges:
            rest = self._values[rules.key(after) if rules.key_rule else after]
            rest = -rest if rules.has_rival and not (again or is_at_once) else rest
            self._kinds.add(type(cost) if cost else None)
            totals.append(add(rational(cost), rest) if cost else rest)
        if rules.has_adversary or (rules.rolls_dice and len(totals) == 1):
            return min(totals) if rules.maximize else max(totals)
        if rules.rolls_dice:
            if any(map(is_infinite, totals)):
                return rules.lost
            shares, whole = shares_of([weight for _, _, weight, _ in edges])
            self._kinds.add(float if float in map(type, shares) else None)
            if self._in_floats or float in map(type, (*shares, *totals)):
                return sum(
                    share / whole * total for share, total in zip(shares, totals, strict=True)
                )
            return Fraction(sum(map(mul, shares, totals)), whole)
        (choice,) = rules.played(state, rules.listed(state, [move]))
        return rational(rules.worth(state, choice, lambda branch: self.value_of(branch.after)))

    def _solved_matrix(self, state: AnyState, options: Options) -> tuple[Matrix, Mixture] | None:
        """The worths and their equilibrium, if both players choose at once."""
        if not (matrix := self._rules.matrix(state, options)):
            return None
        is_plain, worth = self._rules.has_adversary or self._rules.rolls_dice, self._worth
        rows = [
            [
                worth(state, None if is_plain else Both(mine, theirs), edges, True)
                for theirs, edges in zip(matrix.theirs, row, strict=True)
            ]
            for mine, row in zip(matrix.mine, matrix.rows, strict=True)
        ]
        in_floats = self._in_floats or any(float in map(type, row) for row in rows)
        gains = [list(map(float, row)) for row in rows] if in_floats else rows
        if in_floats and any(is_infinite(max(map(abs, row))) for row in gains):
            raise RuleError(OVERFLOW)
        if not self._rules.maximize:
            gains = [[-worth for worth in row] for row in gains]
        found = solve_matrix(gains, in_floats)
        found = found if self._rules.maximize else found._replace(value=0 - found.value)
        solved = matrix._replace(rows=rows), found
        if len(options) > tuning().small_matrix:
            self._large[state] = solved
        return solved

    def _test_key(self) -> None:
        merged = list(self._merged)
        for state in random.Random(0).sample(merged, min(len(merged), KEYS_TESTED)):
            own, by_key = self._value_from(state, self._prepared(state)), self.value_of(state)
            if not agree(own, by_key):
                raise RuleError(
                    f"The key is false: by its moves {name_state(state)} is worth {show(own)}, "
                    f"but another with the key {quoted(self._name(state))} has {show(by_key)}."
                )

    def _prepared(self, state: AnyState) -> Options | Number:
        """A state's options, once all that follows them is solved."""
        options = self._rules.options(state)
        for edges in options.values() if isinstance(options, dict) else ():
            for after, _, _, _ in edges:
                self.value_of(after)
        return options

    # ---- Chances

    def worths(self, state: AnyState) -> Matrix | None:
        solved = self._large.get(state)
        if not solved and isinstance(options := self._prepared(state), dict):
            solved = self._solved_matrix(state, options)
        return solved[0] if solved else None

    def _chances(self, state: AnyState) -> tuple[Chances, Chances | None]:
        """Those of the player to move; and of the other, if that player chooses too."""
        if not (solved := self._large.get(state)):
            if not isinstance(options := self._prepared(state), dict):
                return {}, None
            if not (solved := self._solved_matrix(state, options)):
                return self._best_move(state, options), None
        (mine, theirs, _), (_, own, other) = solved
        return self._named(mine, own), self._named(theirs, other)

    def _best_move(self, state: AnyState, options: Options) -> Chances:
        worths = self._worths_in_turn(state, options)
        if is_infinite(best := (max if self._rules.maximize else min)(worths.values())):
            raise no_way_to_finish(state)
        ties = (move for move, worth in worths.items() if worth == best)
        return self._named([self._rules.form.preferred(state, ties)], [1])

    def _named(self, moves: list[Move], chances: list[Any]) -> Chances:
        return {move: self._in_kind(c) for move, c in zip(moves, chances, strict=True) if c}

    def chances_in(self, state: AnyState, mover: int, player: int) -> Chances:
        own, other = self._chances(state)
        if player == mover or not own:
            return own
        if other is None:
            raise InputError(
                f"Player {player} has no choice to make in {name_state(state)}. Player {mover} "
                f"moves there: give player={mover}."
            )
        return other

    def chances_on(self, seen: Hashable, player: int) -> Chances:
        state = self._rules.checked_state(seen)
        if self._name(state) not in self._values and self._rules.is_over(state):
            raise InputError(f"Play never gets to {name_state(state)}, and it has no moves.")
        is_first = state == self._rules.start or not self._passes_turn
        movers = [1] if is_first else [m for m in (1, 2) if (state, m) in self._places]
        if len(movers) != 1:  # either may be to move there, or play never gets there
            movers = [player if self._chances(state)[1] is None else 1]
        return self.chances_in(state, movers[0], player)

    def opening(self, player: int) -> Chances | None:
        options = self._rules.options(start := self._rules.start)
        if not isinstance(options, dict):
            return {}
        return (
            self._chances(start)[player - 1]
            if len(options) > 1 or Both in map(type, options)
            else None
        )

    @functools.cached_property
    def _places(self) -> set[Place]:
        return {place for place, _, _ in self._reached(follower=0)}

    def advice(self, player: int) -> Iterator[Advice]:
        for (state, _), moves, chances in self._reached(player):
            if chances:
                yield Advice(player, state, state, moves, chances)

    def _reached(self, follower: int) -> Iterator[tuple[Place, list[Move], Chances]]:
        """Where play can get if one player follows the policy, with any choice that it has."""
        waiting = deque([(self._rules.start, 1)])
        seen = set(waiting)
        while waiting:
            clock.check_deadline(f"{len(seen):,} states followed")
            state, mover = place = waiting.popleft()
            options = self._rules.options(state)
            options = options if isinstance(options, dict) else {}
            is_at_once, is_mover = Both in map(type, options), follower == mover
            moves = list(dict.fromkeys(half_of(move, is_mover) for move in options))
            has_choice = follower and moves[1:] and (is_at_once or is_mover)
            chances = self.chances_in(state, mover, follower) if has_choice else {}
            yield place, moves, chances
            for move, edges in options.items():
                is_made = not chances or half_of(move, is_mover) in chances
                for after, _, _, again in edges if is_made else ():
                    stays = again or is_at_once or not self._rules.has_rival
                    if (following := (after, mover if stays else 3 - mover)) not in seen:
                        seen.add(following)
                        waiting.append(following)
