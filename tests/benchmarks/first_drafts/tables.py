"""One player and no luck: the tables of a course on dynamic programming."""

import math
from functools import cache

from minimax import Game, Next
from tests.benchmarks.own_games import numbers

COINS = (200, 100, 50, 20, 10, 5, 2, 1)


def coin_change(amount):
    def pay(owed):
        return [(coin, owed - coin) for coin in COINS if coin <= owed]

    return Game.from_moves(amount, pay, cost=1)


def coin_change_recurrence(amount):
    @cache
    def fewest(owed):
        if owed == 0:
            return 0
        return 1 + min(fewest(owed - coin) for coin in COINS if coin <= owed)

    return fewest(amount)


def two_rows(n, top=100):
    drawn = numbers(2 * n, top)
    return drawn[:n], drawn[n:]


def knapsack(n, capacity):
    weights, values = two_rows(n)

    def pack(state):
        i, room = state
        if i < n:
            yield "leave", (i + 1, room)
            if weights[i] <= room:
                yield "take", Next((i + 1, room - weights[i]), cost=values[i])

    return Game.from_moves((0, capacity), pack, maximize=True)


def knapsack_recurrence(n, capacity):
    weights, values = two_rows(n)

    @cache
    def best(i, room):
        if i == n:
            return 0
        if weights[i] > room:
            return best(i + 1, room)
        return max(best(i + 1, room), values[i] + best(i + 1, room - weights[i]))

    return best(0, capacity)


def two_strands(n):
    return ("".join("ACGT"[k - 1] for k in row) for row in two_rows(n, 4))


def edit_distance(n):
    a, b = two_strands(n)

    def edit(state):
        i, j = state
        if i == len(a) or j == len(b):
            return
        if a[i] == b[j]:
            yield "keep", Next((i + 1, j + 1), cost=0)
        else:
            yield "replace", (i + 1, j + 1)
            yield "delete", (i + 1, j)
            yield "insert", (i, j + 1)

    def rest(state):
        i, j = state
        return len(a) - i + len(b) - j

    return Game.from_moves((0, 0), edit, cost=1, final=rest)


def edit_distance_recurrence(n):
    a, b = two_strands(n)

    @cache
    def distance(i, j):
        if i == len(a) or j == len(b):
            return len(a) - i + len(b) - j
        if a[i] == b[j]:
            return distance(i + 1, j + 1)
        return 1 + min(distance(i + 1, j + 1), distance(i + 1, j), distance(i, j + 1))

    return distance(0, 0)


def distances_between_cities(n):
    cities = list(zip(*two_rows(n, 1000), strict=True))
    return [[round(math.dist(p, q)) for q in cities] for p in cities]


def salesman(n):
    distance = distances_between_cities(n)

    def travel(state):
        here, unvisited = state
        for city in unvisited:
            yield city, Next((city, unvisited - {city}), cost=distance[here][city])

    start = 0, frozenset(range(1, n))
    return Game.from_moves(start, travel, final=lambda state: distance[state[0]][0])


def salesman_recurrence(n):
    distance = distances_between_cities(n)

    @cache
    def tour(here, unvisited):
        if not unvisited:
            return distance[here][0]
        return min(distance[here][city] + tour(city, unvisited - {city}) for city in unvisited)

    return tour(0, frozenset(range(1, n)))
