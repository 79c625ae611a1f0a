"""Which method solves a game, and why."""

from collections.abc import Callable
from typing import TypeVar

from minimax.errors import InputError, MinimaxError, TooLarge, did_you_mean
from minimax.model.amounts import Number
from minimax.model.game import Game
from minimax.model.state import Move, Row, State, size
from minimax.solvers.base import GivingUp, PicklableLock, Plan, Solver, Unfit
from minimax.solvers.methods import FASTEST_FIRST, METHODS

T = TypeVar("T")


def first_willing(game: Game, max_states: int | None) -> tuple[Solver | None, list[str]]:
    """The fastest method that can and should run, and a line on why each before it doesn't."""
    refusals: list[str] = []
    for method in FASTEST_FIRST:
        try:
            method.can_run(game)
            method.should_run(game)
            return method(game, max_states, may_give_up=True), refusals
        except (Unfit, TooLarge) as refusal:
            refusals.append(f"  {sentence(method.name, refusal)}")
    return None, refusals


def sentence(name: str, refusal: MinimaxError) -> str:
    text = str(refusal)
    return f"{name}: {text}" if text.endswith(".") else f"{name} {text}."


def solver_for(game: Game, method: str, max_states: int | None) -> Solver:
    if method == "auto":
        solver, refusals = first_willing(game, max_states)
        if solver:
            return solver
        heading = f"No method takes this game of {size(game.start):,} positions."
        raise TooLarge("\n".join([heading, *refusals]))
    if method not in METHODS:
        raise InputError(
            f"There is no method {method!r}. {did_you_mean(method, ['auto', *METHODS])}"
        )
    try:
        return METHODS[method](game, max_states)
    except Unfit as refusal:
        raise InputError(f"The method {method} {refusal}. Try 'auto'.") from None
    except TooLarge as refusal:
        raise TooLarge(f"The method {sentence(method, refusal)}") from None


class MethodPolicy:
    """The policy of a named method. Under ``auto`` it changes method if the first gives up."""

    def __init__(self, game: Game, method: str, max_states: int | None) -> None:
        self._recipe = game, method, max_states
        self._guard = PicklableLock()
        self._solver: Solver | None = None
        self._values: dict[State, Number] = {}  # of the states planned from, which a pickle keeps
        self._moves: dict[State, Move] = {}  # so that a change of method changes no move

    @property
    def solver(self) -> Solver:
        if self._solver is None:
            self._solver = solver_for(*self._recipe)
        return self._solver

    def value_of(self, state: State) -> Number:
        known = self._values.get(state)
        return self._ask(lambda solver: solver.value_of(state)) if known is None else known

    def move(self, state: State) -> Move:
        if state not in self._moves:
            self._moves[state] = self._ask(lambda solver: solver.move(state))
        return self._moves[state]

    def row(self, state: State) -> Row | None:
        return self._ask(lambda solver: solver.row(state))

    def plan(self, state: State) -> Plan:
        plan = self._ask(lambda solver: solver.plan(state))
        if not plan.is_optimal:
            return plan
        self._values[state] = plan.value
        if not self.solver.referee.is_over(state):
            self.move(state)
        return plan._replace(policy=self)

    def _ask(self, question: Callable[[Solver], T]) -> T:
        with self._guard.lock:
            while True:
                try:
                    return question(self.solver)
                except GivingUp as signal:
                    if not self._hand_over(signal):
                        raise
                except KeyboardInterrupt:
                    self._solver = None  # its tables may be half written
                    raise

    def _hand_over(self, signal: GivingUp) -> bool:
        solver = self.solver
        reserve = next((r for r in solver.reserves() if isinstance(signal, r.signal)), None)
        if not (reserve and solver.may_give_up):
            return False
        try:
            self._solver = reserve.method(solver.game, solver.max_states, may_give_up=True)
        except Unfit as refusal:
            if not solver.hear_refusal(sentence(reserve.method.name, refusal)):
                raise
        return True

    def __getstate__(self) -> dict[str, object]:
        """Without the tables: every method breaks ties alike, so they can be filled again."""
        moves = {state: self._moves[state] for state in self._values if state in self._moves}
        return vars(self) | {"_solver": None, "_moves": moves}
