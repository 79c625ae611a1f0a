"""Making sure that a strategy doesn't go round a cycle that the solve never looked at.

A depth-first method proves a state's value by its first best move, and those moves form no cycle.
Two other kinds of move keep the value too, but perhaps only by coming back: a tie nearer the
middle, which a cut-off left unexplored, and the move of a state that a key merged with another.
So play from such a move is followed to its end. docs/theory.md has the argument.
"""

from collections.abc import Callable, Hashable, Iterator, Mapping
from typing import Any

from minimax import clock
from minimax.model.amounts import Number, agree
from minimax.model.policy import Place
from minimax.model.rules import Rules
from minimax.model.stack import Stack
from minimax.model.state import AnyState, Branch, Choice, Move
from minimax.solvers.general.keys import have_like_moves
from minimax.tuning import tuning


class _GoesRound(Exception):
    pass


class Progress:
    """A topological order of places, in which every move that was admitted leads downwards.

    So does the ``planned`` move of each place below them, which shows that play can be ended.
    """

    def __init__(
        self,
        rules: Rules,
        planned: Callable[[AnyState], Choice],
        value_of: Callable[[AnyState], Number],
        uses_key: bool,
    ) -> None:
        self._rules, self._planned, self._value_of = rules, planned, value_of
        self._admitted: dict[AnyState, Move] = {}
        self._below: dict[Hashable, set[Hashable]] = {}
        self._ranks: dict[Any, int] = {}
        self._unfinished: set[Hashable] = set()  # being followed, or known to lead to a cycle
        self._steps, self._is_by_key = 0, False
        self._tuning = tuning()
        self._keys: set[Hashable] | None = set() if uses_key else None  # while they may be needed
        self._to_add: list[tuple[AnyState, Move]] = []

    def take_over(self, moves: Mapping[AnyState, Move]) -> None:
        """Count in the moves that another method has given with the same key."""
        self._to_add += moves.items()

    def is_needless(self, state: AnyState, move: Move) -> bool:
        """Whether the move makes progress by itself, or endless play would be as good."""
        rules = self._rules
        if rules.has_rival:
            value = self._value_of(state)
            if not any(rules.is_better(value, rules.endless_value(player)) for player in (1, 2)):
                return True
        return not any(self._without_progress((state, 1), rules.allowed_choice(state, move)))

    def admits(self, state: AnyState, move: Move) -> bool:
        """Add a move to the order, unless play from it may go round."""
        self._to_add.append((state, move))
        try:
            while self._to_add:
                self._add_move(*self._to_add[-1])
        except _GoesRound:
            self._to_add.clear()
            return False
        except BaseException:
            self._unfinished.clear()
            raise
        return True

    def _add_move(self, state: AnyState, move: Move) -> None:
        """Follow play from the last move to be added; or else start again, by key."""
        if not self.is_needless(state, move):
            root, choice = (state, 1), self._rules.allowed_choice(state, move)
            stack = Stack(root, lambda place: self._add(place, choice if place is root else None))
            while not stack.run(16):
                clock.check_deadline(f"{len(self._ranks):,} states of the strategy followed")
                if self._turns_to_keys():
                    return
            self._admitted[state] = move
        self._to_add.pop()

    def _add(self, place: Place, choice: Choice | None) -> Iterator[Place]:
        top, ranks, below = self._name(place), self._ranks, set()
        self._unfinished.add(top)
        if self._keys is not None:
            self._keys.add(self._key(place))
        for following in self._without_progress(place, choice):
            self._steps += 1
            below.add(name := self._name(following))
            if name in self._unfinished:
                raise _GoesRound
            if name not in ranks:
                yield following
        self._unfinished.remove(top)
        self._below.setdefault(top, set()).update(below)
        ranks.setdefault(top, 1 + max(map(ranks.__getitem__, below), default=0))
        lowered = [top]
        while lowered:
            upper = lowered.pop()
            for name in self._below[upper]:
                if ranks[name] >= ranks[upper]:
                    if name == top:
                        raise _GoesRound
                    ranks[name] = ranks[upper] - 1
                    lowered.append(name)

    def _without_progress(self, place: Place, given: Choice | None) -> Iterator[Place]:
        """The places that play may reach in one step that could lie on a cycle."""
        (state, player), rules = place, self._rules
        if not given and rules.is_over(state):
            return
        value = self._value_of(state)
        for choice in [given or self._planned(state)] if player == 1 else rules.choices(state):
            onward = [b for b in choice.branches if not rules.is_retry(state, b.after)]
            # An answer of positive probability occurs sooner or later, so one way out is enough.
            for branch in onward[:1] if rules.is_mean else onward:
                if not self._is_progress(state, value, branch):
                    yield branch.after, rules.next_player(player, branch)

    def _is_progress(self, state: AnyState, value: Number, branch: Branch) -> bool:
        rules = self._rules
        if rules.form.shrinks(state, branch.after):
            return True
        if rules.has_rival and branch.cost:
            return True  # two players may not score on a cycle
        if rules.is_mean and not rules.has_rival:
            return False
        if rules.has_adversary and value in (rules.value_range or ()):
            return False  # every step keeps a sure win, so no value need be looked up
        # Whoever takes a step that changes the value gives up what the strategy never gives back.
        return not agree(rules.total(branch, self._value_of(branch.after)), value)

    # ---- Following one state for each key

    def _name(self, place: Place) -> Hashable:
        return self._key(place) if self._is_by_key else place

    def _key(self, place: Place) -> Hashable:
        return self._rules.key(place[0]), place[1]

    def _turns_to_keys(self) -> bool:
        """Under a symmetry, a state has the image of every move of another state with its key."""
        if not self._keys or self._steps <= self._tuning.by_key_after_steps:
            return False
        if len(self._ranks) <= self._tuning.by_key_after_states * len(self._keys):
            return False
        self._is_by_key, self._keys = (
            have_like_moves(self._rules, (state for state, _ in self._ranks)),
            None,
        )
        if self._is_by_key:
            self._below, self._ranks, self._unfinished = {}, {}, set()
            self._to_add += self._admitted.items()
        return self._is_by_key
