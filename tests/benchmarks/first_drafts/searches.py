"""The fewest questions that are sure to find something."""

from functools import cache
from itertools import product

from minimax import Game


def ulam(n):
    """One answer may be a lie. A state counts the numbers that fit all answers, and all but one."""

    def ask(state):
        clean, lied = state
        if clean + lied <= 1:
            return
        for i in range(clean + 1):
            for j in range(lied + 1):
                if 0 < i + j < clean + lied:
                    yield (i, j), {"yes": (i, j + clean - i), "no": (clean - i, lied - j + i)}

    return Game.from_moves((n, 0), ask, cost=1)


def ulam_recurrence(n):
    @cache
    def questions(clean, lied):
        if clean + lied <= 1:
            return 0
        return 1 + min(
            max(questions(i, j + clean - i), questions(clean - i, lied - j + i))
            for i in range(clean + 1)
            for j in range(lied + 1)
            if 0 < i + j < clean + lied
        )

    return questions(n, 0)


def weighings(n, unknown, heavy, light):
    """Each with what is left if the left pan sinks, if the right one does, and if neither does.

    Coins that are known to be good even out the pans.
    """
    good = n - unknown - heavy - light
    for a in range(1, unknown + 1):
        for b in range(max(a - good, 0), min(a, unknown - a) + 1):
            yield (a, b), (0, a, b), (0, b, a), (unknown - a - b, 0, 0)
    for h1, l1 in product(range(heavy + 1), range(light + 1)):
        for h2, l2 in product(range(heavy - h1 + 1), range(light - l1 + 1)):
            results = (0, h1, l2), (0, h2, l1), (0, heavy - h1 - h2, light - l1 - l2)
            if abs(h1 + l1 - h2 - l2) <= good and (0, heavy, light) not in results:
                yield (h1, l1, h2, l2), *results


def counterfeit_coin(n):
    """One coin is too heavy or too light. Find it, and say which."""

    def weigh(state):
        unknown, heavy, light = state
        if unknown or heavy + light > 1:
            for pans, left, right, level in weighings(n, unknown, heavy, light):
                yield pans, {"left": left, "right": right, "level": level}

    return Game.from_moves((n, 0, 0), weigh, cost=1)


def counterfeit_coin_recurrence(n):
    @cache
    def needed(unknown, heavy, light):
        if not unknown and heavy + light <= 1:
            return 0
        return 1 + min(
            max(needed(*left), needed(*right), needed(*level))
            for _, left, right, level in weighings(n, unknown, heavy, light)
        )

    return needed(n, 0, 0)


def egg_drop(carton, height):
    def drop(state):
        eggs, floors = state
        for floor in range(1, floors + 1):
            if eggs > 1 or floor == 1:  # the last egg must go up one floor at a time
                yield floor, {"breaks": (eggs - 1, floor - 1), "survives": (eggs, floors - floor)}

    return Game.from_moves((carton, height), drop, cost=1)


def egg_drop_recurrence(carton, height):
    @cache
    def drops(eggs, floors):
        if eggs == 1 or floors == 0:
            return floors
        return 1 + min(
            max(drops(eggs - 1, floor - 1), drops(eggs, floors - floor))
            for floor in range(1, floors + 1)
        )

    return drops(carton, height)
