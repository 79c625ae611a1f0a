"""Bisect with a test that crashes one time in four, and must then be run again."""

from fractions import Fraction

from minimax import Chance, Game, Next, State, solve

CRASH_CHANCE = Fraction(1, 4)


def run_test(state, commit):
    # The test says "bad" if the first bad commit is this one or an earlier one.
    suspects = state.hi - state.lo + 1
    bad_chance = Fraction(commit - state.lo + 1, suspects)
    good_chance = 1 - bad_chance
    finish_chance = 1 - CRASH_CHANCE
    return {
        "bad": Next(State(state.lo, commit), weight=finish_chance * bad_chance),
        "good": Next(State(commit + 1, state.hi), weight=finish_chance * good_chance),
        "crash": Next(state, weight=CRASH_CHANCE),  # nothing is learnt
    }


def flaky(n: int) -> Game:
    return Game(1, n, run_test, cost=1, objective=Chance())


if __name__ == "__main__":
    print(solve(flaky(8)).value)
