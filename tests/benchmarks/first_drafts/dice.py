"""Games of chance, one in fractions and one in floats."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations, product

from minimax import Chance, Game, Next

# Three dice, since the game with two is too small to time.
WAYS_TO_ROLL = Counter(sum(faces) for faces in product(range(1, 7), repeat=3))


def ways_to_shut(tiles, total):
    low = [tile for tile in sorted(tiles) if tile <= total]
    # Six different tiles add up to more than three dice can.
    return [some for k in range(1, 6) for some in combinations(low, k) if sum(some) == total]


def shut_the_box(n):
    """The least mean sum of the tiles left open. A roll of 0 means that the dice are in hand."""

    def play(state):
        tiles, roll = state
        if roll:
            for shut in ways_to_shut(tiles, roll):
                yield shut, (tiles - set(shut), 0)
        elif tiles:
            yield "roll", {r: Next((tiles, r), weight=ways) for r, ways in WAYS_TO_ROLL.items()}

    start = frozenset(range(1, n + 1)), 0
    return Game.from_moves(start, play, final=lambda state: sum(state[0]), objective=Chance())


def shut_the_box_recurrence(n):
    @cache
    def score(tiles, roll):
        if roll:
            scores = (score(tiles - set(shut), 0) for shut in ways_to_shut(tiles, roll))
            return min(scores, default=sum(tiles))
        if not tiles:
            return 0
        return sum(Fraction(ways, 216) * score(tiles, r) for r, ways in WAYS_TO_ROLL.items())

    return score(frozenset(range(1, n + 1)), 0)


def pig(goal, allowed):
    """The chance of reaching the goal alone, in the turns allowed."""

    def play(state):
        turns, banked, held = state
        if turns == 0 or banked + held >= goal:
            return
        faces = {face: (turns, banked, held + face) for face in range(2, 7)}
        yield "roll", {1: (turns - 1, banked, 0), **faces}
        yield "hold", (turns - 1, banked + held, 0)

    def has_won(state):
        _, banked, held = state
        return 1 if banked + held >= goal else 0

    return Game.from_moves((allowed, 0, 0), play, final=has_won, objective=Chance(), maximize=True)


def pig_recurrence(goal, allowed):
    @cache
    def chance(turns, banked, held):
        if banked + held >= goal:
            return 1.0
        if turns == 0:
            return 0.0
        lucky = sum(chance(turns, banked, held + face) for face in range(2, 7))
        roll = (chance(turns - 1, banked, 0) + lucky) / 6
        return max(roll, chance(turns - 1, banked + held, 0))

    return chance(allowed, 0, 0)
