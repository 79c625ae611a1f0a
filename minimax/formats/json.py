"""The tree as JSON, which reads back exactly."""

import ast
import json
import os
from decimal import Decimal
from fractions import Fraction
from pathlib import Path
from typing import Any

from minimax.errors import InputError, require_version
from minimax.model.amounts import show
from minimax.views.subject import Subject
from minimax.views.tree import Data, Tree

FORMAT = "interval-minimax strategy"
OBJECTIVES_OF_VERSION_1 = ("worst", "expected", "all parts")
MAX_BITS = 14_000  # Python reads and writes no longer integer in JSON
AMOUNTS = frozenset({"value", "paid", "cost", "probability"})
KINDS = {"lo": int, "hi": int, "label": str, "answer": str, "worst": bool, "player": int}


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
        If the file can't be read, is no strategy, or comes from a later release.
    """
    import networkx as nx

    try:
        document = json.loads(Path(path).read_bytes())
    except OSError as error:
        raise InputError(f"Can't read {path}: {error.strerror}.") from error
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} is not JSON: {error}. read_tree takes .json files.") from error
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise InputError(f"{path} is not a strategy that draw wrote.")
    version = document.get("version")
    require_version(str(path), 2 if version == 1 else version, 2)
    tree: Tree = nx.MultiDiGraph() if document.get("multigraph") else nx.DiGraph()
    try:
        tree.graph.update(_exact(document["graph"], "value"))
        required = ["lo", "hi", "value", "label"] + ["paid"] * ("merged" not in tree.graph)
        for node in document["nodes"]:
            tree.add_node(node.pop("id"), **_exact(node, *required))
        for edge in document["edges"]:
            ends = edge.pop("source"), edge.pop("target")
            tree.add_edge(*ends, **_exact(edge, "answer", "cost", "worst"))
    except (KeyError, TypeError, ValueError, AttributeError, ArithmeticError, SyntaxError) as error:
        raise InputError(f"{path} is damaged ({type(error).__name__}: {error}).") from error
    if not tree or len(tree) != len(document["nodes"]) or not _has_its_shape(tree):
        raise InputError(f"{path} is damaged: its nodes and edges form no tree.")
    if version != _version_for(tree):
        raise InputError(f"{path} is damaged: what it holds is not of version {version}.")
    return tree


def _has_its_shape(tree: Tree) -> bool:
    import networkx as nx

    if "merged" not in tree.graph:
        return nx.is_arborescence(tree)
    roots = [node for node in tree if not tree.in_degree(node)]
    return roots == [0] and nx.is_directed_acyclic_graph(tree)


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


def _exact(data: Data, *required: str) -> Data:
    data.update({name: ast.literal_eval(data[name]) for name in data.pop("tuples", ())})
    if missing := [name for name in required if name not in data]:
        raise KeyError(missing[0])
    for name, kind in KINDS.items():
        if name in data and type(data[name]) is not kind:
            raise ValueError(f"the {name} {data[name]!r} is no {kind.__name__}")
    for name in AMOUNTS.intersection(data):
        if isinstance(text := data[name], str):
            top, *bottom = map(Decimal, text.split("/", 1))
            data[name] = Fraction(top) / Fraction(*bottom) if bottom else top
        elif not isinstance(text, int | float):
            raise ValueError(f"the {name} {text!r} is no number")
    return data
