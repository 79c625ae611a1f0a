"""A diagram as SVG, PNG or PDF."""

import importlib.util
import os
import re
import shutil
import struct
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from minimax import clock, notices
from minimax.errors import InputError, MinimaxError, quoted
from minimax.formats.dot import digraph
from minimax.formats.files import IMAGES, checked_suffix, write_whole
from minimax.formats.fonts import fonts_for, graphviz_environment
from minimax.views.fitting import limited_diagram
from minimax.views.subject import Subject

if TYPE_CHECKING:
    import graphviz

PNG_DPI = 144
MAX_PIXELS = 32_767  # a side; Graphviz shrinks a larger picture to fit
MAX_LAID_OUT = 20_000  # nodes; Graphviz's time grows faster than their number
UNKNOWN_STYLE = re.compile(r"(?m)^.*Warning: (.*(?:not a known|unknown|unsupported).*)")

# This script runs in a subprocess, so that Ctrl-C ends it and its warnings stay off our stderr.
BUNDLED_DOT = """
import sys, pygraphviz
graph = pygraphviz.AGraph(string=sys.stdin.buffer.read().decode())
sys.stdout.buffer.write(graph.draw(format=sys.argv[1][2:], prog=sys.argv[2][2:]))
"""


def draw_graphviz(diagram: "graphviz.Digraph", path: str | os.PathLike[str]) -> None:
    """Write a ``graphviz.Digraph`` as .svg, .png or .pdf. Graphviz need not be installed.

    Examples
    --------
    Restyle a diagram, and draw it::

        diagram = solution.to_graphviz()
        diagram.attr(rankdir="LR")
        minimax.draw_graphviz(diagram, "sideways.svg")
    """
    if not isinstance(getattr(diagram, "source", None), str):
        raise InputError(
            f"Expected a graphviz.Digraph, as to_graphviz gives, not {quoted(diagram)}."
        )
    form = checked_suffix(path, IMAGES)[1:]
    write_whole(path, image_of(diagram.source, form, None, getattr(diagram, "engine", "dot")))


def write_image(form: str, subject: Subject) -> bytes:
    source = digraph(limited_diagram(subject, MAX_LAID_OUT)).source
    return image_of(source, form, subject.style.font)


def image_of(source: str, form: str, font: str | None, engine: str = "dot") -> bytes:
    fonts = [] if form == "svg" else fonts_for(source, family=font)
    image = render(source, form, fonts, engine)
    # A PNG file has its width and height at byte 16.
    if form == "png" and max(struct.unpack_from(">II", image, 16)) >= MAX_PIXELS - 1:
        notices.warn(
            f"The picture was shrunk to {MAX_PIXELS:,} pixels, the most that Graphviz draws, so "
            "its text may be too small to read. Give a smaller depth, or write .svg.",
        )
    return image


def render(source: str, form: str, fonts: Sequence[Path] = (), engine: str = "dot") -> bytes:
    """Lay out DOT source with the system's ``dot``, or else the one that pygraphviz bundles."""
    clock.check_deadline("laying out the picture")
    dot = shutil.which("dot")
    if not dot and not importlib.util.find_spec("pygraphviz"):
        raise MinimaxError(
            "Pictures need Graphviz. Install it so that dot is on the PATH, or write .mmd or .dot."
        )
    command = [dot] if dot else [sys.executable, "-P", "-c", BUNDLED_DOT]
    if form == "png":
        source = source.replace("{", f"{{\n\tdpi={PNG_DPI}", 1)
    try:
        with graphviz_environment(fonts) as environment:
            result = subprocess.run(
                [*command, f"-T{form}", f"-K{engine}"],
                input=source.encode(),
                capture_output=True,
                env=environment,
            )
    except OSError as error:
        raise MinimaxError(f"Graphviz could not start: {error}") from error
    if result.returncode or not result.stdout:
        lines = result.stderr.decode(errors="replace").strip().splitlines()
        cause = lines[-1] if lines else f"exit status {result.returncode}"
        program = dot or "The Graphviz in the package pygraphviz"
        raise MinimaxError(f"{program} could not draw the picture: {cause}")
    # Graphviz goes on with a default where it doesn't know a colour, a shape or a style.
    for complaint in dict.fromkeys(UNKNOWN_STYLE.findall(result.stderr.decode(errors="replace"))):
        notices.warn(f"Graphviz: {complaint.strip()}")
    return result.stdout
