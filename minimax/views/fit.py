"""The part of a strategy that one picture can show."""

from minimax import runtime
from minimax.model.game import Game
from minimax.model.policy import Policy
from minimax.model.state import State
from minimax.views.tree import Tree, build_tree, is_cut
from minimax.views.wording import Wording

MAX_DEPTH = 14
MAX_WIDTH = 380  # in characters, summed over the nodes that have no children
PADDING = 4


def tree_to_show(game: Game, policy: Policy, root: State, depth: int | None, compact: bool) -> Tree:
    """The tree to the given depth, or else as deep as stays readable."""
    if depth is not None:
        return build_tree(game, policy, root, depth)
    trees: list[Tree] = []
    # Cut nodes are wider than outcomes, so the level after one that is too wide may fit.
    while len(trees) < MAX_DEPTH and (not trees or is_cut(trees[-1])):
        trees.append(build_tree(game, policy, root, len(trees) + 1))
        if _width(trees[-1], compact) > 2 * MAX_WIDTH:
            break
    while len(trees) > 1 and _width(trees[-1], compact) > MAX_WIDTH:
        trees.pop()
    if is_cut(trees[-1]):
        runtime.notice(
            f"The picture is cut after {len(trees)} move{'s' * (len(trees) > 1)} to stay readable. "
            f"To see more, use --depth {len(trees) + 1}, or write the whole tree to a .json file."
        )
    return trees[-1]


def _width(tree: Tree, compact: bool) -> int:
    wording = Wording(tree, compact)
    ends = (n for n in tree if n not in wording.folded and wording.folded.issuperset(tree[n]))
    texts = map(wording.node, ends)
    return sum(PADDING + max(map(len, heading + details), default=0) for heading, details in texts)
