"""A diagram as SVG, PNG or PDF."""

import importlib.util
import shutil
import struct
import subprocess
import sys
import warnings
from collections.abc import Sequence
from pathlib import Path

from minimax import runtime
from minimax.errors import MinimaxError, TooLarge
from minimax.formats.dot import digraph
from minimax.formats.fonts import fonts_for, graphviz_environment
from minimax.views.subject import Subject

PNG_DPI = 144
MAX_PIXELS = 32_767  # a side; Graphviz shrinks a larger picture to fit
MAX_LAID_OUT = 20_000  # nodes; Graphviz's time grows faster than their number

# In a process of its own, so that Ctrl-C ends it and its warnings stay off our standard error.
BUNDLED_DOT = """
import sys, pygraphviz
graph = pygraphviz.AGraph(string=sys.stdin.buffer.read().decode())
sys.stdout.buffer.write(graph.draw(format=sys.argv[1].removeprefix("-T"), prog="dot"))
"""


def write_image(form: str, subject: Subject) -> bytes:
    try:
        source = digraph(subject.diagram(max_nodes=MAX_LAID_OUT)).source
    except TooLarge as error:
        if "max_nodes" not in str(error):  # a method's limit
            raise
        raise TooLarge(
            f"The picture would have more than {MAX_LAID_OUT:,} nodes, which is the limit. "
            "Give a smaller depth, or write .dot or .json."
        ) from None
    image = render(source, form, [] if form == "svg" else fonts_for(source))
    if form == "png" and max(struct.unpack_from(">II", image, 16)) >= MAX_PIXELS - 1:
        warnings.warn(
            f"The picture was shrunk to {MAX_PIXELS:,} pixels, the most that Graphviz draws, so "
            "its text may be too small to read. Give a smaller depth, or write .svg.",
            stacklevel=3,
        )
    return image


def render(source: str, form: str, fonts: Sequence[Path] = ()) -> bytes:
    """Lay out DOT source with the system's ``dot``, or else the one that pygraphviz bundles."""
    runtime.check_deadline("laying out the picture")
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
                [*command, f"-T{form}"], input=source.encode(), capture_output=True, env=environment
            )
    except OSError as error:
        raise MinimaxError(f"Graphviz could not start: {error}") from error
    if result.returncode or not result.stdout:
        lines = result.stderr.decode(errors="replace").strip().splitlines()
        cause = lines[-1] if lines else f"exit status {result.returncode}"
        program = dot or "The Graphviz in the package pygraphviz"
        raise MinimaxError(f"{program} could not draw the picture: {cause}")
    return result.stdout
