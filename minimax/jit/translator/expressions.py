"""The value of an expression. A method ``visit_X`` evaluates the nodes of type ``ast.X``."""

import ast
import dataclasses
import operator as op
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial, reduce
from typing import Any

from minimax.errors import is_ours
from minimax.jit.translator import containers, numbers, sequences
from minimax.jit.translator import values as v
from minimax.jit.translator.flow import Code, Variables
from minimax.jit.translator.scopes import Frame, changes, own_nodes
from minimax.jit.translator.values import UNSET, Guarded, Refusal, Value

BINARY = {
    ast.Add: op.add,
    ast.Sub: op.sub,
    ast.Mult: op.mul,
    ast.Div: op.truediv,
    ast.FloorDiv: op.floordiv,
    ast.Mod: op.mod,
    ast.Pow: op.pow,
    ast.LShift: op.lshift,
    ast.RShift: op.rshift,
    ast.BitAnd: op.and_,
    ast.BitOr: op.or_,
    ast.BitXor: op.xor,
    ast.MatMult: op.matmul,
}
UNARY = {ast.USub: op.neg, ast.UAdd: op.pos, ast.Invert: op.invert}
ORDERS = {ast.Lt: op.lt, ast.LtE: op.le, ast.Gt: op.gt, ast.GtE: op.ge}
OPPOSITES = {ast.NotEq: ast.Eq, ast.IsNot: ast.Is, ast.NotIn: ast.In}
SETS = "sets are not compiled; use a tuple, or the bits of an integer"
INSTEAD = {
    "Set": SETS,
    "SetComp": SETS,
    "Match": "match is not compiled; write if and elif",
    "Slice": "a slice of several axes is not compiled; write grid[row][lo:hi]",
}


