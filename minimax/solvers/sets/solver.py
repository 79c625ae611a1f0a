"""The ``Solver`` for the ``sets`` method."""

import contextlib
import math
from typing import Any

from minimax import clock, notices, resources
from minimax.errors import TooLarge, Unwinnable
from minimax.model.amounts import Number
from minimax.model.rules import Rules, after
from minimax.model.secrets.form import TestsForm
from minimax.model.state import AnyState, Move
from minimax.solvers.base import OtherKind, PicklableLock, Settings, Solver
from minimax.solvers.following import MAX_STATES, Following
from minimax.solvers.sets.problem import Numbering
from minimax.solvers.sets.search import EVERY_TEST, Search

WIDTHS = 2, 4, 12  # how many tests are tried on each set, in the drafts that follow the greedy one
WIDENING = 4  # of the greedy draft, while it finds no strategy
TOO_LONG = (
    "The costs and weights are too long for machine code, so the search runs in plain Python. It "
    "would be far quicker with exact=False, or --no-exact on the command line, but a proof "
    "needs exact numbers."
)


class Sets(Solver):
    name = "sets"
    how = "branch and bound over the sets of secrets that are still possible"
    drafts_strategies = True

    @classmethod
    def can_run(cls, rules: Rules) -> None:
        if not isinstance(rules.form, TestsForm):
            raise OtherKind("is for games from tests")

    def __init__(self, rules: Rules, settings: Settings) -> None:
        super().__init__(rules, settings)
        assert isinstance(self.rules.form, TestsForm)
        self._form = self.rules.form
        self._searches: dict[Any, tuple[Numbering, Search]] = {}
        self._values: dict[AnyState, Number] = {}
        self._max_states, self._guard = self.settings.max_states, PicklableLock()

    def _search_for(
        self, state: frozenset[Any], is_draft: bool = False
    ) -> tuple[Numbering, Search]:
        """The search to use for a state, which is usually that of the whole game.

        Two kinds of state need another: one whose secrets all have weight 0, and one that holds
        only some of a group of merged secrets. And where exact numbers are too long for machine
        code, drafts are made in floats.
        """
        form, weights, is_exact = self._form, self._form.weights, self.settings.exact
        is_weightless = weights is not None and not any(weights[k] for k in form.numbers_in(state))
        whole = self._search_of(form.start, is_weightless, is_exact)[0]
        secrets = form.start if whole.is_whole(state) else frozenset(state)
        return self._search_of(
            secrets, is_weightless, is_exact and (whole.fits_64_bits or not is_draft)
        )

    def _search_of(
        self, secrets: frozenset[Any], is_uniform: bool, is_exact: bool
    ) -> tuple[Numbering, Search]:
        if (terms := (secrets, is_uniform, is_exact)) not in self._searches:
            with resources.collector_paused():
                numbering = Numbering(self._form, *terms)
            if not numbering.fits_64_bits and self.settings.seconds == math.inf:
                notices.notice(TOO_LONG)
            self._searches[terms] = numbering, Search(numbering, self._max_states)
        return self._searches[terms]

    def open_value(self, state: frozenset[Any]) -> Number:
        if state not in self._values:
            if self._form.is_opening(state):
                self._values[state] = self.rules.value(state, after(self.value_of))
            else:
                numbering, search = self._search_for(state)
                search.set_width(EVERY_TEST)
                total = search.best(top := numbering.top(state)).upper
                self._values[state] = numbering.value_of(total, top)
        return self._values[state]

    def move(self, state: frozenset[Any]) -> Move:
        return self._ties(state, wants_all=False)[0]

    def tying_moves(self, state: frozenset[Any]) -> list[Move]:
        return self._ties(state, wants_all=True)

    def _ties(self, state: frozenset[Any], wants_all: bool) -> list[Move]:
        if self._form.is_opening(state):
            return [self._form.first]
        numbering, search = self._search_for(state)
        search.set_width(EVERY_TEST)
        best = search.best(top := numbering.top(state))
        tests = search.ties(top, best.upper, wants_all) or [best.best_test]
        return [self._form.tests[test] for test in tests]

    # ---- Drafts, for when time runs out

    def solve(self, state: frozenset[Any]) -> Number:
        if self.rules.is_over(state):
            return super().solve(state)
        tops, is_limited = self._tops(state), self.settings.seconds < math.inf
        with clock.unlimited() if is_limited else contextlib.nullcontext():
            # Under at_most or allowed, the best-looking tests may lead to a lost state.
            for top in tops:
                width = 1
                while not self._try_width([top], width, len(tops) == 1):
                    if self._search_for(top, is_draft=True)[1].is_exhaustive:
                        raise self._unwinnable()
                    width *= WIDENING
        try:
            for width in WIDTHS if is_limited else ():
                self._try_width(tops, width, len(tops) == 1)
            value = self.value_of(state)
        except TooLarge:
            if is_limited:  # there is a draft, as good as if time had run out
                raise clock.OutOfTime from None
            raise
        self._lift_max_states()
        return value

    def draft(self, state: frozenset[Any]) -> Following:
        self._lift_max_states()
        return Following(self.rules, self._drafted_move, MAX_STATES)

    def _tops(self, state: frozenset[Any]) -> list[frozenset[Any]]:
        """The first states with a choice: ``state``, or its parts if the first test is fixed."""
        if not self._form.is_opening(state):
            return [state]
        parts = self._form.parts(state, self._form.first).values()
        if state in parts:
            raise self._unwinnable()
        # The largest is the likeliest to be lost.
        return sorted(
            (part for part in parts if not self._form.is_over(part)), key=len, reverse=True
        )

    def _unwinnable(self) -> Unwinnable:
        form = self._form
        limits = [f"within at_most={form.at_most}"] * (form.at_most is not None)
        limits += ["by the tests that are allowed"] * (form.allowed is not None)
        return Unwinnable(f"No strategy is sure to finish the game {' '.join(limits)}.")

    def _try_width(self, tops: list[frozenset[Any]], width: int, is_whole_game: bool) -> bool:
        """Look for strategies quickly, by trying only the ``width`` likeliest tests on each set."""
        for state in tops:
            numbering, search = self._search_for(state, is_draft=True)
            search.set_width(width)
            if (total := search.best(top := numbering.top(state)).upper) is None:
                return False
            if is_whole_game:
                search.best_so_far = f"; best so far {float(numbering.value_of(total, top)):.6g}"
        return True

    def _drafted_move(self, state: frozenset[Any]) -> Move:
        if self._form.is_opening(state):
            return self._form.first
        # A draft is asked directly, so it guards the search as `MethodPolicy` does for the rest.
        with self._guard.lock:
            try:
                return self._search_a_draft(state)
            except KeyboardInterrupt:
                self._searches.clear()  # their vectors may be half written
                raise

    def _search_a_draft(self, state: frozenset[Any]) -> Move:
        numbering, search = self._search_for(state, is_draft=True)
        top, width = numbering.top(state), 1
        while (bounds := search.known(top)).upper is None:
            search.set_width(width)
            if search.within(top, numbering.unlimited).upper is None and search.is_exhaustive:
                return self._form.tests[0]  # the state is lost, whatever is played
            width *= WIDENING
        return self._form.tests[bounds.best_test]

    def lower_bound(self, state: frozenset[Any]) -> Number:
        if self.rules.is_over(state) or state in self._values:
            return self.value_of(state)
        if self._form.is_opening(state):
            return self.rules.value(state, after(self.lower_bound))
        numbering, search = self._search_for(state)
        search.set_width(EVERY_TEST)
        return numbering.value_of(search.floor(top := numbering.top(state)), top)

    def _lift_max_states(self) -> None:
        """What was solved can be played, although finding its moves adds some sets."""
        self._max_states = None
        for _, search in self._searches.values():
            search.max_states = None
