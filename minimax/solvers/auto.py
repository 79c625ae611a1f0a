"""Which method solves a game, and why."""

from collections.abc import Callable, Iterator
from typing import NamedTuple, TypeVar

from minimax.errors import InputError, MinimaxError, TooLarge, did_you_mean
from minimax.model.amounts import Number
from minimax.model.game import Game
from minimax.model.policy import Policy
from minimax.model.state import Move, State, size
from minimax.solvers.base import OutOfPatience, PicklableLock, Solver, Unfit
from minimax.solvers.general.cycles import Cycle
from minimax.solvers.general.memo import Memo
from minimax.solvers.general.naive import Naive
from minimax.solvers.general.table import Table
from minimax.solvers.priced.count import Count
from minimax.solvers.priced.expected.solver import Cubic, Knuth
from minimax.solvers.priced.heaps.solver import SMALL, Heaps
from minimax.solvers.priced.reach.solver import Reach

T = TypeVar("T")

FASTEST_FIRST: tuple[type[Solver], ...] = (Count, Reach, Heaps, Knuth, Cubic, Memo)
ON_REQUEST: tuple[type[Solver], ...] = (Table, Naive)
METHODS = {method.name: method for method in FASTEST_FIRST + ON_REQUEST}


def try_each(game: Game, max_states: int) -> Iterator[tuple[str, Solver | MinimaxError]]:
    """Each method that ``auto`` may start with, fastest first: its solver, or its refusal."""
    for method in FASTEST_FIRST:
        try:
            if method is Reach and size(game.start) <= SMALL:
                raise Unfit(f"isn't worth loading for {SMALL} positions or fewer")
            yield method.name, method(game, max_states)
        except (Unfit, TooLarge) as refusal:
            yield method.name, refusal


def as_sentence(name: str, refusal: MinimaxError) -> str:
    text = str(refusal)
    return f"{name}: {text}" if text.endswith(".") else f"{name} {text}."


def solver_for(game: Game, method: str, max_states: int) -> Solver:
    if method == "auto":
        refusals = []
        for name, result in try_each(game, max_states):
            if isinstance(result, Solver):
                return result
            refusals.append(f"  {as_sentence(name, result)}")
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
        raise TooLarge(f"The method {as_sentence(method, refusal)}") from None


class Reserve(NamedTuple):
    method: type[Solver]
    condition: str


def reserve_for(solver: Solver) -> Reserve | None:
    """The method that ``auto`` turns to if this one gives up."""
    if isinstance(solver, Memo):
        return Reserve(Table, "play can come back to a state")
    if isinstance(solver, Reach) and solver.give_way_to_heaps():
        return Reserve(Heaps, "the search takes longer than its table would")
    return None


class Chosen:
    """The policy of a named method. Under ``auto`` it changes method if the first gives up."""

    def __init__(self, game: Game, method: str, max_states: int) -> None:
        self._recipe = game, method, max_states
        self._turns = PicklableLock()
        self._solver: Solver | None = None
        self._reserve: Reserve | None = None
        self._values: dict[State, Number] = {}  # of the start, which is all that a pickle keeps
        self._moves: dict[State, Move] = {}  # so that a change of method changes no move

    @property
    def solver(self) -> Solver:
        if self._solver is None:
            game, method, max_states = self._recipe
            self._solver = solver_for(game, method, max_states)
            self._reserve = reserve_for(self._solver) if method == "auto" else None
        return self._solver

    def value_of(self, state: State) -> Number:
        if state in self._values:
            return self._values[state]
        value = self._ask(lambda solver: solver.value_of(state))
        if state == self._recipe[0].start:
            self._values[state] = value
        return value

    def move(self, state: State) -> Move:
        if state not in self._moves:
            self._moves[state] = self._ask(lambda solver: solver.move(state))
        return self._moves[state]

    def solve_within(self, state: State) -> Policy:
        policy = self._ask(lambda solver: solver.solve_within(state))
        return self if policy is self.solver else policy

    def _ask(self, question: Callable[[Solver], T]) -> T:
        with self._turns.lock:
            try:
                return question(self.solver)
            except (Cycle, OutOfPatience):
                if self._reserve is None:
                    raise
            except KeyboardInterrupt:
                self._solver = None  # its tables may be half written
                raise
            game, _, max_states = self._recipe
            self._solver, self._reserve = self._reserve.method(game, max_states), None
            return self._ask(question)

    def __getstate__(self) -> dict[str, object]:
        """Without the tables: every method breaks ties alike, so they can be filled again."""
        start = self._recipe[0].start
        moves = {start: self._moves[start]} if start in self._moves else {}
        return vars(self) | {"_solver": None, "_reserve": None, "_moves": moves}