@dataclass
class Expressions:
    code: Code
    frame: Frame

    def within(self, frame: Frame) -> Any:
        return type(self)(self.code, frame)

    def visit(self, node: Any) -> Value:
        name = type(node).__name__
        try:
            self.code.take_step()
            if (method := getattr(self, f"visit_{name}", None)) is None:
                raise Refusal(INSTEAD.get(name, f"Python's {name} is not compiled; {v.ADVICE}"))
            return method(node)
        except Refusal as refusal:
            file = self.frame.function.__code__.co_filename
            if not refusal.place and not is_ours(file):
                refusal.place = f"{file}, line {node.lineno}"
            raise

    def assign(self, target: ast.expr, value: Value) -> None:
        raise NotImplementedError

    def kept(self, node: ast.expr, parts: Callable[[Value], Value] = lambda whole: whole) -> Value:
        """Evaluate a value that outlasts its statement. Refuse if it may hold a list changed later.

        Setting an item is translated as giving the variable a new list. That matches Python only if
        the old list has no alias through which the change could be seen.
        """
        value, frame = self.visit(node), self.frame
        for name in frame.scope.changed_after(node) if frame.scope else ():
            if _may_hold(parts(value), frame.variables.get(name)):
                raise Refusal(f"{name} is changed while it is in use elsewhere; use a copy of it")
        return value

    # ---- Paths

    def apart(self, split: Callable[..., Value], *sides: Callable[..., Value]) -> Value:
        """``split(*sides)``, where each side starts from these variables and may change them."""
        frame, before = self.frame, self.frame.variables

        def run(side: Callable[..., Value], *arguments: Value) -> tuple[Value, Variables]:
            frame.variables = Variables(before)
            return side(*arguments), frame.variables

        value, frame.variables = split(*(partial(run, side) for side in sides))
        return value

    def by_cases(self, value: Value, then: Callable[[Value], Value]) -> Value:
        if not isinstance(value, v.Either):
            return then(value)
        return self.apart(lambda side: self.code.cases(side, value), then)

    def either(self, test: Value, yes: Callable[[], Value], no: Callable[[], Value]) -> Value:
        if type(test := containers.truth(self.code, test)) is bool:
            return yes() if test else no()
        return self.apart(partial(self.code.branch, test), yes, no)

    def choose(self, test: ast.expr, yes: Callable[[], Value], no: Callable[[], Value]) -> Value:
        """Emit an ``if``. A test such as ``x is None`` narrows the type of ``x`` on each side."""
        for name in _tested_for_identity(test):
            if isinstance(value := self.frame.variables.get(name), v.Either):

                def knowing(option: Value, name: str = name) -> Value:
                    self.frame.variables[name] = option
                    return self.choose(test, yes, no)

                return self.by_cases(value, knowing)
        return self.either(self.visit(test), yes, no)

    def visit_IfExp(self, node: ast.IfExp) -> Value:
        return self.choose(node.test, *(partial(self.visit, n) for n in (node.body, node.orelse)))

    def visit_BoolOp(self, node: ast.BoolOp, at: int = 0) -> Value:
        def onward(value: Value) -> Value:
            sides = partial(self.visit_BoolOp, node, at + 1), lambda: value
            return self.either(value, *sides[:: 1 if isinstance(node.op, ast.And) else -1])

        value = self.visit(node.values[at])
        return value if at + 1 == len(node.values) else self.by_cases(value, onward)

    # ---- Operators

    def visit_Constant(self, node: ast.Constant) -> Value:
        return node.value

    def visit_Name(self, node: ast.Name) -> Value:
        return self.frame.read(unmangled(node.id))

    def visit_NamedExpr(self, node: ast.NamedExpr) -> Value:
        if self.frame.scope is None:
            raise Refusal(":= is not compiled in a comprehension; write a loop")
        self.assign(node.target, value := self.kept(node.value))
        return value

    def visit_BinOp(self, node: ast.BinOp) -> Value:
        operands = self.visit(node.left), self.visit(node.right)
        return sequences.operate(self.code, BINARY[type(node.op)], *operands)

    def visit_UnaryOp(self, node: ast.UnaryOp) -> Value:
        code, value = self.code, self.visit(node.operand)
        if isinstance(node.op, ast.Not):
            return numbers.negation(code, containers.truth(code, value))
        return containers.unary(code, UNARY[type(node.op)], value)

    def visit_Compare(self, node: ast.Compare, at: int = 0, left: Value = UNSET) -> Value:
        left = self.visit(node.left) if left is UNSET else left
        kind, right_node = type(node.ops[at]), node.comparators[at]
        if kind in (ast.In, ast.NotIn) and isinstance(right_node, ast.Set):
            right_node = ast.copy_location(ast.Tuple(right_node.elts), right_node)
        result = self._compare(kind, left, right := self.visit(right_node))
        if at + 1 == len(node.ops):
            return result
        return self.either(result, partial(self.visit_Compare, node, at + 1, right), lambda: result)

    def _compare(self, kind: type, a: Value, b: Value) -> Value:
        code = self.code
        if kind in OPPOSITES:
            return containers.opposite(code, self._compare(OPPOSITES[kind], a, b))
        if kind in ORDERS:
            return containers.ordered(code, ORDERS[kind], a, b)
        if kind is ast.In:
            return containers.contains(code, b, a)
        return (containers.equal if kind is ast.Eq else containers.identical)(code, a, b)

    def visit_Subscript(self, node: ast.Subscript) -> Value:
        container, part = self.visit(node.value), node.slice
        if not isinstance(part, ast.Slice):
            return containers.item(self.code, container, self.visit(part))
        ends = (end and self.visit(end) for end in (part.lower, part.upper, part.step))
        return containers.sliced(self.code, container, *ends)

    def visit_JoinedStr(self, node: ast.JoinedStr) -> Value:
        parts = list(map(self.visit, node.values))
        return "".join(parts) if all(map(v.is_known, parts)) else v.Text()

    def visit_FormattedValue(self, node: ast.FormattedValue) -> Value:
        value, spec = self.visit(node.value), node.format_spec and self.visit(node.format_spec)
        if v.is_plain(value) and v.is_plain(spec):
            convert = {-1: lambda x: x, ord("s"): str, ord("r"): repr, ord("a"): ascii}
            return self.code.now(format, convert[node.conversion](value), spec or "")
        if spec is not None or not containers.is_hashable(value):
            raise v.unsupported("formatting", value)
        return v.Text()

    # ---- Collections

    def spread(self, nodes: Sequence[ast.expr]) -> list[Value]:
        values = []
        for node in nodes:
            is_starred = isinstance(node, ast.Starred)
            value = self.visit(node.value if isinstance(node, ast.Starred) else node)
            values += containers.unpacked(self.code, value) if is_starred else [value]
        return values

    def visit_Tuple(self, node: ast.Tuple | ast.List) -> Value:
        code, kind = self.code, tuple if isinstance(node, ast.Tuple) else list
        if not any(isinstance(part, ast.Starred) for part in node.elts):
            return v.row(kind, map(self.visit, node.elts))
        parts = [
            sequences.converted(code, kind, self.visit(part.value))
            if isinstance(part, ast.Starred)
            else kind([self.visit(part)])
            for part in node.elts
        ]
        return reduce(partial(sequences.operate, code, op.add), parts)

    def visit_List(self, node: ast.List) -> Value:
        return self.visit_Tuple(node)

    def visit_Dict(self, node: ast.Dict) -> Value:
        made = Guarded(dict, {})
        for key, value in zip(node.keys, node.values, strict=True):
            if key is None:
                made = containers.updated(self.code, made, self.visit(value))
            else:
                made = containers.with_item(self.code, made, self.visit(key), self.visit(value))
        return made

    def _inner(self, node: Any) -> Any:
        """A comprehension's own frame, with the variables around it as they are now."""
        targets = own_nodes(clause.target for clause in node.generators)
        own = {name: UNSET for name, _ in changes(targets)}
        frame = self.frame
        inner = Frame(frame.function, None, frame.visible(), Variables(own), frame.path)
        inner.outer_changes = partial(frame.changes_after, place=node)
        return self.within(inner)

    def clauses(self, clauses: list[Any], iterable: Value, body: Callable[[], object]) -> None:
        """Emit a comprehension's loops and filters. A dict is built in the variable ``.made``."""

        def passing(tests: list[ast.expr]) -> None:
            if tests:
                self.choose(tests[0], partial(passing, tests[1:]), lambda: None)
            elif clauses[1:]:
                self.clauses(clauses[1:], self.visit(clauses[1].iter), body)
            else:
                body()

        def turn(value: Value) -> None:
            self.assign(clauses[0].target, value)
            passing(clauses[0].ifs)

        is_dict = ".made" in self.frame.variables
        each = containers.spelled_out if is_dict else containers.unrolled
        if is_dict and isinstance(iterable, v.Either):
            self.by_cases(iterable, lambda option: self.clauses(clauses, option, body))
        elif (items := each(self.code, iterable)) is not None:
            for is_present, value in items:
                self.either(is_present, partial(turn, value), lambda: None)
        else:
            before = Variables(self.frame.variables)
            containers.push(self.code, iterable, lambda value: self._afresh(before, turn, value))
            self.frame.variables = before

    def _afresh(self, variables: Variables, turn: Callable[[Value], None], value: Value) -> None:
        self.frame.variables = Variables(variables)
        turn(value)

    def _generator(self, node: ast.ListComp | ast.GeneratorExp, first: Value) -> Value:
        (clause, *others), outline = node.generators, self._inner(node).frame

        def fresh() -> Any:
            return self.within(dataclasses.replace(outline, variables=Variables(outline.variables)))

        def push(consume: Callable[[Value], object]) -> None:
            inner = fresh()
            inner.clauses(node.generators, first, lambda: consume(inner.visit(node.elt)))

        def made_from(value: Value) -> Value:
            (inner := fresh()).assign(clause.target, value)
            return inner.visit(node.elt)

        def each() -> list[tuple[Value, Value]]:
            return [(True, made_from(x)) for _, x in containers.spelled_out(self.code, first)]

        count = None if others or clause.ifs else containers.fixed_count(first)
        return sequences.generator(self.code, push, count, None if count is None else each)

    def visit_GeneratorExp(self, node: ast.GeneratorExp, is_used_at_once: bool = False) -> Value:
        if not is_used_at_once:
            self.require_settled(node)
        first = self.visit(node.generators[0].iter)
        if isinstance(first, v.Either) and all(map(containers.has_few, first.options)):
            return self.code.cases(partial(self._generator, node), first)
        return self._generator(node, first)

    def visit_ListComp(self, node: ast.ListComp | ast.GeneratorExp) -> Value:
        def build(first: Value) -> Value:
            return sequences.converted(self.code, list, self._generator(node, first))

        return self.code.cases(build, self.visit(node.generators[0].iter))

    def visit_DictComp(self, node: ast.DictComp) -> Value:
        def build(first: Value) -> Value:
            inner = self._inner(node)
            inner.frame.variables[".made"] = Guarded(dict, {})

            def put() -> None:
                entry = inner.visit(node.key), inner.visit(node.value)
                variables = inner.frame.variables
                variables[".made"] = containers.with_item(self.code, variables[".made"], *entry)

            inner.clauses(node.generators, first, put)
            return inner.frame.variables[".made"]

        return self.code.cases(build, self.visit(node.generators[0].iter))

    def require_settled(self, node: ast.AST) -> None:
        """Refuse a closure or a generator if a variable that it captures may change later.

        The translation captures the variables' current values, whereas Python would see the change.
        """
        frame, nodes = self.frame, list(ast.walk(node))
        if isinstance(node, ast.Lambda):  # its defaults are evaluated at once, so skip them
            nodes = list(ast.walk(node.body))
        used = {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Load)}
        for name in sorted(used & frame.visible().keys()):
            if frame.changes_after(name, node):
                raise Refusal(f"{name} changes after a function or generator has captured it")


def _may_hold(value: Value, container: Value) -> bool:
    """Whether ``value`` may be, or refer to, the list or dict ``container``."""
    if isinstance(container, v.Either):
        return any(_may_hold(value, option) for option in container.options)
    if v.kind_of(container) not in (list, dict):
        return False
    if v.kind_of(value) is v.kind_of(container) or isinstance(value, v.Stream | v.Closure):
        return True
    if isinstance(value, Guarded):
        is_view = value.kind is not dict and isinstance(container, Guarded)
        return is_view or any(_may_hold(x, container) for _, x in value.entries.values())
    if isinstance(value, v.Span):
        value = value.items
    if isinstance(value, v.Either):
        return any(_may_hold(option, container) for option in value.options)
    return isinstance(value, tuple | list) and any(_may_hold(x, container) for x in value)


def unmangled(name: str) -> str:
    if name.startswith("__") and not name.endswith("__"):
        raise Refusal(f"the name {name} is not compiled; use one underscore")
    return name


def _tested_for_identity(test: ast.expr) -> Iterator[str]:
    match test:
        case ast.Compare(ast.Name(name), [ast.Is() | ast.IsNot()]):
            yield name
        case ast.BoolOp(_, parts):
            for part in parts:
                yield from _tested_for_identity(part)
