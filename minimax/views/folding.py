"""A folded tree expands each state only once. It is for large trees of games with cycles.

The full tree shows every path to a state that passes no state twice. Even a small game with cycles
can have millions of those.
"""

import itertools

from minimax.model.policy import Visit, walk
from minimax.model.state import AnyState, Step
from minimax.views.subject import Subject
from minimax.views.tree import Tree, build_tree, require_winnable


def folded_tree(subject: Subject, most_nodes: int) -> "Tree | None":
    """The folded tree, or None if folding is not needed.

    It is needed only if the full tree has more than ``most_nodes`` nodes, and a cycle shows among
    the first ``most_nodes`` of them, taken level by level.
    """
    rules, rule, root = subject.rules, subject.policy.move, subject.root
    if rules.line_search or not rules.may_have_cycles:
        return None
    require_winnable(subject.policy, root)
    visits = list(itertools.islice(walk(rules, rule, root, by_level=True), most_nodes + 1))
    goes_back = (v for v in visits if v.repeats and v.step and v.state != v.step.state)
    if len(visits) <= most_nodes or not any(goes_back):
        return None
    first_steps: dict[tuple[AnyState, int], Step | None] = {}
    depth = None
    for count, visit in enumerate(walk(rules, rule, root, by_level=True, merge=True)):
        first_steps.setdefault((visit.state, visit.player), visit.step)
        if count >= most_nodes and visit.moves_made > 1:
            depth = visit.moves_made - 1
            break

    def is_shown_elsewhere(visit: Visit) -> bool:
        return visit.step != first_steps[visit.state, visit.player]

    return build_tree(subject.rules, subject.policy, root, depth, repeats_at=is_shown_elsewhere)
