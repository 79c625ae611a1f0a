"""An arena's strongly connected components: the sets of nodes that can all reach each other."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from minimax.errors import RuleError
from minimax.jit.kernels import Vector
from minimax.model.amounts import Number
from minimax.model.stack import COUNT_TURNS, Cycle
from minimax.solvers.cycles.arena import Arena
from minimax.solvers.cycles.vectors import Edges

# Why a cycle can't be solved, and what would work.
COST_FOR_TWO = (
    "A move on this cycle scores, so endless play has no margin. Keep the score in the state and "
    f"pay it as final=, or {COUNT_TURNS}"
)
GAIN_AGAINST_ADVERSARY = (
    "A move on this cycle gains, which is not solved where an adversary picks the answers. Let no "
    f"move on a cycle gain, or {COUNT_TURNS}"
)
GAINS_FOR_EVER = (
    "Going round gains more than it costs, so there is no best value. Let the cycle cost at least "
    f"what it gains, or {COUNT_TURNS} For a discount, give each move a chance to stop: see "
    '"Decision processes" in the cookbook.'
)


class Components(NamedTuple):
    """They are numbered so that each comes after all that it leads to."""

    nodes: Vector  # sorted by component
    first: Vector  # by component: where its nodes begin, and one more entry for the end
    of_node: Vector


class _Search(NamedTuple):
    path: Vector  # the nodes of the depth-first search, from its root
    next_answer: Vector  # for each of those
    entry: Vector  # for each of those: its place in ``waiting``, counting from 1
    waiting: Vector  # the nodes that were entered, and have no component yet
    lowest: Vector  # by node: the lowest place in ``waiting`` that it reaches; 0 until entered


def components_of(arena: Arena) -> Components:
    indices, size = arena.backend.indices, arena.size
    found = Components(indices(size), indices(size + 1), indices(size))
    search = _Search(*(indices(size) for _ in _Search._fields))
    count = arena.run(_tarjan, arena.edges, search, found)
    return found._replace(first=found.first[: count + 1])


def has_a_cycle(arena: Arena) -> bool:
    """A node that leads to itself counts."""
    if len(components_of(arena).first) <= arena.size:
        return True
    return arena.run(_has_a_loop, arena.edges)


def _has_a_loop(edges: Edges) -> bool:
    first_move, first_answer, targets, _ = edges
    for node in range(len(first_move) - 1):
        for answer in range(first_answer[first_move[node]], first_answer[first_move[node + 1]]):
            if targets[answer] == node:
                return True
    return False


def all_as_one(arena: Arena) -> Components:
    indices = arena.backend.indices
    return Components(indices(range(arena.size)), indices([0, arena.size]), indices(arena.size))


def _tarjan(edges: Edges, search: _Search, found: Components) -> int:
    first_move, first_answer, targets, _ = edges
    path, next_answer, entry, waiting, lowest = search
    size = len(lowest)
    count = placed = held = 0
    for root in range(size):
        depth, entering = -1, -1 if lowest[root] else root
        while entering >= 0 or depth >= 0:
            if entering >= 0:
                waiting[held] = entering
                depth, held = depth + 1, held + 1
                path[depth], next_answer[depth] = entering, first_answer[first_move[entering]]
                entry[depth] = lowest[entering] = held
            node, entering = path[depth], -1
            answer, stop, low = next_answer[depth], first_answer[first_move[node + 1]], lowest[node]
            while answer < stop and lowest[targets[answer]]:
                low = min(low, lowest[targets[answer]])
                answer += 1
            next_answer[depth], lowest[node] = answer, low
            if answer < stop:
                entering = targets[answer]  # and this answer is looked at again afterwards
                continue
            if low == entry[depth]:
                while held >= low:
                    held -= 1
                    member = found.nodes[placed] = waiting[held]
                    found.of_node[member], lowest[member] = count, size + 1
                    placed += 1
                count += 1
                found.first[count] = placed
            depth -= 1
    return count


def refuse_cycles_with(
    arena: Arena, components: Components, is_at_fault: Callable[[Number], bool], reason: str
) -> None:
    """Raise if the cost of an answer on a cycle is at fault, and show that cycle."""
    if edge := edge_on_cycle(arena, components, is_at_fault):
        import numpy as np

        from minimax.solvers.cycles import graphs

        first_move, first_answer, targets, _ = map(np.asarray, arena.edges)
        sources = np.repeat(np.arange(arena.size), np.diff(first_answer[first_move]))
        raise refusal_of(arena, graphs.shortest_cycle(edge, arena.size, sources, targets), reason)


def edge_on_cycle(
    arena: Arena, components: Components, has_cost: Callable[[Number], bool]
) -> tuple[int, int] | None:
    """The two nodes of an answer that lies on a cycle, and whose cost passes a test."""
    if not any(is_wanted := bytes(map(has_cost, arena.costs))):
        return None
    flags = arena.backend.bytes(is_wanted)
    source, target = arena.run(_first_inner_edge, arena.edges, components.of_node, flags)
    return None if source < 0 else (int(source), int(target))


def _first_inner_edge(edges: Edges, component_of: Vector, is_wanted: Vector) -> tuple[int, int]:
    first_move, first_answer, targets, labels = edges
    for node in range(len(component_of)):
        for answer in range(first_answer[first_move[node]], first_answer[first_move[node + 1]]):
            if is_wanted[labels[answer]] and component_of[targets[answer]] == component_of[node]:
                return node, targets[answer]
    return -1, -1


def refusal_of(arena: Arena, cycle: Sequence[int], reason: str) -> RuleError:
    return RuleError(f"{Cycle(*map(arena.state_of, cycle)).shown}\n{reason}")
