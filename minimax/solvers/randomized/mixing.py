"""The linear program that mixes known strategies to minimise the costliest secret's mean cost."""

from collections.abc import Callable

import highspy
import numpy as np

from minimax.jit.kernels import Vector
from minimax.solvers.randomized.responses import Response

OPTIONS: dict[str, bool | int | float | str] = {
    "output_flag": False,
    "presolve": "off",
    "simplex_strategy": 4,  # primal, whose basis stays feasible when a column is added
    "simplex_scale_strategy": 0,
    "simplex_iteration_limit": 200,  # pause this often to report progress and check the time
    "primal_feasibility_tolerance": 1e-9,
    "dual_feasibility_tolerance": 1e-9,
}
LARGEST_ENTRY = 1e9
# Columns per secret: how many trigger a pruning, and how many the pruning keeps.
MOST_COLUMNS, COLUMNS_KEPT = 2.0, 1.5


class Mixer:
    """The linear program, solved by HiGHS.

    It has a row for each secret, and a row that makes the chances add up to 1. Its first column is
    the game's value, and each other column is a strategy.
    """

    def __init__(self, secrets: int, scale: float, report: Callable[[], None]) -> None:
        self._secrets, self._scale, self._report = secrets, scale, report
        # The strategies, keyed by their costs, in the order of the columns.
        self._responses: dict[bytes, Response] = {}
        self._highs = highs = highspy.Highs()  # type: ignore[no-untyped-call]
        for option, value in OPTIONS.items():
            highs.setOptionValue(option, value)
        no_entries = np.zeros(0, np.int32)
        lower, upper = np.append(np.full(secrets, -np.inf), 1), np.append(np.zeros(secrets), 1)
        highs.addRows(secrets + 1, lower, upper, 0, no_entries, no_entries, np.zeros(0))
        every_secret = np.arange(secrets, dtype=np.int32)
        highs.addCol(1, -np.inf, np.inf, secrets, every_secret, -np.ones(secrets))  # the value

    def add(self, response: Response) -> bool:
        """Add a strategy. False if one with these costs is known, or they are too big for HiGHS."""
        costs, key = response.costs / self._scale, response.costs.tobytes()
        if key in self._responses or abs(costs).max() > LARGEST_ENTRY:
            return False
        self._responses[key] = response
        # The chances add up to 1, so the commonest cost can be subtracted from the column and
        # charged in the objective instead. That leaves fewer nonzero entries.
        values, counts = np.unique(costs, return_counts=True)
        commonest = values[counts.argmax()]
        column = np.append(costs - commonest, 1)
        rows = np.flatnonzero(column).astype(np.int32)
        self._highs.addCol(commonest, 0, np.inf, len(rows), rows, column[rows])
        return True

    def solve(self) -> tuple[list[tuple[float, Response]], Vector] | None:
        """The best mixture and the hider's distribution (the duals), or None if HiGHS fails."""
        if not self._run():
            self._highs.clearSolver()
            if not self._run():
                return None
        solution = self._highs.getSolution()
        chances = normalised(np.array(solution.col_value[1:])).tolist()
        mixture = [pair for pair in zip(chances, self._responses.values(), strict=True) if pair[0]]
        self._forget_worst(np.array(solution.col_dual[1:]))
        return mixture, normalised(-np.array(solution.row_dual[:-1]))

    def _run(self) -> bool:
        for _ in range(self._secrets + 10):
            self._highs.run()
            if self._highs.getModelStatus() != highspy.HighsModelStatus.kIterationLimit:
                break
            self._report()
        return self._highs.getModelStatus() == highspy.HighsModelStatus.kOptimal

    def _forget_worst(self, reduced_costs: Vector) -> None:
        """If there are too many strategies, drop the unused ones with the highest reduced costs."""
        if len(reduced_costs) > MOST_COLUMNS * self._secrets + 20:
            worst = np.sort(np.argsort(reduced_costs)[int(COLUMNS_KEPT * self._secrets) + 10 :])
            worst = worst[reduced_costs[worst] > 1e-9]
            self._highs.deleteCols(len(worst), (worst + 1).astype(np.int32))
            keys = list(self._responses)
            for index in worst:
                del self._responses[keys[index]]


def normalised(weights: Vector) -> Vector:
    weights = np.maximum(weights, 0)
    return weights / weights.sum()
