"""A bisection in progress: verdicts go in, and the next position to test comes out."""

import heapq
from functools import partial

from minimax.api.solving import solve
from minimax.cli.run.probe import Result, Verdict
from minimax.cli.run.repeats import times, with_repeats
from minimax.cli.run.stretches import Offer, jump
from minimax.derived.skipping import skipping
from minimax.errors import InputError, MinimaxError
from minimax.model.amounts import Number, add, is_infinite
from minimax.model.game import Game, rules_of
from minimax.model.plays import cost_of, play_for
from minimax.model.rules import Rules
from minimax.model.state import Choice, State, is_position, off_centre
from minimax.solvers.base import no_way_to_finish


def answers_of(game: Game) -> tuple[str, str]:
    """The game's words for "the culprit is here or earlier", and for "it is later"."""
    search = rules_of(game).line_search
    if search and search.hit is None:
        return search.below, search.above
    if not rules_of(game).form.has_split or not all(
        map(_is_a_test, rules_of(game).choices(game.start))
    ):
        raise InputError(
            "run needs a game that tests one position at a time and hears good or bad, "
            "such as bisect."
        )
    return "bad", "good"


def _is_a_test(choice: Choice) -> bool:
    return is_position(choice.move) and {b.answer for b in choice.branches} == {"good", "bad"}


class Bisection:
    """Turns a command's verdicts into a game's answers."""

    def __init__(self, game: Game, find_fix: bool, repeat: int) -> None:
        self.game, self.repeat = game, repeat
        # The culprit is the first position that gets this verdict.
        self.sought: Verdict = "good" if find_fix else "bad"
        self._sides = reached, later = answers_of(game)
        passed, failed = (reached, later) if find_fix else (later, reached)
        self._answers = {"good": passed, "bad": failed}
        self._solution = solve(with_repeats(game, passed, failed, repeat))
        self.run = self._solution.playthrough()
        self.verdicts: dict[int, Result] = {}
        self.skipped: set[int] = set()
        self.paid_for_skips: Number = 0

    def hear(self, result: Result, runs: int = 1) -> None:
        position = result.position
        self.verdicts[position] = result
        if position == self.game.hi:  # the result of --check-ends, which is not a move
            return
        if result.verdict == "skip":
            costlier = max(self._prices(self.game, position))
            self.paid_for_skips = add(self.paid_for_skips, times(costlier, runs))
            self.skipped.add(position)
            self.run = self.run.skip(position)
        else:
            self.run = self.run.answer(self._answers[result.verdict], move=position)

    @property
    def is_end_checked(self) -> bool:
        result = self.verdicts.get(self.game.hi)
        return result is not None and result.verdict == self.sought

    def jump(self) -> int | None:
        """A position to test instead of the strategy's move, which may be near a skip; or None."""
        return jump(self.run.state, self.skipped, self._offer)

    def midpoints_cost(self) -> Number | None:
        """What midpoints would pay for the same culprit; None if they may not find it."""
        game = self._solution.game
        rules = skipping(rules_of(game), frozenset(self.skipped))
        steps = play_for(rules, partial(_middle, rules), game.start, self.run.state.lo)
        try:
            return cost_of(steps)
        except MinimaxError:
            return None

    def _prices(self, game: Game, position: int) -> list[Number]:
        return [rules_of(game).cost_of(self.run.state, position, side) for side in self._sides]

    def _offer(self, part: State) -> Offer | None:
        try:
            position = self._solution.move(part)
            if position is not None and self._is_safe(position):
                return Offer(position, *self._prices(self._solution.game, position))
        except MinimaxError:
            pass  # a user's rules need not know a state that play never reaches
        return None

    def _is_safe(self, position: int) -> bool:
        """Whether the game is sure to finish after this test, which may break the last egg, say."""
        if (search := rules_of(self.game).line_search) and search.lives is None:
            return True
        after = (self.run.answer(answer, move=position) for answer in self._sides)
        is_offered = rules_of(self.game).offers(self.run.state, position)
        return is_offered and not any(is_infinite(run.remaining) for run in after)


def _middle(rules: Rules, state: State) -> int:
    """The testable position nearest to the middle, found without listing all the moves."""
    middle = (state.lo + state.hi) // 2
    down, up = range(middle, state.lo - 1, -1), range(middle + 1, state.hi + 1)
    for position in heapq.merge(down, up, key=partial(off_centre, state)):
        if rules.offers(state, position) and rules.choice(state, position):
            return position
    raise no_way_to_finish(state)
