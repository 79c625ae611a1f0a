"""What alpha-beta never looks at in a game tree, if it takes moves and answers from the left."""

import math
from typing import Any

from minimax.errors import InputError
from minimax.model.amounts import add
from minimax.views.subject import Subject
from minimax.views.tree import Tree, is_cut, maximises, moves_below


def require_alpha_beta(subject: Subject) -> None:
    rules = subject.rules
    if subject.merge or not subject.every_move:
        raise InputError("cutoffs are shown in the whole game tree: give every_move, not merge.")
    if not rules.has_adversary:
        obstacle = "dice" if rules.is_mean else "parts" if rules.has_parts else "its own objective"
        raise InputError(f"Alpha-beta is for two sides that choose, and this game has {obstacle}.")
    if not subject.is_optimal:
        raise InputError("cutoffs need the true values, so draw an optimal solution.")


def mark_cutoffs(tree: Tree) -> None:
    """Give the attribute ``pruned`` to nodes, and to the edges that lead to them.

    A search cuts off at the same places whether it is told a child's value or only a bound outside
    its window. The tree has the values, so each window follows from the one above it.
    """
    nodes, has_second_side = tree.nodes, "stakes" in tree.graph
    windows: dict[int, tuple[Any, Any]] = {0: (-math.inf, math.inf)}
    for node in tree:  # in preorder
        window = windows.pop(node, None)
        is_max = maximises(tree, node)
        for answers in moves_below(tree, node):
            has_second_side |= len(answers) > 1
            within, totals = window, []  # the other side picks the answer
            for child, edge in answers:
                totals.append(total := add(nodes[child]["paid"], nodes[child]["value"]))
                if within is None:
                    nodes[child]["pruned"] = edge["pruned"] = True
                else:
                    windows[child], within = within, _narrowed(within, total, not is_max)
            window = window and _narrowed(window, (min if is_max else max)(totals), is_max)
    if not has_second_side and len(tree) > 1 and not is_cut(tree):
        raise InputError("Alpha-beta is for two sides, and here one player decides everything.")
    tree.graph["cutoffs"] = True


def _narrowed(window: tuple[Any, Any], total: Any, is_max: bool) -> tuple[Any, Any] | None:
    """The window once a side has found a total; or None if that cuts off the rest."""
    alpha, beta = (
        (max(window[0], total), window[1]) if is_max else (window[0], min(window[1], total))
    )
    return (alpha, beta) if alpha < beta else None
