"""Games with rules of their own, each beside the plain Python that its author would write."""

import math
import random
import runpy
from itertools import accumulate
from pathlib import Path

import games
from minimax import Game, Split, State
from tests.benchmarks.baselines import triple_loop

EXAMPLES = Path(__file__).parents[2] / "examples"


def numbers(n, top=100):
    draw = random.Random(n).randint
    return [draw(1, top) for _ in range(n)]


def example(file, name):
    return runpy.run_path(str(EXAMPLES / f"{file}.py"))[name]


class OwnRule(Split):
    def answers(self, state, move):
        lo, hi = state.lo, state.hi
        return {
            "lower": State(lo, move - 1),
            "correct": State(move, move),
            "higher": State(move + 1, hi),
        }


def own_cost(state, move, answer):
    return 0 if answer == "correct" else move


def own_guess(n):
    return Game(1, n, OwnRule(), own_cost)


def intervals(n):
    return ((lo, lo + length) for length in range(1, n) for lo in range(1, n - length + 1))


def square(n):
    return [[0] * (n + 2) for _ in range(n + 2)]


def chain_loop(n):
    sizes, dp = numbers(n + 1), square(n)
    for lo, hi in intervals(n):
        dp[lo][hi] = min(
            dp[lo][k] + dp[k + 1][hi] + sizes[lo - 1] * sizes[k] * sizes[hi] for k in range(lo, hi)
        )
    return dp[1][n]


def merge_loop(n):
    sums, dp = [0, *accumulate(numbers(n))], square(n)
    for lo, hi in intervals(n):
        least = min(dp[lo][k] + dp[k + 1][hi] for k in range(lo, hi))
        dp[lo][hi] = least + sums[hi] - sums[lo - 1]
    return dp[1][n]


def travel_loop(n):
    """The searcher stands at lo - 1 or at hi, which the loop's author has to notice."""
    costs, left, right = [0, *numbers(n)], square(n), square(n)
    for lo, hi in intervals(n):
        a = b = math.inf
        for k in range(lo, hi):
            rest = costs[k] + max(right[lo][k], left[k + 1][hi])
            a, b = min(a, rest + k - lo + 1), min(b, rest + hi - k)
        left[lo][hi], right[lo][hi] = a, b
    return left[1][n] - 1


def eggs_loop(n):
    costs, top = [0, *numbers(n)], n + 1
    fewer = [[0 if lo >= hi else math.inf for hi in range(top + 1)] for lo in range(top + 2)]
    for _ in range(4):
        dp = square(top)
        for lo, hi in intervals(top):
            dp[lo][hi] = min(costs[k] + max(fewer[lo][k], dp[k + 1][hi]) for k in range(lo, hi))
        fewer = dp
    return fewer[1][top]


def ends_loop(n):
    row, dp = numbers(n), square(n)
    for lo in range(n - 1, -1, -1):
        dp[lo][lo] = row[lo]
        for hi in range(lo + 1, n):
            dp[lo][hi] = max(row[lo] - dp[lo + 1][hi], row[hi] - dp[lo][hi - 1])
    return dp[0][n - 1]


# name: (the game, the loop, n, how many times faster it is to be)
RACES = {
    "guess as a user's own rules": (own_guess, triple_loop, 500, 20),
    "matrix chain": (
        lambda n: example("matrix_chain", "chain")(numbers(n + 1)),
        chain_loop,
        500,
        20,
    ),
    "merge neighbours": (lambda n: example("slimes", "slimes")(numbers(n)), merge_loop, 400, 20),
    "travel": (lambda n: games.travel(costs=numbers(n)), travel_loop, 400, 20),
    "eggs, four": (lambda n: games.eggs(eggs=4, costs=numbers(n)), eggs_loop, 400, 20),
    "stones": (lambda n: games.stones(numbers(n)), ends_loop, 3000, 4),
    "ends": (lambda n: games.ends(numbers(n)), ends_loop, 3000, 4),
}
