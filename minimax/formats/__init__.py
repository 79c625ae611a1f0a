"""How to write a view: a file a format, and a table from suffix to writer."""

from collections.abc import Callable
from functools import partial

from minimax.formats.dot import write_dot
from minimax.formats.efg import write_efg
from minimax.formats.graphml import write_graphml
from minimax.formats.images import write_image
from minimax.formats.json import write_json
from minimax.formats.mermaid import write_mermaid
from minimax.views.subject import Subject

IMAGES = (".svg", ".png", ".pdf")
WRITERS: dict[str, Callable[[Subject], bytes]] = {
    **{suffix: partial(write_image, suffix[1:]) for suffix in IMAGES},
    ".dot": write_dot,
    ".json": write_json,
    ".graphml": write_graphml,
    ".mmd": write_mermaid,
    ".efg": write_efg,
}
