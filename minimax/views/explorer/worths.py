"""The moves that the explorer lists at a node: their worths, and the sums that give them."""

import functools
from fractions import Fraction
from typing import NamedTuple

from minimax.model.amounts import Number, is_infinite, subtract
from minimax.model.definition import Stakes
from minimax.model.objectives.base import Picker
from minimax.model.options import Option, weigh_options
from minimax.model.policy import Policy, played_by
from minimax.model.state import Answer, AnyState, Move
from minimax.views.options import some_moves
from minimax.views.outline import Outline, Stop, Turn
from minimax.views.tree import ORDINALS
from minimax.words.lines import visible
from minimax.words.numbers import percent

# The moves to list in the whole tree, and the bounds on how many are listed at one node.
MOVES_IN_ALL, FEWEST_MOVES, MOST_MOVES = 100_000, 8, 200
# To keep the file small, a tree with more inner nodes shows sums only for the chosen moves.
MOST_SUMMED = 1_000
MOST_ANSWERS_WEIGHED = 5_000  # the secrets of a state times the tests, in a game from tests
MOST_TERMS = 12  # a longer sum would explain nothing


class Listing(NamedTuple):
    title: str
    rows: list[tuple[str, str, str]]  # a move, its sum and its worth
    chosen: int  # the row of the strategy's own move
    ties: list[int]  # the other rows with exactly its worth


class Remembered:
    """A policy whose values are kept, since neighbouring nodes ask for the same ones."""

    def __init__(self, policy: Policy) -> None:
        self.value_of, self.move = functools.cache(policy.value_of), policy.move
        if (rival := played_by(policy, 2)) is not policy:
            self.rival = rival


