"""Every method, and the order in which they are tried."""

from typing import Literal, TypeAlias

from minimax.errors import InputError, did_you_mean, quoted
from minimax.solvers.auto import Attempt, Schedule
from minimax.solvers.cycles.compiled import CompiledCycles
from minimax.solvers.cycles.solver import Cycles
from minimax.solvers.general.compiled import Compiled
from minimax.solvers.general.memo import Memo
from minimax.solvers.general.naive import Naive
from minimax.solvers.general.table import Table
from minimax.solvers.priced.count import Count
from minimax.solvers.priced.expected.solver import Cubic, Knuth
from minimax.solvers.priced.heaps.solver import Heaps
from minimax.solvers.priced.reach.solver import Reach
from minimax.solvers.sets.solver import Sets

MethodName: TypeAlias = Literal[
    "auto",
    "count",
    "reach",
    "heaps",
    "knuth",
    "cubic",
    "sets",
    "memo",
    "compiled",
    "table",
    "naive",
]


METHODS = {
    method.name: method
    for method in (Count, Reach, Heaps, Knuth, Cubic, Sets, Memo, Compiled, Table, Naive)
}
FOR_ANY_RULES = Attempt(Compiled), Attempt(Memo)
FOR_CYCLES = Attempt(Cycles, is_trial_run=True), Attempt(CompiledCycles), Attempt(Cycles)
ATTEMPTS: dict[str, tuple[Attempt, ...]] = {
    "auto": (
        Attempt(Count),
        Attempt(Reach, is_trial_run=True),
        Attempt(Heaps),
        Attempt(Knuth),
        Attempt(Cubic),
        Attempt(Sets),
        Attempt(Memo, is_trial_run=True),  # a small game is solved sooner than it is compiled
        *FOR_ANY_RULES,
    ),
    **{name: (Attempt(method),) for name, method in METHODS.items()},
    "compiled": FOR_ANY_RULES,  # machine code may meet what only Python can do
}


def schedule_of(method: str) -> Schedule:
    if not isinstance(method, str) or method not in ATTEMPTS:
        raise InputError(f"There is no method {quoted(method)}. {did_you_mean(method, ATTEMPTS)}")
    return Schedule(method, ATTEMPTS[method], on_cycle=() if method == "memo" else FOR_CYCLES)
