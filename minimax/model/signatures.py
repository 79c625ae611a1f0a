"""The signatures of users' functions."""

import inspect
import sys
import typing
from collections.abc import Callable


def signature_of(function: Callable[..., object]) -> inspect.Signature:
    """An annotation with a name that only a type checker sees counts as none."""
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
