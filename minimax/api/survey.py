"""A walk over a game's states, smallest first, that calls every rule twice."""

import heapq
import itertools
import math
from dataclasses import dataclass, field
from functools import cached_property
from typing import TypeVar

from minimax.errors import RuleError
from minimax.model.amounts import show
from minimax.model.game import has_interval
from minimax.model.narrator import Narrator
from minimax.model.referee import Referee, fault
from minimax.model.split import by_name
from minimax.model.state import Choice, State, size

T = TypeVar("T")

MAX_MOVES = 50_000  # tried in one exploration
MAX_MOVES_A_STATE = 2_000
MAX_STANDSTILL = 2_000  # moves in a row that leave the interval as it is


@dataclass
class Survey:
    referee: Referee
    faults: list[tuple[State, RuleError]] = field(default_factory=list)
    seen: dict[State, None] = field(default_factory=dict)
    open_states: dict[State, None] = field(default_factory=dict)
    ends: list[State] = field(default_factory=list)
    answers: set[str] = field(default_factory=set)
    _has_replies: bool = False  # whether some move's answers look like a rival's
    _dropped: tuple[float, str] = math.inf, ""  # the smallest state's size, and the note

    def explore(self, starts: list[State]) -> bool:
        """Whether every state that play can reach was seen."""
        arrival = itertools.count(step=-1)  # the newest first, so that endless play shows
        waiting = [(size(state), next(arrival), 0, state) for state in starts]
        heapq.heapify(waiting)
        seen, budget, is_whole = dict.fromkeys(starts), MAX_MOVES, True
        while waiting and budget > 0:
            _, _, standstill, state = heapq.heappop(waiting)
            try:
                if standstill > MAX_STANDSTILL:
                    if not has_interval(self.referee.game):
                        return False  # a long count is all that such a game may be
                    raise _endless(state)
                tried, following = self._inspect(state)
            except RuleError as error:
                self.faults.append((state, error))
                budget -= min(size(state), MAX_MOVES_A_STATE)
                continue
            budget -= tried
            is_whole &= tried < MAX_MOVES_A_STATE
            for after in following:
                if after not in seen:
                    seen[after] = None
                    stood = standstill + 1 if after[:2] == state[:2] else 0
                    heapq.heappush(waiting, (size(after), next(arrival), stood, after))
        self.seen |= seen
        return is_whole and not waiting

    def notes(self) -> list[str]:
        """What is likely a mistake."""
        unplayed = next(filter(None, map(self._unplayed, self.ends)), None)
        return list(filter(None, [self._dropped[1] * self._has_replies, unplayed]))

    def _inspect(self, state: State) -> tuple[int, list[State]]:
        """How many moves were tried, and the states that they lead to."""
        referee, narrator = self.referee, self._narrator
        _same("key", state, referee.key(state), referee.key(state))
        if _same("is_over", state, referee.is_over(state), referee.is_over(state)):
            _same("final", state, referee.final(state), referee.final(state))
            narrator.outcome(state)
            self.ends.append(state)
            return 1, []
        self.open_states[state] = None
        moves, again = (
            list(itertools.islice(referee.moves(state), MAX_MOVES_A_STATE)) for _ in "12"
        )
        following = []
        for move in _same("moves", state, moves, again):
            choice = referee.choice(state, move)
            _same("answers or cost", state, choice, referee.choice(state, move), move)
            if choice:
                narrator.move(state, move)
                chances = (referee.chances(state, choice) for _ in "12")
                _same("weight", state, next(chances), next(chances), move)
                self.answers.update(branch.answer for branch in choice.branches)
                following += [branch.after for branch in choice.branches]
                self._look_for_a_rival(state, choice)
        return len(moves) or 1, following

    @cached_property
    def _narrator(self) -> Narrator:
        return Narrator(self.referee)

    def _look_for_a_rival(self, state: State, choice: Choice) -> None:
        """A move that takes items leaves answers that all lack them, and share the rest."""
        referee, parts = self.referee, [branch.after for branch in choice.branches]
        if referee.has_rival or not referee.has_single_path or not parts:
            return
        lo, hi = max(part.lo for part in parts), min(part.hi for part in parts)
        takes_items = all(part.lo > state.lo for part in parts) or all(
            part.hi < state.hi for part in parts
        )
        self._has_replies |= takes_items and len(parts) > 1 and lo <= hi
        for answer, after in by_name(referee.game.split.answers(state, choice.move)).items():
            if after.lo == after.hi + 1 and size(state) < self._dropped[0]:
                note = (
                    f"In {state}, with the move {choice.move!r}, the answer {answer!r} leaves an "
                    "empty interval, so it is dropped. If answers are a rival's replies, derive "
                    "the split from Alternating, which keeps empty intervals and takes turns."
                )
                self._dropped = size(state), note

    def _unplayed(self, end: State) -> str | None:
        referee = self.referee
        if referee.has_single_path or size(end) != 1 or referee.final(end):
            return None
        try:
            choices = itertools.islice(referee.choices(end), MAX_MOVES_A_STATE)
            paid = next((choice for choice in choices if choice.fee), None)
        except RuleError:  # the rules need not work where the game is over
            return None
        return paid and (
            f"The part {end} is over, so its move {paid.move!r}, for {show(paid.fee)}, is never "
            "made. If a part of one position must be played too, let is_over give False."
        )


def _same(rule: str, state: State, first: T, second: T, *move: object) -> T:
    if first != second:
        problem = f"{rule} gave different results for the same call: {first!r}, then {second!r}."
        raise fault(RuleError(f"{problem} Rules must be pure."), state, *move)
    return first


def _endless(state: State) -> RuleError:
    return RuleError(
        f"Play never ends: {MAX_STANDSTILL:,} moves in a row leave the interval as it is and make "
        f"new states, such as {state}. Bound the extra, or end the game in is_over."
    )
