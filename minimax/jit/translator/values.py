"""The objects that stand for run-time values while rules are translated.

A *row* is a tuple or a list. A short row is kept as a real tuple or list, whose items may be
dynamic. A value's *kind* is the Python type that it has at run time.
"""

import enum
import functools
import math
import sys
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from typing import Any, NoReturn, TypeAlias, TypeVar, dataclass_transform

T = TypeVar("T")

Value: TypeAlias = Any
Shape: TypeAlias = tuple[Any, Any]
"""The structure of a value with its numbers taken out, much like a static type.

A shape is ``("number", kind)``, ``("constant", value)``, or ``(row type, the items' shapes)``. So
``(3, "a")`` and ``(7, "a")`` have one shape, and ``(3, "b")`` has another. Compiled code stores a
value as its numbers and a *tag*, which is the index of its shape in a list of those seen.
"""

LEAST, MOST = -(2**63), 2**63 - 1
SHORT = 32  # a longer row is a *table*, whose items are all known at compile time
UNROLLABLE = 16  # the items of a longer row are written out one by one only if that is needed
MAX_KEYS = 64  # of a dict that a rule makes; the code for each entry is written out
NOT_STORED = "states and keys must be numbers, a few fixed strings, None, or short tuples of them"


class Refusal(Exception):
    """Why the rules can't be translated, and what to write instead."""

    place = ""


class Marker(enum.Enum):
    UNSET = "a variable that may have no value"
    MISSING = "nothing there"


UNSET, MISSING = Marker.UNSET, Marker.MISSING


class Dynamic:
    kind: type  # of the value that it stands for

    # If the translator treats a dynamic value as a real one by mistake, refuse rather than guess.
    def _misused(self, *_: object) -> NoReturn:
        raise Refusal(f"a varying {self.kind.__name__} can't be used in this way")

    __eq__ = __ne__ = __hash__ = __bool__ = __repr__ = _misused


@dataclass_transform(eq_default=False)
def dynamic(kind: type[T]) -> type[T]:
    return dataclass(eq=False, repr=False)(kind)


@dynamic
class Word(Dynamic):
    """A bool, a finite float or an integer with known bounds, in a register or a stack slot."""

    kind: type
    least: int = LEAST
    most: int = MOST
    name: str = ""
    slot: str = ""
    origin: tuple[list[str], int] | None = None  # the block and the line that define ``name``
    # Maps the name of another integer to the lower and upper bounds of ``self - other``.
    beyond: dict[str, tuple[float, float]] = field(default_factory=dict)


@dynamic
class Ratio(Dynamic):
    """A Fraction or a Decimal, in lowest terms."""

    kind: type
    top: Value
    bottom: Value


@dynamic
class Either(Dynamic):
    """A tagged union, ``options[tag]``. It arises where branches with unlike values merge."""

    tag: Word
    options: list[Value]
    kind: type = object


@dynamic
class Entry(Dynamic):
    """``items[index]``, in a table of strings or of records."""

    kind: type
    items: list[Any]
    index: Value


@dynamic
class Span(Dynamic):
    """A range, or if ``items`` is given, the slice of that sequence which the range selects."""

    kind: type
    start: Value
    stop: Value
    step: int = 1
    items: Any = None
    written: Any = None  # the ends of a short row's slice, before they were clipped to the row


@dynamic
class Guarded(Dynamic):
    """A dict or a dict view. Its possible keys are known, but their presence may be dynamic."""

    kind: type
    entries: dict[Hashable, tuple[Value, Value]]  # key: (is it present, its value)


@dynamic
class Stream(Dynamic):
    """A list or a generator that is never built in memory.

    ``push(consume)`` emits a loop that produces the items, with ``consume(item)`` as its body.
    """

    kind: type
    push: Callable[[Callable[[Value], object]], object]
    size: Value = None  # None for a generator
    count: int | None = None  # the number of items, if it is fixed and ``each`` gives them
    # Gives ``(is it present, item)`` for each possible item, without a loop. None are present after
    # one that is absent.
    each: Callable[[], list[tuple[Value, Value]]] | None = None


@dynamic
class Closure(Dynamic):
    """A function made, or a method bound, inside a rule."""

    kind: type
    call: Callable[..., Value]


@dynamic
class Outcome(Dynamic):
    """A ``Next`` or ``Parts`` that a rule has made, and the arguments that it was made from."""

    kind: type
    items: tuple[Value, ...]


@dynamic
class Text(Dynamic):
    """A formatted string. It may be passed around, but its contents can't be read."""

    kind: type = str


def _remembered(function: Callable[[type], T]) -> Callable[[type], T]:
    return functools.lru_cache(maxsize=1024)(function)


def kind_of(value: Value) -> type:
    return value.kind if isinstance(value, Dynamic) else type(value)


def numpy(name: str) -> Any:
    """An attribute of numpy, without importing it. If numpy isn't loaded, a placeholder type."""
    return getattr(sys.modules.get("numpy"), name, Marker)


