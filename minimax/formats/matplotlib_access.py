"""All use of matplotlib goes through here, since its settings belong to the whole process."""

import os
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

_LOCK = threading.RLock()


@contextmanager
def matplotlib_in_use() -> Iterator[None]:
    """Import matplotlib, and let one thread use it at a time.

    A chart changes ``rcParams`` and then puts them back. If two charts overlapped, one would put
    back the other's settings in place of the user's.
    """
    with _LOCK:
        if "matplotlib" not in sys.modules and os.environ.get("MPLBACKEND"):
            _import_whatever_the_backend()
        yield


def _import_whatever_the_backend() -> None:
    """Import matplotlib even if MPLBACKEND names a backend that is not installed.

    Matplotlib would refuse to load. A notebook passes its backend on to the commands that it
    starts, which may live in another environment. Writing a file needs no such backend.
    """
    backend = os.environ.pop("MPLBACKEND")
    try:
        import matplotlib
    finally:
        os.environ["MPLBACKEND"] = backend
    with suppress(ValueError):  # an installed backend still applies to the user's own plots
        matplotlib.rcParams.update({"backend": backend})
