"""Two players who each want the higher score."""

from functools import cache

from minimax import Game, Next
from tests.benchmarks.own_games import numbers


def stone_game(n):
    return take_from_either_end(numbers(n))


def take_from_either_end(piles):
    def take(state):
        i, j = state
        if i <= j:
            yield "left", Next((i + 1, j), cost=piles[i])
            yield "right", Next((i, j - 1), cost=piles[j])

    return Game.from_moves((0, len(piles) - 1), take, players=2)


def stone_game_recurrence(n):
    piles = numbers(n)

    @cache
    def margin(i, j):
        if i > j:
            return 0
        return max(piles[i] - margin(i + 1, j), piles[j] - margin(i, j - 1))

    return margin(0, n - 1)


def stone_game_ii(n):
    """Take piles from the front, up to twice as many as anyone has taken at once."""
    piles = numbers(n)

    def take(state):
        i, m = state
        for x in range(1, min(2 * m, n - i) + 1):
            yield x, Next((i + x, max(m, x)), cost=sum(piles[i : i + x]))

    return Game.from_moves((0, 1), take, players=2)


def stone_game_ii_recurrence(n):
    piles = numbers(n)

    @cache
    def margin(i, m):
        if i == n:
            return 0
        return max(
            sum(piles[i : i + x]) - margin(i + x, max(m, x))
            for x in range(1, min(2 * m, n - i) + 1)
        )

    return margin(0, 1)


def boxes_of(width, height):
    return [
        {(x, y, "-"), (x, y + 1, "-"), (x, y, "|"), (x + 1, y, "|")}
        for x in range(width)
        for y in range(height)
    ]


def dots_and_boxes(width, height):
    boxes = boxes_of(width, height)
    edges = sorted(set().union(*boxes))

    def draw(drawn):
        for edge in edges:
            if edge not in drawn:
                after = drawn | {edge}
                closed = sum(edge in box and box <= after for box in boxes)
                yield edge, Next(after, cost=closed, again=closed > 0)

    return Game.from_moves(frozenset(), draw, players=2)


def dots_and_boxes_recurrence(width, height):
    boxes = boxes_of(width, height)
    edges = sorted(set().union(*boxes))

    @cache
    def margin(drawn):
        margins = []
        for edge in edges:
            if edge not in drawn:
                after = drawn | {edge}
                closed = sum(edge in box and box <= after for box in boxes)
                margins.append(closed + margin(after) if closed else -margin(after))
        return max(margins, default=0)

    return margin(frozenset())
