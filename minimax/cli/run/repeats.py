"""A test that must pass several times: when its results make a verdict, and what a pass costs."""

from decimal import Decimal

from minimax.cli.run.probe import Result
from minimax.model.amounts import EXACT, Number, checked
from minimax.model.game import Game
from minimax.model.per_position import Constant, Listed, PerPosition, Prices, as_list
from minimax.model.price import Price, price_tables
from minimax.model.state import Move, State


def decisive(results: list[Result], repeat: int) -> Result | None:
    """The result that decides a position's verdict, or None if more runs are needed."""
    by_verdict = {result.verdict: result for result in results}
    passes = sum(result.verdict == "good" for result in results)
    return by_verdict.get("bad") or by_verdict.get("good" if passes >= repeat else "skip")


def with_repeats(game: Game, passed: str, failed: str, repeat: int) -> Game:
    """The game in which the answer ``passed`` is paid for ``repeat`` times."""
    if repeat == 1:
        return game
    if table_of := price_tables(game.cost):  # it stays a Price, which the fast methods need
        passing = _table_times(table_of(passed), repeat)
        return game.replace(cost=Price(table_of(failed).source, **{passed: passing}))

    def cost(state: State, move: Move, answer: str) -> Number:
        once = checked(game.cost(state, move, answer), "the cost")
        return times(once, repeat) if answer == passed else once

    return game.replace(cost=cost)


def _table_times(table: PerPosition, count: int) -> Prices:
    if isinstance(table, Constant):
        return times(table.source, count)
    if isinstance(table, Listed):
        return [times(price, count) for price in as_list(table.source)]
    return lambda position: times(table.at(position), count)


def times(price: Number, count: int) -> Number:
    return EXACT.multiply(price, count) if isinstance(price, Decimal) else price * count
