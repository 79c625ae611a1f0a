"""The memory and cores that this process may use. A container may have fewer than the machine."""

import functools
import gc
import math
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from minimax import clock, notices
from minimax.errors import TooLarge
from minimax.tuning import tuning

if TYPE_CHECKING:
    import psutil

OWN_GROUPS, CGROUPS = Path("/proc/self/cgroup"), Path("/sys/fs/cgroup")
# For each version of Linux's control groups: the limit, the use, and the part of the use that is
# only a cache of files and is given back when it is needed.
MEMORY_FILES = (
    ("memory.max", "memory.current", "inactive_file"),
    ("memory.limit_in_bytes", "memory.usage_in_bytes", "total_inactive_file"),
)


class MemoryWatch:
    """Measures how far the process grows during one piece of work, and refuses when it is too far.

    The work may take ``allowance`` times `spare_memory`. Work that is over in a moment is never
    measured, so it doesn't wait for psutil to load.
    """

    def __init__(self, allowance: float = 1) -> None:
        self._allowance, self._next_look = allowance, time.monotonic() + tuning().memory_interval
        self._first = self._most = 0

    def check(self, what: str, advice: str = "") -> None:
        """Raise `TooLarge` if the work has taken its share. ``what`` is such as "The tree"."""
        if time.monotonic() < self._next_look:
            return
        used = used_memory()
        self._next_look = time.monotonic() + tuning().memory_interval
        if not self._first:
            self._first, self._most = used, int(self._allowance * spare_memory())
        elif used - self._first > self._most:
            spare = f"{self._most >> 20:,} MB"
            raise TooLarge(
                f"{what} needs more than the {spare} of memory to spare. {advice}".strip()
            )

    @contextmanager
    def watching(self, what: str, advice: str = "") -> Iterator[None]:
        """Check whenever the block checks its deadline."""
        try:
            with clock.also_alongside(lambda: self.check(what, advice)):
                yield
        except MemoryError:  # one object was larger than all that was left
            raise TooLarge(f"{what} doesn't fit in memory. {advice}".strip()) from None


@functools.cache
def _process(pid: int) -> "psutil.Process":
    import psutil

    return psutil.Process(pid)


def used_memory() -> int:
    return _process(os.getpid()).memory_info().rss


def spare_memory() -> int:
    """The bytes that one piece of work may take: half of what is free, within every limit."""
    import psutil

    free, process = [psutil.virtual_memory().available], psutil.Process()
    if hasattr(process, "rlimit") and (limit := process.rlimit(psutil.RLIMIT_AS)[0]) > 0:
        free.append(limit - process.memory_info().vms)
    for group in _groups("memory"):
        for limit_file, use_file, cache_name in MEMORY_FILES:
            limits, uses = _words(group / limit_file), _words(group / use_file)
            if limits and uses and limits[0].isdigit():
                stat = _words(group / "memory.stat")
                cache = int(stat[stat.index(cache_name) + 1]) if cache_name in stat else 0
                free.append(int(limits[0]) - int(uses[0]) + cache)
    return max(0, min(free)) // 2


@functools.cache
def core_count() -> int:
    """The cores that this process may run on, and has the quota to keep busy."""
    has_affinity = hasattr(os, "sched_getaffinity")
    counts = [len(os.sched_getaffinity(0)) if has_affinity else os.cpu_count() or 1]
    for group in _groups("cpu"):
        files = "cpu.max", "cpu.cfs_quota_us", "cpu.cfs_period_us"
        match [word for name in files for word in _words(group / name)]:
            case [quota, period] if quota.isdigit():
                counts.append(math.ceil(int(quota) / int(period)))
    return max(1, min(counts))


@functools.cache
def can_run_machine_code() -> bool:
    """Whether the system allows JIT-compiled code to run.

    A system that forbids it would end the process at the first compiled instruction.
    """
    import llvmlite.binding as llvm

    try:
        llvm.check_jit_execution()
    except OSError:
        notices.warn("This system forbids executable memory, so slow plain Python does the work.")
        return False
    return True


def _groups(controller: str) -> Iterator[Path]:
    """The folder of this process's control group, and those above it, whose limits hold too."""
    for line in _text(OWN_GROUPS).splitlines():
        _, controllers, name = line.split(":", 2)
        if not controllers or controller in controllers.split(","):
            group = Path(name.lstrip("/"))
            yield from (CGROUPS / controllers / folder for folder in (group, *group.parents))


def _words(file: Path) -> list[str]:
    return _text(file).split()


def _text(file: Path) -> str:
    try:
        return file.read_text()
    except OSError:  # another system than Linux, or no such limit
        return ""


@contextmanager
def collector_paused() -> Iterator[None]:
    """Pause the garbage collector while making millions of containers.

    It would scan them again and again, and never find any to free.
    """
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()
