"""Checks the arguments of ``Game.from_tests`` that list secrets or tests, or a value for each."""

from collections import Counter
from collections.abc import Callable, Hashable, Mapping, Sequence, Set
from typing import Any, TypeAlias, TypeVar

from minimax.errors import InputError, RuleError, describe_failure, quoted
from minimax.model.amounts import Number, checked, is_infinite
from minimax.model.arguments import in_order, is_missing, is_ordered, plain
from minimax.model.labels import text_of
from minimax.model.matching import in_order_of
from minimax.model.per_position import Array

T = TypeVar("T")
ForEach: TypeAlias = Sequence[T] | Array | Mapping[Any, T] | Callable[[Any], T]
"""Something for each secret or test: in their order, by name, or as a function."""


def names_in(given: Any, noun: str) -> tuple[Hashable, ...]:
    if isinstance(given, Set) and not is_ordered(given):
        given = sorted(given, key=text_of)  # so that ties are broken alike in every run
    if not is_ordered(given):
        raise InputError(f"{noun}s must be a list of hashables, not {quoted(given)}.")
    names = tuple(map(plain, in_order(given, noun)))
    try:
        repeated = [name for name, count in Counter(names).items() if count > 1]
    except TypeError:
        raise InputError(f"A {noun} is unhashable. Use a tuple or a string.") from None
    if repeated:
        raise InputError(f"The {noun} {quoted(repeated[0])} is listed twice.")
    return names


def _for_each(given: Any, names: Sequence[Hashable], what: str, noun: str) -> list[Any]:
    """A value for each name, from a sequence, a mapping or a function."""
    if getattr(given, "ndim", 1) == 1:
        given = in_order_of(names, given, f"{what}s", noun)
    if isinstance(given, Mapping):
        for name in names:
            if name not in given:
                raise InputError(f"There is no {what} for the {noun} {quoted(name)}.")
        return [given[name] for name in names]
    if callable(given):
        values: list[Any] = []
        try:
            values.extend(map(given, names))
        except Exception as error:
            failure = describe_failure(error)
            raise RuleError(
                f"The {what} of {quoted(names[len(values)])} failed: {failure}"
            ) from error
        return values
    if not is_ordered(given):
        raise InputError(
            f"Give each {noun}'s {what} in a sequence, a mapping or a function, "
            f"not as {quoted(given)}."
        )
    if len(values := list(in_order(given, what))) != len(names):
        raise InputError(f"There are {len(values):,} {what}s for {len(names):,} {noun}s.")
    return values


def amounts_for(given: Any, names: Sequence[Hashable], what: str, noun: str) -> list[Number]:
    is_number = hasattr(given, "__float__") and not getattr(given, "shape", ())
    values = [given] * len(names) if is_number else _for_each(given, names, what, noun)
    amounts = [
        checked(x, f"The {what} of {quoted(name)}") for name, x in zip(names, values, strict=True)
    ]
    for name, amount in zip(names, amounts, strict=True):
        if amount < 0:
            raise RuleError(f"The {what} of {quoted(name)} is {amount}, but it can't be negative.")
    return amounts


def weights_for(prior: Any, secrets: Sequence[Hashable]) -> list[Number] | None:
    if prior is None:
        return None
    if isinstance(prior, str) and prior != "uniform":
        raise InputError(f"prior is 'uniform' or a weight for each secret, not {quoted(prior)}.")
    weights = amounts_for(1 if isinstance(prior, str) else prior, secrets, "weight", "secret")
    if any(map(is_infinite, weights)) or not any(weights):
        raise RuleError("The weights of the prior must be finite, and not all 0.")
    return weights


def goals_for(goal: Any, secrets: Sequence[Hashable]) -> list[Hashable] | None:
    if goal is None:
        return None
    goals = list(map(plain, _for_each(goal, secrets, "goal", "secret")))
    for secret, own in zip(secrets, goals, strict=True):
        if not isinstance(own, Hashable) or is_missing(own):
            raise RuleError(
                f"The goal of {quoted(secret)} is unhashable, NaN or NA: {quoted(own)}."
            )
    return goals
