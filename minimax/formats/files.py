"""A strategy in a file, in the format that its suffix names, written whole or not at all."""

import os
import shutil
import uuid
from collections.abc import Sequence
from pathlib import Path

from minimax.errors import InputError, TooLarge, did_you_mean
from minimax.formats.dot import to_graphviz
from minimax.formats.efg import to_efg
from minimax.formats.json import to_graphml, to_json
from minimax.formats.mermaid import to_mermaid
from minimax.formats.render import render
from minimax.model.game import Game
from minimax.model.policy import Policy
from minimax.model.state import State
from minimax.views.fit import tree_to_show
from minimax.views.tree import build_tree

PICTURES = (".svg", ".png", ".pdf")
SUFFIXES = (*PICTURES, ".dot", ".json", ".graphml", ".mmd", ".efg")
MAX_LAID_OUT = 20_000  # nodes; Graphviz's time grows faster than their number


def export(
    game: Game, policy: Policy, root: State, suffix: str, depth: int | None, compact: bool
) -> bytes:
    if suffix == ".efg":
        if depth is not None:
            raise InputError("A .efg file holds the whole game, so it takes no depth.")
        return to_efg(game, root).encode()
    if suffix in (".json", ".graphml"):
        return (to_json if suffix == ".json" else to_graphml)(build_tree(game, policy, root, depth))
    tree = tree_to_show(game, policy, root, depth, compact)
    if suffix == ".mmd":
        return to_mermaid(tree, compact).encode()
    if suffix in PICTURES and len(tree) > MAX_LAID_OUT:
        raise TooLarge(
            f"The picture would have {len(tree):,} nodes, and the limit is {MAX_LAID_OUT:,}. "
            "Give a smaller depth, or write .dot or .json."
        )
    source: str = to_graphviz(tree, compact).source
    return source.encode() if suffix == ".dot" else render(source, suffix[1:])


def checked_suffix(path: str | os.PathLike[str], known: Sequence[str] = SUFFIXES) -> str:
    """The format to write. This is called before any long work, so it checks the folder too."""
    target = Path(path)
    suffix = target.suffix.lower()
    if suffix not in known:
        problem = f"the unknown suffix {suffix!r}" if suffix else "no suffix to give its format"
        raise InputError(f"{path} has {problem}. {did_you_mean(suffix, known)}")
    if not target.parent.is_dir():
        raise InputError(f"Can't write {path}: there is no folder {target.parent}.")
    return suffix


def write_whole(path: str | os.PathLike[str], content: bytes) -> None:
    target = Path(os.path.realpath(path))  # write through a link, not over it
    draft = target.with_name(f".{uuid.uuid4().hex}.part")
    try:
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise InputError(f"Can't write {path}: {error.strerror}.") from error
    finally:
        if draft.exists():
            draft.unlink()
