"""What a file is made of, and how much of it one picture can show."""

from typing import NamedTuple

from minimax import runtime
from minimax.errors import TooLarge
from minimax.model.game import Game
from minimax.model.policy import Policy
from minimax.model.state import State
from minimax.views.diagram import Diagram
from minimax.views.tree import MAX_NODES, Tree, build_tree, is_cut

MAX_DEPTH = 14
MAX_WIDTH = 380  # in characters, summed over the boxes that have none below them
PADDING = 4
MOST_TRIED = 1_500  # nodes, more than any picture that fits has


class Subject(NamedTuple):
    """A policy from ``root`` on, and how the user asked to see it."""

    game: Game
    policy: Policy
    root: State
    depth: int | None = None
    compact: bool = False

    def tree(self, max_nodes: int = MAX_NODES) -> Tree:
        return build_tree(self.game, self.policy, self.root, self.depth, max_nodes)

    def diagram(self, max_nodes: int = MAX_NODES) -> Diagram:
        """To the given depth, or else as deep as stays readable."""
        if self.depth is not None:
            return Diagram(self.tree(max_nodes), self.compact)
        tried: list[Diagram] = []
        # Cut nodes are wider than outcomes, so the level after one that is too wide may fit.
        while len(tried) < MAX_DEPTH and (not tried or is_cut(tried[-1].tree)):
            try:
                most = MOST_TRIED if tried else max_nodes
                tree = build_tree(self.game, self.policy, self.root, len(tried) + 1, most)
            except TooLarge:
                if not tried:
                    raise
                break
            tried.append(Diagram(tree, self.compact))
            if _width(tried[-1]) > 2 * MAX_WIDTH:
                break
        while len(tried) > 1 and _width(tried[-1]) > MAX_WIDTH:
            tried.pop()
        if is_cut(tried[-1].tree):
            depth = len(tried)
            runtime.notice(
                f"The picture is cut after {depth} move{'s' * (depth > 1)} to stay readable. "
                f"To see more, use --depth {depth + 1}, or write the whole tree to a .json file."
            )
        return tried[-1]


def _width(diagram: Diagram) -> int:
    return sum(PADDING + max(map(len, b.heading + b.details), default=0) for b in diagram.ends())
