"""How deep to show a strategy if no depth is given: as much as fits a picture, or a file."""

from collections.abc import Iterator
from contextlib import contextmanager

from minimax import notices
from minimax.errors import TooLarge
from minimax.model.strategy_graph import depth_within
from minimax.views.building import Builder, build
from minimax.views.diagram import Diagram
from minimax.views.game_tree import diagram_of
from minimax.views.limits import MAX_NODES, TOO_MANY_NODES
from minimax.views.subject import Subject
from minimax.views.tree import Tree, has_parts, is_cut

# The depth in moves, and the width in characters over the boxes that stand side by side. A graph
# gets more, since it is asked for to see a whole game.
TREE_ROOM, GRAPH_ROOM = (14, 380), (20, 560)
PADDING = 4
MOST_TRIED = 1_500  # nodes; no picture that fits has more


def readable_diagram(subject: Subject, max_nodes: int = MAX_NODES) -> Diagram:
    """The diagram to the given depth, or else to the greatest depth that stays readable."""
    if subject.depth is not None:
        return diagram_of(build(subject, max_nodes), subject.compact, subject.style)
    builder = Builder(subject)
    tried: list[Diagram] = []
    deepest, widest = GRAPH_ROOM if subject.merge else TREE_ROOM
    # Cut nodes are wider than outcomes, so a deeper tree may fit though this one is too wide.
    while len(tried) < deepest and (not tried or is_cut(tried[-1].tree)):
        try:
            tree = builder.build(len(tried) + 1, MOST_TRIED if tried else max_nodes)
        except TooLarge:
            if not tried:
                raise
            break
        tried.append(diagram_of(tree, subject.compact, subject.style))
        if _width(tried[-1]) > 2 * widest:
            break
    while len(tried) > 1 and _width(tried[-1]) > widest:
        tried.pop()
    if is_cut(tried[-1].tree):
        _tell_of_cut(len(tried), "The picture", "readable", tried[-1].tree)
    return tried[-1]


def limited_diagram(subject: Subject, max_nodes: int) -> Diagram:
    with _as_a_limit(max_nodes):
        return readable_diagram(subject, max_nodes)


def tree_within(subject: Subject, most_nodes: int, max_nodes: int) -> Tree:
    """The tree to the given depth, or else cut so that it fits ``most_nodes``.

    This is for formats that the reader can scroll, so width doesn't matter.
    """
    builder, cut_at = Builder(subject), None
    if subject.depth is None:
        cut_at = depth_within(builder.graph, most_nodes)
    with _as_a_limit(max_nodes):
        tree = builder.build(cut_at or subject.depth, max_nodes)
    if cut_at:
        _tell_of_cut(cut_at, "The tree", f"within {most_nodes:,} nodes", tree)
    return tree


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


def _tell_of_cut(depth: int, what: str, aim: str, tree: Tree) -> None:
    other_way = "--view steps for the whole plan as numbered steps"
    if "every_move" in tree.graph:
        other_way = "the explorer (.html)"
    elif has_parts(tree):
        other_way = (
            f"write the whole {'graph' if 'merged' in tree.graph else 'tree'} to a .json file"
        )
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
