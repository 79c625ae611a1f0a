"""A game's linear program, solved in floats by HiGHS."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from typing import Any

from minimax import clock, resources
from minimax.errors import TooLarge
from minimax.solvers.mixed.simplex import Basis, Program
from minimax.tuning import tuning

OPTIONS = {
    "output_flag": False,
    "solver": "simplex",
    "small_matrix_value": 1e-12,
    "primal_feasibility_tolerance": 1e-10,
    "dual_feasibility_tolerance": 1e-10,
}
LARGEST = 10**9  # HiGHS is shown no larger gain. Its result is only a guess, which is then checked
# What HiGHS and then the exact solve take, by measurements on poker, dice and dense matrices.
BYTES_AN_ENTRY, BYTES_A_ROW = 400, 2_000
SURELY_FIT = 50_000  # entries


def guess_by_highs(
    program: Program, gains: Sequence[Any]
) -> tuple[list[float], list[float], Basis] | None:
    """The unknowns, the duals and the basis at which HiGHS stops; None if it has no basis.

    The program's first entries are the game's ``gains``, which are scaled to about 1. That scales
    the free unknowns too, but neither plan.
    """
    import highspy

    _require_room(program)
    highs: Any = highspy.Highs()  # type: ignore[no-untyped-call]
    for option, value in OPTIONS.items():
        highs.setOptionValue(option, value)
    highs.setOptionValue("simplex_iteration_limit", tuning().max_float_pivots)
    highs.passModel(_model(program, len(gains), _typical(gains)))
    _run(highs)
    basis, solution, basic = highs.getBasis(), highs.getSolution(), highspy.HighsBasisStatus.kBasic
    if not (basis.valid and solution.value_valid and solution.dual_valid):
        return None
    columns = {k for k, status in enumerate(basis.col_status) if status == basic}
    tight = {k for k, status in enumerate(basis.row_status) if status != basic}
    return solution.col_value, [-dual for dual in solution.row_dual], Basis(columns, tight)


def _typical(gains: Sequence[Any]) -> Any:
    """The median size. Scaled by the largest, one heavy penalty would drown all the rest."""
    sizes = sorted(abs(gain) for gain in gains[:: 1 + len(gains) // 5_000] if gain)
    return sizes[len(sizes) // 2] if sizes else max(map(abs, gains), default=0) or 1


def _run(highs: Any) -> None:
    """Solve in another thread, since HiGHS would swallow a Ctrl-C that came during a callback."""
    pivots, must_stop = 0, False

    def at_each_pivot(event: Any) -> None:
        nonlocal pivots
        pivots += 1
        if must_stop:
            event.interrupt()

    highs.cbSimplexInterrupt.subscribe(at_each_pivot)
    with ThreadPoolExecutor(1) as pool:
        try:
            solving, is_done = pool.submit(highs.run), False
            while not is_done:
                clock.check_deadline(f"{pivots:,} steps of the linear program")
                is_done = bool(wait([solving], timeout=0.05).done)
            solving.result()
        finally:
            must_stop = True


def _require_room(program: Program) -> None:
    needed = BYTES_AN_ENTRY * len(program.entries) + BYTES_A_ROW * program.height
    if len(program.entries) > SURELY_FIT and needed > resources.spare_memory():
        raise TooLarge(
            f"The game's linear program, of {program.height:,} rows and {len(program.entries):,} "
            "entries, won't fit in memory. Use a smaller game."
        )


def _model(program: Program, scaled: int, unit: Any) -> Any:
    import highspy
    import numpy as np

    height, width, entries = program.height, program.width, program.entries
    most = unit * LARGEST
    gains = (
        x / unit if -most < x < most else LARGEST if x > 0 else -LARGEST for x in entries[:scaled]
    )
    values = np.array([*gains, *entries[scaled:]], float)
    order = np.argsort(columns := np.array(program.columns), kind="stable")
    model = highspy.HighsLp()
    model.num_row_, model.num_col_ = height, width
    model.col_cost_ = np.where(np.arange(width) == program.signed, -1.0, 0.0)
    model.col_lower_ = np.where(np.arange(width) < program.signed, 0, -np.inf)
    model.col_upper_ = np.full(width, np.inf)
    model.row_upper_ = totals = np.where(np.arange(height) == program.bounded, 1.0, 0.0)
    model.row_lower_ = np.where(np.arange(height) < program.bounded, -np.inf, totals)
    model.a_matrix_.start_ = np.searchsorted(columns[order], np.arange(width + 1)).tolist()
    model.a_matrix_.index_ = np.array(program.rows)[order].tolist()
    model.a_matrix_.value_ = values[order].tolist()
    return model
