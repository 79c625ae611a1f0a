"""Writing views to files: a module for each format, and a table from view and suffix to writer."""

import os
from collections.abc import Callable, Collection
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, Literal, NamedTuple, TypeAlias

from minimax.errors import InputError, did_you_mean, quoted
from minimax.formats.charts.options import plot_options
from minimax.formats.charts.profile import plot_profile
from minimax.formats.charts.table import plot_table
from minimax.formats.csv import write_options_csv, write_table_csv
from minimax.formats.dot import write_dot
from minimax.formats.efg import write_efg
from minimax.formats.explorer import write_explorer
from minimax.formats.files import as_images, checked_suffix
from minimax.formats.graphml import write_graphml
from minimax.formats.images import write_image
from minimax.formats.json import write_json
from minimax.formats.mermaid import write_mermaid
from minimax.formats.pages import write_steps_pdf, write_steps_svg
from minimax.formats.steps import write_steps_markdown, write_steps_text
from minimax.formats.text import write_text
from minimax.formats.tikz import write_table_tikz, write_tikz
from minimax.views.limits import of_any_size
from minimax.views.subject import Subject

Writer: TypeAlias = Callable[[Subject], bytes]
ViewName: TypeAlias = Literal["tree", "graph", "game", "steps", "profile", "table", "options"]


class View(NamedTuple):
    writers: dict[str, Writer]
    takes: tuple[str, ...] = ()  # which of the view-specific arguments this view accepts


def _with(writers: dict[str, Writer], **changes: Any) -> dict[str, Writer]:
    def changed(write: Writer, subject: Subject) -> bytes:
        return write(replace(subject, **changes))

    return {suffix: partial(changed, write) for suffix, write in writers.items()}


DIAGRAMS: dict[str, Writer] = {
    **as_images(write_image),
    ".dot": write_dot,
    ".json": write_json,
    ".graphml": write_graphml,
    ".mmd": write_mermaid,
    ".efg": write_efg,
    ".tex": write_tikz,
}
TREES = DIAGRAMS | {".html": write_explorer, ".txt": write_text}
STEPS: dict[str, Writer] = {
    ".txt": write_steps_text,
    ".md": write_steps_markdown,
    ".pdf": write_steps_pdf,
    ".svg": write_steps_svg,
}
VIEWS = {
    "tree": View(TREES, ("depth", "compact", "player")),
    "graph": View(_with(DIAGRAMS, merge=True), ("depth", "compact", "player")),
    "game": View(_with(TREES, every_move=True), ("depth", "cutoffs")),
    "steps": View(STEPS, ("depth", "player")),
    "profile": View(as_images(plot_profile), ("compare",)),
    "table": View(
        as_images(plot_table) | {".tex": write_table_tikz, ".csv": write_table_csv},
        ("x", "y", "where", "show"),
    ),
    "options": View(as_images(plot_options) | {".csv": write_options_csv}),
}
SUFFIXES = list(dict.fromkeys(suffix for view in VIEWS.values() for suffix in view.writers))
DATA = (".json", ".graphml", ".efg", ".csv")
# The arguments that some formats have no use for.
UNUSED_BY = {"title": DATA, "caption": (*DATA, ".html"), "cutoffs": (".efg",), "player": (".efg",)}
UNUSED_BY |= dict.fromkeys(["x", "y", "show"], (".csv",))
DEFAULTS = {"caption": True, "compact": False, "cutoffs": False, "player": 1}


def given_among(**arguments: object) -> list[str]:
    given = ((name, value) for name, value in arguments.items() if value is not None)
    return [name for name, value in given if name not in DEFAULTS or value != DEFAULTS[name]]


def writer_for(view: str, path: str | os.PathLike[str], given: Collection[str] = ()) -> Writer:
    """The writer for a view and a path. This runs before any long work, so it checks all it can."""
    writers, suffix = _view(view).writers, Path(path).suffix.lower()
    if suffix not in writers and (others := [v for v in VIEWS if suffix in VIEWS[v].writers]):
        raise InputError(
            f"The view {view} is written as {' '.join(writers)}, "
            f"and {suffix} is for {' and '.join(others)}."
        )
    return writer_of(view, checked_suffix(path, writers), given)


def writer_of(view: str, suffix: str, given: Collection[str]) -> Writer:
    """``given`` names the arguments that the user gave."""
    writers, takes = _view(view)
    for argument in given:
        takers = [name for name in VIEWS if argument in VIEWS[name].takes]
        if takers and argument not in takes:
            raise InputError(
                f"The view {view} takes no {argument}, which is for {' and '.join(takers)}."
            )
    require_use(suffix, given)
    return of_any_size(writers[suffix])


def require_use(suffix: str, given: Collection[str]) -> None:
    for argument in given:
        if suffix in UNUSED_BY.get(argument, ()):
            raise InputError(f"A {suffix} file has no use for {argument}.")


def _view(name: object) -> View:
    if not isinstance(name, str) or name not in VIEWS:
        raise InputError(f"There is no view {quoted(name)}. {did_you_mean(name, VIEWS)}")
    return VIEWS[name]
