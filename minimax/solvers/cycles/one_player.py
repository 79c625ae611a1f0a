"""One player and no chance, where no move on a cycle gains: Knuth's form of Dijkstra's method.

The best move whose next nodes are all settled can't be beaten by way of an unsettled one. Such a
move leads only to nodes that were settled earlier, so play ends.

If endless play has a value, a set of nodes may also be settled together, at no more than that
value. Each node of the set needs a move whose answers either *stay* in the set for free, or leave
it with a total that is at least as good.
"""

from typing import Any, NamedTuple

from minimax import clock
from minimax.jit.kernels import Vector, inlined, kernel
from minimax.solvers.cycles.arena import Arena
from minimax.solvers.cycles.components import Components
from minimax.solvers.cycles.vectors import Amounts, Edges, Heap, Incoming, move_of, pop, push, total
from minimax.tuning import tuning

# The entries of ``_Search.at``: the current component, whether it has begun, the size of the heap,
# the number of the last look for a set to stay in, the nodes settled, and the work in this call.
COMPONENT, HAS_BEGUN, OFFERS, LOOK, SETTLED, WORK, FIELDS = range(7)


class _Search(NamedTuple):
    edges: Edges
    amounts: Amounts
    incoming: Incoming
    components: Components
    values: Vector
    is_safe: Vector
    at: Vector
    # Moves by their worth. One that may loop has the number of moves added, to come after the rest.
    offers: Heap
    # By move, while it waits for the nodes that it leads to
    worth: Vector  # the worst total so far
    unknown: Vector  # how many answers lead to unsettled nodes
    costly_unknown: Vector  # how many of those are not free
    may_stay: Vector
    # By node
    is_settled: Vector
    looked_at: Vector  # the number of the last look that met it
    ways_to_stay: Vector
    # Lists of nodes
    met: Vector
    forced_out: Vector


def cheapest_first(arena: Arena, components: Components) -> None:
    backend, moves, size = arena.backend, arena.move_count, arena.size
    indices, offers = backend.indices, moves + arena.answer_count
    search = _Search(
        *(arena.edges, arena.amounts, arena.incoming, components, arena.values, arena.is_safe),
        backend.counters(FIELDS),
        Heap(backend.numbers(offers), backend.counters(offers)),
        *(backend.numbers(moves), indices(moves), indices(moves), backend.flags(moves)),
        *(backend.flags(size), indices(size), indices(size), indices(size), indices(size)),
    )
    work = tuning().compiled_slice if backend.is_compiled else tuning().plain_slice
    while not arena.run(_advance, search, work):
        clock.check_deadline(f"{search.at[SETTLED]:,} of {size:,} states solved")


def _advance(search: _Search, work: int) -> bool:
    """Go on for about so much work, and return whether all is solved."""
    at, components, moves = search.at, search.components, len(search.worth)
    at[WORK] = 0
    while at[COMPONENT] < len(components.first) - 1:
        if at[WORK] > work:
            return False
        if at[OFFERS]:
            worth, offer = search.offers.keys[0], _next_offer(search)
            if offer >= moves:
                _stay(search, offer - moves, worth)
            elif not search.is_settled[search.incoming.owner[offer]]:
                node = search.incoming.owner[offer]
                _note_safe_moves(search, node, worth)
                search.values[node], search.is_settled[node] = worth, 1
                _spread(search, node)
            continue
        nodes = components.nodes[
            components.first[at[COMPONENT]] : components.first[at[COMPONENT] + 1]
        ]
        for node in nodes:
            if not at[HAS_BEGUN]:
                _begin(search, node)
            elif not search.is_settled[node]:
                search.values[node], search.is_settled[node] = search.amounts.lost, 1
        at[COMPONENT] += at[HAS_BEGUN]
        at[HAS_BEGUN] = 1 - at[HAS_BEGUN]
    return True


@inlined
def _next_offer(search: _Search) -> int:
    search.at[OFFERS] -= 1
    search.at[WORK] += 10
    return pop(search.offers, search.at[OFFERS] + 1)


@kernel
def _begin(search: _Search, node: int) -> None:
    edges, amounts = search.edges, search.amounts
    search.is_settled[node] = edges.first_move[node] == edges.first_move[node + 1]
    for move in range(edges.first_move[node], edges.first_move[node + 1]):
        search.worth[move] = -amounts.lost
        for answer in range(edges.first_answer[move], edges.first_answer[move + 1]):
            if search.is_settled[edges.targets[answer]]:
                result = total(edges, amounts, search.values, answer)
                search.worth[move] = min(search.worth[move], result)
            else:
                search.unknown[move] += 1
                search.costly_unknown[move] += amounts.gains[edges.labels[answer]] != 0
        _offer(search, move)
    search.at[WORK] += 1


