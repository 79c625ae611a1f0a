"""Solves a family of games, such as one game for each n.

Where a game is a prefix of the last game, only the last is solved, and the smaller game's result is
read from that solution.
"""

import dataclasses
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, TypeAlias

from minimax import clock
from minimax.api.equilibria import Equilibrium
from minimax.api.solution import Solution
from minimax.errors import MinimaxError, Unwinnable
from minimax.model.amounts import Number, is_infinite
from minimax.model.game import Game, rules_of
from minimax.model.objectives import Expected, Worst
from minimax.model.per_position import as_list
from minimax.model.price import price_tables
from minimax.model.state import Move, size

# The most positions at which games share a solution. Beyond it, comparing their prices takes longer
# than solving each.
MOST_SHARED = 20_000
EQUILIBRIUM = "equilibrium"  # the method of a result that has chances in place of a move

Solver: TypeAlias = Callable[[Game], Solution | Equilibrium]


class Result(NamedTuple):
    game: Game
    value: Number  # infinite if no strategy is sure to finish
    move: Move
    method: str | None
    lower: Number
    is_optimal: bool


def sweep(
    make: Callable[[int], Game],
    numbers: Sequence[int],
    solve: Solver,
    may_share: bool,
) -> Iterator[Result]:
    """Yield the result of ``make(number)`` for each number in turn.

    The first and the last game are made at once, so that a bad number at either end fails early.
    """
    make(numbers[0])
    last, whole = make(numbers[-1]), None
    may_share = may_share and bool(rules_of(last).line_search) and size(last.start) <= MOST_SHARED
    for done, number in enumerate(numbers):
        clock.check_deadline(f"{done:,} of {len(numbers):,} games solved")
        game = last if number == numbers[-1] else make(number)
        is_part = may_share and _is_beginning(game, last)
        if is_part and whole is None:
            try:
                whole = solve(last)
            except MinimaxError:  # the error is met again when the last game's turn comes
                may_share = False
        yield (
            _as_part(game, whole)
            if is_part and isinstance(whole, Solution)
            else _alone(game, solve)
        )


def _alone(game: Game, solve: Solver) -> Result:
    try:
        return result_of(solve(game))
    except Unwinnable:
        lost = rules_of(game).lost
        return Result(game, lost, None, None, lost, is_optimal=True)


def result_of(found: Solution | Equilibrium) -> Result:
    if isinstance(found, Equilibrium):
        return Result(found.game, found.value, None, EQUILIBRIUM, found.value, is_optimal=True)
    return Result(
        found.game, found.value, found.move(), found.method, found.lower, found.is_optimal
    )


def _as_part(game: Game, whole: Solution) -> Result:
    value = whole.value_of(game.start)
    move = None if is_infinite(value) else whole.move(game.start)
    return Result(game, value, move, whole.method, value, is_optimal=True)


def _is_beginning(game: Game, whole: Game) -> bool:
    """Whether ``game`` is ``whole`` cut down to its first positions.

    This can be shown only for ready-made splits with a `Price`.
    """
    if not rules_of(game).line_search or game.lo != whole.lo or game.hi > whole.hi:
        return False
    own = _numbers_of(game, game)
    return own is not None and own == _numbers_of(whole, game)


def _numbers_of(game: Game, part: Game) -> list[object] | None:
    """Everything that determines ``game`` on the positions of ``part``, or None if that is unknown.

    The types of the numbers are included, since 1 and 1.0 are equal but give different results.
    """
    search, table_of = rules_of(game).line_search, price_tables(game.cost)
    if not (search and table_of and type(game.objective) in (Worst, Expected)):
        return None
    probes = range(part.lo, part.hi + (search.hit is not None))
    search = dataclasses.replace(
        search, untestable=frozenset(filter(probes.__contains__, search.untestable))
    )
    answers = (answer for answer in (search.below, search.above, search.hit) if answer is not None)
    columns = [as_list(table_of(answer).column(probes, search.untestable)) for answer in answers]
    if prior := rules_of(game).prior:
        columns.append(list(prior.weights(part.start)))
    kinds = [set(map(type, column)) for column in columns]
    return [search, columns, kinds, game.final, type(game.final), game.maximize, game.start.extra]
