"""The tree as indented text."""

from minimax.errors import TooLarge
from minimax.views.diagram import Arrow
from minimax.views.fitting import tree_within
from minimax.views.game_tree import diagram_of
from minimax.views.subject import Subject

MOST_LINES = 400  # unless a depth is given
MAX_LINES, MAX_CHARACTERS = 500_000, 100_000_000


def write_text(subject: Subject) -> bytes:
    tree = tree_within(subject, MOST_LINES, MAX_LINES)
    diagram = diagram_of(tree, subject.compact, subject.style, is_picture=False)
    below: dict[int, list[Arrow]] = {}
    for link in diagram.arrows():
        below.setdefault(link.parent, []).append(link)
    title, length, is_any_marked = diagram.title(), 0, False
    lines = [title, ""] if title else []
    waiting: list[tuple[Arrow | None, str, str]] = [(None, "", "")]
    while waiting:
        arrow, lead, indent = waiting.pop()
        box = diagram.box(arrow.child if arrow else 0)
        way = f"{', '.join(arrow.lines)} → ".lstrip() if arrow else ""
        details = f" ({'; '.join(box.details)})" if box.details else ""
        is_marked = bool(arrow and arrow.is_marked)
        is_any_marked |= is_marked
        marks = (" …" if box.kind.is_dashed else "") + (" *" if is_marked else "")
        marks += " ✗" if arrow and arrow.is_pruned else ""
        lines.append(f"{lead}{way}{' '.join(box.heading)}{details}{marks}")
        length += len(lines[-1]) + sum(len(indent) + len(row) for row in box.board)
        rail = "│  " if box.node in below else "   "
        lines += [f"{indent}{rail}{row}".rstrip() for row in box.board]
        if length > MAX_CHARACTERS:
            raise TooLarge(f"The text would pass {MAX_CHARACTERS:,} characters. Give less depth.")
        for place, link in enumerate(reversed(below.get(box.node, []))):
            fork, rail = ("├─ ", "│  ") if place else ("└─ ", "   ")
            waiting.append((link, indent + fork, indent + rail))
    key = [f"* marks {diagram.marked_path}."] if is_any_marked else []
    if "cutoffs" in tree.graph:
        key.append("✗ marks what alpha-beta, from the top down, never looks at.")
    if diagram.is_cut:
        key.append(f"Play goes on after …: {diagram.how_to_see_more()}.")
    key = subject.style.captions_or(key)
    return "\n".join([*lines, *([""] if key else []), *key, ""]).encode()
