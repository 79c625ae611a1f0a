"""Graphviz's own class, but a notebook shows it without the program ``dot``."""

from typing import Any

import graphviz

from minimax.formats.images import image_of


class Digraph(graphviz.Digraph):  # type: ignore[misc]
    def _repr_mimebundle_(self, *_: Any, **__: Any) -> dict[str, str]:
        return {"image/svg+xml": image_of(self.source, "svg", None, self.engine).decode()}
