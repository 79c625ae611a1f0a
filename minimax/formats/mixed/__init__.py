"""Writing the views of an equilibrium, with a table from view and suffix to writer."""

import os
from collections.abc import Callable, Collection
from typing import Literal, TypeAlias

from minimax.errors import InputError, did_you_mean, quoted
from minimax.formats import require_use
from minimax.formats.files import as_images, checked_suffix
from minimax.formats.mixed import grids, tree
from minimax.views.limits import of_any_size
from minimax.views.mixed.grids import starts_at_once
from minimax.views.mixed.shown import Shown

MixedView: TypeAlias = Literal["table", "matrix", "tree"]
Writer: TypeAlias = Callable[[Shown], bytes]


VIEWS: dict[str, dict[str, Writer]] = {
    "table": {".txt": grids.table_text, ".csv": grids.table_csv, **as_images(grids.table_image)},
    "matrix": {
        ".txt": grids.matrix_text,
        ".csv": grids.matrix_csv,
        **as_images(grids.matrix_image),
    },
    "tree": {**as_images(tree.write_image), ".dot": tree.write_dot, ".efg": tree.write_efg},
}
SUFFIXES = list(dict.fromkeys(suffix for writers in VIEWS.values() for suffix in writers))


def mixed_writer(
    view: str | None, path: str | os.PathLike[str] | None, given: Collection[str]
) -> Writer:
    """The writer for a view and a path; without a path, that for text."""
    return mixed_writer_of(view, ".txt" if path is None else checked_suffix(path, SUFFIXES), given)


def mixed_writer_of(view: str | None, suffix: str, given: Collection[str]) -> Writer:
    """``given`` names the arguments that the user gave."""
    if view is None and (suffix not in VIEWS["table"] or "depth" in given):
        view = "tree"
    if view is not None and not (isinstance(view, str) and view in VIEWS):
        raise InputError(f"Mixed play has no view {quoted(view)}. {did_you_mean(view, VIEWS)}")
    if view is not None and suffix not in VIEWS[view]:
        raise InputError(f"The view {view} is written to a file, as {' '.join(VIEWS[view])}.")
    takes = ["font", "title", "caption", *["depth"] * (view == "tree" and suffix != ".efg")]
    for argument in given:
        if argument not in takes:
            raise InputError(f"This view of mixed play takes no {argument}.")
    require_use(suffix, given)

    def write(shown: Shown) -> bytes:
        return VIEWS[view or ("matrix" if starts_at_once(shown) else "table")][suffix](shown)

    return of_any_size(write)
