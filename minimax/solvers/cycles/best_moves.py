"""The best move of every node of a solved arena, by the same ties as in ``model/ties.py``."""

from typing import Any, NamedTuple

from minimax.jit.kernels import Vector, inlined
from minimax.solvers.cycles.arena import Arena
from minimax.solvers.cycles.vectors import Amounts, Edges, mean_worth, total

NO_MOVE, UNSURE = -1, -2  # in place of a move
NEAR = 1e-12  # the share of a mean by which rounding might put another move first
TIES, IS_SAFE, WINS_AT_ONCE = 1, 2, 3  # the ranks of a best move


class _Ties(NamedTuple):
    is_safe: Vector  # by move; empty if any best move will do
    ends: Vector
    prefers_a_win: bool
    takes_first: bool  # if not, a tie is UNSURE
    is_rounded: bool
    least_size: float  # against which rounding is measured


def best_moves(arena: Arena, keeps_to_safe: bool) -> Vector:
    """By node, the number of its best move in the whole arena."""
    backend, rules = arena.backend, arena.rules
    worths, best = backend.numbers(arena.move_count), backend.indices(arena.size)
    fill = _fill_means if arena.has_means else _fill_worst_cases
    arena.run(fill, arena.edges, arena.amounts, arena.values, worths)
    is_rounded = arena.has_means and arena.has_floats
    ties = _Ties(
        arena.is_safe if keeps_to_safe else backend.flags(0),
        backend.shared(arena.listing.ends),  # type: ignore[arg-type]
        arena.prefers_a_win,
        not rules.form.has_split,
        is_rounded,
        max(abs(float(x)) for x in [0, *arena.amounts_given]) if is_rounded else 0.0,
    )
    arena.run(_pick, arena.edges, worths, arena.amounts.lost, ties, best)
    return best


def _fill_means(edges: Edges, amounts: Amounts, values: Vector, worths: Vector) -> None:
    for move in range(len(worths)):
        worths[move] = mean_worth(edges, amounts, values, move)


def _fill_worst_cases(edges: Edges, amounts: Amounts, values: Vector, worths: Vector) -> None:
    for move in range(len(worths)):
        worst = total(edges, amounts, values, edges.first_answer[move])
        for answer in range(edges.first_answer[move] + 1, edges.first_answer[move + 1]):
            worst = min(worst, total(edges, amounts, values, answer))
        worths[move] = worst


def _pick(edges: Edges, worths: Vector, lost: Any, ties: _Ties, best: Vector) -> None:
    for node in range(len(best)):
        moves, most = range(edges.first_move[node], edges.first_move[node + 1]), lost
        for move in moves:
            most = max(most, worths[move])
        best[node], top_rank = NO_MOVE, 0
        for move in moves if most != lost else range(0):
            rank = _rank(edges, ties, move, worths[move], most)
            if rank > top_rank:
                best[node], top_rank = move, rank
            elif rank == top_rank > 0:
                is_close_call = ties.is_rounded and rank == TIES
                best[node] = UNSURE if is_close_call or not ties.takes_first else best[node]


@inlined
def _rank(edges: Edges, ties: _Ties, move: int, worth: Any, most: Any) -> int:
    if ties.prefers_a_win and worth > 0:
        ends_game = True
        for answer in range(edges.first_answer[move], edges.first_answer[move + 1]):
            ends_game &= ties.ends[edges.targets[answer]] >= 0
        if ends_game:
            return WINS_AT_ONCE
    if len(ties.is_safe) and ties.is_safe[move]:
        return IS_SAFE
    is_near = ties.is_rounded and most - worth <= NEAR * (abs(most) + ties.least_size)
    return TIES if worth == most or is_near else 0
