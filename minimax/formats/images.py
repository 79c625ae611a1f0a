"""A diagram as SVG, PNG or PDF."""

import shutil
import subprocess
import sys

from minimax import runtime
from minimax.errors import MinimaxError, TooLarge
from minimax.formats.dot import digraph
from minimax.views.subject import Subject

PNG_DPI = 144
MAX_LAID_OUT = 20_000  # nodes; Graphviz's time grows faster than their number

# In a process of its own, so that Ctrl-C ends it and its warnings stay off our standard error.
BUNDLED_DOT = """
import sys, pygraphviz
graph = pygraphviz.AGraph(string=sys.stdin.buffer.read().decode())
sys.stdout.buffer.write(graph.draw(format=sys.argv[1].removeprefix("-T"), prog="dot"))
"""


def write_image(form: str, subject: Subject) -> bytes:
    diagram = subject.diagram()
    if len(diagram.tree) > MAX_LAID_OUT:
        raise TooLarge(
            f"The picture would have {len(diagram.tree):,} nodes, and the limit is "
            f"{MAX_LAID_OUT:,}. Give a smaller depth, or write .dot or .json."
        )
    return render(digraph(diagram).source, form)


def render(source: str, form: str) -> bytes:
    """Lay out DOT source with the system's ``dot``, or else the one that pygraphviz bundles."""
    runtime.check_deadline("laying out the picture")
    dot = shutil.which("dot")
    command = [dot] if dot else [sys.executable, "-P", "-c", BUNDLED_DOT]
    if form == "png":
        source = source.replace("{", f"{{\n\tdpi={PNG_DPI}", 1)
    try:
        result = subprocess.run([*command, f"-T{form}"], input=source.encode(), capture_output=True)
    except OSError as error:
        raise MinimaxError(f"Graphviz could not start: {error}") from error
    if result.returncode or not result.stdout:
        lines = result.stderr.decode(errors="replace").strip().splitlines()
        cause = lines[-1] if lines else f"exit status {result.returncode}"
        program = dot or "The Graphviz in the package pygraphviz"
        raise MinimaxError(f"{program} could not draw the picture: {cause}")
    return result.stdout
