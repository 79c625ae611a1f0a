"""The graph of a strategy, which has each place once, and its unfolding into the tree of play."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from minimax import clock
from minimax.model.policy import Place, Rule
from minimax.model.rules import Rules
from minimax.model.stack import Stack
from minimax.model.state import Answer, AnyState, Choice

NOBODY = 0  # in place of a player
EDGES_A_PLACE = 8  # that a limit on places allows for


class StrategyGraph:
    """The places that play reaches when one player follows ``rule`` and the other makes any move.

    If the ``follower`` is `NOBODY`, that is the whole game. A move that leaves no part then leads
    to its own state with nobody to move, since it would otherwise have no edge.

    A place goes by its index in ``places``, where the root is 0. The graph grows only where it is
    asked, so the game may be of any size.
    """

    def __init__(self, rules: Rules, rule: Rule, root: AnyState, follower: int = 1) -> None:
        self.rules, self._rule, self.follower = rules, rule, follower
        self.places: list[Place] = []
        self._indices: dict[Place, int] = {}
        self._choices: list[Sequence[Choice] | None] = []
        self._successors: list[Sequence[int] | None] = []
        self._orders: dict[frozenset[Answer], list[Answer]] = {}
        self._index_of((root, 1))

    def choices(self, place: int) -> Sequence[Choice]:
        """The strategy's move, or else every move; none where the game is over or stuck."""
        if (choices := self._choices[place]) is None:
            choices = self._choices[place] = self._ask(*self.places[place])
        return choices

    def successors(self, place: int) -> Sequence[int]:
        """Where each branch of each choice leads, in their order."""
        if (successors := self._successors[place]) is None:
            state, player = self.places[place]
            following: list[Place] = []
            for choice in self.choices(place):
                following += ((b.after, self.rules.next_player(player, b)) for b in choice.branches)
                if not choice.branches and self.follower == NOBODY:
                    following.append((state, NOBODY))
            successors = self._successors[place] = tuple(map(self._index_of, following))
        return successors

    def _ask(self, state: AnyState, player: int) -> Sequence[Choice]:
        rules = self.rules
        if player == NOBODY or rules.is_over(state):
            return ()
        if player == self.follower:
            return (self._in_one_order(rules.allowed_choice(state, self._rule(state))),)
        choices = map(rules.in_order, rules.choices(state, list(rules.moves(state))))
        return tuple(map(self._in_one_order, choices))

    def _in_one_order(self, choice: Choice) -> Choice:
        """Answers keep the order in which they first came, unless their intervals give them one."""
        if len(choice.branches) < 2 or self.rules.form.has_interval:
            return choice
        by_answer = {branch.answer: branch for branch in choice.branches}
        order = self._orders.setdefault(frozenset(by_answer), list(by_answer))
        return choice._replace(branches=[by_answer[answer] for answer in order])

    def _index_of(self, place: Place) -> int:
        index = self._indices.setdefault(place, len(self.places))
        if index == len(self.places):
            self.places.append(place)
            self._choices.append(None)
            self._successors.append(None)
        return index


class Node(NamedTuple):
    """A node of the unfolded tree."""

    place: int
    parent: int  # the index of the parent among the nodes; the root is its own parent
    depth: int
    repeats: bool  # whether play goes on at another node, which has the same place
    is_retry: bool  # whether that node is the parent, whose move is made again
    is_cut: bool  # whether play goes on below the depth that was asked for


def unfold(graph: StrategyGraph, depth: int | None = None, once: bool = False) -> Iterator[Node]:
    """The tree of play, level by level, as far as ``depth`` moves.

    A node is not expanded if its place is that of an ancestor, so the tree is finite even where the
    graph has cycles. With ``once``, only the first node of each place is expanded, so the tree has
    just one edge for each edge of the graph.
    """
    nodes = [Node(0, 0, 0, False, False, depth == 0 and bool(graph.choices(0)))]
    least_depths = {0: 0}

    def is_at_or_above(place: int, node: Node) -> bool:
        while node.place != place and node.depth > least_depths[place]:
            node = nodes[node.parent]
        return node.place == place

    yield nodes[0]
    for index, parent in enumerate(nodes):  # which grows as it is read
        if parent.repeats or parent.is_cut:
            continue
        level = parent.depth + 1
        for place in graph.successors(parent.place):
            clock.check_deadline()
            repeats = False
            if place not in least_depths:
                least_depths[place] = level
            elif graph.choices(place):  # an end of the game is shown wherever it is reached
                repeats = once or (graph.rules.may_have_cycles and is_at_or_above(place, parent))
            is_retry = place == parent.place and graph.rules.solves_retries
            is_cut = level == depth and not repeats and bool(graph.choices(place))
            nodes.append(node := Node(place, index, level, repeats, is_retry, is_cut))
            yield node


def preorder_numbers(nodes: Sequence[Node]) -> list[int]:
    """The number that each node of an unfolded tree has in preorder."""
    sizes = [1] * len(nodes)
    for index in range(len(nodes) - 1, 0, -1):
        sizes[nodes[index].parent] += sizes[index]
    numbers, next_child = [0], [1]
    for index in range(1, len(nodes)):
        parent = nodes[index].parent
        numbers.append(next_child[parent])
        next_child.append(next_child[parent] + 1)
        next_child[parent] += sizes[index]
    return numbers


def depth_within(graph: StrategyGraph, most_nodes: int) -> int | None:
    """The greatest depth, at least 1, that fits ``most_nodes``; None if the whole tree fits."""
    for count, node in enumerate(unfold(graph), 1):
        if count > most_nodes:
            return max(1, node.depth - 1)
    return None


def levels(graph: StrategyGraph, depth: int | None, most_places: int) -> list[int]:
    """For each depth from 0 on, how many places play can reach within that many moves.

    The graph must be new, so that places are numbered level by level. The list ends at ``depth``,
    or before the level that passes ``most_places``. If the graph is whole, its last two are equal.
    """
    counts, edges, first = [1], 0, 0
    while first < counts[-1] and len(counts) - 1 != depth:
        for place in range(first, counts[-1]):
            clock.check_deadline(None if place % 256 else f"{place:,} states followed")
            edges += len(graph.successors(place))
            if max(len(graph.places), edges // EDGES_A_PLACE) > most_places:
                return counts
        first = counts[-1]
        counts.append(len(graph.places))
    return counts


def tree_size(graph: StrategyGraph, depth: int | None, most: int) -> int:
    """How many nodes `unfold` would give, or any number above ``most`` if there are more.

    The size of each subtree is cached, so a tree that is far too large is detected long before it
    could be built. A subtree that contains a cycle is not cached, since its size depends on the
    path that led to it.
    """
    sizes: dict[tuple[int, int | None], int] = {}
    path: set[int] = set()
    counted, back_edges = 1, 0

    def count(top: tuple[int, int | None]) -> Iterator[object]:
        nonlocal counted, back_edges
        (place, left), counted_before, back_edges_before = top, counted, back_edges
        path.add(place)
        for after in () if left == 0 else graph.successors(place):
            counted += 1
            if after in path and graph.rules.may_have_cycles:
                back_edges += after != place
            elif (below := (after, left and left - 1)) in sizes:
                counted += sizes[below]
            else:
                yield below
        path.discard(place)
        if back_edges == back_edges_before:
            sizes[top] = counted - counted_before

    stack = Stack((0, depth), count)
    while not stack.run(64) and counted <= most:
        clock.check_deadline(f"{counted:,} nodes counted")
    return counted
