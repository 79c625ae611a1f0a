"""A digest of a game, which tells whether two runs are of the same game.

Journals store this digest, so changing what it covers needs a new journal version.
"""

import hashlib
import itertools
import json
from collections.abc import Mapping

from minimax.model.amounts import Number, is_infinite
from minimax.model.game import Game, rules_of
from minimax.model.per_position import Constant, PerPosition, as_list
from minimax.model.price import price_tables
from minimax.model.state import size

MOST_WALKED = 10_000
MOST_LISTED = 5_000_000  # a larger game has one price throughout, so its first moves tell it all
FIRST_MOVES = 1_000


def fingerprint(game: Game) -> str:
    """The digest for journal version 2.

    For a large game it reads the price tables, not each move.
    """
    search, table_of = rules_of(game).line_search, price_tables(game.cost)
    if not (search and table_of and MOST_WALKED < size(game.start) <= MOST_LISTED):
        return fingerprint_by_moves(game)
    probes = range(game.lo, game.hi)
    tables = [table_of(search.below), table_of(search.above)]
    prices = {table: _prices(table, probes, search.untestable) for table in set(tables)}
    if isinstance(game.labels, Mapping | None):
        labels: object = [(int(k), game.label(k)) for k in sorted(game.labels or ())]
    else:
        labels = list(map(game.label, range(game.lo, game.hi + 1)))
    rules = [search.below, search.above, search.free, search.lives, sorted(search.untestable)]
    outline = [*_outline(game, labels), *rules, *map(prices.get, tables)]
    return hashlib.sha256(json.dumps(outline).encode()).hexdigest()


def fingerprint_by_moves(game: Game) -> str:
    """The digest for journal version 1: the first moves and their answers, however defined."""
    rules, start, digest = rules_of(game), game.start, hashlib.sha256()
    count = size(start) if size(start) <= MOST_LISTED else FIRST_MOVES
    labels = [game.label(position) for position in range(game.lo, game.lo + count)]
    digest.update(json.dumps(_outline(game, labels)).encode())
    moves = itertools.islice(rules.moves(start), count)
    for move, _, branches in rules.choices(start, moves):  # in the rules' own order
        for answer, cost, after, *_ in branches:
            digest.update(f"{move} {answer} {_text(cost)} {after.lo} {after.hi}\n".encode())
    if isinstance(start.extra, int | str | tuple):  # such as the eggs, or where a walk begins
        digest.update(json.dumps(start.extra, default=lambda other: type(other).__name__).encode())
    return digest.hexdigest()


def _outline(game: Game, labels: object) -> list[object]:
    prior = rules_of(game).prior
    weights = prior.weights(game.start) if prior and not prior.is_uniform else ()
    return [game.lo, game.hi, str(game.objective), game.maximize, labels, list(map(_text, weights))]


def _prices(table: PerPosition, probes: range, untestable: frozenset[int]) -> str:
    column = table.column(probes[:1] if isinstance(table, Constant) else probes, untestable)
    return " ".join(map(_text, as_list(column)))


def _text(number: Number) -> str:
    return "inf" if is_infinite(number) else "{}/{}".format(*number.as_integer_ratio())
