"""The tree as JSON, which reads back exactly."""

import contextlib
import io
import itertools
import json
import math
import os
import re
from decimal import Decimal
from fractions import Fraction
from pathlib import Path
from typing import Any

from minimax.errors import InputError, RuleError, quoted, require_version
from minimax.formats.damage import AMOUNTS, Damage, require_intact
from minimax.formats.literals import MAX_BITS, from_literal, to_literal
from minimax.model.amounts import Number, show
from minimax.views.building import build
from minimax.views.limits import watched
from minimax.views.subject import Subject
from minimax.views.tree import Data, Tree

FORMAT = "interval-minimax strategy"
VERSION = 4
USERS_OWN = ("state", "move", "extra", "answer")  # attributes that may be any hashable
FRACTION = re.compile(r"(-?\d+)/(0*[1-9]\d*)")
LONG_INTEGER = re.compile(r"-?[0-9]{4000,}")
DECIMAL = re.compile(r"-?\d+(\.\d+)?(E[+-]\d{1,6})?")


def write_json(subject: Subject) -> bytes:
    """Write the tree in node-link form. Nested JSON would recurse as deep as the strategy."""
    tree = build(subject)
    head = {
        "format": FORMAT,
        "version": VERSION,
        "directed": True,
        "multigraph": tree.is_multigraph(),
        "graph": as_scalars(tree.graph),
    }
    parts = {
        "nodes": ({"id": node, **_stored(data)} for node, data in tree.nodes(data=True)),
        "edges": (
            {"source": u, "target": v, **_stored(data)} for u, v, data in tree.edges(data=True)
        ),
    }
    # A record at a time, so that memory holds no second copy of the tree.
    file, encode = io.BytesIO(), json.JSONEncoder(ensure_ascii=False).encode

    def write(text: str) -> None:
        file.write(text.encode(errors="backslashreplace"))

    write(encode(head).removesuffix("}"))
    for name, records in parts.items():
        write(f', "{name}": [')
        for place, record in enumerate(watched(records)):
            write((", " if place else "") + encode(record))
        write("]")
    write("}\n")
    return file.getvalue()


def read_tree(path: str | os.PathLike[str]) -> Tree:
    """The tree that `Strategy.draw` wrote to a .json file, with its values exact.

    States, moves and answers of your own classes come back as text.

    Raises
    ------
    InputError
        If the file can't be read, is no strategy, is damaged, or comes from a later release.
    """
    try:
        document = json.loads(Path(path).read_bytes(), object_pairs_hook=strict_object)
    except Damage as error:
        raise InputError(f"{path} is damaged: {error}.") from error
    except OSError as error:
        raise InputError(f"Can't read {path}: {error.strerror}.") from error
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} is not JSON: {error}. read_tree takes .json files.") from error
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise InputError(f"{path} is not a strategy that draw wrote.")
    if type(version := document.get("version")) is not int or version < 1:
        raise InputError(f"{path} is damaged: its version is {quoted(version)}.")
    require_version(str(path), max(version, VERSION), VERSION)
    try:
        require_intact(tree := _tree_in(document))
    except (Damage, RuleError) as error:  # the latter if a sum is too large for a float
        raise InputError(f"{path} is damaged: {str(error).rstrip('.')}.") from error
    return tree


def strict_object(pairs: list[tuple[str, Any]]) -> Data:
    if len(data := dict(pairs)) < len(pairs):
        raise Damage("an object has the same key twice")
    return data


def _tree_in(document: Data) -> Tree:
    import networkx as nx

    graph, nodes, edges = (document.get(part) for part in ("graph", "nodes", "edges"))
    if not (isinstance(graph, dict) and isinstance(nodes, list) and isinstance(edges, list)):
        raise Damage("it lacks its graph, its nodes or its edges")
    if not all(isinstance(item, dict) for item in nodes + edges):
        raise Damage("a node or an edge is no object")
    numbers = [node.pop("id", None) for node in nodes]
    ends = [(edge.pop("source", None), edge.pop("target", None)) for edge in edges]
    if any(type(number) is not int for number in itertools.chain(numbers, *ends)):
        raise Damage("an id, a source or a target is no integer")
    tree: Tree = nx.MultiDiGraph() if document.get("multigraph") is True else nx.DiGraph()
    tree.graph.update(_restored(graph))
    tree.add_nodes_from(zip(numbers, map(_restored, nodes), strict=True))
    tree.add_edges_from((u, v, _restored(edge)) for (u, v), edge in zip(ends, edges, strict=True))
    counts = len(set(numbers)), len(tree), tree.number_of_edges()
    # A node or an edge is repeated, or a node is missing.
    if counts != (len(nodes), len(nodes), len(edges)):
        raise Damage("its nodes and edges form no tree")
    return tree


def _stored(data: Data) -> Data:
    """A node or an edge as stored, with a list of the attributes that are written as literals."""
    own = (name for name in USERS_OWN if name in data and not _is_scalar(data[name]))
    texts = {name: text for name in own if (text := to_literal(data[name]))}
    return as_scalars(data) | texts | ({"literals": list(texts)} if texts else {})


def as_scalars(data: Data) -> Data:
    return {name: scalar(value) for name, value in data.items()}


def scalar(value: Any) -> Any:
    if isinstance(value, Fraction):
        return f"{show(value.numerator)}/{show(value.denominator)}"  # 3/1 reads back as a Fraction
    if type(value) is int and value.bit_length() > MAX_BITS:
        return show(value)
    if isinstance(value, frozenset | tuple):  # in the same order in every run
        return to_literal(value) or str(value)
    return value if _is_scalar(value) else str(value)


def _is_scalar(value: Any) -> bool:
    if type(value) is int:
        return value.bit_length() <= MAX_BITS
    return isinstance(value, int | str) or (isinstance(value, float) and math.isfinite(value))


def _restored(data: Data) -> Data:
    """The attributes of a stored record, with literals and amounts parsed back from text."""
    for name in USERS_OWN:
        if name in data and not _is_scalar(data[name]):
            raise Damage(f"something has the {name} {quoted(data[name])}")
    for field in "tuples", "literals":  # versions 1 and 2 have the first
        names = data.pop(field, [])
        if type(names) is not list or names != [name for name in USERS_OWN if name in names]:
            raise Damage(f"{quoted(names)} can't be {field}")
        for name in names:
            data[name] = _literal(name, data.get(name), is_tuple=field == "tuples")
    for end in "lo", "hi":
        if isinstance(data.get(end), str) and LONG_INTEGER.fullmatch(data[end]):
            data[end] = int(Decimal(data[end]))
    for name in AMOUNTS.intersection(data):
        data[name] = restored_amount(name, data[name])
    return data


def _literal(name: str, text: Any, is_tuple: bool) -> Any:
    with contextlib.suppress(ValueError):
        if type(value := from_literal(text)) is tuple or not is_tuple:
            return value
    raise Damage(f"the {name} {quoted(text)} is no {'tuple' if is_tuple else 'literal'}")


def restored_amount(name: str, written: Any) -> Number:
    if type(written) is int or (type(written) is float and math.isfinite(written)):
        return written
    if isinstance(written, str):
        if terms := FRACTION.fullmatch(written):  # through Decimal, since int limits the digits
            return Fraction(Decimal(terms[1])) / Fraction(Decimal(terms[2]))
        if DECIMAL.fullmatch(written):
            return Decimal(written)
        if name in ("value", "worth") and written in ("inf", "-inf"):
            return float(written)
    raise Damage(f"the {name} {quoted(written)} is no number")
