"""``minimax play``: a game at the prompt, from either side."""

import itertools
import sys
from collections.abc import Callable, Collection

from minimax.api.playthrough import Playthrough
from minimax.api.solution import Solution
from minimax.cli.report import standing
from minimax.cli.terminal import say, tell, working
from minimax.errors import InputError, Unwinnable, did_you_mean
from minimax.model.amounts import Number, add, is_infinite, subtract
from minimax.model.game import names_of
from minimax.model.objectives.expected import prior_of
from minimax.model.referee import Referee
from minimax.model.state import Move, State, is_position, size
from minimax.views.wording import COSTS, PAID, describe

MOST_LISTED = 12
MOST_SEARCHED = 5_000_000


class _Quit(Exception):
    pass


def play_as_searcher(solution: Solution) -> None:
    """The program moves, and the person answers."""
    game, referee, names = solution.game, Referee(solution.game), names_of(solution.game)
    say(f"Think of one of {names.span(game.start)}. Answer my moves, or undo, skip, quit.")

    def turn(run: Playthrough) -> Playthrough:
        with working():
            move = run.move
        possible = list(referee.answers_within(run.state, move))
        typed = _ask(f"{standing(game, run)}\nMy move: {names.move(move)}. {' / '.join(possible)}?")
        word = _expand(typed, game.split.answer_names or possible, ("undo", "skip", "quit"))
        if word in (*possible, *(game.split.answer_names or ())):
            return run.answer(word)
        if word == "skip":
            run = run.skip()
            with working():
                _ = run.move  # refuse a skip that loses the game
            return run
        return _command(word, run)

    if run := _loop(solution.playthrough(), turn):
        say(f"It is {names.outcome(run.state)}. I {PAID[game.maximize]} {describe(_total(run))}.")


def play_as_adversary(solution: Solution) -> None:
    """The person moves, and the program gives the worst answer."""
    game, referee, names = solution.game, Referee(solution.game), names_of(solution.game)
    if prior_of(game):
        raise InputError("The adversary plays the worst case, so leave the prior out.")
    say(f"I am hiding one of {names.span(game.start)}. You move and I answer; or undo, quit.")

    def turn(run: Playthrough) -> Playthrough:
        typed = _ask(f"{standing(game, run)}\nYour move{_few_moves(referee, run.state)}?")
        move = _move_named(typed, referee, run.state)
        if move is None:
            if typed.lower() not in ("u", "undo", "q", "quit"):
                raise InputError(f"{typed!r} is not a move here. Give one, or undo or quit.")
            return _command(_expand(typed, (), ("undo", "quit")), run)
        with working():
            run = run.answer(solution.worst_answer(move, run.state), move=move)
        say(f"{run.steps[-1].answer} ({COSTS[game.maximize]} {describe(run.steps[-1].cost)})")
        return run

    def is_lost(run: Playthrough) -> bool:
        return not any(True for _ in referee.choices(run.state))

    if run := _loop(solution.playthrough(), turn, is_lost):
        if run.is_over:
            outcome = names.outcome(run.state)
            say(f"It is {outcome}. You {PAID[game.maximize]} {describe(_total(run))}.")
        else:
            say("You have no move left, so the game is lost.")
        _review(solution, run)


def _loop(
    run: Playthrough,
    turn: Callable[[Playthrough], Playthrough],
    is_lost: Callable[[Playthrough], bool] = lambda run: False,
) -> Playthrough | None:
    while not run.is_over and not is_lost(run):
        try:
            run = turn(run)
        except (InputError, Unwinnable) as error:
            tell(str(error))
        except _Quit:
            say("Stopped.")
            return None
        except EOFError:
            raise InputError("The input ended before the game did.") from None
    return run


def _ask(question: str) -> str:
    *lines, prompt = question.split("\n")
    say("\n" + "\n".join(lines))
    say(f"{prompt} ", end="")
    typed = input().strip()
    if not sys.stdin.isatty():
        say(typed)  # so that a piped game reads like a typed one
    return typed


def _expand(typed: str, answers: Collection[str], commands: Collection[str]) -> str:
    """The word that was begun. An answer comes before a command."""
    text = typed.casefold()
    if exact := [word for word in (*answers, *commands) if word.casefold() == text]:
        return typed if typed in exact else exact[0]
    begun = [word for word in answers if word.casefold().startswith(text)]
    begun = begun or [word for word in commands if word.startswith(text)]
    if len(begun) != 1:  # "l" for "rival takes left"
        begun = [w for w in answers if w.casefold().rpartition(" ")[2].startswith(text)] or begun
    if text and len(begun) == 1:
        return begun[0]
    if text and begun:
        raise InputError(f"{typed!r} could be {' or '.join(begun)}. Type more of it.")
    raise InputError(f"I don't know {typed!r}. {did_you_mean(typed, [*answers, *commands])}")


def _command(word: str, run: Playthrough) -> Playthrough:
    if word == "quit":
        raise _Quit
    return run.undo()


def _move_named(typed: str, referee: Referee, state: State) -> Move:
    """By label, or else by position."""
    game = referee.game
    is_number = typed.removeprefix("-").isdecimal()
    if (game.labels is not None or not is_number) and size(state) <= MOST_SEARCHED:
        for move in referee.moves(state):
            if referee.names.move(move).replace(" ", "") == typed.replace(" ", ""):
                return move
    if is_number:
        return next((m for m in (int(typed), (int(typed),)) if referee.offers(state, m)), None)
    return None


def _few_moves(referee: Referee, state: State) -> str:
    moves = list(itertools.islice(referee.moves(state), MOST_LISTED + 1))
    is_obvious = all(map(is_position, moves)) and len(moves) >= size(state) - 1 > 1
    if is_obvious or len(moves) > MOST_LISTED:
        return ""
    return f" ({' / '.join(map(referee.names.move, moves))})"


def _total(run: Playthrough) -> Number:
    return add(run.paid, run.remaining)


def _review(solution: Solution, run: Playthrough) -> None:
    """Where the person's moves were worse than the best."""
    names, steps = names_of(solution.game), run.steps
    say(f"Perfect play is sure of {describe(solution.value)}.")
    mistakes = 0
    for step, after in zip(steps, [*(step.state for step in steps[1:]), run.state], strict=False):
        best, got = solution.value_of(step.state), add(step.cost, solution.value_of(after))
        if is_infinite(best) or step.move == solution.move(step.state) or got == best:
            continue
        mistakes += 1
        loss = (
            "the game" if is_infinite(got) else describe(subtract(max(got, best), min(got, best)))
        )
        say(
            f"  In {names.span(step.state)}, {names.move(step.move)} lost {loss}; "
            f"{names.move(solution.move(step.state))} was best."
        )
    if not mistakes:
        say("You lost nothing: every move was optimal.")
