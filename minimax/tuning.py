"""The thresholds and limits that decide how a game is solved and shown, but never its value.

They suit large games. A test passes other values with `tuned`, so that a small game takes the
path of a large one, or meets a limit at once.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, NamedTuple

from minimax.notices import setting


class Tuning(NamedTuple):
    # ---- Limits on input and on work

    max_items: int = 10_000_000  # read from an iterable, which may never end
    max_snapshot_bytes: int = 20_000_000  # of what the rules read; any more is not watched
    max_play_length: int = 200_000  # moves in the play that finds one secret
    max_surveyed_moves: int = 50_000  # tried in one exploration by `check`
    max_compared_states: int = 60  # in which `check` compares the methods
    max_proof_answers: int = 5_000_000  # that the checker of a proof would have to look at

    # ---- Time

    # Seconds between two measurements of memory, which can't fill much faster than 2 GB a second.
    memory_interval: float = 0.01
    grace: float = 1.5  # seconds by which a time limit may be overrun without a warning
    first_turn: int = 2_000  # steps of the fallback, which is all that a small game needs
    forecast_after: float = 1.0  # seconds of solving before the rest of the work is forecast
    forecast_seconds: float = 0.6  # spent on that forecast

    # ---- Up to these sizes, plain Python finishes before numba has loaded

    small_for_heaps: int = 300  # positions
    small_for_cubic: int = 150  # positions
    small_for_knuth: int = 300  # positions
    small_for_cycles: int = 300_000  # answers, in a game without dice
    small_for_sweeps: int = 130_000  # answers, in a game with dice and floats
    small_for_sets: int = 20_000  # secrets times tests

    # ---- memo

    max_held_moves: int = 200_000  # in the long lists of all the states that wait on the stack
    # Play is followed by key, and no longer state by state, once it has taken this many steps and
    # met this many states for each key, provided that the key was a symmetry in all of them.
    by_key_after_steps: int = 50_000
    by_key_after_states: float = 2.5

    # ---- compiled

    many_moves: int = 24  # a split with more moves than this at the start counts as having many
    optimize_from: int = 800  # positions, from which faster code repays its longer compile time
    stack_bytes: int = 96 << 10  # a thread has at least this much stack on every platform
    first_slots: int = 1 << 15  # of the hash table, which grows
    first_depth: int = 1 << 12  # of the path of open states, which grows
    # Bytes for a square table, which has a cell for each interval: those that it may take without
    # a look at the free memory, and the most that it may ever take.
    small_square_bytes: int = 64 << 20
    max_square_bytes: int = 2 << 30
    fill_from: int = 300  # positions, from which the square table may be filled bottom-up
    fill_trial: int = 48  # the fewest positions of the shorter game that tells whether to do so
    tile_sides: tuple[int, int] = 256, 32  # in that fill, if states have few moves and if many

    # ---- reach

    tiny_interval: int = 40  # up to this many positions, one small table solves an interval
    steps_between_reports: int = 200_000  # of the search
    max_reply_rows: int = 1 << 27  # in the memo, which then takes 2 GB
    # The table of short intervals grows once the search has taken about as long as filling it
    # will. Each pair is a longest interval for the table, and the search steps per position after
    # which that table is built.
    short_table_after: tuple[tuple[int, int], ...] = (32, 4), (128, 24), (256, 60)

    # ---- Games from tests

    # Units of work between two checks of the clock, in machine code and in plain Python.
    compiled_slice: int = 5_000_000
    plain_slice: int = 20_000
    # Work in plain Python before the kernel is loaded from its cache, and before it is compiled.
    # They take about a second and ten seconds.
    work_before_loading: int = 3_000_000
    work_before_compiling: int = 40_000_000
    wide_from: int = 64  # tests, from which machine code scans many of them at once

    # ---- Cycles

    listed_before_compiling: int = 45_000  # answers, which take a third as long as compiling would
    min_block: int = 500  # nodes; each block has a fixed cost, so small components are joined
    floats_first_from: int = 20  # nodes; in a smaller block, a first solve in floats saves no time
    max_factored: int = 4_000  # nodes of one component, past which elimination may fill the memory
    max_rounds_together: int = 15  # of policy iteration in which both players change their moves
    rounds_between_spreads: int = 20  # of policy iteration, before gains are spread along paths

    # ---- Mixed play

    max_mixed_moves: int = (
        50_000_000  # states and moves that are listed, unless max_states is given
    )
    small_matrix: int = 400  # entries, up to which a matrix is solved without HiGHS
    max_float_pivots: int = 2**31 - 1  # after which fractions take over from HiGHS

    # ---- Views and formats

    max_listed_states: int = 5_000_000  # in `states` and a table, unless the method holds them
    named_in_python: int = 40_000  # best moves, past which machine code finds their names
    max_followed: int = 20_000  # states below a tree's cut, in the search for its marked path
    profile_pixels: int = 1_000  # across a profile
    max_profile_answers: int = 500_000  # that are wider than a pixel
    max_outlined: int = 200_000  # states, in the numbered steps and in the explorer's page
    explorer_states: int = 25_000  # in the page of a search, or of a game that is past that limit
    max_printed_steps: int = 5_000  # that the explorer's page holds for printing
    max_detour_cells: int = 2_000_000  # of a table of answers, that it holds for leaving the plan
    max_efg_nodes: int = 200_000  # in a file for Gambit


_current = ContextVar("tuning", default=Tuning())  # noqa: B039, since a named tuple is immutable


def tuning() -> Tuning:
    """The values in force. Read them outside hot loops, and not in a pool's worker threads."""
    return _current.get()


@contextmanager
def tuned(**changes: Any) -> Iterator[None]:
    """Use other values for some fields, in this thread and until the block ends."""
    yield from setting(_current, tuning()._replace(**changes))