class Worths:
    def __init__(self, outline: Outline) -> None:
        self._subject = subject = outline.subject
        self._rules, self._voice, self._guide = subject.rules, outline.voice, outline.guide
        inner = sum(1 for stop in outline.stops if stop.ways)
        self._most = min(MOST_MOVES, max(FEWEST_MOVES, MOVES_IN_ALL // max(1, inner)))
        self._sums_all = inner <= MOST_SUMMED
        self._policy = Remembered(played_by(subject.policy, subject.player))
        self._picker, self._room = self._rules.picker, MOVES_IN_ALL // FEWEST_MOVES

    def at(self, stop: Stop) -> Listing | None:
        """In a very large strategy, only the states that are asked for first get a listing."""
        if stop.turn is not Turn.STRATEGY or stop.is_cut or not self._room:
            return None
        if self._subject.player == 2 and not self._subject.is_optimal:  # its moves are replies
            return None
        self._room -= 1
        return self._list(stop.state, stop.move)

    def caption(self) -> str:
        """What "worth" means in this game, and how to read a sum."""
        rules, voice, better = self._rules, self._voice, self._voice.which_is_better
        if scale := voice.worth_scale():
            return scale
        if voice.stakes is Stakes.WIN and rules.maximize:
            return "A move's worth is 1 if it wins, 0 if it draws and -1 if it loses."
        move, what = self._guide.move, f"{self._guide.what_is_spent} from here on"
        if rules.has_rival:
            player = ORDINALS[self._subject.player]
            what = f"what the {player} player {voice.pay}s from here on, less the rival's amount,"
        play = "play is best" if self._subject.is_optimal else "the strategy is followed"
        start = f"A {move}'s worth is {what} if that {move} is made and {play} afterwards"
        if self._picker is Picker.NOBODY:
            return f"{start}: its own amount plus those of its parts. {better}"
        if self._picker is Picker.OBJECTIVE:
            return (
                f"A move's worth is what the objective {visible(str(self._rules.objective))}"
                f" makes of its answers' totals: each one's amount plus what follows. {better}"
            )
        how = "for the worst answer" if rules.has_adversary else "averaged over the answers"
        return (
            f"{start}: an answer's amount plus what follows it, {how}. "
            f"A sum may leave out answers that add nothing. {better}"
        )

    def _list(self, state: AnyState, chosen: Move) -> Listing:
        moves, count = some_moves(self._rules, state, chosen, self._most, self._most)
        is_large = self._rules.form.has_tests and len(state) * count > MOST_ANSWERS_WEIGHED
        if (
            is_large or not self._subject.is_optimal
        ):  # weighing the other moves could take longer than solving did
            moves = [chosen]
        options = list(weigh_options(self._rules, state, moves, self._policy))
        count -= len(moves) - len(options)
        own = [option.move for option in options].index(chosen)
        rows = [self._row(state, option, place == own) for place, option in enumerate(options)]
        ties = [k for k, o in enumerate(options) if k != own and o.worth == options[own].worth]
        is_all = count == len(rows)
        move, plural = self._guide.move, self._guide.moves
        title = f"Every {move} here" if is_all else f"{len(rows)} of the {count:,} {plural} here"
        return Listing(title, rows, own, ties)

    def _row(self, state: AnyState, option: Option, is_chosen: bool) -> tuple[str, str, str]:
        name = visible(self._subject.narrator.move(state, option.move))
        if is_infinite(option.worth):
            return name, "", "can't finish"
        worth, is_summed = self._voice.worth(option.worth), is_chosen or self._sums_all
        if self._voice.has_results or not is_summed or len(option.totals) > MOST_TERMS:
            return name, "", worth
        terms = self._sum(state, option).replace("+ -", "- ")
        if terms in ("", worth):
            return name, "", worth
        sign = "≈" if "≈" in terms + worth else "="
        return name, f"{terms.replace('≈', '')} {sign} {worth.lstrip('≈')}", worth

    def _sum(self, state: AnyState, option: Option) -> str:
        rules, written = self._rules, self._voice.amount
        choice = rules.allowed_choice(state, option.move)
        if rules.counts_grundy:
            return ""  # all parts are drawn as one state, so there is nothing to add up
        if self._picker is Picker.NOBODY:
            return " + ".join(map(written, [choice.move_cost, *option.totals.values()]))
        if self._picker is Picker.OBJECTIVE:
            totals = ", ".join(map(written, option.totals.values()))
            return f"{visible(str(self._rules.objective))}({totals})"
        # A retry makes the same move again, so what follows it is this very worth.
        terms = {
            answer: (cost, option.worth)
            if rules.is_retry(state, after)
            else (cost, subtract(option.totals[answer], cost))
            for answer, cost, after, *_ in choice.branches
        }
        if rules.has_adversary:
            return self._worst_of(terms, option.worth)
        chances = rules.chances(state, choice)
        return self._mean_of([(chances[answer], *terms[answer]) for answer in terms])

    def _worst_of(self, by_answer: dict[Answer, tuple[Number, Number]], worth: Number) -> str:
        written = self._voice.amount
        # Leave out answers whose cost and remaining value are both 0, unless the worth is 0.
        terms = [term for term in by_answer.values() if any(term) or not worth]
        shared = terms[0][0] if len({cost for cost, _ in terms}) == 1 else 0
        parts = [written(rest) if shared else self._total(cost, rest) for cost, rest in terms]
        text = f"{self._voice.worst_of}({', '.join(parts)})" if len(parts) > 1 else parts[0]
        return f"{written(shared)} + {text}" if shared else text

    def _mean_of(self, terms: list[tuple[Number, Number, Number]]) -> str:
        shared = terms[0][1] if len({cost for _, cost, _ in terms}) == 1 else 0
        parts = [self._voice.amount(shared)] if shared else []
        for chance, cost, rest in terms:
            if chance and (rest or (cost and not shared)):
                total, share = self._total(0 if shared else cost, rest), percent(chance)
                is_exact = Fraction(share.strip(">%")) / 100 == chance
                total = f"({total})" if " " in total or "-" in total else total
                parts.append(f"{'' if is_exact else '≈'}{share} × {total}")
        return " + ".join(parts)

    def _total(self, cost: Number, rest: Number) -> str:
        return " + ".join(map(self._voice.amount, [n for n in (cost, rest) if n] or [0]))
