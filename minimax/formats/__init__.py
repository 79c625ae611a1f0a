"""Writing views to files: a module for each format, and a table from view and suffix to writer."""

import os
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Literal, NamedTuple, TypeAlias

from minimax.errors import InputError, did_you_mean, quoted
from minimax.formats.charts.options import plot_options
from minimax.formats.charts.profile import plot_profile
from minimax.formats.charts.table import plot_table
from minimax.formats.csv import write_options_csv, write_table_csv
from minimax.formats.dot import write_dot
from minimax.formats.efg import write_efg
from minimax.formats.explorer import write_explorer
from minimax.formats.files import IMAGES, checked_suffix
from minimax.formats.graphml import write_graphml
from minimax.formats.images import write_image
from minimax.formats.json import write_json
from minimax.formats.mermaid import write_mermaid
from minimax.formats.text import write_text
from minimax.formats.tikz import write_table_tikz, write_tikz
from minimax.views.limits import of_any_size
from minimax.views.subject import Subject

Writer: TypeAlias = Callable[[Subject], bytes]
ViewName: TypeAlias = Literal["tree", "graph", "profile", "table", "options"]


class View(NamedTuple):
    writers: dict[str, Writer]
    takes: tuple[str, ...] = ()  # which of the view-specific arguments this view accepts


def _images(write: Callable[[str, Subject], bytes]) -> dict[str, Writer]:
    return {suffix: partial(write, suffix[1:]) for suffix in IMAGES}


def _merged(write: Writer) -> Writer:
    return lambda subject: write(replace(subject, merge=True))


DIAGRAMS: dict[str, Writer] = {
    **_images(write_image),
    ".dot": write_dot,
    ".json": write_json,
    ".graphml": write_graphml,
    ".mmd": write_mermaid,
    ".efg": write_efg,
    ".tex": write_tikz,
}
VIEWS = {
    "tree": View(DIAGRAMS | {".html": write_explorer, ".txt": write_text}, ("depth", "compact")),
    "graph": View({suffix: _merged(w) for suffix, w in DIAGRAMS.items()}, ("depth", "compact")),
    "profile": View(_images(plot_profile), ("compare",)),
    "table": View(_images(plot_table) | {".tex": write_table_tikz, ".csv": write_table_csv}),
    "options": View(_images(plot_options) | {".csv": write_options_csv}),
}
SUFFIXES = list(dict.fromkeys(suffix for view in VIEWS.values() for suffix in view.writers))


def writer_for(view: str, path: str | os.PathLike[str], **is_given: bool) -> Writer:
    """The writer for a view and a path. This runs before any long work, so it checks all it can."""
    if not isinstance(view, str) or view not in VIEWS:
        raise InputError(f"There is no view {quoted(view)}. {did_you_mean(view, VIEWS)}")
    writers, takes = VIEWS[view]
    for argument in filter(is_given.get, is_given):
        if argument not in takes:
            takers = " and ".join(name for name in VIEWS if argument in VIEWS[name].takes)
            raise InputError(f"The view {view} takes no {argument}, which is for {takers}.")
    suffix = Path(path).suffix.lower()
    if suffix not in writers and (others := [v for v in VIEWS if suffix in VIEWS[v].writers]):
        raise InputError(
            f"The view {view} is written as {' '.join(writers)}, "
            f"and {suffix} is for {' and '.join(others)}."
        )
    return of_any_size(writers[checked_suffix(path, writers)])
