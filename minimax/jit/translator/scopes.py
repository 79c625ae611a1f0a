"""Static analysis of a function's variables (``Scope``), and a call in progress (``Frame``)."""

import ast
import builtins
import copy
import functools
import types
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from minimax.jit.translator.flow import Join, Variables
from minimax.jit.translator.source import Function
from minimax.jit.translator.values import UNSET, Refusal, Value

Place: TypeAlias = tuple[int, int]  # a line and a column

COMPREHENSIONS = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp
UNOPENED = Function | COMPREHENSIONS | ast.Name | ast.Constant
LOOPS = ast.For | ast.While
BINDING = ast.Global | ast.Nonlocal | ast.Import | ast.ImportFrom | ast.ClassDef | ast.Match


def own_nodes(nodes: Iterable[ast.AST]) -> list[Any]:
    """These nodes and their descendants, without entering inner functions or comprehensions."""
    found = list(nodes)
    for node in found:
        if not isinstance(node, UNOPENED):
            found += ast.iter_child_nodes(node)
    return found


def changes(nodes: Iterable[ast.AST]) -> Iterator[tuple[str, Any]]:
    """Each name that is assigned, or has an item set, with the node that does it."""
    for node in nodes:
        if isinstance(node, (ast.FunctionDef, ast.ExceptHandler)) and node.name:
            yield node.name, node
        elif isinstance(node, (ast.Name, ast.Subscript)) and not isinstance(node.ctx, ast.Load):
            name = node.value if isinstance(node, ast.Subscript) else node
            if isinstance(name, ast.Name):
                yield name.id, node


@functools.lru_cache(maxsize=512)
def changes_in(loop: ast.stmt) -> list[tuple[str, Any]]:
    return list(changes(own_nodes([loop])))


def _start(node: Any) -> Place:
    return node.lineno, node.col_offset


def _end(node: Any) -> Place:
    return node.end_lineno, node.end_col_offset


class Scope:
    def __init__(self, node: Function) -> None:
        body: Any = node.body
        self.body: Any = body if type(body) is list else [ast.copy_location(ast.Return(body), node)]
        self.nodes = own_nodes(self.body)
        self._statements = [node for node in self.nodes if isinstance(node, ast.stmt)]
        self._changes = list(changes(self.nodes))
        self.names = {name for name, at in self._changes if not isinstance(at, ast.Subscript)}
        self.is_generator = not {ast.Yield, ast.YieldFrom}.isdisjoint(map(type, self.nodes))
        self.outside_subset = next((n for n in self._statements if isinstance(n, BINDING)), None)
        self.built_list = self._built_list()
        given = {part.arg for part in ast.walk(node.args) if isinstance(part, ast.arg)}
        # For each assignment to an item: the variable, and the stretch of source in which its
        # list or dict must have no alias.
        self._guarded: dict[ast.AST, tuple[str, Place, Place]] = {}
        for name, at in self._changes:
            if isinstance(at, ast.Subscript) and name in self.names:
                self._guard(name, at, is_given=name in given)
        # To let Python bind the arguments, make a lambda with the same parameters that returns
        # locals().
        bare = copy.copy(node.args)
        bare.defaults, bare.kw_defaults = [], [None] * len(bare.kwonlyargs)
        twin = ast.Lambda(bare, ast.Call(ast.Name("locals", ast.Load()), [], []))
        self.binder = eval(compile(ast.fix_missing_locations(ast.Expression(twin)), "", "eval"), {})

    def changes_after(self, name: str, place: ast.AST) -> bool:
        """Whether a variable may still change once a node has been evaluated."""
        around = [node for node in self._statements if _start(node) <= _start(place) < _end(node)]
        in_loops = [_start(node) for node in around if isinstance(node, LOOPS)]
        since = min(in_loops, default=max(map(_start, around), default=(0, 0)))
        return any(_end(node) > since for changed, node in self._changes if changed == name)

    def _guard(self, name: str, item: ast.Subscript, is_given: bool) -> None:
        """Record the source that may run between the variable's last assignment and ``item``.

        Nothing is recorded if the variable may still be the caller's argument, or is bound there by
        anything but a simple assignment. Setting the item is then refused.
        """
        around = [node for node in self._statements if _start(node) <= _start(item) < _end(node)]
        blocks = [self.body, *(getattr(n, side, []) for n in around for side in ("body", "orelse"))]
        earlier = [n for b in blocks if set(b) & set(around) for n in b if _end(n) <= _start(item)]
        begun = [_start(node) for node in earlier if _names(_assigned(node, ast.expr), name)]
        since = max(begun, default=(0, 0))
        loops = [node for node in around if isinstance(node, LOOPS) and _start(node) > since]
        until = max(map(_end, loops), default=min(map(_end, around)))
        simple = {_assigned(node, ast.expr) for node in self._statements}
        others = [at for own, at in self._changes if own == name and at not in simple]
        is_bound_otherwise = any(
            since <= _start(at) < until for at in others if not isinstance(at, ast.Subscript)
        )
        if (begun or not is_given) and not is_bound_otherwise:
            self._guarded[item] = name, since, until

    def may_set(self, item: ast.AST) -> bool:
        return item in self._guarded

    def changed_after(self, place: ast.AST) -> list[str]:
        """The variables in ``place`` that may have an item set before they are next assigned."""
        guarded = self._guarded.values()
        names = [name for name, since, until in guarded if since <= _start(place) < until]
        return [name for name in names if name in _names_in(place)]

    def _uses(self, name: str) -> list[Any]:
        inner = (
            ast.walk(n) if isinstance(n, Function | COMPREHENSIONS) else [n] for n in self.nodes
        )
        return [node for nodes in inner for node in nodes if _names(node, name)]

    def _built_list(self) -> str | None:
        """The name of a list that is only created, appended to and returned, if any.

        Such a function is translated like a generator, with each ``append`` as a ``yield``. It may
        return a list display, such as ``[]``, before the list is created.
        """
        last: Any = self.body[-1]
        if not (isinstance(last, ast.Return) and isinstance(last.value, ast.Name)):
            return None
        name: str = last.value.id
        begun = [n for n in self.body if _names(_assigned(n, ast.List), name)]
        allowed = 1 + len(begun) + sum(appended(n, name) is not None for n in self.nodes)
        if len(begun) != 1 or self.is_generator:
            return None
        uses = self._uses(name)
        is_first = min(map(_end, uses)) == _end(_assigned(begun[0], ast.List))
        others = [n for n in self.nodes if isinstance(n, ast.Return) and n is not last]
        are_early = all(
            isinstance(n.value, ast.List) and _end(n) < _start(begun[0]) for n in others
        )
        return name if is_first and len(uses) == allowed and are_early else None


