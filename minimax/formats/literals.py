"""Users' states, moves and answers as text that reads back as an equal value. Nothing is run."""

import ast
import math
from decimal import Decimal
from fractions import Fraction
from typing import Any

from minimax.model.outcomes import Parts

MAX_BITS = 14_000  # Python refuses to convert much longer integers to or from decimal text
CONSTRUCTORS: dict[str, Any] = {
    "frozenset": frozenset,
    "Parts": Parts,
    "Fraction": Fraction,
    "Decimal": Decimal,
}


def to_literal(value: Any) -> str | None:
    """As Python would write it, with a set's items in order; None if it could not be read back."""
    kind = type(value)
    if kind is int and value.bit_length() > MAX_BITS:
        return hex(value)
    if value is None or kind in (int, bool, str, bytes, Decimal):
        return repr(value)
    if kind is Fraction:
        return f"Fraction{to_literal(value.as_integer_ratio())}"
    if kind is float:
        return repr(value) if math.isfinite(value) else None
    if kind not in (tuple, frozenset) and not isinstance(value, Parts):
        return None
    if len(items := list(filter(None, map(to_literal, value)))) < len(value):
        return None
    if kind is frozenset:
        return f"frozenset({{{', '.join(sorted(items))}}})" if items else "frozenset()"
    if kind is tuple:
        return f"({', '.join(items)}{',' if len(items) == 1 else ''})"
    return f"Parts({', '.join(items)})"


def from_literal(text: Any) -> Any:
    """The inverse of ``to_literal``. It raises ``ValueError`` for anything else."""
    try:
        hash(value := _evaluate(ast.parse(text, mode="eval").body))
    except (TypeError, SyntaxError, ArithmeticError, MemoryError, RecursionError) as error:
        raise ValueError(text) from error
    return value


def _evaluate(node: ast.expr) -> Any:
    match node:
        case ast.Tuple(items):
            return tuple(map(_evaluate, items))
        case ast.Set(items):
            return set(map(_evaluate, items))
        case ast.Call(ast.Name(name), arguments, []) if name in CONSTRUCTORS:
            values = list(map(_evaluate, arguments))
            if name == "Fraction" and any(type(value) is not int for value in values):
                raise ValueError(name)  # "1e999999999" would take all the memory
            return CONSTRUCTORS[name](*values)
    return ast.literal_eval(node)