@_remembered
def plain_kind(kind: type) -> type | None:
    """The Python type for a supported kind of number (``int`` for numpy's ``int64``), or None."""
    if kind in (int, bool, float, Fraction, Decimal):
        return kind
    of_numpy = {numpy("int64"): int, numpy("bool_"): bool, numpy("float64"): float}
    return None if kind is Marker else of_numpy.get(kind)


def is_number(value: Value) -> bool:
    """Whether the value is a finite number of a supported kind.

    Infinity is never a dynamic number. It is a constant, and may be an option of an ``Either``.
    """
    if (kind := plain_kind(kind_of(value))) is None or isinstance(value, Dynamic):
        return kind is not None
    return value.is_finite() if kind is Decimal else kind is not float or math.isfinite(value)


def is_integer(value: Value) -> bool:
    return plain_kind(kind_of(value)) in (int, bool)


def is_constant(value: Value) -> bool:
    """Whether the value is None, a string, an infinity or an enum member compared by identity.

    Such a value equals no value of another sort, so it can be part of a ``Shape``.
    """
    if isinstance(value, enum.Enum):
        return type(value).__eq__ is object.__eq__
    return value is None or type(value) is str or (type(value) is float and math.isinf(value))


@_remembered
def is_row_kind(kind: type) -> bool:
    """Whether the type is tuple or list, or a subclass that behaves the same."""
    base = tuple if issubclass(kind, tuple) else list
    special = "getitem iter len contains eq ne lt le gt ge add hash getattribute"
    names = [f"__{name}__" for name in special.split()]
    is_same = all(getattr(kind, name, None) is getattr(base, name) for name in names)
    return issubclass(kind, base) and is_same and not hasattr(kind, "__bool__")


def is_short(value: Value) -> bool:
    """Whether the value is a row short enough to handle item by item. Items may be dynamic."""
    return is_row_kind(type(value)) and len(value) <= SHORT and not hasattr(value, "__dict__")


def is_known(value: Value) -> bool:
    return not isinstance(value, Dynamic) and (not is_short(value) or all(map(is_known, value)))


def is_table(value: Value) -> bool:
    """Whether a row is best read from memory: it is known, and too long to unroll."""
    return len(value) > UNROLLABLE and is_known(value)


def is_plain(value: Value) -> bool:
    """Whether the value is known, and Python can operate on it without running a user's code."""
    kind = type(value)
    if kind is dict:
        return is_plain([*value]) and is_plain([*value.values()])
    if is_row_kind(kind) or kind in (set, frozenset):
        return set(map(type, value)) <= {int, str} or all(map(is_plain, value))
    return kind is range or plain_kind(kind) is not None or is_constant(value)


def row(kind: type, items: Any) -> Value:
    if len(items := list(items)) > SHORT and not all(map(is_known, items)):
        raise Refusal(f"a varying tuple or list may have at most {SHORT} items")
    return tuple.__new__(kind, items) if issubclass(kind, tuple) else items


def terms(number: Value) -> tuple[Value, Value]:
    """The numerator and the denominator of an exact number."""
    if isinstance(number, Ratio):
        return number.top, number.bottom
    if isinstance(number, Decimal) and 10**9 % number.as_integer_ratio()[1]:
        raise Refusal(f"{number} has more than nine decimal places; give a Fraction")
    return number.as_integer_ratio() if isinstance(number, Fraction | Decimal) else (number, 1)


def flatten(value: Value, words: list[Value]) -> Shape | None:
    """Return the value's shape and append its numbers to ``words``. None if it can't be stored."""
    if is_number(value):
        words += terms(value) if kind_of(value) in (Fraction, Decimal) else [value]
        return "number", kind_of(value)
    if is_short(value):
        shapes = tuple(flatten(item, words) for item in value)
        return None if None in shapes else (type(value), shapes)
    return ("constant", value) if is_constant(value) else None


def unflatten(shape: Shape, next_word: Callable[[type], Value]) -> Value:
    """The inverse of ``flatten``: build a value, taking each number from ``next_word(kind)``."""
    form, detail = shape
    if form == "constant":
        return detail
    if form != "number":
        return row(form, (unflatten(part, next_word) for part in detail))
    if detail in (Fraction, Decimal):
        return Ratio(detail, next_word(int), next_word(int))
    return next_word(detail)


def unsupported(what: str, *values: Value) -> Refusal:
    kinds = [kind_of(value) for value in values]
    names = [name for kind in kinds for name in (kind.__name__, kind.__module__)]
    advice = next(filter(None, map(ADVICE_FOR.get, names)), ADVICE)
    return Refusal(f"{what} is not compiled for {' and '.join(names[::2])}; {advice}")


ADVICE = "work it out beforehand in a list, or write it with numbers, tuples and loops"
ADVICE_FOR = {  # by the name of a type or of its module
    "numpy": "turn the array into a list beforehand, with .tolist()",
    "collections": "turn it into a plain dict or list beforehand",
    "str": "compare letters with ==, or use ord(), or a list that is worked out beforehand",
    "Decimal": "use a Fraction",
    "set": "use a tuple, or the bits of an integer",
}
