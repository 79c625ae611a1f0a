"""The reading of arguments that several games share."""

from collections.abc import Mapping, Sized
from typing import Any, Literal, TypeAlias

from minimax import Expected, InputError, Labels, Prices, Worst

PriorArgument: TypeAlias = Literal["uniform"] | Prices


def at_least(least: int, name: str, value: Any) -> int:
    if isinstance(value, bool) or not hasattr(value, "__index__") or value < least:
        raise InputError(f"{name} must be a whole number, {least} or more, not {value!r}.")
    return int(value)


def count_positions(n: int | None, *tables: object, name: str = "n") -> int:
    """``n``, or else the length of the first table."""
    if n is not None:
        return at_least(1, name, n)
    for table in tables:
        if isinstance(table, Sized) and not isinstance(table, str):
            return at_least(1, f"{name}, the length of the table,", len(table))
    raise InputError(f"Give {name}, such as {name}=10, or a table of costs, such as costs=3,1,4.")


def builds_weighted(prior: PriorArgument | None, last_is_bad: bool) -> range | None:
    """The builds that a prior lists; its last weight may be for the outcome "none"."""
    if isinstance(prior, str) or not isinstance(prior, Sized):
        return None
    return range(len(prior) - (not last_is_bad))


def objective_for(prior: PriorArgument | None) -> Worst | Expected:
    if isinstance(prior, str):
        if prior != "uniform":
            raise InputError(f"prior is 'uniform' or a table of weights, not {prior!r}.")
        return Expected()
    return Worst() if prior is None else Expected(prior)


def labels_for(labels: Labels | None, *tables: object) -> Labels | None:
    """The labels given, or else those that ``read_table`` found beside a table."""
    if labels is not None:
        return labels
    found: list[tuple[str, ...]] = [names for t in tables if (names := getattr(t, "labels", None))]
    if any(len(names) == len(found[0]) and names != found[0] for names in found):
        raise InputError(
            "The tables label their rows differently. Put the rows in one order, or give labels."
        )
    return found[0] if found else None


def with_none_after(n: int, labels: Labels | None) -> Labels:
    """Labels for 1..n, and "none" for n + 1."""
    if labels is None or isinstance(labels, Mapping):
        return {n + 1: "none", **(labels or {})}
    names = [labels(k) for k in range(1, n + 1)] if callable(labels) else list(labels)
    if len(names) != n:
        raise InputError(f"There are {len(names):,} labels for {n:,} positions. Give one for each.")
    return [*names, "none"]
