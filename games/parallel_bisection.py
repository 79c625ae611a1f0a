"""Bisection with several tests at once: NWERC 2015's "Debugging"."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from games._amounts import total
from games._arguments import at_least
from minimax import Game, Number, Split, State, as_number


@dataclass(frozen=True)
class EvenProbes(Split):
    """A move is a tuple of probes, which cut the interval into nearly equal parts."""

    workers: int

    def moves(self, state: State) -> Iterator[tuple[int, ...]]:
        size = state.hi - state.lo + 1
        for parts in range(2, min(self.workers + 1, size) + 1):
            yield tuple(state.lo - 1 + size * cut // parts for cut in range(1, parts))

    def answers(self, state: State, move: tuple[int, ...]) -> dict[str, State]:
        names = ["all bad", *(f"{good} good" for good in range(1, len(move))), "all good"]
        parts = (State(a + 1, b) for a, b in pairwise((state.lo - 1, *move, state.hi)))
        return dict(zip(names if len(move) > 1 else ["bad", "good"], parts, strict=True))


@dataclass(frozen=True)
class RoundCost:
    a_round: Number
    a_probe: Number

    def __call__(self, state: State, move: tuple[int, ...], answer: str) -> Number:
        return total(self.a_round, self.a_probe, times=len(move))


def length(state: State) -> int:
    return state.hi - state.lo + 1


def parallel(n: int, workers: int = 3, round_cost: Number = 1, probe_cost: Number = 0) -> Game:
    """Find the first bad build of 1 to n, with several evenly spread tests a round.

    Parameters
    ----------
    n
        How many builds there are. The last is known to be bad.
    workers
        The most tests in one round.
    round_cost
        What a round costs.
    probe_cost
        What each of its tests adds.

    Examples
    --------
    >>> import minimax
    >>> minimax.solve(parallel(n=16, workers=3)).move()
    (4, 8, 12)
    """
    split = EvenProbes(at_least(1, "workers", workers))
    cost = RoundCost(as_number(round_cost, "round_cost"), as_number(probe_cost, "probe_cost"))
    return Game(1, at_least(1, "n", n), split, cost, key=length, name="parallel")
