"""The values of ``run``'s options, kept apart so that other commands need not load its code."""

from enum import Enum


class OnTimeout(Enum):
    bad = "bad"
    skip = "skip"


class OnCrash(Enum):
    stop = "stop"
    bad = "bad"
    skip = "skip"
