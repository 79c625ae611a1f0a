"""Try a game's rules on small cases, and explain what is wrong with them."""

import heapq
import itertools
import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TypeVar

from minimax.errors import RuleError, TooLarge
from minimax.model.amounts import Number, is_infinite, show
from minimax.model.game import Game, require_game, start_state
from minimax.model.partition import Flaw, partition_flaw
from minimax.model.price import priced_answers
from minimax.model.referee import Referee, fault
from minimax.model.state import State, size
from minimax.solvers.base import MAX_STATES, Solver, Unfit
from minimax.solvers.general.cycles import Cycle
from minimax.solvers.general.memo import Memo
from minimax.solvers.general.naive import Naive
from minimax.solvers.general.table import Table
from minimax.solvers.methods import METHODS

T = TypeVar("T")

SMALL = 6  # positions in a small case
MAX_MOVES = 50_000  # tried in one exploration
MAX_MOVES_A_STATE = 2_000
MAX_STANDSTILL = 2_000  # moves in a row that leave the interval as it is
UNLIMITED = 1 << 256  # states: only small cases are solved, however large the game
MAX_COMPARED = 60  # states in which the methods are compared
MAX_TABULATED = 2_000  # positions up to which a method may fill its table for the whole game


def check(game: Game) -> list[str]:
    """Try a game on small cases.

    Returns
    -------
    list of str
        Notes on what is allowed but may not be meant, such as answers that lose positions.

    Raises
    ------
    RuleError
        With the smallest state that shows a fault: an answer outside its interval, a rule that
        gives different results for the same call, an unhashable ``extra``, a cost that is no
        number, a move with no answers, play that never ends, or a method that disagrees with
        ``naive``.

    Examples
    --------
    >>> import games
    >>> check(games.guess(n=10))
    []
    """
    survey = _Survey(Referee(require_game(game)))
    is_whole = survey.explore([game.start])
    if survey.faults or not is_whole:
        # Smaller games show a fault more plainly, and reach what the first walk could not.
        survey.explore(list(_small_starts(game)))
    if survey.faults:
        raise min(survey.faults, key=lambda found: (size(found[0]), found[0].lo))[1]
    small = sorted((s for s in survey.open_states if size(s) <= SMALL), key=size)
    notes = [text for _, text in survey.notes.values()]
    notes += _check_ending(game, [*small, game.start] if is_whole else small)
    if is_whole:
        notes += _unused_prices(game, survey.answers)
    _compare_methods(game, small[:: 1 + len(small) // MAX_COMPARED])
    return notes


def _small_starts(game: Game) -> Iterator[State]:
    for width in range(min(SMALL, size(game.start))):
        for lo in game.lo, (game.lo + game.hi - width) // 2, game.hi - width:
            yield start_state(game.split, lo, lo + width)


@dataclass
class _Survey:
    """A walk over the states, smallest first, that calls every rule twice."""

    referee: Referee
    faults: list[tuple[State, RuleError]] = field(default_factory=list)
    notes: dict[bool, tuple[int, str]] = field(default_factory=dict)  # the smallest of each kind
    open_states: dict[State, None] = field(default_factory=dict)
    answers: set[str] = field(default_factory=set)

    def explore(self, starts: list[State]) -> bool:
        """Whether every state that play can reach was seen."""
        arrival = itertools.count(step=-1)  # the newest first, so that endless play shows
        waiting = [(size(state), next(arrival), 0, state) for state in starts]
        heapq.heapify(waiting)
        seen, budget, is_whole = set(starts), MAX_MOVES, True
        while waiting and budget > 0:
            _, _, standstill, state = heapq.heappop(waiting)
            try:
                if standstill > MAX_STANDSTILL:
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
                    seen.add(after)
                    stood = standstill + 1 if after[:2] == state[:2] else 0
                    heapq.heappush(waiting, (size(after), next(arrival), stood, after))
        return is_whole and not waiting

    def _inspect(self, state: State) -> tuple[int, list[State]]:
        """How many moves were tried, and the states that they lead to."""
        referee = self.referee
        if _same("is_over", state, referee.is_over(state), referee.is_over(state)):
            _same("final", state, referee.final(state), referee.final(state))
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
                self.answers.update(branch.answer for branch in choice.branches)
                following += [branch.after for branch in choice.branches]
                if flaw := partition_flaw(state, choice.branches):
                    self._note(flaw, state, f"In {state}, with the move {move!r}, {flaw}.")
        return len(moves) or 1, following

    def _note(self, flaw: Flaw, state: State, text: str) -> None:
        is_meant = flaw.is_lost and not self.referee.has_single_path
        if not is_meant and size(state) < self.notes.get(flaw.is_lost, (math.inf,))[0]:
            self.notes[flaw.is_lost] = size(state), text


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


def _check_ending(game: Game, states: list[State]) -> list[str]:
    """Raise if play can only go round, or stand still. Note if it is merely lost."""
    table, referee = Table(game, UNLIMITED), Referee(game)
    lost = [state for state in states if is_infinite(table.value_of(state))]
    if not lost or (game.start in states and game.start not in lost):
        return []
    for state in lost:
        moves = list(referee.moves(state))
        if moves and all(referee.changes_nothing(state, move) for move in moves):
            raise RuleError(f"Play never ends: in {state} no move changes the state.")
        try:
            Memo(game, UNLIMITED).value_of(state)
        except Cycle as cycle:
            raise RuleError(f"Play never ends in {state}. {cycle.shown}") from None
    if game.start not in lost:
        return []
    return [f"No strategy is sure to finish the game. The smallest lost state is {lost[0]}."]


def _unused_prices(game: Game, heard: set[str]) -> list[str]:
    if game.split.answer_names or not heard:
        return []
    unused = [name for name in priced_answers(game.cost) if name not in heard]
    return [f"The price names an answer {name!r} that never occurs." for name in unused]


def _compare_methods(game: Game, states: list[State]) -> None:
    solvers = list(_fitting_solvers(game))
    for state in states:
        try:
            value, move = Naive(game, UNLIMITED).decide(state)
        except TooLarge:
            continue
        for solver in solvers:
            try:
                found = solver.value_of(state)
            except Cycle:
                continue
            if not _agree(found, value):
                raise RuleError(
                    f"In {state} the method {solver.name} gives {show(found)}, but naive gives "
                    f"{show(value)} with the move {move!r}."
                )


def _fitting_solvers(game: Game) -> Iterator[Solver]:
    for method in METHODS.values():
        too_slow = method.fills_whole_table and size(game.start) > MAX_TABULATED
        if not (method is Naive or too_slow):
            try:
                method.should_run(game)
                yield method(game, MAX_STATES)
            except (Unfit, TooLarge):
                continue


def _agree(a: Number, b: Number) -> bool:
    inexact = isinstance(a, float) or isinstance(b, float)
    return math.isclose(a, b, rel_tol=1e-8, abs_tol=1e-12) if inexact else a == b
