"""The reading of arguments that several games share."""

import math
from collections.abc import Iterable, Mapping, Sized
from decimal import MAX_PREC, Context, Decimal
from fractions import Fraction
from typing import Any, Literal, TypeAlias

from minimax import Expected, InputError, Labels, Number, Price, Prices, State, TooLarge, Worst

Prior: TypeAlias = Literal["uniform"] | Prices

MAX_SCANNED = 5_000_000
EXACT = Context(prec=MAX_PREC)


def at_least(least: int, name: str, value: Any) -> int:
    if isinstance(value, bool) or not hasattr(value, "__index__") or value < least:
        raise InputError(f"{name} must be a whole number, {least} or more, not {value!r}.")
    return int(value)


def amount(name: str, value: Any) -> Number:
    number = value.item() if hasattr(value, "item") else value  # numpy's would overflow
    if not isinstance(number, Number) or number != number or abs(number) == math.inf:
        raise InputError(f"{name} must be a finite number, not {value!r}.")
    return number


def total(base: Any, each: Any, times: int) -> Number:
    """``base + times * each`` for any mix of numbers. Decimals are not rounded."""
    if isinstance(base, Decimal) or isinstance(each, Decimal):
        if isinstance(base, int | Decimal) and isinstance(each, int | Decimal):
            return Decimal(each).fma(times, base, EXACT)
        base, each = (Fraction(x) if isinstance(x, Decimal) else x for x in (base, each))
    result: Number = base + times * each
    return result


def count_positions(n: int | None, *tables: object, name: str = "n") -> int:
    """``n``, or else the length of the first table."""
    if n is not None:
        return at_least(1, name, n)
    for table in tables:
        if isinstance(table, Sized) and not isinstance(table, str):
            return at_least(1, f"{name}, the length of the table,", len(table))
    raise InputError(f"Give {name}, such as {name}=10, or a table of costs, such as costs=3,1,4.")


def objective_for(prior: Prior | None) -> Worst | Expected:
    if isinstance(prior, str):
        if prior != "uniform":
            raise InputError(f"prior is 'uniform' or a table of weights, not {prior!r}.")
        return Expected()
    return Worst() if prior is None else Expected(prior)


def labels_for(labels: Labels | None, *tables: object) -> Labels | None:
    """The labels given, or else those that ``read_table`` found beside a table."""
    if labels is not None:
        return labels
    found: list[Labels] = [names for t in tables if (names := getattr(t, "labels", None))]
    if any(len(names) == len(found[0]) and names != found[0] for names in found):  # type: ignore[arg-type]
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


def positions_named(builds: Iterable[int | str], n: int, labels: Labels | None) -> list[int]:
    """Positions in 1..n. An int is a position; text is a label, or else a position in digits."""
    builds = (
        list(builds) if isinstance(builds, Iterable) and not isinstance(builds, str) else [builds]
    )
    by_label: dict[str, list[int]] = {}
    if labels is not None and any(isinstance(build, str) for build in builds):
        names = map(labels, range(1, n + 1)) if callable(labels) else labels
        for k, name in labels.items() if isinstance(labels, Mapping) else enumerate(names, 1):
            by_label.setdefault(str(name), []).append(k)
    positions = []
    for build in builds:
        if isinstance(build, str) and build in by_label:
            positions += by_label[build]
        elif str(build).isdecimal() and 1 <= int(build) <= n:
            positions.append(int(build))
        else:
            raise InputError(f"untestable names {build!r}, which is no label and not in 1..{n}.")
    return positions


def infinite_positions(tables: list[Any], probes: range, known: list[int]) -> list[int]:
    """Where any of the tables is infinite. A long list without infinity is not looped over."""
    found: list[int] = []
    for table in {id(table): table for table in tables}.values():
        if isinstance(table, Mapping):
            found += [k for k, price in table.items() if price == math.inf]
        elif isinstance(table, Sized) and not isinstance(table, str | range):
            prices: Any = table.__array__() if hasattr(table, "__array__") else table
            if math.inf in prices:
                found += [k for k, price in enumerate(prices, 1) if price == math.inf]
        elif callable(table) or table == math.inf:
            if probes.stop > MAX_SCANNED:
                raise TooLarge(f"Prices by position are limited to {MAX_SCANNED:,} positions.")
            price, skipped, state = Price(table), set(known), State(probes.start, probes.stop)
            found += [k for k in probes if k not in skipped and price(state, k, "") == math.inf]
    return found
