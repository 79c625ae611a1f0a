"""The simplex method in fractions, from any basis. It goes on where floats have stopped short."""

from collections import defaultdict
from collections.abc import Mapping
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple, TypeAlias

from minimax import clock
from minimax.solvers.linear import Rational, solve_exactly

Vector: TypeAlias = Mapping[int, Rational]  # without its zeros


class Program(NamedTuple):
    """A sparse matrix of ``height`` rows and ``width`` columns, and how to read it.

    The first ``signed`` unknowns can't be negative, and the next one is maximised. The first
    ``bounded`` rows add up to at most 0, the next one to 1, and the others to 0.
    """

    rows: list[int]
    columns: list[int]
    entries: list[Any]
    signed: int
    width: int
    bounded: int
    height: int

    @property
    def objective(self) -> Vector:
        return {self.signed: 1}


class Basis(NamedTuple):
    columns: set[int]  # the unknowns that may be other than 0
    tight: set[int]  # as many rows, which have no slack


class Simplex:
    """A *variable* is an unknown, or from ``width`` on, the slack of a row.

    Each step takes the variable that is furthest off. After a step that gains nothing it takes the
    lowest one instead (Bland's rule), so that no basis comes twice.
    """

    def __init__(self, program: Program, basis: Basis) -> None:
        self._program, self._width = program, program.width
        self._columns, self._tight = set(basis.columns), set(basis.tight)

    # ---- What a basis gives

    @cached_property
    def _by_column(self) -> list[dict[int, int]]:
        program = self._program
        columns: list[dict[int, int]] = [{} for _ in range(self._width)]
        for row, column, entry in zip(program.rows, program.columns, program.entries, strict=True):
            columns[column][row] = entry
        return columns

    def _column(self, variable: int) -> Vector:
        return self._by_column[variable] if variable < self._width else {variable - self._width: 1}

    def values(self, totals: Vector | None = None) -> Vector:
        """The unknowns at which the tight rows have the given totals; by default, their own."""
        totals = totals or {self._program.bounded: 1}
        rows: dict[int, dict[int, int]] = {row: {} for row in self._tight}
        for column in self._columns:
            for row, entry in self._by_column[column].items():
                if row in rows:
                    rows[row][column] = entry
        return solve_exactly((factors, totals.get(row, 0)) for row, factors in rows.items())

    def _with_slacks(self, totals: Vector) -> Vector:
        values = self.values(totals)
        slacks = defaultdict[int, Rational](int, totals)
        for column, value in values.items():
            for row, entry in self._by_column[column].items():
                slacks[row] -= entry * value
        return {**values, **{self._width + row: slack for row, slack in slacks.items() if slack}}

    def duals(self, gains: Vector) -> Vector:
        """By row: the prices at which each variable of the basis costs just what it gains."""
        slack_gains = ((variable - self._width, gain) for variable, gain in gains.items())
        known = {row: gain for row, gain in slack_gains if row >= 0 and row not in self._tight}

        def equation(column: int) -> tuple[Vector, Rational]:
            entries = self._by_column[column]
            paid = sum(entries.get(row, 0) * price for row, price in known.items())
            tight = {row: entry for row, entry in entries.items() if row in self._tight}
            return tight, gains.get(column, 0) - paid

        return known | solve_exactly(map(equation, self._columns))

    def _net_gains(self, gains: Vector) -> dict[int, Rational]:
        """What each variable that could enter the basis gains for a unit, less what it costs."""
        duals, found = self.duals(gains), {}
        slacks = (self._width + row for row in self._tight if row < self._program.bounded)
        for variable in (*(k for k in range(self._width) if k not in self._columns), *slacks):
            cost = sum(e * duals[row] for row, e in self._column(variable).items() if row in duals)
            if net := gains.get(variable, 0) - cost:
                found[variable] = net
        return found

    def _is_free(self, variable: int) -> bool:
        return self._program.signed <= variable < self._width

    def _is_fixed(self, variable: int) -> bool:
        return variable >= self._width + self._program.bounded

    def _improving(self, gains: Vector) -> dict[int, Rational]:
        return {k: net for k, net in self._net_gains(gains).items() if net > 0 or self._is_free(k)}

    # ---- Steps

    def optimise(self) -> None:
        """First reach a feasible basis, for an objective bent so that this basis looks the best."""
        objective = self._program.objective
        bent = defaultdict[int, Rational](int, objective)
        for variable, net in self._improving(objective).items():
            bent[variable] -= net
        for step, gains in (self._dual_step, bent), (self._primal_step, objective):
            has_gained: bool | None = True
            while has_gained is not None:
                clock.check_deadline("going on in fractions from where floats stopped")
                has_gained = step(gains, has_gained)

    def _dual_step(self, gains: Vector, is_greedy: bool) -> bool | None:
        """Take a variable that breaks its bound out of the basis. None if there is none."""
        values = self._with_slacks({self._program.bounded: 1})
        off = {
            k: v for k, v in values.items() if self._is_fixed(k) or (v < 0 and not self._is_free(k))
        }
        if not off:
            return None
        leaving, net_gains = _pick(off, is_greedy), self._net_gains(gains)
        # How fast the leaving variable changes as each other one enters.
        rates = self._net_gains({leaving: 1})
        helping = (k for k, rate in rates.items() if rate * off[leaving] < 0 or self._is_free(k))
        loss, entering = min((abs(Fraction(net_gains.get(k, 0), rates[k])), k) for k in helping)
        self._exchange(entering, leaving)
        return loss > 0

    def _primal_step(self, gains: Vector, is_greedy: bool) -> bool | None:
        """Bring a variable that gains into the basis. None if there is none."""
        if not (improving := self._improving(gains)):
            return None
        entering = _pick(improving, is_greedy)
        values = self._with_slacks({self._program.bounded: 1})
        rates = self._with_slacks(self._column(entering))  # how fast each falls as that one rises
        blocking = (
            k
            for k, rate in rates.items()
            if self._is_fixed(k) or (rate * improving[entering] > 0 and not self._is_free(k))
        )
        length, leaving = min((abs(Fraction(values.get(k, 0), rates[k])), k) for k in blocking)
        self._exchange(entering, leaving)
        return length > 0

    def _exchange(self, entering: int, leaving: int) -> None:
        for variable in entering, leaving:
            if variable < self._width:
                self._columns ^= {variable}
            else:
                self._tight ^= {variable - self._width}


def _pick(candidates: Vector, is_greedy: bool) -> int:
    return (
        max(candidates, key=lambda k: abs(Fraction(candidates[k])))
        if is_greedy
        else min(candidates)
    )
