"""Builds a strategy's networkx tree, and its merged graph."""

import functools
from collections.abc import Iterable, Iterator

from minimax import clock, resources
from minimax.errors import InputError, quoted, whole_number
from minimax.model.amounts import add
from minimax.model.policy import played_by
from minimax.model.split import fewest_outcomes
from minimax.model.state import size
from minimax.model.strategy_graph import (
    NOBODY,
    Node,
    StrategyGraph,
    preorder_numbers,
    tree_size,
    unfold,
)
from minimax.views.cutoffs import mark_cutoffs, require_alpha_beta
from minimax.views.limits import FEW_NODES, MAX_NODES, require_room, watched
from minimax.views.marked_path import mark_path
from minimax.views.subject import Subject
from minimax.views.tree import Annotator, Data, Link, Tree

EDGES_BETWEEN_CHECKS = 10_000
MOST_CACHED = 10_000  # places whose attributes are kept, since a tree may show each many times


def build(subject: Subject, max_nodes: int = MAX_NODES) -> Tree:
    """The tree or the merged graph, to the subject's depth."""
    return Builder(subject).build(subject.depth, max_nodes)


class Builder:
    """Builds to any number of depths from one graph of the strategy."""

    def __init__(self, subject: Subject) -> None:
        subject.require_winnable()
        self._subject, self._rules = subject, subject.rules
        _require_fit(subject)
        rule = played_by(subject.policy, subject.player).move
        follower = NOBODY if subject.every_move else subject.player
        self.graph = StrategyGraph(subject.rules, rule, subject.root, follower)
        self.annotator = annotator = Annotator(subject, self.graph)
        self._node_data = functools.lru_cache(MOST_CACHED)(annotator.node)
        self._edge_data = functools.lru_cache(MOST_CACHED)(annotator.edges)

    @resources.collector_paused()
    def build(self, depth: int | None, max_nodes: int) -> Tree:
        whole_number("max_nodes", max_nodes, least=1)
        if depth is not None:
            whole_number("depth", depth, least=0)
        if self._subject.merge:
            return self._merged(depth, max_nodes)
        require_room(self._count_nodes(depth, max_nodes), max_nodes)
        return self._tree(list(unfold(self.graph, depth)))

    def _count_nodes(self, depth: int | None, most: int) -> int:
        """The number of nodes, or an estimate that is on the same side of ``most``."""
        if (search := self._rules.line_search) and not self._subject.every_move:
            # Each outcome holds a position of its own, and nearly every move has 2 or 3 answers.
            root = self._subject.root
            if 3 * size(root) <= most and (depth is None or size(root) < FEW_NODES):
                return 2 * size(root)
            if depth is None and (leaves := fewest_outcomes(search, root)) > most:
                return leaves
        return tree_size(self.graph, depth, most)

    def _tree(self, nodes: list[Node]) -> Tree:
        """Numbered in preorder."""
        import networkx as nx

        return self._filled(nx.DiGraph(), nodes, preorder_numbers(nodes))

    def _merged(self, depth: int | None, max_nodes: int) -> Tree:
        """Numbered level by level, so ``depth`` counts the shortest path to a place."""
        import networkx as nx

        nodes: list[Node] = []
        numbers: list[int] = []
        number_of: dict[tuple[int, bool], int] = {}
        for node in unfold(self.graph, depth, once=True):
            # The manual promises that in a game with a split, a retry stays a leaf.
            is_leaf = node.is_retry and self._rules.form.has_split
            nodes.append(node)
            numbers.append(number_of.setdefault((node.place, is_leaf), len(number_of)))
            if len(number_of) > max_nodes or not len(nodes) % EDGES_BETWEEN_CHECKS:
                clock.check_deadline(f"{len(number_of):,} states counted")
                require_room(len(number_of), max_nodes)
        ends = [(numbers[nodes[k].parent], numbers[k]) for k in range(1, len(nodes))]
        has_parallel_edges = len(set(ends)) < len(ends)
        return self._filled(
            nx.MultiDiGraph() if has_parallel_edges else nx.DiGraph(), nodes, numbers
        )

    def _filled(self, tree: Tree, nodes: list[Node], numbers: list[int]) -> Tree:
        """Put the nodes into an empty tree. Those with one number are merged into the first."""
        tree.add_nodes_from(range(max(numbers) + 1))  # with data, networkx is three times as slow
        records, cut = list(tree.nodes.values()), {}
        for done, (place, _, _, repeats, is_retry, is_cut) in enumerate(nodes):
            clock.check_deadline(None if done % 1024 else f"{done:,} nodes built")
            if not (record := records[numbers[done]]):
                record.update(self._node_data(place, repeats, is_retry, is_cut))
            if is_cut:
                cut[numbers[done]] = place
        links = self._links(nodes, numbers)
        tree.add_edges_from(links if self._subject.merge else _adding_up(records, links))
        costs = (edge["cost"] for *_, edge in tree.edges(data=True))
        tree.graph.update(self.annotator.whole([record["value"] for record in records], costs))
        mark_path(tree, self.graph, self._subject.policy, cut)
        if self._subject.cutoffs:
            mark_cutoffs(tree)
        return tree

    def _links(self, nodes: list[Node], numbers: list[int]) -> Iterator[Link]:
        """The edge into each node but the root. Children come in the order of their parents."""
        expanded = (node.place for node in nodes if not (node.repeats or node.is_cut))
        edges = (edge for place in expanded for edge in self._edge_data(place))
        for index, edge in enumerate(watched(edges), 1):
            yield numbers[nodes[index].parent], numbers[index], edge


def _require_fit(subject: Subject) -> None:
    if whole_number("player", subject.player) not in (1, 2):
        raise InputError(f"player must be 1 or 2, not {quoted(subject.player)}.")
    if subject.player == 2 and not subject.rules.has_rival:
        raise InputError(
            "This game has no second player who moves, only answers. The view game shows them all."
        )
    if subject.player == 2 and subject.every_move:
        raise InputError("The whole game tree shows both players, so it takes no player.")
    if subject.cutoffs:
        require_alpha_beta(subject)


def _adding_up(records: list[Data], links: Iterable[Link]) -> Iterator[Link]:
    """Pass on a tree's edges from the top down, and note at the end of each what has been paid."""
    for parent, child, edge in links:
        above = records[parent]
        paid = add(above["paid"], above["cost"]) if "cost" in above else above["paid"]
        records[child]["paid"] = add(paid, edge["cost"])
        yield parent, child, edge
