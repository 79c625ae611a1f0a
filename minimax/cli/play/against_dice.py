"""One game at the prompt against an equilibrium. What is hidden stays so until the end."""

import random
from collections.abc import Mapping
from typing import Any

from minimax.api.equilibria import Equilibrium, shown_as
from minimax.cli.play.prompt import ask, expand
from minimax.cli.report import now_in
from minimax.cli.terminal import say, tell, working
from minimax.errors import InputError, some_of
from minimax.model.amounts import Number, add
from minimax.model.both import Both, half_of
from minimax.model.labels import natural_order
from minimax.model.state import AnyState, Branch, Choice, Move
from minimax.model.ties import worst_branch
from minimax.views.outline import distinct_names
from minimax.words.guide import in_a_sentence


class _Quit(Exception):
    pass


class MixedSession:
    def __init__(self, found: Equilibrium, person_begins: bool) -> None:
        self._shown = shown = shown_as(found)
        self._rules, self._policy = shown.rules, shown.policy
        self._person = 1 if person_begins or not shown.rules.has_rival else 2
        self._record: list[str] = []  # what happened, hidden or not

    def play(self) -> None:
        rules, state, mover = self._rules, self._rules.start, 1
        paid: Number = 0
        say(self._greeting())
        while choices := rules.every_choice(state):
            try:
                choice = choices[self._move(state, mover, choices)]
            except EOFError:
                raise InputError("The input ended before the game did.") from None
            except _Quit:
                return say("Stopped.")
            branch = self._answer(state, choice)
            paid = add(paid, rules.for_first_player(branch.cost, mover))
            if (
                branch.cost
                and rules.has_rival
                and not rules.sees
                and not rules.is_over(branch.after)
            ):
                say(f"{self._shown.voice.margin(paid, self._each('lead'))}." if paid else "Level.")
            state, mover = branch.after, rules.next_player(mover, branch)
        self._finish(add(paid, rules.for_first_player(rules.final_value(state), mover)))
        return None

    def _greeting(self) -> str:
        hidden = " You are shown only what you may see." if self._rules.sees else ""
        if not self._rules.has_rival:
            return f"Type a move, or quit.{hidden}"
        name, swap = (
            self._shown.players[self._person - 1],
            " (--against swaps)" * (self._person - 1),
        )
        return f"You are {in_a_sentence(name)}{swap}. Type a move, or quit.{hidden}"

    def _move(self, state: AnyState, mover: int, choices: dict[Move, Choice]) -> Move:
        is_at_once = Both in map(type, choices)
        if len(choices) == 1 and not is_at_once:
            return next(iter(choices))
        players = (mover, 3 - mover) if is_at_once else (mover,)
        halves = [self._half(state, mover, player, choices) for player in players]
        for player, half in zip(players, halves, strict=True):
            is_own = player == self._person
            self._report(f"{'You' if is_own else 'I'}: {self._shown.move(state, half)}", is_own)
        return Both(*halves) if is_at_once else halves[0]

    def _half(self, state: AnyState, mover: int, player: int, choices: dict[Move, Choice]) -> Move:
        if player != self._person:
            with working():
                return _rolled(self._policy.chances_in(state, mover, player))
        moves = dict.fromkeys(half_of(move, player == mover) for move in choices)
        if self._rules.sees:  # the order in which the rules give them might tell what is hidden
            moves = dict.fromkeys(sorted(moves, key=natural_order))
        names = distinct_names({move: self._shown.move(state, move) for move in moves})
        by_name = {name: move for move, name in names.items()}
        if len(by_name) == 1:
            say(f"\nYour only move: {next(iter(by_name))}.")
            return next(iter(moves))
        where = self._shown.narrator.state(state) if not self._rules.sees else ""
        standing = f"{now_in(where)}\n" if where else ""
        if self._rules.sees:
            standing = f"You see: {self._shown.seen(self._rules.seen_in(state), state)}.\n"
        while True:
            typed = ask(f"{standing}Your move ({some_of(by_name, ' / ')})?")
            try:
                word = expand(typed, by_name, ["quit"])
            except InputError as error:
                tell(str(error))
                continue
            if word not in by_name:
                raise _Quit
            return by_name[word]

    def _answer(self, state: AnyState, choice: Choice) -> Branch:
        branches = {branch.answer: branch for branch in choice.branches}
        if len(branches) == 1:
            return next(iter(choice.branches))
        if chances := self._rules.chances(state, choice):
            branch = branches[_rolled(chances)]
        else:
            values: Any = self._policy
            branch = worst_branch(self._rules, choice, lambda own: values.value_of(own.after))
        name = "outcome" if type(choice.move) is Both else self._shown.move(state, choice.move)
        self._report(f"{name}: {self._shown.narrator.answer(state, choice.move, branch.answer)}")
        return branch

    def _report(self, event: str, is_known: bool = False) -> None:
        """Nothing says which events a player with ``sees`` may hear of, so all wait for the end."""
        self._record.append(event)
        if not (self._rules.sees or is_known):
            say(f"{event}.")

    def _finish(self, total: Number) -> None:
        shown, voice = self._shown, self._shown.voice
        say(f"\nThe whole play: {'; '.join(self._record)}." if self._rules.sees else "")
        if not self._rules.has_rival:
            say(f"Game over. You {voice.paid} {voice.amount(total)}.")
            return say(f"With perfect play: {voice.left(self._policy.value)}.")
        result = voice.outlook(total, is_over=True, wins=self._each("win"))
        say(f"Game over. {result[0].upper()}{result[1:]}.")
        return say(f"With perfect play: {shown.meaning()}.")

    def _each(self, verb: str) -> tuple[str, str]:
        """For the first player, and for the second."""
        you, me = f"You {verb}", f"I {verb}"
        return (you, me) if self._person == 1 else (me, you)


def _rolled(chances: Mapping[Any, Number]) -> Any:
    return random.choices(list(chances), list(map(float, chances.values())))[0]
