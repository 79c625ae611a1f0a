"""A function's syntax tree, trusted only if its text compiles to the function's own code."""

import __future__

import ast
import contextlib
import dis
import functools
import linecache
import types
import warnings
from collections.abc import Iterator
from typing import Any

from minimax.jit.translator.values import Refusal

Function = ast.FunctionDef | ast.Lambda
Twin = tuple[types.CodeType, types.CodeType]  # some code, and the code that makes a function of it


def syntax_of(function: types.FunctionType) -> Function:
    code = function.__code__
    linecache.checkcache(code.co_filename)  # a module may have been edited and reloaded
    text = "".join(linecache.getlines(code.co_filename, function.__globals__))
    flags = code.co_flags & __future__.annotations.compiler_flag | ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
    for way in "whole", "by statement", function.__globals__.get("@pytest_ar"):
        for twin, parent in _twins(text, flags, way) if way else ():
            if twin == code and list(twin.co_positions()) == list(code.co_positions()):
                return _parsed(text, twin, parent)
    if text:
        raise Refusal(f"the source of {code.co_qualname} has changed since it was loaded")
    where = "a file, or a cell without a magic such as %time"
    raise Refusal(f"the source of {code.co_qualname} can't be found; define it in {where}")


@functools.lru_cache(maxsize=64)
def _twins(text: str, flags: int, way: Any) -> list[Twin]:
    """Compile the text and list its code objects, each with its parent.

    ``way`` says how: "whole" as for a script, "by statement" as in a notebook, or else it is
    pytest's module that rewrites asserts.
    """
    with contextlib.suppress(SyntaxError), warnings.catch_warnings(action="ignore"):
        sources: list[Any] = [text]
        if way == "by statement":
            sources = [ast.Module([statement], []) for statement in ast.parse(text).body]
        elif way != "whole":
            sources = [ast.parse(text)]
            way.rewrite_asserts(sources[0], text.encode())
        modules = (compile(source, "", "exec", flags, dont_inherit=True) for source in sources)
        return [twin for module in modules for twin in _inside(module)]
    return []


def _inside(parent: types.CodeType) -> Iterator[Twin]:
    for code in parent.co_consts:
        if isinstance(code, types.CodeType):
            yield code, parent
            yield from _inside(code)


def _parsed(text: str, code: types.CodeType, parent: types.CodeType) -> Function:
    """Parse only the function's own text, located by the parent's instruction that loads it."""
    first, last, start, end = _place_of(code, parent)
    lines = text.encode().splitlines(keepends=True)[first - 1 : last]
    own = b"".join([*lines[:-1], lines[-1][:end]])[start:].decode()
    above = "\n" * (first - 1)
    with warnings.catch_warnings(action="ignore"):
        if own.startswith("lambda"):
            return ast.parse(f"{above}({own})", mode="eval").body  # type: ignore[return-value]
        margin = lines[0][:start].decode()
        found: Any = ast.parse(f"if 1:{above}{margin}{own}" if margin else above + own).body[0]
    if not isinstance(found := found.body[0] if margin else found, ast.FunctionDef):
        raise Refusal(f"{code.co_qualname} is no plain def or lambda")
    return found


def _place_of(code: types.CodeType, parent: types.CodeType) -> Any:
    argument, bytecode = 0, parent.co_code  # read by hand, since dis takes ten times as long
    for operation, low, place in zip(bytecode[::2], bytecode[1::2], parent.co_positions()):  # noqa: B905
        argument |= low
        if operation == dis.opmap["LOAD_CONST"] and parent.co_consts[argument] is code:
            return place
        argument = argument << 8 if operation == dis.EXTENDED_ARG else 0
    raise Refusal(f"{code.co_qualname} is no plain def or lambda")
