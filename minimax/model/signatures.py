"""The signatures of users' functions."""

import inspect
import sys
import typing
from collections.abc import Callable

Arguments = typing.TypeVarTuple("Arguments")
T = typing.TypeVar("T")


def by_position(method: Callable[[*Arguments], T]) -> Callable[[*Arguments], T]:
    """Hide a method's parameter names from type checkers, so that a subclass may choose its own."""
    return method


def signature_of(function: Callable[..., object]) -> inspect.Signature:
    """The function's signature, dropping parameter annotations that only a type checker sees."""
    if sys.version_info >= (3, 14):
        from annotationlib import Format

        signature = inspect.signature(function, annotation_format=Format.FORWARDREF)
    else:
        signature = inspect.signature(function)
    parameters = [
        parameter
        if _is_known(parameter.annotation)
        else parameter.replace(annotation=parameter.empty)
        for parameter in signature.parameters.values()
    ]
    return signature.replace(parameters=parameters)


def _is_known(hint: object) -> bool:
    return not isinstance(hint, typing.ForwardRef) and all(map(_is_known, typing.get_args(hint)))


class Default:
    """Stands for an argument that was left out, where None could be a user's own state or move."""

    def __init__(self, meaning: str) -> None:
        self._meaning = meaning

    def __repr__(self) -> str:
        return f"<{self._meaning}>"
