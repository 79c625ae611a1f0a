"""A bisection in progress: verdicts go in, and the plan's next probe comes out."""

from dataclasses import dataclass

from minimax.api.playthrough import Playthrough
from minimax.cli.run.probe import Result
from minimax.errors import InputError, MinimaxError
from minimax.model.amounts import Number
from minimax.model.game import Game
from minimax.model.policy import walk
from minimax.model.referee import Referee
from minimax.model.split import shape_of
from minimax.model.state import is_position
from minimax.rules.skipping import skipping
from minimax.solvers.general.following import Midpoints


@dataclass(frozen=True)
class Bisection:
    """PicklableLock a command's verdicts into a game's answers."""

    game: Game
    find_fix: bool
    reached: str  # the answer "the culprit is here or earlier"
    not_reached: str

    @classmethod
    def of(cls, game: Game, find_fix: bool) -> "Bisection":
        shape, referee = shape_of(game.split), Referee(game)
        if shape and shape.hit is None:
            return cls(game, find_fix, shape.below, shape.above)
        for choice in referee.choices(game.start):
            answers = {branch.answer for branch in choice.branches}
            if not is_position(choice.move) or answers != {"good", "bad"}:
                raise InputError(
                    "run needs a game that tests one position at a time and hears good or bad, "
                    "such as bisect."
                )
        return cls(game, find_fix, "bad", "good")

    @property
    def sought(self) -> str:
        """The verdict that the culprit is the first to get."""
        return "good" if self.find_fix else "bad"

    def after(self, run: Playthrough, result: Result) -> Playthrough:
        if self.is_end_check(result):
            return run
        if result.verdict == "skip":
            return run.skip(result.position)
        answer = self.reached if result.verdict == self.sought else self.not_reached
        return run.answer(answer, move=result.position)

    def is_end_check(self, result: Result) -> bool:
        return result.position == self.game.hi  # which no plan probes

    def midpoints_cost(self, run: Playthrough, results: list[Result]) -> Number | None:
        """What midpoints would pay for the same culprit; None if they may not find it."""
        probes = (result for result in results if not self.is_end_check(result))
        skipped = frozenset(result.position for result in probes if result.verdict == "skip")
        game = self.game.replace(split=skipping(self.game.split, skipped))
        try:
            *_, end = walk(Referee(game), Midpoints(game), game.start, secret=run.state.lo)
        except MinimaxError:
            return None
        return end.paid
