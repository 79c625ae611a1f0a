"""The loop that chooses a method, and falls back to the next when a method can't go on."""

import dataclasses
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import NamedTuple, TypeVar

from minimax import notices
from minimax.errors import InputError, MinimaxError, RuleError, TooLarge, did_you_mean, quoted
from minimax.model.amounts import Number, agree, show
from minimax.model.outcomes import is_parts
from minimax.model.recurrence import name_state
from minimax.model.rules import Rules
from minimax.model.stack import Cycle
from minimax.model.state import AnyState, Move, Row, State
from minimax.solvers.base import PicklableLock, Plan, Settings, Solver, Unfit
from minimax.solvers.methods import SCHEDULES

T = TypeVar("T")

MOVES_WITHDRAWN = (
    "The key is a symmetry in most states but not in all, and moves given so far may only go "
    "round. The values stand, and the moves given from now on end the game."
)


class Refusal(NamedTuple):
    method: type[Solver]
    sentence: str
    is_for_rules: bool  # whether the method could not take these rules at any size


class MethodPolicy:
    """The optimal policy, by whichever method of a schedule can find it."""

    def __init__(self, rules: Rules, method: str, settings: Settings) -> None:
        if not isinstance(method, str) or method not in SCHEDULES:
            raise InputError(
                f"There is no method {quoted(method)}. {did_you_mean(method, SCHEDULES)}"
            )
        self._rules, self._method, self._settings = rules, method, settings
        self._guard = PicklableLock()
        self.attempts = list(SCHEDULES[method])  # the methods still to try, the current one first
        self.refusals: list[Refusal] = []
        self._solver: Solver | None = None
        # A brief attempt that stopped; a later attempt by the same method resumes its work.
        self._paused: Solver | None = None
        # The values that `plan` has returned, which survive pickling.
        self._values: dict[AnyState, Number] = {}
        self._moves: dict[AnyState, Move] = {}  # so that a change of method changes no move
        # The states in `_moves` where the player to move gets no more than endless play would give,
        # so the move need not lead to an end.
        self._drawn_or_lost: set[AnyState] = set()
        self._has_cycles = False
        # The values that were given on the strength of the key. If the key has to be dropped, they
        # are confirmed without it before anything else is answered.
        self._by_key: dict[AnyState, Number] = {}
        self._uses_key = settings.uses_key and rules.key_rule is not None

    @cached_property
    def rival(self) -> "MethodPolicy":
        """The rival's policy, which is ``self`` unless endless play favours one of the players."""
        if not self._rules.value_depends_on_player:
            return self
        settings = dataclasses.replace(self._settings, player=3 - self._settings.player)
        rival = MethodPolicy(self._rules, self._method, settings)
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
            self._moves[state] = self.ask(lambda solver: solver.move(state))
            if self._rules.is_margin:
                rules = self.solver.rules
                if not rules.is_better(
                    self.value_of(state), rules.endless_value(self._settings.player)
                ):
                    self._drawn_or_lost.add(state)
        return self._moves[state]

    def tying_moves(self, state: AnyState) -> Sequence[Move] | None:
        return self.ask(lambda solver: solver.tying_moves(state))

    def row(self, state: State) -> Row | None:
        return self.ask(lambda solver: solver.row(state))

    def plan(self, state: AnyState) -> Plan:
        plan = self.ask(lambda solver: solver.plan(state))
        if not plan.is_optimal:
            return plan
        self._values[state] = plan.value
        if self._uses_key:
            self._by_key[state] = plan.value
        return plan._replace(policy=self)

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
            if not self.attempts:
                # A method for cycles is only a fallback and holds fewer states than the others, so
                # its refusal is left out of the message.
                relevant = (
                    r for r in self.refusals if not (r.is_for_rules or r.method.solves_cycles)
                )
                reasons = {refusal.method: refusal.sentence for refusal in relevant}.values()
                raise TooLarge("\n  ".join([f"No method takes {self._rules.title}.", *reasons]))
            (method, is_trial_run), is_for_rules = self.attempts[0], True
            try:
                method.can_run(self._rules)
                is_for_rules = False
                self._solver = self._begin(method, is_trial_run)
            except (Unfit, TooLarge) as refusal:
                if method.name == self._method:
                    raise _refused_by_name(method, refusal) from None
                self._pass_on(refusal, is_for_rules)
        return self._solver

    def _begin(self, method: type[Solver], is_trial_run: bool) -> Solver:
        if self._method == "auto":
            method.should_run(self._rules)
        paused = self._paused
        solver = paused if type(paused) is method else method(self._rules, self._settings)
        solver.check_size()
        solver.is_trial_run = is_trial_run
        solver.take_over(self._moves)
        if self._has_cycles:
            binding = self._moves.keys() - self._drawn_or_lost
            solver.expect_cycles({state: self._moves[state] for state in binding})
        if solver is paused or self._method not in ("auto", method.name):
            solver.why_slow = self.refusals[-1].sentence  # why the method before it is not used
        return solver

    def _pass_on(self, refusal: MinimaxError, is_for_rules: bool = False) -> None:
        """Drop the current attempt. Keep its solver if it was brief, or else record the refusal."""
        method, is_trial_run = self.attempts.pop(0)
        if not (is_trial_run and self._solver):
            self.refusals.append(Refusal(method, _sentence(method, refusal), is_for_rules))
        self._paused, self._solver = self._solver if is_trial_run else self._paused, None

    def _drop_key(self) -> bool:
        """Start again without the key. Return False if no key is in use."""
        if not self._uses_key:
            return False
        self._settings = dataclasses.replace(self._settings, uses_key=False)
        self._uses_key, self._solver, self._paused = False, None, None
        return True

    def _confirm_without_key(self) -> None:
        def changed() -> list[AnyState]:
            given, value_of = self._by_key.items(), self.solver.value_of
            return [state for state, value in given if not agree(value_of(state), value)]

        if (spoiled := changed()) and self._moves:
            # Moves that were given by key (see progress.py) may spoil a value, which comes first.
            self._moves, self._drawn_or_lost, self._solver = {}, set(), None
            if not (spoiled := changed()):
                notices.warn(MOVES_WITHDRAWN)
        for state in spoiled:
            raise RuleError(
                f"By its key, {name_state(state)} has the value {show(self._by_key[state])}, but "
                f"without the key it has {show(self.solver.value_of(state))}. The key merges "
                "states that differ in whether play can go round for ever. Solve without it."
            )
        self._by_key = {}

    def _turn_to_cycles(self) -> bool:
        """Skip to the methods that solve cycles. Return False if none applies."""
        later = [attempt for attempt in self.attempts[1:] if attempt.method.solves_cycles]
        if not later or not self._rules.may_have_cycles:
            return False
        self.refusals.append(
            Refusal(type(self.solver), f"{self.solver.name} can't solve cycles.", is_for_rules=True)
        )
        self.attempts, self._solver, self._paused, self._has_cycles = later, None, None, True
        return True

    def __getstate__(self) -> dict[str, object]:
        """Pickle without the solvers' tables.

        Every method breaks ties alike, so the tables can be filled again with the same result.
        """
        moves = {state: self.move(state) for state in self._values if self._has_move(state)}
        return vars(self) | {"_solver": None, "_paused": None, "_moves": moves}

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
