"""The loop that chooses a method, and falls back to the next when a method can't go on."""

import dataclasses
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import NamedTuple, TypeVar

from minimax import notices
from minimax.errors import InputError, MinimaxError, RuleError, TooLarge
from minimax.model.amounts import Number, agree, show
from minimax.model.outcomes import is_parts
from minimax.model.recurrence import name_state
from minimax.model.rules import Rules
from minimax.model.stack import Cycle
from minimax.model.state import AnyState, Move, Row, State
from minimax.solvers.base import OtherKind, PicklableLock, Settings, Solver, Unfit

T = TypeVar("T")

MOVES_WITHDRAWN = (
    "The key is a symmetry in most states but not in all, and moves given so far may only go "
    "round. The values stand, and the moves given from now on end the game."
)


class Attempt(NamedTuple):
    method: type[Solver]
    is_trial_run: bool = False  # whether it stops as soon as a later method would be quicker


class Schedule(NamedTuple):
    name: str  # what the user asked for: "auto", or the name of the first method
    attempts: tuple[Attempt, ...]
    on_cycle: tuple[Attempt, ...]  # those that take their place if play can come back


class MethodPolicy:
    """The optimal policy, by whichever method of a schedule can find it."""

    def __init__(self, rules: Rules, schedule: Schedule, settings: Settings) -> None:
        rules.require_open_play()
        self._rules, self._schedule, self.settings = rules, schedule, settings
        self._guard = PicklableLock()
        self._attempts = list(schedule.attempts)  # those still to try, the current one first
        self.refusals: list[tuple[str, str]] = []  # methods by name, and why each is not used
        self._has_cycles = False
        self._solver: Solver | None = None
        # A trial run that stopped; a later attempt by the same method resumes its work.
        self._paused: Solver | None = None
        # The values that `solve` has returned, which survive pickling.
        self._values: dict[AnyState, Number] = {}
        self._moves: dict[AnyState, Move] = {}  # so that a change of method changes no move
        # Those of the moves that must lead to an end: all but a player's who is drawing or losing.
        self._binding: dict[AnyState, Move] = {}
        # The values that were given on the strength of the key. If the key has to be dropped, they
        # are confirmed without it before anything else is answered.
        self._by_key: dict[AnyState, Number] = {}
        self._uses_key = self._has_key = settings.uses_key and rules.key_rule is not None

    @cached_property
    def rival(self) -> "MethodPolicy":
        """The rival's policy, which is ``self`` unless endless play favours one of the players."""
        if not self._rules.value_depends_on_player:
            return self
        settings = dataclasses.replace(self.settings, player=3 - self.settings.player)
        rival = MethodPolicy(self._rules, self._schedule, settings)
        rival.rival = self
        return rival

    def value_of(self, state: AnyState) -> Number:
        if (value := self._values.get(state)) is None:
            value = self.ask(lambda solver: solver.value_of(state))
        if self._uses_key:
            self._by_key[state] = value
        return value

    def holds(self, state: AnyState) -> bool:
        if state in self._values or self._has_read_rules:
            return True
        with self._guard.lock:
            return bool(self._solver and self._solver.holds(state))

    def holds_move(self, state: AnyState) -> bool:
        return state in self._moves or self._has_read_rules

    @property
    def _has_read_rules(self) -> bool:
        return bool(
            self._solver and self._solver.reads_rules_once and not self._solver.is_trial_run
        )

    def move(self, state: AnyState) -> Move:
        if state not in self._moves:
            self._moves[state] = move = self.ask(lambda solver: solver.move(state))
            if not self._is_drawn_or_lost(state):
                self._binding[state] = move
        return self._moves[state]

    def _is_drawn_or_lost(self, state: AnyState) -> bool:
        if not (rules := self.solver.rules).is_margin:
            return False
        return not rules.is_better(self.value_of(state), rules.endless_value(self.settings.player))

    def tying_moves(self, state: AnyState) -> Sequence[Move] | None:
        return self.ask(lambda solver: solver.tying_moves(state))

    def shortest_moves(self, state: AnyState) -> Sequence[Move] | None:
        return self.ask(lambda solver: solver.shortest_moves(state))

    def row(self, state: State) -> Row | None:
        return self.ask(lambda solver: solver.row(state))

    def solve(self, state: AnyState) -> Number:
        self._values[state] = self.ask(lambda solver: solver.solve(state))
        return self.value_of(state)

    def ask(self, question: Callable[[Solver], T]) -> T:
        """Put a question to the current solver, falling back to another if that solver fails."""
        with self._guard.lock:
            while True:
                try:
                    if self._by_key and not self._uses_key:
                        self._confirm_without_key()
                    return question(self.solver)
                except Unfit as refusal:
                    self._pass_on(refusal)
                except Cycle as cycle:
                    if not (self._drop_key() or self._turn_to_cycles()):
                        raise RuleError(str(cycle)) from None
                except KeyboardInterrupt:
                    self._solver = self._paused = None  # their tables may be half written
                    raise

    @property
    def solver(self) -> Solver:
        """The first method left that takes the game."""
        while self._solver is None:
            if not self._attempts:
                reasons = dict(self.refusals).values()
                raise TooLarge("\n  ".join([f"No method takes {self._rules.title}.", *reasons]))
            attempt = self._attempts[0]
            try:
                self._solver = self._begin(*attempt)
            except (Unfit, TooLarge) as refusal:
                if attempt.method.name == self._schedule.name and not self._has_cycles:
                    raise _refused_by_name(attempt.method, refusal) from None
                self._pass_on(refusal)
        return self._solver

    def _begin(self, method: type[Solver], is_trial_run: bool) -> Solver:
        paused, asked_for = self._paused, self._schedule.name
        if asked_for == "auto":
            method.can_run(self._rules)
            method.should_run(self._rules)
        solver = paused if type(paused) is method else method(self._rules, self.settings)
        solver.is_trial_run = is_trial_run
        solver.take_over(self._binding)
        if solver is paused or asked_for not in ("auto", method.name):
            _, solver.why_slow = self.refusals[-1]  # why the method before it is not used
        return solver

    def _pass_on(self, refusal: MinimaxError) -> None:
        """Drop the current attempt. Keep its solver if that was a trial run, or else the reason."""
        method, is_trial_run = self._attempts.pop(0)
        if is_trial_run and self._solver:
            self._paused = self._solver
        elif not isinstance(refusal, OtherKind):
            self.refusals.append((method.name, _sentence(method, refusal)))
        self._solver = None

    def _drop_key(self) -> bool:
        """Start again without the key. Return False if no key is in use."""
        if not self._uses_key:
            return False
        self._restart(uses_key=False)
        return True

    def _confirm_without_key(self) -> None:
        def changed() -> list[AnyState]:
            given, value_of = self._by_key.items(), self.solver.value_of
            return [state for state, value in given if not agree(value_of(state), value)]

        if (spoiled := changed()) and self._moves:
            # Moves that were given by key (see progress.py) may spoil a value, which comes first.
            self._moves, self._binding, self._solver = {}, {}, None
            if not (spoiled := changed()):
                notices.warn(MOVES_WITHDRAWN)
        if spoiled:
            state = spoiled[0]
            raise RuleError(
                f"By its key, {name_state(state)} has the value {show(self._by_key[state])}, but "
                f"without the key it has {show(self.solver.value_of(state))}. The key merges "
                "states that differ in their values, or in whether play can go round for ever. "
                "Solve without it."
            )
        self._by_key = {}

    def _turn_to_cycles(self) -> bool:
        """Go on with the methods for cycles. Return False if none applies."""
        if self._has_cycles or not (self._schedule.on_cycle and self._rules.may_have_cycles):
            return False
        name = self._attempts[0].method.name
        self.refusals.append((name, f"{name} can't solve cycles."))
        self._attempts, self._has_cycles = list(self._schedule.on_cycle), True
        # The cycle is real, so it was not the key's fault. These methods test the key themselves.
        self._restart(uses_key=self._has_key and not self._by_key)
        return True

    def _restart(self, uses_key: bool) -> None:
        self.settings = dataclasses.replace(self.settings, uses_key=uses_key)
        self._uses_key, self._solver, self._paused = uses_key, None, None

    def __getstate__(self) -> dict[str, object]:
        """Pickle without the solvers' tables.

        Every method breaks ties alike, so the tables can be filled again with the same result.
        """
        moves = {state: self.move(state) for state in self._values if self._has_move(state)}
        binding = {state: move for state, move in moves.items() if state in self._binding}
        return vars(self) | {"_solver": None, "_paused": None, "_moves": moves, "_binding": binding}

    def _has_move(self, state: AnyState) -> bool:
        is_start = state == self._rules.start and not is_parts(state)
        return is_start and not self._rules.is_over(state)


def _sentence(method: type[Solver], refusal: MinimaxError) -> str:
    text = str(refusal)
    return f"{method.name}: {text}" if text.endswith(".") else f"{method.name} {text}."


def _refused_by_name(method: type[Solver], refusal: MinimaxError) -> MinimaxError:
    if isinstance(refusal, TooLarge):
        return TooLarge(f"The method {_sentence(method, refusal)}")
    return InputError(f"The method {method.name} {refusal}. Try 'auto'.")
