"""Bisect with a test that crashes one time in four, and must then be run again."""

from minimax import Chance, Game, State, solve


def run_test(s, k):
    return {"bad": State(s.lo, k), "good": State(k + 1, s.hi), "crash": s}


def weight(s, k, answer):
    return {"bad": 3 * (k - s.lo + 1), "good": 3 * (s.hi - k), "crash": s.hi - s.lo + 1}[answer]


def flaky(n: int) -> Game:
    return Game(1, n, run_test, cost=1, objective=Chance(weight))


if __name__ == "__main__":
    print(solve(flaky(8)).value)
