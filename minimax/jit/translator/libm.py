"""Logarithms and powers of floats, from the C library that Python itself calls."""

import ctypes
import functools
import math
import sys

from minimax.jit.translator.flow import Code
from minimax.jit.translator.values import Refusal, Value, Word

SAMPLES = [1 / 3 + k * k / 7 for k in range(40)]


def call(code: Code, name: str, *floats: Value) -> Word:
    """Emit a call of a C math function.

    The call is by address, since LLVM rewrites functions that it knows by name, and that can change
    the last bit of the result.
    """
    function = code.raw("inttoptr i64 {} to ptr", _address(name, len(floats)))
    listed = ", ".join(["double {}"] * len(floats))
    return code.emit(float, f"call double {function}({listed})", *floats)


@functools.cache
def _address(name: str, arguments: int) -> int:
    refusal = Refusal(f"this platform's {name} is not compiled; work it out beforehand in a list")
    signature = ctypes.CFUNCTYPE(ctypes.c_double, *[ctypes.c_double] * arguments)
    try:
        function = signature((name, ctypes.CDLL("ucrtbase" if sys.platform == "win32" else None)))
    except (AttributeError, OSError):
        raise refusal from None
    # Python may be linked with another C library, so check that the two agree.
    for sample in ((x, 1.7)[:arguments] for x in SAMPLES):
        if function(*sample) != getattr(math, name)(*sample):
            raise refusal
    return ctypes.cast(function, ctypes.c_void_p).value or 0
