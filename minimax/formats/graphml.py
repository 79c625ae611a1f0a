"""The tree as GraphML."""

import io
import re
from collections.abc import Collection, Iterator
from html import escape

from minimax import notices
from minimax.errors import InputError, quoted
from minimax.formats.json import as_scalars
from minimax.views.building import build
from minimax.views.limits import watched
from minimax.views.subject import Subject
from minimax.views.tree import Data, Tree

NOT_IN_XML = re.compile("[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")
FLOAT_BITS = 53
TYPES = {bool: "boolean", int: "long", float: "double", str: "string"}
HOME = "http://graphml.graphdrawing.org/xmlns"
HEAD = (
    "<?xml version='1.0' encoding='utf-8'?>\n"
    f'<graphml xmlns="{HOME}" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" '
    f'xsi:schemaLocation="{HOME} {HOME}/1.0/graphml.xsd">\n'
)


def write_graphml(subject: Subject) -> bytes:
    tree = build(subject)
    edges = [data for *_, data in tree.edges(data=True)]
    scopes = {"graph": [tree.graph], "node": list(tree.nodes.values()), "edge": edges}
    for records in scopes.values():
        for data in watched(records):
            data.update(_for_xml(data))
        _give_one_type(records)
    values = (x for records in scopes.values() for data in records for x in data.values())
    if any(map(_passes_floats, values)):
        notices.warn(
            "igraph reads every number as a float, and will round this file's integers past "
            f"2**{FLOAT_BITS}. networkx reads them exactly.",
        )
    file = io.BytesIO()
    file.writelines(text.encode() for text in watched(_document(tree, scopes)))
    return file.getvalue()


def _document(tree: Tree, scopes: dict[str, list[Data]]) -> Iterator[str]:
    """The XML, an element at a time.

    networkx's writer would hold the whole document, at seven times the memory of the tree, and
    would give the edges of a multigraph ids that repeat.
    """
    examples = {
        (scope, name): value
        for scope, records in scopes.items()
        for data in records
        for name, value in data.items()
    }
    ids = {key: f"d{number}" for number, key in enumerate(examples)}

    def data_of(scope: str, data: Data, indent: str = "      ") -> str:
        texts = ((ids[scope, name], escape(str(x), quote=False)) for name, x in data.items())
        return "".join(f'{indent}<data key="{key}">{text}</data>\n' for key, text in texts)

    yield HEAD
    for (scope, name), value in examples.items():
        kind = next(word for base, word in TYPES.items() if isinstance(value, base))
        attribute = f'attr.name="{name}" attr.type="{kind}"'
        yield f'  <key id="{ids[scope, name]}" for="{scope}" {attribute} />\n'
    yield '  <graph edgedefault="directed">\n'
    for node, data in tree.nodes(data=True):
        yield f'    <node id="{node}">\n{data_of("node", data)}    </node>\n'
    for number, (source, target, data) in enumerate(tree.edges(data=True)):
        own_id = f' id="{number}"' if tree.is_multigraph() else ""
        ends = f'source="{source}" target="{target}"'
        yield f"    <edge {ends}{own_id}>\n{data_of('edge', data)}    </edge>\n"
    yield f"{data_of('graph', tree.graph, '    ')}  </graph>\n</graphml>\n"


def _for_xml(data: Data) -> Data:
    plain = as_scalars(data)
    for name, value in plain.items():
        if isinstance(value, str) and NOT_IN_XML.search(value):
            raise InputError(
                f"GraphML can't hold the control character in {quoted(value)}. Use .json."
            )
        if isinstance(value, int) and value.bit_length() > 63:
            plain[name] = str(value)  # GraphML's integers have 64 bits
    return plain


def _give_one_type(records: Collection[Data]) -> None:
    """Give each attribute a single type, since GraphML declares it once.

    An attribute of mixed types becomes floats if that loses nothing, and otherwise text.
    """
    for name in {name for data in records for name in data}:
        holders = [data for data in records if name in data]
        if len(kinds := {type(data[name]) for data in holders}) > 1:
            fits = kinds == {int, float} and not any(_passes_floats(d[name]) for d in holders)
            for data in holders:
                data[name] = float(data[name]) if fits else str(data[name])


def _passes_floats(value: object) -> bool:
    return isinstance(value, int) and abs(value) > 2**FLOAT_BITS