def _assigned(node: ast.AST, display: type) -> ast.expr | None:
    """The statement's single target, if it assigns an expression of the node type ``display``."""
    match node:
        case ast.Assign([target], value) | ast.AnnAssign(target, _, value):
            return target if isinstance(value, display) else None
    return None


def _names(node: Any, name: str | None) -> bool:
    return isinstance(node, ast.Name) and node.id == name


@functools.lru_cache(maxsize=4096)
def _names_in(node: ast.AST) -> set[str]:
    return {part.id for part in ast.walk(node) if isinstance(part, ast.Name)}


def appended(node: ast.AST, name: str | None) -> ast.expr | None:
    match node:
        case ast.Expr(ast.Call(ast.Attribute(owner, "append"), [item], [])) if _names(owner, name):
            return item
    return None


scope_of = functools.lru_cache(maxsize=512)(Scope)


@dataclass
class Frame:
    function: types.FunctionType  # the real function whose source contains this code
    scope: Scope | None  # None in a comprehension
    outer: dict[str, Value]
    variables: Variables
    path: tuple[ast.AST, ...]  # the calls that led here
    on_return: Callable[[Value], object] = bool
    on_yield: Callable[[Value], object] = bool
    loops: list[tuple[Join, Join]] = field(default_factory=list)  # where continue and break go
    outer_changes: Callable[[str], bool] = lambda name: False  # around a comprehension

    def changes_after(self, name: str, place: ast.AST) -> bool:
        if name not in self.variables:
            return self.outer_changes(name)
        return self.scope is None or self.scope.changes_after(name, place)

    def visible(self) -> dict[str, Value]:
        unset = dict.fromkeys(self.scope.names if self.scope else (), UNSET)
        return self.outer | unset | self.variables

    def read(self, name: str) -> Value:
        found: dict[str, Value] = self.variables
        if name not in found and not (self.scope and name in self.scope.names):
            for found in self.outer, self.function.__globals__, vars(builtins):
                if name in found:
                    break
        if (value := found.get(name, UNSET)) is UNSET:
            raise Refusal(
                f"{name} may have no value here, or comes out of a loop as something other than "
                "numbers and tuples; set it first"
            )
        return value
