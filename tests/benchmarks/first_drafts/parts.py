"""Games that fall into parts: Grundy numbers, and costs that add up."""

from functools import cache

from minimax import AllParts, Game, LastMoveWins, Next, Parts
from tests.benchmarks.own_games import numbers


def mex(seen):
    least = 0
    while least in seen:
        least += 1
    return least


def kayles(n):
    def bowl(pins):
        for hit in (1, 2):
            for left in range(pins - hit + 1):
                yield (left, hit), Parts(left, pins - hit - left)

    return Game.from_moves(n, bowl, players=2, objective=LastMoveWins())


def kayles_recurrence(n):
    @cache
    def grundy(pins):
        return mex(
            {
                grundy(left) ^ grundy(pins - hit - left)
                for hit in (1, 2)
                for left in range(pins - hit + 1)
            }
        )

    return grundy(n)


def grundys_game(n):
    def split(heap):
        return [(k, Parts(k, heap - k)) for k in range(1, (heap + 1) // 2)]

    return Game.from_moves(n, split, players=2, objective=LastMoveWins())


def grundys_game_recurrence(n):
    @cache
    def grundy(heap):
        return mex({grundy(k) ^ grundy(heap - k) for k in range(1, (heap + 1) // 2)})

    return grundy(n)


def dawsons_chess(n):
    def advance(pawns):
        for i in range(pawns):
            yield i, Parts(max(i - 1, 0), max(pawns - i - 2, 0))

    return Game.from_moves(n, advance, players=2, objective=LastMoveWins())


def dawsons_chess_recurrence(n):
    @cache
    def grundy(pawns):
        return mex({grundy(max(i - 1, 0)) ^ grundy(max(pawns - i - 2, 0)) for i in range(pawns)})

    return grundy(n)


def matrix_chain(n):
    sides = numbers(n + 1)

    def multiply(state):
        i, j = state
        for k in range(i + 1, j):
            yield k, Next(Parts((i, k), (k, j)), cost=sides[i] * sides[k] * sides[j])

    return Game.from_moves((0, n), multiply, objective=AllParts())


def matrix_chain_recurrence(n):
    sides = numbers(n + 1)

    @cache
    def cost(i, j):
        if j - i == 1:
            return 0
        return min(
            cost(i, k) + cost(k, j) + sides[i] * sides[k] * sides[j] for k in range(i + 1, j)
        )

    return cost(0, n)


def chocolate_bar(width, height):
    """The fewest cuts that leave only squares."""

    def cut(bar):
        w, h = bar
        if w != h:
            for x in range(1, w):
                yield ("down", x), Parts((x, h), (w - x, h))
            for y in range(1, h):
                yield ("across", y), Parts((w, y), (w, h - y))

    return Game.from_moves((width, height), cut, cost=1, objective=AllParts())


def chocolate_bar_recurrence(width, height):
    @cache
    def cuts(w, h):
        if w == h:
            return 0
        down = [cuts(x, h) + cuts(w - x, h) for x in range(1, w)]
        across = [cuts(w, y) + cuts(w, h - y) for y in range(1, h)]
        return 1 + min(down + across)

    return cuts(width, height)
