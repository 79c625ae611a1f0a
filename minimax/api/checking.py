"""Try a game's rules on small cases, and explain what is wrong with them."""

import contextlib
import math
from collections.abc import Callable, Hashable, Iterator

from minimax.api.survey import Survey
from minimax.errors import RuleError, TooLarge
from minimax.model.amounts import Number, is_infinite, show
from minimax.model.game import Game, require_game, start_state
from minimax.model.key import defines_key
from minimax.model.price import priced_answers
from minimax.model.referee import Referee
from minimax.model.state import State, size
from minimax.solvers.base import Solver, Unfit
from minimax.solvers.general.compiled import Compiled
from minimax.solvers.general.cycles import Cycle
from minimax.solvers.general.memo import Unkeyed
from minimax.solvers.general.naive import Naive
from minimax.solvers.general.table import Table
from minimax.solvers.methods import METHODS

SMALL = 6  # positions in a small case
MAX_SOLVED = 20_000  # states, and calls of naive
UNLIMITED = 1 << 256  # states: only small cases are solved, however large the game
MAX_COMPARED = 60  # states in which the methods are compared
MAX_TABULATED = 2_000  # positions up to which a method may fill its table for the whole game


class _SmallCases(Table):
    """Solves every state for itself, however large the whole game is."""

    uses_key = False

    def check_size(self) -> None:
        pass


class _SmallMemo(Unkeyed):
    check_size = _SmallCases.check_size


def check(game: Game) -> list[str]:
    """Try a game on small cases.

    Returns
    -------
    list of str
        Notes on what is allowed but likely a mistake, such as a ``key`` that merges states of
        different value.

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
    survey = Survey(Referee(require_game(game)))
    is_whole = survey.explore([game.start])
    if survey.faults or not is_whole:
        # Smaller games show a fault more plainly, and reach what the first walk could not.
        survey.explore(list(_small_starts(game)))
    if survey.faults:
        raise min(survey.faults, key=lambda found: (size(found[0]), found[0].lo))[1]
    small = sorted((s for s in survey.open_states if size(s) <= SMALL), key=size)
    values = _solved(game, sorted(survey.seen, key=size) if is_whole else small + survey.ends)
    notes = survey.notes() + _check_ending(game, values)
    if is_whole:
        notes += _unused_prices(game, survey.answers)
    if false_key := _false_key(survey.referee.key, values):
        return [*notes, false_key]  # the methods that trust it would disagree
    notes += _unused_key(survey.referee, values)
    small = [state for state in small if state in values]
    _compare_methods(game, small[:: 1 + len(small) // MAX_COMPARED])
    return notes


def _solved(game: Game, states: list[State]) -> dict[State, Number]:
    """The values of as many of the states as are quick to solve."""
    table, values = _SmallCases(game, MAX_SOLVED), {}
    with contextlib.suppress(TooLarge):
        for state in states:
            values[state] = table.value_of(state)
    return values


def _false_key(key: Callable[[State], Hashable], values: dict[State, Number]) -> str | None:
    first_with: dict[Hashable, State] = {}
    for state in sorted(values, key=size):
        other = first_with.setdefault(key(state), state)
        if not _agree(values[other], values[state]):
            return (
                f"{other} and {state} have the same key, {key(state)!r}, but the values "
                f"{show(values[other])} and {show(values[state])}. So solve may be wrong: put in "
                "the key all that the rules and the costs depend on."
            )
    return None


def _unused_key(referee: Referee, values: dict[State, Number]) -> list[str]:
    """Note a key that was taken for a helper, if it looks like a true claim."""
    split = referee.game.split
    if referee.has_key or not defines_key(split):
        return []
    try:
        merges = len(set(map(split.key, values))) < len(values)
    except Exception:  # a helper need not take states
        return []
    if not merges or _false_key(split.key, values):
        return []
    return [
        "The rules call key, so it is taken for a helper and merges no states. If it should, "
        "have them call a method of another name."
    ]


def _small_starts(game: Game) -> Iterator[State]:
    for width in range(min(SMALL, size(game.start))):
        for lo in game.lo, (game.lo + game.hi - width) // 2, game.hi - width:
            yield start_state(game.split, lo, lo + width)


def _check_ending(game: Game, values: dict[State, Number]) -> list[str]:
    """Raise if play can only go round, or stand still. Note if it is merely lost."""
    referee = Referee(game)
    lost = [s for s, value in values.items() if is_infinite(value) and not referee.is_over(s)]
    if not lost or (game.start in values and game.start not in lost):
        return []
    memo = _SmallMemo(game)
    for state in lost:
        moves = list(referee.moves(state))
        if moves and all(referee.changes_nothing(state, move) for move in moves):
            raise RuleError(f"Play never ends: in {state} no move changes the state.")
        try:
            memo.value_of(state)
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
    naive = Naive(game, UNLIMITED)
    naive.max_calls = MAX_SOLVED
    for state in states:
        try:
            value, move = naive.decide(state)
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
        if not (method in (Naive, Compiled) or too_slow):
            try:
                method.should_run(game)
                yield method(game)
            except (Unfit, TooLarge):
                continue


def _agree(a: Number, b: Number) -> bool:
    inexact = isinstance(a, float) or isinstance(b, float)
    return math.isclose(a, b, rel_tol=1e-8, abs_tol=1e-12) if inexact else a == b
