"""Where a person's moves were worse than the best."""

from textwrap import indent

from minimax.api.playthrough import Playthrough, movers_of
from minimax.api.solution import Solution
from minimax.cli.report import voice_of
from minimax.cli.terminal import say
from minimax.derived.sums import as_played
from minimax.model.amounts import Number, agree, is_infinite, subtract
from minimax.model.definition import Stakes
from minimax.model.game import rules_of
from minimax.model.rules import after
from minimax.words.narrator import Narrator
from minimax.words.voice import Voice


def review(solution: Solution, run: Playthrough, person: int) -> None:
    rules, voice = as_played(rules_of(solution.game)), voice_of(solution.game)
    narrator, stakes, is_mean = Narrator(rules), rules.stakes, rules.is_mean
    if stakes:
        say(f"With perfect play: {voice.outlook(solution.value)}.")
    else:
        verb = "averages" if is_mean else "is sure of" if rules.has_adversary else "is worth"
        say(f"Perfect play {verb} {voice.amount(solution.value)}.")
    mistakes = 0
    for (state, move, _, _), mover in zip(run.steps, movers_of(run), strict=True):
        best = solution.value_of(state)
        if (stakes and mover != person) or is_infinite(best) or move == solution.move(state):
            continue
        got = rules.worth(state, rules.allowed_choice(state, move), after(solution.value_of))
        if loss := _loss(voice, best, got):
            mistakes += 1
            where = narrator.span(state) if narrator.is_search else narrator.state(state)
            played, better = (narrator.move(state, m) for m in (move, solution.move(state)))
            if rules.has_rival:
                played, better = repr(played), repr(better)
            mistake = f"{played} lost {loss}; {better} was best"
            is_board = "\n" in where
            say(
                f"  Here {mistake}:\n{indent(where, '    ')}"
                if is_board
                else f"  In {where}, {mistake}."
            )
    if not mistakes:
        say("You lost nothing: every move was optimal.")


def _loss(voice: Voice, best: Number, got: Number) -> str | None:
    if voice.stakes is Stakes.LAST_MOVE:
        return "the win" if best and got else None
    if agree(got, best):
        return None
    if is_infinite(got):
        return "the game"
    gap = subtract(max(got, best), min(got, best))
    if voice.stakes is not Stakes.WIN or gap > 2:
        return voice.amount(gap)
    if voice.is_mean and gap != 2:
        return f"{50 * float(gap):.2g}% of the chance to win"
    return "the win" if best else "the draw"
