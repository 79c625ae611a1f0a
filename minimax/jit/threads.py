"""Running kernels, which release the GIL, on every core."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from minimax import resources


@contextmanager
def thread_pool() -> Iterator[ThreadPoolExecutor]:
    """A pool with a thread per core. A deadline or Ctrl-C cancels the jobs that have not begun."""
    pool = ThreadPoolExecutor(resources.core_count())
    try:
        yield pool
    finally:
        pool.shutdown(cancel_futures=True)
