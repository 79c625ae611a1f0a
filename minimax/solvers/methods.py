"""Every method, in the order in which ``auto`` asks them."""

from minimax.solvers.base import Solver
from minimax.solvers.general.compiled import Compiled, MemoFirst
from minimax.solvers.general.naive import Naive
from minimax.solvers.general.table import Table
from minimax.solvers.priced.count import Count
from minimax.solvers.priced.expected.solver import Cubic, Knuth
from minimax.solvers.priced.heaps.solver import Heaps
from minimax.solvers.priced.reach.solver import Reach

FASTEST_FIRST: tuple[type[Solver], ...] = (Count, Reach, Heaps, Knuth, Cubic, MemoFirst)
ON_REQUEST: tuple[type[Solver], ...] = (Compiled, Table, Naive)
METHODS = {method.name: method for method in FASTEST_FIRST + ON_REQUEST}
