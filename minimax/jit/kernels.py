"""Kernels are plain Python functions, which numba compiles and caches when a game is large."""

import contextvars
import functools
import hashlib
import types
from array import array
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, TypeAlias, TypeVar, cast

from minimax import clock, notices, resources
from minimax.jit.cache import verified

F = TypeVar("F", bound=Callable[..., Any])
Vector: TypeAlias = Any
"""A list in plain Python, and a numpy array in compiled code."""

# Kernels allocate nothing, so reference counting, which would dominate their time, is off.
OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}

_unregistered: list[tuple[Callable[..., Any], bool]] = []
_machine_code: dict[tuple[Callable[..., Any], tuple[Any, ...]], Any] = {}
_loaded: set[tuple[str, type]] = set()


def kernel(function: F) -> F:
    """Mark a function that compiled code may call. It stays plain Python."""
    _unregistered.append((function, False))
    return function


def inlined(function: F) -> F:
    """Like ``kernel``, but always inlined: for a hot function whose many arguments slow a call."""
    _unregistered.append((function, True))
    return function


def floor_log2(number: int) -> int:
    """``log2(number)``, rounded down. In compiled code this takes one instruction."""
    return int(number).bit_length() - 1


def count_bits(number: int) -> int:
    """How many bits are set in a number that is not negative. It is one instruction too."""
    return int(number).bit_count()


def unsigned(index: int) -> int:
    """An index that is not negative. Compiled code then has no test for counting from the end."""
    return index


def lesser(a: Any, b: Any) -> Any:
    """``min`` of two numbers that are not NaN. Unlike ``min``, it lets float loops vectorise."""
    return a if a < b else b


def prefetch(table: Vector, row: int, column: int) -> None:
    """In compiled code, start to load an entry that will soon be read."""


def compiled(function: F, *example: Any) -> F:
    """``function`` as machine code that releases the GIL, ready for arguments like ``example``."""
    with clock.off_the_clock("compiling; this is cached for next time"):
        import numba

        signature = tuple(map(numba.typeof, example))
        if (function, signature) not in _machine_code:
            # Compile in another thread, since LLVM's callbacks would swallow Ctrl-C in this one.
            compiler = ThreadPoolExecutor(1)
            job = compiler.submit(contextvars.copy_context().run, _compile, function, signature)
            compiler.shutdown(wait=False)
            _machine_code[function, signature] = job.result()
    return cast(F, _machine_code[function, signature])


def _compile(function: Callable[..., Any], signature: tuple[Any, ...]) -> Any:
    from numba import config
    from numba.core.compiler_lock import global_compiler_lock
    from numba.extending import register_jitable

    from minimax.jit import intrinsics

    with global_compiler_lock:
        # Ignore NUMBA_DISABLE_JIT. Users set it to debug their own code, and our kernels rely
        # on numba's fixed-width integers.
        is_disabled, config.DISABLE_JIT = config.DISABLE_JIT, False
        try:
            intrinsics.teach(floor_log2, count_bits, unsigned, lesser, prefetch)
            while _unregistered:
                helper, inline = _unregistered.pop()
                register_jitable(forceinline=inline, **OPTIONS)(helper)
            return _dispatcher(function, signature)
        finally:
            config.DISABLE_JIT = is_disabled


def is_cached(function: Callable[..., Any]) -> bool:
    """Whether ``function`` was compiled before, for any types. This imports numba."""
    import numba

    try:
        dispatcher = numba.njit(twin := _twin(function), cache=True)
        return any(Path(dispatcher.stats.cache_path).glob(f"*.{twin.__qualname__}-*.nbc"))
    except (RuntimeError, AttributeError):  # no folder can hold a cache, or numba is switched off
        return False


def _twin(function: Callable[..., Any]) -> types.FunctionType:
    """A copy whose name includes a hash of the other files that the function may use.

    numba's cache notices a change only in the function's own file.
    """
    twin = types.FunctionType(function.__code__, function.__globals__, function.__name__)
    twin.__qualname__ = (
        f"{function.__name__}_{_source_digest(Path(function.__code__.co_filename).parent)}"
    )
    return twin


def _dispatcher(function: Callable[..., Any], signature: tuple[Any, ...]) -> Any:
    import numba

    twin = _twin(function)
    dispatcher = None
    try:  # numba turns to the user's cache folder if the package's is read-only
        dispatcher = numba.njit(twin, cache=True, nogil=True, **OPTIONS)
        with verified(Path(dispatcher.stats.cache_path), twin.__qualname__):
            dispatcher.compile(signature)
    except Exception:  # go on without a cache; an unrelated error will be raised again below
        if dispatcher is None or not dispatcher.signatures:
            dispatcher = numba.njit(twin, nogil=True, **OPTIONS)
            dispatcher.compile(signature)
        _tell_of_no_cache()
    return dispatcher


@functools.cache  # once, not for each kernel
def _tell_of_no_cache() -> None:
    notices.notice("Compiled code can't be cached. Set NUMBA_CACHE_DIR to a writable folder.")


@functools.cache
def _source_digest(folder: Path) -> str:
    """A hash of all the source that a kernel may use: the modules in its folder and in this one."""
    sources = sorted([*folder.glob("*.py"), *Path(__file__).parent.glob("*.py")])
    return hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()[:12]


class Backend:
    """Runs one method's kernels: compiled on arrays, or as plain Python on lists."""

    def __init__(self, method: str, number: type, *, fits_64_bits: bool, is_small: bool) -> None:
        # A small game never waits for the compiler, but uses what is already loaded.
        is_wanted = fits_64_bits and (not is_small or (method, number) in _loaded)
        self.is_compiled = is_wanted and resources.can_run_machine_code()
        self._dtype = "float64" if number is float else "int64"
        self._key = method, number

    def numbers(self, values: Iterable[Any] | int) -> Vector:
        """A vector of the values, or of that many zeros."""
        return self._vector(values, self._dtype)

    def indices(self, values: Iterable[int] | int) -> Vector:
        return self._vector(values, "int32")

    def counters(self, values: Iterable[int] | int) -> Vector:
        """Whole numbers that may pass 32 bits."""
        return self._vector(values, "int64")

    def floats(self, count: int) -> Vector:
        return self._vector(count, "float64")

    def flags(self, count: int) -> Vector:
        return self._vector(count, "uint8")

    def bytes(self, values: bytes | bytearray) -> Vector:
        return self.shared(bytearray(values))

    def shared(self, values: "array[int] | bytearray") -> Vector:
        """A vector that uses the same memory."""
        if not self.is_compiled:
            return values
        import numpy as np

        return np.asarray(values)

    def prepare(self, function: F, *example: Any) -> F:
        if not self.is_compiled:
            return function
        machine_code = compiled(function, *example)
        _loaded.add(self._key)
        return machine_code

    def _vector(self, values: Iterable[Any] | int, dtype: str) -> Vector:
        if not self.is_compiled:
            return [0] * values if isinstance(values, int) else list(values)
        import numpy as np

        if isinstance(values, range):
            return np.arange(values.start, values.stop, values.step, dtype=dtype)
        return np.zeros(values, dtype) if isinstance(values, int) else np.fromiter(values, dtype)
