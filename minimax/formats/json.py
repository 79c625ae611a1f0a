"""The tree as JSON, which reads back exactly."""

import ast
import itertools
import json
import math
import os
import re
from decimal import Decimal
from fractions import Fraction
from pathlib import Path
from typing import Any

from minimax.errors import InputError, RuleError, require_version
from minimax.formats.damage import AMOUNTS, Damage, require_intact
from minimax.model.amounts import Number, show
from minimax.views.subject import Subject
from minimax.views.tree import Data, Tree

FORMAT = "interval-minimax strategy"
OBJECTIVES_OF_VERSION_1 = ("worst", "expected", "all parts")
MAX_BITS = 14_000  # Python reads and writes no longer integer in JSON
FRACTION = re.compile(r"(-?\d+)/(0*[1-9]\d*)")
DECIMAL = re.compile(r"-?\d+(\.\d+)?(E[+-]\d{1,6})?")


def write_json(subject: Subject) -> bytes:
    """Node-link form, since nesting would recurse as deep as the strategy."""
    tree = subject.tree()
    document = {
        "format": FORMAT,
        "version": _version_for(tree),
        "directed": True,
        "multigraph": tree.is_multigraph(),
        "graph": as_scalars(tree.graph),
        "nodes": [
            {"id": node, **as_scalars(data), **_literals(data)}
            for node, data in tree.nodes(data=True)
        ],
        "edges": [
            {"source": u, "target": v, **as_scalars(data), **_literals(data)}
            for u, v, data in tree.edges(data=True)
        ],
    }
    return (json.dumps(document, ensure_ascii=False) + "\n").encode(errors="backslashreplace")


def read_tree(path: str | os.PathLike[str]) -> Tree:
    """The tree that `Strategy.draw` wrote to a .json file, with its values exact.

    Moves and extras that are neither plain scalars nor tuples of them come back as text.

    Raises
    ------
    InputError
        If the file can't be read, is no strategy, is damaged, or comes from a later release.
    """
    try:
        document = json.loads(Path(path).read_bytes(), object_pairs_hook=_object)
    except Damage as error:
        raise InputError(f"{path} is damaged: {error}.") from error
    except OSError as error:
        raise InputError(f"Can't read {path}: {error.strerror}.") from error
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} is not JSON: {error}. read_tree takes .json files.") from error
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise InputError(f"{path} is not a strategy that draw wrote.")
    if type(version := document.get("version")) is not int or version < 1:
        raise InputError(f"{path} is damaged: its version is {version!r}.")
    require_version(str(path), max(version, 2), 2)
    try:
        require_intact(tree := _tree_in(document))
    except (Damage, RuleError) as error:  # the latter if a sum is too large for a float
        raise InputError(f"{path} is damaged: {str(error).rstrip('.')}.") from error
    if version != _version_for(tree):
        raise InputError(f"{path} is damaged: what it holds is not of version {version}.")
    return tree


def _object(pairs: list[tuple[str, Any]]) -> Data:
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
    if counts != (len(nodes), len(nodes), len(edges)):  # one is repeated, or is missing
        raise Damage("its nodes and edges form no tree")
    return tree


def _version_for(tree: Tree) -> int:
    """Version 1 wherever it can hold the tree, so that earlier releases read it."""
    is_old = tree.graph.get("objective", "worst") in OBJECTIVES_OF_VERSION_1
    return 1 if is_old and tree.graph.keys().isdisjoint(("stakes", "merged")) else 2


def _literals(node: Data) -> Data:
    """Which of a node's or an edge's texts stand for tuples, and can be read back as those."""
    names = [name for name in ("move", "extra") if _is_literal(node.get(name), outermost=True)]
    return {"tuples": names} if names else {}


def _is_literal(value: Any, outermost: bool = False) -> bool:
    if type(value) is tuple:
        return all(map(_is_literal, value))
    return not outermost and (value is None or type(value) in (int, bool, str))


def as_scalars(data: Data) -> Data:
    return {name: _scalar(value) for name, value in data.items()}


def _scalar(value: Any) -> Any:
    if isinstance(value, Fraction):
        return f"{show(value.numerator)}/{show(value.denominator)}"  # even 3/1 keeps its kind
    if type(value) is int and value.bit_length() > MAX_BITS:
        return show(value)
    is_plain = isinstance(value, int | str) or (isinstance(value, float) and value - value == 0)
    return value if is_plain else str(value)


def _restored(data: Data) -> Data:
    """With the tuples and the amounts that were written as text."""
    names = data.pop("tuples", [])
    if names not in ([], ["move"], ["extra"], ["move", "extra"]):
        raise Damage(f"{names!r} can't be tuples")
    for name in names:
        data[name] = _tuple(name, data.get(name))
    for name in AMOUNTS.intersection(data):
        data[name] = _amount(name, data[name])
    return data


def _tuple(name: str, text: Any) -> Any:
    try:
        if _is_literal(value := ast.literal_eval(text), outermost=True):
            return value
    except (ValueError, TypeError, SyntaxError, MemoryError, RecursionError):
        pass  # literal_eval's ways to say the same
    raise Damage(f"the {name} {text!r} is no tuple")


def _amount(name: str, written: Any) -> Number:
    if type(written) is int or (type(written) is float and math.isfinite(written)):
        return written
    if isinstance(written, str):
        if terms := FRACTION.fullmatch(written):  # through Decimal, since int limits the digits
            return Fraction(Decimal(terms[1])) / Fraction(Decimal(terms[2]))
        if DECIMAL.fullmatch(written):
            return Decimal(written)
        if name == "value" and written in ("inf", "-inf"):
            return float(written)
    raise Damage(f"the {name} {written!r} is no number")
