"""Timing, each case in a fresh process so that its memory is its own."""

import multiprocessing
import re
import resource
import sys
import time
from pathlib import Path
from typing import NamedTuple

MEMORY_LIMIT = 12 << 30


class Measurement(NamedTuple):
    result: object
    seconds: float
    megabytes: int


def timed(work):
    began = time.perf_counter()
    result = work()
    return result, time.perf_counter() - began


def best_of(count, work):
    return min(timed(work)[1] for _ in range(count))


def in_fresh_process(prepare, *arguments, timeout=120, repeat=1):
    """``prepare(*arguments)`` warms up and gives the work to time. None if it takes too long."""
    context = multiprocessing.get_context("spawn")
    receiver, sender = context.Pipe(duplex=False)
    process = context.Process(target=_measure, args=(sender, prepare, arguments, repeat))
    process.start()
    sender.close()
    try:
        receiver.recv()  # the warm-up is over
        return receiver.recv() if receiver.poll(timeout * repeat) else None
    finally:
        process.kill()
        process.join()


def _measure(sender, prepare, arguments, repeat):
    if sys.platform == "linux":
        hard = resource.getrlimit(resource.RLIMIT_AS)[1]
        limit = MEMORY_LIMIT if hard == resource.RLIM_INFINITY else min(hard, MEMORY_LIMIT)
        resource.setrlimit(resource.RLIMIT_AS, (limit, hard))
    work = prepare(*arguments)
    sender.send(None)
    result, seconds = min((timed(work) for _ in range(repeat)), key=lambda run: run[1])
    sender.send(Measurement(result, seconds, _peak_megabytes()))


def _peak_megabytes():
    if sys.platform == "linux":  # where ru_maxrss would include the parent's peak
        return int(re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[1]) >> 10
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 20


def print_row(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def print_header(*cells):
    print_row(*cells)
    print_row(*["---"] * len(cells))
