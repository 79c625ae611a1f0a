"""The zero-sum game between hider and searcher, solved by column generation.

The hider picks a distribution of the secret, and the searcher picks a mixture of strategies.

A linear program mixes the strategies found so far, which proves an upper bound. Its duals are a
distribution of the secret. The best response to a distribution proves a lower bound, and is the
next strategy to mix in.
"""

from typing import NamedTuple

import numpy as np

from minimax import clock, notices
from minimax.jit.kernels import Vector
from minimax.model.rules import Rules
from minimax.model.state import Move, size
from minimax.solvers.plan import LATE
from minimax.solvers.randomized.mixing import Mixer, normalised
from minimax.solvers.randomized.responses import Response, responder
from minimax.tuning import tuning

# Gaps between the bounds, as a share of the value. The search aims for TARGET_GAP, and counts as
# converged (``is_closed``) within PROMISED_GAP.
PROMISED_GAP, TARGET_GAP = 1e-7, 1e-9
# The duals oscillate, so they are blended with this share of the best distribution so far.
SMOOTHING = 0.85
# Added to every weight, so that a response does not neglect a secret of weight zero.
LEAST_WEIGHT = 1e-13
MOST_RESPONSES = 50  # the most best responses between two solves of the linear program


class Equilibrium(NamedTuple):
    lower: float
    upper: float
    is_closed: bool
    hider: list[float]
    searcher: list[tuple[float, list[Move]]]  # each strategy's chance, and its moves in preorder


def find_equilibrium(rules: Rules, seconds: float) -> Equilibrium:
    with clock.limited_to(seconds):
        # There are no bounds to give before the first strategy.
        with clock.unlimited(), notices.warning_after(seconds + tuning().grace, LATE):
            search = _Search(rules)
        try:
            while not search.is_within(TARGET_GAP) and search.improve():
                pass
        except (clock.OutOfTime, KeyboardInterrupt):
            pass
    searcher = [(chance, response.moves) for chance, response in search.mixture]
    searcher.sort(key=lambda entry: -entry[0])
    is_closed = search.is_within(PROMISED_GAP)
    return Equilibrium(*search.bounds(), is_closed, search.hider.tolist(), searcher)


class _Search:
    """The best mixtures so far. Gains count as negative costs, so the searcher always minimises."""

    def __init__(self, rules: Rules) -> None:
        secrets = size(rules.start)
        self._responder, self._sign = responder(rules), -1 if rules.maximize else 1
        self._responses_a_round = min(MOST_RESPONSES, 1 + secrets // 5)
        self.hider = np.full(secrets, 1 / secrets)
        first = self._respond(self.hider)
        self.mixture = [(1.0, first)]
        self._lower, self._upper = float(first.costs @ self.hider), float(first.costs.max())
        self._scale = float(abs(first.costs).max()) or 1.0
        self._mixer = Mixer(secrets, self._scale, self._report)
        self._mixer.add(first)

    def bounds(self) -> tuple[float, float]:
        lower, upper = sorted((self._sign * self._lower, self._sign * self._upper))
        return lower, upper

    def is_within(self, share: float) -> bool:
        # An absolute tolerance, since a relative one alone could not be met at a value of zero.
        rounding = 10 * len(self.hider) * LEAST_WEIGHT * self._scale
        return self._upper - self._lower <= share * abs(self._upper) + rounding

    def improve(self) -> bool:
        """Solve for the best mixture, then look for better strategies. False if none is found."""
        solved = self._mixer.solve()
        if solved is None:
            return False
        mixture, duals = solved
        upper = float(np.max(sum(chance * response.costs for chance, response in mixture)))
        if upper < self._upper:
            self._upper, self.mixture = upper, mixture
        smoothed = SMOOTHING * self.hider + (1 - SMOOTHING) * duals
        return self._climb(smoothed, duals, upper) or self._climb(duals, duals, upper)

    def _climb(self, weights: Vector, duals: Vector, to_beat: float) -> bool:
        """Take a few subgradient steps from ``weights``, and add the best response at each.

        Each step moves weight toward the secrets that cost most under the last response. A response
        takes far less time than a solve of the linear program. Return True if some new response
        will improve the program's mixture.
        """
        is_better = False
        for _ in range(self._responses_a_round):
            self._report()
            weights = normalised(weights + LEAST_WEIGHT)
            response = self._respond(weights)
            if (mean := float(response.costs @ weights)) > self._lower:
                self._lower, self.hider = mean, weights
            if self._mixer.add(response):
                is_better |= bool(response.costs @ duals < to_beat - 1e-12 * self._scale)
            slope = (response.costs - response.costs.mean()) / self._scale
            # Polyak's step size, with the upper bound as the target.
            step = (self._upper - mean) / self._scale / max(slope @ slope, 1e-18)
            weights = normalised(weights + step * slope)
        return is_better

    def _report(self) -> None:
        clock.check_deadline("the value is between {:.9g} and {:.9g}".format(*self.bounds()))

    def _respond(self, weights: Vector) -> Response:
        costs, moves = self._responder(weights)
        return Response(self._sign * costs, moves)
