"""Whether a split's ``key`` is the claim that states are alike, or only shares its name."""

import inspect
from types import CodeType

from minimax.model.per_position import takes
from minimax.model.split import Split

# No older than the claim, so to name it in one of these doesn't make it a helper.
MAY_NAME_KEY = ("key", "_trusts_key", "describe_move", "describe_outcome")


def has_key(split: Split, *other_rules: object) -> bool:
    """Whether states with equal keys may be solved as one."""
    return defines_key(split) and not is_helper(split, *other_rules)


def defines_key(split: Split) -> bool:
    key = type(split).key
    is_method = key is not Split.key and callable(key) and "key" not in vars(split)
    return is_method and split._trusts_key() and takes(split.key, 1)


def is_helper(split: Split, *other_rules: object) -> bool:
    """Whether the rules call ``key`` themselves.

    A split may be older than the claim and have a helper of that name. To ignore a true key
    only costs time, where to trust a false one gives a wrong value.
    """
    if split._has_rival:
        return False
    methods = [
        getattr(member, "fget", getattr(member, "__func__", member))
        for base in type(split).__mro__
        for name, member in vars(base).items()
        if name not in MAY_NAME_KEY
    ]
    functions = [inspect.unwrap(rule) for rule in (*methods, *other_rules) if callable(rule)]
    waiting = [function.__code__ for function in functions if hasattr(function, "__code__")]
    while waiting:
        code = waiting.pop()
        if "key" in code.co_names:
            return True
        waiting += [inner for inner in code.co_consts if isinstance(inner, CodeType)]
    return False
