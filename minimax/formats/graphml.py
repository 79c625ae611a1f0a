"""The tree as GraphML."""

import io
import re

from minimax.errors import InputError
from minimax.formats.json import as_scalars
from minimax.views.subject import Subject
from minimax.views.tree import Data, Tree

NOT_IN_XML = re.compile("[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")


def write_graphml(subject: Subject) -> bytes:
    import networkx as nx

    tree = subject.tree()
    plain: Tree = nx.DiGraph(**_for_xml(tree.graph))
    plain.add_nodes_from((node, _for_xml(data)) for node, data in tree.nodes(data=True))
    plain.add_edges_from((u, v, _for_xml(data)) for u, v, data in tree.edges(data=True))
    file = io.BytesIO()
    nx.write_graphml_xml(plain, file)
    return file.getvalue()


def _for_xml(data: Data) -> Data:
    plain = as_scalars(data)
    for name, value in plain.items():
        if isinstance(value, str) and NOT_IN_XML.search(value):
            raise InputError(f"GraphML can't hold the control character in {value!r}. Use .json.")
        if isinstance(value, int) and value.bit_length() > 63:
            plain[name] = str(value)  # GraphML's integers have 64 bits
    return plain
