"""The words that ``run``'s options take, apart from the code that only a run needs to load."""

from enum import Enum


class OnTimeout(Enum):
    bad = "bad"
    skip = "skip"


class OnCrash(Enum):
    stop = "stop"
    bad = "bad"
    skip = "skip"
