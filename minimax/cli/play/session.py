"""One game at the prompt. The program plays perfectly, and chance rolls its own dice."""

import itertools
import random

from minimax.api.playthrough import Playthrough, rules_in_play
from minimax.api.solution import Solution
from minimax.cli.play.prompt import ask, expand, few_moves, moves_named
from minimax.cli.play.review import review
from minimax.cli.report import now_in, standing, voice_of
from minimax.cli.terminal import say, tell, working
from minimax.derived.skipping import ends_on_range
from minimax.derived.sums import as_played
from minimax.errors import InputError, Unwinnable, quoted
from minimax.model.amounts import add
from minimax.model.definition import Stakes
from minimax.model.game import rules_of
from minimax.model.labels import text_of
from minimax.model.policy import Place
from minimax.model.state import Choice, Move
from minimax.words.narrator import GAME_OVER, Narrator

ENDLESS = "play goes round for ever"


class _Command(Exception):
    """The person typed undo or quit."""


class Session:
    def __init__(self, solution: Solution, person_begins: bool) -> None:
        self._solution, self._person_begins = solution, person_begins
        self._rules = as_played(rules_of(solution.game))
        self._narrator, self._game = Narrator(self._rules), solution.game
        self._voice = voice_of(solution.game)
        # Only in a search is there a result to give when every move that is left was skipped.
        self._commands = (
            ("undo", "skip", "quit") if ends_on_range(rules_of(solution.game)) else ("undo", "quit")
        )
        self._asked: list[Playthrough] = []  # the game at each question so far, for undo
        self._unasked: set[Place] = set()  # where play has been since the last question

    def play(self) -> None:
        run = self._solution.playthrough()
        say(self._greeting())
        while not (run.is_over or self._is_stuck(run) or self._goes_round_for_ever(run)):
            self._rules = rules_in_play(run)
            try:
                run = self._persons_turn(run) if self._is_persons_turn(run) else self._my_turn(run)
            except (InputError, Unwinnable) as error:
                if not self._asked or self._asked[-1] is not run:
                    raise  # asking again would not help
                tell(str(error))
            except EOFError:
                raise InputError("The input ended before the game did.") from None
            except _Command as command:
                if command.args == ("quit",):
                    return say("Stopped.")
                run = self._undo(run)
        say(self._result(run))
        if self._person_begins or self._rules.has_rival:
            review(self._solution, run, 1 if self._person_begins else 2)
        return None

    def _greeting(self) -> str:
        span = self._narrator.span(self._game.start)
        if self._rules.has_rival:
            first = "You move first" if self._person_begins else "I move first (--against swaps)"
            return f"{first}. Type a move, or undo, quit."
        if not self._person_begins and self._is_plain_move(self._solution.playthrough()):
            return "I play, and ask if a move has several answers (--against lets you play)."
        if not self._person_begins:
            think = f"Think of one of {span}. " if self._narrator.is_search else ""
            return f"{think}Answer my moves, or {', '.join(self._commands)}."
        if rules_of(self._game).prior:
            raise InputError("The adversary plays the worst case, so leave the prior out.")
        if self._narrator.is_search:
            return f"I am hiding one of {span}. You move and I answer; or undo, quit."
        return "Type a move, or undo, quit."

    def _is_plain_move(self, run: Playthrough) -> bool:
        """Whether the strategy's move has just one outcome, in a game that is not a search."""
        if run.is_over or self._narrator.is_search:
            return False
        return len(self._rules.allowed_choice(run.state, run.move).branches) == 1

    def _is_persons_turn(self, run: Playthrough) -> bool:
        return (run.player == 1) == self._person_begins

    def _is_stuck(self, run: Playthrough) -> bool:
        return self._is_persons_turn(run) and not any(self._rules.choices(run.state))

    def _goes_round_for_ever(self, run: Playthrough) -> bool:
        """Whether play has come back, and will never again end or leave the person a choice."""
        if (start := (run.state, run.player)) not in self._unasked:
            self._unasked.add(start)
            return False
        rules, seen, waiting = self._rules, {start}, [run]
        while waiting:
            if (run := waiting.pop()).is_over or self._is_stuck(run):
                return False
            moves = None if self._is_persons_turn(run) else [run.move]
            choice, *others = itertools.islice(rules.choices(run.state, moves), 2)
            if others or (moves and self._asks_for_answer(choice)):
                return False
            answers = [branch.answer for branch in choice.branches]
            if not rules.is_mean:
                answers = [self._solution.worst_answer(choice.move, run.state)]
            for following in (run.answer(answer, move=choice.move) for answer in answers):
                if (place := (following.state, following.player)) not in seen:
                    seen.add(place)
                    waiting.append(following)
        return True

    def _asks_for_answer(self, choice: Choice) -> bool:
        """Whether the person gives the answer to one of the program's moves."""
        has_dice = self._rules.has_rival and self._rules.is_mean
        return len(choice.branches) > 1 and not has_dice

    def _my_turn(self, run: Playthrough) -> Playthrough:
        with working():
            choice = self._rules.allowed_choice(run.state, run.move)
        opening = f"{self._standing(run)}\nMy move: {self._narrator.move(run.state, run.move)}."
        if not self._asks_for_answer(choice):
            say(f"\n{opening}")
            return self._answered(run, choice, is_announced=len(choice.branches) > 1)
        in_rules_order = next(self._rules.choices(run.state, [run.move])).branches
        possible = {text_of(branch.answer): branch.answer for branch in in_rules_order}
        if len(possible) < len(in_rules_order):  # such as 1 and "1"
            possible = {repr(branch.answer): branch.answer for branch in in_rules_order}
        others = self._game.split.answer_names if self._rules.form.has_split else None
        known = {text_of(answer): answer for answer in others or ()} | possible
        may_roll = self._rules.rolls_dice and "" not in known
        hint = " (Enter rolls)" if may_roll else ""
        typed = self._ask(run, f"{opening} {' / '.join(possible)}{hint}?")
        if may_roll and not typed:
            return self._answered(run, choice, is_announced=True)
        if (word := expand(typed, known, self._commands)) in known:
            return run.answer(known[word])
        if word != "skip":
            raise _Command(word)
        run = run.skip()
        with working():
            _ = run.move  # refuse a skip that loses the game
        return run

    def _persons_turn(self, run: Playthrough) -> Playthrough:
        only, *others = itertools.islice(self._rules.choices(run.state), 2)
        if not others:
            name = self._narrator.move(run.state, only.move)
            say(f"\n{self._standing(run)}\nYour only move: {name}.")
        choice = self._rules.choice(run.state, self._typed_move(run)) if others else only
        if choice is None:
            raise InputError("That move is forbidden, or could tell you nothing.")
        is_news = len(choice.branches) > 1 or not self._rules.has_rival
        return self._answered(run, choice, is_announced=is_news)

    def _typed_move(self, run: Playthrough) -> Move:
        offers = few_moves(self._rules, self._narrator, run.state)
        typed = self._ask(run, f"{self._standing(run)}\nYour move{offers}?")
        for move in moves_named(typed, self._rules, self._narrator, run.state):
            return move
        if typed.lower() not in ("u", "undo", "q", "quit"):
            raise InputError(f"{quoted(typed)} is not a move here. Give one, or undo or quit.")
        raise _Command(expand(typed, (), ("undo", "quit")))

    def _answered(self, run: Playthrough, choice: Choice, is_announced: bool) -> Playthrough:
        if chances := self._rules.chances(run.state, choice):
            (answer,) = random.choices(list(chances), list(map(float, chances.values())))
        else:
            with working():
                answer = self._solution.worst_answer(choice.move, run.state)
        if is_announced:
            (cost,) = (branch.cost for branch in choice.branches if branch.answer == answer)
            is_free = not cost and (self._rules.has_rival or not self._rules.form.has_split)
            price = "" if is_free else f"({self._voice.costs} {self._voice.amount(cost)})"
            if news := f"{text_of(answer)} {price}".strip():
                say(news)
        return run.answer(answer, move=choice.move)

    def _ask(self, run: Playthrough, question: str) -> str:
        self._unasked.clear()
        if not self._asked or self._asked[-1] is not run:
            self._asked.append(run)
        return ask(question)

    def _undo(self, run: Playthrough) -> Playthrough:
        if len(self._asked) < 2:
            tell("There is nothing to undo.")
            return run
        self._asked.pop()
        return self._asked[-1]

    def _standing(self, run: Playthrough) -> str:
        if not self._rules.has_rival:
            return standing(self._game, run)
        now = now_in(self._narrator.state(run.state))
        if self._rules.stakes is Stakes.LAST_MOVE or not run.paid:
            return now
        leads = ("You lead", "I lead") if self._person_begins else ("I lead", "You lead")
        gap = "\n" if "\n" in now else " "
        return f"{now}{gap}{self._voice.margin(run.paid, leads)}."

    def _result(self, run: Playthrough) -> str:
        if not run.is_over and self._is_stuck(run):
            return "You have no move left, so the game is lost."
        if not run.is_over and self._rules.must_end:
            return "Play goes round for ever, so the game is lost."
        rest = run.remaining if run.is_over else self._rules.endless_value(1)
        total = add(run.paid, rest)
        name, note = self._narrator.outcome(run.state) if run.is_over else (ENDLESS, "")
        board = f"\n{note}\n" if "\n" in note else ""
        outcome = name if board else ", ".join(filter(None, (name, note)))
        if self._rules.has_rival:
            wins = ("You win", "I win") if self._person_begins else ("I win", "You win")
            result = self._voice.outlook(total, run.player, is_over=True, wins=wins)
            ending = "Game over" if outcome.startswith(GAME_OVER) else f"Game over: {outcome}"
            return f"{board}\n{ending}. {result[0].upper()}{result[1:]}."
        has_found = self._narrator.is_search and run.is_over
        ending = f"It is {outcome}" if has_found else "Game over"
        if not has_found and outcome != GAME_OVER:
            ending += f": {outcome}"
        who = "You" if self._person_begins else "I"
        return f"{board}{ending}. {who} {self._voice.paid} {self._voice.amount(total)}."
