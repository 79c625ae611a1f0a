"""Breaking ties towards the shortest play."""

import copy
import functools
import math
from collections.abc import Iterator, Sequence
from typing import Any, TypeAlias

from minimax.model.amounts import Number, is_infinite
from minimax.model.forms.of_moves import MovesForm
from minimax.model.policy import Policy, holds, played_by, tying_moves
from minimax.model.rules import Rules
from minimax.model.state import AnyState, Branch, Choice, Move
from minimax.model.terms import Terms
from minimax.model.ties import best_choices
from minimax.solvers.auto import MethodPolicy
from minimax.solvers.base import Settings
from minimax.solvers.methods import schedule_of

# A state and the player whose policy holds in it. The empty tuple follows a move with no parts.
Turn: TypeAlias = tuple[AnyState, ...]


class Shortest:
    """Of the optimal moves, the one whose longest play is shortest; or longest, for a loser.

    The lengths are the values of a second game, in which only optimal moves exist and each costs 1.
    A method that holds the whole graph finds them from that instead.
    """

    def __init__(self, rules: Rules, optimal: Policy, settings: Settings) -> None:
        self._rules, self._optimal = rules.with_exactness(settings.exact), optimal
        self.tying_moves = functools.partial(tying_moves, optimal)
        lengths = Rules(MovesForm((rules.start, 1), self._moves_that_count), Terms(cost=1))
        # Under a time limit no cut-off may leave work for later, when the limit no longer holds.
        method = "auto" if settings.seconds == math.inf else "table"
        self._lengths = MethodPolicy(lengths, schedule_of(method), Settings(settings.max_states))
        self._player = 1
        if self._rules.value_depends_on_player:
            self.rival = copy.copy(self)
            vars(self.rival).update(_player=2, rival=self)

    def solve(self, state: AnyState) -> None:
        """Find the lengths of all optimal play from a state."""
        if self._by_method(state) is None:
            self._lengths.value_of((state, self._player))

    def holds(self, state: AnyState) -> bool:
        return holds(played_by(self._optimal, self._player), state)

    def value_of(self, state: AnyState) -> Number:
        return self._value_at((state, self._player))

    def move(self, state: AnyState) -> Move:
        if (moves := self._by_method(state)) is None:
            moves = self._by_lengths((state, self._player))
        if not moves:  # play may loop, and only the method knows which moves progress
            return played_by(self._optimal, self._player).move(state)
        return self._rules.form.preferred(state, moves)

    def _by_method(self, state: AnyState) -> Sequence[Move] | None:
        optimal = played_by(self._optimal, self._player)
        return optimal.shortest_moves(state) if isinstance(optimal, MethodPolicy) else None

    def _by_lengths(self, turn: Turn) -> list[Move]:
        lengths = {
            choice.move: max(map(self._lengths.value_of, self._following(turn, choice)))
            for choice in self._best_choices(turn)
        }
        wanted = max(lengths.values()) if self._is_losing(turn) else min(lengths.values())
        return [] if is_infinite(wanted) else [move for move in lengths if lengths[move] == wanted]

    def _value_at(self, turn: Turn) -> Number:
        return played_by(self._optimal, turn[1]).value_of(turn[0])

    def _moves_that_count(self, turn: Turn) -> Iterator[tuple[Move, Any]]:
        """The moves of the game of lengths: the optimal moves, with the turns that follow them."""
        if not turn or self._rules.is_over(turn[0]):
            return
        options = [self._following(turn, choice) for choice in self._best_choices(turn)]
        if self._is_losing(turn):  # a loser drags play out, as an adversary would
            options = [[following for option in options for following in option]]
        for number, option in enumerate(options):
            yield number, dict(enumerate(option))

    def _best_choices(self, turn: Turn) -> Iterator[Choice]:
        def value_after(branch: Branch) -> Number:
            return self._value_at(self._after(turn, branch))

        if self._rules.form.has_tests and (ties := tying_moves(self._optimal, turn[0])):
            # Using the method's own ties is far quicker than computing every test's worth.
            return self._rules.choices(turn[0], ties)
        if isinstance(value := self._value_at(turn), float):
            value = self._rules.value(turn[0], value_after)  # rounded as the moves' worths will be
        return best_choices(self._rules, turn[0], value, value_after)

    def _following(self, turn: Turn, choice: Choice) -> list[Turn]:
        onward = (b for b in choice.branches if not self._rules.is_retry(turn[0], b.after))
        return [self._after(turn, branch) for branch in onward] or [()]

    def _after(self, turn: Turn, branch: Branch) -> Turn:
        has_sides = self._rules.value_depends_on_player
        return branch.after, self._rules.next_player(turn[1], branch) if has_sides else 1

    def _is_losing(self, turn: Turn) -> bool:
        rules, value = self._rules, self._value_at(turn)
        if rules.counts_grundy:
            return value == 0
        return rules.has_rival and rules.is_better(rules.endless_value(turn[1]), value)
