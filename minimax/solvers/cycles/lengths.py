"""For ``shortest``: the best moves whose longest play is shortest, or longest for a loser."""

from typing import NamedTuple

from minimax.jit.kernels import Vector, kernel
from minimax.solvers.cycles.arena import Arena
from minimax.solvers.cycles.vectors import Amounts, Edges, Incoming, mean_worth, move_of, total


class _Lengths(NamedTuple):
    is_wanted: Vector  # by move: whether it is best; and in the end, whether it is shortest too
    # By best move: how many answers have no known length; then minus the length of the longest.
    waiting_answers: Vector
    waiting_moves: Vector  # by node: how many more of its best moves it waits for
    length: Vector  # by node: the moves left in its longest play, plus 1; 0 if not known
    known: Vector  # the nodes whose lengths are known, shortest first


def shortest_moves(arena: Arena) -> Vector:
    """A flag for each move. A node has none if the best play from it may go on for ever."""
    indices, size, rules = arena.backend.indices, arena.size, arena.rules
    by_move = arena.backend.flags(arena.move_count), indices(arena.move_count)
    found = _Lengths(*by_move, indices(size), indices(size), indices(size))
    solved = arena.edges, arena.amounts, arena.values
    arena.run(_mark_best_means if rules.is_mean else _mark_best_sums, *solved, found.is_wanted)
    arena.run(_measure, *solved, arena.incoming, rules.has_rival, rules.solves_retries, found)
    return found.is_wanted


def _mark_best_sums(edges: Edges, amounts: Amounts, values: Vector, is_best: Vector) -> None:
    for node in range(len(values)):
        for move in range(edges.first_move[node], edges.first_move[node + 1]):
            is_best[move] = 1
            for answer in range(edges.first_answer[move], edges.first_answer[move + 1]):
                if total(edges, amounts, values, answer) < values[node]:
                    is_best[move] = 0


def _mark_best_means(edges: Edges, amounts: Amounts, values: Vector, is_best: Vector) -> None:
    for node in range(len(values)):
        moves, best = range(edges.first_move[node], edges.first_move[node + 1]), amounts.lost
        for move in moves:  # a value in floats may be rounded otherwise than the worths
            best = max(best, mean_worth(edges, amounts, values, move))
        for move in moves:
            is_best[move] = mean_worth(edges, amounts, values, move) == best


def _measure(
    edges: Edges,
    amounts: Amounts,
    values: Vector,
    incoming: Incoming,
    has_rival: bool,
    has_retries: bool,
    found: _Lengths,
) -> None:
    """Breadth first from the ends, so a move's last answer to be known is its longest."""
    count = 0
    for node in range(len(values)):
        if edges.first_move[node] == edges.first_move[node + 1]:
            found.length[node], found.known[count], count = 1, node, count + 1
        else:
            best = _wait_for_best(edges, has_retries, node, found)
            is_losing = has_rival and values[node] < amounts.endless[amounts.is_second[node]]
            found.waiting_moves[node] = best if is_losing else 1
    done = 0
    while done < count:
        target, done = found.known[done], done + 1
        for at in range(incoming.first[target], incoming.first[target + 1]):
            move = move_of(incoming, incoming.answers[at])
            node = incoming.owner[move]
            if not found.waiting_answers[move] or (has_retries and node == target):
                continue
            found.waiting_answers[move] -= 1
            if found.waiting_answers[move]:
                continue
            found.waiting_answers[move] = -found.length[target]
            found.waiting_moves[node] -= 1
            if found.waiting_moves[node] == 0:
                found.length[node] = found.length[target] + 1
                found.known[count], count = node, count + 1
    for node in range(len(values)):
        for move in range(edges.first_move[node], edges.first_move[node + 1]):
            found.is_wanted[move] = 0 > found.waiting_answers[move] == 1 - found.length[node]


@kernel
def _wait_for_best(edges: Edges, has_retries: bool, node: int, found: _Lengths) -> int:
    """Make the node's best moves wait for their answers, and return how many there are."""
    count = 0
    for move in range(edges.first_move[node], edges.first_move[node + 1]):
        if found.is_wanted[move]:
            count += 1
            for answer in range(edges.first_answer[move], edges.first_answer[move + 1]):
                found.waiting_answers[move] += not (has_retries and edges.targets[answer] == node)
    return count
