"""Translates statements and function calls. Every call is inlined."""

import ast
import contextlib
import types
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from minimax.jit.translator import containers, library, numbers, sequences
from minimax.jit.translator import values as v
from minimax.jit.translator.expressions import BINARY, Expressions, unmangled
from minimax.jit.translator.flow import Cell, Code, Join, Variables, is_new_dict
from minimax.jit.translator.scopes import Frame, appended, changes_in, own_nodes, scope_of
from minimax.jit.translator.source import Function, syntax_of
from minimax.jit.translator.values import UNSET, Closure, Refusal, Value

MAX_CALLS = 30  # the deepest nesting of calls
MAX_TURNS = 2**26  # of a while loop, which may be endless in a state that play never reaches
NOT_NEW = (
    "only names, and the items of a list or a dict that the same function made, may be assigned "
    "to; begin with a copy, as in cells = list(board)"
)
JUMPS = ast.Return | ast.Yield | ast.YieldFrom | ast.Break | ast.Continue


class Interpreter(Expressions):
    def run(self, statements: Sequence[ast.stmt]) -> None:
        is_doomed = statements and isinstance(statements[-1], ast.Raise)
        if is_doomed and not any(isinstance(node, JUMPS) for node in own_nodes(statements)):
            self.code.bail_out()  # skip the code that builds the message: it may not compile
        for statement in statements:
            self.visit(statement)

    def assign(self, target: ast.expr, value: Value) -> None:
        code, frame = self.code, self.frame
        match target:
            case ast.Name(name):
                frame.variables[name] = value
            case ast.Starred(rest):
                self.assign(rest, value)
            case ast.Tuple(parts) | ast.List(parts):
                items = code.cases(partial(_shared_out, code, parts), value)
                for part, item in zip(parts, items, strict=True):
                    self.assign(part, item)
            case ast.Subscript(ast.Name(name), key) if frame.scope and frame.scope.may_set(target):
                index = self.visit(key)
                changed = partial(_with_item, code, value)
                frame.variables[name] = code.cases(changed, frame.read(name), index)
            case _:
                raise Refusal(NOT_NEW)

    def visit_Assign(self, node: ast.Assign | ast.AnnAssign) -> None:
        targets = node.targets if isinstance(node, ast.Assign) else [node.target]
        scope, source = self.frame.scope, node.value
        if source is None or scope is None:
            return
        if isinstance(targets[0], ast.Name) and targets[0].id == scope.built_list:
            containers.push(self.code, self.kept(source), self.frame.on_yield)
            self.assign(targets[0], [])
            return
        is_new = self._is_new(source)
        if not is_new and isinstance(targets[0], ast.Name) and scope.changed_after(targets[0]):
            raise Refusal(NOT_NEW)
        is_taken_apart = is_new or all(isinstance(target, ast.Tuple) for target in targets)
        value = self.kept(source, _contents) if is_taken_apart else self.kept(source)
        for target in targets:
            self.assign(target, value)

    def visit_AnnAssign(self, node: ast.AnnAssign) -> None:
        self.visit_Assign(node)

    def _is_new(self, node: ast.expr) -> bool:
        """Whether a list or a dict from this expression is sure to have no other reference."""
        match node:
            case ast.Call(ast.Name(name)):
                return any(self.frame.read(name) is maker for maker in (list, sorted, dict))
            case ast.Call(ast.Attribute(ast.Name(name), "copy")):
                return v.kind_of(self.frame.read(name)) is list
            case ast.Subscript(_, ast.Slice()):
                return True
            case ast.IfExp(_, yes, no):
                return self._is_new(yes) and self._is_new(no)
        return isinstance(node, ast.List | ast.ListComp | ast.Dict | ast.DictComp | ast.BinOp)

    def visit_AugAssign(self, node: ast.AugAssign) -> None:
        def changed(old: Value, value: Value) -> Value:
            if not containers.is_hashable(old):  # another name may see it change
                raise v.unsupported("changing in place", old)
            return sequences.operate(self.code, BINARY[type(node.op)], old, value)

        old = self.visit(node.target)
        self.assign(node.target, self.code.cases(changed, old, self.kept(node.value)))

    def visit_Expr(self, node: ast.Expr) -> None:
        scope = self.frame.scope
        if scope and (item := appended(node, scope.built_list)):
            self.frame.on_yield(self.kept(item))
        else:
            self.visit(node.value)

    def visit_Pass(self, node: ast.Pass) -> None:
        pass

    def visit_If(self, node: ast.If) -> None:
        self.choose(node.test, partial(self.run, node.body), partial(self.run, node.orelse))

    def visit_Assert(self, node: ast.Assert) -> None:
        self.choose(node.test, lambda: None, self.code.bail_out)

    def visit_Raise(self, node: ast.Raise) -> None:
        self.code.bail_out()

    def visit_Try(self, node: ast.Try) -> None:
        """Compiled code bails out wherever Python would raise, so no handler is ever needed."""
        if node.finalbody:
            raise Refusal("finally is not compiled; leave it out")
        self.run(node.body)
        self.run(node.orelse)

    def visit_Return(self, node: ast.Return) -> None:
        frame, value = self.frame, node.value and self.visit(node.value)
        if frame.scope and frame.scope.built_list:  # what was appended has been yielded already
            containers.push(self.code, value, frame.on_yield)
        frame.on_return(value)

    def visit_Yield(self, node: ast.Yield) -> None:
        self.frame.on_yield(node.value and self.kept(node.value))

    def visit_YieldFrom(self, node: ast.YieldFrom) -> v.Marker:
        containers.push(self.code, self.kept(node.value), self.frame.on_yield)
        return UNSET  # what the generator returned is not kept

    # ---- Loops

    def visit_Continue(self, node: ast.Continue) -> None:
        self.frame.loops[-1][0].jump(self.frame.variables)

    def visit_Break(self, node: ast.Break) -> None:
        self.frame.loops[-1][1].jump(self.frame.variables)

    def visit_For(self, node: ast.For) -> None:
        def turn(end: Join, value: Value) -> None:
            self.assign(node.target, value)
            self._turn(node, end)

        def loop(iterable: Value, end: Join) -> None:
            each = containers.spelled_out if self._fills_dict(node) else containers.unrolled
            if (items := each(self.code, iterable)) is None:
                with self._carrying(node) as carried:
                    containers.push(self.code, iterable, partial(carried, partial(turn, end)))
            for is_present, value in items or ():
                self.either(is_present, partial(turn, end, value), lambda: None)

        self.by_cases(self.kept(node.iter), lambda it: self._until_break(node, partial(loop, it)))

    def _fills_dict(self, loop: ast.For) -> bool:
        """Whether the loop sets an item of a dict that was made before it."""
        return any(
            isinstance(at, ast.Subscript) and is_new_dict(self.frame.variables.get(name))
            for name, at in changes_in(loop)
        )

    def visit_While(self, node: ast.While) -> None:
        code, turns = self.code, self.code.variable(int)
        code.assign(turns, 0)

        def turn(end: Join, done: Join) -> None:
            code.may_stop()
            code.assign(turns, numbers.add(code, numbers.confined(code, turns, 0, MAX_TURNS), 1))
            self.choose(node.test, lambda: None, lambda: done.jump(self.frame.variables))
            self._turn(node, end)

        def loop(end: Join) -> None:
            with self._carrying(node, is_read_after=False) as carried:
                self.frame.variables = code.repeat(partial(carried, partial(turn, end)))

        self._until_break(node, loop)

    def _until_break(self, node: ast.For | ast.While, loop: Callable[[Join], None]) -> None:
        def to_the_end() -> Variables:
            loop(end)
            self.run(node.orelse)
            return self.frame.variables

        (end := Join(self.code)).after(to_the_end)
        self.frame.variables = end.close()

    def _turn(self, node: ast.For | ast.While, end: Join) -> None:
        def body() -> Variables:
            self.run(node.body)
            return self.frame.variables

        self.frame.loops.append((onward := Join(self.code), end))
        onward.after(body)
        self.frame.loops.pop()
        self.frame.variables = onward.close()

    @contextlib.contextmanager
    def _carrying(
        self, node: ast.stmt, is_read_after: bool = True
    ) -> Iterator[Callable[..., None]]:
        """Keep the variables that a loop changes in cells. Yields a wrapper that emits one turn."""
        frame, changed = self.frame, dict(changes_in(node))
        before = {name: value for name, value in frame.variables.items() if name not in changed}
        kept = [name for name in frame.variables if name in changed]
        cells = {name: Cell(self.code, (frame.path, node, name)) for name in kept}

        def save() -> None:
            for name, cell in cells.items():
                cell.put(frame.variables.get(name, UNSET))

        def restore() -> None:
            frame.variables = Variables(before | {name: cell.get() for name, cell in cells.items()})

        def carried(turn: Callable[[Value], None], argument: Value) -> None:
            restore()
            turn(argument)
            save()

        save()
        yield carried
        if is_read_after:
            restore()

    # ---- Functions

    def visit_Lambda(self, node: Function, is_used_at_once: bool = False) -> Closure:
        if not is_used_at_once:
            self.require_settled(node)
        arguments, function, outer = node.args, self.frame.function, self.frame.visible()
        named = zip(arguments.kwonlyargs, arguments.kw_defaults, strict=True)
        defaults = (
            tuple(map(self.visit, arguments.defaults)),
            {name.arg: self.visit(default) for name, default in named if default},
        )
        return Closure(types.FunctionType, partial(inline, function, node, outer, defaults))

    def visit_FunctionDef(self, node: ast.FunctionDef) -> None:
        if node.decorator_list:
            raise Refusal("a function made inside a rule can't have a decorator; move it out")
        if self.frame.scope and self.frame.scope.changed_after(node):
            raise Refusal("a function uses a list that is changed later; pass it as an argument")
        self.frame.variables[node.name] = self.visit_Lambda(node)

    def visit_Attribute(self, node: ast.Attribute) -> Value:
        if node.attr == "append":
            raise Refusal("append is compiled only if the list is just returned; yield the items")
        call = Caller(self.code, (*self.frame.path, node))
        find = partial(library.attribute, call, unmangled(node.attr))
        return self.code.cases(find, self.visit(node.value))

    def visit_Call(self, node: ast.Call) -> Value:
        function, frame = self.visit(node.func), self.frame
        if function is super and not node.args:
            first = frame.function.__code__.co_varnames[0]
            if not frame.scope or not v.is_known(owner := frame.read(first)):
                raise Refusal("super() is not compiled here; name the class")
            return self.code.now(super, frame.read("__class__"), owner)

        def argument(part: ast.expr, name: str | None = None) -> list[Value]:
            if function is list and isinstance(part, ast.GeneratorExp):
                return [self.visit_ListComp(part)]
            if any(function is eager for eager in library.EAGER):
                if isinstance(part, ast.Lambda) and name == "key":
                    return [self.visit_Lambda(part, is_used_at_once=True)]
                is_used_up = node.args == [part] or (function is sum and node.args[:1] == [part])
                if isinstance(part, ast.GeneratorExp) and is_used_up:
                    return [self.visit_GeneratorExp(part, is_used_at_once=True)]
            return self.spread([part])

        if any(keyword.arg is None for keyword in node.keywords):
            raise Refusal("** in a call is not compiled; name the arguments")
        arguments = [value for part in node.args for value in argument(part)]
        keywords = {str(named.arg): argument(named.value, named.arg)[0] for named in node.keywords}
        return Caller(self.code, (*frame.path, node))(function, *arguments, **keywords)


