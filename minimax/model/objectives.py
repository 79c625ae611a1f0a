"""How the answers to a move combine into one value."""

from dataclasses import dataclass
from typing import TypeAlias

from minimax.model.per_position import Prices, snapshot


@dataclass(frozen=True)
class Worst:
    """The worst case: an adversary picks each answer."""

    def __str__(self) -> str:
        return "worst"


@dataclass(frozen=True, eq=False)
class Expected:
    """The mean, when the secret is drawn from a prior. The answers must partition the interval.

    Parameters
    ----------
    prior
        A weight for each position, in any form that a price takes. The weights need not add up
        to one. The prior is uniform by default, and inside an interval of no weight.
    """

    prior: Prices | None = None

    def __post_init__(self) -> None:
        if self.prior is not None:
            object.__setattr__(self, "prior", snapshot(self.prior, "weight"))

    def __str__(self) -> str:
        return "expected"


@dataclass(frozen=True)
class AllParts:
    """The sum: every part must be finished and pays ``final``, as in cutting a stick.

    A move is paid once, so the cost rule is called with ``answer=None``.
    """

    def __str__(self) -> str:
        return "all parts"


Objective: TypeAlias = Worst | Expected | AllParts
