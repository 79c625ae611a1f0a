"""The strategy and options that every writer takes, and how much of a tree fits in a picture."""

import functools
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import ParamSpec, TypeVar

from minimax import notices, resources
from minimax.errors import TooLarge, with_all_digits
from minimax.model.policy import Policy, walk
from minimax.model.rules import Rules
from minimax.model.state import AnyState
from minimax.views.diagram import Diagram
from minimax.views.graph import build_graph
from minimax.views.tree import (
    MAX_NODES,
    TOO_MANY_NODES,
    Tree,
    build_tree,
    is_cut,
    require_winnable,
    watched,
)
from minimax.words.narrator import Narrator
from minimax.words.voice import Voice

P = ParamSpec("P")
T = TypeVar("T")

# The depth in moves, and the width in characters over the boxes that stand side by side. A graph
# gets more, since it is asked for to see a whole game.
TREE_ROOM, GRAPH_ROOM = (14, 380), (20, 560)
PADDING = 4
MOST_TRIED = 1_500  # nodes; no picture that fits has more


@dataclass(frozen=True)
class Subject:
    """A policy from ``root`` on, and how the user asked to see it."""

    rules: Rules
    policy: Policy
    root: AnyState
    depth: int | None = None
    compact: bool = False
    font: str | None = None
    merge: bool = False
    is_optimal: bool = False
    is_root_given: bool = False
    others: tuple[tuple[str, "Subject"], ...] = ()  # named strategies to set beside it

    @functools.cached_property
    def voice(self) -> Voice:
        return Voice.of_rules(self.rules)

    @functools.cached_property
    def narrator(self) -> Narrator:
        return Narrator(self.rules)

    def name(self) -> str:
        """The game's name, and the root if play starts elsewhere."""
        if self.root == self.rules.start:
            return self.rules.title
        return f"{self.rules.title}, from " + self.narrator.state(self.root).replace("\n", " / ")

    def title(self) -> str:
        return self.voice.title(self.name(), self.policy.value_of(self.root))

    def tree(self, max_nodes: int = MAX_NODES) -> Tree:
        build = build_graph if self.merge else build_tree
        return build(self.rules, self.policy, self.root, self.depth, max_nodes)

    def diagram(self, max_nodes: int = MAX_NODES) -> Diagram:
        """The diagram to the given depth, or else to the greatest depth that stays readable."""
        if self.depth is not None:
            return Diagram(self.tree(max_nodes), self.compact)
        tried: list[Diagram] = []
        deepest, widest = GRAPH_ROOM if self.merge else TREE_ROOM
        # Nodes at the cut-off are wider than outcomes, so a deeper tree may fit though this one is
        # too wide.
        while len(tried) < deepest and (not tried or is_cut(tried[-1].tree)):
            try:
                tree = replace(self, depth=len(tried) + 1).tree(MOST_TRIED if tried else max_nodes)
            except TooLarge:
                if not tried:
                    raise
                break
            tried.append(Diagram(tree, self.compact))
            if _width(tried[-1]) > 2 * widest:
                break
        while len(tried) > 1 and _width(tried[-1]) > widest:
            tried.pop()
        if is_cut(tried[-1].tree):
            _tell_of_cut(len(tried), "The picture", "readable", tried[-1])
        return tried[-1]

    def diagram_within(self, most_nodes: int, max_nodes: int) -> Diagram:
        """The diagram to the given depth, or else to the greatest depth that fits ``most_nodes``.

        This is for formats that the reader can scroll, so width doesn't matter.
        """
        cut_at = self._depth_within(most_nodes) if self.depth is None else None
        with _as_a_limit(max_nodes):
            diagram = Diagram(
                replace(self, depth=cut_at or self.depth).tree(max_nodes), self.compact
            )
        if cut_at:
            _tell_of_cut(cut_at, "The tree", f"within {most_nodes:,} nodes", diagram)
        return diagram

    def limited_diagram(self, max_nodes: int) -> Diagram:
        with _as_a_limit(max_nodes):
            return self.diagram(max_nodes)

    def _depth_within(self, most_nodes: int) -> int | None:
        """The greatest depth, at least 1, that fits ``most_nodes``; None if the whole tree fits."""
        require_winnable(self.policy, self.root)
        visits = walk(self.rules, self.policy.move, self.root, by_level=True)
        nodes = 1
        for visit in watched(visits):
            if (
                nodes := nodes + sum(len(choice.branches) for choice in visit.choices)
            ) > most_nodes:
                return max(1, visit.moves_made)
        return None


def of_any_size(show: Callable[P, T]) -> Callable[P, T]:
    """Make a view or a writer finish, or refuse, however large its states and numbers are."""

    @functools.wraps(show)
    def within_memory(*arguments: P.args, **named: P.kwargs) -> T:
        with resources.MemoryWatch().watching("The view", "Give a depth, or use a smaller game."):
            return show(*arguments, **named)

    return with_all_digits(within_memory)


@contextmanager
def _as_a_limit(max_nodes: int) -> Iterator[None]:
    """Reword the refusal of too many nodes, for a format whose limit the user can't raise."""
    try:
        yield
    except TooLarge as error:
        if str(error) != TOO_MANY_NODES.format(max_nodes):
            raise
        raise TooLarge(
            f"The picture would have more than {max_nodes:,} nodes, which is the limit. "
            "Give a smaller depth, or write .dot or .json."
        ) from None


def _tell_of_cut(depth: int, what: str, aim: str, diagram: Diagram) -> None:
    other_way = "write the whole tree to a .json file"
    if diagram.has_cycles:  # with cycles, the whole tree may be vast
        other_way = "--view graph, or the explorer (.html)"
        if "merged" in diagram.tree.graph:
            other_way = "write the whole graph to a .json file"
    notices.notice(
        f"{what} is cut after {depth:,} move{'s' if depth > 1 else ''} to stay {aim}. "
        f"To see more, use --depth {depth + 1}, or {other_way}."
    )


def _width(diagram: Diagram) -> int:
    return max(
        sum(
            PADDING + max(map(len, box.heading + box.board + box.details), default=0) for box in row
        )
        for row in diagram.rows()
    )
