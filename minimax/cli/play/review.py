"""Where a person's moves were worse than the best."""

from minimax.api.playthrough import Playthrough
from minimax.api.solution import Solution
from minimax.cli.terminal import say
from minimax.model.amounts import Number, is_infinite, subtract
from minimax.model.narrator import Narrator
from minimax.model.objectives import Worst, words_for
from minimax.model.recurrence import worth
from minimax.model.referee import Referee
from minimax.rules.whole_table import as_played
from minimax.views.wording import LAST_MOVE, MARGIN, WIN, describe, outlook, stakes_of


def review(solution: Solution, run: Playthrough, person: int) -> None:
    game, referee = solution.game, Referee(as_played(solution.game))
    narrator, is_mean = Narrator(referee), words_for(str(game.objective)).is_mean
    stakes = stakes_of(referee) if referee.has_rival else MARGIN
    if referee.has_rival:
        result = outlook(stakes, solution.value, 1, game.maximize, is_mean)
        say(f"With perfect play: {result}.")
    else:
        is_sure = referee.arithmetic is Worst
        verb = "averages" if is_mean else "is sure of" if is_sure else "is worth"
        say(f"Perfect play {verb} {describe(solution.value)}.")
    mistakes = 0
    for state, move, _, _ in run.steps[person - 1 :: 2] if referee.has_rival else run.steps:
        best = solution.value_of(state)
        if is_infinite(best) or move == solution.move(state):
            continue
        got = worth(referee, state, referee.allowed_choice(state, move), solution.value_of)
        if loss := _loss(stakes, best, got):
            mistakes += 1
            where = narrator.span(state) if narrator.is_search else narrator.state(state)
            played, better = (narrator.move(state, m) for m in (move, solution.move(state)))
            if referee.has_rival:
                played, better = repr(played), repr(better)
            say(f"  In {where}, {played} lost {loss}; {better} was best.")
    if not mistakes:
        say("You lost nothing: every move was optimal.")


def _loss(stakes: str, best: Number, got: Number) -> str | None:
    if stakes == LAST_MOVE:
        return "the win" if best and got else None
    if got == best or is_infinite(got):
        return None if got == best else "the game"
    gap = subtract(max(got, best), min(got, best))
    if stakes == WIN:
        return "the win" if gap == 2 else f"{50 * float(gap):.2g}% of the chance to win"
    return describe(gap)
