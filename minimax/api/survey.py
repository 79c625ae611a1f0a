"""The walk behind `check`: it visits small states first, and calls rules twice to test purity."""

import heapq
import itertools
import math
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import TypeVar

from minimax.errors import RuleError, quoted
from minimax.model.amounts import show
from minimax.model.definition import Stakes
from minimax.model.recurrence import fault, name_state
from minimax.model.rules import Rules
from minimax.model.split import named_answers
from minimax.model.state import Answer, AnyState, Choice, State, size
from minimax.tuning import tuning
from minimax.words.narrator import Narrator

T = TypeVar("T")

MAX_MOVES_A_STATE = 2_000
MAX_STANDSTILL = 2_000  # moves in a row that leave the interval as it is


@dataclass
class Survey:
    rules: Rules
    faults: list[tuple[AnyState, RuleError]] = field(default_factory=list)
    seen: dict[AnyState, None] = field(default_factory=dict)
    open_states: dict[AnyState, None] = field(default_factory=dict)
    ends: list[AnyState] = field(default_factory=list)
    answers: set[Answer] = field(default_factory=set)
    _is_whole: bool = False
    _is_anything_paid: bool = False
    _odds_as_states: str = ""  # the note on probabilities that were given as states, if any
    _has_replies: bool = False  # whether some move's answers look like a rival's
    _dropped: tuple[float, str] = math.inf, ""  # the smallest state's size, and the note

    def explore(self, starts: list[AnyState]) -> bool:
        """Inspect the states reachable from ``starts``. Return whether all of them were seen."""
        rules, has_interval = self.rules, self.rules.form.has_interval
        # Break ties newest first, to follow endless play quickly.
        arrival = itertools.count(step=-1)
        waiting = [(rules.form.size(state), next(arrival), 0, state) for state in starts]
        heapq.heapify(waiting)
        seen, budget, is_whole = dict.fromkeys(starts), tuning().max_surveyed_moves, True
        while waiting and budget > 0:
            _, _, standstill, state = heapq.heappop(waiting)
            try:
                if standstill > MAX_STANDSTILL:
                    raise _endless(state)
                tried, following = self._inspect(state)
            except RuleError as error:
                self.faults.append((state, error))
                budget -= min(rules.form.size(state), MAX_MOVES_A_STATE)
                continue
            budget -= tried
            is_whole &= tried < MAX_MOVES_A_STATE
            for after in following:
                if after not in seen:
                    seen[after] = None
                    stood = standstill + 1 if has_interval and after[:2] == state[:2] else 0
                    heapq.heappush(waiting, (rules.form.size(after), next(arrival), stood, after))
        self.seen |= seen
        self._is_whole = is_whole and not waiting
        return self._is_whole

    def notes(self) -> list[str]:
        """Notes on what the rules allow but is likely a mistake."""
        if not self.rules.form.has_split:
            return list(
                filter(None, [self._endless_play(), self._no_score(), self._odds_as_states])
            )
        dropped = self._dropped[1] if self._has_replies else None
        unplayed = self._over_at_once() or next(filter(None, map(self._unplayed, self.ends)), None)
        return list(filter(None, [dropped, unplayed]))

    def _inspect(self, state: AnyState) -> tuple[int, list[AnyState]]:
        """Check one state. Return how many moves were tried, and the states that they lead to."""
        rules, narrator = self.rules, self._narrator
        if rules.key_rule:
            _same("key", state, rules.key(state), rules.key(state))
        if _same("is_over", state, rules.is_over(state), rules.is_over(state)):
            _same("final", state, rules.final_value(state), rules.final_value(state))
            narrator.outcome(state)
            self.ends.append(state)
            self._is_anything_paid |= bool(rules.final_value(state))
            return 1, []
        self.open_states[state] = None
        narrator.state(state)
        moves, again = (
            list(itertools.islice(rules.moves(state), MAX_MOVES_A_STATE)) for _ in range(2)
        )
        _same("moves", state, moves, again)
        following = []
        twice = zip(rules.listed(state, moves), rules.listed(state, moves), strict=True)
        for (move, outcome), (_, second) in twice:
            choice = self._choice(state, move, outcome)
            _same("answers or cost", state, choice, self._choice(state, move, second), move)
            if choice:
                narrator.move(state, move)
                self.answers.update(branch.answer for branch in choice.branches)
                following += [branch.after for branch in choice.branches]
                self._is_anything_paid |= bool(choice.move_cost) or any(
                    b.cost for b in choice.branches
                )
                self._look_for_a_rival(state, choice)
                self._look_for_odds(state, choice)
        return len(moves) or 1, following

    def _choice(self, state: AnyState, move: object, outcome: object) -> Choice | None:
        choice = self.rules.choice_from(state, move, outcome)
        return choice and self.rules.in_order(choice)

    @cached_property
    def _narrator(self) -> Narrator:
        return Narrator(self.rules)

    def _look_for_a_rival(self, state: State, choice: Choice) -> None:
        """Watch for a split that gives a rival's replies as answers, and so loses some of them.

        The sign is a move after which every answer's interval lacks the same end, as if an item had
        been taken there, and the intervals overlap.
        """
        rules, parts = self.rules, [branch.after for branch in choice.branches]
        if rules.has_rival or rules.has_parts or not rules.form.has_split:
            return
        lo, hi = max(part.lo for part in parts), min(part.hi for part in parts)
        takes_items = all(part.lo > state.lo for part in parts) or all(
            part.hi < state.hi for part in parts
        )
        self._has_replies |= takes_items and len(parts) > 1 and lo <= hi
        for answer, after in named_answers(
            rules.split_form.split.answers(state, choice.move)
        ).items():
            if (
                isinstance(after, State)
                and after.lo == after.hi + 1
                and size(state) < self._dropped[0]
            ):
                note = (
                    f"In {quoted(state)}, with the move {quoted(choice.move)}, the answer "
                    f"{quoted(answer)} leaves an empty interval, so it is dropped. If answers are "
                    "a rival's replies, derive the split from Alternating, which keeps empty "
                    "intervals and takes turns."
                )
                self._dropped = size(state), note

    def _look_for_odds(self, state: AnyState, choice: Choice) -> None:
        """Watch for dice that are written as ``{next state: probability}``."""
        following = [branch.after for branch in choice.branches]
        are_shares = all(isinstance(x, float | Fraction) and 0 < x < 1 for x in following)
        if self.rules.rolls_dice and are_shares and math.isclose(sum(following), 1):
            self._odds_as_states = self._odds_as_states or (
                f"In {name_state(state)}, the move {quoted(choice.move)} leads to the states "
                f"{following}, which look like probabilities. A dict gives each answer's next "
                "state: write {answer: Next(state, weight=probability)}."
            )

    def _endless_play(self) -> str | None:
        if self.ends or self.rules.has_parts or (self._is_whole and self.rules.must_end):
            return None
        return (
            f"No play came to an end in the {len(self.seen):,} states that were tried, the last of "
            f"which was {quoted(next(reversed(self.seen)))}. A game is over where there is no move."
        )

    def _no_score(self) -> str | None:
        rules = self.rules
        if self._is_anything_paid or not self.ends or rules.stakes is not Stakes.MARGIN:
            return None
        return (
            "Nobody scored in any state that was tried, so the game is a draw. If whoever can't "
            "move loses, give objective=WinLose()."
        )

    def _over_at_once(self) -> str | None:
        rules, start = self.rules, self.rules.start
        if rules.line_search or not rules.is_declared_over(start):
            return None
        for choice in self._choices_at_end(start):
            return (
                f"The game is over at once, although {quoted(start)} has the move "
                f"{quoted(choice.move)}. By default a game is over when one position is left: "
                "write is_over, or use Game.from_moves if the states are no intervals."
            )
        return None

    def _choices_at_end(self, end: State) -> list[Choice]:
        try:
            return list(itertools.islice(self.rules.choices(end), MAX_MOVES_A_STATE))
        except RuleError:  # the rules need not work where the game is over
            return []

    def _unplayed(self, end: State) -> str | None:
        """A note if, under `AllParts`, a part of one position is over but still has a paid move."""
        rules = self.rules
        if rules.has_single_path or size(end) != 1 or rules.final_value(end):
            return None
        paid = next((choice for choice in self._choices_at_end(end) if choice.move_cost), None)
        return paid and (
            f"The part {quoted(end)} is over, so its move {quoted(paid.move)}, for "
            f"{show(paid.move_cost)}, is never made. If a part of one position must be played "
            "too, let is_over give False."
        )


def _same(rule: str, state: AnyState, first: T, second: T, *move: object) -> T:
    if first != second:
        results = f"{quoted(first)}, then {quoted(second)}"
        problem = f"{rule} gave different results for the same call: {results}."
        raise fault(RuleError(f"{problem} Rules must be pure."), state, *move)
    return first


def _endless(state: State) -> RuleError:
    return RuleError(
        f"Play never ends: {MAX_STANDSTILL:,} moves in a row leave the interval as it is and make "
        f"new states, such as {quoted(state)}. Bound the extra, or end the game in is_over."
    )