def _contents(value: Value) -> Value:
    """What a list or a dict holds, without the list or the dict itself."""
    if isinstance(value, v.Guarded):
        return tuple(x for _, x in value.entries.values())
    if isinstance(value, v.Either):
        return tuple(map(_contents, value.options))
    return tuple(value) if v.is_short(value) else value


def _with_item(code: Code, value: Value, container: Value, key: Value) -> Value:
    if is_new_dict(container):
        return containers.with_item(code, container, key, value)
    return sequences.with_item(code, container, key, value)


def _shared_out(code: Code, targets: list[ast.expr], value: Value) -> tuple[Value, ...]:
    """Unpack a value into one item per target, where a starred target gets a list."""
    star = next((at for at, target in enumerate(targets) if isinstance(target, ast.Starred)), None)
    items = containers.unpacked(code, value, len(targets) if star is None else None)
    if star is not None and (spare := len(items) - len(targets) + 1) >= 0:
        items[star : star + spare] = [v.row(list, items[star : star + spare])]
    return tuple(items) if len(items) == len(targets) else code.bail_out()


class Caller(library.Caller):
    def python(self, function: types.FunctionType, *arguments: Value, **keywords: Value) -> Value:
        cells = zip(function.__code__.co_freevars, function.__closure__ or (), strict=True)
        outer = {name: _content(cell) for name, cell in cells}
        node = self.code.notes.derived(function, "syntax", partial(syntax_of, function))
        defaults = function.__defaults__, function.__kwdefaults__
        return inline(function, node, outer, defaults, self, *arguments, **keywords)


