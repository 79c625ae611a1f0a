"""Two players and no chance: working back from the ends, which is called retrograde analysis.

To *win* is to beat endless play, and to *lose* is to do worse. In each component, the results that
lie furthest from the value of endless play are spread first, a *round* of moves at a time. So the
first win that reaches a node is its best, and the last loss is its mildest. A node that is never
settled gets the value of endless play.
"""

from typing import Any, NamedTuple

from minimax.jit.kernels import Vector, inlined, kernel
from minimax.solvers.cycles.arena import Arena
from minimax.solvers.cycles.components import (
    COST_FOR_TWO,
    Components,
    all_as_one,
    components_of,
    refuse_cycles_with,
)
from minimax.solvers.cycles.vectors import Amounts, Edges, Heap, Incoming, move_of, pop, push, total


class _Tally(NamedTuple):
    values: Vector
    is_safe: Vector
    round_of: Vector  # by node: when it was settled, or 0
    lost_moves: Vector  # by node
    won_answers: Vector  # by move that has several; negative once one has lost
    settled: Vector  # the nodes, in the order in which they were settled


def work_back(arena: Arena) -> None:
    if any(arena.costs):
        components = components_of(arena)
        refuse_cycles_with(arena, components, bool, COST_FOR_TWO)
    else:
        components = all_as_one(arena)
    backend, indices = arena.backend, arena.backend.indices
    by_node = indices(arena.size), indices(arena.size)
    tally = _Tally(
        arena.values, arena.is_safe, *by_node, indices(arena.move_count), indices(arena.size)
    )
    exits = Heap(backend.numbers(arena.answer_count), backend.counters(arena.answer_count))
    arena.run(_work_back, arena.edges, arena.amounts, arena.incoming, components, tally, exits)


def _work_back(
    edges: Edges,
    amounts: Amounts,
    incoming: Incoming,
    components: Components,
    tally: _Tally,
    exits: Heap,
) -> None:
    first_move, round_of = edges.first_move, tally.round_of
    for node in range(len(round_of)):
        round_of[node] = first_move[node] == first_move[node + 1]
    now, count = 1, 0
    for component in range(len(components.first) - 1):
        nodes = components.nodes[components.first[component] : components.first[component + 1]]
        waiting = _list_exits(edges, amounts, tally, nodes, exits)
        while waiting:
            now, done, furthest = now + 1, count, exits.keys[0]
            while waiting and exits.keys[0] == furthest:
                count = _tell(edges, amounts, incoming, tally, pop(exits, waiting), now, count)
                waiting -= 1
            while done < count:
                now, news, done = now + 1, tally.settled[done:count], count
                for target in news:
                    for at in range(incoming.first[target], incoming.first[target + 1]):
                        answer = incoming.answers[at]
                        if (
                            components.of_node[incoming.owner[move_of(incoming, answer)]]
                            == component
                        ):
                            count = _tell(edges, amounts, incoming, tally, answer, now, count)
        for node in nodes:
            if not round_of[node]:
                round_of[node], tally.values[node] = 1, amounts.endless[amounts.is_second[node]]


@kernel
def _list_exits(edges: Edges, amounts: Amounts, tally: _Tally, nodes: Vector, exits: Heap) -> int:
    """Put the answers that win or lose by a settled node on the heap, and return how many."""
    first_move, first_answer, count = edges.first_move, edges.first_answer, 0
    for node in nodes:
        for answer in range(first_answer[first_move[node]], first_answer[first_move[node + 1]]):
            if tally.round_of[edges.targets[answer]]:
                result = total(edges, amounts, tally.values, answer)
                endless = amounts.endless[amounts.is_second[node]]
                if result != endless:
                    # The key is what the result is worth to whichever player it favours.
                    push(exits, count, result if result > endless else -result, answer)
                    count += 1
    return count


@inlined
def _tell(
    edges: Edges,
    amounts: Amounts,
    incoming: Incoming,
    tally: _Tally,
    answer: int,
    now: int,
    count: int,
) -> Any:
    """Count in an answer's result, and return the new number of settled nodes.

    Every move that wins in the round in which its node is settled is safe.
    """
    move = move_of(incoming, answer)
    node = incoming.owner[move]
    if 0 < tally.round_of[node] < now:
        return count
    result = total(edges, amounts, tally.values, answer)
    wins = result > amounts.endless[amounts.is_second[node]]
    answers = edges.first_answer[move + 1] - edges.first_answer[move]
    if answers > 1:  # the rival picks the answer, so all must win, and one that loses is enough
        if tally.won_answers[move] < 0:
            return count
        tally.won_answers[move] = tally.won_answers[move] + 1 if wins else -1
        if wins and tally.won_answers[move] < answers:
            return count
    if wins:
        tally.is_safe[move] = 1
    else:
        tally.lost_moves[node] += 1
        if tally.lost_moves[node] < edges.first_move[node + 1] - edges.first_move[node]:
            return count
    if tally.round_of[node]:
        return count
    tally.round_of[node], tally.values[node], tally.settled[count] = now, result, node
    return count + 1