@inlined
def _offer(search: _Search, move: int) -> None:
    may_loop = search.unknown[move] > 0
    worth = _worth_of_staying(search, move) if may_loop else search.worth[move]
    if not search.costly_unknown[move] and worth > search.amounts.lost:
        push(search.offers, search.at[OFFERS], worth, move + may_loop * len(search.worth))
        search.at[OFFERS] += 1


@inlined
def _worth_of_staying(search: _Search, move: int) -> Any:
    return min(search.amounts.endless[0], search.worth[move])


@kernel
def _note_safe_moves(search: _Search, node: int, worth: Any) -> None:
    moves = range(search.edges.first_move[node], search.edges.first_move[node + 1])
    may_loop = False
    for move in moves:
        may_loop |= search.unknown[move] > 0
    for move in moves:
        search.is_safe[move] = may_loop and not search.unknown[move] and search.worth[move] == worth


@kernel
def _spread(search: _Search, target: int) -> None:
    """Tell the moves that wait for a node of its value."""
    edges, incoming = search.edges, search.incoming
    search.at[SETTLED] += 1
    for at in range(incoming.first[target], incoming.first[target + 1]):
        answer = incoming.answers[at]
        move = move_of(incoming, answer)
        # A move of a later component has not begun, and so waits for nothing.
        if search.unknown[move] and not search.is_settled[incoming.owner[move]]:
            search.unknown[move] -= 1
            search.costly_unknown[move] -= search.amounts.gains[edges.labels[answer]] != 0
            result = total(edges, search.amounts, search.values, answer)
            search.worth[move] = min(search.worth[move], result)
            _offer(search, move)


@kernel
def _stay(search: _Search, move: int, worth: Any) -> None:
    """Settle the largest set of nodes, near the offers of this worth, that can stay for it."""
    search.at[LOOK] += 1
    count = _meet(search, search.incoming.owner[move], 0)
    while search.at[OFFERS] and search.offers.keys[0] == worth:
        owner = search.incoming.owner[_next_offer(search) - len(search.worth)]
        count = _meet(search, owner, count)
    count = _follow_staying_moves(search, count, worth)
    _force_out(search, count)
    for node in search.met[:count]:
        if search.ways_to_stay[node]:
            search.values[node], search.is_settled[node] = worth, 1
    for node in search.met[:count]:
        if search.ways_to_stay[node]:
            _spread(search, node)
    search.at[WORK] += 10 * count


@inlined
def _meet(search: _Search, node: int, count: int) -> int:
    if search.is_settled[node] or search.looked_at[node] == search.at[LOOK]:
        return count
    search.met[count], search.looked_at[node] = node, search.at[LOOK]
    return count + 1


@kernel
def _follow_staying_moves(search: _Search, count: int, worth: Any) -> int:
    edges, done = search.edges, 0
    while done < count:
        node, done = search.met[done], done + 1
        search.ways_to_stay[node] = 0
        for move in range(edges.first_move[node], edges.first_move[node + 1]):
            stays = not search.costly_unknown[move] and _worth_of_staying(search, move) >= worth
            search.may_stay[move] = stays
            if stays:
                search.ways_to_stay[node] += 1
                for answer in range(edges.first_answer[move], edges.first_answer[move + 1]):
                    count = _meet(search, edges.targets[answer], count)
    return count


@kernel
def _force_out(search: _Search, count: int) -> None:
    """Take away each way to stay that may lead to a node with none."""
    incoming, waiting = search.incoming, 0
    for node in search.met[:count]:
        if not search.ways_to_stay[node]:
            search.forced_out[waiting], waiting = node, waiting + 1
    while waiting:
        waiting -= 1
        target = search.forced_out[waiting]
        for at in range(incoming.first[target], incoming.first[target + 1]):
            move = move_of(incoming, incoming.answers[at])
            node = incoming.owner[move]
            if search.looked_at[node] == search.at[LOOK] and search.may_stay[move]:
                search.may_stay[move] = 0
                search.ways_to_stay[node] -= 1
                if not search.ways_to_stay[node]:
                    search.forced_out[waiting], waiting = node, waiting + 1
