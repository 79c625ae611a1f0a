"""Checks and converts the tables and numbers that users give."""

import itertools
import math
from collections.abc import Iterable, KeysView, Mapping, Set
from typing import Any

from minimax.errors import InputError, RuleError, TooLarge, quoted
from minimax.model.amounts import Number, checked
from minimax.model.matching import is_default, labelled, labels_of
from minimax.model.per_position import takes
from minimax.tuning import tuning


def as_number(value: object, name: str = "A number") -> Number:
    """Convert a finite number to int, float, Fraction or Decimal. Numpy's types could overflow.

    Raises
    ------
    InputError
        If ``value`` is not a finite number. The message calls it ``name``.
    """
    try:
        if (number := checked(value, name)) != math.inf:
            return number
    except RuleError:
        pass
    raise InputError(f"{name} must be a finite number, not {quoted(value)}.")


def as_table(source: object, name: str = "price") -> Any:
    """A private copy of any form that `Prices` allows, for a game's own use.

    A number or a function stays as it is, a mapping becomes a dict, and a generator, array or
    pandas Series becomes a sequence. The index of a Series, unless it is 0, 1, 2 and so on, is
    kept as the sequence's ``labels``. The `Game` that takes it checks the items, and matches the
    labels to its own.

    Raises
    ------
    RuleError
        If the order of the items is unclear, as in a set or a Series whose integer index is out of
        order, or if there is more than one dimension. The message calls each item a ``name``.

    Examples
    --------
    >>> as_table(k * k for k in range(1, 4))
    (1, 4, 9)
    """
    if isinstance(source, Mapping):
        return dict(source)
    if isinstance(source, range | tuple):  # nothing can change these
        return source
    if callable(source):
        if not takes(source, 1):
            raise RuleError(
                f"A function that gives a {name} takes one argument, the position. "
                "Pass a rule of (state, move, answer) to Game as cost= itself."
            )
        return source
    if hasattr(source, "__array__") and getattr(source, "shape", None) != ():
        return _from_array(source, name)
    if is_ordered(source) and not hasattr(source, "shape"):
        return in_order(source, name)
    if isinstance(source, Iterable) and not hasattr(source, "shape"):
        raise RuleError(
            f"A {name} must be a number, a sequence, a mapping or a function, not {quoted(source)}."
        )
    return checked(source, f"The {name}")


def is_ordered(source: object) -> bool:
    """Whether ``source`` is an iterable with a meaningful order: not a set, and not a string."""
    is_unordered = isinstance(source, Set) and not isinstance(source, KeysView)
    return isinstance(source, Iterable) and not (is_unordered or isinstance(source, str | bytes))


def in_order(source: Any, name: str) -> tuple[Any, ...]:
    _check_column(source, name)
    most = tuning().max_items
    items = tuple(itertools.islice(source, most + 1))
    if len(items) > most:
        raise TooLarge(f"A table may list at most {most:,} {name}s.")
    return items


def _check_column(source: Any, name: str) -> None:
    if len(shape := getattr(source, "shape", [0])) != 1:
        raise RuleError(f"The {name}s must be one column, not a table of shape {shape}.")
    index: Any = getattr(source, "index", None)
    if hasattr(index, "dtype") and index.dtype.kind in "iu" and not index.is_monotonic_increasing:
        raise RuleError(
            f"The {name}s have an integer index that is out of order. Give .to_dict() if it "
            "holds the positions, or .tolist() to take the rows as they stand."
        )


def _from_array(source: Any, name: str) -> Any:
    _check_column(source, name)
    array = source.__array__()
    if (labels := labels_of(source)) and not is_default(labels):
        return labelled(array.tolist() if array.dtype.kind in "iuf" else array, labels)
    if array.ndim == 1 and array.dtype.kind in "iuf" and array.itemsize <= 8:
        # A masked item becomes None, which is refused.
        return tuple(source.tolist()) if hasattr(source, "filled") else array.copy()
    return tuple(array)


def is_missing(value: Any) -> bool:
    """Whether a value equals nothing, not even itself, as NaN and pandas' NA do."""
    try:
        return bool(value != value)
    except TypeError:  # NA is neither true nor false
        return True


def plain_move(move: Any) -> Any:
    """A hashable move, with numpy's integers as ints so that they count as positions."""
    if type(move) is int:
        return move
    try:
        hash(move)
    except TypeError:
        raise RuleError(f"the move {quoted(move)} is unhashable. Use a tuple.") from None
    return move if type(move) is tuple else plain(move)


def plain(value: Any) -> Any:
    """Replace numpy's scalars with Python's, which don't overflow. Tuples are converted too."""
    if type(value) is tuple:
        return tuple(map(plain, value))
    return value.item() if getattr(value, "shape", None) == () else value
