"""The vectors that the kernels for cycles share, and the small kernels that they all use.

In the kernels the player to move always wants more: costs have been turned into gains.
"""

from typing import Any, NamedTuple

from minimax.jit.kernels import Vector, inlined, kernel

PROMISED_ERROR = 1e-9  # of floats: half is for the sweeps, and half for policy iteration


class Edges(NamedTuple):
    """The graph. A node's moves, and a move's answers, run up to the first of the next."""

    first_move: Vector
    first_answer: Vector
    targets: Vector
    labels: Vector


class Amounts(NamedTuple):
    # By label
    gains: Vector
    weights: Vector
    passes_turn: Vector
    # What endless play is worth to player 1 and to player 2; ``lost`` if it loses.
    endless: Vector
    is_second: Vector  # by node
    lost: Any  # below every other value


class Incoming(NamedTuple):
    """The graph backwards."""

    first: Vector  # by node: where its answers begin in ``answers``
    answers: Vector
    moves: Vector  # by answer; empty if each move has one answer, whose number is then its own
    owner: Vector  # by move: its node


class Heap(NamedTuple):
    """A binary heap of items, with the greatest key on top, and of equal keys the least item."""

    keys: Vector
    items: Vector


def fill_incoming(edges: Edges, incoming: Incoming) -> None:
    first_move, first_answer, targets, _ = edges
    # First set each node's entry to where its answers end. Filling them counts it down.
    for answer in range(len(targets)):
        incoming.first[targets[answer]] += 1
    for node in range(1, len(incoming.first)):
        incoming.first[node] += incoming.first[node - 1]
    for node in range(len(first_move) - 1):
        for move in range(first_move[node], first_move[node + 1]):
            incoming.owner[move] = node
            for answer in range(first_answer[move], first_answer[move + 1]):
                incoming.first[targets[answer]] -= 1
                incoming.answers[incoming.first[targets[answer]]] = answer
                if len(incoming.moves):
                    incoming.moves[answer] = move


@inlined
def move_of(incoming: Incoming, answer: int) -> Any:
    return incoming.moves[answer] if len(incoming.moves) else answer


def fill_ends(ends: Vector, end_values: Vector, values: Vector) -> None:
    for node in range(len(ends)):
        if ends[node] >= 0:
            values[node] = end_values[ends[node]]


@inlined
def total(edges: Edges, amounts: Amounts, values: Vector, answer: int) -> Any:
    """An answer's gain plus the value that follows, for the player who moved."""
    label, rest = edges.labels[answer], values[edges.targets[answer]]
    if rest == amounts.lost:
        return rest
    return amounts.gains[label] + (-rest if amounts.passes_turn[label] else rest)


@inlined
def mean_worth(edges: Edges, amounts: Amounts, values: Vector, move: int) -> Any:
    """A move's worth where dice pick the answer. It is NaN if floats overflow."""
    weighted = weights = 0 * amounts.weights[0]
    for answer in range(edges.first_answer[move], edges.first_answer[move + 1]):
        if values[edges.targets[answer]] == amounts.lost:
            return amounts.lost
        weight = amounts.weights[edges.labels[answer]]
        weighted += weight * total(edges, amounts, values, answer)
        weights += weight
    return weighted / weights + 0 * weighted + 0 * weights  # 0 times infinity is NaN


@kernel
def push(heap: Heap, size: int, key: Any, item: int) -> None:
    """Add to a heap that has ``size`` entries."""
    at = size
    while at and _precedes(key, item, heap, (at - 1) // 2):
        parent = (at - 1) // 2
        heap.keys[at], heap.items[at] = heap.keys[parent], heap.items[parent]
        at = parent
    heap.keys[at], heap.items[at] = key, item


@kernel
def pop(heap: Heap, size: int) -> int:
    """Remove and return the top item of a heap that has ``size`` entries."""
    top, last = heap.items[0], size - 1
    key, item, at = heap.keys[last], heap.items[last], 0
    while 2 * at + 1 < last:
        child = 2 * at + 1
        if child + 1 < last and _precedes(heap.keys[child + 1], heap.items[child + 1], heap, child):
            child += 1
        if _precedes(key, item, heap, child):
            break
        heap.keys[at], heap.items[at] = heap.keys[child], heap.items[child]
        at = child
    heap.keys[at], heap.items[at] = key, item
    return top  # type: ignore[no-any-return]


@inlined
def _precedes(key: Any, item: int, heap: Heap, at: int) -> Any:
    return key > heap.keys[at] or (key == heap.keys[at] and item < heap.items[at])
