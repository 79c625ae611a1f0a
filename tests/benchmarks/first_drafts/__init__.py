"""Well-known games as first drafts, each beside the cached recurrence for the same states.

They are written as a teacher or a contest programmer would write them. Don't tune them for the
solver: the benchmark is there to show what happens to rules that nobody has tuned.
"""

import math
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import minimax
from tests.benchmarks.first_drafts import dice, margins, parts, searches, tables, win_or_lose

STACK_BYTES = 1 << 30


class Draft(NamedTuple):
    game: Callable
    recurrence: Callable
    size: tuple  # the arguments with which the recurrence takes a few seconds
    tiny_size: tuple
    exact: bool = True

    def solve(self, size, method):
        return minimax.solve(self.game(*size), method, exact=self.exact)

    def recurse(self, size):
        """The recurrence's value, on a thread with room for deep recursion."""
        depth, stack = sys.getrecursionlimit(), threading.stack_size(STACK_BYTES)
        sys.setrecursionlimit(10**7)
        try:
            with ThreadPoolExecutor(1) as thread:
                return thread.submit(self.recurrence, *size).result()
        finally:
            sys.setrecursionlimit(depth)
            threading.stack_size(stack)

    def agrees(self, value, expected):
        return value == expected if self.exact else math.isclose(value, expected, rel_tol=1e-9)


DRAFTS = {
    draft.game.__name__: draft
    for draft in (
        Draft(win_or_lose.fibonacci_nim, win_or_lose.fibonacci_nim_recurrence, (12_000,), (21,)),
        Draft(win_or_lose.wythoff, win_or_lose.wythoff_recurrence, (200, 270), (6, 10)),
        Draft(win_or_lose.chomp, win_or_lose.chomp_recurrence, (9, 10), (3, 4)),
        Draft(win_or_lose.tic_tac_toe, win_or_lose.tic_tac_toe_recurrence, (5, 4), (3, 3)),
        # Quicker than the rest, but one more row or column takes many times as long.
        Draft(win_or_lose.connect_four, win_or_lose.connect_four_recurrence, (4, 4), (4, 2)),
        Draft(win_or_lose.domineering, win_or_lose.domineering_recurrence, (4, 7), (3, 4)),
        Draft(win_or_lose.can_i_win, win_or_lose.can_i_win_recurrence, (19, 140), (6, 16)),
        Draft(margins.stone_game, margins.stone_game_recurrence, (1600,), (9,)),
        Draft(margins.stone_game_ii, margins.stone_game_ii_recurrence, (400,), (12,)),
        Draft(margins.dots_and_boxes, margins.dots_and_boxes_recurrence, (3, 2), (2, 1)),
        Draft(parts.kayles, parts.kayles_recurrence, (3500,), (27,)),
        Draft(parts.grundys_game, parts.grundys_game_recurrence, (7500,), (41,)),
        Draft(parts.dawsons_chess, parts.dawsons_chess_recurrence, (3200,), (16,)),
        Draft(searches.ulam, searches.ulam_recurrence, (95,), (6,)),
        Draft(searches.counterfeit_coin, searches.counterfeit_coin_recurrence, (40,), (7,)),
        Draft(searches.egg_drop, searches.egg_drop_recurrence, (4, 1700), (3, 20)),
        Draft(tables.coin_change, tables.coin_change_recurrence, (1_000_000,), (388,)),
        Draft(tables.knapsack, tables.knapsack_recurrence, (300, 6000), (8, 200)),
        Draft(tables.edit_distance, tables.edit_distance_recurrence, (1400,), (12,)),
        Draft(tables.salesman, tables.salesman_recurrence, (16,), (6,)),
        Draft(parts.matrix_chain, parts.matrix_chain_recurrence, (290,), (8,)),
        Draft(parts.chocolate_bar, parts.chocolate_bar_recurrence, (170, 190), (5, 6)),
        Draft(dice.shut_the_box, dice.shut_the_box_recurrence, (13,), (5,)),
        Draft(dice.pig, dice.pig_recurrence, (200, 35), (12, 3), exact=False),
    )
}