def _content(cell: types.CellType) -> Value:
    try:
        return cell.cell_contents
    except ValueError:
        return UNSET


def inline(
    function: types.FunctionType,
    node: Function,
    outer: dict[str, Value],
    defaults: Any,
    call: library.Caller,
    /,
    *arguments: Value,
    **keywords: Value,
) -> Value:
    code, scope = call.code, scope_of(node)
    if len(call.path) > MAX_CALLS or call.path.count(call.path[-1]) > 3:
        raise Refusal("recursion is not compiled; write a loop")
    binder = types.FunctionType(scope.binder.__code__, {}, argdefs=defaults[0])
    binder.__kwdefaults__ = defaults[1]
    bound = code.now(binder, *arguments, **keywords)
    if node.args.kwarg:
        named = {name: (True, value) for name, value in bound[node.args.kwarg.arg].items()}
        bound[node.args.kwarg.arg] = v.Guarded(dict, named)
    if node.args.vararg:
        v.row(tuple, bound[node.args.vararg.arg])

    def run(consume: Callable[[Value], object] | None = None) -> Value:
        end = Join(code)
        on_return = (lambda _: end.jump()) if consume else end.jump
        frame = Frame(
            function, scope, outer, Variables(bound), call.path, on_return, consume or bool
        )
        statements = [scope.outside_subset] if scope.outside_subset else scope.body
        end.after(partial(Interpreter(code, frame).run, statements))
        return end.close()

    if scope.is_generator:
        return sequences.generator(code, run)
    if scope.built_list:
        return sequences.listed(code, run, ast.Continue in map(type, scope.nodes))
    return run()
